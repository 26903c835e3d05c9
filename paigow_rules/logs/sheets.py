"""Turn the rows under a header into blocks, and account for the rows and cells that hold no hand."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, starmap

import numpy as np

from ..engine.hands import Array
from ..problems import counted, listing, quote
from .account import Account
from .blocks import ALONE, BROKEN, FORMULAS, SHEET, Block, without_dittos
from .columns import CARDS, DEALER_CARDS, IGNORE, Naming, column_letters, labels_of, plain
from .header import Header
from .values import is_cards

Cells = list[str] | str
"""A row's cells, or the reason that they can't be read."""
Rows = tuple[Sequence[int], list[Cells] | Array]
"""Some rows, after their line numbers.

An array has a field for each column. Its rows are plain: with no ditto mark, and no space around a cell.
"""

UNCALCULATED = "\0formula"
"""Stands in a workbook's cell for a formula that has no value yet."""

_TOTAL = re.compile(r"(?:\w+ )?(?:sub-?|grand )?(?:totals?|sum)\b|[合總总小][計计]|tổng", re.IGNORECASE)
_CARD_LIKE = re.compile(r"(?<!\w)(?:10|[2-9TJQKA])[cdhs♣♦♥♠](?!\w)", re.IGNORECASE)
_CARDS_ELSEWHERE = "It has cards, but not under the headings for them. Check its separators."
_MOST_NAMED = 3
_MOST_FRONTS, _LONGEST_FRONT = 50_000, 50


