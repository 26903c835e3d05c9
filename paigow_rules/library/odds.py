"""The odds of a game, and for its manual the house edge of each bet, as far as that can be counted."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from ..counting.odds import Odds, Player, odds
from ..counting.pairs.deals import Progress
from ..counting.side_bets.odds import side_odds
from ..engine.game import Game
from ..engine.interpreter import NONE
from ..engine.side_bet import SideBet
from ..money import Amount
from ..problems import PaigowError
from ..ruleset.loading import LoadedRuleset

Obstacle = Literal["incomplete", "uncountable"]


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
    """Every bet's edge, as `odds` counts it with no options. `banking` is None where no player may bank."""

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
) -> Odds:
    """Count a game's odds, at bets as they were written. One that the table doesn't take is refused."""
    cents = [ruleset.game.wager.limits.accept(bet) for bet in bets]
    return odds(ruleset, player, cents, progress, meters, banking=banking)


def count_edges(ruleset: LoadedRuleset, progress: Progress | None = None) -> Edges:
    """This takes seconds. A bet that can't be counted does not stop the others."""
    game = ruleset.game
    if (game.by_class.split == NONE).any():
        main = banking = Edge(None, "incomplete")
    else:
        counted = odds(replace(ruleset, game=replace(game, side_bets={})), progress=progress)
        main, banking = Edge(counted.house_edge), Edge(counted.house_edge_banking)
    side_bets = {name: _side_edge(game, bet) for name, bet in game.side_bets.items()}
    return Edges(main, banking if game.banking == "allowed" else None, side_bets)


def _side_edge(game: Game, bet: SideBet) -> Edge:
    try:
        counted = side_odds(game, bet)
        return Edge(counted.house_edge, house_edge_by_way=counted.house_edge_by_way)
    except PaigowError as error:
        # All else that can stop a count is a dealer's hand that the house way does not set.
        return Edge(None, "uncountable" if error.code == "uncountable-bet" else "incomplete")
