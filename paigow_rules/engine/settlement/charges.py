"""The sums that the ledger posts: winnings, commission, a banker's share and envy.

Each takes and gives arrays of whole cents, with one row for each seat.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import numpy as np

from ..hands import Array
from ..side_bet import NO_LINE, SideBet
from ..wager import Wager
from .outcomes import LOSE, WIN

_SAFE_TO_ADD = 1 << 52


def main_gains(wager: Wager, bets: Array, outcome: Array) -> Array:
    """What each main bet takes from the bank before commission. A loss is negative."""
    return np.asarray(_for_each(wager.winnings, bets, outcome == WIN) - bets * (outcome == LOSE))


def commission(wager: Wager, gains: Array) -> Array:
    """What the house takes of each seat's gain. A banker's gain is net, so a banker pays only once."""
    return _for_each(wager.commission_on, gains, gains > 0)


def bankers_share(won: Array, co_bank: Array) -> Array:
    """All of the bank's net win, or a co-banker's half. An odd cent, won or lost, falls to the house."""
    return np.where(co_bank, np.sign(won) * (abs(won) // 2), won)


def side_bet_gains(side_bet: SideBet, bets: Array, lines: Array) -> Array:
    """What each side bet wins on its paying line, within the cap. A loss is negative."""
    gains = -bets
    for line in np.unique(lines[lines != NO_LINE]).tolist():
        gains = gains + _for_each(partial(side_bet.returned, line), bets, lines == line)
    return gains


def envy_earned(side_bet: SideBet, lines: Array) -> Array:
    """The envy that each seat's hand earns for the other seats, whether or not it made the bet."""
    return _for_each(side_bet.envy, lines, lines != NO_LINE)


def envy_due(side_bet: SideBet, bets: Array, earned_by_others: Array) -> Array:
    """Envy goes only to a seat that has enough on the bet."""
    return np.where(bets >= side_bet.envy_from, earned_by_others, 0)


def _for_each(amount_of: Callable[[int], int], values: Array, chosen: Array) -> Array:
    """An amount for each chosen value, and 0 for the rest. Few are distinct, so each is worked out once.

    Amounts so large that their sums might overflow are kept as Python integers.
    """
    values = values[chosen]
    distinct = np.unique(values)
    amounts = list(map(amount_of, distinct.tolist()))
    found = np.zeros(len(chosen), dtype=np.int64 if max(amounts, default=0) < _SAFE_TO_ADD else object)
    found[chosen] = np.array(amounts, dtype=found.dtype)[np.searchsorted(distinct, values)]
    return found
