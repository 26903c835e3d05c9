"""What was due in every round of a batch, read off the ledger."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..engine.game import Game
from ..engine.hands import Array, is_legal
from ..engine.settlement.charges import main_gains
from ..engine.settlement.ledger import HOUSE, Ledger, Seats, play
from ..engine.settlement.outcomes import WIN, SetHands
from ..engine.side_bet import NO_LINE
from ..engine.splits import SetHand
from ..engine.wager import MAIN, MOST_SEATS, BetLimits
from ..logs.dealt import UNKNOWN
from .batches import Batch


class MainDue(NamedTuple):
    """What the ledger says of each row's main bet. For a banker, `returned` is the net."""

    outcome: Array
    returned: Array
    commission: Array
    bank_won: Array
    fee: Array
    in_action: Array


class SideDue(NamedTuple):
    """What the ledger says of one side bet in each row. `returned` includes `envy`."""

    line: Array
    envy: Array
    returned: Array


class Due:
    """What was due in each row, by the game that `versions` names for its round.

    `as_set` is the outcome as the hands were set, and `by_way` as they should have been. In a banker's row,
    these are of the dealer's bet. `main` and `side_bets` have the money as the hands were set.
    """

    def __init__(self, batch: Batch, games: Sequence[Game], versions: Array) -> None:
        size, of_rows = len(batch.playable), versions[batch.round]
        self.games, self.versions = games, versions
        self.foul, self.pushed, self.off_limits = np.zeros((3, size), dtype=bool)
        self.reach_unknown, self.may_be_waived = np.zeros((2, size), dtype=bool)
        """The log may not show how far a stake reached, or who made the side bet that waives commission."""
        self.as_set, self.by_way = np.zeros((2, size), dtype=int)
        self.side_bets = {
            name: SideDue(np.full(size, NO_LINE), *np.zeros((2, size), dtype=object))
            for name in batch.side_bets
        }
        self.right_splits: dict[int, dict[int, SetHand]] = defaultdict(dict)
        """By round: the house way's split of each mis-set hand, under HOUSE or under a co-banker's row."""
        self.groups: list[tuple[Game, Array, Seats]] = []
        """Each game, with the playable rows that go by it, and their seats."""
        for version in np.unique(of_rows[batch.playable]).tolist():
            self._fill(batch, games[version], np.flatnonzero(batch.playable & (of_rows == version)))
        for version in np.unique(of_rows[batch.setting_only]).tolist():
            game, rows = games[version], np.flatnonzero(batch.setting_only & (of_rows == version))
            dealer = SetHands.of(game, batch.dealer[:, rows])
            self._set_right(game, batch.round[rows], dealer, np.full(len(rows), HOUSE), bound=True)
        self.main = self._settle(self.as_set)
        self.recorded = np.where((batch.outcome == UNKNOWN) | batch.banks, self.as_set, batch.outcome)
        """The outcome that was written down, or else the one that the cards make."""

    def main_if(self, outcome: Array) -> MainDue:
        """What the main bets would have come to with other outcomes."""
        return self.main if (outcome == self.as_set).all() else self._settle(outcome)

    def _settle(self, outcome: Array) -> MainDue:
        columns = np.zeros((len(MainDue._fields), len(outcome)), dtype=np.int64)
        for game, rows, seats in self.groups:
            ledger = Ledger(game, seats, outcome[rows], {})
            money = ledger.returned(), ledger.commission, ledger.bank_won, ledger.fee, ledger.in_action
            found = np.array([ledger.outcome, *money])
            columns = columns.astype(np.result_type(columns, found), copy=False)
            columns[:, rows] = found
        return MainDue(*columns)

    def _fill(self, batch: Batch, game: Game, rows: Array) -> None:
        banks = batch.banks[rows]
        bets = {MAIN: np.where(banks, batch.dealer_bet[rows], batch.bet[rows]).clip(0)}
        self.off_limits[rows] = (batch.bet[rows] != UNKNOWN) & _outside(game.wager.limits, batch.bet[rows])
        for name, (amounts, _) in batch.side_bets.items():
            if name in game.side_bets:
                bets[name] = amounts[rows].clip(0)
            outside = _outside(game.side_bets[name].limits, amounts[rows]) if name in bets else True
            self.off_limits[rows] |= (amounts[rows] > 0) & outside
        seats = Seats(batch.round[rows], bets, banks, batch.co_bank[rows])
        is_players_bank = (seats.banker != HOUSE) | game.is_card_room
        if game.wager.bank.has_stake:
            seats, is_known = _with_stakes(game, batch, rows, seats)
            self.reach_unknown[rows] = is_players_bank & ~is_known
        if game.seats < MOST_SEATS:
            self.off_limits[rows] |= seats.round_total(np.ones(len(rows), dtype=int)) > game.seats
        if game.is_card_room and "banker" in batch.block.columns:
            self.off_limits[rows] |= seats.banker == HOUSE
        waiver = game.wager.commission and game.wager.commission.waived_with
        self.may_be_waived[rows] = bool(waiver) and waiver not in bets
        self.groups.append((game, rows, seats))

        player, dealer = (SetHands.of(game, cards[:, rows]) for cards in (batch.player, batch.dealer))
        results = play(game, seats, player, dealer)
        self.foul[rows], self.pushed[rows] = results.foul & ~banks, results.automatic_push
        self.as_set[rows] = results.outcome
        if results.lines:
            ledger = Ledger(game, seats, results.outcome, results.lines)
            for name, line in results.lines.items():
                due = self.side_bets[name]
                due.line[rows], due.envy[rows] = line, ledger.gained("envy", wager=name)
                due.returned[rows] = ledger.returned(name)

        # A co-banker's foul is no fault, since the ledger sets it again. A player-dealer's is the dealer's.
        co_banks = banks & (game.is_card_room | (seats.co_bank & is_legal(player.front, player.back)))
        is_played = seats.banker == HOUSE if game.is_card_room else True
        right_dealer = self._set_right(game, seats.round, dealer, np.full(len(rows), HOUSE), is_played)
        right_player = self._set_right(game, seats.round, player, rows, co_banks)
        if right_dealer is not dealer or right_player is not player:
            results = play(game, seats, right_player, right_dealer)
        self.by_way[rows] = results.outcome

    def _set_right(
        self, game: Game, rounds: Array, hands: SetHands, whose: Array, bound: Array | bool
    ) -> SetHands:
        """The hands, with those that are `bound` to the house way set by it. Each that was not is noted."""
        if not np.any(bound):
            return hands
        assert hands.cards is not None
        decided = game.decide_many(hands.cards)
        misset = bound & ~hands.follow_the_way(game, decided)
        if not misset.any():
            return hands
        keys = zip(rounds[misset].tolist(), whose[misset].tolist(), strict=True)
        cards = dict(zip(keys, hands.cards.T[misset].tolist(), strict=True))
        for (number, owner), split in zip(cards, game.set_all(list(cards.values())), strict=True):
            self.right_splits[number][owner] = split
        return hands.replaced(misset, SetHands(decided.front, decided.back, hands.cards))


