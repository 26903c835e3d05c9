"""What each split is worth to the dealer, a player or a banker, against an opponent who doesn't adapt."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property
from typing import Any, Literal

import numpy as np

from ...engine.classes import ALL_DEALS, hand_classes
from ...engine.conditions import Facts
from ...engine.game import Game
from ...engine.hands import Array, pack, unpack
from ...engine.settlement.outcomes import pushing_classes
from ...engine.wager import Wager
from ...engine.wager_conditions import AcrossHands
from ..kept import key_of, recall_or_count
from ..pairs.deals import Progress, by_house_way, front_places, part_of
from ..pairs.face_up import face_up_plays
from ..pairs.flush_terms import Plays
from .split_counts import SplitCounts
from .split_totals import SplitTotals

Role = Literal["dealer", "player", "banker"]
"""A banker is a player who banks alone against the dealer."""


def win_and_loss(wager: Wager, role: Role, bet: int | None = None) -> tuple[Fraction, Fraction]:
    """What a win gains and a loss costs, for each unit bet. With no `bet`, nothing is rounded."""

    def paid(wager: Wager) -> tuple[Fraction, Fraction]:
        if bet is None:
            return wager.pays, wager.pays * wager.kept
        winnings = wager.winnings(bet)
        return Fraction(winnings, bet), Fraction(winnings - wager.commission_on(winnings), bet)

    before_commission, after = paid(wager)
    if role == "banker":
        return paid(replace(wager, pays=Fraction(1)))[1], before_commission
    return (after, Fraction(1)) if role == "player" else (Fraction(1), after)


@dataclass(frozen=True, eq=False)
class Matchup:
    """One side of a game against the way of an `opponent`, which is None for a player who sees the hand."""

    game: Game
    role: Role
    opponent: Game | None
    deck: Array | None = None

    @cached_property
    def facts(self) -> Facts:
        return Facts(self.game.ranking, hand_classes().cards)

    @cached_property
    def undominated(self) -> Array:
        """By class, a bit for each legal split that no other matches in one hand and beats in the other.

        Whatever the ranking, a stronger front or back never does worse, so the best split is among these.
        """
        fronts, backs, legal = self.facts.fronts, self.facts.backs, unpack(self.facts.legal)
        kept, both = legal.copy(), fronts + backs
        for front, back, total in zip(fronts, backs, both * legal, strict=True):
            kept &= ~((front >= fronts) & (back >= backs) & (total > both))
        return pack(kept)

    def best_play(
        self, bets: Sequence[int | None], progress: Progress | None = None
    ) -> list[tuple[int, int]]:
        """The wins and losses of a player or banker who takes the best split of each hand, at each bet."""

        @cache
        def counts() -> SplitCounts:
            return SplitCounts(self._rows(self.undominated)[0], self._opponents_plays(), progress, self.deck)

        @cache
        def at(ratio: Fraction) -> tuple[int, int]:
            key = key_of("best play", self._key, ratio)
            wins, losses = recall_or_count(key, lambda: [np.array(counts().of_best(ratio))])[0].tolist()
            return wins, losses

        stakes = [win_and_loss(self.game.wager, self.role, bet) for bet in bets]
        return [at(win / loss) for win, loss in stakes]

    def split_values(
        self, splits: Array, progress: Progress | None = None, bet: int | None = None
    ) -> SplitValues:
        """Count what some splits win and lose. `splits` has, by class, a bit for each one that is wanted."""
        totals = self.kept_totals()
        missing = splits & ~totals.counted
        if missing.any():
            asked, split = self._rows(missing)
            if len(split):
                totals.table[:, split, asked.hand_class] = self._count(asked, progress).T
            totals.counted |= missing
            totals.keep(self._key)
        # No answer may depend on what earlier runs happened to ask for.
        totals.table.reshape(2, -1)[:, np.flatnonzero(unpack(totals.counted & ~splits))] = 0
        return SplitValues(totals.table, *win_and_loss(self.game.wager, self.role, bet))

    def kept_totals(self) -> SplitTotals:
        """All the splits that have been counted for this matchup, by this run or an earlier one."""
        return SplitTotals.recalled(self._key)

    @cached_property
    def _key(self) -> str:
        """All that decides what a split wins and loses. Neither the pay nor this side's own way does."""
        opponent = self._opponents_plays() if self.opponent else ()
        return key_of("splits", self.game.ranking.shape, self._copy_bonus, self.pushes, self.deck, *opponent)

    def _count(self, asked: Plays, progress: Progress | None) -> Array:
        if self.opponent:
            return SplitCounts(asked, self._opponents_plays(), progress, self.deck).by_row()
        return self._against_face_up(asked, progress)

    def _against_face_up(self, asked: Plays, progress: Progress | None) -> Array:
        """The dealer's wins and losses in each row, against a player who sees the hand."""
        bonus = self._copy_bonus
        winning, losing, scaled = face_up_plays(self.game, asked._replace(back=asked.back - bonus))
        scaled = scaled._replace(back=scaled.back + bonus)
        losses = SplitCounts(scaled, winning, part_of(progress, 0, 2), self.deck).by_row()[:, 1]
        wins = SplitCounts(scaled, losing, part_of(progress, 1, 2), self.deck).by_row()[:, 0]
        return np.column_stack([wins, losses])

    @property
    def _copy_bonus(self) -> int:
        """What is added to this side's strengths: 1 if it takes copies, so that a tie counts as higher."""
        side = "player" if self.role == "player" else "banker"
        return 1 if self.game.copies == side else 0

    def _opponents_plays(self) -> Plays:
        assert self.opponent
        return by_house_way(self.opponent, pushing_classes(self.game) if self.role == "player" else None)

    def _rows(self, splits: Array) -> tuple[Plays, Array]:
        """A row for each wanted split that doesn't push automatically, and the index of each row's split."""
        wanted = unpack(splits) & ~self.pushes
        owner, split = np.nonzero((wanted if self.deck is None else wanted & self.deck).T)
        places = front_places(self.game, np.arange(len(self.game.ranking.category))).astype(np.int16)
        front, back = places[self.facts.fronts[split, owner]], self.facts.backs[split, owner]
        bonus = self._copy_bonus
        rows = Plays(owner.astype(np.int32), front + bonus, back + bonus, np.ones(len(owner), dtype=np.int8))
        return rows, split.astype(np.int8)

    @cached_property
    def pushes(self) -> Array:
        """Which of this side's own splits push automatically. A new way for the dealer may change that."""
        when = self.game.wager.push_when
        if when is None or self.role == "player":
            return np.array(False)
        if self.role == "banker":
            return pushing_classes(self.game)

        def ask(condition: Any) -> Array:
            return unpack(self.facts.holds(condition))

        return AcrossHands(ask, ask)(when)


@dataclass(frozen=True)
class SplitValues:
    """The deals that each split wins, then loses, by `[split, class]`; 0 for one that was not asked for."""

    table: Array
    win: Fraction
    loss: Fraction

    def gain(self, split: Array, classes: Array) -> Fraction:
        """What some classes gain with these splits, as a fraction of all that is wagered."""
        wins, losses = (int(table[split, classes].sum()) for table in self.table)
        return (wins * self.win - losses * self.loss) / ALL_DEALS

    @cached_property
    def approximate(self) -> Array:
        """The gain of each `[split, class]` in floating point, which is enough to guide a search."""
        wins, losses = self.table
        return np.asarray(wins * float(self.win / ALL_DEALS) - losses * float(self.loss / ALL_DEALS))
