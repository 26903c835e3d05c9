"""The charts for two pair and for four of a kind, computed from what the rules do."""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar, Literal, get_args

import numpy as np

from ..cards import RANKS, parse_cards, rank_label
from ..dsl.tree import CanPlay, CategoryIn, GroupCount, GroupRank
from ..engine.classes import hand_classes
from ..engine.conditions import Facts
from ..engine.game import Game
from ..engine.hands import Array
from ..engine.interpreter import NONE, Decisions
from ..engine.ranking import Ranking
from ..wording.kinds import run_categories

Play = Literal["keep", "keep with", "keep behind", "keep with pair", "split", "high", "varies"]

KEEP, SPLIT, _HIGH, _OTHER = range(4)
_UNIFORM: dict[int, Play] = {KEEP: "keep", SPLIT: "split", _HIGH: "high"}


@dataclass(frozen=True)
class ChartCell:
    """`lone` is the lowest lone card that keeps, where the play is "keep with"; or two, for "keep behind"."""

    high: str
    low: str
    play: Play
    lone: str | None
    exceptions: bool


@dataclass(frozen=True)
class DealtCell:
    """A cell as a log shows it. Of its `hands`, some were `kept` together and some `split`."""

    high: str
    low: str
    play: Play | Literal["unseen"]
    lone: str | None
    hands: int
    kept: int
    split: int
    exceptions: ClassVar[bool] = False


Spare = Literal["none", "pair", "trips"]
SPARES: tuple[Spare, ...] = get_args(Spare)


@dataclass(frozen=True)
class QuadsCell:
    """`spare` is the group beside the four. `least` is the lowest lone cards or spare pair that keep."""

    rank: str
    spare: Spare
    play: Play
    least: str | None
    exceptions: bool


@dataclass(frozen=True)
class ChartHands:
    """The classes of hands that a chart is about. Each array has an entry for each of them."""

    classes: Array
    major: Array
    """The rank of the higher pair, or of the quads."""
    minor: Array
    """The rank of the lower pair, or the place in `SPARES` of what is beside the quads."""
    top: Array
    second: Array
    """With `top`, the ranks that go in front if the pairs or quads stay together."""
    plays: Array
    ordinary: Array
    """Whether the hand has no straight or flush to make an exception of it."""


def two_pair_hands(game: Game) -> ChartHands:
    return _two_pair_among(game.ranking, hand_classes().cards, game.by_class)


def _two_pair_among(ranking: Ranking, cards: Array, decisions: Decisions) -> ChartHands:
    facts = Facts(ranking, cards)
    chosen = (facts.value(GroupCount(2)) == 2) & (facts.value(GroupCount(1)) == 3)
    groups = ((2, 0), (2, -1), (1, 0), (1, 1))
    high, low, lone, next_lone = (facts.value(GroupRank(*group))[chosen] for group in groups)
    two_pair = ranking.category[ranking.strength(parse_cards("2c 2d 3c 3d 7h"))]
    ordinary = ranking.category[decisions.best[chosen]] == two_pair

    first, second = ranking.top[decisions.front[chosen]], ranking.second[decisions.front[chosen]]
    plays = np.select(
        [
            decisions.split[chosen] == NONE,
            (first == low) & (second == low),
            (first == high) & (second == high),
            (first != high) & (first != low) & (second != high) & (second != low),
        ],
        [_OTHER, SPLIT, _HIGH, KEEP],
        _OTHER,
    )
    return ChartHands(np.flatnonzero(chosen), high, low, lone, next_lone, plays, ordinary)


def two_pair_chart(game: Game) -> list[list[ChartCell]]:
    """A row for each higher pair from aces down; a cell for each lower pair from deuces up."""
    hands = two_pair_hands(game)

    def cell(higher: int, lower: int) -> ChartCell:
        return ChartCell(rank_label(higher), rank_label(lower), *_cell(hands, higher, lower))

    return [[cell(higher, lower) for lower in range(2, higher)] for higher in reversed(RANKS[1:])]


