"""Several rulesets side by side, against one player.

A way's edge against itself is no guide to which way to deal, because the player changes along with it.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from ...money import to_decimal
from ...ruleset.loading import LoadedRuleset
from ..odds import Odds, Player, borrow, count_main, odds_from, way_followed
from ..pairs.deals import Progress, part_of
from .changes import per_million


@dataclass(frozen=True)
class Entrant(Odds):
    """One ruleset's odds, without the banker's edge, and its gain `per_million` over the first."""

    ruleset: LoadedRuleset
    per_million: Decimal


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
        counted = count_main(ruleset.game, playing, "player", [bet], part_of(progress, at, len(rulesets)))
        odds = odds_from(ruleset.game, way, counted, [] if bet is None else [bet])
        gain = odds.house_edge - entrants[0].house_edge if entrants else Fraction()
        entrants.append(Entrant(**vars(odds), ruleset=ruleset, per_million=per_million(gain)))
    return SideBySide(None if bet is None else to_decimal(bet), tuple(entrants))
