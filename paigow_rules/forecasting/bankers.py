"""The edge against a player who banks, which falls as more seats play: commission is on the net win."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from operator import mul

import numpy as np

from ..counting.odds import count_main
from ..engine.classes import ALL_DEALS
from ..engine.game import Game
from ..engine.hands import Array
from ..engine.settlement.ledger import Ledger, lone_bets, seated
from ..engine.settlement.outcomes import LOSE, OUTCOMES, PUSH, WIN
from ..engine.wager import MAIN, MOST_SEATS
from .dealing import SimulatedRounds
from .estimates import Estimate, estimate


@dataclass(frozen=True)
class BankerEdge:
    """The banker's average loss, as a fraction of all that is bet against the bank.

    `seats` includes the banker.
    """

    seats: int
    edge: Estimate[float]


def bank_commissions(rounds: SimulatedRounds, bet: int) -> list[float]:
    """The banker's average commission for each number of seats, all of which `bet`; or none, if it is nil."""
    if rounds.game.banking != "allowed" or not rounds.game.wager.commission:
        return []
    # Rounds with the same outcomes pay the same, so each pattern of outcomes is settled once.
    outcomes, means = rounds.against_a_banker(), []
    patterns = len(OUTCOMES) ** np.arange(MOST_SEATS) @ outcomes
    _, first, counts = np.unique(patterns.astype(np.uint16), return_index=True, return_counts=True)
    for seats in range(1, MOST_SEATS + 1):
        table = seated(len(first), {MAIN: np.full(seats * len(first), bet)}, banked=True)
        ledger = Ledger(rounds.game, table, outcomes[:seats, first].ravel(), {})
        means.append(int(ledger.commission[: len(first)] @ counts) / rounds.count)
    return means


def banker_edges(game: Game, playing: Game, bet: int, commissions: Array) -> tuple[BankerEdge, ...]:
    """What the bank wins before commission is exact.

    Commission on a net win is simulated, but for one seat. The bank covers every bet, and pays its fee.
    """
    if game.banking != "allowed":
        return ()
    banked = replace(game, way=playing.way) if playing is not game else game
    dealer, other = (count_main(banked, hand).outcomes[None] for hand in (game, playing))
    alone = lone_bets(game, bet, [LOSE, PUSH, WIN], banked=True)
    lost = [-Fraction(sum(map(mul, deals, alone.bank_won.tolist())), ALL_DEALS) for deals in (dealer, other)]
    exact = dealer[LOSE] / ALL_DEALS * int(alone.commission[LOSE])
    edges = []
    for others in range(game.seats):
        paid = commissions[:, others].tolist() if others and commissions.size else [exact]
        losses = [
            (float(lost[0] + others * lost[1]) + commission + game.wager.bank.fee) / (bet * (others + 1))
            for commission in paid
        ]
        edges.append(BankerEdge(others + 1, estimate(losses)))
    return tuple(edges)
