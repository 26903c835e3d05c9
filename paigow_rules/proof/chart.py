"""The two-pair chart, higher pair by lower pair, computed from what the rules do."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..cards import RANKS, parse_cards, rank_label
from ..dsl.tree import GroupCount, GroupRank
from ..engine.classes import hand_classes
from ..engine.conditions import Facts
from ..engine.game import Game
from ..engine.hands import Array
from ..engine.interpreter import NONE

Play = Literal["keep", "keep with", "keep behind", "split", "high", "varies"]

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
