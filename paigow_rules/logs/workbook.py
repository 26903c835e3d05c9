"""Excel workbooks (.xlsx). Every sheet that has the header is read."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator
from datetime import date, datetime, time
from itertools import chain, islice
from typing import Any, BinaryIO

import openpyxl

from ..problems import PaigowError, quote
from .columns import HEADER_WITHIN, Header, HeaderSearch, Row

_Row = tuple[int, list[str]]


def read_workbook(stream: BinaryIO, name: str, notes: list[str]) -> Iterator[Row]:
    search, found = HeaderSearch(name), False
    # openpyxl warns of styles and extensions that it drops, which hold no rounds.
    warnings.filterwarnings("ignore", module="openpyxl")
    try:
        sheets = openpyxl.load_workbook(stream, read_only=True, data_only=True).worksheets
        for sheet in sheets:
            title = sheet.title if len(sheets) > 1 else None
            header, rows = _rounds(sheet, search, f"{name}, sheet {quote(sheet.title)}, row")
            if header is None:
                if any(map(any, _rows(sheet))):
                    notes.append(f"The sheet {quote(sheet.title)} has no header of a log, and is not read.")
                continue
            found = True
            notes += header.notes
            for number, cells in rows:
                # Cells can't shift in a workbook, so those beyond the header are only remarks.
                content = header.read(cells[: header.width])
                if content is not None:
                    yield Row(number, title, content)
    except PaigowError:
        raise
    except Exception as error:  # A damaged workbook raises whatever its zip or XML reader does.
        message = f"{name} is damaged, or is not an .xlsx workbook ({error}). Save it again as .xlsx or CSV."
        raise PaigowError("bad-log", message) from None
    if not found:
        raise search.failure()


def _rounds(sheet: Any, search: HeaderSearch, where: str) -> tuple[Header | None, Iterable[_Row]]:
    """A sheet's header, and the rows that may hold rounds."""
    rows = enumerate(_rows(sheet), 1)
    above: list[_Row] = []
    for number, cells in islice(rows, HEADER_WITHIN):
        if header := search.attempt(cells, f"{where} {number}"):
            return header, chain([row for row in above if header.shows_cards(row[1])], rows)
        above.append((number, cells))
    return None, ()


def _rows(sheet: Any) -> Iterator[list[str]]:
    # Some programs record a sheet as smaller than it is.
    sheet.reset_dimensions()
    return ([_text(value) for value in row] for row in sheet.iter_rows(values_only=True))


def _text(value: object) -> str:
    if isinstance(value, float):
        # What Excel shows: the noise of its binary arithmetic lies past the twelfth digit.
        return f"{value:.12g}"
    if isinstance(value, datetime | date | time):
        return value.isoformat()
    return "" if value is None else str(value)
