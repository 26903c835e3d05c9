"""CSV, with commas, semicolons, tabs or bars."""

from __future__ import annotations

import csv
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import BinaryIO

from ..files import LONGEST_LINE, TOO_LONG, read_lines
from .columns import HEADER_WITHIN, Header, HeaderSearch, Row

_SEPARATORS = ",;\t|"
_LINES_IN_A_CELL = 20

_Line = tuple[int, str | None]


def read_delimited(stream: BinaryIO, name: str, notes: list[str]) -> Iterator[Row]:
    lines = _Lines(enumerate(read_lines(stream), 1))
    header, separator, above = _find_header(lines, name)
    notes += header.notes
    rounds = [(number, line) for number, line in above if header.shows_cards(_split(line, separator) or [])]
    lines.ahead.extendleft(reversed(rounds))
    for number, line in lines:
        if line is None:
            yield Row(number, None, TOO_LONG)
            continue
        cells = _split(line, separator)
        if cells is None:
            cells = _continued(line, lines, separator, header)
        content = header.read(cells) if cells else "A quote is opened and never closed."
        if content is not None:
            yield Row(number, None, content)


class _Lines:
    """Numbered lines, with a short look ahead."""

    def __init__(self, lines: Iterator[_Line]) -> None:
        self._lines = lines
        self.ahead: deque[_Line] = deque()

    def __iter__(self) -> _Lines:
        return self

    def __next__(self) -> _Line:
        return self.ahead.popleft() if self.ahead else next(self._lines)

    def peek(self, count: int) -> list[str | None]:
        self.ahead.extend(islice(self._lines, max(count - len(self.ahead), 0)))
        return [line for _, line in self.ahead]


def _find_header(lines: _Lines, name: str) -> tuple[Header, str, list[tuple[int, str]]]:
    """The header, its separator, and the lines above it."""
    search = HeaderSearch(name)
    above: list[tuple[int, str]] = []
    for number, line in islice(lines, HEADER_WITHIN):
        for separator in _SEPARATORS if line else "":
            headings = _split(line or "", separator) or _continued(line or "", lines, separator, None)
            if header := search.attempt(headings or [], f"{name}:{number}"):
                return header, separator, above
        above.append((number, line or ""))
    raise search.failure()


def _split(text: str, separator: str) -> list[str] | None:
    """None if the text ends inside a quoted cell."""
    if '"' not in text:
        return text.rstrip("\n\x1a").split(separator)
    reader = csv.reader([text.removesuffix("\n") + "\n"], delimiter=separator, skipinitialspace=True)
    try:
        cells = next(reader)
    except csv.Error:
        return None
    return None if cells[-1].endswith("\n") and text.count('"') % 2 else cells


def _continued(text: str, lines: _Lines, separator: str, header: Header | None) -> list[str] | None:
    """Join the lines of a cell that has line breaks. A stray quote must never swallow a round."""
    for taken, line in enumerate(lines.peek(_LINES_IN_A_CELL), 1):
        if line is None or len(text) > LONGEST_LINE or (header and _is_a_round(line, separator, header)):
            return None
        text += line
        cells = _split(text, separator)
        if cells is not None:
            if header is None and HeaderSearch("").attempt(cells, "") is None:
                return None
            for _ in range(taken):
                next(lines)
            return cells
    return None


def _is_a_round(line: str, separator: str, header: Header) -> bool:
    """Whether a line has a whole row of cells before any quote that could close an earlier cell."""
    cells = _split(line, separator)
    return cells is not None and len(cells) >= header.width and not cells[0].endswith('"')
