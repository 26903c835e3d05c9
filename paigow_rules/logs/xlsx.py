"""Read the cells of an Excel workbook as text, one row at a time.

The libraries for this were tried, and each hides something that an audit must see. python-calamine gives
an empty cell for an error and for a formula with no value, and holds a whole sheet in memory. openpyxl
can't open Strict Open XML, and when it streams it drops merged cells, and either formulas or their values.
"""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from decimal import Context, Decimal
from typing import IO, BinaryIO
from urllib.parse import unquote
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from .blocks import DITTO
from .other_kinds import BINARY_WORKBOOK, not_a_log
from .sheets import UNCALCULATED

# What Excel shows: the noise of its binary arithmetic lies past the fifteenth digit.
_SHOWN = Context(prec=15)
_TIME_FORMATS = {*range(14, 23), *range(27, 37), *range(45, 48), *range(50, 59)}
_NOT_A_FIELD = re.compile(r'"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|general', re.IGNORECASE)
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")
_MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3})(\d+):[A-Z]{1,3}(\d+)["']""")
_LONGEST_DURATION = 60
"""A number of days below this is a time of day, such as 25:15, and not a date in 1900."""
_SECONDS_A_DAY = 86400


@dataclass(frozen=True)
class Tab:
    """A sheet. Its hidden rows, counted from 1, and columns, from 0, are filled in as it is read."""

    name: str
    hidden: bool
    part: str
    hidden_rows: list[int] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)


