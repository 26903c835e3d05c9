"""Write "every pair of hands that share no card" as four sums that the kernel can evaluate.

A house way is what each pattern of ranks does without a flush, plus a correction for the flush
classes that are set differently: +1 for what they do, and -1 for what their pattern does. Two such
ways multiply out into:

    all of the player's hands    against  the dealer's patterns
    the player's patterns        against  the dealer's corrections
    corrections                  against  corrections in the same suit
    corrections                  against  corrections in another suit

Within each, inclusion-exclusion over the set S of shared cards removes the overlapping pairs: the
count is the sum over S of (-1)^|S| times the pairs in which both hands hold S. How many hands of a
class hold S factors rank by rank, and a `Sharing` table gives the factors.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from math import comb

import numpy as np

from ..engine.classes import IN_FLUSH, group_states, hand_classes
from ..engine.hands import JOKER_SYMBOL, SYMBOLS, Array
from ..engine.interpreter import Decisions

WAYS = 8
"""The most ways in which the cards of one rank can be shared."""


@dataclass(frozen=True)
class Entries:
    """Classes of hands, in order of back.

    `groups` has a byte for each rank held, lowest first: the symbol, then its state from
    `group_states`. `payload` is the weight, back and front.
    """

    groups: Array
    payload: Array


@dataclass(frozen=True)
class Sharing:
    """The steps by which a shared set can grow. A step is `symbol * WAYS + way`.

    `choices[side]` has a zero-ended list for each group byte: the steps that such a group can take,
    each under the factor on its weight. A step multiplies the count of pairs by
    `multiplier / divisor`; the division is always exact.
    """

    choices: Array
    multiplier: Array
    divisor: Array


@dataclass(frozen=True)
class Product:
    """The player's entries and then the dealer's, and how many choices of suits they stand for."""

    groups: Array
    payload: Array
    players: int
    sharing: Sharing
    times: int

    @staticmethod
    def of(player: Entries, dealer: Entries, sharing: Sharing, times: int) -> Product:
        groups = np.concatenate([player.groups, dealer.groups])
        return Product(
            groups, np.concatenate([player.payload, dealer.payload]), len(player.groups), sharing, times
        )


@dataclass(frozen=True)
class Outcomes:
    """One way's front (0 to 90) and back for each class."""

    front: Array
    back: Array

    @staticmethod
    def of(decisions: Decisions, fronts: Array) -> Outcomes:
        return Outcomes(np.searchsorted(np.unique(fronts), decisions.front), decisions.back.astype(np.int64))


def products(player: Outcomes, dealer: Outcomes, included: Array) -> list[Product]:
    """`included` picks the classes that the deck can deal."""
    classes = hand_classes()
    by_ranks = _groups(classes.cards[:, : classes.patterns], False)[classes.pattern]
    by_suit = _groups(classes.cards, classes.in_flush)
    patterns = np.flatnonzero(included[: classes.patterns])

    def plain(way: Outcomes) -> Entries:
        return _entries(by_ranks, way, patterns, patterns, classes.pattern_weight[patterns])

    def corrections(way: Outcomes, groups: Array, suits: int) -> Entries:
        changed = (way.front != way.front[classes.pattern]) | (way.back != way.back[classes.pattern])
        flushes = np.flatnonzero(changed & included)
        weight = classes.weight[flushes] // 4 * suits
        outcomes = np.concatenate([flushes, classes.pattern[flushes]])
        return _entries(groups, way, np.tile(flushes, 2), outcomes, np.concatenate([weight, -weight]))

    everything = np.flatnonzero(included)
    whole = _entries(by_ranks, player, everything, everything, classes.weight[everything])
    mine, theirs = corrections(player, by_suit, 1), corrections(dealer, by_suit, 1)
    return [
        Product.of(mine, theirs, _same_suit(), 4),
        Product.of(mine, theirs, _different_suits(), 12),
        Product.of(_merged(whole), plain(dealer), _ranks_only(), 1),
        Product.of(plain(player), _merged(corrections(dealer, by_ranks, 4)), _ranks_only(), 1),
    ]


