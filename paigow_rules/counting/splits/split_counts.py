"""Count the wins and losses of some splits of every hand, each with its own cards out of the deck."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from ...engine.classes import hand_classes
from ...engine.hands import SYMBOLS, Array
from ...problems import PaigowError
from ..pairs.deals import WORK_RATIO, Progress
from ..pairs.entries import FRONT_PLACES, Entries, keys_of
from ..pairs.flush_terms import Plays, SideEntries, deck_or_all, groups_by_rank
from ..pairs.shared_cards import DEEPEST, EMPTY_SET
from .removed_cards import Moves, from_flushes, from_patterns
from .suit_layouts import suit_layouts

QUESTION = np.dtype([("key", np.int64), ("weight", np.int32), ("slot", np.int32)])
"""An entry, with the `slot` that its terms go to. The other side's have this form too, to share the stack."""

# Each thread keeps its own terms, which take some 250 MB.
_THREADS = 2
_LARGEST_STAKE = 1 << 35


class SplitCounts:
    """The wins and losses of each row of `asked`, against the hands of `other`.

    The rows are in order of class. One wins against a lower front and a lower back.
    """

    def __init__(
        self, asked: Plays, other: Plays, progress: Progress | None = None, deck: Array | None = None
    ) -> None:
        classes, layouts = hand_classes(), suit_layouts()
        # A question is a pattern of ranks with a front and a back. All the pattern's classes share it.
        shape = (1 << 15, FRONT_PLACES + 1, classes.patterns)
        keys = np.ravel_multi_index((asked.back, asked.front, classes.pattern[asked.hand_class]), shape)
        keys, question = np.unique(keys, return_inverse=True)
        questions = np.ones(len(keys), dtype=QUESTION)
        back, front, pattern = np.unravel_index(keys, shape)
        questions["key"] = keys_of(back, front, groups_by_rank()[pattern])

        side = SideEntries(other, deck_or_all(deck))
        questions["slot"] = np.arange(len(keys))
        self._plain = _terms(_listed(questions, side.patterns), from_patterns(), len(keys), None)[question]
        edges = np.append(0, np.cumsum(1 << layouts.groups[pattern].astype(np.int64)))
        questions["slot"], self._slots = edges[:-1], edges[question].astype(np.int32)
        listed = _listed(questions, side.corrections)
        # The next count takes the most memory.
        del side, questions, question, keys, back, front, pattern
        self._suited = _terms(listed, from_flushes(), edges[-1], progress)

        from ..compiling import prepare
        from .kernel import sum_subsets

        prepare(sum_subsets, self._suited, edges)
        sum_subsets(self._suited, edges)
        owners, starts, sizes = np.unique(asked.hand_class, return_index=True, return_counts=True)
        self._spans = np.column_stack([starts, starts + sizes, layouts.first[owners], layouts.end[owners]])

    def by_row(self) -> Array:
        """The wins and losses of each row, over all the hands of its class."""
        return self._total_by_hand(Fraction(1))[0]

    def of_best(self, win_to_loss: Fraction) -> tuple[int, int]:
        """The wins and losses when each hand takes its best row, given what a win is worth in losses.

        Of two that are worth the same, it takes the one with fewer losses.
        """
        wins, losses = self._total_by_hand(win_to_loss)[1].tolist()
        return wins, losses

    def _total_by_hand(self, win_to_loss: Fraction) -> tuple[Array, Array]:
        from ..compiling import prepare
        from .kernel import total_by_hand

        if max(win_to_loss.numerator, win_to_loss.denominator) > _LARGEST_STAKE:
            raise PaigowError(
                "too-large", "The pay and commission have too many digits to find the best play."
            )
        totals = np.zeros((len(self._slots), 2), dtype=np.int64)
        stakes = np.array([win_to_loss.numerator, win_to_loss.denominator], dtype=np.int64)
        arguments = (suit_layouts().table, self._plain, self._slots, self._suited, stakes, totals)
        prepare(total_by_hand, self._spans, *arguments)
        with ThreadPoolExecutor(_THREADS) as pool:
            parts = pool.map(lambda spans: total_by_hand(spans, *arguments), np.array_split(self._spans, 16))
            return totals, np.sum(list(parts), axis=0)


class _Listed(NamedTuple):
    """A stack that begins with `size` entries, so many of them `asking`, and has room for each thread."""

    stack: Array
    asking: int
    size: int


def _listed(questions: Array, other: Entries) -> _Listed:
    asking, size = len(questions), len(questions) + len(other.keys)
    stack = np.empty(size + _THREADS * _room_for(size), dtype=QUESTION)
    stack[:asking] = questions
    stack["key"][asking:size], stack["weight"][asking:size] = other
    return _Listed(stack, asking, size)


def _room_for(size: int) -> int:
    """The most that one thread can add to a stack. Little of it is ever touched."""
    return (DEEPEST + 1) * size + 1


def _terms(listed: _Listed, moves: Moves, slots: int, progress: Progress | None) -> Array:
    """The wins and losses in each slot, summed over every shared set of cards."""
    # Numba is slow to import, so bad input is refused before this.
    from ..compiling import prepare
    from .kernel import add_terms

    def count(first_symbol: int) -> None:
        space = spaces.pop()
        add_terms(*listed, moves, first_symbol, *space)
        spaces.append(space)

    rooms = range(listed.size, len(listed.stack), _room_for(listed.size))
    spaces = [(np.zeros(slots, np.int64), np.empty(len(listed.stack), np.uint32), room) for room in rooms]
    prepare(add_terms, *listed, moves, 0, *spaces[0])
    with ThreadPoolExecutor(_THREADS) as pool:
        for done, _ in enumerate(pool.map(count, (*range(SYMBOLS), EMPTY_SET)), 1):
            if progress:
                progress(1 - WORK_RATIO**done)
    for terms, *_ in spaces[1:]:
        np.add(spaces[0][0], terms, out=spaces[0][0])
    return spaces[0][0]
