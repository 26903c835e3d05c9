"""Count every deal of two hands from one deck, by how their fronts and backs compare."""

from __future__ import annotations

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate, product

import numpy as np

from ...engine.cache import Latest
from ...engine.game import Game
from ...engine.hands import SYMBOLS, Array
from ..kept import key_of, recall_or_count
from .entries import PAIRED
from .flush_terms import FlushTerm, Plays, deck_or_all, flush_terms
from .shared_cards import DEEPEST, EMPTY_SET, ranks_only

Progress = Callable[[float], None]
"""A function that a long job calls with the share of it that is done, from 0 to 1."""

HIGHER, EQUAL, LOWER = range(3)

_MOST_THREADS = 4
# The share of the work under each first symbol falls by about this much from one to the next.
WORK_RATIO = 0.6

_recent = Latest[Array](32)
"""Recent counts, so that a run makes each only once even where nothing can be kept on disk."""


def part_of(progress: Progress | None, number: int, parts: int) -> Progress | None:
    """The progress of one of some equal parts of a job, counted from 0."""
    return progress and (lambda done: progress((number + done) / parts))


def front_places(game: Game, strengths: Array) -> Array:
    """The place of each strength among all the possible fronts, from the lowest."""
    return np.searchsorted(np.unique(game.ranking.fronts), strengths)


def by_house_way(game: Game, left_out: Array | None = None) -> Plays:
    """How the house way sets each class. `left_out` marks classes that take no part in the count."""
    decisions = game.complete_by_class()
    kept = np.arange(len(decisions.front)) if left_out is None else np.flatnonzero(~left_out)
    return Plays(kept, front_places(game, decisions.front[kept]), decisions.back[kept], np.ones_like(kept))


def count_deals(
    player: Plays, dealer: Plays, progress: Progress | None = None, deck: Array | None = None
) -> list[list[int]]:
    """The number of deals by `[back][front]`, as the player's is HIGHER, EQUAL or LOWER."""
    table = _count_or_recall(player, dealer, deck_or_all(deck), None, progress)
    # The kernel's last row and column count every back and front, and its middle row includes the first.
    table[:, LOWER] -= table[:, HIGHER] + table[:, EQUAL]
    return [[int(count) for count in row] for row in np.diff(table, axis=0, prepend=0)]


def count_by_labels(player: Plays, dealer: Plays, labels: tuple[int, ...], deck: Array) -> Array:
    """The number of deals by `[player's label, dealer's label]`. Each side's `front` holds its label."""
    return _count_or_recall(player, dealer, deck, labels, None)


def _count_or_recall(
    player: Plays, dealer: Plays, deck: Array, labels: tuple[int, ...] | None, progress: Progress | None
) -> Array:
    def count() -> list[Array]:
        return [_count(player, dealer, deck, labels, progress)]

    key = key_of("deals", *player, *dealer, deck, labels)
    return _recent.get(key, lambda: recall_or_count(key, count)[0]).copy()


def _count(
    player: Plays, dealer: Plays, deck: Array, labels: tuple[int, ...] | None, progress: Progress | None
) -> Array:
    """Run the kernel on every term, with a job for each symbol that a shared set of cards can start with."""

    def count(job: tuple[int, FlushTerm]) -> Array:
        first_symbol, term = job
        table = np.zeros_like(total)
        space = spaces.pop()
        count_pairs(term.entries, term.steps, first_symbol, bool(labels), table, *space)
        spaces.append(space)
        return table * term.suit_choices

    total = np.zeros(labels or (3, 3), dtype=np.int64)
    threads = min(os.cpu_count() or 1, _MOST_THREADS)
    with ThreadPoolExecutor(threads) as pool:
        # Numba is slow to import, so bad input is refused before this, and the terms are laid out meanwhile.
        laying_out = pool.submit(flush_terms, player, dealer, deck)
        from ..compiling import prepare
        from .kernel import count_pairs

        prepare(count_pairs, np.empty(0, dtype=PAIRED), ranks_only(), 0, False, total, *_working_space(0))
        terms = laying_out.result()
        # Fresh memory is slow to touch, so the jobs take turns with it.
        spaces = [_working_space(max(len(term.entries) for term in terms)) for _ in range(threads)]
        jobs = list(product((*range(SYMBOLS), EMPTY_SET), terms))
        work = list(accumulate(len(term.entries) * WORK_RATIO ** (first % SYMBOLS) for first, term in jobs))
        for table, done in zip(pool.map(count, jobs), work, strict=True):
            total += table
            if progress and done:
                progress(done / work[-1])
    return total


def _working_space(entries: int) -> list[Array]:
    """Room for the kernel to hold so many entries at each depth. Little of it is ever touched."""
    return [np.empty((DEEPEST + 2) * entries + 1, dtype=kind) for kind in (PAIRED, np.uint32, np.uint16)]
