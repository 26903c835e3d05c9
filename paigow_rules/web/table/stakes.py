"""What is bet on one round: by the player, the other seats, and the dealer against a banker."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from sqlite3 import Connection, Row
from typing import Literal

import numpy as np

from ...engine.game import Game
from ...engine.settlement.ledger import Ledger, Seats
from ...engine.settlement.outcomes import WIN
from ...engine.wager import MAIN, MOST_SEATS, BetLimits
from ...library.rounds import accept_side_bets
from ...money import Amount, parse_cents
from ...problems import PaigowError

OWN_SEAT = 1
Banking = Literal["bank", "co-bank"]

# The other players bet these multiples of a modest sum, so that a bank has unequal bets to settle.
_MODEST, _MULTIPLES = 5_00, (2, 1, 5, 3, 4)


@dataclass(frozen=True)
class WrittenStakes:
    """Where the player banks, `bet` is the dealer's, and may be 0."""

    bet: Amount
    side_bets: Mapping[str, Amount] = field(default_factory=dict)
    other_seats: int = 0
    bank: Banking | None = None


@dataclass(frozen=True)
class Stakes:
    """The same in cents, with the bet of each other seat."""

    bet: int
    side_bets: dict[str, int]
    others: tuple[int, ...]
    bank: Banking | None

    def on_the_hand(self, game: Game) -> int:
        """The main bet; or for a banker the cover, which is the most that the bank can cost."""
        if not self.bank:
            return self.bet
        bets = np.array([self.bet, *self.others])
        seats = Seats.of_one_round({MAIN: bets}, 0, self.bank == "co-bank")
        return max(-int(Ledger(game, seats, np.full(len(bets), WIN), {}).net()[0]), 1)

    def in_all(self, game: Game) -> int:
        return self.on_the_hand(game) + sum(self.side_bets.values())


def others_bets(limits: BetLimits) -> tuple[int, ...]:
    def in_steps(amount: int) -> int:
        return min(-(-amount // limits.step), limits.maximum // limits.step) * limits.step

    return tuple(in_steps(max(limits.minimum, _MODEST) * times) for times in _MULTIPLES[: MOST_SEATS - 1])


def accept(game: Game, written: WrittenStakes) -> Stakes:
    limits, bet = game.wager.limits, parse_cents(written.bet, "The bet")
    if written.bank:
        game.require_banking()
    if written.bank == "co-bank" and bet:
        raise PaigowError("bet-refused", "The dealer makes no bet against a co-banker.")
    if written.bank and not (bet or written.other_seats):
        raise PaigowError(
            "nobody-to-bank", "A bank needs another seat, or the dealer's bet, to play against."
        )
    if bet or not written.bank:
        limits.accept(written.bet)
    others = others_bets(limits)[: written.other_seats]
    return Stakes(
        bet, accept_side_bets(game, written.side_bets, banking=bool(written.bank)), others, written.bank
    )


def side_bet_rows(db: Connection, number: int) -> list[Row]:
    return db.execute("SELECT * FROM side_bets WHERE round = ? ORDER BY rowid", (number,)).fetchall()


def seat_rows(db: Connection, number: int) -> list[Row]:
    return db.execute("SELECT * FROM seats WHERE round = ? ORDER BY seat", (number,)).fetchall()


def stakes_of(db: Connection, row: Row) -> Stakes:
    return Stakes(
        row["dealer_bet" if row["bank"] else "bet"],
        {side["wager"]: side["bet"] for side in side_bet_rows(db, row["number"])},
        tuple(seat["bet"] for seat in seat_rows(db, row["number"])),
        row["bank"],
    )
