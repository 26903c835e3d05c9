"""Check the arguments that a caller gives, where a wrong one would be misread or fail obscurely."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from numbers import Integral
from typing import TypeVar

from ..problems import PaigowError

_Item = TypeVar("_Item")


def whole_number(number: object, least: int, most: int | None, label: str) -> int:
    if isinstance(number, bool) or not isinstance(number, Integral):
        raise PaigowError("usage", f"{label} is a whole number, not {number!r}.")
    if int(number) < least or (most is not None and int(number) > most):
        allowed = f"{least:,} or more" if most is None else f"from {least:,} to {most:,}"
        raise PaigowError("usage", f"{label} is {allowed}, not {number:,}.")
    return int(number)


def list_of(items: Iterable[_Item], name: str) -> list[_Item]:
    """Text is refused, because it would be read as a list of its characters."""
    if isinstance(items, str | bytes | Mapping) or not isinstance(items, Iterable):
        raise PaigowError("usage", f"'{name}' is a list, not {items!r}.")
    return list(items)


def mapping_of(items: Mapping[str, _Item] | None, name: str) -> Mapping[str, _Item]:
    if items is not None and not (isinstance(items, Mapping) and all(isinstance(key, str) for key in items)):
        raise PaigowError("usage", f"'{name}' maps names to amounts, and {items!r} does not.")
    return items or {}
