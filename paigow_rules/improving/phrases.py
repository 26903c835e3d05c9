"""What a proposed rule may say: a kind of hand, some limits on it, and a play.

Each comes in the rule language and in a dealer's words. All are made from the ranking, and none from a way.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from ..cards import ACE, a_card, rank_label, rank_letter, rank_word
from ..counting.pairs.deals import front_places
from ..dsl import tree
from ..dsl.checker import Checker
from ..dsl.vocabulary import VALUES, quoted_if_needed
from ..engine.conditions import Facts
from ..engine.game import Game
from ..engine.hands import Array
from ..engine.house_way import Clause, HouseWay
from ..engine.interpreter import NONE, decide_facts
from ..problems import Problems, Text, listing

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven")
_COUNTS = {5: "quints", 4: "quads", 3: "trips", 2: "pairs", 1: "singles"}
_GROUPS = {
    (5, 1): ("five of a kind", {}),
    (4, 1): ("quads", {"quad rank": "the quads are"}),
    (3, 1): ("trips", {"high trips": "the trips are"}),
    (3, 2): ("two sets of trips", {"high trips": "the higher are", "low trips": "the lower are"}),
    (2, 1): ("one pair", {"high pair": "the pair is"}),
    (2, 2): ("two pair", {"high pair": "the higher pair is", "low pair": "the lower pair is"}),
    (2, 3): ("three pair", {"high pair": "the highest pair is", "second pair": "the middle pair is"}),
}
"""By size and number: the groups' name, and the ranks that a rule may limit."""


class Saying(NamedTuple):
    code: str
    words: str


@dataclass(frozen=True, eq=False)
class FloorPlay:
    """`split` and `front` are by class. `front` is 1 + the front's place, or 0 where it can't be played.

    Each play sets a floor under the front or the back, and so never takes a beaten split.
    """

    phrase: Saying
    prefer_back: bool
    keeps: str | None
    split: Array
    front: Array


@dataclass(frozen=True, eq=False)
class Measure:
    """A number for each class of one kind of hand. A rule may ask for a range of the numbers that occur."""

    values: Array
    limits: Callable[[list[int], int, int], list[Saying]]
    """From all the numbers that occur, and the lowest and highest wanted."""
    play: FloorPlay | None = None


@dataclass(frozen=True, eq=False)
class HandKind:
    """The hands with one set of groups, such as trips and one pair."""

    phrase: Saying
    classes: Array
    plays: list[FloorPlay]
    measures: list[Measure]


def kinds_of_hand(game: Game, facts: Facts) -> Iterator[HandKind]:
    plays = list(_plays(game, facts))
    counts = np.array([facts.value(tree.GroupCount(size)) for size in _COUNTS])
    shapes = 8 ** np.arange(len(counts)) @ counts
    for shape in np.unique(shapes):
        classes = np.flatnonzero(shapes == shape)
        held = dict(zip(_COUNTS, counts[:, classes[0]].tolist(), strict=True))
        groups = [_GROUPS[group] for group in held.items() if group in _GROUPS]
        code = " and ".join(f"{_COUNTS[size]} = {number}" for size, number in held.items() if number)
        distinct = list({play.split[classes].tobytes(): play for play in reversed(plays)}.values())[::-1]
        measures = [
            Measure(facts.value(VALUES[name])[classes], partial(_group_limits, Saying(name, words)))
            for _, ranks in groups
            for name, words in ranks.items()
        ]
        measures += [
            Measure(play.front[classes], partial(_front_limits, game, play), play)
            for play in distinct
            if play.keeps
        ]
        measures.append(Measure(facts.value(VALUES["top single"])[classes], _single_limits))
        measures.append(Measure(facts.holds(tree.HasJoker())[classes] != 0, _joker_limits))
        varied = [measure for measure in measures if (measure.values != measure.values[0]).any()]
        words = listing([name for name, _ in groups], "and") or "no pair"
        yield HandKind(Saying(code, words), classes, distinct, varied)


def can_play(play: FloorPlay) -> Saying:
    return Saying(f"can play ({play.phrase.code})", f"you can keep {play.keeps}" if play.keeps else "you can")


