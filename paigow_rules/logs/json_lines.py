"""JSON Lines: one object a round."""

from __future__ import annotations

import json
from collections.abc import Iterator
from decimal import MAX_PREC, Context, Decimal
from typing import Any, BinaryIO

from ..files import TOO_LONG, read_lines
from ..problems import PaigowError, listing
from .columns import REQUIRED, Cells, Row, column_named, ignored_note

_MOST_NOTES = 20
# Decimal rounds to the calling program's precision unless it is given its own.
_EXACT = Context(prec=MAX_PREC)


class _Object(list[tuple[str, Any]]):
    """An object's pairs, with any repeated keys."""


def _number(text: str) -> str:
    """Numbers stay text, so that money never passes through a float."""
    number = Decimal(text)
    return format(number.normalize(_EXACT), "f") if abs(number.adjusted()) < 20 else text


_DECODER = json.JSONDecoder(object_pairs_hook=_Object, parse_float=_number, parse_int=str, parse_constant=str)


def read_json_lines(stream: BinaryIO, name: str, notes: list[str]) -> Iterator[Row]:
    ignored: set[str] = set()
    for number, line in enumerate(read_lines(stream), 1):
        text = TOO_LONG if line is None else line.strip().lstrip("\ufeff")
        if number == 1 and (text == "{" or text.startswith("[")):
            raise PaigowError("bad-log", f"{name}:1: this is one JSON document. A log has one object a line.")
        if text:
            yield Row(number, None, TOO_LONG if line is None else _cells(text, ignored))
    notes += map(ignored_note, sorted(ignored))


def _cells(text: str, ignored: set[str]) -> Cells | str:
    try:
        pairs = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        return f"It is not valid JSON at column {error.colno}: {error.msg.lower()}."
    except (RecursionError, ArithmeticError):
        return "It nests too deeply, or has a number that is out of range."
    if not isinstance(pairs, _Object):
        return "It is not a JSON object."
    found: dict[str, str] = {}
    for key, value in pairs:
        column = column_named(key)
        if column is None:
            if len(ignored) < _MOST_NOTES:
                ignored.add(key)
        elif column in found:
            return f"It has '{column}' twice."
        elif value is None or isinstance(value, str):
            found[column] = (value or "").strip()
        elif column in REQUIRED and isinstance(value, list) and all(isinstance(card, str) for card in value):
            found[column] = " ".join(value)
        else:
            return f"'{column}' must be text or a number."
    if missing := [column for column in REQUIRED if column not in found]:
        return f"It lacks {listing(missing, 'and')}."
    return Cells._make(found.get(column, "") for column in Cells._fields)
