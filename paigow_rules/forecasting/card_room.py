"""A card room's odds by bet and stake: exact where the seats don't affect each other, or else simulated."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import product

import numpy as np

from ..counting.card_room import CardRoomOdds, CardRoomRow
from ..engine.game import Game
from ..engine.hands import Array
from ..engine.settlement.ledger import Ledger, seated
from ..engine.settlement.outcomes import LOSE, OUTCOMES, PUSH, WIN
from ..engine.wager import MAIN
from ..money import to_decimal
from .dealing import SimulatedRounds
from .estimates import BATCHES, estimate
from .expectation import nearest_cent

_ROUNDS_A_BATCH = 10_000


def cover(game: Game, bet: int, players: int) -> int:
    """The least stake that reaches every bet, whatever happens."""
    return players * max(bet, game.wager.winnings(bet))


class CardRoom:
    """A table of `seats`, one of them the player-dealer's. `outcomes` has the exact counts of one bet.

    `playing` has the players' way, or is None if they see the player-dealer's hand and take the best split.
    """

    def __init__(
        self, game: Game, playing: Game | None, outcomes: Sequence[int], seats: int, seed: int = 1
    ) -> None:
        self.game, self.playing, self.players, self.seed = game, playing, seats - 1, seed
        self.chances = np.array([count / sum(outcomes) for count in outcomes])
        self.patterns = np.array(list(product(range(len(OUTCOMES)), repeat=self.players))).T
        """Every way that a round can fall, by `[player, pattern]`."""

    def odds(self, bets: Sequence[int], stakes: Sequence[int] = ()) -> CardRoomOdds:
        """With no `stakes`, each bet is shown against stakes of one bet, half of the bets and all of them."""
        rows = tuple(self._row(bet, stake) for bet in bets for stake in stakes or self._usual_stakes(bet))
        is_exact = all(row.margin is None for row in rows)
        return CardRoomOdds(self.players + 1, 0 if is_exact else BATCHES * _ROUNDS_A_BATCH, rows)

    def _usual_stakes(self, bet: int) -> Sequence[int | None]:
        if not self.game.wager.bank.has_stake:
            return [None]
        return sorted({bet, (self.players + 1) // 2 * bet, cover(self.game, bet, self.players)})

    def _row(self, bet: int, stake: int | None) -> CardRoomRow:
        count = self.patterns.shape[1]
        bets = {MAIN: np.repeat([0, *[bet] * self.players], count)}
        outcome = np.append(np.full(count, PUSH), self.patterns)
        ledger = Ledger(self.game, seated(count, bets, banked=True, stake=stake), outcome, {})
        nets, wagered = ledger.net().reshape(-1, count), bet * self.players
        played = ledger.in_action.reshape(-1, count)[1:].sum(axis=0)
        by_pattern = [
            ledger.house_net[:count],
            -nets[1:].sum(axis=0) / wagered,
            -nets[0] / wagered,
            played / wagered,
        ]
        # Without a limit or a commission on the net win, each seat's money goes by its own outcome alone.
        is_covered = stake is None or stake >= cover(self.game, bet, self.players)
        is_exact = self.players == 1 or (is_covered and not self.game.wager.commission)
        weights = self.chances[self.patterns].prod(axis=0)[None] if is_exact else self._simulated
        take, player, banker, in_action = (estimate((weights @ v.astype(float)).tolist()) for v in by_pattern)
        margins = [each.interval[1] - each.value for each in (player, banker) if each.interval]
        return CardRoomRow(
            to_decimal(bet),
            None if stake is None else to_decimal(stake),
            nearest_cent(take.value),
            player.value,
            banker.value,
            in_action.value,
            max(margins, default=None),
        )

    @cached_property
    def _simulated(self) -> Array:
        """How often each pattern falls, by `[batch, pattern]`.

        Each batch is weighted to have the exact shares of wins and losses, which takes out most of its luck.
        """
        tallies = np.array([(self.patterns == outcome).sum(axis=0) for outcome in (LOSE, WIN)])
        exact, batches = self.chances[[LOSE, WIN]] * self.players, []
        for seed in np.random.SeedSequence(self.seed).spawn(BATCHES):
            rounds = SimulatedRounds(self.game, self.playing, _ROUNDS_A_BATCH, np.random.default_rng(seed))
            fell = np.ravel_multi_index(tuple(rounds.outcomes(self.players)), [len(OUTCOMES)] * self.players)
            shares = np.bincount(fell, minlength=tallies.shape[1]) / len(fell)
            apart = tallies - (tallies @ shares)[:, None]
            tilt = np.linalg.lstsq((apart * shares) @ apart.T, exact - tallies @ shares)[0]
            batches.append(shares * (1 + tilt @ apart))
        return np.array(batches)
