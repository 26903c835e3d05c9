"""The compiled loops that count, for each single hand and split, the hands that it beats and loses to.

The walk over shared sets is that of `pairs.kernel`. The difference is that each term is kept apart, in the
*slot* of the question that it answers. docs/reference/counting.md has the method.

Terms may overflow their 32 bits. Their sums are counts under 54 million, and so come out right.
Numba's cache sees changes to this file only: after changing what it imports, change this file too.
"""

from __future__ import annotations

import numpy as np
from numpy import uint64 as _at

from ...engine.hands import Array
from ..compiling import compiled
from ..pairs.entries import FRONT_PLACES, GROUP_BITS, GROUPS
from ..pairs.kernel import EMPTY_SET, admit, count_by_step, grown, weight_below
from ..pairs.shared_cards import STEPS, STEPS_A_RANK
from .removed_cards import ASKING, OTHER

_LOW_BITS = (1 << 32) - 1


@compiled
def add_terms(
    asking: Array, other: Array, moves: Array, first_symbol: int, terms: Array, stack: Array
) -> Array:
    """Add to `terms[slot]` the wins and losses of each set whose lowest card has `first_symbol`."""
    tree, at_front, below = np.zeros((3, FRONT_PLACES + 1), dtype=np.int64)
    sizes, cursors = np.zeros((2, STEPS), dtype=np.int64), np.zeros((2, STEPS), dtype=np.int64)
    waiting = [(0, 0, 0)]
    at_root = True
    while waiting:
        start, middle, end = waiting.pop()
        mine, theirs = (asking, other) if at_root else (stack[start:middle], stack[middle:end])
        if not at_root or first_symbol == EMPTY_SET:
            _answer(mine, theirs, tree, at_front, below, terms)
        count_by_step(mine, moves[ASKING], sizes[ASKING])
        count_by_step(theirs, moves[OTHER], sizes[OTHER])
        top = end
        for step in range(STEPS):
            cursors[ASKING, step] = cursors[OTHER, step] = -1
            wanted = not at_root or step // STEPS_A_RANK == first_symbol
            if wanted and sizes[ASKING, step] and sizes[OTHER, step]:
                split = top + sizes[ASKING, step]
                cursors[ASKING, step], cursors[OTHER, step] = top, split
                waiting.append((top, split, split + sizes[OTHER, step]))
                top = split + sizes[OTHER, step]
        if top > len(stack):
            stack = grown(stack, end, top + top // 8)
        if top > end:
            _distribute(mine, moves[ASKING], cursors[ASKING], stack)
            _distribute(theirs, moves[OTHER], cursors[OTHER], stack)
        at_root = False
    return stack


@compiled
def _distribute(entries: Array, moves: Array, cursors: Array, stack: Array) -> None:
    """Copy each entry to the steps that it can take. A marked step sets that rank's bit in its slot."""
    for entry in entries:
        queue, weight, slot, bit = entry["groups"], entry["weight"], entry["slot"], entry["bit"] + 0
        back, front = entry["back"], entry["front"]
        while queue:
            group, choice = _at(queue & (GROUPS - 1)), _at(0)
            queue >>= GROUP_BITS
            while moves[group, choice]["factor"]:
                move = moves[group, choice]
                cursor = cursors[move["step"]]
                if cursor >= 0:
                    copy, scaled = stack[_at(cursor)], weight * move["factor"]
                    copy["weight"] = scaled if move["divisor"] == 1 else scaled // move["divisor"]
                    copy["groups"], copy["back"], copy["front"] = queue, back, front
                    copy["slot"], copy["bit"] = slot + bit * move["marks"], bit >> 1
                    cursors[move["step"]] = cursor + 1
                choice += _at(1)
            bit >>= 1


@compiled
def _answer(asking: Array, other: Array, tree: Array, at_front: Array, below: Array, terms: Array) -> None:
    """Add one shared set's terms. A split beats a lower front and back, and loses where neither is lower."""
    tree[:] = 0
    at_front[:] = 0
    below[:] = 0
    for entry in other:
        below[_at(entry["front"] + 1)] += entry["weight"]
    for front in range(FRONT_PLACES):
        below[front + 1] += below[front]
    admitted = 0
    for entry in asking:
        if admitted < len(other) and other[_at(admitted)]["back"] < entry["back"]:
            admitted = admit(other, admitted, entry["back"], tree, at_front)
        wins, slot = weight_below(tree, entry["front"]), _at(entry["slot"])
        losses = below[FRONT_PLACES] - below[_at(entry["front"])] - at_front[FRONT_PLACES] + wins
        terms[slot, 0] += entry["weight"] * wins
        terms[slot, 1] += entry["weight"] * losses


@compiled
def sum_subsets(terms: Array, edges: Array) -> None:
    """Within each question's slots, make each hold the sum over all subsets of its bits."""
    for question in range(len(edges) - 1):
        own, bit = terms[edges[question] : edges[question + 1]], 1
        while bit < len(own):
            for slot in range(len(own)):
                if slot & bit:
                    own[_at(slot), 0] += own[_at(slot ^ bit), 0]
                    own[_at(slot), 1] += own[_at(slot ^ bit), 1]
            bit *= 2


@compiled
def total_by_hand(
    spans: Array, layouts: Array, plain: Array, slots: Array, suited: Array, stakes: Array, totals: Array
) -> Array:
    """Add up each row's wins and losses in `totals`, and return those of each hand's best row.

    A span is one class: where its rows start and end, and its `layouts`. `plain` and `slots` are by row.
    """
    best = np.zeros(2, dtype=np.int64)
    for first_row, end_row, first_layout, end_layout in spans:
        for layout in layouts[first_layout:end_layout]:
            most, best_wins, best_losses, times = -(1 << 62), 0, 0, layout[4]
            for row in range(first_row, end_row):
                wins, losses = plain[_at(row), 0] + 0, plain[_at(row), 1] + 0
                for suit in range(4):
                    slot = _at(slots[_at(row)] + layout[suit])
                    wins, losses = wins + suited[slot, 0], losses + suited[slot, 1]
                wins, losses = wins & _LOW_BITS, losses & _LOW_BITS
                totals[_at(row), 0] += times * wins
                totals[_at(row), 1] += times * losses
                value = wins * stakes[0] - losses * stakes[1]
                if value > most or (value == most and losses < best_losses):
                    most, best_wins, best_losses = value, wins, losses
            best[0] += times * best_wins
            best[1] += times * best_losses
    return best
