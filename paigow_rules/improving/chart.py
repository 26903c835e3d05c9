"""Find the best two-pair chart of a few rows.

The higher pair is cut into bands, and each of those into bands of the lower pair. A row keeps the pairs
together behind a lone card of some rank or better, and otherwise splits them. Every such chart is weighed.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ..cards import ACE, RANKS, rank_letter
from ..dsl.vocabulary import VALUES
from ..engine.conditions import Facts
from ..engine.game import Game
from ..engine.hands import Array
from .search import Prospects, Suggestion
from .vocabulary import HandKind, play_of, rank_limits

TWO_PAIR = "pairs = 2 and singles = 3"
MOST_ROWS = 6
# A chart with a row more must gain this much more.
_ROW_COST = 0.98
# As the lone card that keeps the pairs together, these two mean any and none.
_ALWAYS, _NEVER = 2, ACE + 1
_KEEPS = ("back is two pair", "front top = top single and front bottom = second single")
_SPLITS = "front is pair of low pair"


class _Row(NamedTuple):
    higher: range
    lower: range
    lone: int


class _Rows(NamedTuple):
    gain: float
    rows: tuple[_Row, ...]


def best_chart(
    game: Game, facts: Facts, kind: HandKind, prospects: Prospects, free: Array
) -> Suggestion | None:
    """For the hands of two pair that are `free`. None if every chart would play a beaten split."""
    classes = kind.classes
    own = Facts(game.ranking, facts.cards[:, classes])
    keep = next(filter(None, (play_of(game, own, code) for code in _KEEPS)))
    split = play_of(game, own, _SPLITS)
    assert split
    higher, lower, lone = (own.value(VALUES[name]) for name in ("high pair", "low pair", "top single"))
    cell = higher.astype(np.intp) * _NEVER + lower

    def by_cell(floor: int) -> Array:
        gains = prospects.unbeaten_gains(np.where(lone >= floor, keep.split, split.split), classes)
        return np.bincount(cell[free], gains[free], _NEVER**2).reshape(_NEVER, _NEVER)

    # Of floors that gain the same, the plainest comes first.
    floors = [_NEVER, _ALWAYS, *range(ACE, _ALWAYS, -1)]
    gains = np.array([by_cell(floor) for floor in floors])

    def one_row(highs: range, lows: range) -> _Rows:
        totals = gains[:, highs.start : highs.stop, lows.start : lows.stop].sum(axis=(1, 2))
        return _Rows(float(totals.max()), (_Row(highs, lows, floors[totals.argmax()]),))

    def one_band(highs: range) -> list[_Rows]:
        return _best_cuts(range(2, highs[-1]), lambda lows: [one_row(highs, lows)])

    charts = _best_cuts(range(3, ACE + 1), one_band)
    best = max(charts, key=lambda chart: chart.gain * _ROW_COST ** len(chart.rows))
    if best.gain == -np.inf:
        return None
    kept = np.zeros(len(classes), dtype=bool)
    for row in best.rows:
        kept |= np.isin(higher, row.higher) & np.isin(lower, row.lower) & (lone >= row.lone)
    chosen = np.where(kept, keep.split, split.split)
    entry = {"when": kind.code, "table": _table(best.rows, keep.code, split.code)}
    return Suggestion(entry, classes, chosen, prospects.gains(chosen, classes))


def _best_cuts(ranks: range, rows_for: Callable[[range], list[_Rows]]) -> list[_Rows]:
    """For each number of rows, the best way to cut some ranks into bands and give each band its rows."""
    up_to = {ranks.start: [_Rows(0, ())]}

    def ending_at(stop: int) -> Iterator[_Rows]:
        for start in range(ranks.start, stop):
            for last in rows_for(range(start, stop)):
                for first in up_to[start]:
                    if len(first.rows) + len(last.rows) <= MOST_ROWS:
                        yield _Rows(first.gain + last.gain, first.rows + last.rows)

    for rank in ranks:
        in_order = sorted(ending_at(rank + 1), key=lambda found: found.gain)
        by_size = {len(found.rows): found for found in in_order}
        up_to[rank + 1] = [by_size[size] for size in sorted(by_size)]
    return up_to[ranks.stop]


def _table(rows: tuple[_Row, ...], keep: str, split: str) -> dict[str, object]:
    """As it is written in a ruleset, with a column for each lone card that some row asks for."""
    floors = sorted({row.lone for row in rows} - {_ALWAYS, _NEVER}, reverse=True)
    columns = [f"top single {'=' if floor == ACE else '>='} {rank_letter(floor)}" for floor in floors]
    cells = {
        _heading(row): [keep if floor >= row.lone else split for floor in [*floors, _ALWAYS]] for row in rows
    }
    return {"columns": [*columns, "otherwise"], "rows": cells}


def _heading(row: _Row) -> str:
    limits = rank_limits("high pair", list(RANKS[1:]), row.higher[0], row.higher[-1])
    possible = range(2, row.higher[-1])
    if row.lower != possible:
        limits += rank_limits("low pair", list(possible), row.lower[0], row.lower[-1])
    return " and ".join(limits)
