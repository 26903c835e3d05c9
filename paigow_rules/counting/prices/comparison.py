"""Several rulesets side by side: against one player, or each against a player who follows its own way.

A way's edge against itself is no guide to which way is stronger, because the player changes along with it.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from ...money import to_decimal
from ...ruleset.loading import Identity, LoadedRuleset
from ..odds import Player, borrow, count_main, odds_from, way_followed
from ..pairs.deals import Progress, part_of
from ..side_bets.odds import SideOdds
from .changes import per_million


@dataclass(frozen=True)
class ComparedRuleset:
    """One ruleset's odds, and what the house gains `per_million` over the first. The rest is as in `Odds`."""

    ruleset: Identity
    player: Identity | None
    best_play: bool
    win: int
    push: int
    lose: int
    house_edge: Fraction
    per_million: Decimal
    side_bets: tuple[SideOdds, ...]
    house_banks: bool = True
    fees_at: Decimal | None = None
    house_edge_waived: Fraction | None = None


@dataclass(frozen=True)
class Comparison:
    """The edges of several rulesets against one player."""

    bet: Decimal | None
    rulesets: tuple[ComparedRuleset, ...]


def compare(
    rulesets: Sequence[LoadedRuleset],
    player: Player,
    bet: int | None,
    progress: Progress | None,
    own_ways: bool = False,
) -> Comparison:
    """By default the player follows the first one's way, or each one's own; face up, the best split."""
    ways = [way_followed(ruleset, player, None if own_ways else rulesets[0]) for ruleset in rulesets]
    games = [borrow(way, ruleset) if way else None for way, ruleset in zip(ways, rulesets, strict=True)]
    rows: list[ComparedRuleset] = []
    for at, (ruleset, way, playing) in enumerate(zip(rulesets, ways, games, strict=True)):
        counted = count_main(ruleset.game, playing, "player", [bet], part_of(progress, at, len(rulesets)))
        odds = odds_from(ruleset.game, way, counted, [] if bet is None else [bet])
        gain = per_million(odds.house_edge - rows[0].house_edge if rows else Fraction())
        figures = odds.player, odds.best_play, odds.win, odds.push, odds.lose, odds.house_edge
        basis = odds.house_banks, odds.fees_at, odds.house_edge_waived
        rows.append(ComparedRuleset(ruleset.identity, *figures, gain, odds.side_bets, *basis))
    return Comparison(None if bet is None else to_decimal(bet), tuple(rows))
