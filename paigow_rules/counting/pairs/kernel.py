"""The compiled loop that counts the pairs of hands that share no card.

By inclusion-exclusion, that count is the sum over each set S of cards of (-1)^|S| times the pairs in
which both hands hold S. docs/reference/counting.md works through this on a deck of six cards.

Sets are visited depth first, one step (see `shared_cards`) at a time. Each step keeps only the entries that
hold the set so far. That preserves their order of back, so nothing is sorted twice, and memory is a few
copies of the entries.

Indexes are cast to unsigned (`_at`), which spares Numba its test for a negative index. Numba's cache
sees changes to this file only: after changing a constant that it imports, change this file too.
"""

from __future__ import annotations

import numpy as np
from numpy import uint64 as _at

from ...engine.hands import Array
from ..compiling import compiled
from .entries import FRONT_PLACES, GROUP_BITS, GROUPS
from .shared_cards import DEALER, PLAYER, STEPS, STEPS_A_RANK, StepTable

EMPTY_SET = -1

# A table of counts has a row for each test of the player's back, and a column for each of the front.
BACK_HIGHER, BACK_NOT_LOWER, ANY_BACK = range(3)
FRONT_HIGHER, FRONT_EQUAL, ANY_FRONT = range(3)

_ABOVE_EVERY_BACK = 1 << 15
_TOTAL = FRONT_PLACES
_TREE_DEPTH = 6


