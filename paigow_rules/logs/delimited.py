"""CSV, with commas, semicolons, tabs or bars.

A quote may open a cell of several lines, be a ditto mark, or be a slip. It must never swallow a round.
"""

from __future__ import annotations

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile
from typing import Any

import numpy as np

from ..engine.hands import Array
from ..files import TOO_LONG
from .account import Account
from .blocks import DITTO, DITTO_HINTS, Block
from .header import HEADER_WITHIN, Header, HeaderSearch
from .sheets import Cells, Rows, Sheet
from .values import is_cards

_SEPARATORS = ",;\t|"
_MOST_LINES_IN_A_CELL = 500
_WIDEST_FIXED = 24
_DITTO_STAND_IN = "〃"


def read_delimited(
    groups: Iterator[list[str | None]], search: HeaderSearch, account: Account
) -> Iterator[Block]:
    lines = _Lines(groups)
    header, separator, above = _find_header(lines, search)
    search.naming.check_chosen(search.log, header.headings)
    sheet = Sheet(header, search.naming, account, None, fixed=False)
    return sheet.blocks(above, _rows(lines, separator, header.width))


class _Lines:
    """Lines that can be looked at before they are taken. None is one that is too long."""

    def __init__(self, groups: Iterator[list[str | None]]) -> None:
        self._groups = groups
        self.ahead: deque[str | None] = deque()
        self.number = 1
        """That of the next line."""

    def has(self, count: int) -> bool:
        while len(self.ahead) < count and (group := next(self._groups, None)) is not None:
            self.ahead.extend(group)
        return len(self.ahead) >= count

    def take(self, count: int) -> None:
        self.number += count
        for _ in range(count):
            self.ahead.popleft()

    def joined(self, separator: str) -> tuple[list[str], int] | None:
        """The next record as CSV defines it, and its number of lines; None if a quote is never closed."""
        self.has(_MOST_LINES_IN_A_CELL)
        lines = takewhile(bool, islice(self.ahead, _MOST_LINES_IN_A_CELL))
        return _record(list(filter(None, lines)), separator)


def _find_header(lines: _Lines, search: HeaderSearch) -> tuple[Header, str, list[tuple[int, Cells]]]:
    """The header, its separator, and the rows down to it."""
    above: list[tuple[int, str]] = []
    while lines.number <= HEADER_WITHIN and lines.has(1):
        number, line = lines.number, lines.ahead[0] or ""
        for separator in (separator for separator in _SEPARATORS if separator in line):
            cells, count = lines.joined(separator) or ([], 1)
            before = _split(above[-1][1], separator) if above else None
            if header := search.attempt(cells, before or [], f"{search.log}:{number}"):
                lines.take(count)
                rows = [(at, _with_dittos(text, separator) or text.split(separator)) for at, text in above]
                return header, separator, [*rows, (number, cells)]
        above.append((number, TOO_LONG if lines.ahead[0] is None else line))
        lines.take(1)
    raise search.failure()


def _rows(lines: _Lines, separator: str, width: int) -> Iterator[Rows]:
    while lines.has(1):
        numbers = range(lines.number, lines.number + len(lines.ahead))
        if group := _all_at_once(numbers, list(filter(None, lines.ahead)), separator, width):
            lines.ahead.clear()
            lines.number = numbers.stop
            yield group
        else:
            starts, rows = [], []
            while lines.number in numbers:
                starts.append(lines.number)
                rows.append(_next_row(lines, separator, width))
            yield starts, rows


def _all_at_once(numbers: range, texts: list[str], separator: str, width: int) -> Rows | None:
    """The rows of some lines, unless one is too long or has a quote that needs a closer look."""
    if len(texts) < len(numbers):
        return None
    if (plain := _plain_rows(texts, separator, width)) is not None:
        return numbers, plain
    try:
        # The empty line is swallowed if the last row leaves a quote open.
        *rows, last = _reader([*texts, ""], separator)
    except csv.Error:
        return None
    if last or len(rows) < len(texts):
        return None
    is_sound = all(len(row) == width or '"' not in text for row, text in zip(rows, texts, strict=True))
    return (numbers, list(rows)) if is_sound else None


def _plain_rows(texts: list[str], separator: str, width: int) -> Array | None:
    """Some lines as an array, if they are all plain ASCII and as wide as the header.

    This short cut past `csv` makes no string of each cell, which would be most of a large audit's work.
    """
    text = "".join(["\n", *texts])
    if not text.isascii() or any(mark in text for mark in (*DITTO_HINTS, "\0", *{"\t"} - {separator})):
        return None
    letters = np.frombuffer(text.encode(), dtype=np.uint8)
    edges = np.flatnonzero((letters == ord(separator)) | (letters == ord("\n")))
    if len(edges) != len(texts) * width + 1 or (letters[edges[::width]] != ord("\n")).any():
        return None
    if ord(" ") in letters[edges[:-1] + 1] or ord(" ") in letters[edges[1:] - 1]:
        return None
    lengths = np.diff(edges).reshape(-1, width).max(axis=0) - 1
    kinds = [("", object if length > _WIDEST_FIXED else f"U{length or 1}") for length in lengths.tolist()]
    return np.loadtxt(texts, dtype=kinds, delimiter=separator, comments=None, ndmin=1)


def _next_row(lines: _Lines, separator: str, width: int) -> Cells:
    line = lines.ahead[0]
    alone = None if line is None else _split(line, separator)
    if line is None or (alone is not None and len(alone) == width):
        lines.take(1)
        return alone or TOO_LONG
    record = None if alone else lines.joined(separator)
    if record and not _swallows_a_round(record[0], separator, width):
        lines.take(record[1])
        return record[0]
    lines.take(1)
    return _with_dittos(line, separator) or alone or "A quote is opened and never closed."


def _swallows_a_round(cells: list[str], separator: str, width: int) -> bool:
    """Whether a cell of several lines holds a row's worth of cells, with a hand among them."""
    return any(
        (len(cells) != width or cell.count(separator) >= width - 1)
        and any(is_cards(piece, 5) for piece in re.split(f"[{separator}\n]", cell))
        for cell in cells
        if "\n" in cell
    )


def _reader(lines: Iterable[str], separator: str) -> Any:
    # Old Windows programs end a file with Ctrl-Z.
    return csv.reader(
        (line.rstrip("\n\x1a") + "\n" for line in lines), delimiter=separator, skipinitialspace=True
    )


def _record(lines: list[str], separator: str) -> tuple[list[str], int] | None:
    """The first record and its number of lines; None if a quote is not closed within these lines."""
    reader = _reader([*lines, ""], separator)
    try:
        cells = next(reader)
    except csv.Error:
        return None
    return (cells or [""], reader.line_num) if reader.line_num <= len(lines) else None


def _split(line: str, separator: str) -> list[str] | None:
    """One line's cells; None if it ends inside a quoted cell."""
    record = _record([line], separator)
    return record[0] if record else None


def _with_dittos(line: str, separator: str) -> list[str] | None:
    """The same, with each quote that is alone in its cell taken for a ditto mark."""
    pieces = [_DITTO_STAND_IN if piece.strip() == DITTO else piece for piece in line.split(separator)]
    return _split(separator.join(pieces), separator)