def _plays(game: Game, facts: Facts) -> Iterator[FloorPlay]:
    """Of two that set a kind of hand alike, the earlier is the more natural to say."""
    names, place = [category.name for category in game.ranking.categories], game.way.place
    options: list[tuple[str, str, bool, str | None]] = [
        ("front >= pair of 2", "put a pair in front, with the best back that leaves", True, None)
    ]
    for name in names[:-1]:
        kept = name if name.split()[0].casefold() in _NUMBERS else f"a {name}"
        words = f"keep {kept} or better in back, with the best front that leaves"
        options.append((f"back >= {quoted_if_needed(name)}", words, False, kept))
    options += [
        ("any", "play the best front that is not a foul", False, None),
        ("any", "play the best back, with the other two cards in front", True, None),
        ("front >= A high", "put an ace or better in front, with the best back that leaves", True, None),
    ]
    checker = Checker(names, {}, Problems())
    places = 1 + front_places(game, np.arange(len(game.ranking.category)))
    for code, words, prefer_back, keeps in options:
        if play := checker.play(Text(code, lambda *_: place)):
            clause = Clause("", "", None, tree.Always(), play, prefer_back, (), place)
            decided = decide_facts(facts, HouseWay((clause,), (), place))
            front = np.where(decided.split == NONE, 0, places[decided.front]).astype(np.uint8)
            yield FloorPlay(Saying(code, words), prefer_back, keeps, decided.split, front)


def _range_code(name: str, occurring: list[int], low: int, high: int) -> str:
    if low == high:
        return f"{name} = {rank_letter(low)}"
    if low == occurring[0]:
        return f"{name} <= {rank_letter(high)}"
    if high == occurring[-1]:
        return f"{name} >= {rank_letter(low)}"
    return f"{name} in {rank_letter(low)}..{rank_letter(high)}"


def _range_words(say: Callable[[int], str], occurring: list[int], low: int, high: int) -> str:
    if low == high:
        return say(low)
    if low == occurring[0]:
        return f"{say(high)} or lower"
    if high - low == 1:
        return f"{say(low)} or {say(high)}"
    return f"{say(low)} or better" if high == occurring[-1] else f"{say(low)} to {say(high)}"


def _group_limits(group: Saying, occurring: list[int], low: int, high: int) -> list[Saying]:
    words = _range_words(lambda rank: f"{rank_word(rank)}s", occurring, low, high)
    return [Saying(_range_code(group.code, occurring, low, high), f"{group.words} {words}")]


def _single_limits(occurring: list[int], low: int, high: int) -> list[Saying]:
    words = f"the best lone card is {_range_words(a_card, occurring, low, high)}"
    return [Saying(_range_code("top single", occurring, low, high), words)]


def _joker_limits(occurring: list[int], low: int, high: int) -> list[Saying]:
    return [
        Saying("has joker", "you hold the joker") if low else Saying("not has joker", "you have no joker")
    ]


def _front_limits(game: Game, play: FloorPlay, occurring: list[int], low: int, high: int) -> list[Saying]:
    def with_front(value: int) -> Saying:
        if value == next(filter(None, occurring)):
            return Saying(can_play(play).code, f"keep {play.keeps}")
        front = _front(game, value - 1)
        code = f"can play ({play.phrase.code} and front >= {front.code})"
        return Saying(code, f"keep {play.keeps} with {front.words} or better in front")

    limits = []
    if low > occurring[0]:
        limits.append(Saying(with_front(low).code, f"you can {with_front(low).words}"))
    if high < occurring[-1]:
        above = with_front(occurring[occurring.index(high) + 1])
        limits.append(Saying(f"not {above.code}", f"you can't {above.words}"))
    return limits


def _front(game: Game, place: int) -> Saying:
    natural = game.ranking.fronts[: ACE - 1, : ACE - 1]
    low, high = (np.argwhere(natural == np.unique(natural)[place])[0] + 2).tolist()
    if low == high:
        return Saying(f"pair of {rank_letter(high)}", f"a pair of {rank_word(high)}s")
    words = a_card(high) if low == 2 else f"{rank_label(high)}-{rank_label(low)}"
    return Saying(f"{rank_letter(high)}-{rank_letter(low)}", words)
