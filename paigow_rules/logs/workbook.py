"""Excel workbooks (.xlsx). Every sheet that has the header is read."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from typing import BinaryIO

from ..problems import PaigowError, first_few, quote
from .account import Account
from .blocks import DITTO, Block
from .columns import IGNORE, labels_of
from .header import HEADER_WITHIN, Header, HeaderSearch
from .sheets import Cells, Rows, Sheet
from .xlsx import Tab, Workbook

_ROWS_AT_ONCE = 512
_DAYS_BEFORE_1904 = 1462
_DAY_NUMBER = re.compile(r"([3-6]\d{4})(\.\d+)?")

_Row = tuple[int, list[str]]


def read_workbook(stream: BinaryIO, search: HeaderSearch, account: Account) -> Iterator[Block]:
    headings: list[list[str]] = []
    try:
        book = Workbook(stream, search.log)
        for tab in book.tabs:
            rows, name = book.rows(tab), f"{'hidden ' if tab.hidden else ''}sheet {quote(tab.name)}"
            header, above = _find_header(rows, search, f"{search.log}, {name}, row")
            if header is None:
                if any(cells for _, cells in above) or any(cells for _, cells in rows):
                    account.not_checked(f"The {name} has no header of a log, and is not read.")
                continue
            if tab.hidden:
                account.warn(f"The {name} has the header of a log, and is audited with the rest.")
            headings.append(header.headings)
            sheet = Sheet(
                header, search.naming, account, tab.name if len(book.tabs) > 1 else None, fixed=True
            )
            for block in sheet.blocks(above, _in_groups(rows)):
                yield _counted_from_1900(block) if book.counts_from_1904 else block
            _note_hidden(tab, header, name, account)
    except PaigowError:
        raise
    except Exception as error:  # A damaged workbook raises whatever its zip or XML reader does.
        message = (
            f"{search.log} is damaged, or is not an .xlsx workbook ({error}). Save it again as .xlsx or CSV."
        )
        raise PaigowError("bad-log", message) from None
    if not headings:
        raise search.failure()
    search.naming.check_chosen(search.log, *headings)


def _find_header(
    rows: Iterator[_Row], search: HeaderSearch, where: str
) -> tuple[Header | None, list[tuple[int, Cells]]]:
    """The header, and the rows down to it."""
    above: list[tuple[int, Cells]] = []
    before: list[str] = []
    for number, cells in islice(rows, HEADER_WITHIN):
        above.append((number, cells))
        # A heading that is merged over two rows has its words in the upper one.
        headings = [
            before[at] if cell == DITTO and at < len(before) else cell for at, cell in enumerate(cells)
        ]
        if header := search.attempt(headings, before, f"{where} {number}"):
            return header, above
        before = cells
    return None, above


def _note_hidden(tab: Tab, header: Header, sheet: str, account: Account) -> None:
    """What is hidden is read like the rest, so a finding may cite what its reader can't see."""
    columns = [
        quote(label)
        for at, label in enumerate(labels_of(header.headings))
        if header.names[at] not in (None, IGNORE) and any(at in hidden for hidden in tab.hidden_columns)
    ]
    for noun, hidden in (("row", tab.hidden_rows), ("column", columns)):
        if hidden:
            plural, verb = ("s", "are") if len(hidden) > 1 else ("", "is")
            named = f"{noun}{plural} {first_few(hidden)}"
            account.warn(f"In the {sheet}, {named} {verb} hidden, and {verb} read with the rest.")


def _in_groups(rows: Iterator[_Row]) -> Iterator[Rows]:
    while group := list(islice(rows, _ROWS_AT_ONCE)):
        yield [number for number, _ in group], [cells for _, cells in group]


def _counted_from_1900(block: Block) -> Block:
    """A day number with no date format is still counted from this workbook's own first day."""
    name = "date" if "date" in block.columns else "time"
    cells = block.writable(name)
    for row, day in enumerate(map(_DAY_NUMBER.fullmatch, cells)):
        if day:
            cells[row] = f"{int(day[1]) + _DAYS_BEFORE_1904}{day[2] or ''}"
    return block
