"""A log's columns, and how to recognise its header."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from ..cards import parse_cards
from ..problems import PaigowError, closest, listing, quote

HEADER_WITHIN = 100


class Cells(NamedTuple):
    """One round as text. A column that the log lacks is empty."""

    player_front: str
    player_back: str
    dealer_front: str
    dealer_back: str
    bet: str
    outcome: str
    commission: str
    returned: str
    time: str
    date: str
    round: str
    table: str
    dealer_id: str
    fingerprint: str


class Row(NamedTuple):
    """`content` is the cells, or the reason that they can't be read."""

    line: int
    sheet: str | None
    content: Cells | str


REQUIRED = Cells._fields[:4]

_COLUMNS = {name.replace("_", ""): name for name in Cells._fields}
_COLUMNS |= {"timestamp": "time", "datetime": "time", "roundid": "round", "tableid": "table"}
_UNIT = re.compile(r"[(\[](?:\$|usd|us\$)[)\]]")


@lru_cache(maxsize=1024)
def column_named(heading: str) -> str | None:
    """
    >>> column_named(" Player Front"), column_named("Bet ($)"), column_named("notes")
    ('player_front', 'bet', None)
    """
    plain = _UNIT.sub("", unicodedata.normalize("NFKC", heading).casefold())
    return _COLUMNS.get(re.sub(r"[\W_]", "", plain))


def ignored_note(heading: str) -> str:
    meant = closest(heading, Cells._fields)
    return f"The column {quote(heading)} is not read." + (f" Did you mean '{meant}'?" if meant else "")


class Header:
    """Picks the known columns out of each row."""

    def __init__(self, headings: Sequence[str], where: str) -> None:
        names = [column_named(heading) for heading in headings]
        for name in Cells._fields:
            if names.count(name) > 1:
                raise PaigowError("bad-log", f"{where}: the header has two columns for '{name}'.")
        self.width = len(headings)
        self.notes = [
            ignored_note(h) for h, name in zip(headings, names, strict=True) if h.strip() and not name
        ]
        self._names = names
        self._front = names.index("player_front")
        self._pick = itemgetter(*(names.index(name) if name in names else -1 for name in Cells._fields))

    def read(self, cells: list[str]) -> Cells | str | None:
        """None for a row that holds no round: an empty one, or the header again."""
        if len(cells) > self.width and "".join(cells[self.width :]).strip():
            return (
                f"It has {len(cells)} cells, and the header has {self.width}. "
                "A value that contains the separator needs quotes around it."
            )
        cells += [""] * max(self.width + 1 - len(cells), 1)
        front = cells[self._front].strip()
        if not front and not "".join(cells).strip():
            return None
        if len(front) > 10 and [column_named(cell) for cell in cells[: self.width]] == self._names:
            return None
        return Cells._make(map(str.strip, self._pick(cells)))

    def shows_cards(self, cells: list[str]) -> bool:
        """Whether a row above the header is a round and not a title, as after sorting the whole sheet."""
        return any(
            name in REQUIRED and _is_cards(cell) for name, cell in zip(self._names, cells, strict=False)
        )


def _is_cards(text: str) -> bool:
    try:
        return len(parse_cards(text)) > 1
    except PaigowError:
        return False


class HeaderSearch:
    """Looks for the header among a log's first rows, and remembers the nearest miss."""

    def __init__(self, name: str) -> None:
        self.name = name
        self._nearest: tuple[str, list[str]] = ("", list(REQUIRED))

    def attempt(self, headings: Sequence[str], where: str) -> Header | None:
        names = set(map(column_named, headings))
        missing = [name for name in REQUIRED if name not in names]
        if len(missing) < len(self._nearest[1]):
            self._nearest = (where, missing)
        return None if missing else Header(headings, where)

    def failure(self) -> PaigowError:
        where, missing = self._nearest
        columns = listing(missing, "and")
        if where:
            return PaigowError("bad-log", f"{where}: the header lacks {columns}.")
        message = (
            f"{self.name} has no header in its first {HEADER_WITHIN} rows. It needs the columns {columns}."
        )
        return PaigowError("bad-log", message)