def _with_stakes(game: Game, batch: Batch, rows: Array, seats: Seats) -> tuple[Seats, Array]:
    """The seats with their banks' stakes and order, and whether those show how far each stake reached.

    Where they don't, the stake is taken to cover every bet.
    """
    stake, order, bets = batch.stake_of_bank[rows], batch.order[rows], seats.bets[MAIN]
    bettors = ~seats.banks

    def in_any_row(lacking: Array) -> Array:
        return np.asarray(seats.round_total(lacking.astype(int)) > 0)

    cover = seats.round_total(np.maximum(main_gains(game.wager, bets, np.full(len(rows), WIN)), bets))
    has_order = ~in_any_row(bettors & (order == UNKNOWN)) | (seats.round_total(bettors.astype(int)) == 1)
    is_whole = batch.has_every_seat[seats.round] & ~in_any_row(bettors & (batch.bet[rows] == UNKNOWN))
    is_known = (seats.banker != HOUSE) & (stake != UNKNOWN) & is_whole & (has_order | (stake >= cover))
    return replace(seats, stake=np.where(is_known, stake, cover), order=order), is_known


def _outside(limits: BetLimits, bets: Array) -> Array:
    amounts, which = np.unique(bets, return_inverse=True)
    return np.array([not limits.allows(amount) for amount in amounts.tolist()], dtype=bool)[which]
