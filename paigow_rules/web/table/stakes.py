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
from ...engine.wager import MAIN
from ...library.rounds import accept_side_bets
from ...money import Amount, parse_cents
from ...problems import PaigowError, counted

OWN_SEAT = 1
Banking = Literal["bank", "co-bank"]

# The other players bet these multiples of a modest sum, so that a bank has unequal bets to settle.
_MODEST, _MULTIPLES = 5_00, (2, 1, 5, 3, 4, 6)
# A stake of this many modest bets covers a few seats, and often runs out at a full table.
_BETS_IN_A_STAKE = 10


@dataclass(frozen=True)
class WrittenStakes:
    """Where the player banks, `bet` is the dealer's, and may be 0. `stake` is the player's, as banker."""

    bet: Amount
    side_bets: Mapping[str, Amount] = field(default_factory=dict)
    other_seats: int = 0
    bank: Banking | None = None
    stake: Amount | None = None


@dataclass(frozen=True)
class Stakes:
    """The same in cents, with the bet of each other seat. `stake` is that of whoever banks."""

    bet: int
    side_bets: dict[str, int]
    others: tuple[int, ...]
    bank: Banking | None
    stake: int | None

    def on_the_hand(self, game: Game) -> int:
        """The main bet; or for a banker the stake or the cover, which is the most that the bank can cost."""
        if not self.bank:
            return self.bet
        return self.stake or max(-int(self._if_all_win(game).net(MAIN)[0]), 1)

    def fee(self, game: Game) -> int:
        return int(self._if_all_win(game).fee[0])

    def _if_all_win(self, game: Game) -> Ledger:
        bets = np.array([self.bet, *self.others])
        seats = Seats.of_one_round({MAIN: bets}, 0 if self.bank else None, self.bank == "co-bank")
        return Ledger(game, seats, np.full(len(bets), WIN), {})

    def in_all(self, game: Game) -> int:
        return self.on_the_hand(game) + sum(self.side_bets.values()) + self.fee(game)


def others_bets(game: Game) -> tuple[int, ...]:
    limits = game.wager.limits

    def in_steps(amount: int) -> int:
        return min(-(-amount // limits.step), limits.maximum // limits.step) * limits.step

    return tuple(in_steps(max(limits.minimum, _MODEST) * times) for times in _MULTIPLES[: game.seats - 1])


def player_dealers_stake(game: Game) -> int | None:
    """What another seat puts up, where the house never banks and the player does not."""
    is_staked = game.is_card_room and game.wager.bank.has_stake
    return _BETS_IN_A_STAKE * max(game.wager.limits.minimum, _MODEST) if is_staked else None


def least_to_play(game: Game) -> int:
    """The minimum bet, with its fee."""
    return Stakes(game.wager.limits.minimum, {}, (), None, None).in_all(game)


def accept(game: Game, written: WrittenStakes) -> Stakes:
    limits, bet = game.wager.limits, parse_cents(written.bet, "The bet")
    if written.bank:
        game.require_banking()
    if written.bank == "co-bank":
        game.require_co_banking()
    if written.bank and bet and (written.bank == "co-bank" or game.is_card_room):
        banker = "player-dealer" if game.is_card_room else "co-banker"
        raise PaigowError("bet-refused", f"The dealer makes no bet against a {banker}.")
    most = game.seats - (2 if game.is_card_room and not written.bank else 1)
    if written.other_seats > most:
        raise PaigowError("bad-request", f"This table has room for {counted(most, 'other bet')}.")
    if written.bank and not (bet or written.other_seats):
        raise PaigowError(
            "nobody-to-bank", "A bank needs another seat, or the dealer's bet, to play against."
        )
    if bet or not written.bank:
        limits.accept(written.bet)
    side_bets = accept_side_bets(game, written.side_bets, banking=bool(written.bank))
    return Stakes(
        bet, side_bets, others_bets(game)[: written.other_seats], written.bank, _stake(game, written)
    )


def _stake(game: Game, written: WrittenStakes) -> int | None:
    if not written.bank:
        if written.stake is not None:
            raise PaigowError("bad-request", f"Only a {game.banker} has a stake.")
        return player_dealers_stake(game)
    if written.stake is None and game.wager.bank.has_stake:
        raise PaigowError("no-stake", f"A {game.banker} must put up a stake.")
    return None if written.stake is None else game.accept_stake(written.stake)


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
        row["stake"],
    )
