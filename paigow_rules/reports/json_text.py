"""JSON as text: money as a string with two decimals, counts as integers, and fractions as numbers."""

from __future__ import annotations

import json
from decimal import Decimal
from fractions import Fraction
from typing import Any

Json = dict[str, Any]


def dumps(answer: Json, indent: int | None = None) -> str:
    return json.dumps(answer, indent=indent, default=_number)


def _number(value: object) -> str | float:
    if isinstance(value, Decimal):
        return f"{value:.2f}"
    if isinstance(value, Fraction):
        return float(value)
    raise TypeError(f"{type(value).__name__} needs a function in reports.forms")
