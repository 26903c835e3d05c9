"""Work out what was due in every round of a batch at once, and pick out those that need a closer look."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..engine.game import Game
from ..engine.hands import Array, is_legal
from ..engine.interpreter import NONE
from ..engine.settlement.charges import envy_of
from ..engine.settlement.outcomes import SetHands, resolve
from ..engine.side_bet import NO_LINE
from ..engine.wager import MAIN, BetLimits
from ..logs.dealt import UNKNOWN
from .batches import HOUSE, Batch


class SideDue(NamedTuple):
    """`returned` includes `envy`."""

    line: Array
    envy: Array
    returned: Array


class Due:
    """By row. `lay` is the outcome as the cards lay, and `by_way` as they should have been set.

    `returned` and `commission` go with `lay`. In the banker's row, the outcomes are those of the dealer's
    bet.
    """

    def __init__(self, batch: Batch, games: Sequence[Game], versions: Array) -> None:
        size = len(batch.playable)
        self.foul, self.pushed, self.off_limits, self.dealer_misset, self.banker_misset = np.zeros(
            (5, size), dtype=bool
        )
        self.lay, self.by_way = np.zeros((2, size), dtype=int)
        self.returned, self.commission = np.zeros((2, size), dtype=object)
        self.side_bets = {
            name: SideDue(np.full(size, NO_LINE), *np.zeros((2, size), dtype=object))
            for name in batch.side_bets
        }
        of_rows = versions[batch.round]
        for version in np.unique(of_rows[batch.playable]).tolist():
            self._fill(batch, games[version], np.flatnonzero(batch.playable & (of_rows == version)))

    def _fill(self, batch: Batch, game: Game, rows: Array) -> None:
        cards, dealer_cards = batch.dealt.player[:, rows], batch.dealt.dealer[:, rows]
        player, dealer = SetHands.of(game, cards), SetHands.of(game, dealer_cards)
        dealer_by_way, self.dealer_misset[rows] = _by_way(game, dealer)
        as_lay, by_way = (player, dealer), (player, dealer_by_way)
        banked, banks = batch.banker[rows] != HOUSE, batch.banks[rows]
        if banked.any():
            bank = SetHands.of(
                game, np.where(banked, batch.dealt.player[:, batch.banker[rows]], dealer_cards)
            )
            bank_by_way, misset = _by_way(game, bank)
            reset, bound = banked & ~is_legal(bank.front, bank.back), ~banked | batch.co_bank[rows]
            self.banker_misset[rows] = banked & bound & misset & ~reset
            as_lay = _either(banks, dealer, player), _either(reset, bank_by_way, bank)
            by_way = _either(banks, dealer_by_way, player), _either(reset | bound, bank_by_way, bank)

        bets = {name: np.maximum(bets[rows], 0) for name, (bets, _) in batch.side_bets.items()}
        offered = {name: amounts for name, amounts in bets.items() if name in game.side_bets}
        results = resolve(game, *as_lay, {MAIN: np.maximum(batch.bet[rows], 0)} | offered)
        self.foul[rows], self.pushed[rows], self.lay[rows] = (
            results.foul & ~banks,
            results.automatic_push,
            results.outcome,
        )
        any_misset = self.dealer_misset[rows].any() or self.banker_misset[rows].any()
        self.by_way[rows] = resolve(game, *by_way).outcome if any_misset else results.outcome
        self.returned[rows], self.commission[rows] = (
            results.payments[MAIN].returned,
            results.payments[MAIN].commission,
        )
        self.off_limits[rows] = (batch.bet[rows] != UNKNOWN) & _outside(game.wager.limits, batch.bet[rows])
        for name, amounts in bets.items():
            outside = _outside(game.side_bets[name].limits, amounts) if name in offered else True
            self.off_limits[rows] |= (amounts > 0) & outside
        for name, amounts in offered.items():
            paid, due = results.payments[name], self.side_bets[name]
            envy = envy_of(game.side_bets[name], paid.line, amounts, batch.round[rows])
            due.line[rows], due.envy[rows], due.returned[rows] = paid.line, envy, paid.returned + envy


def suspect_rounds(batch: Batch, due: Due, returned: Array) -> Array:
    """`returned` is what the log says went back on the main bet."""

    def differs(recorded: Array, expected: Array) -> Array:
        return np.asarray((recorded != UNKNOWN) & (recorded != expected))

    suspect = due.foul | due.off_limits | due.dealer_misset | (batch.banker != HOUSE)
    suspect |= differs(batch.outcome, due.lay) | differs(returned, due.returned)
    suspect |= differs(batch.commission, due.commission)
    for name, (_, paid) in batch.side_bets.items():
        suspect |= differs(paid, due.side_bets[name].returned)
    return np.flatnonzero(np.logical_or.reduceat(suspect & batch.playable, batch.first))


def _by_way(game: Game, hands: SetHands) -> tuple[SetHands, Array]:
    """The same hands as the house way sets them, and whether that is different."""
    assert hands.cards is not None
    decided = game.decide_many(hands.cards)
    misset = (hands.front != decided.front) | (hands.back != decided.back) | (decided.split == NONE)
    return SetHands(decided.front, decided.back, hands.cards), misset


def _either(chosen: Array, these: SetHands, others: SetHands) -> SetHands:
    """The strengths of `these` where chosen. The cards, which side bets look at, stay those of `others`."""
    front, back = np.where(chosen, these.front, others.front), np.where(chosen, these.back, others.back)
    return SetHands(front, back, others.cards)


def _outside(limits: BetLimits, bets: Array) -> Array:
    amounts, which = np.unique(bets, return_inverse=True)
    return np.array([not limits.allows(amount) for amount in amounts.tolist()], dtype=bool)[which]
