"""The JSON Schema, as the loader uses it and as an editor does."""

import json

import pytest
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML
from support import HEAD, ROOT, SHIPPED, marked, shipped_text

SCHEMA = json.loads((ROOT / "schemas" / "ruleset.schema.json").read_text())
CONSTRAINTS = {"type", "enum", "pattern", "required", "minItems", "maxItems", "minProperties", "minLength"}
CONSTRAINTS |= {"exclusiveMaximum", "minimum", "maximum", "maxProperties"}
OTHERS = {"$schema", "$defs", "$ref", "title", "description", "default", "patternErrorMessage"}
APPLICATORS = {"properties", "additionalProperties", "items", "if", "then", "else"}

RULE = "house_way: [{id: a, when: any, %s}]"
BROKEN = [
    *(f"{key}: []" for key in ("title", "approval", "joker", "wagers", "terms")),
    *(f"{key}: x" for key in ("notes", "ranking", "copies", "foul", "house_way", "unknown")),
    "title: ''",
    "approval: {x: y, fingerprint: abc}",
    "approval: {fingerprint: []}",
    "ranking: []",
    "ranking: [x, {x: y, wheel: x}]",
    "ranking: [" + "{name: a, is: any}," * 101 + "]",
    "joker: {x: y, completes: all, in_flush: x}",
    "joker: {completes: {}}",
    "wagers: {x: y, main: x}",
    "dealer_hand: x\nbanking: x",
    *(f"seats: {seats}" for seats in (0, 8, "x", [])),
    "bank: x",
    "bank: {x: y, limit: x}",
    *(f"wagers: {{main: {{fee: {fee}}}}}" for fee in ([], "''", {}, dict.fromkeys(range(21), 1))),
    "wagers: {a: [], b: {x: y, meters: x, lines: x}, c: {lines: []}}",
    "wagers: {a: {lines: [x, {x: y, examples: x}, {examples: [[], {x: y}]}]}, b: {lines: {a: []}}}",
    "wagers: {main: {x: y, pays: evens, commission: some}}",
    "wagers: {main: {pays: [], commission: []}}",
    "wagers: {main: {commission: {x: y, rate: 5, round: x}}}",
    "wagers: {main: {commission: {rate: []}}}",
    "house_way: []",
    "wagers: {main: {commission: {rate: lots}}}",
    "house_way: [x, {x: y}]",
    "house_way: {x: y, remove: x, replace: x, insert: x}",
    "house_way: {remove: [a b, []]}",
    "wagers: {a: {looks_at: x}}",
    RULE % "table: x, prefer: x, examples: x",
    RULE % "table: {x: y}, examples: [x, {x: y}]",
    RULE % "table: {columns: x, rows: x}",
    RULE % "table: {columns: [], rows: {}}",
    RULE % "table: {columns: [any], rows: {any: x}}",
]
DOCUMENTS = [f"{HEAD}extends: foxwoods\n{body}" for body in BROKEN] + [
    "[]",
    HEAD,
    "format: x\nversion: a b\nextends: []",
    "version: []\nextends: {x: y}",
]


def subschemas(schema):
    yield schema
    for keyword, value in schema.items():
        if keyword in ("properties", "$defs"):
            for inner in value.values():
                yield from subschemas(inner)
        elif keyword in APPLICATORS - {"if"} and isinstance(value, dict):
            yield from subschemas(value)


def editor_errors(text):
    """An editor reads YAML 1.2."""
    return list(Draft202012Validator(SCHEMA).iter_errors(YAML(typ="safe", pure=True).load(text)))


def test_every_keyword_is_known_and_every_field_is_described():
    Draft202012Validator.check_schema(SCHEMA)
    for schema in subschemas(SCHEMA):
        assert set(schema) <= CONSTRAINTS | OTHERS | APPLICATORS
        assert ("pattern" in schema) == ("patternErrorMessage" in schema)
        assert all(field.get("description") for field in schema.get("properties", {}).values())


def test_every_constraint_has_a_failing_fixture():
    failed = {(id(error.schema), error.validator) for text in DOCUMENTS for error in editor_errors(text)}
    untested = [
        (keyword, schema.get("description"))
        for schema in subschemas(SCHEMA)
        for keyword, value in schema.items()
        if (keyword in CONSTRAINTS or value is False) and (id(schema), keyword) not in failed
    ]
    assert untested == []


@pytest.mark.parametrize("text", DOCUMENTS, ids=range(len(DOCUMENTS)))
def test_the_loader_locates_what_the_schema_refuses(write, text):
    found = marked(write("a.yaml", text))
    assert {"bad-value", "unknown-key", "missing-key", "not-a-ruleset"} & {code for code, *_ in found}
    assert all(line and underlined for _, line, underlined in found)


@pytest.mark.parametrize("name", SHIPPED)
def test_shipped_and_written_files_pass_in_an_editor(paigow, tmp_path, name):
    paigow("new", tmp_path / "mine.yaml", "--from", name)
    assert editor_errors(shipped_text(name)) == []
    assert editor_errors((tmp_path / "mine.yaml").read_text()) == []
