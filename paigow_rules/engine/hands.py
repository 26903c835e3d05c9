"""Arrays of seven-card hands, and their 21 splits.

Hands run along the last axis, so that each step is one pass over contiguous memory.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..cards import JOKER

Array = NDArray[Any]

# A card's symbol is `card >> 2`: 0 to 12 for the ranks, and 13 for the joker.
SYMBOLS = 14
JOKER_SYMBOL = JOKER >> 2

FRONTS = tuple(combinations(range(7), 2))
BACKS = tuple(tuple(at for at in range(7) if at not in front) for front in FRONTS)
SPLIT_BITS = (1 << np.arange(len(FRONTS), dtype=np.uint32)).astype(np.uint32)
_BITS_IN_BYTES = (1 << np.arange(len(FRONTS)) % 8).astype(np.uint8)[:, None]
EVERY_SPLIT = np.uint32((1 << len(FRONTS)) - 1)

# The combinatorial number system numbers every sorted run of symbols, with no gaps.
MULTISET_TERMS = np.array([[comb(s + at, at + 1) for s in range(SYMBOLS)] for at in range(7)], dtype=np.int32)

_SORTING_NETWORK = (
    *((0, 6), (2, 3), (4, 5), (0, 2), (1, 4), (3, 6), (0, 1), (2, 5)),
    *((3, 4), (1, 2), (4, 6), (2, 3), (4, 5), (1, 2), (3, 4), (5, 6)),
)


def multisets(size: int) -> Array:
    """Every sorted run of `size` symbols, in the order of `multiset_index`; shape (size, count)."""
    runs = np.empty((0, 1), dtype=np.uint8)
    for length in range(size):
        # The runs that a symbol can follow come first among the shorter ones.
        counts = [comb(symbol + length, length) for symbol in range(SYMBOLS)]
        starts = np.hstack([runs[:, :count] for count in counts])
        runs = np.vstack([starts, np.arange(SYMBOLS, dtype=np.uint8).repeat(counts)])
    return runs


def multiset_index(symbols: Array) -> Array:
    index: Array = MULTISET_TERMS[0].take(symbols[0])
    for at in range(1, len(symbols)):
        index += MULTISET_TERMS[at].take(symbols[at])
    return index


def in_flush_suit(cards: Array) -> Array:
    """Which cards are in a suit long enough for a flush. At most one suit of a hand can be."""
    suits = np.where(cards == JOKER, np.uint8(4), cards & 3)
    jokers = (suits == 4).sum(axis=0, dtype=np.uint8)
    found = np.zeros(cards.shape, dtype=bool)
    for suit in range(4):
        held = suits == suit
        found |= held & (held.sum(axis=0, dtype=np.uint8) + jokers >= 5)
    return found


def arrange(cards: Array) -> tuple[Array, Array]:
    """Put hands into the fixed card order, and mark their cards of a flush suit.

    The order is by rank; within a rank the card of a flush suit is last and the rest go by suit.
    Hands of one class then line up position by position, and so are always split alike.
    """
    keys = ((cards & 0xFC) << 1) | (in_flush_suit(cards).view(np.uint8) << 2) | (cards & 3)
    sort_each(keys)
    return ((keys >> 1) & 0xFC) | (keys & 3), (keys & 4) != 0


def sort_each(hands: Array) -> None:
    """Sort the seven numbers of each hand, in place. NumPy's own sort is slow on such short runs."""
    for low, high in _SORTING_NETWORK:
        smaller = np.minimum(hands[low], hands[high])
        np.maximum(hands[low], hands[high], out=hands[high])
        hands[low] = smaller


def arrange_one(hand: Sequence[int]) -> Array:
    return arrange(np.array(hand, dtype=np.uint8).reshape(7, 1))[0]


def is_legal(front: Any, back: Any) -> Any:
    """The foul test, on two strengths or on arrays of them: the back must outrank the front."""
    return back > front


def pack(fits: Array) -> Array:
    """Turn a (21, hands) truth table into one bit a split."""
    bits = fits.view(np.uint8) * _BITS_IN_BYTES
    low, middle, high = (np.bitwise_or.reduce(bits[at : at + 8]).astype(np.uint32) for at in (0, 8, 16))
    return np.asarray(low | middle << 8 | high << 16)


def unpack(splits: Array) -> Array:
    """The reverse of `pack`."""
    in_bytes = np.array([splits >> shift for shift in (0, 8, 16)]).astype(np.uint8).reshape(3, -1)
    return np.asarray(in_bytes.repeat(8, axis=0)[: len(FRONTS)] & _BITS_IN_BYTES != 0)


def front_first(arranged: Array, splits: Array) -> Array:
    """Arranged hands, with the two cards of each one's split at the start."""
    return np.take_along_axis(arranged, np.hstack([FRONTS, BACKS])[splits].T, axis=0)


def split_with_front(arranged: Array, fronts: Array) -> Array:
    """The number of the split that puts two given cards of each arranged hand in front."""
    in_front = (arranged == fronts[0]) | (arranged == fronts[1])
    return np.asarray(in_front[np.array(FRONTS)].all(axis=1).argmax(axis=0))


def split_of(hand: Sequence[int], split: int) -> tuple[list[int], list[int]]:
    """The front and back of an arranged hand."""
    return [hand[at] for at in FRONTS[split]], [hand[at] for at in BACKS[split]]
