"""A result's fields as JSON, and the form of an error."""

from __future__ import annotations

from typing import Any

from ...problems import PaigowError, RulesetError, remedy_of
from .text import Json


def fields_json(result: Any, *left_out: str, **given: object) -> Json:
    """The fields of a dataclass or a named tuple. Keys that are `given` replace fields, or follow them."""
    fields = {name: getattr(result, name) for name in result.__match_args__ if name not in left_out}
    return {key: _plain(value) for key, value in (fields | given).items()}


def some_fields(result: Any, *names: str) -> Json:
    return {name: _plain(getattr(result, name)) for name in names}


def _plain(value: Any) -> Any:
    if hasattr(value, "__match_args__"):
        return fields_json(value)
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value


identity_json = split_json = fields_json


def error_json(error: PaigowError) -> Json:
    answer: Json = {"error": {"code": error.code, "message": error.message}}
    if remedy := remedy_of(error.message):
        answer["error"]["remedy"] = fields_json(remedy)
    if isinstance(error, RulesetError):
        answer["problems"] = _plain(error.problems)
    return answer
