"""The compiled loop of the exact odds. `odds_terms` explains the sum and the packing of entries.

Shared sets are visited depth first, one rank at a time. Each step keeps only the entries that hold
the set so far; filtering preserves their order of back, so nothing is sorted twice, and memory is a
few copies of the entries.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from ..engine.hands import SYMBOLS, Array
from .odds_terms import WAYS

_Function = TypeVar("_Function", bound=Callable[..., Any])

_STEPS = SYMBOLS * WAYS
_FRONTS = 91
_BACK = 0xFFFFFF00


def _compiled(function: _Function) -> _Function:
    try:
        return cast(_Function, numba.njit(nogil=True, cache=True, error_model="numpy")(function))
    except RuntimeError:
        # There is no folder to keep compiled code in, so each run compiles it afresh.
        return cast(_Function, numba.njit(nogil=True, error_model="numpy")(function))


@_compiled
def _against(entries: Array, tree: Array, exact: Array) -> tuple[int, int, int]:
    """The weighted pairs of some entries with the dealer's so far: front higher, equal, and any."""
    higher = equal = weights = 0
    for entry in entries:
        weight, front = entry >> 32, entry & 255
        below, node = 0, front
        # Slot 0 of the Fenwick tree stays empty, so a fixed number of steps needs no branch.
        for _ in range(6):
            below += tree[np.uint64(node)]
            node &= node - 1
        higher += weight * below
        equal += weight * exact[np.uint64(front)]
        weights += weight
    return higher, equal, weights * exact[_FRONTS]


@_compiled
def _admit(entries: Array, at: int, limit: int, tree: Array, exact: Array) -> int:
    """Add the dealer's entries from `at` whose back is under `limit`; return where they end."""
    while at < len(entries) and entries[np.uint64(at)] & _BACK < limit:
        weight, front = entries[np.uint64(at)] >> 32, entries[np.uint64(at)] & 255
        exact[np.uint64(front)] += weight
        exact[_FRONTS] += weight
        node = front + 1
        while node <= _FRONTS:
            tree[np.uint64(node)] += weight
            node += node & -node
        at += 1
    return at


@_compiled
def _sweep(player: Array, dealer: Array, tree: Array, exact: Array, sums: Array) -> None:
    """Count pairs into `sums[back, front]`. Backs: higher, not lower, any. Fronts: higher, equal, any."""
    tree[:] = 0
    exact[:] = 0
    sums[:] = 0
    start = at = 0
    while start < len(player):
        back, end = player[start] & _BACK, start + 1
        while end < len(player) and player[np.uint64(end)] & _BACK == back:
            end += 1
        at = _admit(dealer, at, back, tree, exact)
        found = _against(player[start:end], tree, exact)
        for front in range(3):
            sums[0, front] += found[front]
        if at < len(dealer) and dealer[at] & _BACK == back:
            at = _admit(dealer, at, back + 1, tree, exact)
            found = _against(player[start:end], tree, exact)
        for front in range(3):
            sums[1, front] += found[front]
        start = end
    _admit(dealer, at, _BACK + 1, tree, exact)
    found = _against(player, tree, exact)
    for front in range(3):
        sums[2, front] = found[front]


@_compiled
def _tally(groups: Array, choices: Array, sizes: Array) -> None:
    """How many entries can take each next step."""
    sizes[:] = 0
    for rest in groups:
        while rest:
            at = np.uint64((rest & 255) * (WAYS + 1))
            while choices[at]:
                sizes[np.uint64(choices[at] & 255)] += 1
                at += np.uint64(1)
            rest >>= 8


@_compiled
def _distribute(groups: Array, payload: Array, start: int, end: int, choices: Array, cursors: Array) -> None:
    """Copy each entry to the steps that it can take, less the ranks up to that step's."""
    for index in range(start, end):
        rest, entry = groups[np.uint64(index)], payload[np.uint64(index)]
        while rest:
            at = np.uint64((rest & 255) * (WAYS + 1))
            rest >>= 8
            while choices[at]:
                step = np.uint64(choices[at] & 255)
                to = cursors[step]
                if to >= 0:
                    groups[np.uint64(to)] = rest
                    payload[np.uint64(to)] = (entry >> 32) * (choices[at] >> 8) << 32 | entry & 0xFFFFFFFF
                    cursors[step] = to + 1
                at += np.uint64(1)


@_compiled
def count_pairs(
    groups: Array, payload: Array, players: int, choices: Array, multiplier: Array, divisor: Array, first: int
) -> Array:
    """The part of one product whose shared sets start at the symbol `first`; -1 is the empty set.

    The arrays hold the player's entries and then the dealer's. They are only read: the first step
    outgrows them, and the work goes on in a copy.
    """
    table = np.zeros((3, 3), dtype=np.int64)
    sums = np.zeros((3, 3), dtype=np.int64)
    tree, exact = np.zeros(_FRONTS + 1, dtype=np.int64), np.zeros(_FRONTS + 1, dtype=np.int64)
    sizes, cursors = np.zeros((2, _STEPS), dtype=np.int64), np.zeros((2, _STEPS), dtype=np.int64)
    waiting = [(0, players, len(groups), 1, 1)]
    at_root = True
    while waiting:
        # Later siblings are finished, so everything past `end` is free.
        start, middle, end, times, over = waiting.pop()
        if not at_root or first < 0:
            _sweep(payload[start:middle], payload[middle:end], tree, exact, sums)
            for back in range(3):
                for front in range(3):
                    table[back, front] += sums[back, front] // over * times
        _tally(groups[start:middle], choices[0], sizes[0])
        _tally(groups[middle:end], choices[1], sizes[1])
        top = end
        for step in range(_STEPS):
            cursors[0, step] = cursors[1, step] = -1
            if sizes[0, step] and sizes[1, step] and (not at_root or step // WAYS == first):
                cursors[0, step], cursors[1, step] = top, top + sizes[0, step]
                following = cursors[1, step] + sizes[1, step]
                waiting.append(
                    (top, cursors[1, step], following, times * multiplier[step], over * divisor[step])
                )
                top = following
        if top > len(groups):
            groups, payload = _grown(groups, end, 2 * top), _grown(payload, end, 2 * top)
        if top > end:
            _distribute(groups, payload, start, middle, choices[0], cursors[0])
            _distribute(groups, payload, middle, end, choices[1], cursors[1])
        at_root = False
    return table


@_compiled
def _grown(values: Array, used: int, size: int) -> Array:
    larger = np.empty(size, dtype=np.int64)
    for at in range(used):
        larger[at] = values[at]
    return larger
