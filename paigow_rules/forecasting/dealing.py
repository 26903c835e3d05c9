"""Deal simulated rounds at a full table, each from one shuffled deck, and settle them through the ledger."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np

from ..cards import JOKER
from ..engine.conditions import Facts
from ..engine.game import Game
from ..engine.hands import Array, arrange
from ..engine.settlement.ledger import Ledger, play, seated
from ..engine.settlement.outcomes import SetHands, resolve
from ..engine.side_bet import NO_LINE
from ..engine.wager import MAIN, MOST_SEATS
from .plan import Plan


class SimulatedRounds:
    """`playing` has the players' way, or is None if they see the dealer's hand and take the best split.

    Where the house never banks, the hand in the dealer's place is the player-dealer's.
    """

    def __init__(self, game: Game, playing: Game | None, count: int, chance: np.random.Generator) -> None:
        self.game, self.playing, self.count, self.chance = game, playing, count, chance
        decks = chance.permuted(np.tile(np.arange(JOKER + 1, dtype=np.uint8), (count, 1)), axis=1).T
        self.dealer = SetHands.by_house_way(game, decks[:7])
        seats = np.hstack(np.split(decks[7 : 7 + 7 * MOST_SEATS], MOST_SEATS))
        self.players = SetHands.by_house_way(playing or game, seats)
        """The first seat of every round, then the second, and so on."""

    def house_wins(self, plan: Plan, jackpots: Mapping[str, list[int]]) -> tuple[Array, float]:
        """In cents, by round; and the average of the part that no count gives.

        That part is what the table's cap saves by being shared, and a card room's commission. The lines in
        `jackpots` count as losses here, and are accounted for apart.
        """
        size, is_card_room = plan.bettors * self.count, self.game.is_card_room
        bets = {MAIN: self.chance.choice(list(plan.bets), size, p=list(map(float, plan.bets.values())))}
        for side in plan.side_bets:
            bets[side.side_bet.id] = side.bet * (self.chance.random(size) < float(side.share))
        player, dealer = self._hands(plan.bettors)
        if is_card_room:
            bets = {name: np.append(np.zeros(self.count, dtype=int), cents) for name, cents in bets.items()}
            player, dealer = self.dealer.then(player), self.dealer.then(dealer)
        seats = seated(self.count, bets, banked=is_card_room, stake=plan.stake)
        results = play(self.game, seats, player, dealer)
        ordinary = {
            name: np.where(np.isin(lines, jackpots.get(name, [])), NO_LINE, lines)
            for name, lines in results.lines.items()
        }
        ledger = Ledger(self.game, seats, results.outcome, ordinary)
        uncounted = int(ledger.commission.sum()) if is_card_room else 0
        for name, cut in ledger.over_table_cap.items():
            # A count has each win as it would be paid alone.
            paid = ledger.gained("bet", wager=name)
            uncounted += int((np.minimum(paid + cut, self.game.table_cap or 0) - paid).sum())
        return ledger.house_net[: self.count].astype(np.int64), uncounted / self.count

    def outcomes(self, seats: int) -> Array:
        """How the first seats fare against the hand in the dealer's place, by `[seat, round]`."""
        return resolve(self.game, *self._hands(seats)).outcome.reshape(seats, -1)

    def _hands(self, seats: int) -> tuple[SetHands, SetHands]:
        """The hands of the first seats as they are played, and beside each the dealer's."""
        rows = np.arange(seats * self.count)
        dealer = self.dealer.take(rows % self.count)
        return self._played(self.players.take(rows), dealer), dealer

    def against_a_banker(self) -> Array:
        """The outcomes if the first seat banks, by `[seat, round]`. The first seat's is the dealer's."""
        seats = seated(self.count, {MAIN: np.zeros(MOST_SEATS * self.count)}, banked=True)
        results = play(self.game, seats, self.players, self.dealer.take(seats.round))
        return results.outcome.reshape(MOST_SEATS, -1)

    def _played(self, seat: SetHands, dealer: SetHands) -> SetHands:
        if self.playing:
            return seat
        assert seat.cards is not None
        facts, rounds = Facts(self.game.ranking, arrange(seat.cards)[0]), np.arange(len(seat.front))
        dealer = SetHands(dealer.front, dealer.back, pushes=np.array(False))
        best = resolve(self.game, SetHands(facts.fronts, facts.backs), dealer).outcome.argmax(axis=0)
        return SetHands(facts.fronts[best, rounds], facts.backs[best, rounds], seat.cards)
