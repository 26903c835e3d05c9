"""The edge against a player who banks, which falls as more seats play: commission is on the net win."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from ..counting.odds import count_main
from ..engine.classes import ALL_DEALS
from ..engine.game import Game
from ..engine.hands import Array
from ..engine.settlement.outcomes import LOSE, WIN
from .estimates import Estimate, estimate


@dataclass(frozen=True)
class BankerEdge:
    """The banker's average loss, as a fraction of all that is bet against the bank.

    `seats` includes the banker.
    """

    seats: int
    edge: Estimate


def bank_commissions(game: Game, bank_wins: Array) -> Array:
    """The banker's average commission, for each number of seats."""
    amounts, which = np.unique(np.maximum(bank_wins, 0), return_inverse=True)
    return np.asarray(np.array(list(map(game.wager.commission_on, amounts.tolist())))[which].mean(axis=1))


def banker_edges(game: Game, playing: Game, bet: int, commissions: Array) -> tuple[BankerEdge, ...]:
    """What the bank wins before commission is exact.

    Commission on a net win is simulated, but for one seat.
    """
    if game.banking == "none":
        return ()
    banked = replace(game, way=playing.way) if playing is not game else game
    dealer, other = (count_main(banked, hand).outcomes[None] for hand in (game, playing))
    lost = [Fraction(c[WIN] * game.wager.winnings(bet) - c[LOSE] * bet, ALL_DEALS) for c in (dealer, other)]
    edges = []
    for others, drawn in enumerate(commissions.T.tolist()):
        paid = (
            drawn
            if others and game.wager.commission
            else [dealer[LOSE] / ALL_DEALS * game.wager.commission_on(bet)]
        )
        losses = [
            (float(lost[0] + others * lost[1]) + commission) / (bet * (others + 1)) for commission in paid
        ]
        edges.append(BankerEdge(others + 1, estimate(losses)))
    return tuple(edges)