@compiled
def count_pairs(
    player: Array,
    dealer: Array,
    steps: StepTable,
    first_symbol: int,
    by_label: bool,
    table: Array,
    stack: Array,
) -> Array:
    """Add to `table` the terms of the sets whose lowest card has `first_symbol`, or of the EMPTY_SET.

    `by_label` takes each entry's front for a label, and counts the pairs of each two labels. `stack` is
    working space. It comes back, perhaps grown, because fresh memory is slow to touch.
    """
    sums = np.zeros_like(table)
    tree, at_front = np.zeros(FRONT_PLACES + 1, dtype=np.int64), np.zeros(FRONT_PLACES + 1, dtype=np.int64)
    sizes, cursors = np.zeros((2, STEPS), dtype=np.int64), np.zeros((2, STEPS), dtype=np.int64)
    # A set that waits its turn has the player's entries at stack[start:middle], and the dealer's up to `end`.
    waiting = [(0, 0, 0, 1, 1)]
    at_root = True
    while waiting:
        start, middle, end, multiplier, divisor = waiting.pop()
        mine, theirs = (player, dealer) if at_root else (stack[start:middle], stack[middle:end])
        is_counted = not at_root or first_symbol == EMPTY_SET
        if is_counted and by_label:
            _count_by_label(mine, theirs, tree, at_front, multiplier, divisor, table)
        elif is_counted:
            _count_by_strength(mine, theirs, tree, at_front, sums)
            for row in range(table.shape[0]):
                for column in range(table.shape[1]):
                    table[row, column] += sums[row, column] // divisor * multiplier

        count_by_step(mine, steps.moves[PLAYER], sizes[PLAYER])
        count_by_step(theirs, steps.moves[DEALER], sizes[DEALER])
        # Later siblings are finished, so the stack is free past `end`.
        top = end
        for step in range(STEPS):
            cursors[PLAYER, step] = cursors[DEALER, step] = -1
            wanted = not at_root or step // STEPS_A_RANK == first_symbol
            if wanted and sizes[PLAYER, step] and sizes[DEALER, step]:
                split = top + sizes[PLAYER, step]
                stop = split + sizes[DEALER, step]
                cursors[PLAYER, step], cursors[DEALER, step] = top, split
                scale = multiplier * steps.multiplier[step], divisor * steps.divisor[step]
                waiting.append((top, split, stop, scale[0], scale[1]))
                top = stop
        if top > len(stack):
            stack = grown(stack, end, top + top // 2)
        if top > end:
            _distribute(mine, steps.moves[PLAYER], cursors[PLAYER], stack)
            _distribute(theirs, steps.moves[DEALER], cursors[DEALER], stack)
        at_root = False
    return stack


@compiled
def count_by_step(entries: Array, moves: Array, sizes: Array) -> None:
    """Put in `sizes` how many entries can take each next step."""
    sizes[:] = 0
    for entry in entries:
        queue = entry["groups"]
        while queue:
            group, choice = _at(queue & (GROUPS - 1)), _at(0)
            queue >>= GROUP_BITS
            while moves[group, choice]["factor"]:
                sizes[moves[group, choice]["step"]] += 1
                choice += _at(1)


@compiled
def _distribute(entries: Array, moves: Array, cursors: Array, stack: Array) -> None:
    """Copy each entry to the steps that it can take. A copy keeps only the groups above that step's."""
    for entry in entries:
        queue, weight, back, front = entry["groups"], entry["weight"], entry["back"], entry["front"]
        while queue:
            group, choice = _at(queue & (GROUPS - 1)), _at(0)
            queue >>= GROUP_BITS
            while moves[group, choice]["factor"]:
                step, factor = moves[group, choice]["step"], moves[group, choice]["factor"]
                cursor = cursors[step]
                if cursor >= 0:
                    copy = stack[_at(cursor)]
                    copy["groups"], copy["weight"] = queue, weight * factor
                    copy["back"], copy["front"] = back, front
                    cursors[step] = cursor + 1
                choice += _at(1)


@compiled
def grown(stack: Array, used: int, size: int) -> Array:
    larger = np.empty(size, dtype=stack.dtype)
    for at in range(used):
        larger[at] = stack[at]
    return larger


@compiled
def _count_by_label(
    player: Array, dealer: Array, mine: Array, theirs: Array, multiplier: int, divisor: int, table: Array
) -> None:
    """Add all pairs of two lists to `table`, by their labels. `mine` and `theirs` are working space."""
    mine[:] = 0
    theirs[:] = 0
    for entry in player:
        mine[_at(entry["front"])] += entry["weight"]
    for entry in dealer:
        theirs[_at(entry["front"])] += entry["weight"]
    for row in range(table.shape[0]):
        for column in range(table.shape[1] if mine[row] else 0):
            if theirs[column]:
                table[row, column] += mine[row] * theirs[column] // divisor * multiplier


@compiled
def _count_by_strength(player: Array, dealer: Array, tree: Array, at_front: Array, sums: Array) -> None:
    """Count all pairs of two lists into `sums`, by walking up their backs together.

    The dealer's entries are admitted as the walk passes their backs: `at_front` holds their weight at each
    front, and the Fenwick `tree` their weight below each front.
    """
    tree[:] = 0
    at_front[:] = 0
    sums[:] = 0
    start = admitted = 0
    while start < len(player):
        back, end = player[start]["back"], start + 1
        while end < len(player) and player[_at(end)]["back"] == back:
            end += 1
        admitted = admit(dealer, admitted, back, tree, at_front)
        found = _pairs_with_admitted(player[start:end], tree, at_front)
        for front in range(3):
            sums[BACK_HIGHER, front] += found[front]
        if admitted < len(dealer) and dealer[admitted]["back"] == back:
            admitted = admit(dealer, admitted, back + 1, tree, at_front)
            found = _pairs_with_admitted(player[start:end], tree, at_front)
        for front in range(3):
            sums[BACK_NOT_LOWER, front] += found[front]
        start = end
    admit(dealer, admitted, _ABOVE_EVERY_BACK, tree, at_front)
    found = _pairs_with_admitted(player, tree, at_front)
    for front in range(3):
        sums[ANY_BACK, front] = found[front]


@compiled
def admit(entries: Array, at: int, limit: int, tree: Array, at_front: Array) -> int:
    """Admit the dealer's entries from `at` whose back is under `limit`; return where they end."""
    while at < len(entries) and entries[_at(at)]["back"] < limit:
        weight, front = entries[_at(at)]["weight"], entries[_at(at)]["front"]
        at_front[_at(front)] += weight
        at_front[_TOTAL] += weight
        node = front + 1
        while node <= FRONT_PLACES:
            tree[_at(node)] += weight
            node += node & -node
        at += 1
    return at


@compiled
def _pairs_with_admitted(entries: Array, tree: Array, at_front: Array) -> tuple[int, int, int]:
    """The pairs of some entries with those admitted so far: FRONT_HIGHER, FRONT_EQUAL and ANY_FRONT."""
    higher = equal = weights = 0
    for entry in entries:
        weight, front = entry["weight"], entry["front"]
        higher += weight * weight_below(tree, front)
        equal += weight * at_front[_at(front)]
        weights += weight
    return higher, equal, weights * at_front[_TOTAL]


@compiled
def weight_below(tree: Array, front: int) -> int:
    """The weight of the admitted entries whose front is lower than this one."""
    below, node = 0, front + 0
    # Slot 0 of the tree stays empty, so a fixed number of steps needs no branch.
    for _ in range(_TREE_DEPTH):
        below += tree[_at(node)]
        node &= node - 1
    return below
