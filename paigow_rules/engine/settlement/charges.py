"""The money that passes between seats: envy, and a player's bank. Amounts are whole cents."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ..hands import Array
from ..side_bet import SideBet
from ..wager import Outcome, Wager


def envy_of(side_bet: SideBet, lines: Array, bets: Array, rounds: Array) -> Array:
    """What each seat earns from the other hands of its round. `rounds` numbers each seat's, from 0."""
    # NO_LINE is -1, and takes the last entry.
    earned = np.array([*(line.envy for line in side_bet.lines), 0], dtype=np.int64)[lines]
    by_round = np.zeros(int(rounds.max(initial=0)) + 1, dtype=np.int64)
    np.add.at(by_round, rounds, earned)
    return np.asarray((by_round[rounds] - earned) * (bets >= side_bet.envy_from))


class BankResult(NamedTuple):
    """`won` is the bank's net win. `share` is the banker's part of it, before `commission`."""

    won: int
    share: int
    commission: int

    @property
    def net(self) -> int:
        return self.share - self.commission

    @property
    def outcome(self) -> Outcome:
        return "win" if self.share > 0 else "lose" if self.share < 0 else "push"


def gain(wager: Wager, bet: int, outcome: Outcome) -> int:
    """What a bet takes from the bank, before any commission."""
    return {"win": wager.winnings(bet), "push": 0, "lose": -bet}[outcome]


def bank_result(wager: Wager, against: Iterable[tuple[int, Outcome]], *, co_bank: bool) -> BankResult:
    """From each bet against the bank, the dealer's included. Commission is paid once, on the net win.

    A co-banker has half, and an odd cent, won or lost, falls to the house.
    """
    won = -sum(gain(wager, bet, outcome) for bet, outcome in against)
    share = abs(won) // 2 * (1 if won > 0 else -1) if co_bank else won
    return BankResult(won, share, wager.commission_on(share) if share > 0 else 0)
