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

from ...engine.classes import IN_FLUSH
from ...engine.hands import JOKER_SYMBOL, SYMBOLS, Array
from .entries import GROUPS, STATES

PLAYER, DEALER = range(2)
STEPS_A_RANK = 8
STEPS = SYMBOLS * STEPS_A_RANK

MOVE = np.dtype([("step", np.uint16), ("factor", np.int16)])
"""A step that a group can take, and what it multiplies the entry's weight by."""


class StepTable(NamedTuple):
    """All the steps. `moves[side, group]` lists those that a group can take, and ends at a factor of 0.

    A step multiplies the count of pairs by `multiplier[step] / divisor[step]`, which carries the sign
    of inclusion-exclusion. The division is always exact.
    """

    moves: Array
    multiplier: Array
    divisor: Array


class _Held(NamedTuple):
    """The shared cards of a rank as one side sees them: the card of its flush suit (0 or 1), and others."""

    flush_card: int
    others: int

    def ways(self, state: int) -> int:
        """In how many ways a group in this state holds such cards."""
        flush_card, others = divmod(state, IN_FLUSH)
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


def _step_table(steps_of_a_rank: Sequence[_Step]) -> StepTable:
    moves = np.zeros((2, GROUPS, STEPS_A_RANK + 1), dtype=MOVE)
    multiplier, divisor = np.ones((2, STEPS), dtype=np.int64)
    steps_of_the_joker = [_Step(_Held(0, 1), _Held(0, 1), -1, 1)]
    for symbol in range(SYMBOLS):
        steps = steps_of_the_joker if symbol == JOKER_SYMBOL else steps_of_a_rank
        numbered = list(enumerate(steps, symbol * STEPS_A_RANK))
        for number, step in numbered:
            multiplier[number], divisor[number] = step.multiplier, step.divisor
        for side, state in product((PLAYER, DEALER), range(STATES)):
            factors = [
                (n, (step.dealer if side == DEALER else step.player).ways(state)) for n, step in numbered
            ]
            possible = [(number, factor) for number, factor in factors if factor]
            moves[side, symbol * STATES + state, : len(possible)] = possible
    return StepTable(moves, multiplier, divisor)
