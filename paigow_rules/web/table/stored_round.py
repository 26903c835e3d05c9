"""One round as the database has it, and what follows from that."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from sqlite3 import Connection, Row

from ...cards import parse_cards
from ...engine.settlement.ledger import seat_by_dice
from ...engine.settlement.views import Bank, Seat, Table, settle_table
from ...engine.splits import SetHand
from ...engine.wager import MAIN
from . import saved_rulesets
from .stakes import OWN_SEAT, Stakes

_SIDE_BETS = "SELECT * FROM side_bets WHERE round = ? ORDER BY rowid"
_SEATS = "SELECT * FROM seats WHERE round = ? ORDER BY seat"


class StoredRound:
    """A round's `row`, the rows of its `side_bets` and other `seats`, and the rules that it was dealt by."""

    def __init__(self, db: Connection, row: Row) -> None:
        self.row, self.key = row, saved_rulesets.saved_key(row["ruleset"])
        self.ruleset = saved_rulesets.find(db, self.key)
        self.game = self.ruleset.game
        self.side_bets = db.execute(_SIDE_BETS, (row["number"],)).fetchall()
        self.seats = db.execute(_SEATS, (row["number"],)).fetchall()
        self.as_player_dealer = bool(row["bank"]) and self.game.is_card_room
        self.is_set_by_house_way = self.as_player_dealer or row["bank"] == "co-bank"

    @property
    def stakes(self) -> Stakes:
        bank, side_bets = self.row["bank"], {side["wager"]: side["bet"] for side in self.side_bets}
        others = tuple(seat["bet"] for seat in self.seats)
        return Stakes(self.row["dealer_bet" if bank else "bet"], side_bets, others, bank, self.row["stake"])

    @property
    def shown_hand(self) -> Sequence[int] | None:
        """The dealer's cards, where the player may see them before setting."""
        is_shown = self.game.dealer_hand == "face up" and not self.as_player_dealer
        return parse_cards(self.row["dealer"]) if is_shown else None

    @property
    def shows_a_push(self) -> bool:
        """Whether the player can see, before setting, that the main bet pushes however the cards are set."""
        if not (self.shown_hand and self.game.wager.push_when):
            return False
        player, dealer = self.game.set_all([parse_cards(self.row["player"]), self.shown_hand])
        return self.settle(player, dealer).automatic_push

    def hand_of(self, who: str) -> SetHand:
        """That of the "player" or the "dealer", as it was set in a settled round."""
        front, back = (parse_cards(self.row[f"{who}_{part}"]) for part in ("front", "back"))
        return self.game.as_set(front, back, self.row["dealer_rule"] if who == "dealer" else None)

    @cached_property
    def table(self) -> Table:
        """A settled round, settled afresh."""
        return self.settle(self.hand_of("player"), self.hand_of("dealer"))

    def settle(self, player: SetHand, dealer: SetHand) -> Table:
        """The player's seat comes first, and the others follow the house way.

        Where the house never banks and the player does not, the last seat does.
        """
        game, row, stakes = self.game, self.row, self.stakes
        seats = [Seat(OWN_SEAT, player, ({} if stakes.bank else {MAIN: stakes.bet}) | stakes.side_bets)]
        for seat in self.seats:
            seats.append(Seat(seat["seat"], game.set_hand(parse_cards(seat["cards"])), {MAIN: seat["bet"]}))
        if not (stakes.bank or game.is_card_room):
            return settle_table(game, seats, dealer)
        banker = OWN_SEAT if stakes.bank else game.seats
        if banker != OWN_SEAT:
            seats.append(Seat(banker, dealer, {}))
        action = seat_by_dice(game, banker, sum(map(int, row["dice"]))) if row["dice"] else None
        bank = Bank(banker, row["dealer_bet"], stakes.bank == "co-bank", stakes.stake, action)
        return settle_table(game, seats, dealer, bank)
