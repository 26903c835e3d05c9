"""Divide classes by their suits, for the side bets that look at suited fronts or at colours.

A class forgets the suits outside its flush. How its hands divide depends only on its *shape*: which of
its seven places share a rank, whether the last is the joker, and which are in the flush suit. So the
suits of each shape are dealt out once, in every way, and serve all the classes of that shape.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import combinations, groupby, product
from typing import NamedTuple

import numpy as np

from ...cards import JOKER
from ...engine.classes import hand_classes, marks_of
from ...engine.hands import JOKER_SYMBOL, Array, arrange
from ...engine.wager_conditions import Suits


class Variants(NamedTuple):
    """Each of some classes, with each way of suiting it. `columns` indexes `classes`, for each variant."""

    classes: Array
    columns: Array
    cards: Array
    suits: Suits
    hands: Array


def suit_variants(chosen: Array, batch_size: int, *, fronts: bool, colours: bool) -> Iterator[Variants]:
    """Divide the `chosen` classes, in batches, where their suited `fronts` or their `colours` differ."""
    classes = hand_classes()
    symbols, marks = classes.cards[:, chosen] // 4, marks_of(classes.in_flush[:, chosen])
    steps = np.vstack([symbols[1:] != symbols[:-1], symbols[6:] == JOKER_SYMBOL])
    shapes = marks_of(steps).astype(np.int32) * 128 + marks
    order = np.argsort(shapes, kind="stable")
    for members in np.split(order, np.flatnonzero(np.diff(shapes[order])) + 1) if len(order) else ():
        first = symbols[:, members[0]].tolist()
        sizes = tuple(len(list(group)) for symbol, group in groupby(first) if symbol != JOKER_SYMBOL)
        cards, hands, found_marks = _variants_of_shape(sizes, fronts, colours)
        cards, hands = cards[:, found_marks == marks[members[0]]], hands[found_marks == marks[members[0]]]
        suits, size = Suits.of(cards), max(batch_size // len(hands), 1)
        for start in range(0, len(members), size):
            batch = members[start : start + size]
            columns = np.repeat(np.arange(len(batch)), len(hands))
            yield Variants(
                chosen[batch],
                columns,
                np.repeat(symbols[:, batch] * 4, len(hands), axis=1) + np.tile(cards % 4, len(batch)),
                Suits(*(np.tile(part, len(batch)) for part in suits)),
                np.tile(hands, len(batch)),
            )


@cache
def _variants_of_shape(sizes: tuple[int, ...], fronts: bool, colours: bool) -> tuple[Array, Array, Array]:
    """For groups of these sizes: a hand of each variant, how many it stands for, and its flush marks."""
    groups = [combinations(range(4 * symbol, 4 * symbol + 4), size) for symbol, size in enumerate(sizes)]
    joker = (JOKER,) * (7 - sum(sizes))
    cards, in_flush = arrange(
        np.array([sum(hand, joker) for hand in product(*groups)], dtype=np.uint8).T.copy()
    )
    suits, marks = Suits.of(cards), marks_of(in_flush)
    keys = (suits.suited_fronts.astype(np.int64) * fronts * 8 + suits.red * colours) * 128 + marks
    _, firsts, hands = np.unique(keys, return_index=True, return_counts=True)
    return cards[:, firsts], hands, marks[firsts]
