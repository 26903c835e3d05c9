"""Deal simulated rounds at a full table, each from one shuffled deck, and settle them with the engine."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from ..cards import JOKER
from ..engine.conditions import Facts
from ..engine.game import Game
from ..engine.hands import Array, arrange
from ..engine.settlement.charges import envy_of, gain
from ..engine.settlement.outcomes import OUTCOMES, SetHands, resolve
from ..engine.side_bet import NO_LINE
from ..engine.wager import MAIN, MOST_SEATS
from .plan import Plan


class SimulatedRounds:
    """`playing` has the players' way, or is None if they see the dealer's hand and take the best split."""

    def __init__(self, game: Game, playing: Game | None, count: int, chance: np.random.Generator) -> None:
        self.game, self.playing, self.count, self.chance = game, playing, count, chance
        decks = chance.permuted(np.tile(np.arange(JOKER + 1, dtype=np.uint8), (count, 1)), axis=1).T
        self.dealer = _set(game, decks[:7])
        self.seats = [_set(playing or game, decks[7 * at : 7 * at + 7]) for at in range(1, MOST_SEATS + 1)]

    def house_wins(self, plan: Plan, jackpots: Mapping[str, list[int]]) -> Array:
        """In cents, by round. The lines in `jackpots` count as losses here, and are accounted for apart."""
        seats, shape = self.seats[: plan.seats], (plan.seats, self.count)
        bets = {MAIN: self.chance.choice(list(plan.bets), shape, p=list(map(float, plan.bets.values())))}
        for side in plan.side_bets:
            bets[side.side_bet.id] = side.bet * (self.chance.random(shape) < float(side.share))
        settled = [
            resolve(self.game, self._played(seat), self.dealer, {name: bet[at] for name, bet in bets.items()})
            for at, seat in enumerate(seats)
        ]
        won = np.zeros(shape, dtype=np.int64)
        for name, bet in bets.items():
            lines = np.array([results.payments[name].line for results in settled])
            ordinary = ~np.isin(lines, jackpots.get(name, []))
            won += (
                bet - np.array([results.payments[name].returned for results in settled], np.int64) * ordinary
            )
            if name != MAIN:
                lines, rounds = np.where(ordinary, lines, NO_LINE), np.indices(shape)[1]
                won -= envy_of(self.game.side_bets[name], lines, bet, rounds)
        return np.asarray(won.sum(axis=0))

    def bank_wins(self, bet: int) -> Array:
        """The net win of the first seat as banker, by `[other seats, round]`, before its commission.

        The dealer and each other seat bet the same.
        """
        banker, *others = self.seats
        gains = np.array([gain(self.game.wager, bet, outcome) for outcome in OUTCOMES])
        return -np.cumsum(
            [gains[resolve(self.game, hand, banker).outcome] for hand in (self.dealer, *others)], axis=0
        )

    def _played(self, seat: SetHands) -> SetHands:
        if self.playing:
            return seat
        assert seat.cards is not None
        facts, rounds = Facts(self.game.ranking, seat.cards), np.arange(self.count)
        dealer = SetHands(self.dealer.front, self.dealer.back, pushes=np.array(False))
        best = resolve(self.game, SetHands(facts.fronts, facts.backs), dealer).outcome.argmax(axis=0)
        return SetHands(facts.fronts[best, rounds], facts.backs[best, rounds], seat.cards)


def _set(game: Game, cards: Array) -> SetHands:
    decided = game.decide_many(cards)
    return SetHands(decided.front, decided.back, arrange(np.ascontiguousarray(cards))[0])
