"""The exact odds of a side bet: its edge, and the figures for each line and meter."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from math import sqrt

from ...engine.game import Game
from ...engine.settlement.outcomes import paying_line
from ...engine.side_bet import NO_LINE, MeterShare, SideBet
from ...money import to_decimal
from ...problems import PaigowError
from .tally import Tally, line_queries, tally

_LARGEST_METER = 10**17
_USUAL_BETS = (5_00, 10_00, 25_00, 50_00, 100_00, 500_00)


@dataclass(frozen=True)
class EdgeAtBet:
    bet: Decimal
    house_edge: Fraction


@dataclass(frozen=True)
class LineOdds:
    """A line's odds. `share_of_return` is what it gives back of a unit bet.

    `hands` is None in a bet on both hands.
    """

    name: str
    pays: str
    envy: Decimal
    deals: int
    hands: int | None
    probability: Fraction
    share_of_return: Fraction


@dataclass(frozen=True)
class MeterOdds:
    """A meter, and the value at which the house has no edge, the others held still. None if it always has."""

    name: str
    value: Decimal
    break_even: Decimal | None


@dataclass(frozen=True)
class SideOdds:
    """A side bet's odds, at its minimum `bet` and without envy.

    `deviation` is the standard deviation of one bet, in bets. `envy_worth` is what each other player is
    worth to a bet of `envy_from`, as a fraction of that bet. `by_bet` is empty where the edge is the same
    at the usual bets and at both limits.
    """

    id: str
    title: str
    bet: Decimal
    house_edge: Fraction
    hit_rate: Fraction
    deviation: float
    lines: tuple[LineOdds, ...]
    envy_from: Decimal | None
    envy_worth: Fraction
    meters: tuple[MeterOdds, ...]
    cap: Decimal | None
    by_bet: tuple[EdgeAtBet, ...]


def tally_of(game: Game, side_bet: SideBet) -> Tally:
    """Count all deals by which of a side bet's lines they fit."""
    try:
        return tally(line_queries(game, side_bet))
    except PaigowError as error:
        if error.code != "uncountable-bet":
            raise
        raise PaigowError(
            error.code, f"The side bet '{side_bet.id}' can't be counted exactly. {error}"
        ) from None


def line_chances(counted: Tally) -> list[Fraction]:
    """The chance that each line is the one that pays."""
    paying, deals = paying_line(counted.truth), int(counted.deals.sum())
    return [Fraction(int(counted.deals[paying == line].sum()), deals) for line in range(len(counted.truth))]


def side_edge(side_bet: SideBet, chances: Sequence[Fraction], bet: int) -> Fraction:
    return 1 - Fraction(
        sum(chance * side_bet.returned(line, bet) for line, chance in enumerate(chances)), bet
    )


def envy_worth(side_bet: SideBet, chances: Sequence[Fraction]) -> Fraction:
    envy = sum(chance * line.envy for line, chance in zip(side_bet.lines, chances, strict=True))
    return Fraction(envy, side_bet.envy_from)


def usual_bets(side_bet: SideBet) -> list[int]:
    limits = side_bet.limits
    return [bet for bet in sorted({limits.minimum, *_USUAL_BETS, limits.maximum}) if not limits.fault(bet)]


def side_odds(side_bet: SideBet, counted: Tally) -> SideOdds:
    bet, chances, paying = side_bet.limits.minimum, line_chances(counted), paying_line(counted.truth)
    returns = [Fraction(side_bet.returned(line, bet), bet) for line in range(len(chances))]
    edge = side_edge(side_bet, chances, bet)
    squares = sum(chance * returned**2 for chance, returned in zip(chances, returns, strict=True))
    by_bet = [EdgeAtBet(to_decimal(at), side_edge(side_bet, chances, at)) for at in usual_bets(side_bet)]
    return SideOdds(
        side_bet.id,
        side_bet.title,
        to_decimal(bet),
        edge,
        hit_rate=Fraction(int(counted.deals[paying != NO_LINE].sum()), int(counted.deals.sum())),
        deviation=sqrt(squares - (1 - edge) ** 2),
        lines=tuple(
            LineOdds(
                line.name,
                str(line.pays),
                to_decimal(line.envy),
                deals=int(counted.deals[paying == at].sum()),
                hands=counted.count(paying == at) if counted.unit == "hand" else None,
                probability=chances[at],
                share_of_return=chances[at] * returns[at],
            )
            for at, line in enumerate(side_bet.lines)
        ),
        envy_from=to_decimal(side_bet.envy_from) if side_bet.has_envy else None,
        envy_worth=envy_worth(side_bet, chances),
        meters=tuple(
            MeterOdds(name, to_decimal(value), _break_even(side_bet, chances, name))
            for name, value in side_bet.meters.items()
        ),
        cap=to_decimal(side_bet.cap) if side_bet.cap else None,
        by_bet=tuple(by_bet) if any(at.house_edge != edge for at in by_bet) else (),
    )


def _break_even(side_bet: SideBet, chances: Sequence[Fraction], meter: str) -> Decimal | None:
    """The least value of a meter that leaves no edge. It is searched for: caps and rounding bend the line."""

    def is_fair(value: int) -> bool:
        return side_edge(side_bet.with_meters({meter: value}), chances, side_bet.limits.minimum) <= 0

    used = any(isinstance(line.pays, MeterShare) and line.pays.meter == meter for line in side_bet.lines)
    least = bisect_left(range(_LARGEST_METER), True, key=is_fair)
    return to_decimal(least) if used and least < _LARGEST_METER else None
