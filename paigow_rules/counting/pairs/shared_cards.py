"""The ways in which two hands can share cards of one rank.

How many hands of a class hold a given set of cards is a product, with one factor for each rank. A
shared set is therefore built in *steps*, one rank at a time, and a step multiplies the weight of each
entry that can take it.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import product
from math import comb
from typing import NamedTuple

import numpy as np

from ...engine.hands import JOKER_SYMBOL, SYMBOLS, Array
from .entries import STATES, WITH_FLUSH_CARD

PLAYER, DEALER = range(2)
EMPTY_SET = -1
"""In place of the lowest symbol of a shared set."""
DEEPEST = 7
"""A shared set takes this many steps at most."""


class StepTable(NamedTuple):
    """All the steps, by `[symbol, step]`.

    A step multiplies an entry's weight by `factors[symbol, step, side, state]`, and `takers` has a bit for
    each state in which that isn't 0. It multiplies the count of pairs by `multiplier / divisor`, which
    carries the sign of inclusion-exclusion. The division is always exact.
    """

    factors: Array
    takers: Array
    multiplier: Array
    divisor: Array


class _Held(NamedTuple):
    """The shared cards of a rank as one side sees them: the card of its flush suit (0 or 1), and others."""

    flush_card: int
    others: int

    def ways(self, state: int) -> int:
        """In how many ways a group in this state holds such cards."""
        flush_card, others = divmod(state, WITH_FLUSH_CARD)
        return comb(flush_card, self.flush_card) * comb(others, self.others)


class _Step(NamedTuple):
    player: _Held
    dealer: _Held
    multiplier: int
    divisor: int


@cache
def ranks_only() -> StepTable:
    """The steps for hands known by ranks alone: k of a rank's four cards are shared, any k as often."""
    return _step_table([_Step(_Held(0, k), _Held(0, k), (-1) ** k, comb(4, k)) for k in range(1, 5)])


@cache
def same_suit() -> StepTable:
    """The steps for two flushes of one suit: its card is shared or not, with up to two of the other three."""
    shared = [_Held(flush_card, k) for flush_card in (0, 1) for k in range(3) if flush_card or k]
    return _step_table([_Step(held, held, (-1) ** sum(held), comb(3, held.others)) for held in shared])


@cache
def different_suits() -> StepTable:
    """The steps for flushes of two suits: each one's card is shared or not, with k of the other two.

    To each side, the other's flush card is one of its own three ordinary suits.
    """
    return _step_table(
        [
            _Step(
                _Held(mine, theirs + k),
                _Held(theirs, mine + k),
                (-1) ** (mine + theirs + k) * comb(2, k),
                comb(3, theirs + k) * comb(3, mine + k),
            )
            for mine, theirs, k in product((0, 1), (0, 1), range(3))
            if 0 < max(mine, theirs) + k <= 2
        ]
    )


def takers_of(factors: Array) -> Array:
    """A bit for each state whose factor isn't 0."""
    return np.asarray((factors != 0) @ (1 << np.arange(STATES)))


def _step_table(steps_of_a_rank: Sequence[_Step]) -> StepTable:
    factors = np.zeros((SYMBOLS, len(steps_of_a_rank), 2, STATES), dtype=np.int64)
    multiplier, divisor = np.ones((2, *factors.shape[:2]), dtype=np.int64)
    steps_of_the_joker = [_Step(_Held(0, 1), _Held(0, 1), -1, 1)]
    for symbols, steps in ((slice(JOKER_SYMBOL), steps_of_a_rank), (JOKER_SYMBOL, steps_of_the_joker)):
        for at, step in enumerate(steps):
            factors[symbols, at] = [list(map(held.ways, range(STATES))) for held in step[:2]]
            multiplier[symbols, at], divisor[symbols, at] = step.multiplier, step.divisor
    return StepTable(factors, takers_of(factors), multiplier, divisor)
