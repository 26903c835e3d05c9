"""Turn a ruleset's categories and joker into tables of hand strength.

Every possible back and front gets a strength: a small integer, on one scale, that is higher for the
better hand. All comparisons, the foul test included, are then comparisons of integers.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Literal, assert_never

import numpy as np

from ..cards import ACE, JOKER, parse_cards, rank_label
from ..dsl import tree
from .hands import (
    FRONTS,
    JOKER_SYMBOL,
    MULTISET_TERMS,
    SYMBOLS,
    Array,
    in_flush_suit,
    multiset_index,
    multisets,
)

Wheel = Literal["lowest", "second", "highest"]

# A value is a category above five ranks of four bits each, most telling first.
_RANK_BITS = 20
_WHEEL_VALUES = {"lowest": 0x54321, "second": 0xE5432, "highest": 0xF5432}
_TERMS = MULTISET_TERMS.astype(np.uint16)
_SUIT_BITS = np.array([1 << (card & 3) for card in range(JOKER)] + [15], dtype=np.uint8)


@dataclass(frozen=True)
class Category:
    name: str
    pattern: tree.Pattern
    wheel: Wheel = "lowest"

    @property
    def is_sequence(self) -> bool:
        return _asks_for_sequence(self.pattern)


@dataclass(frozen=True)
class Joker:
    """`in_front` is a rank, or None for a joker that pairs the other card."""

    counts_as: int
    completes: tuple[str, ...]
    doubles_ace: bool
    in_front: int | None


@dataclass(frozen=True)
class HandValue:
    """A strength for people: its category, and the ranks that it plays as, most telling first."""

    name: str
    ranks: tuple[int, ...]
    spelt: str


class UnrankedHand(Exception):
    """Some cards fit no pattern. The argument describes them."""


class Ranking:
    def __init__(self, categories: Sequence[Category], joker: Joker) -> None:
        self.categories = tuple(categories)
        self.names = tuple(category.name for category in categories)
        self.joker = joker
        backs, possible = self._back_values()
        fronts = self._front_values()
        # With the counts, NumPy sorts. Without, it hashes, and is slow to start.
        values, _ = np.unique(np.concatenate([backs[possible], fronts.ravel()]), return_counts=True)
        self._values: dict[int, HandValue] = {}
        self._stretches: dict[tuple[str, ...], list[int]] = {}
        self._backs = np.searchsorted(values, backs).astype(np.int16)[[1, 0, 0, 0, 0, 0]].ravel()
        """The strength of a back, by how many of its cards stray from one suit and by its multiset."""
        self._multisets = backs.shape[1]
        self.fronts: Array = np.searchsorted(values, fronts).astype(np.int16)
        """The strength of a front, by the symbols of its cards."""
        self.category: Array = len(self.categories) - (values >> _RANK_BITS)
        """The index of each strength's category."""
        ranks = np.array([(values >> shift) & 15 for shift in (16, 12, 8, 4, 0)], dtype=np.uint8)
        self._ranks = np.where((ranks == 1) | (ranks == 15), np.uint8(ACE), ranks)
        in_sequence = np.array([category.is_sequence for category in self.categories])[self.category]
        wheel = in_sequence & np.equal.outer(values & 0xFFFFF, list(_WHEEL_VALUES.values())).any(axis=1)
        self.wheel_categories = set(self.category[wheel].tolist())
        """The indexes of the categories that have A-2-3-4-5 among their sequences."""
        self.top: Array = np.where(wheel, np.uint8(5), self._ranks[0])
        """The leading rank of each strength."""
        self.second: Array = self._ranks[1]

    @cached_property
    def shape(self) -> Hashable:
        """The same for two rankings that were read from the same words."""
        return self.joker, *((c.name, tree.shape_of(c.pattern), c.wheel) for c in self.categories)

    def strengths(self, cards: Array) -> tuple[Array, Array]:
        """The fronts and backs of all 21 splits of arranged hands; each of shape (21, hands)."""
        symbols, strays = cards >> 2, (~in_flush_suit(cards) & (cards != JOKER)) * np.uint16(self._multisets)
        # What each card adds to the index of a back, in each slot that it can have there.
        terms = [_TERMS[slot].take(symbols[slot : slot + 3]) + strays[slot : slot + 3] for slot in range(5)]
        # Each card of the front moves the later ones down a slot, so the index has a part for the place of
        # each. A part may wrap around, but their sum does not.
        by_first, by_second = np.zeros((2, *cards.shape), dtype=np.uint16)
        by_second[1] = sum(moved_twice for _, _, moved_twice in terms)
        for slot, (unmoved, moved_once, moved_twice) in enumerate(terms):
            by_first[slot + 1] = by_first[slot] + unmoved - moved_once
            by_second[slot + 2] = by_second[slot + 1] + moved_once - moved_twice
        fronts, backs = np.empty((2, len(FRONTS), cards.shape[1]), dtype=np.int16)
        # No index is clipped. In its usual mode, `take` would write to a copy first.
        for first in range(6):
            rows = slice(FRONTS.index((first, first + 1)), FRONTS.index((first, 6)) + 1)
            self._backs.take(by_first[first] + by_second[first + 1 :], out=backs[rows], mode="clip")
            self.fronts.take(symbols[first] * SYMBOLS + symbols[first + 1 :], out=fronts[rows], mode="clip")
        return fronts, backs

    def strength_of(self, cards: Array) -> Array:
        """The strengths of fronts, of shape (2, hands), or of backs, of shape (5, hands)."""
        symbols = np.sort(cards, axis=0) >> 2
        if len(cards) == 2:
            return np.asarray(self.fronts[symbols[0], symbols[1]])
        mixed = np.bitwise_and.reduce(_SUIT_BITS[cards], axis=0) == 0
        return np.asarray(self._backs.take(multiset_index(symbols) + mixed * self._multisets))

    def strength(self, cards: Sequence[int]) -> int:
        return int(self.strength_of(np.array(cards)[:, None])[0])

    def value_of(self, strength: int) -> HandValue:
        if strength not in self._values:
            ranks = tuple(rank for rank in self._ranks[:, strength].tolist() if rank)
            name = self.names[self.category[strength]]
            self._values[strength] = HandValue(name, ranks, "-".join(map(rank_label, ranks)))
        return self._values[strength]

    def is_among(self, strengths: Array, names: tuple[str, ...]) -> Array:
        """Whether strengths are of the named categories. Each category is one stretch of the scale."""
        if names not in self._stretches:
            wanted = np.array([name in names for name in self.names])[self.category]
            self._stretches[names] = np.flatnonzero(np.diff(wanted, prepend=False)).tolist()
        among = np.zeros(strengths.shape, dtype=bool)
        for edge in self._stretches[names]:
            among ^= strengths >= edge
        return among

    @cached_property
    def joker_fills_suited_sequences(self) -> bool:
        whole, gapped = (self.strength(parse_cards(f"5s 6s {middle} 8s 9s")) for middle in ("7s", "Jk"))
        return gapped >= whole

    def unused_categories(self) -> list[int]:
        return sorted(set(range(len(self.categories))) - set(self.category.tolist()))

    def _back_values(self) -> tuple[Array, Array]:
        """Values by (suited, multiset of symbols), and which of those a deck can deal."""
        symbols = multisets(5)
        natural = symbols[4] != JOKER_SYMBOL
        one_joker = ~natural & (symbols[3] != JOKER_SYMBOL)
        distinct = (np.diff(symbols, axis=0) != 0).all(axis=0)
        possible = np.array([one_joker | (natural & (symbols[0] != symbols[4])), distinct])
        ranks = symbols.astype(np.int32) + 2
        values = np.array([self._natural_values(ranks, suited) for suited in (False, True)])
        values[:, one_joker] = self._joker_values(symbols[:4, one_joker], values)
        for suited, index in np.argwhere(possible & (values == 0))[-1:]:
            cards = "-".join("joker" if rank > ACE else rank_label(rank) for rank in ranks[::-1, index])
            raise UnrankedHand(f"{cards} in {'one suit' if suited else 'mixed suits'}")
        return values, possible

    def _natural_values(self, ranks: Array, suited: bool) -> Array:
        """Values of ascending ranks with no joker; 0 where no pattern fits."""
        sizes = (ranks[:, None] == ranks[None, :]).sum(axis=1)
        ordered = np.sort(sizes * 16 + ranks, axis=0)[::-1]
        plain = sum((ordered[at] & 15) << (16 - 4 * at) for at in range(5))
        wheel = plain == _WHEEL_VALUES["second"]
        in_a_row = (ordered[0] >> 4 == 1) & (ranks[4] - ranks[0] == 4)
        shape = _Shape(ordered >> 4, np.where(wheel, 5, in_a_row * ranks[4]), suited)
        values = np.zeros(ranks.shape[1], dtype=np.int32)
        for level, category in enumerate(reversed(self.categories), 1):
            within = np.where(wheel & category.is_sequence, _WHEEL_VALUES[category.wheel], plain)
            values = np.where(shape.fits(category.pattern), (level << _RANK_BITS) | within, values)
        return values

    def _joker_values(self, others: Array, naturals: Array) -> Array:
        """The best that the joker may make of four cards, unsuited and suited."""
        completes = np.array([False, *(c.name in self.joker.completes for c in reversed(self.categories))])
        best = np.zeros((2, others.shape[1]), dtype=np.int32)
        for symbol in range(JOKER_SYMBOL):
            index = multiset_index(np.sort(np.vstack([others, np.full_like(others[0], symbol)]), axis=0))
            unsuited, suited = naturals[:, index]
            allowed = completes[unsuited >> _RANK_BITS] | (symbol + 2 == self.joker.counts_as)
            best = np.maximum(best, unsuited * allowed)
            free = (others != symbol).all(axis=0) | (self.joker.doubles_ace and symbol + 2 == ACE)
            best[1] = np.maximum(best[1], suited * (free & completes[suited >> _RANK_BITS]))
        return best

    def _front_values(self) -> Array:
        # A front takes the category of a plain back with one pair, or with none.
        samples = np.array([[2, 4, 6, 8, 10], [2, 4, 6, 10, 10]], dtype=np.int32).T
        levels = self._natural_values(samples, False) >> _RANK_BITS
        first, second = np.indices((SYMBOLS, SYMBOLS)) + 2
        as_joker = self.joker.in_front or np.minimum(np.minimum(first, second), ACE)
        first, second = (np.where(rank > ACE, as_joker, rank) for rank in (first, second))
        ranks = (np.maximum(first, second) << 16) | (np.minimum(first, second) << 12)
        values: Array = (levels[(first == second).astype(int)] << _RANK_BITS) | ranks
        return values


@dataclass(frozen=True)
class _Shape:
    """Five-card hands as patterns see them: each card's group size, and a sequence's top card or 0."""

    sizes: Array
    sequence_top: Array
    suited: bool

    def fits(self, pattern: tree.Pattern) -> Array:
        match pattern:
            case tree.AllOf(parts):
                return reduce(np.logical_and, map(self.fits, parts))
            case tree.AnyOf(parts):
                return reduce(np.logical_or, map(self.fits, parts))
            case tree.Not(part):
                return ~self.fits(part)
            case tree.Groups(sizes):
                return np.asarray((np.repeat(sizes, sizes) == self.sizes.T).all(axis=1))
            case tree.InSequence(top):
                return np.asarray(self.sequence_top == top if top else self.sequence_top != 0)
            case tree.Suited():
                return np.full(self.sequence_top.shape, self.suited)
            case tree.Always():
                return np.full(self.sequence_top.shape, True)
        assert_never(pattern)


def _asks_for_sequence(pattern: tree.Pattern) -> bool:
    if isinstance(pattern, tree.AllOf | tree.AnyOf):
        return any(map(_asks_for_sequence, pattern.parts))
    return isinstance(pattern, tree.InSequence)