class Sheet:
    """In a workbook, cells can't shift, so those beyond the header leave the rest of their row readable."""

    def __init__(
        self, header: Header, naming: Naming, account: Account, title: str | None, *, fixed: bool
    ) -> None:
        self.header, self.account, self.title, self.fixed = header, account, title, fixed
        self._places = {name: at for at, name in enumerate(header.names) if name and name != IGNORE}
        self._is_alone = naming.is_dealer_alone(header.names)
        cards = DEALER_CARDS if self._is_alone else CARDS
        self._cards = [self._places[name] for name in cards if name in self._places]
        self._front = self._cards[0]
        self._plain = list(map(plain, header.headings))
        self._unheaded = [
            at for at, heading in enumerate(header.headings) if not (heading.strip() or header.names[at])
        ]
        self._fronts: set[str] = set()
        """Cells that are known to be cards, so that most rows need no closer look."""
        self._stray: list[str] = []
        self._strays = 0
        for heading, label, name in zip(
            header.headings, labels_of(header.headings), header.names, strict=True
        ):
            if name == IGNORE:
                account.read_as[f"The column {quote(label)} is left out, as you asked."] = None
            elif heading.strip() and not name:
                account.not_checked(naming.unread(heading, label))

    def blocks(self, above: list[tuple[int, Cells]], below: Iterable[Rows]) -> Iterator[Block]:
        """`above` ends with the header itself. A round may stand above it, once a whole sheet is sorted."""
        rounds: list[tuple[int, Cells]] = []
        for place, (line, cells) in enumerate(above, 1):
            if place > len(above) - self.header.rows:
                self.account.pass_over("header", self.title, line)
            elif isinstance(cells, list) and self._shows_cards(cells):
                rounds.append((line, cells))
            elif _holds_a_hand(cells):
                rounds.append((line, _CARDS_ELSEWHERE))
            elif "".join(cells).strip():
                self.account.pass_over("title", self.title, line)
        first: Rows = [line for line, _ in rounds], [cells for _, cells in rounds]
        yield from without_dittos(starmap(self._block, chain([first], below)))
        if self._strays:
            more = [f"{self._strays - len(self._stray):,} more"] if self._strays > len(self._stray) else []
            where = f" of the sheet {quote(self.title)}" if self.title else ""
            self.account.not_checked(
                f"{counted(self._strays, 'cell')}{where} under no heading "
                f"{'is' if self._strays == 1 else 'are'} "
                f"not read: {listing(self._stray + more, 'and')}."
            )

    def _shows_cards(self, cells: list[str]) -> bool:
        return any(at < len(cells) and is_cards(cells[at]) for at in self._cards)

    def _is_a_front(self, cell: str) -> bool:
        """Whether a cell holds cards. One that does is remembered."""
        is_a_front = len(cell) < _LONGEST_FRONT and is_cards(cell)
        if is_a_front and len(self._fronts) < _MOST_FRONTS:
            self._fronts.add(cell)
        return is_a_front

    def _block(self, lines: Sequence[int], rows: list[Cells] | Array) -> Block:
        if isinstance(rows, list):
            return self._block_by_row(lines, rows)
        new_fronts = set(rows[f"f{self._front}"].tolist()) - self._fronts
        if self._unheaded or self._is_alone or not all(map(self._is_a_front, new_fronts)):
            return self._block_by_row(lines, list(map(list, rows.tolist())))
        return Block(
            np.array(lines, dtype=object), {name: rows[f"f{at}"] for name, at in self._places.items()}
        )

    def _block_by_row(self, lines: Sequence[int], rows: list[Cells]) -> Block:
        width, front, broken, dropped = self.header.width, self._front, {}, set()
        for at in [at for at, row in enumerate(rows) if len(row) != width or row[front] not in self._fronts]:
            row = self._odd_row(lines[at], rows[at])
            if row is None:
                dropped.add(at)
            elif isinstance(row, str):
                broken[lines[at]], rows[at] = row, [""] * width
            else:
                rows[at] = row
        if dropped:
            lines = [line for at, line in enumerate(lines) if at not in dropped]
            rows = [row for at, row in enumerate(rows) if at not in dropped]
        by_column = list(zip(*rows, strict=True)) or [()] * width
        for at in self._unheaded:
            for line, cell in zip(lines, by_column[at], strict=True) if any(by_column[at]) else ():
                self._note_stray(line, at, cell)
        columns = {name: list(map(str.strip, by_column[at])) for name, at in self._places.items()}
        if broken:
            columns[BROKEN] = [broken.get(line, "") for line in lines]
        if self._is_alone:
            columns[ALONE] = ["y"] * len(lines)
        if self.fixed:
            columns[FORMULAS] = [""] * len(lines)
        if self.title:
            columns[SHEET] = [self.title] * len(lines)
        return Block.of(lines, columns)

    def _odd_row(self, line: int, cells: Cells) -> Cells | None:
        """A row that may be of another width, or no hand at all. None once it is accounted for."""
        if isinstance(cells, str):
            return cells
        width = self.header.width
        if not "".join(cells).strip():
            return None
        if self.fixed:
            for at, cell in enumerate(cells[width:], width):
                self._note_stray(line, at, cell)
        elif "".join(cells[width:]).strip():
            return (
                f"It has {len(cells)} cells, and the header has {width}. "
                "A value that contains the separator needs quotes around it."
            )
        cells = cells[:width] + [""] * (width - len(cells))
        if self._is_a_front(cells[self._front]) or self._shows_cards(cells):
            return cells
        if all(plain(cells[at]) and self._plain[at].endswith(plain(cells[at])) for at in self._cards):
            self.account.pass_over("header", self.title, line)
        elif any(_TOTAL.match(cell.strip()[:40]) for cell in cells) and not self._has_hand(cells):
            self.account.pass_over("totals", self.title, line)
        elif self._has_hand(cells) and not any(cells[at].strip() for at in self._cards):
            return _CARDS_ELSEWHERE
        else:
            return cells
        return None

    def _has_hand(self, cells: list[str]) -> bool:
        notes = self._places.get("notes")
        return _holds_a_hand([cell for at, cell in enumerate(cells) if at != notes])

    def _note_stray(self, line: int, at: int, cell: str) -> None:
        if cell.strip():
            self._strays += 1
            if len(self._stray) < _MOST_NAMED:
                self._stray.append(f"{column_letters(at)}{line}")


def _holds_a_hand(cells: Sequence[str]) -> bool:
    """Whether there are five cards or more anywhere in some cells."""
    pieces = (piece for cell in cells for piece in re.split(r"[,;|\t]", cell))
    return sum(len(_CARD_LIKE.findall(cell)) for cell in cells) >= 5 or any(is_cards(p, 5) for p in pieces)
