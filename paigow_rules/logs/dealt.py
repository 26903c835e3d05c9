"""Turn a block's cells into cards and money, a column at a time. What can't be read is noted by row."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from ..cards import NAMES, parse_hand
from ..engine.hands import Array
from ..engine.settlement.outcomes import OUTCOMES
from ..problems import PaigowError, quote
from .blocks import ALONE, BROKEN, FORMULAS, Block
from .sheets import UNCALCULATED
from .values import is_void_outcome, name_key, outcome_of, signed_cents

UNKNOWN = -(1 << 60)
"""In place of an amount or an outcome that is not given, or can't be read."""
VOID = len(OUTCOMES)
"""The outcome of a hand that was not played out."""

NOT_CALCULATED = (
    "It has a formula that was never calculated. Open the workbook in a spreadsheet program and save it, "
    "then audit it again."
)

_MOST_REMEMBERED = 20_000
_NO_CARD = 255
_BY_LETTERS = np.full((256, 256), _NO_CARD, dtype=np.uint8)
for _card, _name in enumerate(NAMES):
    for _spelt in (_name, _name.lower(), _name.upper()):
        _BY_LETTERS[ord(_spelt[0]), ord(_spelt[1])] = _card


class BadCell(NamedTuple):
    column: str
    error: PaigowError


class _Reading(dict[str, int]):
    """The value of each cell that a column has shown, so that none is read twice."""

    def __init__(self, read: Callable[[str], int]) -> None:
        super().__init__({"": UNKNOWN, UNCALCULATED: UNKNOWN})
        self._read = read
        self.errors: dict[str, PaigowError] = {}

    def __missing__(self, text: str) -> int:
        try:
            self[text] = self._read(text)
        except PaigowError as error:
            self[text], self.errors[text] = UNKNOWN, error.with_traceback(None)
        return self[text]


Readings = dict[str, _Reading]
"""By column. The blocks of one log may share them."""


class Dealt:
    """`player` and `dealer` are (7, rows), front first. Their cards mean nothing unless they are `read`."""

    def __init__(self, block: Block, readings: Readings | None = None) -> None:
        self.block, self._readings = block, {} if readings is None else readings
        self.bad_cells: dict[int, list[BadCell]] = defaultdict(list)
        self.new_cells: dict[str, list[str]] = {}
        """By column: the cells that were read for the first time."""
        self._names: dict[str, Array] = {}
        self.broken = dict(_broken_rows(block))
        self.alone = np.zeros(len(block), dtype=bool)
        """Whether each row is from a log of the dealer's hands alone."""
        if ALONE in block.columns:
            self.alone = np.array(block[ALONE]) != ""
        self.player, self.player_read = self._hand("player")
        self.dealer, self.dealer_read = self._hand("dealer")

    def __len__(self) -> int:
        return len(self.block)

    def values(self, column: str, read: Callable[[str], int]) -> Array:
        if column not in self.block.columns:
            return np.full(len(self), UNKNOWN)
        cells, known = self.block[column], self._readings.pop(column, None) or _Reading(read)
        before = len(known)
        found = np.fromiter(map(known.__getitem__, cells), dtype=np.int64, count=len(cells))
        self.new_cells[column] = list(islice(reversed(known), len(known) - before))
        for row, text in enumerate(cells) if known.errors else ():
            if text in known.errors:
                self.bad_cells[row].append(BadCell(column, known.errors[text]))
        if len(known) <= _MOST_REMEMBERED and not known.errors:
            self._readings[column] = known
        return found

    def names(self, column: str) -> Array:
        """A number for each row's name, which is the same in any case and spacing."""
        if column not in self._names:
            self._names[column] = self.values(column, lambda text: hash(name_key(text)))
        return self._names[column]

    def money(self, column: str, label: str, *, signed: bool = False) -> Array:
        return self.values(column, partial(signed_cents if signed else _cents, label=label))

    def outcomes(self) -> Array:
        """A status may void a hand, or give an outcome that is not given otherwise."""
        outcome, status = self.values("outcome", _outcome), self.values("status", _status)
        return np.where((outcome == UNKNOWN) | (status == VOID), status, outcome)

    def _hand(self, whose: str) -> tuple[Array, Array]:
        cards = np.vstack([self._cards(whose, "front", 2), self._cards(whose, "back", 5)])
        return cards, (cards != _NO_CARD).all(axis=0)

    def _cards(self, whose: str, part: str, size: int) -> Array:
        """Most cells are two letters a card with a space between, and are looked up by their bytes."""
        column = f"{whose}_{part}"
        cells, length = self.block[column], 3 * size - 1
        text = "\0".join([*cells, ""])
        if text[length :: length + 1] != "\0" * len(cells) or text.count("\0") != len(cells):
            text = "".join(f"{cell if len(cell) == length else '?' * length}\0" for cell in cells)
        data = np.frombuffer(text.encode("ascii", "replace"), dtype=np.uint8)
        letters = data.reshape(len(cells), size, 3).transpose(2, 1, 0)
        cards = _BY_LETTERS[letters[0], letters[1]]
        odd = (cards == _NO_CARD).any(axis=0) | (letters[2, :-1] != ord(" ")).any(axis=0)
        if whose == "player":
            odd &= ~self.alone
        for row in np.flatnonzero(odd).tolist():
            try:
                cards[:, row] = parse_hand(cells[row], size, f"The {whose}'s {part}")
            except PaigowError as error:
                cards[:, row] = _NO_CARD
                self.bad_cells[row].append(BadCell(column, error.with_traceback(None)))
        return np.asarray(cards)


def _broken_rows(block: Block) -> list[tuple[int, str]]:
    """The rows of which nothing can be trusted, each with the reason."""
    found = [(row, reason) for row, reason in enumerate(block.columns.get(BROKEN, ())) if reason]
    for name, cells in block.columns.items() if FORMULAS in block.columns else ():
        if name != "notes" and UNCALCULATED in cells:
            found += [(row, NOT_CALCULATED) for row, cell in enumerate(cells) if cell == UNCALCULATED]
    return found


def _cents(text: str, label: str) -> int:
    cents = signed_cents(text, label)
    if cents < 0:
        raise PaigowError("bad-amount", f"{label} {quote(text)} is negative.")
    return cents


def _outcome(text: str) -> int:
    if is_void_outcome(text):
        return VOID
    outcome = outcome_of(text)
    if outcome is None:
        raise PaigowError("bad-value", f"The outcome {quote(text)} is not win, push, lose or void.")
    return OUTCOMES.index(outcome)


def _status(text: str) -> int:
    return _outcome(text) if is_void_outcome(text) or outcome_of(text) else UNKNOWN
