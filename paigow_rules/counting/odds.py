"""The exact odds of the main bet, for one house way against another."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

import numpy as np

from ..engine.game import Game
from ..engine.results import LOSE, PUSH, WIN, SetHands, resolve
from ..engine.wager import Wager
from ..money import to_decimal
from ..problems import PaigowError, Problems, RulesetError
from ..ruleset.build_way import build_way
from ..ruleset.loading import Identity, LoadedRuleset
from .deals import EQUAL, Progress, by_house_way, count_deals


@dataclass(frozen=True)
class EdgeAtBet:
    bet: Decimal
    house_edge: Fraction


@dataclass(frozen=True)
class Odds:
    """Counts of all deals, from the player's side. Edges are fractions of the bet, positive against them.

    `by_bet` has the edge at each bet that was asked for; `bet` is the last of them.
    """

    player: Identity
    bet: Decimal | None
    deals: int
    win: int
    push: int
    lose: int
    front_copies: int
    back_copies: int
    house_edge: Fraction
    house_edge_banking: Fraction
    by_bet: tuple[EdgeAtBet, ...]


def odds(
    ruleset: LoadedRuleset,
    player: LoadedRuleset | None = None,
    bets: Sequence[int] = (),
    progress: Progress | None = None,
) -> Odds:
    game, wager = ruleset.game, ruleset.game.wager
    dealer = by_house_way(game)
    table = count_deals(by_house_way(_borrow(player, ruleset)) if player else dealer, dealer, progress)
    counts, bet = _by_outcome(game, table), bets[-1] if bets else None
    # A player who banks takes the copies, and wins the dealer's bet.
    banking = _by_outcome(replace(game, copies="player"), table)
    paid, _ = _per_unit(wager, bet)
    _, won_banking = _per_unit(replace(wager, pays=Fraction(1)), bet)
    deals = sum(counts)
    return Odds(
        (player or ruleset).identity,
        None if bet is None else to_decimal(bet),
        deals,
        win=counts[WIN],
        push=counts[PUSH],
        lose=counts[LOSE],
        front_copies=sum(row[EQUAL] for row in table),
        back_copies=sum(table[EQUAL]),
        house_edge=house_edge(wager, counts, bet),
        house_edge_banking=(banking[LOSE] * paid - banking[WIN] * won_banking) / deals,
        by_bet=tuple(EdgeAtBet(to_decimal(cents), house_edge(wager, counts, cents)) for cents in bets),
    )


def house_edge(wager: Wager, counts: Sequence[int], bet: int | None = None) -> Fraction:
    """From the counts of each outcome, in the order of OUTCOMES. With no `bet`, nothing is rounded."""
    return (counts[LOSE] - counts[WIN] * _per_unit(wager, bet)[1]) / sum(counts)


def _by_outcome(game: Game, table: list[list[int]]) -> list[int]:
    # Stand-in strengths that are higher than, equal to and lower than the dealer's.
    player = SetHands(front=np.array([[2, 1, 0]]), back=np.array([[12], [11], [10]]))
    outcome = resolve(game, player, SetHands(front=np.array(1), back=np.array(11))).outcome
    return [int(np.array(table)[outcome == result].sum()) for result in (LOSE, PUSH, WIN)]


def _per_unit(wager: Wager, bet: int | None) -> tuple[Fraction, Fraction]:
    """What a win pays for each unit bet, before and after commission."""
    if bet is None:
        return wager.pays, wager.pays * wager.kept
    winnings = wager.winnings(bet)
    return Fraction(winnings, bet), Fraction(winnings - wager.commission_on(winnings), bet)


def _borrow(player: LoadedRuleset, table: LoadedRuleset) -> Game:
    """The player's terms and house way, under the table's ranking and joker."""
    if player.identity.fingerprint == table.identity.fingerprint:
        return table.game
    problems = Problems()
    names = [category.name for category in table.game.ranking.categories]
    way = build_way(player.document, names, problems, borrowed=True)
    try:
        if way is None:
            raise RulesetError(problems.in_order())
        game = replace(table.game, way=way)
        game.complete_by_class()
    except PaigowError as error:
        message = f"The way of {player.label} does not fit the ranking and joker of {table.label}.\n{error}"
        raise PaigowError("way-does-not-fit", message) from None
    return game
