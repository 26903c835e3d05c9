"""Evaluate a wager's conditions, which may also look at suits and at the dealer's hand.

Whatever a house way could say is left to `Facts`. This adds only what lies above and beside that.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from typing import NamedTuple, assert_never, cast

import numpy as np

from ..cards import JOKER
from ..dsl import tree
from ..dsl.comparisons import APPLY
from ..dsl.tree import WagerCondition, subjects_of
from .conditions import Facts
from .hands import EVERY_SPLIT, FRONTS, Array, pack

Asker = Callable[[WagerCondition], Array]
"""Says, for some hands, whether a condition on that one hand holds."""

_IS_RED = np.array([card % 4 in (1, 2) and card != JOKER for card in range(JOKER + 1)])


class Suits(NamedTuple):
    """All that a wager can ask about the suits of arranged hands."""

    suited_fronts: Array
    red: Array
    black: Array

    @staticmethod
    def of(cards: Array) -> Suits:
        suits = np.where(cards == JOKER, 4, cards % 4)
        red = _IS_RED.take(cards).sum(axis=0, dtype=np.uint8)
        black = (cards != JOKER).sum(axis=0, dtype=np.uint8) - red
        return Suits(pack(np.array([suits[first] == suits[second] for first, second in FRONTS])), red, black)


class SuitedFacts:
    """Facts about hands whose suits are known. `columns` says which hand of `facts` has each one's ranks.

    Where the suits are not known, `holds` gives a bound: the splits for which a condition *may* hold, or
    those for which it *must*.
    """

    def __init__(self, facts: Facts, suits: Suits | None, columns: Array | slice = slice(None)) -> None:
        self.facts, self.suits, self.columns = facts, suits, columns
        self._known: dict[tuple[WagerCondition, bool], Array] = {}

    def asker(self, split: Array | None = None, *, may: bool = True) -> Asker:
        """`split` is the house way's, for the dealer's hand. What is asked of a player names no split."""
        chosen = np.uint32(0) if split is None else split.astype(np.uint32)[self.columns]
        return lambda node: self.holds(node, may) >> chosen & 1 != 0

    def holds(self, node: WagerCondition, may: bool) -> Array:
        key = node, may or self.suits is not None
        if key not in self._known:
            self._known[key] = self._evaluate(node, may)
        return self._known[key]

    def _evaluate(self, node: WagerCondition, may: bool) -> Array:
        if isinstance(node, tree.HandLeaf) or "suits" not in subjects_of(node):
            return self.facts.holds(cast("tree.Condition", node))[self.columns]
        match node:
            case tree.AllOf(parts):
                return reduce(np.bitwise_and, (self.holds(part, may) for part in parts))
            case tree.AnyOf(parts):
                return reduce(np.bitwise_or, (self.holds(part, may) for part in parts))
            case tree.Not(part):
                return self.holds(part, not may) ^ EVERY_SPLIT
            case tree.Term(_, part):
                return self.holds(part, may)
            case tree.CanPlay(part):
                return np.asarray((self.holds(part, may) & self.facts.legal[self.columns] != 0) * EVERY_SPLIT)
            case tree.Dealer():
                raise TypeError("`AcrossHands` asks each hand its own part")
        if self.suits is None:
            return np.full(self.facts.cards.shape[1], EVERY_SPLIT * may)
        return _of_suits(node, self.suits)


def _of_suits(leaf: tree.SuitLeaf, suits: Suits) -> Array:
    match leaf:
        case tree.FrontSuited():
            return suits.suited_fronts
        case tree.ColourCount(colour, counts):
            wanted = np.array([EVERY_SPLIT * (count in counts) for count in range(8)], dtype=np.uint32)
            return wanted.take(suits.red if colour == "red" else suits.black)
        case tree.ColourCompare(sign):
            return np.asarray(APPLY[sign](suits.red, suits.black) * EVERY_SPLIT)
    assert_never(leaf)


class AcrossHands:
    """An Asker for conditions on two hands, which asks each hand about its own parts."""

    def __init__(self, player: Asker, dealer: Asker) -> None:
        self._player, self._dealer = player, dealer
        self._known: dict[WagerCondition, Array] = {}

    def __call__(self, node: WagerCondition) -> Array:
        if node not in self._known:
            self._known[node] = self._evaluate(node)
        return self._known[node]

    def _evaluate(self, node: WagerCondition) -> Array:
        if isinstance(node, tree.HandLeaf | tree.SuitLeaf | tree.CanPlay) or "dealer" not in subjects_of(
            node
        ):
            return self._player(node)
        match node:
            case tree.Dealer(part):
                return self._dealer(part)
            case tree.AllOf(parts):
                return reduce(np.logical_and, map(self, parts))
            case tree.AnyOf(parts):
                return reduce(np.logical_or, map(self, parts))
            case tree.Not(part):
                return ~self(part)
            case tree.Term(_, part):
                return self(part)
        assert_never(node)
