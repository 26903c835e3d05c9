"""The exact parts of a forecast: what each bet wins on average, and how often each jackpot falls."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb

from ..counting.odds import house_edge
from ..counting.side_bets.odds import line_chances, side_edge, tally_of
from ..engine.game import Game
from ..engine.wager import MAIN
from .periods import Jackpot
from .plan import Plan, SidePlay

_FEWEST_HITS = 200
"""A line that the simulation would meet less often than this is a jackpot."""


@dataclass(frozen=True)
class Income:
    """One bet, at one amount in cents. `edge` is after envy. A round has so many `bets` of it on average."""

    wager: str
    bet: int
    bets: Fraction
    edge: Fraction

    @property
    def a_round(self) -> Fraction:
        return self.bets * self.bet * self.edge


class Expectation:
    """`outcomes` has the counts of the main bet. `simulated` is how many rounds the simulation will deal."""

    def __init__(self, game: Game, plan: Plan, outcomes: Sequence[int], simulated: int) -> None:
        self.incomes = [
            Income(MAIN, bet, share * plan.seats, house_edge(game.wager, outcomes, bet))
            for bet, share in plan.bets.items()
        ]
        self.jackpots: list[Jackpot] = []
        self.jackpot_lines: dict[str, list[int]] = {}
        for side in plan.side_bets:
            side_bet, chances = side.side_bet, line_chances(tally_of(game, side.side_bet))
            envy = sum(chance * _envy(side, line) for line, chance in enumerate(chances)) * (plan.seats - 1)
            edge = side_edge(side_bet, chances, side.bet) - Fraction(envy, side.bet)
            self.incomes.append(Income(side_bet.id, side.bet, side.share * plan.seats, edge))
            draws = simulated * (plan.seats if "cards" in side_bet.subjects else 1)
            rare = [line for line, chance in enumerate(chances) if 0 < chance * draws < _FEWEST_HITS]
            self.jackpot_lines[side_bet.id] = rare
            self.jackpots += [hit for line in rare for hit in _hits(side, line, chances[line], plan.seats)]

    @property
    def a_round(self) -> Fraction:
        return sum((income.a_round for income in self.incomes), Fraction())

    @property
    def before_jackpots(self) -> float:
        return float(self.a_round) + sum(rate * cost for rate, cost in self.jackpots)


def _envy(side: SidePlay, line: int) -> int:
    return side.side_bet.lines[line].envy * (side.bet >= side.side_bet.envy_from)


def _hits(side: SidePlay, line: int, chance: Fraction, seats: int) -> Iterator[Jackpot]:
    """A line on the dealer's hand alone hits for all who bet at once. Any other hits one seat at a time."""
    prize, envy = side.side_bet.returned(line, side.bet), _envy(side, line)
    for bettors in range(1, seats + 1):
        odds = comb(seats, bettors) * side.share**bettors * (1 - side.share) ** (seats - bettors) * chance
        if "cards" in side.side_bet.subjects:
            cases = [
                (odds * bettors, prize + envy * (bettors - 1)),
                (odds * (seats - bettors), envy * bettors),
            ]
        else:
            cases = [(odds, bettors * (prize + envy * (seats - 1)))]
        yield from (Jackpot(float(rate), cost) for rate, cost in cases if rate and cost)
