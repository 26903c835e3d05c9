"""Choose a range of each measure, so that the rows inside all the ranges gain as much as they can.

This is a local search, one measure at a time. It starts by counting losses lightly, so that it can find a
small gain among large losses, and ends by counting them in full. It may miss the very best ranges.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..engine.hands import Array

_WEIGHTS_OF_LOSSES = ((0.02, 0.1, 0.4, 1, 1), (0.3, 0.6, 1, 1), (1, 1))
# Each limit must earn its place in a sentence, and beyond a few it must earn much more.
_LIMIT_COST, _FEW_LIMITS, _FURTHER_COST = 0.96, 3, 0.8


class Ranges(NamedTuple):
    """`score` is the gain, marked down for each limit. `ends` has each measure's lowest and highest value."""

    score: float
    ends: list[tuple[int, int]]


class RangeSearch:
    """`values` is (measures, rows), numbered from 0.

    A range of a `two_sided` measure takes two limits to say.
    """

    def __init__(self, values: Array, two_sided: Sequence[bool]) -> None:
        self._sizes = (values.max(axis=1) + 1).tolist()
        keys = np.zeros(values.shape[1], dtype=np.int64)
        for row, size in zip(values, self._sizes, strict=True):
            keys = np.unique(keys * size + row, return_inverse=True)[1]
        self._row, self._values = keys, values.take(np.unique(keys, return_index=True)[1], axis=1)
        self._limits = [_limit_counts(*measure) for measure in zip(self._sizes, two_sided, strict=True)]

    def best(self, gains: Array) -> Ranges:
        gains = np.bincount(self._row, gains)
        values, gains = self._values.compress(gains != 0, axis=1), gains[gains != 0]
        whole = [(0, size - 1) for size in self._sizes]
        order = list(range(len(whole)))
        starts = [(whole, turn, weights) for weights in _WEIGHTS_OF_LOSSES for turn in (order, order[::-1])]
        # Each value of the first measure that has something to gain is a start of its own.
        for value in np.unique(values[0, gains > 0]).tolist() if whole else ():
            starts.append(([(value, value), *whole[1:]], [*order[1:], 0], _WEIGHTS_OF_LOSSES[1]))
        return max(self._climb(values, gains, list(ends), turn, weights) for ends, turn, weights in starts)

    def _climb(
        self,
        values: Array,
        gains: Array,
        ends: list[tuple[int, int]],
        turn: list[int],
        weights: Sequence[float],
    ) -> Ranges:
        outside = [(row < low) | (row > high) for row, (low, high) in zip(values, ends, strict=True)]
        misses, score = sum(outside, np.zeros(len(gains), dtype=np.int8)), float(gains.sum())
        for weight in weights:
            counted = np.where(gains < 0, gains * weight, gains)
            for at in turn:
                inside = np.flatnonzero(misses == outside[at])
                by_value = np.bincount(values[at].take(inside), counted.take(inside), self._sizes[at])
                sums = np.concatenate([[0], by_value]).cumsum()
                others = sum(self._limits[n][ends[n]] for n in turn if n != at)
                scores = np.triu(sums[1:] - sums[:-1, None]) * _MARK_DOWN[others + self._limits[at]]
                low, high = divmod(int(scores.argmax()), self._sizes[at])
                score = float(scores[low, high])
                if ends[at] != (low, max(low, high)):
                    ends[at] = low, max(low, high)
                    misses -= outside[at]
                    outside[at] = (values[at] < low) | (values[at] > ends[at][1])
                    misses += outside[at]
        return Ranges(score, ends)


_MARK_DOWN = np.array([_LIMIT_COST**n * _FURTHER_COST ** max(n - _FEW_LIMITS, 0) for n in range(256)])


def _limit_counts(size: int, two_sided: bool) -> Array:
    """How many limits each range takes, by `[low, high]`."""
    lows, highs = np.indices((size, size))
    count = (lows > 0).astype(int) + (highs < size - 1)
    return np.asarray(count if two_sided else np.minimum(count, 1))
