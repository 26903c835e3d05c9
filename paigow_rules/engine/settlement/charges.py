"""The sums that the ledger posts: winnings, fees, commission, a banker's share, caps and envy.

Each takes and gives arrays of whole cents, with one row for each seat.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from math import ceil

import numpy as np

from ..hands import Array
from ..side_bet import NO_LINE, SideBet
from ..wager import Wager
from .outcomes import LOSE, WIN

_SAFE_TO_ADD = 1 << 52


def main_gains(wager: Wager, bets: Array, outcome: Array) -> Array:
    """What each main bet takes from the bank before commission. A loss is negative."""
    return np.asarray(_for_each(wager.winnings, bets, outcome == WIN) - bets * (outcome == LOSE))


def fees(wager: Wager, bets: Array, banks: Array) -> Array:
    """What each seat pays before the deal. The dealer's bet, which is in the banker's row, pays none."""
    return np.where(banks, wager.bank.fee, _for_each(wager.fee_on, bets, ~banks))


def within_stake(
    wager: Wager, gains: Array, stakes: Array, turns: Iterable[tuple[Array, Array]]
) -> tuple[Array, Array]:
    """The gains as far as each bank's stake reaches, and how much of the stake was left for each bet.

    `stakes` has each banker's, in the banker's row. A turn has the rows that are settled next, and the row
    that banks each of them.
    """
    paid, left, used = gains.copy(), np.zeros_like(gains), np.zeros_like(gains)
    for rows, bankers in turns:
        if wager.bank.limit == "action":
            left[rows] = stakes[bankers] - used[bankers]
        else:
            left[rows] = stakes[bankers] - used[bankers] * np.sign(gains[rows])
        paid[rows] = np.sign(gains[rows]) * np.minimum(abs(gains[rows]), left[rows])
        used[bankers] += abs(paid[rows]) if wager.bank.limit == "action" else paid[rows]
    return paid, left


def in_action(wager: Wager, bets: Array, gains: Array, paid: Array, left: Array) -> Array:
    """How much of each bet played, where it was `paid` less than its `gains`. The rest comes back."""
    staked = _for_each(lambda won: ceil(won / wager.pays), paid, paid > 0) - paid * (paid < 0)
    pushed = np.minimum(bets, left) if wager.bank.limit == "action" else bets
    return np.where(gains == 0, pushed, np.where(paid == gains, bets, staked))


def commission(wager: Wager, gains: Array) -> Array:
    """What the house takes of each seat's gain. A banker's gain is net, so a banker pays only once."""
    return _for_each(wager.commission_on, gains, gains > 0)


def bankers_share(won: Array, co_bank: Array) -> Array:
    """All of the bank's net win, or a co-banker's half. An odd cent, won or lost, falls to the house."""
    return np.where(co_bank, np.sign(won) * (abs(won) // 2), won)


def side_bet_gains(side_bet: SideBet, bets: Array, lines: Array) -> Array:
    """What each side bet wins on its paying line, within its own cap. A loss is negative."""
    side_bet, gains = replace(side_bet, table_cap=None), -bets
    for line in np.unique(lines[lines != NO_LINE]).tolist():
        gains = gains + _for_each(partial(side_bet.returned, line), bets, lines == line)
    return gains


def within_table_cap(cap: int, gains: Array, won_in_round: Array) -> Array:
    """Each win's share of the cap, where a round's wins come to more. A fraction of a cent is not paid."""
    shared, over = gains.copy(), (gains > 0) & (won_in_round > cap)
    shared[over] = gains[over].astype(object) * cap // won_in_round[over].astype(object)
    return shared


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
