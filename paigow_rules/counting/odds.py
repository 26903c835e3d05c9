"""The exact odds of a game."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

import numpy as np

from ..engine.classes import ALL_DEALS, ALL_HANDS, hand_classes
from ..engine.game import Game
from ..engine.hands import Array
from ..engine.results import LOSE, PUSH, WIN, SetHands, pushing_classes, resolve
from ..engine.wager import Wager
from ..money import Amount, to_decimal
from ..problems import PaigowError, Problems, RulesetError
from ..ruleset.build_way import build_way, checker_for
from ..ruleset.loading import Identity, LoadedRuleset
from .deals import EQUAL, Progress, by_house_way, count_deals
from .face_up import sighted_plays
from .products import Plays
from .side_odds import EdgeAtBet, SideOdds, side_odds, tally_of


@dataclass(frozen=True)
class Odds:
    """Counts of all deals, from the player's side. Edges are fractions of the bet, positive against them.

    `player` is None for one who sees the dealer's hand and takes the best split; copies are then not
    counted. `automatic_pushes` are among the pushes, and have no copies. `house_edge_banking` is None where
    no player may bank. `by_bet` has the edge at each bet that was asked for; `bet` is the last of them.
    """

    player: Identity | None
    bet: Decimal | None
    deals: int
    win: int
    push: int
    lose: int
    front_copies: int | None
    back_copies: int | None
    house_edge: Fraction
    house_edge_banking: Fraction | None
    by_bet: tuple[EdgeAtBet, ...]
    automatic_pushes: int
    side_bets: tuple[SideOdds, ...]


def odds(
    ruleset: LoadedRuleset,
    player: LoadedRuleset | None = None,
    bets: Sequence[int] = (),
    progress: Progress | None = None,
    meters: Mapping[str, Amount] | None = None,
) -> Odds:
    """With no `player`, the player follows the house way, or in a face-up game takes the best split."""
    game, wager, bet = ruleset.game, ruleset.game.wager, bets[-1] if bets else None
    side_bets, pushing = game.side_bets_with(meters or {}), pushing_classes(game)
    dealer = by_house_way(game, pushing)
    playing = _borrow(player, ruleset) if player else game
    sighted = player is None and game.dealer_hand == "face up"
    if sighted:
        table, (win, lose) = None, sighted_counts(game, dealer, progress)
    else:
        table = count_deals(by_house_way(playing), dealer, progress)
        lose, _, win = by_outcome(game, table)
    counts = (lose, ALL_DEALS - win - lose, win)
    return Odds(
        None if sighted else (player or ruleset).identity,
        None if bet is None else to_decimal(bet),
        ALL_DEALS,
        win=counts[WIN],
        push=counts[PUSH],
        lose=counts[LOSE],
        front_copies=sum(row[EQUAL] for row in table) if table else None,
        back_copies=sum(table[EQUAL]) if table else None,
        house_edge=house_edge(wager, counts, bet),
        house_edge_banking=_banking_edge(game, playing, bet) if game.banking == "allowed" else None,
        by_bet=tuple(EdgeAtBet(to_decimal(cents), house_edge(wager, counts, cents)) for cents in bets),
        automatic_pushes=int(hand_classes().weight[pushing].sum()) * (ALL_DEALS // ALL_HANDS),
        side_bets=tuple(side_odds(side_bet, tally_of(game, side_bet)) for side_bet in side_bets.values()),
    )


def sighted_counts(
    game: Game, dealer: Plays, progress: Progress | None = None, deck: Array | None = None
) -> tuple[int, int]:
    """The wins and losses of a player who sees the dealer's hand."""
    winning, losing, dealer = sighted_plays(game, dealer)
    # Laying out the wins takes one core for a while, so the losses are counted meanwhile.
    with ThreadPoolExecutor(1) as pool:
        losses = pool.submit(count_deals, losing, dealer, None, deck)
        wins = count_deals(winning, dealer, progress, deck)
    return by_outcome(game, wins)[WIN], by_outcome(game, losses.result())[LOSE]


def _banking_edge(game: Game, playing: Game, bet: int | None) -> Fraction:
    """A player who banks takes the copies and wins the dealer's bet. Automatic pushes go by that hand."""
    table = count_deals(by_house_way(playing, pushing_classes(game)), by_house_way(game))
    counts = by_outcome(replace(game, copies="player"), table)
    paid, _ = _per_unit(game.wager, bet)
    _, won = _per_unit(replace(game.wager, pays=Fraction(1)), bet)
    return (counts[LOSE] * paid - counts[WIN] * won) / ALL_DEALS


def house_edge(wager: Wager, counts: Sequence[int], bet: int | None = None) -> Fraction:
    """From the counts of each outcome, in the order of OUTCOMES. With no `bet`, nothing is rounded."""
    return (counts[LOSE] - counts[WIN] * _per_unit(wager, bet)[1]) / sum(counts)


def by_outcome(game: Game, table: list[list[int]]) -> list[int]:
    """The counts of `count_deals`, which has no automatic pushes, in the order of OUTCOMES."""
    # Stand-in strengths that are higher than, equal to and lower than the dealer's.
    player = SetHands(front=np.array([[2, 1, 0]]), back=np.array([[12], [11], [10]]))
    outcome = resolve(
        game, player, SetHands(front=np.array(1), back=np.array(11), pushes=np.array(False))
    ).outcome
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
    way = build_way(player.document, checker_for([player.document], names, problems), borrowed=True)
    try:
        if way is None:
            raise RulesetError(problems.in_order())
        game = replace(table.game, way=way)
        game.complete_by_class()
    except PaigowError as error:
        message = f"The way of {player.label} does not fit the ranking and joker of {table.label}.\n{error}"
        raise PaigowError("way-does-not-fit", message) from None
    return game
