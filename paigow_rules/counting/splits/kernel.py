"""The compiled loops that count, for each single hand and split, the hands that it beats and loses to.

The walk over shared sets is that of `pairs.kernel`. The difference is that each term is kept apart, in the
*slot* of the question that it answers. docs/reference/counting.md has the method.

A term is one integer: its wins, plus its losses shifted up by 32 bits. Terms may overflow, but
their sums are well within 31 bits and a sign, and so come out right.
Numba's cache sees changes to this file only: after changing what it imports, change this file too.
"""

from __future__ import annotations

import numpy as np
from numpy import uint64 as _at

from ...engine.hands import JOKER_SYMBOL, SYMBOLS, Array
from ..compiling import compiled, inner, int64
from ..pairs.entries import BACK_SHIFT, FRONT_PLACES, STATE_BITS, STATES
from ..pairs.kernel import FIND_HOLDERS, TREE_NODES, add_weight, find_holders, front_of, weight_below
from ..pairs.shared_cards import EMPTY_SET
from .removed_cards import ASKING, OTHER, POINT, Moves

_ONE_A_RANK = sum(1 << rank * STATE_BITS for rank in range(JOKER_SYMBOL))


@compiled
def add_terms(
    stack: Array,
    asking: int,
    size: int,
    moves: Moves,
    first_symbol: int,
    terms: Array,
    holders: Array,
    room: int,
) -> None:
    """Add to `terms[slot]` the wins and losses of each set whose lowest card has `first_symbol`.

    The stack begins with `size` entries: those that are `asking`, and then the other side's. Threads
    share those, and each works in its own `room` further on.
    """
    work = np.zeros((2, TREE_NODES), dtype=np.int64)
    if first_symbol == EMPTY_SET:
        _answer(stack, int64(0), asking, size, room, work, terms)
        return
    # A task has the asking entries stack[start:middle], the other side's up to `end`, and so many holders.
    waiting = [(0, asking, size, first_symbol, FIND_HOLDERS, 0, 0)]
    while len(waiting):
        start, middle, end, symbol, step, mine, theirs = waiting.pop()
        if step == FIND_HOLDERS:
            if start and symbol + 1 < SYMBOLS:
                waiting.append((start, middle, end, symbol + 1, FIND_HOLDERS, 0, 0))
            mine = find_holders(stack, start, middle, symbol, holders)
            theirs = find_holders(stack, middle, end, symbol, holders) if mine else 0
            asks = _states_held(stack, holders, start, mine, symbol) if theirs else 0
            has = _states_held(stack, holders, middle, theirs, symbol)
            for step in range(moves.takers.shape[1]):
                if asks & moves.takers[symbol, step, ASKING] and has & moves.takers[symbol, step, OTHER]:
                    waiting.append((start, middle, end, symbol, step, mine, theirs))
            continue
        factors, top = moves.factors[symbol, step], end if start else room
        split = _asking_step(stack, holders, start, mine, symbol, factors, moves.marked[symbol, step], top)
        stop = _other_step(stack, holders, middle, theirs, symbol, factors, split)
        if stop > split:
            _answer(stack, top, split, stop, stop, work, terms)
            if symbol + 1 < SYMBOLS:
                waiting.append((top, split, stop, symbol + 1, FIND_HOLDERS, 0, 0))


@inner
def _states_held(stack: Array, holders: Array, start: int, held: int, symbol: int) -> int:
    """A bit for each state in which the holders have a symbol."""
    states = 0
    for at in range(start, start + held):
        states |= 1 << (stack[holders[_at(at)]]["key"] >> symbol * STATE_BITS & STATES - 1)
    return states


@inner
def _asking_step(
    stack: Array, holders: Array, start: int, held: int, symbol: int, factors: Array, marked: int, top: int
) -> int:
    """Put on the stack the holders that can take a step. A marked step sets that rank's bit in its slot."""
    shift = symbol * STATE_BITS
    above = _ONE_A_RANK & -STATES << shift
    for at in range(start, start + held):
        entry = stack[holders[_at(at)]]
        key, slot = entry["key"], entry["slot"]
        weight = entry["weight"] * factors[ASKING, _at(key >> shift & STATES - 1)]
        # The product adds up a 1 for each higher rank that the hand holds.
        higher = ((key | key >> 1 | key >> 2) & above) * _ONE_A_RANK >> (JOKER_SYMBOL - 1) * STATE_BITS
        copy = stack[_at(top)]
        copy["key"], copy["weight"], copy["slot"] = key, weight, slot + (marked << (higher & STATES - 1))
        top += weight != 0
    return top


