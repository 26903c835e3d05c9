"""Check one file against the JSON Schema, and say what is wrong in the project's own words.

Each faulty value is then marked `Broken`, so that the rest of the file can still be checked.
"""

from __future__ import annotations

import json
from functools import cache, reduce
from operator import getitem
from typing import Any

from jsonschema_rs import Draft202012Validator, ValidationError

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
    # Every `$ref` points inside the schema, so nothing is fetched.
    return Draft202012Validator(schema())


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
    # Unknown keys go first: a misspelt key is not also a missing one.
    for error in sorted(_validator().iter_errors(plain(document)), key=lambda e: e.kind.name == "required"):
        _report(error, document, problems)
    return document


def _part_broken(error: ValidationError) -> Any:
    """The part of the schema that has the keyword which failed."""
    return reduce(getitem, error.schema_path[:-1], schema())


def _report(error: ValidationError, document: Map, problems: Problems) -> None:
    parent: Node = document
    node: Node | None = document
    for step in error.instance_path:
        if not isinstance(node, Map | Seq):
            return
        parent, node = node, node.items[int(step)] if isinstance(node, Seq) else node.values.get(str(step))
    if node is None or isinstance(node, Broken):
        return
    part = _part_broken(error)
    if isinstance(node, Map) and error.kind.name == "additionalProperties":
        _unknown_keys(node, list(part["properties"]), problems)
    elif isinstance(node, Map) and error.kind.name == "required":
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
            parent.items[int(error.instance_path[-1])] = mended
        elif isinstance(parent, Map):
            parent.values[str(error.instance_path[-1])] = mended


def _label(error: ValidationError, top: str) -> str:
    path = list(error.instance_path)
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
    part = _part_broken(error)
    wanted = part[error.kind.name]
    if isinstance(node, Empty) or error.kind.name == "minLength":
        return "has no value."
    if error.kind.name == "type":
        shapes = [_SHAPES[name] for name in _SHAPES if name in wanted]
        return f"must be {listing(shapes)}."
    found = node.value if isinstance(node, Text) else ""
    instead = f", not {quote(found)}." if found else "."
    if error.kind.name == "enum":
        choices = [choice for choice in wanted if isinstance(choice, str)]
        return f"must be {listing(map(quote, choices))}{instead}{did_you_mean(found, choices)}"
    if error.kind.name == "pattern":
        return f"{part['patternErrorMessage']}{instead}"
    return f"may have {wanted} entries at most." if error.kind.name.startswith("max") else "is empty."
