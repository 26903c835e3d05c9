"""Find a few rules that, put ahead of a house way, gain the most. The first of them that fits decides."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..engine.hands import Array
from ..engine.interpreter import NONE
from .ranges import Ranges, RangeSearch
from .vocabulary import HandKind, Play, can_play

NEXT_TO_NOTHING = 1e-6
"""A dollar for each $1,000,000."""


@dataclass(frozen=True, eq=False)
class Prospects:
    """What there is to gain. `worth` and `unbeaten` are by `[split, class]`; `now` is each class's split."""

    worth: Array
    unbeaten: Array
    now: Array

    def gains(self, split: Array, classes: Array) -> Array:
        """What each class gains by another split, or 0 where there is none."""
        gains = self.worth[split, classes] - self.worth[self.now[classes], classes]
        return np.asarray(gains * (split != NONE))

    def unbeaten_gains(self, split: Array, classes: Array) -> Array:
        """The same, but with an endless loss where there is no split, or a beaten one."""
        return np.where((split != NONE) & self.unbeaten[split, classes], self.gains(split, classes), -np.inf)


@dataclass(frozen=True, eq=False)
class Suggestion:
    """A rule or a grid, as its `entry` in a ruleset. `split` and `gains` are for the `classes` it fits."""

    entry: dict[str, Any]
    classes: Array
    split: Array
    gains: Array


def plain_rule(kind: HandKind, limits: list[str], play: Play, fits: Array, gains: Array) -> Suggestion:
    """`fits` and `gains` are for all the classes of the kind."""
    entry = {"when": " and ".join([kind.code, *limits]), "play": play.code}
    if play.prefer_back:
        entry["prefer"] = "back"
    return Suggestion(entry, kind.classes[fits], play.split[kind.classes[fits]], gains[fits])


def is_worth_having(gain: Array) -> Array:
    return gain >= NEXT_TO_NOTHING


def suggest(kinds: Iterable[HandKind], prospects: Prospects, most: int) -> list[Suggestion]:
    """The most valuable is first."""
    searches, found = [_KindSearch(kind, prospects) for kind in kinds], list[Suggestion]()
    while len(found) < most:
        # A kind is searched only once the most that it could gain is more than another's best.
        while (search := max(searches, key=lambda search: search.promise)).best is None and search.promise:
            search.run()
        if search.best is None or search.promise < NEXT_TO_NOTHING:
            break
        found.append(search.take(*search.best))
    return _by_value(found, len(prospects.now))


class _KindSearch:
    def __init__(self, kind: HandKind, prospects: Prospects) -> None:
        self.kind, classes = kind, kind.classes
        self.gains = {play: prospects.gains(play.split[classes], classes) for play in kind.plays}
        self.free = np.ones(len(classes), dtype=bool)
        self.best: tuple[Play, Ranges] | None = None
        self._most = self._most_by_play()
        self.promise = max(self._most.values())
        """The score of `best`, or with none the most that it could be."""
        self.occurring = [np.unique(measure.values).astype(int).tolist() for measure in kind.measures]
        self._ranges: RangeSearch | None = None

    def _most_by_play(self) -> dict[Play, float]:
        free = self.free.astype(float)
        return {play: float(np.maximum(gains, 0) @ free) for play, gains in self.gains.items()}

    def run(self) -> None:
        measures = self.kind.measures
        if self._ranges is None:
            values = [
                np.searchsorted(known, m.values) for known, m in zip(self.occurring, measures, strict=True)
            ]
            table = np.array(values, dtype=np.uint8).reshape(len(measures), len(self.free))
            self._ranges = RangeSearch(table, [measure.play is not None for measure in measures])
        self.promise = 0
        for play in sorted(self.kind.plays, key=self._most.__getitem__, reverse=True):
            if self._most[play] > max(self.promise, NEXT_TO_NOTHING):
                ranges = self._ranges.best(self.gains[play] * self.free)
                if ranges.score > self.promise:
                    self.best, self.promise = (play, ranges), ranges.score

    def take(self, play: Play, ranges: Ranges) -> Suggestion:
        kind, limits = self.kind, list[str]()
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
        self._most = self._most_by_play()
        self.best, self.promise = None, max(self._most.values())
        return plain_rule(kind, limits, play, fits, self.gains[play])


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
