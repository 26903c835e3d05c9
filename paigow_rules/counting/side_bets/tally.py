"""Count all deals by how they answer some conditions, on the player's hand, the dealer's, or both."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from math import comb
from typing import Literal

import numpy as np

from ...cards import JOKER
from ...dsl.tree import WagerCondition
from ...engine.classes import hand_classes
from ...engine.game import Game
from ...engine.hands import Array
from ...engine.side_bet import SideBet
from ...engine.wager_conditions import AcrossHands, Asker
from ...problems import PaigowError
from ..pairs.deals import count_by_labels
from ..pairs.entries import FRONT_PLACES
from ..pairs.flush_terms import Plays, deck_or_all
from .hand_groups import HandGroups, Query, group_hands

MOST_GROUPS = FRONT_PLACES - 1

_CLASSES_TRIED = 400

Unit = Literal["hand", "deal", "split"]
Hands = tuple[list[int], list[int]]
"""The player's cards and the dealer's. A hand that plays no part is empty."""


@dataclass(frozen=True)
class Tally:
    """The number of `deals` by `[player's group, dealer's group]`, and each query's `truth` in them."""

    truth: Array
    deals: Array
    player: HandGroups
    dealer: HandGroups
    dealt: Array

    @property
    def unit(self) -> Unit:
        """What is best counted: hands, where only one matters."""
        return "deal" if min(self.deals.shape) > 1 else "hand"

    def count(self, chosen: Array) -> int:
        """How many hands or deals, as `unit` says, the chosen cases have."""
        deals = int(self.deals[chosen].sum())
        return deals if self.unit == "deal" else deals // _other_hands(self.player)

    def example(self, chosen: Array) -> Hands | None:
        """A deal of the chosen cases, which must have one. None if it is too rare to be found."""
        mine, theirs = np.unravel_index((self.deals * chosen).argmax(), self.deals.shape)
        if self.unit == "deal":
            return _disjoint_pair(
                self._members(self.player, int(mine)), self._members(self.dealer, int(theirs))
            )
        if len(self.dealer.hands) > 1:
            return [], self.dealer.cards[::-1, theirs].tolist()
        return self.player.cards[::-1, mine].tolist(), []

    def _members(self, groups: HandGroups, group: int) -> Array:
        found = self.dealt[groups.of_class == group]
        return hand_classes().cards[::-1, found[:: -(-len(found) // _CLASSES_TRIED)]]


def line_queries(game: Game, side_bet: SideBet) -> list[Query]:
    return [Query(game, line.when) for line in side_bet.lines]


def tally(queries: Sequence[Query], deck: Array | None = None) -> Tally:
    """Count all deals by how they answer the queries."""
    deck = deck_or_all(deck)
    dealt = np.flatnonzero(deck)
    # A first pass over the conditions only notes what each hand is asked. The second has the answers.
    asked: tuple[dict[Query, int], dict[Query, int]] = ({}, {})
    for game, when in queries:
        AcrossHands(*(_noting(game, side) for side in asked))(when)
    player, dealer = (group_hands(list(side), dealt) for side in asked)
    deals = _deals(player, dealer, deck)
    answers = (player.truth[:, :, None], dealer.truth[:, None, :])
    truth = [
        AcrossHands(*(_answering(game, *side) for side in zip(asked, answers, strict=True)))(when)
        for game, when in queries
    ]
    return Tally(np.array([np.broadcast_to(row, deals.shape) for row in truth]), deals, player, dealer, dealt)


def _noting(game: Game, asked: dict[Query, int]) -> Asker:
    def note(when: WagerCondition) -> Array:
        asked.setdefault(Query(game, when), len(asked))
        return np.array(True)

    return note


def _answering(game: Game, asked: dict[Query, int], truth: Array) -> Asker:
    return lambda when: np.asarray(truth[asked[Query(game, when)]])


def _other_hands(groups: HandGroups) -> int:
    """How many hands are left to deal once one is out."""
    cards = next(size for size in range(7, JOKER + 2) if comb(size, 7) == groups.hands.sum())
    return comb(cards - 7, 7)


def _deals(player: HandGroups, dealer: HandGroups, deck: Array) -> Array:
    """The deals of each two groups. Each side's largest is not counted: it has those that are left over."""
    deals = np.zeros((len(player.hands), len(dealer.hands)), dtype=np.int64)
    if min(deals.shape) > 1:
        if max(deals.shape) > MOST_GROUPS:
            message = f"Its lines tell {max(deals.shape):,} kinds of hand apart on one side."
            limit = f"A bet on both hands can be counted with {MOST_GROUPS} at most."
            raise PaigowError("uncountable-bet", f"{message} {limit}")
        deals = count_by_labels(_labelled(player, deck), _labelled(dealer, deck), deals.shape, deck)
    mine, theirs, others = player.hands.argmax(), dealer.hands.argmax(), _other_hands(player)
    deals[:, theirs] = player.hands * others - deals.sum(axis=1)
    deals[mine] += dealer.hands * others - deals.sum(axis=0)
    return deals


def _labelled(groups: HandGroups, deck: Array) -> Plays:
    if groups.of_class is None:
        raise PaigowError("uncountable-bet", "Suits and colours can be counted on one hand only.")
    counted = groups.of_class != groups.hands.argmax()
    labels = groups.of_class[counted]
    return Plays(np.flatnonzero(deck)[counted], labels, np.zeros_like(labels), np.ones_like(labels))


def _disjoint_pair(player: Array, dealer: Array) -> Hands | None:
    """Two of these hands that share no card, once the dealer's suits are renamed."""

    def masks(cards: Array) -> Array:
        return np.asarray((1 << cards.astype(np.int64)).sum(axis=0))

    for suits in permutations(range(4)):
        renamed = np.minimum(dealer // 4 * 4 + np.array(suits)[dealer % 4], JOKER)
        for mine, theirs in np.argwhere(masks(player)[:, None] & masks(renamed) == 0)[:1]:
            return player[:, mine].tolist(), renamed[:, theirs].tolist()
    return None
