"""How a player plays who sees the dealer's hand, and takes a split that wins, or else one that pushes.

A split beats the dealer's hands in one quadrant of the plane of fronts and backs. The player wins on
the union of the quadrants of all legal splits, which is a staircase. Counting +1 for each split on the
staircase and -1 for each inner corner counts that union once:

    back
      +-----o               o   a split that no other beats, +1
      |     x-----o         x   an inner corner, -1
      |           x---o
      +---------------+--  front

The player loses only where the best front and the best back, from any splits, would both lose.
"""

from __future__ import annotations

import numpy as np

from ...engine.classes import hand_classes
from ...engine.conditions import Facts
from ...engine.game import Game
from ...engine.hands import Array, unpack
from ...engine.interpreter import in_batches
from .deals import front_places
from .flush_terms import Plays

_NO_SPLIT = -1


def face_up_plays(game: Game, dealer: Plays) -> tuple[Plays, Plays, Plays]:
    """Three sets of plays: one that counts the player's wins, one that counts the losses, and the dealer's.

    Backs are put on a coarser scale, which tells apart only what some back of the dealer's does. Many
    steps of a staircase then fall together.
    """
    strengths, held = np.arange(len(game.ranking.category)), np.unique(dealer.back)
    scale = (np.searchsorted(held, strengths) + np.searchsorted(held, strengths, "right")).astype(np.int32)
    places, backs = front_places(game, strengths).astype(np.int32), 2 * len(held) + 1

    def staircases(facts: Facts, batch: slice) -> tuple[Array, Array]:
        points = np.where(unpack(facts.legal), places[facts.fronts] * backs + scale[facts.backs], _NO_SPLIT)
        # From the best front down, a split is on the staircase if its back is the best so far.
        points = np.sort(points.T, axis=1)[:, ::-1]
        front, back = points // backs, np.where(points == _NO_SPLIT, _NO_SPLIT, points % backs)
        best = np.maximum.accumulate(back, axis=1)
        before = np.hstack([np.full_like(best[:, :1], _NO_SPLIT), best[:, :-1]])
        hand, at = np.nonzero(back > before)
        steps = np.array(
            [batch.start + hand, front[hand, at], back[hand, at], np.ones_like(hand)], dtype=np.int32
        )
        corners = np.array([steps[0], steps[1], before[hand, at], -steps[3]])[:, at > 0]
        owners = batch.start + np.arange(len(points))
        return np.hstack([steps, corners]), np.array([owners, front[:, 0], best[:, -1], np.ones_like(owners)])

    parts = in_batches(game.ranking, (), hand_classes().cards, staircases)
    winning, losing = (Plays(*np.hstack(rows)) for rows in zip(*parts, strict=True))
    return winning, losing, dealer._replace(back=scale[dealer.back])
