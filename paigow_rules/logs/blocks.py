"""Rows of a log, held column by column, which is how they are screened.

A column is an array of text. Short cells of plain ASCII are kept side by side in a fixed width, which is far
quicker, and any others as Python strings.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import ArrayLike

from ..engine.hands import Array
from .columns import DEALER_CARDS

SHEET, BROKEN = "(sheet)", "(broken)"
"""Two columns that the reader adds: a row's sheet, and the reason that it can't be read at all."""
ALONE = "(alone)"
"""A column that is not empty where the log has the dealer's hands alone."""
FORMULAS = "(formulas)"
"""An empty column, which says by being there that some cell of the block may be a formula with no value."""

DITTO = '"'
_DITTOS = {DITTO, "''", '-"-', "^", "ditto", "Ditto", "DITTO", "〃", "″", "”", "“", "„", "同上"}
DITTO_HINTS = (DITTO, "'", "^", "itto", "ITTO")
"""An ASCII text with none of these has no ditto mark."""


@dataclass
class Block:
    """A column that no row has may be missing."""

    lines: Array
    columns: dict[str, Array]

    @staticmethod
    def of(lines: Sequence[int], columns: Mapping[str, Iterable[str]]) -> Block:
        arrays = {name: np.fromiter(cells, object, len(lines)) for name, cells in columns.items()}
        return Block(np.array(lines, dtype=object), arrays)

    @staticmethod
    def join(blocks: Sequence[Block]) -> Block:
        names = dict.fromkeys(name for block in blocks for name in block.columns)
        columns = {name: np.concatenate([block[name] for block in blocks]) for name in names}
        return Block(np.concatenate([block.lines for block in blocks]), columns)

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, name: str) -> Array:
        return self.columns[name] if name in self.columns else np.zeros(len(self), dtype=str)

    def cell(self, name: str, row: int) -> str:
        return self.columns[name].item(row) if name in self.columns else ""

    def rows(self, *names: str) -> Iterator[tuple[str, ...]]:
        """Each row's cells in some columns."""
        return zip(*(self[name].tolist() for name in names), strict=True)

    def filled(self, name: str) -> Array:
        return self[name] != "" if name in self.columns else np.zeros(len(self), dtype=bool)

    def mark(self, name: str, chosen: ArrayLike) -> None:
        """Add a column that is filled in the chosen rows alone."""
        self.columns[name] = np.where(chosen, "y", "")

    def writable(self, name: str) -> Array:
        """A column that takes text of any length."""
        self.columns[name] = self[name].astype(object, copy=False)
        return self.columns[name]

    def distinct(self, name: str) -> tuple[list[str], Array]:
        """The different cells of a column, and which of them each row has."""
        cells = self[name]
        if cells.dtype != object and np.can_cast(cells.dtype, "U8"):
            # Eight letters of ASCII make one number, and numbers are quick to sort.
            numbers = cells.astype("U8").view(np.uint32).astype(np.uint8).view(np.int64)
            numbers, which = np.unique(numbers, return_inverse=True)
            return numbers.view("S8").astype(str).tolist(), which
        places: dict[str, int] = defaultdict(count().__next__)
        which = np.fromiter(map(places.__getitem__, cells.tolist()), dtype=int)
        return list(places), which

    def pick(self, rows: Array | slice) -> Block:
        return Block(self.lines[rows], {name: cells[rows] for name, cells in self.columns.items()})


def without_dittos(blocks: Iterable[Block]) -> Iterator[Block]:
    """Put the value from above in place of each ditto mark, in the blocks of one sheet.

    In the dealer's cards it stays, as DITTO: there it also says that the row is of the same round.
    """
    above: dict[str, str] = {}
    for block in filter(None, blocks):
        for name, cells in block.columns.items():
            last = above.get(name, "")
            if cells.dtype == object and not _DITTOS.isdisjoint(cells):
                for row, cell in enumerate(cells):
                    if cell in _DITTOS:
                        # With nothing above it, the mark stays, to be reported as what can't be read.
                        cells[row] = DITTO if name in DEALER_CARDS else last or cell
                    elif cell:
                        last = cell
            above[name] = cells.item(-1) or next(filter(None, reversed(cells.tolist())), last)
        yield block
