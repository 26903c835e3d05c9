"""The suit layouts of each class: the ways in which its ranks can fall among the four suits.

A layout is four sets of a pattern's groups, one for each suit, as bits. It stands for all its renamings
of suits. Patterns with the same sizes of group, in order, have the same layouts.

The highest rank has the lowest bit. The walk varies it fastest, and so keeps to neighbouring memory.
"""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

import numpy as np

from ...engine.classes import group_states, hand_classes, marks_of
from ...engine.hands import JOKER_SYMBOL, Array

_SUIT_SETS = (np.arange(16)[:, None] >> np.arange(4)) & 1


class SuitLayouts(NamedTuple):
    """Every layout, as a row of `table`: four sets, and the number of renamings.

    A class has the rows from `first` up to `end`, and so many `groups` of equal rank.
    """

    table: Array
    first: Array
    end: Array
    groups: Array


@cache
def suit_layouts() -> SuitLayouts:
    classes = hand_classes()
    ends = (group_states(classes.cards, False) > 0) & (classes.cards >> 2 != JOKER_SYMBOL)
    numbers = np.cumsum(ends, axis=0, dtype=np.uint8)
    flushes = (classes.in_flush << (numbers[-1] - numbers)).sum(axis=0)
    shapes = marks_of(ends).astype(np.int64)
    keys, tables = zip(*map(_layouts_of_shape, np.unique(shapes).tolist()), strict=True)
    known, wanted = np.concatenate(keys), shapes << 7 | flushes.astype(np.int64)
    return SuitLayouts(
        np.vstack(tables),
        np.searchsorted(known, wanted),
        np.searchsorted(known, wanted, "right"),
        numbers[-1],
    )


def _layouts_of_shape(shape: int) -> tuple[Array, Array]:
    """Sorted keys and layouts. `shape` has a bit for each group's last card; a key adds the flush's set."""
    sizes = np.diff([at for at in range(7) if shape >> at & 1], prepend=-1)
    sets = np.zeros((1, 4), dtype=np.int64)
    for group, size in enumerate(sizes[::-1]):
        sets = (sets[:, None] | _SUIT_SETS[_SUIT_SETS.sum(axis=1) == size] << group).reshape(-1, 4)
    sets.sort(axis=1)
    _, firsts, times = np.unique(sets @ 128 ** np.arange(4), return_index=True, return_counts=True)
    sets, jokers = sets[firsts], 7 - sizes.sum()
    flushes = (sets * (np.bitwise_count(sets) + jokers >= 5)).sum(axis=1)
    order = np.argsort(flushes, kind="stable")
    return shape << 7 | flushes[order], np.column_stack([sets, times])[order]
