"""What the reader makes of a manual: statements in the rule language, each about one kind of hand."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property

import numpy as np

from ...cards import ACE, RANKS, rank_letter
from ...dsl.checker import Checker
from ...dsl.tree import Condition
from ...dsl.vocabulary import quoted_if_needed
from ...engine.classes import hand_classes
from ...engine.conditions import Facts
from ...engine.hands import Array
from ...engine.house_way import HouseWay
from ...engine.interpreter import Decisions, decide, decide_facts
from ...engine.ranking import Ranking
from ...problems import Problems, Text
from ..kinds import run_categories
from .parsing import Unreadable

KIND_TESTS = {
    "five-of-a-kind": ("quints = 1",),
    "quads-pair": ("quads = 1", "singles < 3"),
    "quads": ("quads = 1", "singles = 3"),
    "two-trips": ("trips = 2",),
    "trips-two-pairs": ("trips = 1", "pairs = 2"),
    "full-house": ("trips = 1", "pairs = 1"),
    "three-pair": ("pairs = 3",),
    "two-pair": ("pairs = 2", "trips = 0"),
    "trips": ("trips = 1", "singles = 4"),
    "one-pair": ("pairs = 1", "singles = 5"),
    "no-pair": ("singles = 7",),
}
"""Each kind of hand in the rule language, strongest first."""
BELOW_A_RUN = ("trips", "one-pair", "no-pair")
"""The kinds that a manual's line for straights and flushes is about, unless it names others."""
HAS_RUN = "can play (run)"
AS_TWO_PAIR = "as two pair"

SAMPLE_STRIDE = 13


@dataclass(frozen=True)
class Branch:
    """Some hands of a statement, and their play. With no `play`, they are set as if they held no run.

    `name` is the writer's for the play. `leaves_choice` says that the words don't say which run to play.
    `floor` is the least front, where all that `when` asks is whether the hand can stay together behind it.
    A play that `is_permitted` is not required.
    """

    when: tuple[str, ...]
    play: str | None
    name: str | None = None
    prefer_back: bool = False
    leaves_choice: bool = False
    is_about_runs: bool = False
    floor: str | None = None
    is_permitted: bool = False


@dataclass(frozen=True)
class Statement:
    """What one sentence says of one kind of hand. In its `scope`, the first branch that fits decides.

    Where statements overlap, one of a higher `standing` wins, and then the one about fewer hands.
    """

    kind: str
    scope: tuple[str, ...]
    branches: tuple[Branch, ...]
    standing: tuple[int, ...] = ()
    line: int = 0
    text: str = ""
    ignores_runs: bool = False


