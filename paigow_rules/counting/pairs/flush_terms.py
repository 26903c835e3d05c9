"""Write "every pair of hands" as a sum of four terms that the kernel can count.

A way of playing is what each pattern of ranks does without a flush, plus a *correction* for the flush
classes that are set differently: +1 for what they do, and -1 for what their pattern does. Two such
ways multiply out into:

    corrections                  against  corrections in the same suit
    corrections                  against  corrections in another suit
    all of the player's hands    against  the dealer's patterns
    the player's patterns        against  the dealer's corrections
"""

from __future__ import annotations

from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from ...engine.classes import hand_classes
from ...engine.hands import Array
from .entries import Entries, groups_of, joined, keys_of, paired, without_suits
from .shared_cards import StepTable, different_suits, ranks_only, same_suit

_SUITS = 4
_BATCH = 1 << 14


class Plays(NamedTuple):
    """How one side plays. Each row has a class, a front (by its place), a back, and a sign.

    A house way has one row for each class, with the sign 1. A class with no row is left out of the count.
    """

    hand_class: Array
    front: Array
    back: Array
    sign: Array


class FlushTerm(NamedTuple):
    """One of the four terms: both sides' entries, and how many choices of flush suits they stand for."""

    entries: Array
    steps: StepTable
    suit_choices: int


def deck_or_all(deck: Array | None) -> Array:
    return np.ones(len(hand_classes().weight), dtype=bool) if deck is None else deck


def flush_terms(player: Plays, dealer: Plays, deck: Array) -> list[FlushTerm]:
    """The four terms, in the order of the list above."""
    mine = SideEntries(player, deck)
    theirs = mine if all(map(np.array_equal, player, dealer)) else SideEntries(dealer, deck)
    flushes = paired(mine.corrections, theirs.corrections)
    return [
        FlushTerm(flushes, same_suit(), _SUITS),
        FlushTerm(flushes, different_suits(), _SUITS * (_SUITS - 1)),
        FlushTerm(paired(mine.all_hands(), theirs.patterns), ranks_only(), 1),
        FlushTerm(paired(mine.patterns, theirs.corrections_by_ranks()), ranks_only(), 1),
    ]


class SideEntries:
    """The entries of one side, in each form that a count needs."""

    def __init__(self, plays: Plays, deck: Array) -> None:
        self.plays, self.deck, self.classes = plays, deck, hand_classes()
        self.dealt = np.flatnonzero(deck[plays.hand_class])
        self.plain = self.dealt[plays.hand_class[self.dealt] < self.classes.patterns]

    def all_hands(self) -> Entries:
        """Every class as it is really set, known by its ranks alone."""
        owner = self.plays.hand_class[self.dealt]
        return self._entries(self.dealt, groups_by_rank()[owner], self.classes.weight[owner])

    @cached_property
    def patterns(self) -> Entries:
        """Every pattern of ranks, with all its hands set as if none had a flush."""
        owner = self.plays.hand_class[self.plain]
        return self._entries(self.plain, groups_by_rank()[owner], self.classes.pattern_weight[owner])

    @cached_property
    def corrections(self) -> Entries:
        """The corrections for one flush suit. A flush class that is set as its pattern is cancels out."""
        plays, classes = self.plays, self.classes
        rows = self.dealt[np.argsort(plays.hand_class[self.dealt], kind="stable")]
        sizes = np.bincount(plays.hand_class[rows], minlength=len(self.deck))
        ends = np.cumsum(sizes)

        def of_some(flushes: Array) -> Entries:
            """Each flush class has its own rows, and those of its pattern with the other sign."""
            givers = np.concatenate([flushes, classes.pattern[flushes]])
            weight, counts = classes.weight[flushes] // _SUITS, sizes[givers]
            places = np.repeat(ends[givers] - np.cumsum(counts), counts) + np.arange(counts.sum())
            groups = np.tile(_suited_groups()[flushes], 2).repeat(counts)
            return self._entries(rows[places], groups, np.append(weight, -weight).repeat(counts))

        # Face up, a class has some thirty rows before they cancel, which is too many to hold for all at once.
        flushes = classes.patterns + np.flatnonzero(self.deck[classes.patterns :])
        parts = map(of_some, np.array_split(flushes, len(flushes) // _BATCH + 1))
        return joined(*map(np.concatenate, zip(*parts, strict=True)))

    def corrections_by_ranks(self) -> Entries:
        """The corrections for all four suits, known by their ranks alone."""
        return joined(without_suits(self.corrections.keys), self.corrections.weights * _SUITS)

    def _entries(self, rows: Array, groups: Array, weight: Array) -> Entries:
        plays = self.plays
        return joined(keys_of(plays.back[rows], plays.front[rows], groups), weight * plays.sign[rows])


@cache
def groups_by_rank() -> Array:
    """Each class's groups, with no suits."""
    classes = hand_classes()
    return np.asarray(groups_of(classes.cards[:, : classes.patterns], False)[classes.pattern])


@cache
def _suited_groups() -> Array:
    """Each class's groups, with the cards of its flush suit marked."""
    return groups_of(hand_classes().cards, hand_classes().in_flush)