@inner
def _other_step(
    stack: Array, holders: Array, start: int, held: int, symbol: int, factors: Array, top: int
) -> int:
    """The same for the other side. A copy keeps only the higher groups, and like copies are joined."""
    shift, last, weight = symbol * STATE_BITS, -1, 0
    for at in range(start, start + held):
        entry = stack[holders[_at(at)]]
        key, state = entry["key"] & -STATES << shift, _at(entry["key"] >> shift & STATES - 1)
        top += (key != last) & (weight != 0)
        scaled = entry["weight"] * factors[OTHER, state] + (1 << POINT - 1) >> POINT
        weight, last = (weight & -int64(key == last)) + scaled, key
        copy = stack[_at(top)]
        copy["key"], copy["weight"] = key, weight
    return top + (weight != 0)


@inner
def _answer(stack: Array, start: int, middle: int, end: int, top: int, work: Array, terms: Array) -> None:
    """Add one shared set's terms. A split beats a lower front and back, and loses where neither is lower."""
    tree, not_lower = work[0], work[1]
    for node in range(TREE_NODES):
        tree[node] = not_lower[node] = 0
    for at in range(middle, end):
        not_lower[_at(front_of(stack[_at(at)]["key"]))] += stack[_at(at)]["weight"]
    total = 0
    for front in range(FRONT_PLACES, -1, -1):
        total += not_lower[_at(front)]
        not_lower[_at(front)] = total
    other, passed = middle, 0
    for at in range(start, middle):
        entry = stack[_at(at)]
        front, back = front_of(entry["key"]), entry["key"] & -1 << BACK_SHIFT
        while other < end and stack[_at(other)]["key"] < back:
            weight = int64(stack[_at(other)]["weight"])
            add_weight(tree, front_of(stack[_at(other)]["key"]), weight)
            other, passed = other + 1, passed + weight
        wins = weight_below(tree, front)
        stack[_at(at - start + top)]["key"] = wins + (not_lower[_at(front)] - passed + wins << 32)
    # Slots are seldom in the processor's cache. In a loop as short as this, it fetches many at a time.
    for at in range(start, middle):
        entry = stack[_at(at)]
        terms[_at(entry["slot"])] += entry["weight"] * stack[_at(at - start + top)]["key"]


@compiled
def sum_subsets(terms: Array, edges: Array) -> None:
    """Within each question's slots, make each hold the sum over all subsets of its bits."""
    for question in range(len(edges) - 1):
        start, size, bit = edges[question], edges[question + 1] - edges[question], 1
        while bit < size:
            slot = bit
            while slot < size:
                terms[_at(start + slot)] += terms[_at(start + slot - bit)]
                slot = slot + 1 | bit
            bit *= 2


@compiled
def total_by_hand(
    spans: Array, layouts: Array, plain: Array, slots: Array, suited: Array, stakes: Array, totals: Array
) -> tuple[int, int]:
    """Add up each row's wins and losses in `totals`, and return those of each hand's best row.

    A span is one class: where its rows start and end, and its `layouts`. `plain` and `slots` are by row.
    """
    all_wins = all_losses = 0
    for span in range(len(spans)):
        for layout in range(spans[span, 2], spans[span, 3]):
            most, best_wins, best_losses, times = -(1 << 62), 0, 0, layouts[layout, 4]
            for row in range(spans[span, 0], spans[span, 1]):
                both = plain[_at(row)]
                for suit in range(4):
                    both += suited[_at(slots[_at(row)] + layouts[_at(layout), suit])]
                losses = both + (1 << 31) >> 32
                wins = both - (losses << 32)
                totals[_at(row), 0] += times * wins
                totals[_at(row), 1] += times * losses
                value = wins * stakes[0] - losses * stakes[1]
                if value > most or (value == most and losses < best_losses):
                    most, best_wins, best_losses = value, wins, losses
            all_wins, all_losses = all_wins + times * best_wins, all_losses + times * best_losses
    return all_wins, all_losses
