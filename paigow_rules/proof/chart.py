"""The charts for two pair and for four of a kind, computed from what the rules do."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..cards import RANKS, parse_cards, rank_label
from ..dsl.tree import CanPlay, CategoryIn, GroupCount, GroupRank
from ..engine.classes import hand_classes
from ..engine.conditions import Facts
from ..engine.game import Game
from ..engine.hands import Array
from ..engine.interpreter import NONE
from ..wording.kinds import run_categories

Play = Literal["keep", "keep with", "keep behind", "keep with pair", "split", "high", "varies"]

_KEEP, _SPLIT, _HIGH, _OTHER = range(4)
_UNIFORM: dict[int, Play] = {_KEEP: "keep", _SPLIT: "split", _HIGH: "high"}


@dataclass(frozen=True)
class ChartCell:
    """`lone` is the lowest lone card that keeps, where the play is "keep with"; or two, for "keep behind"."""

    high: str
    low: str
    play: Play
    lone: str | None
    exceptions: bool


Spare = Literal["none", "pair", "trips"]


@dataclass(frozen=True)
class QuadsCell:
    """`spare` is the group beside the four. `least` is the lowest lone cards or spare pair that keep."""

    rank: str
    spare: Spare
    play: Play
    least: str | None
    exceptions: bool


def two_pair_chart(game: Game) -> list[list[ChartCell]]:
    """A row for each higher pair from aces down; a cell for each lower pair from deuces up."""
    ranking, decisions = game.ranking, game.by_class
    facts = Facts(ranking, hand_classes().cards)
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
        [_OTHER, _SPLIT, _HIGH, _KEEP],
        _OTHER,
    )

    def cell(higher: int, lower: int) -> ChartCell:
        here = (high == higher) & (low == lower)
        play, least, expected = _summary(plays[here], lone[here], next_lone[here], ordinary[here])
        exceptions = play != "varies" and bool((plays[here] != expected).any())
        return ChartCell(rank_label(higher), rank_label(lower), play, least, exceptions)

    return [[cell(higher, lower) for lower in range(2, higher)] for higher in reversed(RANKS[1:])]


def quads_chart(game: Game) -> list[list[QuadsCell]]:
    """A row for four of a kind alone, with a pair, and with trips; a cell for each rank from deuces up."""
    chosen = Facts(game.ranking, hand_classes().cards).value(GroupCount(4)) == 1
    ranking, decisions, facts = (
        game.ranking,
        game.by_class,
        Facts(game.ranking, hand_classes().cards[:, chosen]),
    )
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
        [_OTHER, _SPLIT, _KEEP],
        _OTHER,
    )
    rows: dict[Spare, Array] = {"none": spare == 0, "pair": pair != 0, "trips": trips != 0}

    def cell(rank: int, beside: Spare) -> QuadsCell:
        here = (quads == rank) & rows[beside]
        top, below = (lone, next_lone) if beside == "none" else (spare, spare)
        play, least, expected = _summary(plays[here], top[here], below[here], ordinary[here])
        if least and beside != "none":
            play, least = "keep with pair", f"{least}-{least}"
        exceptions = play != "varies" and bool((plays[here] != expected).any())
        return QuadsCell(rank_label(rank), beside, play, least, exceptions)

    return [[cell(rank, beside) for rank in RANKS] for beside in rows]


def _summary(
    plays: Array, lone: Array, next_lone: Array, ordinary: Array
) -> tuple[Play, str | None, Array | int]:
    """The play for ordinary hands, any lone cards that it turns on, and what it implies for each hand."""
    seen = set(plays[ordinary].tolist())
    if len(seen) == 1 and (only := min(seen)) in _UNIFORM:
        return _UNIFORM[only], None, only
    if seen == {_KEEP, _SPLIT}:
        keeping, both = ordinary & (plays == _KEEP), lone * 16 + next_lone
        top, second = divmod(int(both[keeping].min()), 16)
        floors: list[tuple[Play, str, int]] = [
            ("keep with", rank_label(top), top * 16),
            ("keep behind", f"{rank_label(top)}-{rank_label(second)}", top * 16 + second),
        ]
        for play, label, floor in floors:
            expected = np.where(both >= floor, _KEEP, _SPLIT)
            if (plays == expected)[ordinary].all():
                return play, label, expected
    return "varies", None, _OTHER
