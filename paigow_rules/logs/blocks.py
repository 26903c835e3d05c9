"""Rows of a log, held column by column, which is how they are screened."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import iadd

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
    """A column that no row has may be missing. `plain` says that no cell is a ditto mark."""

    lines: list[int]
    columns: dict[str, list[str]]
    plain: bool = False

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, name: str) -> list[str]:
        return self.columns.get(name) or [""] * len(self)

    def cell(self, name: str, row: int) -> str:
        return self.columns[name][row] if name in self.columns else ""

    def pick(self, rows: Sequence[int] | slice) -> Block:
        if isinstance(rows, slice):
            return Block(self.lines[rows], {name: cells[rows] for name, cells in self.columns.items()})
        columns = {name: [cells[row] for row in rows] for name, cells in self.columns.items()}
        return Block([self.lines[row] for row in rows], columns)

    @staticmethod
    def join(blocks: Sequence[Block]) -> Block:
        names = dict.fromkeys(name for block in blocks for name in block.columns)
        columns = {name: reduce(iadd, (block[name] for block in blocks), list[str]()) for name in names}
        return Block(reduce(iadd, (block.lines for block in blocks), list[int]()), columns)


def without_dittos(blocks: Iterable[Block]) -> Iterator[Block]:
    """Put the value from above in place of each ditto mark, in the blocks of one sheet.

    In the dealer's cards it stays, as DITTO: there it also says that the row is of the same round.
    """
    above: dict[str, str] = {}
    for block in filter(None, blocks):
        for name, cells in block.columns.items():
            if not (block.plain or _DITTOS.isdisjoint(cells)):
                last = above.get(name, "")
                for row, cell in enumerate(cells):
                    if cell in _DITTOS:
                        # With nothing above it, the mark stays, to be reported as what can't be read.
                        cells[row] = DITTO if name in DEALER_CARDS else last or cell
                    elif cell:
                        last = cell
            above[name] = next(filter(None, reversed(cells)), above.get(name, ""))
        yield block
