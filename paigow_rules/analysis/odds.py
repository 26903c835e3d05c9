"""The exact odds of one house way against another, and the price of changing the dealer's."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from itertools import product

from ..engine.game import Game
from ..engine.settling import OUTCOMES, hands_won
from ..engine.wager import Outcome, Wager
from ..money import Amount, to_decimal
from ..problems import PaigowError, Problems, RulesetError
from ..ruleset.build_way import build_way
from ..ruleset.rulebook import Identity, Rulebook

Progress = Callable[[float], None]


@dataclass(frozen=True)
class Odds:
    """Counts of all deals, from the player's side. Edges are fractions of the bet, positive against them."""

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


@dataclass(frozen=True)
class EdgeChange:
    """What swapping ruleset A for B does to the house edge, against one player's way."""

    player: Identity
    a: Odds
    b: Odds
    points: Fraction
    per_million: Decimal


def odds(
    rulebook: Rulebook,
    player: Rulebook | None = None,
    bet: Amount | None = None,
    progress: Progress | None = None,
) -> Odds:
    game = rulebook.game
    cents = None if bet is None else game.wager.accept(bet)
    game.complete_by_class()
    playing = _borrow(player, rulebook) if player else game

    from .deals import EQUAL, count_deals  # Numba is slow to import, so bad input is refused first.

    table = count_deals(playing, game, progress)
    counts = _by_outcome(game, table)
    # A player who banks takes the copies, and wins the dealer's bet.
    banking = _by_outcome(replace(game, copies="player"), table)
    deals = sum(counts.values())
    paid, won = _per_unit(game.wager, cents)
    _, won_banking = _per_unit(replace(game.wager, pays=Fraction(1)), cents)
    return Odds(
        (player or rulebook).identity,
        None if cents is None else to_decimal(cents),
        deals,
        counts["win"],
        counts["push"],
        counts["lose"],
        front_copies=sum(row[EQUAL] for row in table),
        back_copies=sum(table[EQUAL]),
        house_edge=(counts["lose"] - counts["win"] * won) / deals,
        house_edge_banking=(banking["lose"] * paid - banking["win"] * won_banking) / deals,
    )


def edge_change(
    a: Rulebook,
    b: Rulebook,
    player: Rulebook | None = None,
    bet: Amount | None = None,
    progress: Progress | None = None,
) -> EdgeChange:
    """By default the player keeps to A's way."""
    player = player or a
    report = progress or (lambda _: None)
    before = odds(a, player, bet, lambda done: report(done / 2))
    after = odds(b, player, bet, lambda done: report(0.5 + done / 2))
    change = after.house_edge - before.house_edge
    return EdgeChange(player.identity, before, after, change * 100, to_decimal(round(change * 100_000_000)))


def _by_outcome(game: Game, table: list[list[int]]) -> dict[Outcome, int]:
    counts = dict.fromkeys(OUTCOMES, 0)
    for back, front in product(range(3), repeat=2):
        # Stand-in strengths that are higher than, equal to and lower than the dealer's.
        counts[OUTCOMES[hands_won(game, (2 - front, 12 - back), (1, 11))]] += table[back][front]
    return counts


def _per_unit(wager: Wager, bet: int | None) -> tuple[Fraction, Fraction]:
    """What a win pays for each unit bet, before and after commission."""
    if bet is None:
        return wager.pays, wager.pays * wager.kept
    winnings = wager.winnings(bet)
    return Fraction(winnings, bet), Fraction(winnings - wager.commission_on(winnings), bet)


def _borrow(player: Rulebook, table: Rulebook) -> Game:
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
