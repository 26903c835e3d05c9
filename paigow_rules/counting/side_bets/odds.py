"""The exact odds of a side bet: its edge, and the figures for each line and meter."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from math import sqrt

import numpy as np

from ...engine.cache import Latest
from ...engine.game import Game
from ...engine.side_bet import NO_LINE, MeterShare, SideBet
from ...money import to_decimal
from ...problems import PaigowError
from .as_set import hits_by_return, way_for
from .tally import Tally, line_queries, tally

_LARGEST_METER = 10**17
_USUAL_BETS = (5_00, 10_00, 25_00, 50_00, 100_00, 500_00)

Chances = dict[int, Fraction]
"""The chance of each hit that some deal makes, by its number."""


@dataclass(frozen=True)
class EdgeAtBet:
    """The house edge at one size of bet, which rounding, fees and caps can make differ from another's."""

    bet: Decimal
    house_edge: Fraction


@dataclass(frozen=True)
class LineOdds:
    """A line's odds. `share_of_return` is what it gives back of a unit bet.

    `hands` is None in a bet on both hands, and `group` in a bet whose lines don't add up.
    """

    name: str
    pays: str
    envy: Decimal
    deals: int
    hands: int | None
    probability: Fraction
    share_of_return: Fraction
    group: str | None = None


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
    at the usual bets and at both limits. A `table_cap` is counted as if no other bet won in the round.

    A bet on the hand as set is counted for a player who sets for it. Only such a bet has a
    `house_edge_by_way`, which is against a player who follows the house way.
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
    house_edge_by_way: Fraction | None = None
    table_cap: Decimal | None = None


def tally_of(game: Game, side_bet: SideBet) -> Tally:
    """Count all deals by which of a side bet's lines they fit, with every hand set by the game's way."""
    with _naming(side_bet):
        return tally(line_queries(game, side_bet))


@contextmanager
def _naming(side_bet: SideBet) -> Iterator[None]:
    try:
        yield
    except PaigowError as error:
        if error.code != "uncountable-bet":
            raise
        raise PaigowError(
            error.code, f"The side bet '{side_bet.id}' can't be counted exactly. {error}"
        ) from None


def chances_in(side_bet: SideBet, counted: Tally) -> Chances:
    hits, deals = side_bet.hits(counted.truth), int(counted.deals.sum())
    made = np.unique(hits[(counted.deals > 0) & (hits != NO_LINE)]).tolist()
    return {hit: Fraction(int(counted.deals[hits == hit].sum()), deals) for hit in made}


_counted = Latest[tuple[Tally, Chances]](32)


def best_play(game: Game, side_bet: SideBet, bet: int) -> tuple[Tally, Chances]:
    """The deals of a player who makes the most of a `bet`. Only on the hand as set can any do worse."""
    with _naming(side_bet):
        hits = hits_by_return(side_bet, bet) if side_bet.as_set else ()

    def count() -> tuple[Tally, Chances]:
        counted = tally_of(replace(game, way=way_for(side_bet, hits)) if hits else game, side_bet)
        return counted, chances_in(side_bet, counted)

    lines = tuple((line.when, line.group) for line in side_bet.lines)
    return _counted.get((game.ranking, game.way, lines, hits), count)


def least_edge(game: Game, side_bet: SideBet, bet: int) -> Fraction:
    """The edge against a player who makes the most of a `bet`."""
    return side_edge(side_bet, best_play(game, side_bet, bet)[1], bet)


def side_edge(side_bet: SideBet, chances: Chances, bet: int) -> Fraction:
    return 1 - Fraction(sum(chance * side_bet.returned(hit, bet) for hit, chance in chances.items()), bet)


def envy_worth(side_bet: SideBet, chances: Chances) -> Fraction:
    return Fraction(sum(chance * side_bet.envy(hit) for hit, chance in chances.items()), side_bet.envy_from)


def deviation_of(side_bet: SideBet, chances: Chances, bet: int) -> float:
    squares = sum(chance * Fraction(side_bet.returned(hit, bet), bet) ** 2 for hit, chance in chances.items())
    return sqrt(squares - (1 - side_edge(side_bet, chances, bet)) ** 2)


def usual_bets(side_bet: SideBet) -> list[int]:
    limits = side_bet.limits
    return [bet for bet in sorted({limits.minimum, *_USUAL_BETS, limits.maximum}) if not limits.fault(bet)]


def side_odds(game: Game, side_bet: SideBet) -> SideOdds:
    bet = side_bet.limits.minimum
    counted, chances = best_play(game, side_bet, bet)
    edge = side_edge(side_bet, chances, bet)
    by_bet = [EdgeAtBet(to_decimal(at), least_edge(game, side_bet, at)) for at in usual_bets(side_bet)]
    by_way = chances_in(side_bet, tally_of(game, side_bet)) if side_bet.as_set else None
    return SideOdds(
        side_bet.id,
        side_bet.title,
        to_decimal(bet),
        edge,
        hit_rate=sum(chances.values(), Fraction()),
        deviation=deviation_of(side_bet, chances, bet),
        lines=tuple(_line_odds(side_bet, at, counted, chances) for at in range(len(side_bet.lines))),
        envy_from=to_decimal(side_bet.envy_from) if side_bet.has_envy else None,
        envy_worth=envy_worth(side_bet, chances),
        meters=tuple(
            MeterOdds(name, to_decimal(value), _break_even(game, side_bet, name))
            for name, value in side_bet.meters.items()
        ),
        cap=to_decimal(side_bet.cap) if side_bet.cap else None,
        by_bet=tuple(by_bet) if any(at.house_edge != edge for at in by_bet) else (),
        house_edge_by_way=None if by_way is None else side_edge(side_bet, by_way, bet),
        table_cap=to_decimal(side_bet.table_cap) if side_bet.table_cap else None,
    )


def _line_odds(side_bet: SideBet, at: int, counted: Tally, chances: Chances) -> LineOdds:
    """Where lines add up, each has the return that it adds to those above it."""
    line, bet = side_bet.lines[at], side_bet.limits.minimum
    own = {hit: chance for hit, chance in chances.items() if at in side_bet.places_of(hit)}
    paid = np.isin(side_bet.hits(counted.truth), list(own))

    def added(hit: int) -> Fraction:
        above = [place for place in side_bet.places_of(hit) if place < at]
        before, after = (side_bet.returned(side_bet.hit_of(places), bet) for places in (above, [*above, at]))
        return Fraction(after - before, bet)

    return LineOdds(
        line.name,
        str(line.pays),
        to_decimal(line.envy),
        deals=int(counted.deals[paid].sum()),
        hands=counted.count(paid) if counted.unit == "hand" else None,
        probability=sum(own.values(), Fraction()),
        share_of_return=sum((chance * added(hit) for hit, chance in own.items()), Fraction()),
        group=line.group if side_bet.adds_up else None,
    )


def _break_even(game: Game, side_bet: SideBet, meter: str) -> Decimal | None:
    """The least value of a meter that leaves no edge. It is searched for: caps and rounding bend the line."""

    def is_fair(value: int) -> bool:
        return least_edge(game, side_bet.with_meters({meter: value}), side_bet.limits.minimum) <= 0

    used = any(isinstance(line.pays, MeterShare) and line.pays.meter == meter for line in side_bet.lines)
    least = bisect_left(range(_LARGEST_METER), True, key=is_fair)
    return to_decimal(least) if used and least < _LARGEST_METER else None
