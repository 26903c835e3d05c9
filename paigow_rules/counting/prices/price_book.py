"""Price edit after edit of a ruleset. What each split wins and loses is counted once, so a price is a sum."""

from __future__ import annotations

from collections.abc import Hashable, Iterator

import numpy as np

from ...engine.classes import ALL_DEALS, hand_classes
from ...engine.game import Game
from ...engine.hands import SPLIT_BITS, Array
from ...engine.house_way import Grid, HouseWay
from ...engine.interpreter import NONE, decide
from ...ruleset.loading import LoadedRuleset
from ...ruleset.settings import settings
from ..odds import MainCount, Odds, borrow, odds_from, way_followed
from ..pairs.deals import Progress
from ..splits.split_totals import SplitTotals
from ..splits.split_values import Matchup


class PriceBook(SplitTotals):
    """What the dealer's splits win and lose against one player."""

    def covers(self, game: Game) -> bool:
        """Whether every split of this game's house way has been counted."""
        return bool((self.counted & SPLIT_BITS[game.complete_by_class().split]).all())

    def joined(self, other: PriceBook) -> PriceBook:
        return PriceBook(self.counted | other.counted, np.maximum(self.table, other.table))

    def odds(self, ruleset: LoadedRuleset, saved: LoadedRuleset) -> Odds:
        """Look up a ruleset's odds against the `saved` way. They lack the copies and the banker's edge."""
        game, player = ruleset.game, way_followed(ruleset, None, saved)
        chosen = game.complete_by_class().split, np.arange(len(self.counted))
        lose, win = (int(table[chosen].sum()) for table in self.table)
        outcomes = lose, ALL_DEALS - win - lose, win
        return odds_from(game, player, MainCount({None: outcomes}, table=None))


def book_key(ruleset: LoadedRuleset, saved: LoadedRuleset) -> Hashable:
    """All that a book depends on: the settings that decide who wins, and the way that the player follows."""
    player = way_followed(ruleset, None, saved)
    table = tuple((s.path, s.value) for s in settings(ruleset.game) if s.decides_outcome)
    return table, player and player.identity.fingerprint


def kept_book(ruleset: LoadedRuleset, saved: LoadedRuleset) -> PriceBook | None:
    """The book of all that earlier runs have counted and kept on disk, if they have kept anything."""
    totals = _matchup(ruleset, saved).kept_totals()
    return PriceBook(totals.counted, totals.table) if totals.counted.any() else None


def count_book(
    ruleset: LoadedRuleset,
    saved: LoadedRuleset,
    counted: Array | None,
    progress: Progress | None = None,
    deck: Array | None = None,
) -> PriceBook | None:
    """Count the splits of both rulesets that are not `counted` yet. Returns None if there are none.

    Someone who has changed the way will go on changing it, so the likely splits are then counted too.
    """
    game, matchup = ruleset.game, _matchup(ruleset, saved, deck)
    asked = SPLIT_BITS[game.complete_by_class().split]
    if book_key(ruleset, saved) == book_key(saved, saved):
        asked = asked | SPLIT_BITS[saved.game.complete_by_class().split]
        if (np.bitwise_count(asked) > 1).any():
            asked |= matchup.undominated
            for classes, split in _with_other_cells(game):
                asked[classes] |= SPLIT_BITS[split]
    if counted is not None:
        asked &= ~counted
    if not asked.any():
        return None
    values = matchup.split_values(asked, progress)
    return PriceBook(asked, values.table)


def _matchup(ruleset: LoadedRuleset, saved: LoadedRuleset, deck: Array | None = None) -> Matchup:
    player = way_followed(ruleset, None, saved)
    return Matchup(ruleset.game, "dealer", borrow(player, ruleset) if player else None, deck)


def _with_other_cells(game: Game) -> Iterator[tuple[Array, Array]]:
    """The classes of each grid, and their splits under each play that it has."""
    for clause in game.way.clauses:
        if isinstance(clause.play, Grid):
            classes = np.flatnonzero(game.decided_by(clause))
            for play in {cell.play for _, cells in clause.play.rows for cell in cells if cell.play}:
                way = HouseWay.of_play(play, clause.prefer_back)
                split = decide(game.ranking, way, hand_classes().cards[:, classes]).split
                yield classes[split != NONE], split[split != NONE]
