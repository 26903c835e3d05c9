"""The compiled loop that counts the pairs of hands that share no card.

By inclusion-exclusion, that count is the sum over each set S of cards of (-1)^|S| times the pairs in
which both hands hold S. docs/reference/counting.md works through this on a deck of six cards.

Sets are visited depth first, one step (see `shared_cards`) at a time. Each step keeps only the entries that
hold the set so far, and puts them on a stack after those of the step before. That preserves their order of
back, so nothing is sorted twice.

The loops that pick entries have no branch, since a processor would guess it wrongly half the time. They write
every entry, and move on only past one that is kept; `x & -truth` is x where the truth holds, and otherwise 0.
Indexes are cast to unsigned (`_at`), which spares Numba its test for a negative index. Numba's cache
sees changes to this file only: after changing a constant that it imports, change this file too.
"""

from __future__ import annotations

import numpy as np
from numpy import uint64 as _at

from ...engine.hands import SYMBOLS, Array
from ..compiling import compiled, inner, int64
from .entries import BACK_SHIFT, FRONT_BITS, FRONT_PLACES, FRONT_SHIFT, STATE_BITS, STATES
from .shared_cards import DEALER, EMPTY_SET, PLAYER, StepTable

FIND_HOLDERS = -1
"""In place of a step: the task of finding which entries have a symbol, and which steps they can take."""

_TREE_DEPTH = 7


def _path_up(front: int) -> list[int]:
    """The nodes of a Fenwick tree that cover a front. Spare nodes, never read, make all paths as long."""
    path = [front + 1]
    while path[-1] + (path[-1] & -path[-1]) <= FRONT_PLACES:
        path.append(path[-1] + (path[-1] & -path[-1]))
    return [*path, *range(FRONT_PLACES + 1 + len(path), TREE_NODES)]


TREE_NODES = FRONT_PLACES + 1 + _TREE_DEPTH
_PATHS_UP = np.array([_path_up(front) for front in range(FRONT_PLACES + 1)], dtype=np.uint8)


@compiled
def count_pairs(
    entries: Array,
    steps: StepTable,
    first_symbol: int,
    by_label: bool,
    table: Array,
    stack: Array,
    holders: Array,
    states: Array,
) -> None:
    """Add to `table` the terms of the sets whose lowest card has `first_symbol`, or of the EMPTY_SET.

    `by_label` takes each entry's front for a label, and counts the pairs of each two labels. `stack`,
    `holders` and `states` are working space, with room for the entries at each depth.
    """
    work = np.zeros((3, TREE_NODES), dtype=np.int64)
    size = _joined(entries, int64(0), len(entries), int64(0), stack, int64(0))
    # A task has the entries stack[start:end]. The places of those `held` with its symbol are in `holders`.
    waiting = [(0, size, first_symbol, FIND_HOLDERS, 0, 1, 1)]
    while len(waiting):
        start, end, symbol, step, held, multiplier, divisor = waiting.pop()
        if symbol == EMPTY_SET:
            end, stop = start, end
        elif step == FIND_HOLDERS:
            if start and symbol + 1 < SYMBOLS:
                waiting.append((start, end, symbol + 1, FIND_HOLDERS, 0, multiplier, divisor))
            held = find_holders(stack, start, end, symbol, holders)
            every = _note_states(stack, holders, states, start, held, symbol)
            for step in range(steps.takers.shape[1]):
                mine, theirs = steps.takers[symbol, step, PLAYER], steps.takers[symbol, step, DEALER]
                if every & mine and every >> STATES & theirs:
                    scale = multiplier * steps.multiplier[symbol, step], divisor * steps.divisor[symbol, step]
                    waiting.append((start, end, symbol, step, held, scale[0], scale[1]))
            continue
        else:
            wanted = steps.takers[symbol, step, PLAYER] | steps.takers[symbol, step, DEALER] << STATES
            held = _find_takers(holders, states, start, held, wanted, end)
            stop = _take_step(stack, holders, end, held, symbol, steps.factors[symbol, step], end)
            if symbol + 1 < SYMBOLS:
                waiting.append((end, stop, symbol + 1, FIND_HOLDERS, 0, multiplier, divisor))
        top = _joined(stack, end, stop, int64(FRONT_SHIFT), stack, stop)
        if by_label:
            _count_by_label(stack, stop, top, multiplier, divisor, table)
        else:
            _count_by_strength(stack, stop, top, work, multiplier, divisor, table)


@inner
def find_holders(stack: Array, start: int, end: int, symbol: int, holders: Array) -> int:
    """List in `holders`, from `start` on, the places of the entries that have a symbol. Returns how many."""
    wanted, found = (STATES - 1) << symbol * STATE_BITS, start
    for at in range(start, end):
        holders[_at(found)] = at
        found += stack[_at(at)]["key"] & wanted != 0
    return found - start


@inner
def _note_states(stack: Array, holders: Array, states: Array, start: int, held: int, symbol: int) -> int:
    """Note in `states` a bit for each holder's state, in a byte for each side. Returns all their bits."""
    every = 0
    for at in range(start, start + held):
        entry = stack[holders[_at(at)]]
        sides = int64(entry["player"] != 0) | int64(entry["dealer"] != 0) << STATES
        states[_at(at)] = own = sides << (entry["key"] >> symbol * STATE_BITS & STATES - 1)
        every |= own
    return every


