"""The exact parts of a forecast: what each bet wins on average, and how often each jackpot falls."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import comb

from ..counting.odds import edge_after_fees
from ..counting.side_bets.odds import Chances, chances_in, side_edge, tally_of
from ..dsl.tree import subjects_of
from ..engine.game import Game
from ..engine.side_bet import SideBet
from ..engine.wager import MAIN
from ..money import to_decimal
from ..problems import PaigowError
from .periods import Jackpot
from .plan import Plan, SidePlay

_FEWEST_HITS = 200
"""A line that the simulation would meet less often than this is a jackpot."""


@dataclass(frozen=True)
class BetForecast:
    """`hourly_loss` is that of a player who makes this bet in every round.

    `share` is of the seats' rounds, and `house_edge` is after envy and fees. Where the house never banks,
    the main bet's is a player's loss against a stake that covers it, and `a_month` is the house's fees alone.
    """

    wager: str
    bet: Decimal
    share: Fraction
    house_edge: Fraction
    hourly_loss: Decimal
    a_month: Decimal


class Expectation:
    """What is `wagered` and `won` in an average round, in cents, and the part of each of the `bets`.

    `outcomes` has the counts of the main bet. `simulated` is how many rounds the simulation will deal.
    `playing` has the players' way, or is None if they see the dealer's hand.
    """

    def __init__(
        self, game: Game, playing: Game | None, plan: Plan, outcomes: Sequence[int], simulated: int
    ) -> None:
        self.wagered = self.won = Fraction()
        self.bets: list[BetForecast] = []
        wager, waiver = game.wager, game.wager.commission and game.wager.commission.waived_with
        waived = next((side.share for side in plan.side_bets if side.side_bet.id == waiver), Fraction())
        for bet, share in plan.bets.items():
            charged, free = (edge_after_fees(each, outcomes, bet) for each in (wager, wager.waived))
            fees = Fraction(wager.fee_on(bet), bet) if game.is_card_room else None
            self._add(plan, MAIN, bet, share, charged + waived * (free - charged), fees)
        if game.is_card_room:
            self.won += wager.bank.fee
        self.jackpots: list[Jackpot] = []
        self.jackpot_lines: dict[str, list[int]] = {}
        for side in plan.side_bets:
            side_bet, chances = side.side_bet, _chances(game, playing, side.side_bet)
            envy = sum(chance * _envy(side, hit) for hit, chance in chances.items()) * (plan.seats - 1)
            edge = side_edge(side_bet, chances, side.bet) - Fraction(envy, side.bet)
            self._add(plan, side_bet.id, side.bet, side.share, edge)
            draws = {
                hit: simulated * (plan.bettors if _is_one_seats(side_bet, hit) else 1) for hit in chances
            }
            rare = [hit for hit, chance in chances.items() if chance * draws[hit] < _FEWEST_HITS]
            if game.table_cap:
                # On the dealer's hand all who bet win together, and only the ledger can share the cap.
                rare = [hit for hit in rare if _is_one_seats(side_bet, hit)]
            self.jackpot_lines[side_bet.id] = rare
            self.jackpots += [hit for line in rare for hit in _hits(side, line, chances[line], plan.bettors)]

    def _add(
        self, plan: Plan, wager: str, bet: int, share: Fraction, edge: Fraction, kept: Fraction | None = None
    ) -> None:
        """A player loses the `edge`. The house has all of that, unless the part that is `kept` is given."""
        wagered = plan.bettors * share * bet
        won = wagered * (edge if kept is None else kept)
        self.wagered += wagered
        self.won += won
        hourly_loss = nearest_cent(edge * bet * plan.rounds_an_hour)
        a_month = nearest_cent(won * plan.periods["month"])
        self.bets.append(BetForecast(wager, to_decimal(bet), share, edge, hourly_loss, a_month))

    @property
    def before_jackpots(self) -> float:
        return float(self.won) + sum(rate * cost for rate, cost in self.jackpots)


def nearest_cent(cents: Fraction | float) -> Decimal:
    return to_decimal(round(cents))


def _chances(game: Game, playing: Game | None, side_bet: SideBet) -> Chances:
    """The players set for the main bet, even where a side bet looks at their hands as set."""
    if side_bet.as_set and playing is None:
        raise PaigowError(
            "uncountable-bet",
            f"The side bet '{side_bet.id}' pays on the hand as set, and these players set by the dealer's "
            "cards, so it can't be forecast. Leave it out, or name a way for the players to follow.",
        )
    return chances_in(side_bet, tally_of(playing if playing and side_bet.as_set else game, side_bet))


def _is_one_seats(side_bet: SideBet, hit: int) -> bool:
    """Whether a hit depends on a player's own cards."""
    return any("cards" in subjects_of(line.when) for line in side_bet.hit(hit).lines)


def _envy(side: SidePlay, line: int) -> int:
    return side.side_bet.envy(line) if side.bet >= side.side_bet.envy_from else 0


def _hits(side: SidePlay, line: int, chance: Fraction, seats: int) -> Iterator[Jackpot]:
    """A line on the dealer's hand alone hits for all who bet at once. Any other hits one seat at a time."""
    prize, envy = side.side_bet.returned(line, side.bet), _envy(side, line)
    for bettors in range(1, seats + 1):
        odds = comb(seats, bettors) * side.share**bettors * (1 - side.share) ** (seats - bettors) * chance
        if _is_one_seats(side.side_bet, line):
            cases = [
                (odds * bettors, prize + envy * (bettors - 1)),
                (odds * (seats - bettors), envy * bettors),
            ]
        else:
            cases = [(odds, bettors * (prize + envy * (seats - 1)))]
        yield from (Jackpot(float(rate), cost) for rate, cost in cases if rate and cost)
