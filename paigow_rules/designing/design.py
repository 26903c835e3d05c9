"""Offer a few pay tables near a wanted edge, each with its exact figures. The main game is never counted."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from itertools import islice

from ..counting.side_bets.odds import side_odds
from ..engine.game import Game
from ..engine.side_bet import Pay, SideBet
from ..problems import PaigowError
from .ladders import LESS_ROUND, ROUND, Ladder, best_first, is_fixed, rung, trimmed
from .search import Search

NEAR = Fraction(1, 400)
"""A quarter of a percentage point."""
_MOST_TABLES, _MOST_LESS_ROUND = 4, 3


@dataclass(frozen=True)
class DesignedTable:
    """Each line's pay by its name, and the figures that the bet's odds would have with them."""

    pays: dict[str, str]
    house_edge: Fraction
    hit_rate: Fraction
    deviation: float
    house_edge_by_way: Fraction | None

    def changes_from(self, other: DesignedTable) -> dict[str, str]:
        return {name: pay for name, pay in self.pays.items() if pay != other.pays[name]}


@dataclass(frozen=True)
class Design:
    """The `tables` on offer, the nearest to the `wanted` edge first, beside the table as it is `now`.

    Figures are at the minimum `bet`, without envy. Unless the tables are `near`, round pays skip over the
    wanted edge, and they are the nearest on each side. `order` has each group's lines, the best hand first.
    """

    id: str
    title: str
    bet: Decimal
    wanted: Fraction
    near: bool
    tables: tuple[DesignedTable, ...]
    now: DesignedTable
    order: tuple[tuple[str, ...], ...]
    held: tuple[str, ...]
    top: str | None
    envy_worth: Fraction


def design(game: Game, side_bet: SideBet, edge: Fraction, held: Mapping[int, Pay], top: Pay | None) -> Design:
    """Tables near an `edge`, with some lines `held` at a pay, by their indexes, and none above `top`."""
    odds, lines = side_odds(game, side_bet), side_bet.lines
    chances = [line.probability for line in odds.lines]
    held = {at: line.pays for at, line in enumerate(lines) if is_fixed(line.pays)} | dict(held)
    merit = best_first(side_bet, chances)

    def ladders(less_round: Sequence[int]) -> list[Ladder]:
        rungs = [
            rung(side_bet, at, held, top, LESS_ROUND if at in less_round else ROUND)
            for at in range(len(lines))
        ]
        return [trimmed(side_bet, [rungs[at] for at in reversed(group)]) for group in merit]

    def gap(table: DesignedTable) -> Fraction:
        return abs(table.house_edge - edge)

    free = sorted(
        (at for at in range(len(lines)) if at not in held), key=lambda at: -odds.lines[at].share_of_return
    )
    widest = ladders(free[:_MOST_LESS_ROUND])
    _require_in_reach(game, side_bet, widest, edge)
    for each in (ladders(()), widest):
        search = Search(side_bet, chances, 1 - odds.house_edge, each, 1 - edge)
        tried = (_priced(game, side_bet, pays) for pays in islice(search.near(), _MOST_TABLES + 2))
        if near := list(
            islice((table for table in tried if gap(table) <= NEAR and table.house_edge >= 0), _MOST_TABLES)
        ):
            break
    tables = sorted(near or (_priced(game, side_bet, pays) for pays in search.either_side()), key=gap)
    return Design(
        side_bet.id,
        side_bet.title,
        odds.bet,
        edge,
        all(gap(table) <= NEAR for table in tables),
        tuple(tables),
        _priced(game, side_bet, [line.pays for line in lines]),
        tuple(tuple(lines[at].name for at in group) for group in merit),
        tuple(lines[at].name for at in sorted(held)),
        str(top) if top else None,
        odds.envy_worth,
    )


def _priced(game: Game, side_bet: SideBet, pays: Sequence[Pay]) -> DesignedTable:
    lines = tuple(replace(line, pays=pay) for line, pay in zip(side_bet.lines, pays, strict=True))
    odds = side_odds(game, replace(side_bet, lines=lines))
    named = {line.name: line.pays for line in odds.lines}
    return DesignedTable(named, odds.house_edge, odds.hit_rate, odds.deviation, odds.house_edge_by_way)


def _require_in_reach(game: Game, side_bet: SideBet, ladders: Sequence[Ladder], edge: Fraction) -> None:
    rungs = sorted((each for ladder in ladders for each in ladder), key=lambda each: each.at)
    highest, lowest = (
        _priced(game, side_bet, [each.pays[end] for each in rungs]).house_edge for end in (0, -1)
    )
    if lowest - NEAR <= edge <= highest + NEAR:
        return
    if lowest == highest:
        reach = f"the only edge is {float(highest):.4%}"
    elif lowest < 0 < highest:
        reach = f"edges from 0% to {float(highest):.4%} can be reached"
    else:
        reach = f"edges from {float(lowest):.4%} to {float(highest):.4%} can be reached"
    message = f"No table for '{side_bet.id}' has an edge near {float(edge * 100):g}%."
    raise PaigowError("unreachable-edge", f"{message} With these lines, held pays and top prize, {reach}.")
