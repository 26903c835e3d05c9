"""The classes of seven-card hands: the reason that a pass over all hands is quick and exact.

Suits matter only where five cards can make a flush, and at most one suit of a hand can. A hand is
therefore described by its ranks, its joker, and which ranks it holds in that suit. No condition can
name a suit, so one hand stands for its whole class.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, reduce
from math import comb

import numpy as np

from ..cards import JOKER
from .hands import JOKER_SYMBOL, Array, arrange, multiset_index, multisets, sort_each

ALL_HANDS = comb(53, 7)
ALL_DEALS = ALL_HANDS * comb(46, 7)
CHOOSE = np.array([[comb(n, k) for k in range(8)] for n in range(5)], dtype=np.int64)

IN_FLUSH = 8

_FLUSH_SUIT = 3
_POSITIONS = np.arange(7, dtype=np.uint8)[:, None]


@dataclass(frozen=True)
class HandClasses:
    """The classes with no flush come first, one for each pattern of ranks."""

    cards: Array
    """One arranged hand of each class; shape (7, classes)."""
    in_flush: Array
    """Which of those cards are in the flush suit."""
    weight: Array
    """How many hands each class has."""
    pattern: Array
    """The class with the same ranks and no flush."""
    pattern_weight: Array
    """How many hands have each pattern of ranks, flushes included."""
    _by_multiset: Array
    _flush_keys: Array

    @property
    def patterns(self) -> int:
        return len(self.pattern_weight)

    def of(self, cards: Array, in_flush: Array) -> Array:
        """The class of each arranged hand."""
        found: Array = self._by_multiset.take(multiset_index(cards >> 2))
        marks = marks_of(in_flush)
        flushes = np.flatnonzero(marks)
        keys = marks[flushes].astype(np.int32) * self.patterns + found[flushes]
        found[flushes] = self.patterns + np.searchsorted(self._flush_keys, keys)
        return found

    def of_hand(self, hand: Sequence[int]) -> Array:
        """The class of seven cards in any order, as an array of one."""
        return self.of(*arrange(np.array(hand, dtype=np.uint8)[:, None]))

    def hands_in(self, chosen: Array) -> int:
        """How many hands some classes hold, given as a mask or as indexes."""
        return int(self.weight[chosen].sum())

    def largest(self, chosen: Array) -> int:
        """The largest of some classes, given as a mask or as indexes."""
        indexes = np.flatnonzero(chosen) if chosen.dtype == bool else chosen
        return int(indexes[self.weight[indexes].argmax()])

    def typical(self, chosen: Array) -> list[int]:
        """A hand from the largest of the chosen classes."""
        return [int(card) for card in self.cards[::-1, self.largest(chosen)]]


@cache
def hand_classes() -> HandClasses:
    everything = multisets(7)
    possible = (everything[5] != JOKER_SYMBOL) & (everything[:3] != everything[4:]).all(axis=0)
    symbols = everything.compress(possible, axis=1)
    sizes = _group_sizes(symbols)
    pattern_weight = _ways_to_suit(4, sizes)

    # A flush takes the last card of each of five or more groups; the joker counts as one of them.
    ends, joker = marks_of(sizes > 0), (symbols[6] == JOKER_SYMBOL).astype(np.uint8)
    flushes = [
        (mark, np.flatnonzero((ends & mark == mark) & (joker + mark.bit_count() >= 5)))
        for mark in range(128)
        if mark.bit_count() >= 4
    ]
    flush_pattern = np.concatenate([patterns for _, patterns in flushes])
    marks = np.concatenate([np.full(len(patterns), mark, dtype=np.uint8) for mark, patterns in flushes])
    in_flush = (marks >> _POSITIONS) & 1
    flush_weight = 4 * _ways_to_suit(3, sizes.take(flush_pattern, axis=1) - in_flush)
    plain_weight = pattern_weight.copy()
    np.subtract.at(plain_weight, flush_pattern, flush_weight)

    # Dealing the suits in turn makes no second flush and no card twice.
    plain_cards = symbols * 4 + _POSITIONS % 4
    flush_suits = in_flush * _FLUSH_SUIT | _POSITIONS % 3
    flush_cards = symbols.take(flush_pattern, axis=1) * 4 + flush_suits
    cards = np.minimum(np.hstack([plain_cards, flush_cards]), JOKER)
    sort_each(cards)
    count = symbols.shape[1]
    return HandClasses(
        cards=cards,
        in_flush=np.hstack([np.zeros_like(symbols), in_flush]).astype(bool),
        weight=np.concatenate([plain_weight, flush_weight]),
        pattern=np.concatenate([np.arange(count), flush_pattern]),
        pattern_weight=pattern_weight,
        _by_multiset=(np.cumsum(possible) - 1).astype(np.int32),
        _flush_keys=(marks.astype(np.int32) * count + flush_pattern).astype(np.int32),
    )


def _ways_to_suit(suits: int, sizes: Array) -> Array:
    """In how many ways each hand's groups, of these sizes, can be drawn from so many suits."""
    choices = CHOOSE[suits].astype(np.int16)
    return np.asarray(reduce(np.multiply, map(choices.take, sizes))).astype(np.int64)


def totals(keys: Array, weights: Array, size: int) -> Array:
    """The sum of the weights of each key, in whole numbers."""
    sums = np.zeros(size, dtype=np.int64)
    np.add.at(sums, keys, weights)
    return sums


def group_states(cards: Array, in_flush: Array | bool) -> Array:
    """The state of each group of equal ranks, at its last card; 0 elsewhere. The joker is a group of one.

    A state is IN_FLUSH if the group has the card of the flush suit, plus the number of its other cards.
    """
    symbols = cards >> 2
    return np.asarray(_group_sizes(symbols) + (symbols == JOKER_SYMBOL) + np.uint8(IN_FLUSH - 1) * in_flush)


def _group_sizes(symbols: Array) -> Array:
    """The size of each group of equal ranks, at its last card; 0 elsewhere and for the joker."""
    sizes = np.ones_like(symbols)
    for at in range(1, 7):
        same = symbols[at] == symbols[at - 1]
        sizes[at] += sizes[at - 1] * same
        sizes[at - 1] *= ~same
    return np.asarray(sizes * (symbols != JOKER_SYMBOL))


def marks_of(chosen: Array) -> Array:
    """Seven truths a hand, as seven bits."""
    return np.asarray(np.bitwise_or.reduce(chosen.view(np.uint8) << _POSITIONS, axis=0))
