"""Check one file against the JSON Schema, and say what is wrong in the project's own words.

Each faulty value is then marked `Broken`, so that the rest of the file can still be checked.
"""

from __future__ import annotations

import json
from functools import cache, lru_cache
from typing import Any

from jsonschema import Draft202012Validator, ValidationError
from referencing import Registry

from ..files import SHIPPED
from ..problems import Message, Problems, Remedy, Text, closest, did_you_mean, listing, quote
from .nodes import Broken, Empty, Map, Node, Seq, plain

FORMAT = 1
SCHEMA_FILE = SHIPPED / "schemas" / "ruleset.schema.json"

_SHAPES = {"object": "a set of 'key: value' lines", "array": "a list", "string": "a single value"}


@cache
def schema() -> Any:
    return json.loads(SCHEMA_FILE.read_text(encoding="utf-8"))


@cache
def _validator() -> Draft202012Validator:
    # With an empty registry, no `$ref` is ever fetched.
    return Draft202012Validator(schema(), registry=Registry())


def check_schema(document: Node, problems: Problems) -> Map | None:
    if not isinstance(document, Map):
        found = "is empty" if isinstance(document, Empty) else "is not a ruleset"
        cause = f"This file {found}. A ruleset starts with 'format: {FORMAT}'."
        problems.add("not-a-ruleset", Message(cause, Remedy("Write one", "paigow new")), document.place)
        return None
    written = document.text("format")
    if written and written.value.isdecimal() and int(written.value[:9]) > FORMAT:
        message = (
            f"This file is in format {written.value[:9]}, and this release reads format {FORMAT}. "
            "Upgrade paigow-rules to open it."
        )
        problems.add("newer-format", message, written.place)
        return None
    for error in _errors_in(json.dumps(plain(document))):
        _report(error, document, problems)
    return document


@lru_cache(maxsize=32)
def _errors_in(values: str) -> list[ValidationError]:
    """Unknown keys go first: a misspelt key is not also a missing one."""
    return sorted(_validator().iter_errors(json.loads(values)), key=lambda e: e.validator == "required")


def _report(error: ValidationError, document: Map, problems: Problems) -> None:
    parent: Node = document
    node: Node | None = document
    for step in error.absolute_path:
        if not isinstance(node, Map | Seq):
            return
        parent, node = node, node.items[int(step)] if isinstance(node, Seq) else node.values.get(str(step))
    if node is None or isinstance(node, Broken):
        return
    part: Any = error.schema
    if isinstance(node, Map) and error.validator == "additionalProperties":
        _unknown_keys(node, list(part["properties"]), problems)
    elif isinstance(node, Map) and error.validator == "required":
        for key in part["required"]:
            if key not in node:
                problems.add("missing-key", f"{_label(error, 'The ruleset')} needs '{key}'.", node.place)
                node.put(Text(key, lambda *_: node.place), Broken(node.place))
    else:
        mended: Node = Broken(node.place)
        if isinstance(node, Text) and node.value.casefold() in part.get("enum", ()):
            mended = Text(node.value.casefold(), node.locate)
        else:
            problems.add("bad-value", f"{_label(error, '')} {_fault(error, node)}", node.place)
        if isinstance(parent, Seq):
            parent.items[int(error.absolute_path[-1])] = mended
        elif isinstance(parent, Map):
            parent.values[str(error.absolute_path[-1])] = mended


def _label(error: ValidationError, top: str) -> str:
    path = list(error.absolute_path)
    if path and isinstance(path[-1], int):
        return f"This entry of {quote(str(path[-2]))}"
    return quote(str(path[-1])) if path else top


def _unknown_keys(node: Map, known: list[str], problems: Problems) -> None:
    for key, value in list(node.entries()):
        if key.value in known:
            continue
        meant = closest(key.value, [name for name in known if name not in node])
        if meant:
            hint = f"Did you mean '{meant}'?"
            node.put(Text(meant, key.locate), Broken(key.place))
        elif isinstance(value, Empty) and "{" in key.place.excerpt:
            hint = "Inside { }, text that contains a comma needs quotes."
        else:
            hint = f"The keys here are {listing(known, 'and')}."
        problems.add("unknown-key", f"{quote(key.value)} is not a key here. {hint}", key.place)
        del node.values[key.value]


def _fault(error: ValidationError, node: Node) -> str:
    wanted: Any = error.validator_value
    part: Any = error.schema
    if isinstance(node, Empty) or error.validator == "minLength":
        return "has no value."
    if error.validator == "type":
        shapes = [_SHAPES[name] for name in _SHAPES if name in wanted]
        return f"must be {listing(shapes)}."
    found = node.value if isinstance(node, Text) else ""
    instead = f", not {quote(found)}." if found else "."
    if error.validator == "enum":
        choices = [choice for choice in wanted if isinstance(choice, str)]
        return f"must be {listing(map(quote, choices))}{instead}{did_you_mean(found, choices)}"
    if error.validator == "pattern":
        return f"{part['patternErrorMessage']}{instead}"
    return f"may have {wanted} entries at most." if error.validator == "maxItems" else "is empty."
