"""Several rulesets side by side, against one player.

A way's edge against itself is no guide to which way to deal, because the player changes along with it.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from ...engine.settlement.outcomes import LOSE, PUSH, WIN
from ...money import to_decimal
from ...ruleset.loading import Identity, LoadedRuleset
from ..odds import Player, borrow, count_main, house_edge, side_bet_odds, way_followed
from ..pairs.deals import Progress, part_of
from ..side_bets.odds import SideOdds
from .changes import per_million


@dataclass(frozen=True)
class Entrant:
    """One ruleset's odds, and its gain `per_million` over the first. `player` is None for the best split."""

    ruleset: LoadedRuleset
    player: Identity | None
    win: int
    push: int
    lose: int
    house_edge: Fraction
    per_million: Decimal
    side_bets: tuple[SideOdds, ...]

    @property
    def best_play(self) -> bool:
        return self.player is None and self.ruleset.game.dealer_hand == "face down"


@dataclass(frozen=True)
class SideBySide:
    bet: Decimal | None
    entrants: tuple[Entrant, ...]


def compare(
    rulesets: Sequence[LoadedRuleset], player: Player, bet: int | None, progress: Progress | None = None
) -> SideBySide:
    """Count each against one player: by default the first one's way, or face up the best split."""
    ways = [way_followed(ruleset, player, rulesets[0]) for ruleset in rulesets]
    games = [borrow(way, ruleset) if way else None for way, ruleset in zip(ways, rulesets, strict=True)]
    entrants: list[Entrant] = []
    for at, (ruleset, way, playing) in enumerate(zip(rulesets, ways, games, strict=True)):
        game = ruleset.game
        counted = count_main(game, playing, "player", [bet], part_of(progress, at, len(rulesets)))
        counts = counted.outcomes[bet]
        edge = house_edge(game.wager, counts, bet)
        entrants.append(
            Entrant(
                ruleset,
                way.identity if way else None,
                counts[WIN],
                counts[PUSH],
                counts[LOSE],
                edge,
                per_million(edge - (entrants[0].house_edge if entrants else edge)),
                side_bet_odds(game, game.side_bets),
            )
        )
    return SideBySide(None if bet is None else to_decimal(bet), tuple(entrants))
