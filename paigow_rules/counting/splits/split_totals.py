"""What some splits win and lose over each class, in a table that is kept on disk and grows as asked."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ...engine.classes import hand_classes
from ...engine.hands import FRONTS, Array, unpack
from .. import kept


@dataclass
class SplitTotals:
    """The wins and losses that have been counted so far for the splits of each class of hands.

    `table` has the wins, then the losses, by `[split, class]`. `counted` has a bit for each that is in.
    """

    counted: Array
    table: Array

    @classmethod
    def recalled(cls, key: str) -> SplitTotals:
        """What is kept under a key, which may be nothing."""
        classes = len(hand_classes().weight)
        table = np.zeros((2, len(FRONTS), classes), dtype=np.int64)
        arrays = kept.recall(key)
        if arrays is None:
            return cls(np.zeros(classes, dtype=np.uint32), table)
        counted, wins, losses = arrays
        places = np.flatnonzero(unpack(counted))
        table[0].put(places, wins)
        table[1].put(places, losses)
        return cls(counted, table)

    def keep(self, key: str) -> None:
        places = np.flatnonzero(unpack(self.counted))
        kept.keep(key, [self.counted, self.table[0].take(places), self.table[1].take(places)])
