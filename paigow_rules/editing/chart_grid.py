"""Write a grid that keeps and splits the hands of a chart as wanted, in few rows.

A floor is the least front that keeps the pairs or quads together, as a number that `worth` gives.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..cards import ACE, RANKS, rank_letter
from ..engine.hands import Array
from ..proof.chart import SPARES, ChartHands

ALWAYS, _PAIR, NEVER = 0, 256, 512
_NO_RULE = -1
_BESIDE = {
    ("none",): "singles = 3",
    ("pair",): "pairs = 1",
    ("trips",): "trips = 1",
    ("none", "pair"): "trips = 0",
    ("pair", "trips"): "singles < 3",
}

_Floors = dict[int, set[int]]
"""The floors that would do for each cell along one line of a chart."""


@dataclass(frozen=True)
class Phrases:
    """How one ruleset says the two plays of a chart."""

    is_quads: bool
    keep: str
    split: str


def worth(top: Any, second: Any) -> Any:
    """A number that orders fronts, for ranks or arrays of them. A second rank of 0 is any."""
    return top * 16 + second + np.where(top == second, _PAIR, 0)


_FRONTS = [int(worth(top, second)) for top in RANKS for second in (0, *range(3, top), top)]


def offered(hands: ChartHands) -> Array:
    """The worth of each hand's front, if it stays together."""
    return np.asarray(worth(hands.top.astype(int), hands.second.astype(int)))


def write_play(
    hands: ChartHands, covered: Array, keeps: Array, phrases: Phrases, asked: int, *, no_others: bool
) -> dict[str, Any] | None:
    """A rule's `play` or `table` for the `covered` hands. None if some cell does not go by a floor.

    With `no_others`, its rows leave out the other cells. Without it, no hand of theirs reaches the rule.
    """
    offers = offered(hands)
    lines: dict[int, _Floors] = {}
    cells = hands.major.astype(int) * 16 + hands.minor
    for cell in np.unique(cells if no_others else cells[covered]).tolist():
        here = covered & (cells == cell)
        floors = _fitting(offers[here], keeps[here]) if here.any() else {_NO_RULE}
        if not floors:
            return None
        lines.setdefault(cell // 16, {})[cell % 16] = floors
    blocks = list(_blocks(lines, phrases.is_quads))
    uses = Counter(floor for _, floors in blocks for floor in floors)

    def plainness(floor: int) -> tuple[bool, bool, bool, int, int]:
        return floor in (ALWAYS, NEVER), floor == asked, floor % 16 == 0, uses[floor], floor

    rows = {heading: max(floors, key=plainness) for heading, floors in blocks if floors != {_NO_RULE}}
    if not no_others and set(rows.values()) in ({ALWAYS}, {NEVER}):
        return {"play": phrases.keep if ALWAYS in rows.values() else phrases.split}
    steps = sorted(set(rows.values()) - {ALWAYS, NEVER}, reverse=True)
    all_lone = bool((offers[covered] < _PAIR).all())
    columns = [_column(step, phrases.keep, all_lone) for step in steps]
    plays = {
        heading: [phrases.keep if step >= floor else phrases.split for step in [*steps, ALWAYS]]
        for heading, floor in rows.items()
    }
    return {"table": {"columns": [*columns, "otherwise"], "rows": plays}}


def _fitting(offers: Array, keeps: Array) -> set[int]:
    """The floors that keep just these hands."""
    above, up_to = int(offers[~keeps].max(initial=-1)), int(offers[keeps].min(initial=NEVER))
    return {floor for floor in (ALWAYS, NEVER, *_FRONTS) if above < floor <= up_to}


def _blocks(lines: dict[int, _Floors], is_quads: bool) -> Iterator[tuple[str, set[int]]]:
    """Blocks of neighbouring cells, each with its heading and the floors that would do for all of it."""
    for majors, line in _bands(lines):
        first = _limit("quad rank" if is_quads else "high pair", majors)
        bands = _bands({minor: {0: line[minor]} for minor in sorted(line)})
        for minors, floors in bands:
            if len(bands) == 1:
                yield first, floors[0]
            elif is_quads:
                yield f"{first} and {_BESIDE[tuple(SPARES[at] for at in minors)]}", floors[0]
            else:
                yield f"{first} and {_limit('low pair', minors)}", floors[0]


def _bands(lines: dict[int, _Floors]) -> list[tuple[list[int], _Floors]]:
    """Join each line to the one before it, if some floor would do for both in every cell."""
    bands: list[tuple[list[int], _Floors]] = []
    for number, line in lines.items():
        numbers, before = bands[-1] if bands else ([], {})
        both = before | {at: floors & before.get(at, floors) for at, floors in line.items()}
        if number - 1 in numbers and all(both.values()):
            bands[-1] = ([*numbers, number], both)
        else:
            bands.append(([number], line))
    return bands


def _limit(name: str, ranks: Sequence[int]) -> str:
    first, last = rank_letter(ranks[0]), rank_letter(ranks[-1])
    return f"{name} = {first}" if first == last else f"{name} in {first}..{last}"


def _column(floor: int, keep: str, all_lone: bool) -> str:
    top, second = divmod(floor % _PAIR, 16)
    if second == 0 and all_lone:
        return f"top single {'=' if top == ACE else '>='} {rank_letter(top)}"
    if second == 0:
        front = f"{rank_letter(top)} high"
    elif second == top:
        front = f"pair of {rank_letter(top)}"
    else:
        front = f"{rank_letter(top)}-{rank_letter(second)}"
    return f"can play ({keep} and front >= {front})"
