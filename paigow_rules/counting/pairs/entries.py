"""The record that the kernel counts with: some hands of one class, and how they are set."""

from __future__ import annotations

import numpy as np

from ...engine.classes import group_states
from ...engine.hands import Array

ENTRY = np.dtype([("groups", np.int64), ("weight", np.int32), ("back", np.int16), ("front", np.int16)])
"""
groups  The hand's groups of equal rank, lowest first, as a queue of GROUP_BITS each. 0 is no group.
weight  How many hands this stands for. A correction may be negative.
back    The strength of the back.
front   The place of the front among the FRONT_PLACES, from the lowest.
"""

FRONT_PLACES = 91
STATES = 16
"""A group is `symbol * STATES + state`, with the state that `group_states` gives it."""
GROUP_BITS = 8
GROUPS = 1 << GROUP_BITS


def group_queues(cards: Array, in_flush: Array | bool) -> Array:
    """Pack the groups of each arranged hand into one integer, for the `groups` of an ENTRY."""
    states = group_states(cards, in_flush)
    groups = cards // 4 * STATES + states
    queues = np.zeros(cards.shape[1], dtype=np.int64)
    for at in reversed(range(7)):
        queues = np.where(states[at] > 0, queues * GROUPS + groups[at], queues)
    return queues


def make_entries(queues: Array, hand: Array, weight: Array, back: Array, front: Array) -> Array:
    """Make entries in order of back, and join those that differ only in weight. `hand` indexes `queues`."""
    keys = (back.astype(np.int64) * (FRONT_PLACES + 1) + front) * len(queues) + hand
    order = np.argsort(keys)
    starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
    totals = np.add.reduceat(weight[order], starts) if len(starts) else weight
    kept = order[starts[totals != 0]]
    entries = np.empty(len(kept), dtype=ENTRY)
    entries["groups"], entries["back"], entries["front"] = queues[hand[kept]], back[kept], front[kept]
    entries["weight"] = totals[totals != 0]
    return entries
