"""Evaluate checked conditions over an array of hands.

A condition's answer is 21 bits a hand, one for each split. A condition on the seven cards sets all
of them or none, so `and`, `or` and `not` are the same bit operations everywhere.
"""

from __future__ import annotations

from copy import copy
from functools import cached_property, reduce
from typing import assert_never

import numpy as np

from ..cards import JOKER
from ..dsl import tree
from ..dsl.comparisons import APPLY
from .hands import EVERY_SPLIT, FRONTS, SPLIT_BITS, SYMBOLS, Array, in_flush_suit, is_legal, pack
from .ranking import Ranking

# Sets of ranks are 13 bits, with the deuce lowest.
_RANK_SETS = np.arange(1 << 13)
_HIGHEST = np.array([0, *(int(ranks).bit_length() + 1 for ranks in _RANK_SETS[1:])], dtype=np.uint8)
_LOWEST = _HIGHEST[_RANK_SETS & -_RANK_SETS]
_WITHOUT_HIGHEST = (_RANK_SETS & ~((1 << _HIGHEST.astype(int)) >> 2)).astype(np.uint16)

# An arranged hand has its joker last.
_JOKER_IN_FRONT = np.bitwise_or.reduce(SPLIT_BITS[[6 in front for front in FRONTS]])


class Facts:
    """What a ranking makes of some arranged hands. Each condition is evaluated once."""

    def __init__(self, ranking: Ranking, cards: Array) -> None:
        self.ranking = ranking
        # Picking columns out of an array leaves them strided, which would slow every later step.
        self.cards = np.ascontiguousarray(cards)
        self._known: dict[tree.Condition, Array] = {}
        self._values: dict[tree.Value, Array] = {}

    def scratch(self) -> Facts:
        """A copy for trying other conditions, whose answers are forgotten with it."""
        other = copy(self)
        other._known = dict(self._known)
        return other

    @cached_property
    def _strengths(self) -> tuple[Array, Array]:
        return self.ranking.strengths(self.cards)

    @property
    def fronts(self) -> Array:
        """The strength of each split's front; shape (21, hands)."""
        return self._strengths[0]

    @property
    def backs(self) -> Array:
        return self._strengths[1]

    @cached_property
    def legal(self) -> Array:
        return pack(is_legal(self.fronts, self.backs))

    def holds(self, node: tree.Condition) -> Array:
        if node not in self._known:
            self._known[node] = self._evaluate(node)
        return self._known[node]

    @cached_property
    def best(self) -> Array:
        """The strength of the best five cards."""
        return np.asarray(self.backs.max(axis=0))

    def value(self, value: tree.Value) -> Array:
        """A count or rank, by hand or by split and hand. A rank that the hand lacks is 0."""
        if value not in self._values:
            self._values[value] = self._value(value)
        return self._values[value]

    def _value(self, value: tree.Value) -> Array:
        match value:
            case tree.Constant(_, number):
                return np.full(self.cards.shape[1], number, dtype=np.uint8)
            case tree.GroupCount(size):
                return np.asarray(np.bitwise_count(self._groups[size]))
            case tree.GroupRank(size, position):
                ranks = self._groups[size]
                for _ in range(position):
                    ranks = _WITHOUT_HIGHEST.take(ranks)
                return (_LOWEST if position < 0 else _HIGHEST).take(ranks)
            case tree.RankCount(rank):
                return np.asarray((self._symbols == rank - 2).sum(axis=0, dtype=np.uint8))
            case tree.SplitRank(side, end):
                ranks = self.ranking.top if end == "top" else self.ranking.second
                # `take` would first copy all 21 rows as 64-bit indexes.
                return np.asarray(ranks[self._side(side)])
            case tree.BestTop():
                return self.ranking.top.take(self.best)
        assert_never(value)

    def _evaluate(self, node: tree.Condition) -> Array:
        match node:
            case tree.AllOf(parts):
                return reduce(np.bitwise_and, map(self.holds, set(parts)))
            case tree.AnyOf(parts):
                return reduce(np.bitwise_or, map(self.holds, set(parts)))
            case tree.Term(_, part):
                return self.holds(part)
            case tree.Not(part):
                return self.holds(part) ^ EVERY_SPLIT
            case tree.CanPlay(part):
                return _bits(self.holds(part) & self.legal != 0)
            case tree.Always():
                return np.full(self.cards.shape[1], EVERY_SPLIT)
            case tree.HasJoker():
                return _bits(self.cards[6] == JOKER)
            case tree.JokerIn(side):
                splits = _JOKER_IN_FRONT if side == "front" else _JOKER_IN_FRONT ^ EVERY_SPLIT
                return np.asarray((self.cards[6] == JOKER) * splits)
            case tree.Compare(left, sign, right):
                return _bits(self._where_held(APPLY[sign](self.value(left), self.value(right)), left, right))
            case tree.Among(value, numbers, negated):
                wanted = np.uint16(sum(1 << number for number in numbers))
                return _bits(self._where_held((wanted >> self.value(value) & 1) != negated, value))
            case tree.RankSum(left, right, sign, total):
                first, second = self.value(left), self.value(right)
                return _bits(APPLY[sign](first + second, total) & (first != 0) & (second != 0))
            case tree.CategoryIn(side, names):
                return pack(self.ranking.is_among(self._side(side), names))
            case tree.FrontCompare(sign, high, low):
                first, second = self.value(high), self.value(low)
                symbols = np.maximum(first, 2) - 2, np.maximum(second, 2) - 2
                target = self.ranking.fronts.take(symbols[0] * SYMBOLS + symbols[1])
                return pack(APPLY[sign](self.fronts, target) & (first != 0))
            case tree.BestIn(names):
                return _bits(self.ranking.is_among(self.best, names))
            case tree.HasCategory(name):
                return _bits(pack(self.ranking.is_among(self.backs, (name,))) != 0)
            case tree.HasRank(rank):
                return _bits(self.value(tree.RankCount(rank)) != 0)
            case tree.HasSuitedSequence(length):
                return _bits(self._has_suited_sequence(length))
        assert_never(node)

    def _where_held(self, truth: Array, *values: tree.Value) -> Array:
        """A test of the rank of a group fails where the hand has no such group."""
        for value in values:
            if isinstance(value, tree.GroupRank):
                truth = truth & (self.value(value) != 0)
        return truth

    def _has_suited_sequence(self, length: int) -> Array:
        bits = (np.uint16(1) << (self.cards >> 2).astype(np.uint16)) * in_flush_suit(self.cards)
        ranks = np.bitwise_or.reduce(bits, axis=0)
        # The ace is put in again below the deuce.
        ranks = ranks << 1 | ranks >> 12
        needed = length - ((self.cards[6] == JOKER) & self.ranking.joker_fills_suited_sequences).astype(
            np.uint8
        )
        stretch = np.uint16((1 << length) - 1)
        held = [np.bitwise_count(ranks >> lowest & stretch) for lowest in range(15 - length)]
        return np.asarray(reduce(np.maximum, held) >= needed)

    def _side(self, side: tree.Side) -> Array:
        return self.fronts if side == "front" else self.backs

    @cached_property
    def _symbols(self) -> Array:
        return np.where(self.cards == JOKER, np.uint8(self.ranking.joker.counts_as - 2), self.cards >> 2)

    @cached_property
    def _groups(self) -> dict[int, Array]:
        """The ranks held exactly once, twice, and so on, with the joker as its own rank."""
        at_least = np.zeros((7, self.cards.shape[1]), dtype=np.uint16)
        at_least[0] = 0xFFFF
        for bit in np.uint16(1) << self._symbols.astype(np.uint16):
            at_least[1:] |= at_least[:-1] & bit
        return {size: at_least[size] & ~at_least[size + 1] for size in range(1, 6)}


def _bits(truth: Array) -> Array:
    return pack(truth) if truth.ndim == 2 else truth * EVERY_SPLIT