@inner
def _find_takers(holders: Array, states: Array, start: int, held: int, wanted: int, top: int) -> int:
    """List again, from `top` on, the holders that are in any of the `wanted` states. Returns how many."""
    found = top
    for at in range(start, start + held):
        holders[_at(found)] = holders[_at(at)]
        found += states[_at(at)] & wanted != 0
    return found - top


@inner
def _take_step(
    stack: Array, holders: Array, start: int, held: int, symbol: int, factors: Array, top: int
) -> int:
    """Put some holders on the stack, as they are after a step. Returns where they end.

    A copy keeps only the groups above the step's, and copies that are then alike are joined.
    """
    shift, last, mine, theirs = symbol * STATE_BITS, -1, 0, 0
    for at in range(start, start + held):
        entry = stack[holders[_at(at)]]
        key, state = entry["key"] & -STATES << shift, _at(entry["key"] >> shift & STATES - 1)
        top += (key != last) & (mine | theirs != 0)
        same, last = -int64(key == last), key
        mine = (mine & same) + entry["player"] * factors[PLAYER, state]
        theirs = (theirs & same) + entry["dealer"] * factors[DEALER, state]
        copy = stack[_at(top)]
        copy["key"], copy["player"], copy["dealer"] = key, mine, theirs
    return top + (mine | theirs != 0)


@inner
def _joined(entries: Array, start: int, end: int, ignored: int, stack: Array, top: int) -> int:
    """Put entries on the stack, joined where only some low bits of their keys differ. Returns their end."""
    last, mine, theirs = -1, 0, 0
    for at in range(start, end):
        entry = entries[_at(at)]
        key = entry["key"] & -1 << ignored
        top += (key != last) & (mine | theirs != 0)
        same, last = -int64(key == last), key
        mine, theirs = (mine & same) + entry["player"], (theirs & same) + entry["dealer"]
        copy = stack[_at(top)]
        copy["key"], copy["player"], copy["dealer"] = key, mine, theirs
    return top + (mine | theirs != 0)


@inner
def _count_by_label(plays: Array, start: int, end: int, multiplier: int, divisor: int, table: Array) -> None:
    """Add all pairs to `table`, by their labels. `plays` has one entry for each label."""
    for row in range(start, end):
        mine = plays[row]
        for column in range(start, end if mine["player"] else start):
            theirs = plays[column]
            if theirs["dealer"]:
                pairs = int64(mine["player"]) * theirs["dealer"] // divisor * multiplier
                table[front_of(mine["key"]), front_of(theirs["key"])] += pairs


@inner
def _count_by_strength(
    plays: Array, start: int, end: int, work: Array, multiplier: int, divisor: int, table: Array
) -> None:
    """Add all pairs of some plays to `table`, by walking up their backs, and within a back up their fronts.

    `plays` has one entry for each back and front.
    The table's rows are for a player's back that is higher, not lower, or any; its columns for a front that
    is higher, equal, or any. `tree` and `at_front` hold the dealer's weight that has been passed, and
    `theirs_tied` that of this back.
    """
    tree, at_front, mine_at_front = work[0], work[1], work[2]
    for node in range(TREE_NODES):
        tree[node] = at_front[node] = mine_at_front[node] = 0
    last, passed, mine_tied, theirs_tied = -1, 0, 0, 0
    over_lower = over_equal = over_any = tied_higher = tied_equal = tied_lower = 0
    for at in range(start, end):
        play = plays[_at(at)]
        mine, theirs = int64(play["player"]), int64(play["dealer"])
        back, front = play["key"] >> BACK_SHIFT, front_of(play["key"])
        same, last = -int64(back == last), back
        mine_tied, theirs_tied = mine_tied & same, theirs_tied & same
        over_lower += mine * weight_below(tree, front)
        over_equal += mine * at_front[_at(front)]
        over_any += mine * passed
        tied_higher += mine * theirs_tied
        tied_equal += mine * theirs
        tied_lower += mine_tied * theirs
        if theirs:
            add_weight(tree, front, theirs)
            at_front[_at(front)] += theirs
        mine_at_front[_at(front)] += mine
        passed, mine_tied, theirs_tied = passed + theirs, mine_tied + mine, theirs_tied + theirs
    higher = equal = all_mine = below = 0
    for front in range(FRONT_PLACES + 1):
        higher += mine_at_front[front] * below
        equal += mine_at_front[front] * at_front[front]
        all_mine, below = all_mine + mine_at_front[front], below + at_front[front]
    sums = (
        (over_lower - tied_higher, over_equal, over_any - tied_higher),
        (over_lower, over_equal + tied_equal, over_any + tied_equal + tied_lower),
        (higher, equal, all_mine * passed),
    )
    for row in range(3):
        for column in range(3):
            table[row, column] += sums[row][column] // divisor * multiplier


@inner
def front_of(key: int) -> int:
    return key >> FRONT_SHIFT & (1 << FRONT_BITS) - 1


@inner
def add_weight(tree: Array, front: int, weight: int) -> None:
    for depth in range(_TREE_DEPTH):
        tree[_PATHS_UP[_at(front), depth]] += weight


@inner
def weight_below(tree: Array, front: int) -> int:
    """The weight in a Fenwick tree of the fronts that are lower than this one."""
    below, node = 0, front + 0
    # Node 0 stays empty, so a fixed number of steps needs no branch.
    for _ in range(_TREE_DEPTH - 1):
        below += tree[_at(node)]
        node &= node - 1
    return below
