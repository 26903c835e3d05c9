"""How the cards of one hand, once out of the deck, change what the other side can hold.

As in `pairs.shared_cards`, a shared set of cards is built in steps, one rank at a time. Here the asking
side is a single hand, known only by its ranks. Whether its card of some rank is in the other side's flush
suit is left open: a *marked* step is the extra term that applies if it is.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from itertools import product
from math import comb
from typing import NamedTuple

import numpy as np

from ...engine.classes import IN_FLUSH
from ...engine.hands import JOKER_SYMBOL, SYMBOLS, Array
from ..pairs.entries import GROUPS, STATES
from ..pairs.shared_cards import STEPS_A_RANK

ASKING, OTHER = range(2)

MOVE = np.dtype([("step", np.uint16), ("factor", np.int16), ("divisor", np.int16), ("marks", np.int16)])
"""A step that a group can take. It scales the entry's weight by factor / divisor, which is exact."""


class _Step(NamedTuple):
    """`cards` of the rank are shared, besides the one that a marked step is about."""

    cards: int
    marked: bool


_Ways = Callable[[int, _Step], tuple[int, int]]


@cache
def from_patterns() -> Array:
    """The moves by `[side, group]`, against hands that are known by their ranks alone."""
    return _moves([_Step(cards, False) for cards in range(1, 5)], _ways_in_a_pattern)


@cache
def from_flushes() -> Array:
    """The moves against the flushes of one suit, which have room for two other cards."""
    steps = [_Step(1, False), _Step(2, False), *(_Step(cards, True) for cards in range(3))]
    return _moves(steps, _ways_in_a_flush)


def _holding(suits: int, size: int, shared: int) -> int:
    """The groups of a size, from so many suits, that hold some given cards; with the sign of their term."""
    return (-1) ** shared * comb(suits - shared, size - shared) if shared <= size <= suits else 0


def _ways_in_a_pattern(state: int, step: _Step) -> tuple[int, int]:
    return _holding(4, state, step.cards), comb(4, state)


def _ways_in_a_flush(state: int, step: _Step) -> tuple[int, int]:
    flush_card, others = divmod(state, IN_FLUSH)
    ways = _holding(3, others, step.cards)
    if step.marked:
        # The marked card can be shared as the flush card, and can't be as one of the others.
        ways = -flush_card * ways - _holding(3, others, step.cards + 1)
    return ways, comb(3, others)


def _moves(steps: list[_Step], ways: _Ways) -> Array:
    moves = np.zeros((2, GROUPS, STEPS_A_RANK + 1), dtype=MOVE)
    for symbol, state in product(range(SYMBOLS - 1), range(1, STATES)):
        numbered = list(enumerate(steps, symbol * STEPS_A_RANK))
        sides = {
            ASKING: [(at, comb(state - step.marked, step.cards), 1, step.marked) for at, step in numbered],
            OTHER: [(at, *ways(state, step), False) for at, step in numbered],
        }
        for side, every in sides.items():
            possible = [move for move in every if move[1]]
            moves[side, symbol * STATES + state, : len(possible)] = possible
    for side, sign in ((ASKING, 1), (OTHER, -1)):
        moves[side, JOKER_SYMBOL * STATES + 1, 0] = (JOKER_SYMBOL * STEPS_A_RANK, sign, 1, False)
    return moves
