"""A sample of a log's rounds, on which other rules and other readings can be tried."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...engine.hands import Array
from ...logs.blocks import Block
from ..batches import Batch

_MOST_FAULTY, _MOST_SOUND = 900, 2700
"""In rows."""
_ROWS_IN_A_PART = 950
"""From 1,000 hands on, a game first decides every class of hands, which takes too long for a trial."""


class Part(NamedTuple):
    """Some whole rounds. By row: the index of the rules, and a lot that is drawn for the round."""

    block: Block
    versions: Array
    lots: Array

    def pick(self, rows: Array | slice) -> Part:
        return Part(self.block.pick(rows), self.versions[rows], self.lots[rows])


class Stratum:
    """Rounds of one kind. All are kept while they are few, and then each has the same `chance` to be."""

    def __init__(self, most_rows: int) -> None:
        self.chance, self.rounds = 1.0, 0
        self._most_rows, self._rows = most_rows, 0
        self._parts: list[Part] = []

    def add(self, part: Part, batch: Batch, chosen: Array) -> None:
        """`chosen` is by round."""
        self.rounds += int(chosen.sum())
        rows = chosen[batch.round]
        self._rows += int(rows.sum())
        if self._rows * self.chance > self._most_rows:
            self.chance = 0.7 * self._most_rows / self._rows
            self._parts = [kept.pick(kept.lots < self.chance) for kept in self._parts]
        self._parts.append(part.pick(np.flatnonzero(rows & (part.lots < self.chance))))

    def parts(self) -> Iterator[Part]:
        blocks, versions, lots = zip(*self._parts, strict=True)
        whole = Part(Block.join(blocks), np.concatenate(versions), np.concatenate(lots))
        starts = np.flatnonzero(np.diff(whole.lots, prepend=-1))
        cuts = starts[np.diff(starts // _ROWS_IN_A_PART, prepend=-1) > 0].tolist()
        for first, end in pairwise([*cuts, len(whole.lots)]):
            yield whole.pick(slice(first, end))


class Sample:
    """The rounds in which something was found, and the others. The same log always gives the same sample."""

    def __init__(self) -> None:
        self.faulty, self.sound = Stratum(_MOST_FAULTY), Stratum(_MOST_SOUND)
        self._lots = np.random.default_rng(0)

    def add(self, batch: Batch, versions: Array, is_faulty: Array) -> None:
        """The arrays are by round."""
        part = Part(batch.block, versions[batch.round], self._lots.random(len(versions))[batch.round])
        self.faulty.add(part, batch, is_faulty)
        self.sound.add(part, batch, ~is_faulty)
