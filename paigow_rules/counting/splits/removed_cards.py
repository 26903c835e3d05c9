"""How the cards of one hand, once out of the deck, change what the other side can hold.

As in `pairs.shared_cards`, a shared set of cards is built in steps, one rank at a time. Here the asking
side is a single hand, known only by its ranks. Whether its card of some rank is in the other side's flush
suit is left open: a *marked* step is the extra term that applies if it is.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np

from ...engine.hands import JOKER_SYMBOL, SYMBOLS, Array
from ..pairs.entries import STATES, WITH_FLUSH_CARD
from ..pairs.shared_cards import takers_of

ASKING, OTHER = range(2)

POINT = 30
"""The other side's factors are fractions, with this many binary places. Rounded, their products are exact."""


class Moves(NamedTuple):
    """All the steps, by `[symbol, step]`: `factors` and `takers` as in a StepTable, and which are marked."""

    factors: Array
    takers: Array
    marked: Array


class _Step(NamedTuple):
    """`cards` of the rank are shared, besides the one that a marked step is about."""

    cards: int
    marked: bool


_Ways = Callable[[int, _Step], tuple[int, int]]


@cache
def from_patterns() -> Moves:
    """The moves against hands that are known by their ranks alone."""
    return _moves([_Step(cards, False) for cards in range(1, 5)], _ways_in_a_pattern)


@cache
def from_flushes() -> Moves:
    """The moves against the flushes of one suit, which have room for two other cards."""
    steps = [_Step(1, False), _Step(2, False), *(_Step(cards, True) for cards in range(3))]
    return _moves(steps, _ways_in_a_flush)


def _holding(suits: int, size: int, shared: int) -> int:
    """The groups of a size, from so many suits, that hold some given cards; with the sign of their term."""
    return (-1) ** shared * comb(suits - shared, size - shared) if shared <= size <= suits else 0


def _ways_in_a_pattern(state: int, step: _Step) -> tuple[int, int]:
    return _holding(4, state, step.cards), comb(4, state)


def _ways_in_a_flush(state: int, step: _Step) -> tuple[int, int]:
    flush_card, others = divmod(state, WITH_FLUSH_CARD)
    ways = _holding(3, others, step.cards)
    if step.marked:
        # The marked card can be shared as the flush card, and can't be as one of the others.
        ways = -flush_card * ways - _holding(3, others, step.cards + 1)
    return ways, comb(3, others)


def _moves(steps: list[_Step], ways: _Ways) -> Moves:
    factors = np.zeros((SYMBOLS, len(steps), 2, STATES), dtype=np.int64)
    marked = np.zeros(factors.shape[:2], dtype=np.int64)
    for at, step in enumerate(steps):
        marked[:JOKER_SYMBOL, at] = step.marked
        for state in range(1, STATES):
            factor, divisor = ways(state, step)
            other = factor and round((factor << POINT) / divisor)
            factors[:JOKER_SYMBOL, at, :, state] = comb(state - step.marked, step.cards), other
    factors[JOKER_SYMBOL, 0, :, 1] = 1, -1 << POINT
    return Moves(factors, takers_of(factors), marked)