def dealt_chart(ranking: Ranking, cards: Array, as_set: Decisions) -> list[list[DealtCell]]:
    """The two-pair chart of some arranged hands as they were set, less any with a straight or a flush."""
    hands = _two_pair_among(ranking, cards, as_set)

    def cell(higher: int, lower: int) -> DealtCell:
        plays = hands.plays[(hands.major == higher) & (hands.minor == lower) & hands.ordinary]
        play, least, _ = _cell(hands, higher, lower)
        kept, split = int((plays == KEEP).sum()), int((plays == SPLIT).sum())
        shown: Play | Literal["unseen"] = play if len(plays) else "unseen"
        return DealtCell(rank_label(higher), rank_label(lower), shown, least, len(plays), kept, split)

    return [[cell(higher, lower) for lower in range(2, higher)] for higher in reversed(RANKS[1:])]


def quads_hands(game: Game) -> ChartHands:
    chosen = Facts(game.ranking, hand_classes().cards).value(GroupCount(4)) == 1
    ranking, decisions = game.ranking, game.by_class
    facts = Facts(ranking, hand_classes().cards[:, chosen])
    groups = ((4, 0), (3, 0), (2, 0), (1, 0), (1, 1))
    quads, trips, pair, lone, next_lone = (facts.value(GroupRank(*group)) for group in groups)
    spare = np.maximum(pair, trips)
    ordinary = facts.holds(CanPlay(CategoryIn("back", run_categories(ranking)))) == 0

    first, second = ranking.top[decisions.front[chosen]], ranking.second[decisions.front[chosen]]
    plays = np.select(
        [
            decisions.split[chosen] == NONE,
            (first == quads) & (second == quads),
            np.where(spare == 0, (first != quads) & (second != quads), (first == spare) & (second == spare)),
        ],
        [_OTHER, SPLIT, KEEP],
        _OTHER,
    )
    beside = np.select([pair != 0, trips != 0], [SPARES.index("pair"), SPARES.index("trips")])
    top, below = (np.where(spare == 0, rank, spare) for rank in (lone, next_lone))
    return ChartHands(np.flatnonzero(chosen), quads, beside, top, below, plays, ordinary)


def quads_chart(game: Game) -> list[list[QuadsCell]]:
    """A row for four of a kind alone, with a pair, and with trips; a cell for each rank from deuces up."""
    hands = quads_hands(game)

    def cell(rank: int, beside: Spare) -> QuadsCell:
        play, least, exceptions = _cell(hands, rank, SPARES.index(beside))
        if least and beside != "none":
            play, least = "keep with pair", f"{least}-{least}"
        return QuadsCell(rank_label(rank), beside, play, least, exceptions)

    return [[cell(rank, beside) for rank in RANKS] for beside in SPARES]


def _cell(hands: ChartHands, major: int, minor: int) -> tuple[Play, str | None, bool]:
    """A cell's play for ordinary hands, any lone cards that it turns on, and whether it has exceptions."""
    here = (hands.major == major) & (hands.minor == minor)
    plays, ordinary = hands.plays[here], hands.ordinary[here]
    seen = set(plays[ordinary].tolist())
    if len(seen) == 1 and (only := min(seen)) in _UNIFORM:
        return _UNIFORM[only], None, bool((plays != only).any())
    if seen == {KEEP, SPLIT}:
        both = hands.top[here] * 16 + hands.second[here]
        top, second = divmod(int(both[ordinary & (plays == KEEP)].min()), 16)
        floors: list[tuple[Play, str, int]] = [
            ("keep with", rank_label(top), top * 16),
            ("keep behind", f"{rank_label(top)}-{rank_label(second)}", top * 16 + second),
        ]
        for play, label, floor in floors:
            follows = plays == np.where(both >= floor, KEEP, SPLIT)
            if follows[ordinary].all():
                return play, label, not follows.all()
    return "varies", None, False
