"""Turn a block's cells into cards and money, a column at a time. What can't be read is noted by row."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from ..cards import JOKER, NAMES, parse_hand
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

_NO_CARD = 255
_CARD_BITS = np.array([1 << card if card <= JOKER else 0 for card in range(256)], dtype=np.int64)
_BY_LETTERS = np.full((256, 256), _NO_CARD, dtype=np.uint8)
for _card, _name in enumerate(NAMES):
    for _spelt in (_name, _name.lower(), _name.upper()):
        _BY_LETTERS[ord(_spelt[0]), ord(_spelt[1])] = _card


class BadCell(NamedTuple):
    column: str
    error: PaigowError


class Dealt:
    """`player` and `dealer` are (7, rows), front first. Their cards mean nothing unless they are `read`.

    A hand's `bits` have one for each of its cards that could be read.
    """

    def __init__(self, block: Block) -> None:
        self.block, self.distinct = block, cache(block.distinct)
        self.bad_cells: dict[int, list[BadCell]] = defaultdict(list)
        self.broken = _broken_rows(block)
        self.alone = block.filled(ALONE)
        """Whether each row is from a log of the dealer's hands alone."""
        self.player = np.vstack([self._cards("player", "front", 2), self._cards("player", "back", 5)])
        self.dealer = np.vstack([self._cards("dealer", "front", 2), self._cards("dealer", "back", 5)])
        self.player_read, self.dealer_read = (np.array([self.player, self.dealer]) != _NO_CARD).all(axis=1)
        self.player_bits, self.dealer_bits, self.dealer_front_bits = (
            np.bitwise_or.reduce(_CARD_BITS.take(cards))
            for cards in (self.player, self.dealer, self.dealer[:2])
        )

    def __len__(self) -> int:
        return len(self.block)

    def values(self, column: str, read: Callable[[str], int]) -> Array:
        if column not in self.block.columns:
            return np.full(len(self), UNKNOWN)
        texts, which = self.distinct(column)
        found, errors = [UNKNOWN] * len(texts), {}
        for at, text in enumerate(texts):
            try:
                found[at] = UNKNOWN if text in ("", UNCALCULATED) else read(text)
            except PaigowError as error:
                errors[at] = error.with_traceback(None)
        for row in np.flatnonzero(np.isin(which, list(errors))).tolist() if errors else ():
            self.bad_cells[row].append(BadCell(column, errors[which[row]]))
        return np.array(found, dtype=np.int64).take(which)

    def names(self, column: str) -> Array:
        """A number for each row's name, which is the same in any case and spacing."""
        return self.values(column, lambda text: hash(name_key(text)))

    def money(self, column: str, label: str, *, signed: bool = False) -> Array:
        return self.values(column, partial(signed_cents if signed else _cents, label=label))

    def outcomes(self) -> Array:
        """A status may void a hand, or give an outcome that is not given otherwise."""
        outcome, status = self.values("outcome", _outcome), self.values("status", _status)
        return np.where((outcome == UNKNOWN) | (status == VOID), status, outcome)

    def _cards(self, whose: str, part: str, size: int) -> Array:
        """Most cells are two letters a card with a space between, and are looked up by their bytes."""
        column = f"{whose}_{part}"
        cells = self.block[column]
        cut = cells.astype(f"U{3 * size - 1}")
        letters = cut.view(np.uint32).reshape(len(cells), -1).T.clip(max=255).astype(np.uint8, order="C")
        cards = _BY_LETTERS[letters[::3], letters[1::3]]
        odd = (cards == _NO_CARD).any(axis=0) | (letters[2::3] != ord(" ")).any(axis=0) | (cells != cut)
        if whose == "player":
            odd &= ~self.alone
        for row in np.flatnonzero(odd).tolist():
            try:
                cards[:, row] = parse_hand(cells.item(row), size, f"The {whose}'s {part}")
            except PaigowError as error:
                cards[:, row] = _NO_CARD
                self.bad_cells[row].append(BadCell(column, error.with_traceback(None)))
        return np.asarray(cards)


def _broken_rows(block: Block) -> dict[int, str]:
    """The rows of which nothing can be trusted, each with the reason."""
    found = {row: block.cell(BROKEN, row) for row in np.flatnonzero(block.filled(BROKEN)).tolist()}
    for name, cells in block.columns.items() if FORMULAS in block.columns else ():
        if name != "notes":
            found |= dict.fromkeys(np.flatnonzero(cells == UNCALCULATED).tolist(), NOT_CALCULATED)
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
