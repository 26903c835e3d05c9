"""What the counts need for a bet on the hand as it is set: the best way to set for it, and every split."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from math import prod

import numpy as np

from ...dsl import tree
from ...dsl.tree import Condition, reachable
from ...engine.classes import hand_classes
from ...engine.game import Game
from ...engine.hands import BACKS, FRONTS, Array, unpack
from ...engine.house_way import Clause, HouseWay
from ...engine.interpreter import in_batches
from ...engine.side_bet import SideBet
from ...problems import NOWHERE, PaigowError
from .hand_groups import HandGroups, merged_groups
from .tally import Hands, Tally, Unit

MOST_COMBINATIONS = 500


def hits_by_return(side_bet: SideBet, bet: int) -> tuple[int, ...]:
    """Every hit that the lines could make, with the one that gives back most on a `bet` first."""
    if (size := prod(len(group) + 1 for group in side_bet.groups)) > MOST_COMBINATIONS:
        message = f"Its groups make {size:,} combinations of lines."
        limit = f"A bet on the hand as set can be counted with {MOST_COMBINATIONS} at most."
        raise PaigowError("uncountable-bet", f"{message} {limit}")
    chosen = product(*([*group, None] for group in side_bet.groups))
    hits = (side_bet.hit_of([at for at in places if at is not None]) for places in chosen)
    return tuple(sorted(hits, key=lambda hit: -side_bet.returned(hit, bet)))


def way_for(side_bet: SideBet, hits: Sequence[int]) -> HouseWay:
    """The way of a player who sets each hand for the first of the `hits` that it can make."""
    whens: list[Condition] = [line.when for line in side_bet.lines]  # type: ignore[misc]

    def rule(hit: int) -> Clause:
        places, parts = side_bet.places_of(hit), list[Condition]()
        for group in side_bet.groups:
            last = next((at for at in group if at in places), len(whens))
            parts += [whens[at] if at == last else tree.Not(whens[at]) for at in group if at <= last]
        play = tree.AllOf(tuple(parts))
        return Clause(str(hit), "", None, tree.CanPlay(play), play, False, (), NOWHERE)

    return HouseWay(tuple(map(rule, hits)), (), NOWHERE)


@dataclass(frozen=True)
class SplitTally(Tally):
    """A tally whose cases are not deals, but all 21 splits of every hand. Examples have their front first."""

    @property
    def unit(self) -> Unit:
        return "split"

    def count(self, chosen: Array) -> int:
        return int(self.deals[chosen].sum())

    def example(self, chosen: Array) -> Hands:
        return self.player.cards[:, (self.deals * chosen).argmax()].tolist(), []


def tally_of_splits(*bets: tuple[Game, SideBet]) -> SplitTally:
    """Count every split of every hand by the lines that it fits. A foul fits none of a bet on the split."""
    if any(side_bet.subjects & {"suits", "dealer"} for _, side_bet in bets):
        raise PaigowError("uncountable-bet", "Splits can't be counted with suits or the dealer's hand.")
    classes = hand_classes()
    fitting = np.vstack([_fitting_splits(*bet) for bet in bets])
    # Few classes fit any line, and many fit alike, so each pattern is unpacked only once.
    _, firsts, alike = np.unique(fitting.T, axis=0, return_index=True, return_inverse=True)
    hands = np.bincount(alike.ravel(), classes.weight).astype(np.int64)
    laid = classes.cards[:, firsts][np.hstack([np.array(FRONTS)[:, ::-1], np.array(BACKS)[:, ::-1]]).T]
    truth = np.array([unpack(row[firsts]).ravel() for row in fitting])
    groups = merged_groups(truth, np.tile(hands, len(FRONTS)), laid.reshape(7, -1))
    nobody = HandGroups(truth[:0, :1], np.ones(1, dtype=np.int64), groups.cards[:, :1])
    return SplitTally(groups.truth[:, :, None], groups.hands[:, None], groups, nobody, firsts)


def _fitting_splits(game: Game, side_bet: SideBet) -> Array:
    """For each line and class, a bit for each split that fits."""
    whens: list[Condition] = [line.when for line in side_bet.lines]  # type: ignore[misc]
    parts = in_batches(
        game.ranking,
        reachable(*whens),
        hand_classes().cards,
        lambda facts, _: [
            facts.holds(when) & facts.legal if side_bet.as_set else facts.holds(when) for when in whens
        ],
    )
    return np.hstack(parts)