def _groups(cards: Array, in_flush: Array | bool) -> Array:
    states = group_states(cards, in_flush)
    codes = (cards >> 2 << 4) + states
    packed = np.zeros(cards.shape[1], dtype=np.int64)
    for at in reversed(range(7)):
        packed = np.where(states[at] > 0, packed << 8 | codes[at], packed)
    return packed


def _entries(groups: Array, way: Outcomes, hands: Array, outcomes: Array, weight: Array) -> Entries:
    back = way.back[outcomes].astype(np.int16)
    order = np.argsort(back, kind="stable")
    payload = weight << 32 | way.back[outcomes] << 8 | way.front[outcomes]
    return Entries(groups[hands][order], payload[order])


def _merged(entries: Entries) -> Entries:
    """Add up the entries that have the same ranks and the same outcome."""
    outcome = entries.payload & 0xFFFFFFFF
    order = np.lexsort((entries.groups, outcome))
    groups, outcome, weight = entries.groups[order], outcome[order], entries.payload[order] >> 32
    starts = np.flatnonzero((np.diff(groups, prepend=-1) != 0) | (np.diff(outcome, prepend=-1) != 0))
    return Entries(groups[starts], np.add.reduceat(weight, starts) << 32 | outcome[starts])


_Factor = Callable[[int, int], int]
_Way = tuple[_Factor, _Factor, int, int]


def _holds(flush_card: int, others: int) -> _Factor:
    """The ways in which a group holds a shared flush card, if there is one, and `others` more."""
    return lambda in_flush, count: comb(in_flush, flush_card) * comb(count, others)


def _ranks_only() -> Sharing:
    """k of a rank's four cards are shared. One side holds every such set equally often."""
    return _sharing([(_holds(0, k), _holds(0, k), (-1) ** k, comb(4, k)) for k in range(1, 5)])


def _same_suit() -> Sharing:
    """The flush card is shared or not, with k of the other three. A flush leaves room for two."""
    shared = [(s, k) for s in (0, 1) for k in range(3) if s or k]
    return _sharing([(_holds(s, k), _holds(s, k), (-1) ** (s + k), comb(3, k)) for s, k in shared])


def _different_suits() -> Sharing:
    """Each side's flush card is shared or not, with k of the other two.

    To the other side, a flush card is one of its three ordinary suits.
    """
    shared = [(p, d, k) for p in (0, 1) for d in (0, 1) for k in range(3) if 0 < max(p, d) + k <= 2]
    return _sharing(
        [
            (
                _holds(p, d + k),
                _holds(d, p + k),
                (-1) ** (p + d + k) * comb(2, k),
                comb(3, d + k) * comb(3, p + k),
            )
            for p, d, k in shared
        ]
    )


def _sharing(ways: Sequence[_Way]) -> Sharing:
    choices = np.zeros((2, 256, WAYS + 1), dtype=np.int32)
    multiplier, divisor = np.ones((2, SYMBOLS * WAYS), dtype=np.int64)
    joker: Sequence[_Way] = [(_holds(0, 1), _holds(0, 1), -1, 1)]
    for symbol in range(SYMBOLS):
        steps = dict(enumerate(joker if symbol == JOKER_SYMBOL else ways, symbol * WAYS))
        for step, (_, _, times, over) in steps.items():
            multiplier[step], divisor[step] = times, over
        for side, state in product(range(2), range(16)):
            factors = {step: way[:2][side](*divmod(state, IN_FLUSH)) for step, way in steps.items()}
            possible = [factor << 8 | step for step, factor in factors.items() if factor]
            choices[side, symbol << 4 | state, : len(possible)] = possible
    return Sharing(choices.reshape(2, -1), multiplier, divisor)
