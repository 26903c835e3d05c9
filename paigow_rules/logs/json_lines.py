"""JSON Lines: one object a hand."""

from __future__ import annotations

import json
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from ..files import TOO_LONG
from ..problems import PaigowError, listing
from .account import Account
from .blocks import ALONE, BROKEN, Block, without_dittos
from .columns import CARDS, IGNORE, Naming, found_words

_MOST_NOTES = 20
_RANK_NUMBERS = {"1": "A", "11": "J", "12": "Q", "13": "K", "14": "A"}


class _Object(list[tuple[str, Any]]):
    """An object's pairs, with any repeated keys."""


class _Fraction(str):
    """A number with a point or an exponent. It stays text, so that money never passes through a float."""


_DECODER = json.JSONDecoder(
    object_pairs_hook=_Object, parse_float=_Fraction, parse_int=str, parse_constant=str
)


def read_json_lines(
    groups: Iterator[list[str | None]], log: str, naming: Naming, account: Account
) -> Iterator[Block]:
    reader = _Objects(log, naming)
    yield from without_dittos(map(reader.block, groups))
    if reader.keys:
        naming.check_chosen(log, list(reader.keys))
    for key in sorted(reader.unread)[:_MOST_NOTES]:
        account.not_checked(naming.unread(key, key))
    if len(reader.unread) > _MOST_NOTES:
        account.not_checked("More keys than these are not read.")


class _Objects:
    def __init__(self, log: str, naming: Naming) -> None:
        self.log, self.naming, self.number = log, naming, 0
        self.columns: set[str] = set()
        self.names_of = lru_cache(maxsize=64)(naming.of)
        self.keys: dict[str, None] = {}
        self.unread: set[str] = set()

    def block(self, lines: list[str | None]) -> Block:
        numbers, rows = [], []
        for line in lines:
            self.number += 1
            text = TOO_LONG if line is None else line.strip().lstrip("\ufeff")
            if self.number == 1 and (text == "{" or text.startswith("[")):
                message = f"{self.log}:1: this is one JSON document. A log has one object a line."
                raise PaigowError("bad-log", message)
            if text:
                row = TOO_LONG if line is None else self._cells(text)
                numbers.append(self.number)
                rows.append({BROKEN: row} if isinstance(row, str) else row)
        names = dict.fromkeys(name for row in rows for name in row)
        columns = {name: [row.get(name, "") for row in rows] for name in names}
        self.columns |= set(names)
        if self.naming.is_dealer_alone(self.columns):
            columns[ALONE] = ["y"] * len(rows)
        return Block.of(numbers, columns)

    def _cells(self, text: str) -> dict[str, str] | str:
        try:
            pairs = _DECODER.decode(text)
        except json.JSONDecodeError as error:
            return f"It is not valid JSON at column {error.colno}: {error.msg.lower()}."
        except RecursionError:
            return "It nests too deeply."
        if not isinstance(pairs, _Object):
            return "It is not a JSON object."
        found: dict[str, str] = {}
        for (key, value), column in zip(pairs, self.names_of(tuple(key for key, _ in pairs)), strict=True):
            if len(self.keys) < 1000:
                self.keys[key] = None
            if column is None and len(self.unread) <= _MOST_NOTES:
                self.unread.add(key)
            if column is None or column == IGNORE:
                continue
            if column in found:
                return f"It has '{column}' twice."
            cell = _cards(value) if column in CARDS and isinstance(value, list) else _text(value)
            if cell is None:
                return f"'{column}' must be {'cards' if column in CARDS else 'text or a number'}."
            found[column] = cell
        if not any(column in found for column in CARDS):
            return f"It lacks {listing(CARDS, 'and')}. {found_words([key for key, _ in pairs])}"
        return found


def _text(value: Any) -> str | None:
    if isinstance(value, _Fraction) and "e" not in value.lower():
        # A program's 1.000 is one, and not a thousand.
        return value.rstrip("0").removesuffix(".")
    if isinstance(value, bool):
        return str(value).lower()
    return (value or "").strip() if value is None or isinstance(value, str) else None


def _cards(value: list[Any]) -> str | None:
    cards = [card if isinstance(card, str) else _card(card) for card in value]
    return None if isinstance(value, _Object) or None in cards else ", ".join(filter(None, cards))


def _card(card: Any) -> str | None:
    """From an object with a rank and a suit. A joker has no suit, or is so named in either."""
    parts = {key.lower(): value for key, value in card} if isinstance(card, _Object) else {}
    rank, suit = _text(parts.get("rank", parts.get("value"))), _text(parts.get("suit"))
    if parts.get("joker") is True or "joker" in f"{rank} {suit}".lower():
        return "Jk"
    if not rank or suit is None:
        return None
    return f"{_RANK_NUMBERS.get(rank, rank)} of {suit}" if suit else rank
