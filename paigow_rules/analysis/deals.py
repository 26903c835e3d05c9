"""Count every deal of two hands from one deck, by how their fronts and backs compare."""

from __future__ import annotations

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from ..engine.classes import hand_classes
from ..engine.game import Game
from ..engine.hands import SYMBOLS, Array
from .odds_kernel import count_pairs
from .odds_terms import Outcomes, products

HIGHER, EQUAL, LOWER = range(3)

_MOST_THREADS = 4
# The share of the work under each first symbol falls by about this much from one to the next.
_FALL = 0.6


def count_deals(
    player: Game, dealer: Game, progress: Callable[[float], None] | None = None, included: Array | None = None
) -> list[list[int]]:
    """The deals by `[back][front]`: the player's is HIGHER, EQUAL or LOWER. The games share a ranking.

    `included` limits both hands to some classes, such as those of a deck with fewer ranks.
    """
    if included is None:
        included = np.ones(len(hand_classes().weight), dtype=bool)
    ways = [Outcomes.of(game.complete_by_class(), dealer.ranking.fronts) for game in (player, dealer)]
    parts = products(ways[0], ways[1], included)
    table = np.zeros((3, 3), dtype=np.int64)
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))
    try:
        jobs = []
        for first in (*range(SYMBOLS), -1):
            for part in parts:
                sharing = part.sharing
                arguments = (part.groups, part.payload, part.players, sharing.choices)
                job = pool.submit(count_pairs, *arguments, sharing.multiplier, sharing.divisor, first)
                jobs.append((job, part.times, len(part.groups) * _FALL ** (first % SYMBOLS)))
        done, work = 0.0, sum(size for _, _, size in jobs)
        for job, times, size in jobs:
            table += job.result() * times
            done += size
            if progress:
                progress(done / work)
    finally:
        pool.shutdown(cancel_futures=True)
    table[:, LOWER] -= table[:, HIGHER] + table[:, EQUAL]
    return [[int(count) for count in row] for row in np.diff(table, axis=0, prepend=0)]
