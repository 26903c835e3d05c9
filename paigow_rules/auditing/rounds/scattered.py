"""Find out whether any round lies in several of a log's blocks, and sort the rows so that none does.

What has to wait is kept in a temporary file, so that a large log needs little memory in any order.
"""

from __future__ import annotations

import pickle
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from tempfile import SpooledTemporaryFile
from typing import Generic, TypeVar
from weakref import finalize

import numpy as np

from ...engine.hands import Array
from ...logs.blocks import Block
from .links import SURE_KEYS, Kinship, beyond_chance, connected, number_and_time, same_cards, sharing
from .marks import Marks, repeats

_T = TypeVar("_T")
_MOST_IN_MEMORY = 1 << 21
_ROWS_IN_A_PILE = 1 << 14
_NEARBY_RUNS = 100


class _Piles(Generic[_T]):
    """Numbered piles of things that wait in a temporary file."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_MOST_IN_MEMORY)  # noqa: SIM115
        finalize(self, self._file.close)
        self.places: dict[int, list[int]] = defaultdict(list)

    def add(self, thing: _T, pile: int = 0) -> None:
        self.places[pile].append(self._file.seek(0, 2))
        pickle.dump(thing, self._file)

    def each(self, pile: int = 0) -> Iterator[_T]:
        for place in self.places[pile]:
            self._file.seek(place)
            yield pickle.load(self._file)


class LogIndex:
    """The marks of each block of a log."""

    def __init__(self) -> None:
        self._marks = _Piles[Marks]()
        self.blocks = 0

    def add(self, marks: Marks) -> None:
        self._marks.add(marks)
        self.blocks += 1

    def is_scattered(self) -> bool:
        """Whether runs in different blocks may be one round."""
        return self.blocks > 1 and (self._has_places_apart() or self._has_cards_apart())

    def _has_places_apart(self) -> bool:
        places = self._in_several_blocks(lambda marks: marks.place)
        if not len(places):
            return False
        return len(self._in_several_blocks(number_and_time)) > 0 or any(
            _among(marks.place[marks.cards == 0], places).any() for marks in self._marks.each()
        )

    def _has_cards_apart(self) -> bool:
        repeated = self._in_several_blocks(lambda marks: marks.cards)
        parts, blocks, places, runs = [], [], [], 0
        for number, marks in enumerate(self._marks.each()):
            found = np.flatnonzero(_among(marks.cards, repeated))
            parts.append(marks.take(found))
            blocks.append(np.full(len(found), number))
            places.append(found + runs)
            runs += len(marks.rows)
        marks = Marks(*map(np.concatenate, zip(*parts, strict=True)))
        block, place = np.concatenate(blocks), np.concatenate(places)
        if any((block[a] != block[b]).any() for a, b in (sharing(key(marks)) for key in SURE_KEYS)):
            return True
        a, b = same_cards(marks)
        kin = Kinship(marks.take(a), marks.take(b))
        likely = kin.likely & (block[a] != block[b]) & ~(marks.is_alone[a] | marks.is_alone[b])
        is_close = kin.timed | (abs(place[a] - place[b]) < _NEARBY_RUNS)
        return bool((likely & is_close).any()) or beyond_chance(int(likely.sum()), runs)

    def in_whole_rounds(self, blocks: Iterable[Block]) -> Iterator[Block]:
        """The same `blocks` as were marked, dealt into others that each have all the rows of their rounds."""
        piles, waiting, start = self._pile_of_each_row(), _Piles[Block](), 0
        for block in blocks:
            own = piles[start : start + len(block)]
            start += len(block)
            for pile in np.unique(own).tolist():
                waiting.add(block.pick(np.flatnonzero(own == pile)), pile)
        for pile in sorted(waiting.places):
            yield Block.join(list(waiting.each(pile)))

    def _pile_of_each_row(self) -> Array:
        """Runs with the same dealer's cards, or the same place, are in one pile."""
        rows = np.concatenate([marks.rows.astype(np.int32) for marks in self._marks.each()])
        first = np.arange(len(rows), dtype=np.int32)
        for key in ("cards", "place"):
            keys = np.concatenate([getattr(marks, key) for marks in self._marks.each()])
            first = connected(len(rows), [sharing(keys)], first)
        rows_so_far = np.bincount(first, rows).cumsum()
        return np.repeat((rows_so_far // _ROWS_IN_A_PILE).astype(np.int32)[first], rows)

    def _in_several_blocks(self, key: Callable[[Marks], Array]) -> Array:
        def distinct(marks: Marks) -> Array:
            found = np.sort(key(marks))
            return np.asarray(found[np.diff(found, prepend=found[:1] - 1) != 0])

        return repeats(map(distinct, self._marks.each()))


def _among(keys: Array, in_order: Array) -> Array:
    return np.asarray(np.append(in_order, -1)[np.searchsorted(in_order, keys)] == keys)
