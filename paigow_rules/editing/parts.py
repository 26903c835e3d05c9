"""The parts of a ruleset's values, each under a name that stays with it when it moves, and in words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..ruleset.nodes import Plain
from ..ruleset.writer import inline_yaml

Trail = tuple[str, ...]
"""The names that lead to a part. In a list, that is an item's id or name, or else the item itself."""

_RULE_LISTS = ("replace", "insert")
_KEYS_OF_EDITS = ("from", "fingerprint", "terms", "remove", *_RULE_LISTS)
_NAMES = {
    "id": "id",
    "source": "source",
    "effective": "time of coming into force",
    "extends": "ruleset that it builds on",
    "copies": "who takes a copy",
    "foul": "what a foul does",
    "dealer_hand": "dealer's hand",
    "banking": "player banking",
    "wagers": "bets",
    "push_when": "automatic push",
    "round": "rounding",
    "unit": "unit of rounding",
    "envy_from": "least bet for envy",
    "lines": "pay table",
    "assumed": "what was assumed",
    "from": "taken from",
    "remove": "rules that are taken out",
    "replace": "rules that are replaced",
    "insert": "rules that are added",
    "text": "the casino's own wording",
    "reading": "how an unclear line is read",
    "when": "condition",
    "table": "grid",
    "is": "pattern",
    "wheel": "place of A-2-3-4-5",
}


def parts_of(value: Plain, trail: Trail) -> dict[str, Plain] | None:
    """The parts of a map or a list, by name. None for a value that makes sense only as a whole."""
    if trail in (("extends",), ("approval",)) or trail[-2:-1] == ("examples",) or trail[-1:] == ("columns",):
        return None
    if isinstance(value, dict):
        return value
    if not isinstance(value, list):
        return None
    if is_a_row(trail):
        return {str(column): cell for column, cell in enumerate(value, 1)}
    named = {name_of(item): item for item in value}
    return named if len(named) == len(value) else None


def name_of(item: Plain) -> str:
    name = (item.get("id") or item.get("name")) if isinstance(item, dict) else item
    return name if isinstance(name, str) else inline_yaml(item, in_flow=True)


def is_a_row(trail: Trail) -> bool:
    return trail[-3:-1] == ("table", "rows")


def have_one_shape(values: Sequence[Plain], trail: Trail) -> bool:
    """Whether a part of one of these values means the same as the part of that name in the others."""
    if len({type(value) for value in values}) > 1 or any(parts_of(value, trail) is None for value in values):
        return False
    given: Sequence[Any] = values
    if is_a_row(trail):
        return len(set(map(len, given))) == 1
    if trail[-1:] == ("table",) and isinstance(values[0], dict):
        return len({repr(grid.get("columns")) for grid in given}) == 1
    if trail[:1] == ("house_way",) and isinstance(values[0], dict):
        return len({"table" in rule for rule in given}) == 1
    return True


def is_ordered(value: Plain, trail: Trail) -> bool:
    """Whether the order of its parts has a say in the game."""
    if trail[-2:] == ("table", "rows"):
        return True
    return isinstance(value, list) and trail[-1] in ("house_way", "insert", "ranking", "lines")


def place_words(trail: Trail) -> str:
    """A part as the forms name it.

    >>> place_words(("house_way", "two-pair", "table", "rows", "high pair = A", "2"))
    "Rule 'two-pair', row 'high pair = A', column 2"
    """
    words = ", ".join(_steps(trail)) or "the whole ruleset"
    return words[0].upper() + words[1:]


def _steps(trail: Trail) -> list[str]:
    match trail:
        case ("house_way", "terms", name) | ("terms", name):
            return [f"term '{name}'"]
        case ("house_way", "remove", name):
            return [f"taking out rule '{name}'"]
        case ("house_way", how, name, *rest) if how in _RULE_LISTS:
            return [f"rule '{name}'", *_inner_steps(rest)]
        case ("house_way", name, *rest) if name not in _KEYS_OF_EDITS:
            return [f"rule '{name}'", *_inner_steps(rest)]
        case ("wagers", "main", *rest):
            return ["main bet", *_inner_steps(rest)]
        case ("wagers", name, *rest):
            return [f"side bet '{name}'", *_inner_steps(rest)]
        case ("ranking", name, *rest):
            return [f"ranking of '{name}'", *_inner_steps(rest)]
        case ("notes", _):
            return ["a note"]
    return _inner_steps(trail)


def _inner_steps(trail: Sequence[str]) -> list[str]:
    match trail:
        case ("table", "rows", row, column):
            return [f"row '{row}'", f"column {column}"]
        case ("table", "rows", row):
            return [f"row '{row}'"]
        case ("examples", _):
            return ["an example"]
        case ("lines" | "meters" | "terms" as kind, name, *rest):
            return [f"{kind[:-1]} '{name}'", *_inner_steps(rest)]
        case (key, *rest):
            return [_NAMES.get(key, key.replace("_", " ")), *_inner_steps(rest)]
    return []


def value_words(value: Plain) -> str:
    """A value on one line. Of a rule or a pay line, the examples are left out.

    >>> value_words({"id": "trips", "when": "trips = 1", "examples": []})
    'condition: trips = 1'
    """
    if value is None:
        return "nothing"
    if isinstance(value, str):
        return " ".join(value.split())
    if isinstance(value, list):
        return ", ".join(map(name_of, value)) or "nothing"
    shown = {key: part for key, part in value.items() if key not in ("id", "examples")}
    return "; ".join(f"{_NAMES.get(key, key)}: {_nested_words(part)}" for key, part in shown.items())


def _nested_words(value: Plain) -> str:
    return f"({value_words(value)})" if isinstance(value, dict) else value_words(value)


def order_place(trail: Trail) -> str:
    return f"{place_words(trail)}, order"
