"""Find a few rules that, put ahead of a house way, gain the most. The first of them that fits decides."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from ..engine.hands import Array
from ..engine.interpreter import NONE
from ..problems import listing
from .phrases import FloorPlay, HandKind, Saying, can_play
from .ranges import Ranges, RangeSearch

NEXT_TO_NOTHING = 1e-6
"""A dollar for each $1,000,000."""


@dataclass(frozen=True, eq=False)
class Suggestion:
    """`gains` has an entry for each of the `classes` that it fits."""

    when: str
    play: FloorPlay
    text: str
    classes: Array
    gains: Array


def suggest(kinds: Iterable[HandKind], worth: Array, split: Array, most: int) -> list[Suggestion]:
    """`worth` is by `[split, class]`, and `split` has each class's present one.

    The most valuable is first.
    """
    now = worth[split, np.arange(len(split))]
    searches, found = [_KindSearch(kind, worth, now) for kind in kinds], list[Suggestion]()
    while len(found) < most:
        # A kind is searched only once the most that it could gain is more than another's best.
        while (search := max(searches, key=lambda search: search.promise)).best is None and search.promise:
            search.run()
        if search.best is None or search.promise < NEXT_TO_NOTHING:
            break
        found.append(search.take(*search.best))
    return _by_value(found, len(split))


class _KindSearch:
    def __init__(self, kind: HandKind, worth: Array, now: Array) -> None:
        self.kind, classes = kind, kind.classes
        self.gains = {
            play: (worth[play.split[classes], classes] - now[classes]) * (play.split[classes] != NONE)
            for play in kind.plays
        }
        self.free = np.ones(len(classes), dtype=bool)
        self.best: tuple[FloorPlay, Ranges] | None = None
        self.promise = max(map(self._most, kind.plays))
        """The score of `best`, or with none the most that it could be."""
        self.occurring = [np.unique(measure.values).astype(int).tolist() for measure in kind.measures]
        self._ranges: RangeSearch | None = None

    def _most(self, play: FloorPlay) -> float:
        return float(np.maximum(self.gains[play], 0) @ self.free)

    def run(self) -> None:
        measures = self.kind.measures
        if self._ranges is None:
            values = [
                np.searchsorted(known, m.values) for known, m in zip(self.occurring, measures, strict=True)
            ]
            table = np.array(values, dtype=np.uint8).reshape(len(measures), len(self.free))
            self._ranges = RangeSearch(table, [measure.play is not None for measure in measures])
        self.promise = 0
        for play in sorted(self.kind.plays, key=self._most, reverse=True):
            if self._most(play) > max(self.promise, NEXT_TO_NOTHING):
                ranges = self._ranges.best(self.gains[play] * self.free)
                if ranges.score > self.promise:
                    self.best, self.promise = (play, ranges), ranges.score

    def take(self, play: FloorPlay, ranges: Ranges) -> Suggestion:
        kind, limits = self.kind, list[Saying]()
        fits = np.ones(len(kind.classes), dtype=bool)
        for measure, occurring, (low, high) in zip(kind.measures, self.occurring, ranges.ends, strict=True):
            if high - low + 1 < len(occurring):
                fits &= (measure.values >= occurring[low]) & (measure.values <= occurring[high])
                limits += measure.limits(occurring, occurring[low], occurring[high])
        possible = play.split[kind.classes] != NONE
        if (fits & ~possible).any():
            fits &= possible
            limits.append(can_play(play))
        self.free &= ~fits
        self.best, self.promise = None, max(map(self._most, kind.plays))
        where = f", where {listing([limit.words for limit in limits], 'and')}" if limits else ""
        return Suggestion(
            " and ".join(phrase.code for phrase in (kind.phrase, *limits)),
            play,
            f"With {kind.phrase.words}{where}: {play.phrase.words}.",
            kind.classes[fits],
            self.gains[play][fits],
        )


def _by_value(found: list[Suggestion], classes: int) -> list[Suggestion]:
    """Each is worth what it gains on the hands that those before it leave."""
    free, left, ordered = np.ones(classes, dtype=bool), list(found), []

    def gain(suggestion: Suggestion) -> float:
        return float(suggestion.gains @ free[suggestion.classes])

    while left and gain(best := max(left, key=gain)) >= NEXT_TO_NOTHING:
        free[best.classes] = False
        ordered.append(best)
        left.remove(best)
    return ordered
