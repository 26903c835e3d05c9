"""The one home of a round's result. It works on arrays of rounds; one round is an array of one."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .game import Game
from .hands import Array, is_legal
from .wager import MAIN, Outcome, Wager

OUTCOMES: tuple[Outcome, ...] = ("lose", "push", "win")
LOSE, PUSH, WIN = range(3)


@dataclass(frozen=True)
class SetHands:
    """The strengths of one side's fronts and backs. The two sides need only broadcast together."""

    front: Array
    back: Array

    @staticmethod
    def of(game: Game, cards: Array) -> SetHands:
        """From cards of shape (7, rounds), with the two of the front first."""
        return SetHands(game.ranking.strength_of(cards[:2]), game.ranking.strength_of(cards[2:]))


@dataclass(frozen=True)
class Payments:
    """What one bet comes to in each round, in cents. These are Python integers, which can't overflow."""

    commission: Array
    returned: Array


@dataclass(frozen=True)
class Results:
    """`outcome` indexes OUTCOMES. `payments` has an entry for each bet that was made."""

    foul: Array
    outcome: Array
    payments: dict[str, Payments]


def resolve(
    game: Game, player: SetHands, dealer: SetHands, bets: Mapping[str, ArrayLike] | None = None
) -> Results:
    """`bets` maps a wager's id to the cents on it in each round. Counting needs none."""
    takes = np.greater_equal if game.copies == "player" else np.greater
    legal = is_legal(player.front, player.back)
    hands_taken = takes(player.front, dealer.front).astype(np.int8) + takes(player.back, dealer.back)
    outcome = hands_taken * legal
    payments = {MAIN: pay_main(game.wager, bets[MAIN], outcome)} if bets else {}
    return Results(~legal, outcome, payments)


def pay_main(wager: Wager, bets: ArrayLike, outcome: Array) -> Payments:
    """Rounds have few distinct bets, so each is worked out once."""
    amounts, which = np.unique(bets, return_inverse=True)
    pays = [[wager.pay(bet, result) for result in OUTCOMES] for bet in amounts.tolist()]
    return Payments(*np.array(pays, dtype=object).reshape(-1, len(OUTCOMES), 2)[which, outcome].T)
