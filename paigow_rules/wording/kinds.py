"""The kinds of hand that a manual is laid out by, and the plays that dealers have a name for."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from ..dsl import tree
from ..dsl.forms import conjuncts
from ..dsl.tree import AllOf, Compare, Condition, FrontCompare, GroupRank, Value
from ..dsl.vocabulary import VALUES
from ..engine.conditions import Facts
from ..engine.hands import Array
from ..engine.ranking import Ranking

HIGH_PAIR, LOW_PAIR, QUAD_RANK = VALUES["high pair"], VALUES["low pair"], VALUES["quad rank"]
HIGH_TRIPS, LOW_TRIPS = VALUES["high trips"], VALUES["low trips"]
_FRONT_TOP, _FRONT_BOTTOM = VALUES["front top"], VALUES["front bottom"]


_LEAVING_A_CHOICE = ("keep-pair", "keep-pairs", "keep-trips", "one-of-trips", "keep-quads")


@dataclass(frozen=True)
class Play:
    """How a line sets its hands. One with a `name` has a phrase of its own, which means `condition`."""

    condition: Condition
    prefer_back: bool = False
    name: str | None = None

    @property
    def fixes_the_front(self) -> bool:
        """Whether its words alone name the two ranks that go in front."""
        if self.name:
            return self.name not in _LEAVING_A_CHOICE
        return any(
            isinstance(part, FrontCompare) and part.operator == "=" for part in conjuncts(self.condition)
        )


def _keep(name: str, *groups: Value) -> Play:
    """No card of these groups goes in front."""
    apart = [Compare(card, "!=", group) for group in groups for card in (_FRONT_TOP, _FRONT_BOTTOM)]
    return Play(AllOf(tuple(apart)), name=name)


def _split(name: str, group: Value) -> Play:
    return Play(FrontCompare("=", group, group), name=name)


_SECOND = Compare(_FRONT_TOP, "=", VALUES["second single"])
_THIRD = Compare(_FRONT_BOTTOM, "=", VALUES["third single"])
_SECOND_AND_THIRD = Play(AllOf((_SECOND, _THIRD)), name="second-and-third")
_KEEP_TRIPS = _keep("keep-trips", HIGH_TRIPS)
_ONE_OF_TRIPS = Play(
    AllOf((tree.Not(_KEEP_TRIPS.condition), Compare(_FRONT_TOP, "!=", _FRONT_BOTTOM))), name="one-of-trips"
)
_KEEP_QUADS, _SPLIT_QUADS = _keep("keep-quads", QUAD_RANK), _split("split-quads", QUAD_RANK)
_KEEP_QUADS_PAIR = Play(
    AllOf((_KEEP_QUADS.condition, Compare(_FRONT_TOP, "=", _FRONT_BOTTOM))), name="keep-quads-pair"
)

PLAY_THE_RUN = Play(tree.Always(), name="play-the-run")
"""Sends a hand to the lines under RUNS."""
NO_RULE = Play(tree.Always(), name="no-rule")
"""For the hands that a way leaves out."""

_ONE_PAIR = {HIGH_PAIR: "only-pair", LOW_PAIR: "only-pair"}
_TWO_PAIRS = {HIGH_PAIR: "higher-pair", LOW_PAIR: "lower-pair", VALUES["second pair"]: "lower-pair"}
_ONE_SET = {HIGH_TRIPS: "only-trips", LOW_TRIPS: "only-trips"}


@dataclass(frozen=True, eq=False)
class HandKind:
    """The hands with the same groups, where the joker is its own rank.

    `groups` has the sizes of the groups of two or more, for each form that the kind takes. `names` are the
    phrases for its ranks. A kind with a `chart` is laid out by those ranks; its first two `plays` keep the
    hand together and split it.
    """

    name: str
    groups: tuple[tuple[int, ...], ...]
    names: Mapping[Value, str] = field(default_factory=dict)
    plays: tuple[Play, ...] = ()
    chart: tuple[Value, ...] = ()


RUNS = HandKind("runs", ())
"""Not a kind of its own: it holds the lines for straights and flushes that several kinds share."""

KINDS = (
    HandKind("no-pair", ((),), plays=(_SECOND_AND_THIRD,)),
    HandKind("one-pair", ((2,),), _ONE_PAIR, (_keep("keep-pair", HIGH_PAIR),)),
    HandKind(
        "two-pair",
        ((2, 2),),
        _TWO_PAIRS,
        (_keep("keep-pairs", HIGH_PAIR, LOW_PAIR), _split("split-pairs", LOW_PAIR)),
        (HIGH_PAIR, LOW_PAIR),
    ),
    HandKind("three-pair", ((2, 2, 2),)),
    HandKind("trips", ((3,),), _ONE_SET, (_KEEP_TRIPS, _ONE_OF_TRIPS)),
    HandKind("two-trips", ((3, 3),), {HIGH_TRIPS: "higher-trips", LOW_TRIPS: "lower-trips"}),
    RUNS,
    HandKind(
        "full-house", ((3, 2),), _ONE_PAIR | _ONE_SET, (_keep("keep-full-house", HIGH_TRIPS, HIGH_PAIR),)
    ),
    HandKind("trips-two-pairs", ((3, 2, 2),), _TWO_PAIRS | _ONE_SET),
    HandKind("quads", ((4,),), {}, (_KEEP_QUADS, _SPLIT_QUADS), (QUAD_RANK,)),
    HandKind(
        "quads-pair", ((4, 2), (4, 3)), _ONE_PAIR | _ONE_SET, (_KEEP_QUADS_PAIR, _SPLIT_QUADS), (QUAD_RANK,)
    ),
    HandKind("five-of-a-kind", ((5,), (5, 2)), _ONE_PAIR),
)


def kinds_of(facts: Facts) -> Array:
    """The index in KINDS of each hand."""
    code = sum(facts.value(tree.GroupCount(size)).astype(np.int16) * 4 ** (size - 2) for size in range(2, 6))
    return np.asarray(_kind_by_code()[code])


@cache
def _kind_by_code() -> Array:
    table = np.zeros(4**4, dtype=np.int8)
    for index, kind in enumerate(KINDS):
        for sizes in kind.groups:
            table[sum(4 ** (size - 2) for size in sizes)] = index
    return table


def is_group(value: Value) -> bool:
    """Whether a value is the rank of a pair, or of three or four of a kind."""
    return isinstance(value, GroupRank) and value.size > 1


def run_categories(ranking: Ranking) -> tuple[str, ...]:
    """The categories that suits or a sequence make, and that a manual calls a run."""
    return tuple(
        category.name
        for category in ranking.categories
        if any(isinstance(node, tree.Suited | tree.InSequence) for node in tree.reachable(category.pattern))
        and not any(isinstance(node, tree.Not) for node in tree.reachable(category.pattern))
    )
