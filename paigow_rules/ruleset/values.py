"""Read single values out of a resolved document, and report those that make no sense."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import Any

from ..money import parse_cents
from ..problems import PaigowError, Problems, Text
from .nodes import Map, Node


def choice(holder: Map, key: str, default: str) -> Any:
    """One of the words that the schema allows for `key`."""
    return holder.word(key) or default


def section(parent: Map, key: str, needs: tuple[str, ...], problems: Problems) -> Map:
    """A section, with the keys that the schema lets a child leave out but the whole must have."""
    found = parent.map(key)
    for needed in needs:
        if isinstance(parent.values.get(key), Map) and needed not in found:
            problems.add("missing-key", f"'{key}' needs '{needed}'.", found.place)
    return found


def is_none(node: Node | None) -> bool:
    """`none` is how a child drops what it inherits."""
    return isinstance(node, Text) and node.value.casefold() == "none"


def unless_none(text: Text | None) -> Text | None:
    return None if is_none(text) else text


def amount(text: Text | None, name: str, problems: Problems, *, may_be_zero: bool = False) -> int | None:
    if text is None:
        return None
    try:
        in_cents = re.fullmatch(r"(\d{1,9}) ?(?:c|¢|cents?)", text.value, re.ASCII | re.IGNORECASE)
        cents = int(in_cents[1]) if in_cents else parse_cents(text.value, f"The {name}")
    except PaigowError as error:
        problems.add("bad-value", error.message, text.place)
        return None
    if not (cents or may_be_zero):
        problems.add("bad-value", f"The {name} must be more than $0.", text.place)
    return cents


def parse_rate(written: str) -> Fraction:
    """
    >>> parse_rate("4,5 %") == parse_rate("0.045")
    True
    """
    return Fraction(written.rstrip("% ").replace(",", ".")) / (100 if "%" in written else 1)
