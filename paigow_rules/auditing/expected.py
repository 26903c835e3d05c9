"""What was due in every round of a batch, read off the ledger."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..engine.game import Game
from ..engine.hands import Array, is_legal
from ..engine.settlement.ledger import HOUSE, Ledger, Seats, play
from ..engine.settlement.outcomes import SetHands
from ..engine.side_bet import NO_LINE
from ..engine.splits import SetHand
from ..engine.wager import MAIN, BetLimits
from ..logs.dealt import UNKNOWN
from .batches import Played


class MainDue(NamedTuple):
    """What the ledger says of each row's main bet. For a banker, `returned` is the net."""

    outcome: Array
    returned: Array
    commission: Array
    bank_won: Array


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

    def __init__(self, played: Played, games: Sequence[Game], versions: Array) -> None:
        size, of_rows = len(played.playable), versions[played.round]
        self.foul, self.pushed, self.off_limits = np.zeros((3, size), dtype=bool)
        self.as_set, self.by_way = np.zeros((2, size), dtype=int)
        self.side_bets = {
            name: SideDue(np.full(size, NO_LINE), *np.zeros((2, size), dtype=object))
            for name in played.side_bets
        }
        self.right_splits: dict[int, dict[int, SetHand]] = defaultdict(dict)
        """By round: the house way's split of each mis-set hand, under HOUSE or under a co-banker's row."""
        self._groups: list[tuple[Game, Array, Seats]] = []
        for version in np.unique(of_rows[played.playable]).tolist():
            self._fill(played, games[version], np.flatnonzero(played.playable & (of_rows == version)))
        self.main = self._settle(self.as_set)

    def main_if(self, outcome: Array) -> MainDue:
        """What the main bets would have come to with other outcomes."""
        return self.main if (outcome == self.as_set).all() else self._settle(outcome)

    def _settle(self, outcome: Array) -> MainDue:
        columns = np.zeros((len(MainDue._fields), len(outcome)), dtype=np.int64)
        for game, rows, seats in self._groups:
            ledger = Ledger(game, seats, outcome[rows], {})
            found = np.array([ledger.outcome, ledger.returned(), ledger.commission, ledger.bank_won])
            columns = columns.astype(np.result_type(columns, found), copy=False)
            columns[:, rows] = found
        return MainDue(*columns)

    def _fill(self, played: Played, game: Game, rows: Array) -> None:
        banks = played.banks[rows]
        bets = {MAIN: np.where(banks, played.dealer_bet[rows], played.bet[rows]).clip(0)}
        self.off_limits[rows] = (played.bet[rows] != UNKNOWN) & _outside(game.wager.limits, played.bet[rows])
        for name, (amounts, _) in played.side_bets.items():
            if name in game.side_bets:
                bets[name] = amounts[rows].clip(0)
            outside = _outside(game.side_bets[name].limits, amounts[rows]) if name in bets else True
            self.off_limits[rows] |= (amounts[rows] > 0) & outside
        seats = Seats(played.round[rows], bets, banks, played.co_bank[rows])
        self._groups.append((game, rows, seats))

        player, dealer = (SetHands.of(game, cards[:, rows]) for cards in (played.player, played.dealer))
        results = play(game, seats, player, dealer)
        self.foul[rows], self.pushed[rows] = results.foul & ~banks, results.automatic_push
        self.as_set[rows] = results.outcome
        if results.lines:
            ledger = Ledger(game, seats, results.outcome, results.lines)
            for name, line in results.lines.items():
                due = self.side_bets[name]
                due.line[rows], due.envy[rows] = line, ledger.gained("envy", wager=name)
                due.returned[rows] = ledger.returned(name)

        # A banker's foul is no fault, since the ledger sets it again.
        co_banks = banks & seats.co_bank & is_legal(player.front, player.back)
        right_dealer = self._set_right(game, seats.round, dealer, np.full(len(rows), HOUSE), True)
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


def _outside(limits: BetLimits, bets: Array) -> Array:
    amounts, which = np.unique(bets, return_inverse=True)
    return np.array([not limits.allows(amount) for amount in amounts.tolist()], dtype=bool)[which]