@dataclass(frozen=True, eq=False)
class Deck:
    """The classes of hands under one ranking: all of them, or those `chosen`.

    It answers conditions that are written in the rule language, with the reader's terms.
    """

    ranking: Ranking
    chosen: Array | slice = field(default_factory=lambda: slice(None))
    _nodes: dict[str, Condition] = field(default_factory=dict)
    _truths: dict[str, Array] = field(default_factory=dict)

    @cached_property
    def terms(self) -> dict[str, str]:
        joker, run = self.ranking.joker, ", ".join(map(quoted_if_needed, self.run[::-1]))
        groups = ("high pair", "low pair", "high trips", "quad rank")
        apart = [f"not front {card} = {group}" for group in groups for card in ("top", "bottom")]
        best_lone = "front top = top single and front bottom = second single"
        return {
            "run": f"back is one of ({run})" if run else "not any",
            # A joker that changes rank in front is not the lone card that it counts as.
            "keep": best_lone if joker.in_front == joker.counts_as else " and ".join(apart),
            "split": "front is pair of low pair",
            "keep quads": "front top != quad rank and front bottom != quad rank",
            "split quads": "front is pair of quad rank",
            "break trips": (
                "(front top = high trips or front bottom = high trips) and front top != front bottom"
            ),
            "unanswered": "not any",
        }

    @cached_property
    def facts(self) -> Facts:
        return Facts(self.ranking, np.ascontiguousarray(hand_classes().cards[:, self.chosen]))

    @cached_property
    def _checker(self) -> Checker:
        return Checker(
            self.ranking.names, {name: Text(term) for name, term in self.terms.items()}, Problems()
        )

    @cached_property
    def run(self) -> tuple[str, ...]:
        return run_categories(self.ranking)

    def define(self, name: str, condition: str) -> None:
        """Add a term."""
        self.terms[name] = condition
        self.__dict__.pop("_checker", None)

    def played(self, branch: Branch, classes: Array | None = None) -> Decisions:
        """How the interpreter sets the deck under one play; or some of it, given as a mask or as indexes."""
        way = HouseWay.of_play(self.node(branch.play or "any"), branch.prefer_back)
        return (
            decide_facts(self.facts, way)
            if classes is None
            else decide(self.ranking, way, self.facts.cards[:, classes])
        )

    def node(self, condition: str) -> Condition:
        if condition not in self._nodes:
            if (found := self._checker.play(Text(condition))) is None:
                raise Unreadable("It names a hand that this game's ranking does not have.")
            self._nodes[condition] = found
        return self._nodes[condition]

    def passing(self, conditions: Iterable[str]) -> Array:
        """Which classes of hands pass all of some conditions."""
        passed = np.ones(self.facts.cards.shape[1], dtype=bool)
        for condition in conditions:
            if condition not in self._truths:
                self._truths[condition] = self.facts.holds(self.node(condition)) != 0
            passed &= self._truths[condition]
        return passed

    def hands_of(self, statement: Statement) -> list[Array]:
        """The classes that each branch takes."""
        left, taken = self.passing((*KIND_TESTS[statement.kind], *statement.scope)), []
        for branch in statement.branches:
            taken.append(left & self.passing(branch.when))
            left = left & ~taken[-1]
        return taken

    def covered(self, statement: Statement) -> Array:
        """The classes that any of its branches takes."""
        return np.asarray(np.logical_or.reduce(self.hands_of(statement)))


@cache
def sample_of_classes() -> Array:
    """Every class that is rare, and one in SAMPLE_STRIDE of the rest."""
    rare = is_rare(hand_classes().cards)
    return np.flatnonzero(rare | (np.arange(len(rare)) % SAMPLE_STRIDE == 0))


def is_rare(cards: Array) -> Array:
    """Which arranged hands have four different ranks at most, with the joker as an ace."""
    ranks = np.minimum(cards >> 2, ACE - 2)
    return np.asarray((ranks[1:] == ranks[:-1]).sum(axis=0) > 2)


def among(value: str, ranks: Iterable[int]) -> str:
    """
    >>> among("high pair", [7, 8, 9]), among("quad rank", [13, 14]), among("low pair", [2, 5])
    ('high pair in 7..9', 'quad rank >= K', 'low pair in (2, 5)')
    """
    chosen = sorted(ranks)
    low, high = rank_letter(chosen[0]), rank_letter(chosen[-1])
    if len(chosen) == 1:
        return f"{value} = {low}"
    if chosen != list(RANKS[chosen[0] - 2 : chosen[-1] - 1]):
        return f"{value} in ({', '.join(map(rank_letter, chosen))})"
    return f"{value} >= {low}" if chosen[-1] == ACE else f"{value} in {low}..{high}"


def any_of(choices: Iterable[Iterable[str]]) -> tuple[str, ...]:
    """Some lists of conditions, of which one must hold, as conditions that must all hold."""
    lists = list(dict.fromkeys(map(tuple, choices)))
    if len(lists) == 1:
        return lists[0]
    shared = [test for test in lists[0] if all(test in other for other in lists)]
    rests = [[test for test in tests if test not in shared] for tests in lists]
    if not all(rests):
        return tuple(shared)
    return (*shared, f"({' or '.join(' and '.join(tests) for tests in rests)})")


def negated(tests: list[str] | tuple[str, ...]) -> str:
    if len(tests) == 1 and not re.search(r" (and|or) (?![^(]*\))", tests[0]):
        return tests[0].removeprefix("not ") if tests[0].startswith("not ") else f"not {tests[0]}"
    return f"not ({' and '.join(tests) or 'any'})"
