"""How a log's columns would be read, with a few cells of each, for someone to confirm before an audit."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, takewhile, zip_longest
from typing import NamedTuple

from ..problems import PaigowError
from .account import Account
from .blocks import DITTO
from .columns import PAYS, UNSURE, Naming, labels_of
from .header import Header, HeaderSearch, header_of
from .log import Log
from .sheets import UNCALCULATED

_SAMPLES, _LONGEST_SAMPLE = 3, 40


@dataclass(frozen=True)
class Heading:
    """`name` is its column, or None if it is not read. The rows decide one that `is_unsure`.

    The rows can also overrule a name that `may_change`. One that `is_displaced` would be read, if another
    column had not taken its name.
    """

    heading: str
    name: str | None
    is_unsure: bool
    samples: tuple[str, ...]
    may_change: bool
    is_displaced: bool = False


@dataclass(frozen=True)
class Preview:
    """`names` are all the columns that a heading can stand for, and the `needed` must each have one."""

    headings: tuple[Heading, ...]
    names: tuple[str, ...]
    needed: tuple[str, ...]
    notes: tuple[str, ...]


class _Row(NamedTuple):
    """A line of CSV comes once for each separator that it could have. `header` is set if it is one."""

    where: str
    cells: list[str]
    header: Header | None


class _EveryRow(HeaderSearch):
    """Keeps the first rows of each sheet, by never taking one for the header."""

    def __init__(self, log: str, naming: Naming) -> None:
        super().__init__(log, naming)
        self.rows: list[_Row] = []

    def attempt(self, cells: list[str], above: Sequence[str], where: str) -> None:
        try:
            header = super().attempt(cells, above, where)
        except PaigowError:
            header = Header(cells, self.naming.of(cells))
        if any(cells):
            self.rows.append(_Row(where, cells, header))


def preview(log: Log) -> Preview:
    search, account = _EveryRow(log.name, log.naming), Account()
    try:
        first = next(filter(None, log.blocks(account, search)), None)
    except PaigowError:
        if not search.rows:
            raise
        headings = _from_rows(search)
    else:
        if first is None:
            raise PaigowError("no-rounds", f"{log.name} has no rounds.")
        # JSON Lines has no header, so only the keys that were understood are known.
        read = {name: cells.tolist() for name, cells in first.columns.items() if not name.startswith("(")}
        headings = [_heading(name.removeprefix(UNSURE), name, cells) for name, cells in read.items()]
    notes = [note for note in (*account.read_as, *account.warnings) if "no header of a log" not in note]
    needed = log.naming.cards_needed([heading.name for heading in headings])
    return Preview(tuple(headings), tuple(log.naming.names), needed, tuple(notes))


def _from_rows(search: _EveryRow) -> list[Heading]:
    """With no header that has the cards, the likeliest row stands in.

    That is the fullest row of words above the rounds. If it is far narrower than they are, it is a title,
    and the columns have no headings.
    """
    naming = search.naming

    def fullness(row: _Row) -> int:
        return sum(map(bool, [*row.cells, *naming.of(row.cells)]))

    top = next((row for row in search.rows if row.header), None)
    if top is None:
        first_round = next((row for row in search.rows if not header_of(row.cells, naming).rows), None)
        above = takewhile(lambda row: not first_round or row.where != first_round.where, search.rows)
        top = max(above, key=fullness, default=None) or first_round or search.rows[0]
        if first_round and 2 * fullness(top) < fullness(first_round):
            top = first_round
    header = top.header or header_of(top.cells, naming)
    rest = [row for row in search.rows[search.rows.index(top) :] if not row.header]
    rest = [row for row in rest if row.where != top.where or not header.rows]
    below = [
        min((row.cells for row in tries), key=lambda cells: abs(len(cells) - header.width))
        for _, tries in groupby(rest, key=lambda row: row.where)
    ]
    columns = list(zip_longest(*below[:20], fillvalue="")) + [()] * header.width
    found = []
    for at, label in enumerate(labels_of(header.headings)):
        words, name = header.headings[at].strip(), header.names[at]
        heading = _heading(label, name, columns[at])
        if words or heading.samples:
            found.append(replace(heading, is_displaced=not name and bool(naming.usual_name(words))))
    return found


def _heading(heading: str, name: str | None, cells: Sequence[str]) -> Heading:
    is_unsure = bool(name and name.startswith(UNSURE))
    filled = [
        cell.strip()[:_LONGEST_SAMPLE] for cell in cells if cell.strip() not in ("", DITTO, UNCALCULATED)
    ]
    return Heading(heading, None if is_unsure else name, is_unsure, tuple(filled[:_SAMPLES]), name in PAYS)
