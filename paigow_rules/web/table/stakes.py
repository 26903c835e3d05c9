"""What is bet on one round: by the player, the other seats, and the dealer against a banker."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

import numpy as np
from pydantic import Field

from ...engine.game import Game
from ...engine.settlement.ledger import Ledger, Seats
from ...engine.settlement.outcomes import WIN
from ...engine.wager import MAIN, MOST_HANDS
from ...library.rounds import accept_side_bets
from ...money import parse_cents
from ...problems import PaigowError, counted
from ..guard import Body

OWN_SEAT = 1
Banking = Literal["bank", "co-bank"]

# The other players bet these multiples of a modest sum, so that a bank has unequal bets to settle.
_MODEST, _MULTIPLES = 5_00, (2, 1, 5, 3, 4, 6)
# A stake of this many modest bets covers a few seats, and often runs out at a full table.
_BETS_IN_A_STAKE = 10


class WrittenStakes(Body):
    """Where the player banks, `bet` is the dealer's, and may be 0. `stake` is the player's, as banker.

    `ruleset` is the key of the rules that the page shows.
    """

    bet: str
    ruleset: str | None = None
    side_bets: dict[str, str] = Field(default_factory=dict)
    other_seats: int = Field(default=0, ge=0, lt=MOST_HANDS)
    bank: Banking | None = None
    stake: str | None = None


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
    others = others_bets(game)[: written.other_seats]
    return Stakes(bet, side_bets, others, written.bank, _stake(game, written))


def _stake(game: Game, written: WrittenStakes) -> int | None:
    if not written.bank:
        if written.stake is not None:
            raise PaigowError("bad-request", f"Only a {game.banker} has a stake.")
        return player_dealers_stake(game)
    if written.stake is None and game.wager.bank.has_stake:
        raise PaigowError("no-stake", f"A {game.banker} must put up a stake.")
    return None if written.stake is None else game.accept_stake(written.stake)
