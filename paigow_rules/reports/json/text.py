"""JSON as text: money as a string with two decimals, counts as integers, and fractions as numbers."""

from __future__ import annotations

import json
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from typing import Any

Json = dict[str, Any]

_LINES_IN_A_PIECE = 100


def dumps(answer: Json) -> str:
    return _ENCODER.encode(answer)


def pieces(answer: Json) -> Iterator[str]:
    """Indented JSON, piece by piece. An iterator becomes a list with an item a line, never held whole."""
    yield "{"
    for at, (key, value) in enumerate(answer.items()):
        yield f"{',' if at else ''}\n  {json.dumps(key)}: "
        if isinstance(value, Iterator):
            yield "["
            lines = (f"{',' if number else ''}\n    {dumps(item)}" for number, item in enumerate(value))
            while some := "".join(islice(lines, _LINES_IN_A_PIECE)):
                yield some
            yield "\n  ]"
        else:
            yield json.dumps(value, indent=2, default=_number).replace("\n", "\n  ")
    yield "\n}\n"


def _number(value: object) -> str | float:
    if isinstance(value, Decimal):
        return f"{value:.2f}"
    if isinstance(value, Fraction):
        return float(value)
    raise TypeError(f"{type(value).__name__} needs a function in reports.json")


_ENCODER = json.JSONEncoder(default=_number, check_circular=False)
