"""What a proposed rule may say in the rule language: a kind of hand, some limits on it, and a play.

All are made from the ranking, and none from a way.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from ..cards import rank_letter
from ..dsl import tree
from ..dsl.checker import Checker
from ..dsl.vocabulary import VALUES, quoted_if_needed
from ..engine.conditions import Facts
from ..engine.game import Game
from ..engine.hands import Array
from ..engine.house_way import HouseWay
from ..engine.interpreter import NONE, decide_facts
from ..problems import Problems, Text

_COUNTS = {5: "quints", 4: "quads", 3: "trips", 2: "pairs", 1: "singles"}
_RANKS_OF_GROUPS = {
    (4, 1): ("quad rank",),
    (3, 1): ("high trips",),
    (3, 2): ("high trips", "low trips"),
    (2, 1): ("high pair",),
    (2, 2): ("high pair", "low pair"),
    (2, 3): ("high pair", "second pair"),
}
"""By the size and number of the groups, the ranks that a rule may limit."""


@dataclass(frozen=True, eq=False)
class Play:
    """`split` and `front` are by class. `front` is 1 + its strength, or 0 where it can't be played."""

    code: str
    prefer_back: bool
    split: Array
    front: Array

    @property
    def keeps_a_back(self) -> bool:
        """Whether it asks only for a back, and so shows the best front that goes with that."""
        return self.code.startswith("back")


@dataclass(frozen=True, eq=False)
class Measure:
    """A number for each class of one kind of hand. A rule may ask for a range of the numbers that occur."""

    values: Array
    limits: Callable[[list[int], int, int], list[str]]
    """From all the numbers that occur, and the lowest and highest wanted."""
    play: Play | None = None


@dataclass(frozen=True, eq=False)
class HandKind:
    """The hands with one set of groups, such as trips and one pair."""

    code: str
    classes: Array
    plays: list[Play]
    measures: list[Measure]


def kinds_of_hand(game: Game, facts: Facts) -> Iterator[HandKind]:
    plays = list(_floor_plays(game, facts))
    counts = np.array([facts.value(tree.GroupCount(size)) for size in _COUNTS])
    shapes = 8 ** np.arange(len(counts)) @ counts
    for shape in np.unique(shapes):
        classes = np.flatnonzero(shapes == shape)
        held = dict(zip(_COUNTS, counts[:, classes[0]].tolist(), strict=True))
        code = " and ".join(f"{_COUNTS[size]} = {number}" for size, number in held.items() if number)
        distinct = distinct_plays(plays, classes)
        ranks = [name for group in held.items() for name in _RANKS_OF_GROUPS.get(group, ())]
        *measures, top_single = (
            Measure(facts.value(VALUES[name])[classes], partial(rank_limits, name))
            for name in (*ranks, "top single")
        )
        measures += [
            Measure(play.front[classes], partial(_front_limits, game, play), play)
            for play in distinct
            if play.keeps_a_back
        ]
        measures += [top_single, Measure(facts.holds(tree.HasJoker())[classes] != 0, _joker_limits)]
        varied = [measure for measure in measures if (measure.values != measure.values[0]).any()]
        yield HandKind(code, classes, distinct, varied)


def distinct_plays(plays: list[Play], classes: Array) -> list[Play]:
    """Of those that set these classes alike, only the earliest."""
    return list({play.split[classes].tobytes(): play for play in reversed(plays)}.values())[::-1]


def play_of(game: Game, facts: Facts, code: str, *, prefer_back: bool = False) -> Play | None:
    """What the interpreter makes of a play. None if it names a category that the ranking lacks."""
    condition = Checker(game.ranking.names, {}, Problems()).play(Text(code))
    if condition is None:
        return None
    decided = decide_facts(facts, HouseWay.of_play(condition, prefer_back))
    return Play(code, prefer_back, decided.split, np.where(decided.split == NONE, 0, decided.front + 1))


def can_play(play: Play, front: str | None = None) -> str:
    return f"can play ({play.code} and front >= {front})" if front else f"can play ({play.code})"


def rank_limits(name: str, occurring: list[int], low: int, high: int) -> list[str]:
    if low == high:
        return [f"{name} = {rank_letter(low)}"]
    if low == occurring[0]:
        return [f"{name} <= {rank_letter(high)}"]
    if high == occurring[-1]:
        return [f"{name} >= {rank_letter(low)}"]
    return [f"{name} in {rank_letter(low)}..{rank_letter(high)}"]


def front_code(game: Game, strength: int) -> str:
    """A front, as it is written in a condition."""
    high, low = map(rank_letter, game.ranking.value_of(strength).ranks)
    return f"pair of {high}" if high == low else f"{high}-{low}"


def _floor_plays(game: Game, facts: Facts) -> Iterator[Play]:
    """Each sets a floor under the front or the back, and so never takes a beaten split.

    Of two that set a kind of hand alike, the earlier is the more natural to say.
    """
    backs = [f"back >= {quoted_if_needed(category.name)}" for category in game.ranking.categories[:-1]]
    options = [("front >= pair of 2", True), *((code, False) for code in backs)]
    options += [("any", False), ("any", True), ("front >= A high", True)]
    for code, prefer_back in options:
        if play := play_of(game, facts, code, prefer_back=prefer_back):
            yield play


def _joker_limits(occurring: list[int], low: int, high: int) -> list[str]:
    return ["has joker" if low else "not has joker"]


def _front_limits(game: Game, play: Play, occurring: list[int], low: int, high: int) -> list[str]:
    def with_front(front: int) -> str:
        is_lowest = front == next(filter(None, occurring))
        return can_play(play) if is_lowest else can_play(play, front_code(game, front - 1))

    limits = []
    if low > occurring[0]:
        limits.append(with_front(low))
    if high < occurring[-1]:
        limits.append(f"not {with_front(occurring[occurring.index(high) + 1])}")
    return limits
