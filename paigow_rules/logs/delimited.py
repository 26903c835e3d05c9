"""CSV, with commas, semicolons, tabs or bars.

A quote may open a cell of several lines, be a ditto mark, or be a slip. It must never swallow a round.
"""

from __future__ import annotations

import csv
import re
from collections import deque
from collections.abc import Iterator
from itertools import chain, islice

import numpy as np

from ..files import LONGEST_LINE, TOO_LONG
from .account import Account
from .blocks import DITTO, DITTO_HINTS, Block
from .header import HEADER_WITHIN, Header, HeaderSearch
from .sheets import Cells, PlainRows, Rows, Sheet, is_cards

_SEPARATORS = ",;\t|"
_MOST_LINES_IN_A_CELL = 500
_DITTO_STAND_IN = "〃"


def read_delimited(
    groups: Iterator[list[str | None]], search: HeaderSearch, account: Account
) -> Iterator[Block]:
    lines = _Lines(groups)
    header, separator, above = _find_header(lines, search)
    search.naming.check_chosen(header.headings, search.log)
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
        size = 0

        def some() -> Iterator[str]:
            nonlocal size
            for line in islice(self.ahead, _MOST_LINES_IN_A_CELL):
                if line is None or size > LONGEST_LINE:
                    break
                size += len(line)
                yield line.removesuffix("\n") + "\n"
            raise csv.Error

        reader = csv.reader(some(), delimiter=separator, skipinitialspace=True)
        try:
            return next(reader), reader.line_num
        except csv.Error:
            return None


def _find_header(lines: _Lines, search: HeaderSearch) -> tuple[Header, str, list[tuple[int, Cells]]]:
    """The header, its separator, and the rows down to it."""
    above: list[tuple[int, str]] = []
    while lines.number <= HEADER_WITHIN and lines.has(1):
        number, line = lines.number, lines.ahead[0] or ""
        for separator in (separator for separator in _SEPARATORS if separator in line):
            alone = _split(line, separator)
            cells, count = (alone, 1) if alone else lines.joined(separator) or ([], 1)
            before = _split(above[-1][1], separator) if above else None
            if header := search.attempt(cells, before or [], f"{search.log}:{number}"):
                lines.take(count)
                rows = [(at, _with_dittos(text, separator) or text.split(separator)) for at, text in above]
                return header, separator, [*rows, (number, cells)]
        above.append((number, TOO_LONG if lines.ahead[0] is None else line))
        lines.take(1)
    raise search.failure()


def _rows(lines: _Lines, separator: str, width: int) -> Iterator[Rows | PlainRows]:
    while lines.has(1):
        first, count = lines.number, len(lines.ahead)
        texts = list(filter(None, lines.ahead))
        columns = _by_column(texts, separator, width) if len(texts) == count else []
        if rows := [] if columns or len(texts) < count else _ordinary(texts, separator, width):
            yield range(first, first + count), rows
        elif columns:
            yield PlainRows(range(first, first + count), columns)
        if rows or columns:
            lines.ahead.clear()
            lines.number += count
            continue
        numbers, rows = [], []
        while lines.number < first + count:
            numbers.append(lines.number)
            rows.append(_next_row(lines, separator, width))
        yield numbers, rows


def _by_column(texts: list[str], separator: str, width: int) -> list[list[str]]:
    """The columns of some lines, split in one go, if they are all PlainRows; otherwise nothing."""
    # Each line's end becomes a cell, which must then come round at the same place in every row.
    text = separator + "".join(texts).replace("\n", f"{separator}\n{separator}")
    if not text.isascii() or any(mark in text for mark in (*DITTO_HINTS, *{"\t"} - {separator})):
        return []
    letters = np.frombuffer(text.encode(), dtype=np.uint8)
    spaces, edges = letters == ord(" "), letters == ord(separator)
    if (spaces[1:] & edges[:-1]).any() or (spaces[:-1] & edges[1:]).any():
        return []
    cells = text.split(separator)
    if len(cells) != len(texts) * (width + 1) + 2 or cells[width + 1 :: width + 1].count("\n") != len(texts):
        return []
    return [cells[at : -1 : width + 1] for at in range(1, width + 1)]


def _ordinary(texts: list[str], separator: str, width: int) -> list[Cells]:
    """All these lines at once, if each is a whole row; otherwise nothing."""
    if '"' not in (text := "".join(texts)):
        return [line.split(separator) for line in text.rstrip("\x1a").removesuffix("\n").split("\n")]
    try:
        # The empty line is swallowed if the last row leaves a quote open.
        *rows, last = csv.reader(chain(texts, "\n"), delimiter=separator, skipinitialspace=True)
    except csv.Error:
        return []
    return list(rows) if not last and len(rows) == len(texts) and set(map(len, rows)) == {width} else []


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


def _split(line: str, separator: str) -> list[str] | None:
    """None if the line ends inside a quoted cell."""
    if '"' not in line:
        return line.rstrip("\n\x1a").split(separator)
    try:
        cells, *rest = csv.reader(
            [line.removesuffix("\n") + "\n", "\n"], delimiter=separator, skipinitialspace=True
        )
    except csv.Error:
        return None
    return cells if rest else None


def _with_dittos(line: str, separator: str) -> list[str] | None:
    """The same, with each quote that is alone in its cell taken for a ditto mark."""
    pieces = [_DITTO_STAND_IN if piece.strip() == DITTO else piece for piece in line.split(separator)]
    return _split(separator.join(pieces), separator)
