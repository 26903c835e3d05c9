"""Find the main lines of a kind of hand: how it is set when it holds no run.

Two pair and four of a kind are worked out cell by cell, as a chart. Neighbouring cells that play alike are
then folded into one line. Whatever these lines get wrong is left for the exceptions.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from ..cards import ACE, RANKS
from ..dsl.forms import choice
from ..dsl.tree import Condition, Constant, FrontCompare
from ..engine.hands import Array
from .kinds import HandKind, Play
from .lines import Hands, Line, length_of

_SIZE = ACE + 1

# Where several floors would say the same, the plainest comes first: a pair, a top card, then any front.
_FLOORS = list(
    dict.fromkeys(
        [(2, 2), *((high, 2) for high in RANKS[:0:-1])]
        + [(high, low) for high in RANKS[::-1] for low in range(high, 1, -1)]
    )
)


def main_lines(kind: HandKind, hands: Hands, plays: Sequence[Play], counted: Array) -> Iterator[list[Line]]:
    """Sets of lines that suit the `counted` hands. In each, every hand of the kind fits exactly one line."""
    weight = hands.weight * counted
    if not kind.chart:
        yield [Line(kind, (), max(plays, key=lambda play: int(weight @ hands.agreeing(play))))]
        return
    down, across = (hands.facts.value(value).astype(np.intp) for value in (kind.chart[0], kind.chart[-1]))
    cell = down * _SIZE + across * (len(kind.chart) > 1)
    options = [Line(kind, (), play) for play in dict.fromkeys([*kind.plays, *plays])]
    wrong = [np.bincount(cell, weight * ~hands.agreeing(line.play), _SIZE**2) for line in options]
    for floor, missed in _floors(kind, hands, cell, weight):
        options.append(Line(kind, (), kind.plays[1], floor))
        wrong.append(missed)
    missed = np.reshape(wrong, (-1, _SIZE, _SIZE))
    exists = np.bincount(cell, minlength=_SIZE**2).reshape(_SIZE, _SIZE) > 0

    def folded(fitting: Array, rows_first: Sequence[int]) -> list[Line]:
        blocks = sorted(_blocks(fitting | ~exists, exists, rows_first), key=lambda b: (b[0][-1], b[1][0]))
        return [
            replace(options[at], tests=_tests(kind, exists, rows, columns)) for rows, columns, at in blocks
        ]

    # A cell that no option suits takes the nearest; or else it simply splits, and leaves more to exceptions.
    choices = [missed == missed.min(axis=0)]
    if (unsuited := missed.min(axis=0) > 0).any():
        choices.append(np.where(unsuited, np.arange(len(options))[:, None, None] == 1, choices[0]))
    for fitting in choices:
        yield min(folded(fitting, RANKS[::-1]), folded(fitting, [ACE]), key=length_of)


def _floors(kind: HandKind, hands: Hands, cell: Array, weight: Array) -> Iterator[tuple[FrontCompare, Array]]:
    """Each "split, unless this can go in front", and how many hands of each cell it sets wrongly."""
    keep, split = kind.plays
    fronts, place = np.unique(hands.played(keep).front, return_inverse=True)

    def by_front(amounts: Array) -> Array:
        size = len(fronts)
        return np.bincount(cell * size + place, amounts, _SIZE**2 * size).reshape(-1, size)

    held, not_kept, not_split = (
        by_front(weight * wrong) for wrong in (True, ~hands.agreeing(keep), ~hands.agreeing(split))
    )
    for high, low in _FLOORS:
        reached = fronts >= hands.game.ranking.fronts[high - 2, low - 2]
        missed = not_kept[:, reached].sum(axis=1) + not_split[:, ~reached].sum(axis=1)
        # A floor that all of a cell's hands reach, or none, would only confuse.
        is_idle = held[:, reached].any(axis=1) != held[:, ~reached].any(axis=1)
        floor = FrontCompare(">=", Constant("rank", high), Constant("rank", low))
        yield floor, np.where(is_idle, np.inf, missed)


def _blocks(fitting: Array, exists: Array, rows_first: Sequence[int]) -> Iterator[tuple[range, range, int]]:
    """Cover the cells with rectangles that each have one option.

    Bands of whole rows come first, each ending in one of `rows_first`. The rest go largest first.
    """
    left = exists.copy()

    def option(rows: range, columns: range) -> int | None:
        block = np.ix_(rows, columns)
        common = np.flatnonzero(fitting[:, rows][:, :, columns].all(axis=(1, 2)))
        return int(common[0]) if len(common) and (left[block] == exists[block]).all() else None

    def take(blocks: list[tuple[range, range]]) -> Iterator[tuple[range, range, int]]:
        for rows, columns in sorted(blocks, key=lambda block: -int(left[np.ix_(*block)].sum())):
            if (found := option(rows, columns)) is not None:
                left[np.ix_(rows, columns)] = False
                yield rows, columns, found
                return

    for last in rows_first:
        if left[last].any():
            yield from take([(range(row, last + 1), range(_SIZE)) for row in range(last, 1, -1)])
    while left.any():
        row, column = np.argwhere(left)[0].tolist()
        ends = product(range(row + 1, _SIZE + 1), range(column + 1, _SIZE + 1))
        yield from take([(range(row, down), range(column, across)) for down, across in ends])


def _tests(kind: HandKind, exists: Array, rows: range, columns: range) -> tuple[Condition, ...]:
    """The ranks of a rectangle. A side that leaves out no hand is not said."""
    inside = np.zeros_like(exists)
    inside[np.ix_(rows, columns)] = exists[np.ix_(rows, columns)]
    used_rows, used_columns = (np.flatnonzero(inside.any(axis=axis)).tolist() for axis in (1, 0))
    tests: list[Condition] = []
    if exists[:, used_columns].sum() > inside.sum() or len(used_rows) == 1:
        tests.append(choice(kind.chart[0], used_rows))
    if exists[used_rows].sum() > inside.sum():
        beyond = not exists[used_rows, used_columns[-1] + 1 :].any() and len(used_columns) > 1
        tests.append(choice(kind.chart[1], range(used_columns[0], _SIZE) if beyond else used_columns))
    return tuple(tests)
