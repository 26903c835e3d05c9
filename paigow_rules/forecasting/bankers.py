"""The edge against a player who banks, which falls as more seats play: commission is on the net win."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from operator import mul

from ..counting.odds import count_main
from ..engine.classes import ALL_DEALS
from ..engine.game import Game
from ..engine.hands import Array
from ..engine.settlement.ledger import lone_bets
from ..engine.settlement.outcomes import LOSE, PUSH, WIN
from ..engine.wager import MOST_SEATS
from .dealing import SimulatedRounds
from .estimates import Estimate, estimate


@dataclass(frozen=True)
class BankerEdge:
    """The banker's average loss, as a fraction of all that is bet against the bank.

    `seats` includes the banker.
    """

    seats: int
    edge: Estimate


def bank_commissions(rounds: SimulatedRounds, bet: int) -> list[float]:
    """The banker's average commission, for each number of seats; none where no banker pays one."""
    if rounds.game.banking == "none" or not rounds.game.wager.commission:
        return []
    return [ledger.commission[: rounds.count].mean() for ledger in rounds.banked(bet)]


def banker_edges(game: Game, playing: Game, bet: int, commissions: Array) -> tuple[BankerEdge, ...]:
    """What the bank wins before commission is exact.

    Commission on a net win is simulated, but for one seat.
    """
    if game.banking == "none":
        return ()
    banked = replace(game, way=playing.way) if playing is not game else game
    dealer, other = (count_main(banked, hand).outcomes[None] for hand in (game, playing))
    alone = lone_bets(game, bet, [LOSE, PUSH, WIN], banked=True)
    lost = [-_mean(counts, alone.bank_won) for counts in (dealer, other)]
    edges = []
    for others in range(MOST_SEATS):
        simulated = others and commissions.size
        paid = commissions[:, others].tolist() if simulated else [float(_mean(dealer, alone.commission))]
        losses = [
            (float(lost[0] + others * lost[1]) + commission) / (bet * (others + 1)) for commission in paid
        ]
        edges.append(BankerEdge(others + 1, estimate(losses)))
    return tuple(edges)


def _mean(counts: Sequence[int], cents: Array) -> Fraction:
    """The average over all deals of an amount that depends on the outcome."""
    return Fraction(sum(map(mul, counts, cents.tolist())), ALL_DEALS)
