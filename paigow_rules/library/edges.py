"""The house edge of each bet of a game, as far as it can be counted. The manual prints them."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from ..counting.odds import odds
from ..counting.pairs.deals import Progress
from ..counting.side_bets.odds import side_odds, tally_of
from ..engine.game import Game
from ..engine.interpreter import NONE
from ..engine.side_bet import SideBet
from ..problems import PaigowError
from ..ruleset.loading import LoadedRuleset

Obstacle = Literal["incomplete", "uncountable"]

_OBSTACLES: dict[str, Obstacle] = {
    "uncovered-hands": "incomplete",
    "impossible-play": "incomplete",
    "uncountable-bet": "uncountable",
}


@dataclass(frozen=True)
class Edge:
    """`house_edge` is a fraction of the bet. Where it is None, `obstacle` says why."""

    house_edge: Fraction | None
    obstacle: Obstacle | None = None


@dataclass(frozen=True)
class Edges:
    """As `odds` counts them with no options. `banking` is None where no player may bank."""

    main: Edge
    banking: Edge | None
    side_bets: dict[str, Edge]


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
        return Edge(side_odds(bet, tally_of(game, bet)).house_edge)
    except PaigowError as error:
        if error.code not in _OBSTACLES:
            raise
        return Edge(None, _OBSTACLES[error.code])
