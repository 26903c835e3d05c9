"""Results as JSON values: money as text with two decimals, counts as integers, fractions as numbers."""

from __future__ import annotations

from dataclasses import fields, is_dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

from ..problems import PaigowError, RulesetError


def error_data(error: PaigowError) -> dict[str, Any]:
    problems = {"problems": error.problems} if isinstance(error, RulesetError) else {}
    return {"error": {"code": error.code, "message": error.message}, **problems}


def to_data(value: Any) -> Any:
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, list | tuple):
        return [to_data(item) for item in value]
    if isinstance(value, dict):
        return {key: to_data(item) for key, item in value.items()}
    if isinstance(value, Decimal):
        return f"{value:.2f}"
    if isinstance(value, Fraction):
        return float(value)
    if is_dataclass(value):
        return {field.name: to_data(getattr(value, field.name)) for field in fields(value)}
    raise TypeError(f"{type(value).__name__} has no JSON form")