class Workbook:
    def __init__(self, stream: BinaryIO, name: str) -> None:
        self._zip = ZipFile(stream)
        self._parts = {_part_key(part): part for part in self._zip.namelist()}
        if "xl/workbook.bin" in self._parts:
            raise not_a_log(name, BINARY_WORKBOOK)
        (main,) = self._related("", "officeDocument").values()
        sheets, book = self._related(main, "worksheet"), list(self._elements(main))
        self.tabs = [
            Tab(sheet.attrib["name"], sheet.get("state", "visible") != "visible", sheets[key])
            for sheet in book
            if _tag(sheet) == "sheet"
            for name, key in sheet.attrib.items()
            if name.endswith("}id") and key in sheets
        ]
        switches = {
            name for element in book for name, value in element.attrib.items() if value in ("1", "true")
        }
        self.counts_from_1904 = "date1904" in switches
        self._day_zero = datetime(1904, 1, 1) if self.counts_from_1904 else datetime(1899, 12, 30)
        # Programs that write formulas store 0 for each, and ask for them to be worked out on opening.
        self._never_calculated = "fullCalcOnLoad" in switches
        self._strings = [
            _rich_text(item)
            for part in self._related(main, "sharedStrings").values()
            for item in self._each(part, "si")
        ]
        self._is_time = [
            shown for part in self._related(main, "styles").values() for shown in self._time_styles(part)
        ]

    def rows(self, tab: Tab) -> Iterator[tuple[int, list[str]]]:
        """Each row's number and cells. The lower cells of a merged range read as ditto marks."""
        waiting, number = self._merged(tab), 0
        merged: list[tuple[int, int, int]] = []
        for row in self._each(tab.part, "row", "col"):
            if _tag(row) == "col":
                if _is_hidden(row, "width"):
                    tab.hidden_columns.append(range(int(row.attrib["min"]) - 1, int(row.attrib["max"])))
                continue
            number, cells = int(row.get("r", number + 1)), list[str]()
            at = -1
            for cell in row:
                at = _column_number(cell.attrib["r"].rstrip("0123456789")) if "r" in cell.attrib else at + 1
                if text := self._text(cell):
                    _put(cells, at, text)
            merged = [(top, bottom, column) for top, bottom, column in merged if bottom >= number]
            for _, _, column in merged if cells else ():
                _put(cells, column, DITTO)
            while waiting and waiting[-1][0] <= number:
                top, bottom, column = waiting.pop()
                merged += [(top, bottom, column)] if any(cells[column : column + 1]) else []
            if cells and _is_hidden(row, "ht"):
                tab.hidden_rows.append(number)
            yield number, cells

    def _text(self, cell: Element) -> str:
        parts, kind = {_tag(part): part for part in cell}, cell.get("t", "n")
        value = (parts["v"].text or "") if "v" in parts else ""
        if "f" in parts and (
            (value == "0" and self._never_calculated) or not (value or kind in ("str", "inlineStr"))
        ):
            return UNCALCULATED
        if kind == "inlineStr":
            return _rich_text(parts["is"]) if "is" in parts else ""
        if not value or kind not in ("s", "b", "n"):
            return _unescaped(value)
        if kind != "n":
            return self._strings[int(value)] if kind == "s" else ("false", "true")[int(value)]
        number, style = _SHOWN.create_decimal(value), int(cell.get("s", 0))
        if any(self._is_time[style : style + 1]) and 0 <= number < 2_000_000:
            return self._moment(number)
        return f"{number.normalize(_SHOWN):f}" if -30 < number.adjusted() < 30 else value

    def _moment(self, days: Decimal) -> str:
        seconds = round(_SHOWN.multiply(days, _SECONDS_A_DAY))
        if days < _LONGEST_DURATION:
            return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"
        return (self._day_zero + timedelta(seconds=seconds)).isoformat().removesuffix("T00:00:00")

    def _time_styles(self, part: str) -> list[bool]:
        elements = list(self._elements(part))
        own = {int(e.attrib["numFmtId"]): e.get("formatCode", "") for e in elements if _tag(e) == "numFmt"}
        formats = [int(style.get("numFmtId", 0)) for e in elements if _tag(e) == "cellXfs" for style in e]
        return [
            bool(re.search("[dmyhs]", _NOT_A_FIELD.sub("", own[number]), re.IGNORECASE))
            if number in own
            else number in _TIME_FORMATS
            for number in formats
        ]

    def _merged(self, tab: Tab) -> list[tuple[int, int, int]]:
        """The top, bottom and first column of each range, topmost last. They stand after the rows."""
        found, tail = set(), b""
        with self._open(tab.part) as part:
            while data := part.read(1 << 20):
                found |= set(_MERGED.findall(tail + data))
                tail = data[-200:]
        return sorted(
            ((int(top), int(end), _column_number(at.decode())) for at, top, end in found), reverse=True
        )

    def _related(self, part: str, kind: str) -> dict[str, str]:
        folder, name = posixpath.split(part)
        return {
            link.attrib["Id"]: posixpath.normpath(posixpath.join("/", folder, link.attrib["Target"])).lstrip(
                "/"
            )
            for link in self._elements(posixpath.join(folder, "_rels", f"{name}.rels"))
            if link.get("Type", "").endswith(f"/{kind}")
        }

    def _open(self, part: str) -> IO[bytes]:
        return self._zip.open(self._parts.get(_part_key(part), part))

    def _elements(self, part: str) -> Iterator[Element]:
        with self._open(part) as stream:
            yield from (element for _, element in iterparse(stream))

    def _each(self, part: str, *tags: str) -> Iterator[Element]:
        """Each is emptied after its turn, so that a large sheet is never held whole."""
        for element in self._elements(part):
            if _tag(element) in tags:
                yield element
                element.clear()


def _part_key(name: str) -> str:
    """A part's name is the same in any letter case, and however its slashes and spaces are written."""
    return unquote(name).replace("\\", "/").lstrip("/").lower()


def _is_hidden(row_or_column: Element, size: str) -> bool:
    return row_or_column.get("hidden") in ("1", "true") or float(row_or_column.get(size) or 1) == 0


def _tag(element: Element) -> str:
    """Without its namespace, which is all that sets Strict Open XML apart here."""
    return element.tag.rpartition("}")[2]


def _rich_text(holder: Element) -> str:
    """Its runs joined, without any phonetic guide."""
    runs = [holder, *(run for run in holder if _tag(run) == "r")]
    return _unescaped("".join(part.text or "" for run in runs for part in run if _tag(part) == "t"))


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text) if "_x" in text else text


def _column_number(letters: str) -> int:
    number = 0
    for letter in letters[:3]:
        number = number * 26 + ord(letter) - ord("A") + 1
    return number - 1


def _put(cells: list[str], at: int, text: str) -> None:
    cells += [""] * (at + 1 - len(cells))
    cells[at] = cells[at] or text
