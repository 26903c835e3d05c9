"""The odds of a game, and for its manual the house edge of each bet, as far as that can be counted."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from ..counting.odds import Odds, Player, borrow, covering_bank_edge, edge_after_fees, odds, way_followed
from ..counting.pairs.deals import Progress
from ..counting.side_bets.odds import EdgeAtBet, side_odds
from ..counting.splits.split_values import Role
from ..engine.game import Game
from ..engine.interpreter import NONE
from ..engine.side_bet import SideBet
from ..forecasting.card_room import CardRoom
from ..money import Amount, to_decimal
from ..problems import PaigowError
from ..ruleset.loading import LoadedRuleset
from .arguments import whole_number

Obstacle = Literal["incomplete", "uncountable"]

_USUAL_BETS = (25_00, 100_00)


@dataclass(frozen=True)
class Edge:
    """One bet's house edge, as a fraction of the bet. Where it is None, `obstacle` says why.

    Only a bet on the hand as set has a `house_edge_by_way`, as in its odds.
    """

    house_edge: Fraction | None
    obstacle: Obstacle | None = None
    house_edge_by_way: Fraction | None = None


@dataclass(frozen=True)
class Edges:
    """Every bet's edge, as `odds` counts it with no options. `banking` is None where no player may bank.

    Where the house never banks, it is a player-dealer's against a full table, with a stake that covers it.
    It is None too if that takes a simulation.
    """

    main: Edge
    banking: Edge | None
    side_bets: dict[str, Edge]


def count_odds(
    ruleset: LoadedRuleset,
    player: Player = None,
    bets: Sequence[Amount] = (),
    progress: Progress | None = None,
    meters: Mapping[str, Amount] | None = None,
    *,
    banking: bool = False,
    stakes: Sequence[Amount] = (),
    seats: int | None = None,
) -> Odds:
    """Count a game's odds, at bets as they were written. One that the table doesn't take is refused.

    `stakes` and `seats` are for a game in which the house never banks.
    """
    game = ruleset.game
    cents = [game.wager.limits.accept(bet) for bet in bets]
    staked = [card_room_stake(game, stake) for stake in stakes]
    if seats is not None and not game.is_card_room:
        raise PaigowError(
            "usage", "The seats matter only where the house never banks. A forecast has them too."
        )
    taken = seats_taken(game, seats)
    if game.is_card_room and player == "best" and game.dealer_hand == "face down":
        message = "Best play against a player-dealer's hidden hand is not counted. Name a way for the player."
        raise PaigowError("usage", message)
    counted = odds(ruleset, player, cents, progress, meters, banking=banking)
    if game.is_card_room:
        way = way_followed(ruleset, player)
        room = CardRoom(game, borrow(way, ruleset) if way else None, _outcomes(counted), taken)
        return replace(counted, card_room=room.odds(cents or _usual_bets(game), staked))
    if game.wager.fees and not cents:
        role: Role = "banker" if banking else "player"
        edges = {bet: edge_after_fees(game.wager, _outcomes(counted), bet, role) for bet in _usual_bets(game)}
        return replace(counted, by_bet=tuple(EdgeAtBet(to_decimal(bet), edge) for bet, edge in edges.items()))
    return counted


def _outcomes(counted: Odds) -> tuple[int, int, int]:
    return counted.lose, counted.push, counted.win


def _usual_bets(game: Game) -> list[int]:
    limits = game.wager.limits
    return sorted({*game.wager.bets_by_fee, *filter(limits.allows, _USUAL_BETS), limits.maximum})


def seats_taken(game: Game, seats: int | None) -> int:
    """How many sit at a table, with any player-dealer. By default it is full."""
    if seats is None:
        return game.seats
    return whole_number(seats, 2 if game.is_card_room else 1, game.seats, "The number of seats")


def card_room_stake(game: Game, stake: Amount) -> int:
    if not game.is_card_room:
        raise PaigowError("usage", "A stake is counted only in a game where the house never banks.")
    return game.accept_stake(stake)


def count_edges(ruleset: LoadedRuleset, progress: Progress | None = None) -> Edges:
    """This takes seconds. A bet that can't be counted does not stop the others."""
    game = ruleset.game
    if (game.by_class.split == NONE).any():
        main = banking = Edge(None, "incomplete")
    else:
        counted = odds(replace(ruleset, game=replace(game, side_bets={})), progress=progress)
        main, banking = Edge(counted.house_edge), Edge(counted.house_edge_banking)
        if game.is_card_room:
            banking = Edge(covering_bank_edge(game.wager, _outcomes(counted), game.seats - 1))
    side_bets = {name: _side_edge(game, bet) for name, bet in game.side_bets.items()}
    is_exact = game.banking == "allowed" or (game.is_card_room and not game.wager.commission)
    return Edges(main, banking if is_exact else None, side_bets)


def _side_edge(game: Game, bet: SideBet) -> Edge:
    try:
        counted = side_odds(game, bet)
        return Edge(counted.house_edge, house_edge_by_way=counted.house_edge_by_way)
    except PaigowError as error:
        # All else that can stop a count is a dealer's hand that the house way does not set.
        return Edge(None, "uncountable" if error.code == "uncountable-bet" else "incomplete")
