"""Every key of the schema reaches the fingerprint, `diff`, the flat copy and the manual, or is metadata."""

import copy
import json
from functools import cache

import pytest
from support import ROOT

from paigow_rules.counting.prices import price_book
from paigow_rules.proof.difference import diff
from paigow_rules.reports.json.common import fields_json
from paigow_rules.reports.manual import manual
from paigow_rules.ruleset.lookup import RulesetText
from paigow_rules.ruleset.settings import Setting, settings
from paigow_rules.ruleset.versions import load_ruleset
from paigow_rules.ruleset.writer import flat_yaml

SCHEMA = json.loads((ROOT / "schemas" / "ruleset.schema.json").read_text())
MARK = "sha256-v1:" + "0" * 64
EXAMPLE = {"hand": "9c 9d 4h 4s Ac Jd 7h", "front": "A J", "back": "more"}
DEAL = {"hand": EXAMPLE["hand"], "dealer": "As Ks 9h 8h 5c 3c 2d"}
BASE = {
    "format": 1,
    "id": "a",
    "version": "1",
    "title": "a",
    "source": "a",
    "notes": ["a"],
    "effective": "2026-01-01",
    "approval": {"authority": "a", "reference": "a", "date": "2026-01-01", "fingerprint": MARK},
    "ranking": [
        {"name": "straight", "is": "sequence", "wheel": "second", "assumed": "a"},
        {"name": "flush", "is": "suited"},
        {"name": "more", "is": "not (groups 2 or groups 1)"},
        {"name": "pair", "is": "groups 2"},
        {"name": "nothing", "is": "otherwise"},
    ],
    "joker": {"counts_as": "A", "completes": ["flush"], "in_flush": "ace", "in_front": "A", "assumed": "a"},
    "copies": "banker",
    "foul": "loses",
    "dealer_hand": "face down",
    "seats": 5,
    "banking": "allowed",
    "bank": {"limit": "action", "fee": 2, "assumed": "a"},
    "table_cap": 1000,
    "wagers": {
        "main": {
            "minimum": 10,
            "maximum": 100,
            "step": 1,
            "pays": "1 to 1",
            "assumed": "a",
            "commission": {
                "rate": "5%",
                "unit": "0.25",
                "round": "up",
                "waived_with": "side",
                "assumed": "a",
            },
            "fee": {"$10": 1},
            "push_when": "dealer (has joker)",
        },
        "side": {
            "title": "a",
            "minimum": 2,
            "maximum": 10,
            "step": 1,
            "envy_from": 5,
            "cap": 900,
            "assumed": "a",
            "meters": {"top": 500},
            "terms": {"good": "best is flush"},
            "lines": [
                {"name": "a", "when": "good", "pays": "10% of top", "envy": 5},
                {"name": "c", "when": "has 9 and dealer (has A)", "pays": "push", "examples": [DEAL]},
            ],
        },
        "set": {
            "minimum": 1,
            "maximum": 5,
            "looks_at": "seven cards",
            "lines": [
                {"name": "a", "when": "has A", "pays": "push", "group": "a"},
                {"name": "b", "when": "has K", "pays": "1 to 1", "group": "b"},
            ],
        },
    },
    "terms": {"split": "front is nothing"},
    "house_way": [
        {
            "id": "one",
            "text": "a",
            "reading": "a",
            "when": "pairs = 2 and can play (split)",
            "play": "split",
            "examples": [EXAMPLE],
        },
        {
            "id": "two",
            "when": "pairs = 3 and can play (split)",
            "table": {"columns": ["any"], "rows": {"any": ["split"]}},
        },
        {"id": "rest", "when": "any", "play": "any", "prefer": "front", "also": "front is nothing"},
    ],
}

# Each leaf of the schema, with its place in BASE where that has an index or a name, and another value.
RULES = {
    "ranking.*.name": ("ranking.0.name", "run"),
    "ranking.*.is": ("ranking.0.is", "sequence and not suited"),
    "ranking.*.wheel": ("ranking.0.wheel", "lowest"),
    "joker.counts_as": "K",
    "joker.completes.*": ("joker.completes.0", "straight"),
    "joker.in_flush": "highest missing",
    "joker.in_front": "wild",
    "copies": "player",
    "foul": "refused",
    "wagers.main.minimum": 5,
    "wagers.main.maximum": 200,
    "wagers.main.step": 5,
    "wagers.main.pays": "3 to 2",
    "wagers.main.commission.rate": "4%",
    "wagers.main.commission.unit": "0.05",
    "wagers.main.commission.round": "down",
    "dealer_hand": "face up",
    "banking": "required",
    "seats": 4,
    "bank.limit": "net",
    "bank.fee": 1,
    "table_cap": 2000,
    "wagers.main.fee.*": ("wagers.main.fee.$10", 2),
    "wagers.main.commission.waived_with": "none",
    "wagers.main.push_when": "dealer (has A)",
    **{f"wagers.*.{key}": (f"wagers.side.{key}", 2) for key in ("step", "envy_from", "cap")},
    "wagers.*.minimum": ("wagers.side.minimum", 1),
    "wagers.*.maximum": ("wagers.side.maximum", 20),
    "wagers.*.meters.*": ("wagers.side.meters.top", 600),
    "wagers.*.terms.*": ("wagers.side.terms.good", "best is straight"),
    "wagers.*.lines.*.when": ("wagers.side.lines.0.when", "has joker"),
    "wagers.*.lines.*.pays": ("wagers.side.lines.0.pays", "$60"),
    "wagers.*.lines.*.envy": ("wagers.side.lines.0.envy", 6),
    "wagers.*.lines.*.group": ("wagers.set.lines.1.group", "a"),
    "wagers.*.looks_at": ("wagers.set.looks_at", "hand as set"),
    "terms.*": ("terms.split", "any"),
    "house_way.*.when": ("house_way.0.when", "pairs = 2 and has joker and can play (split)"),
    "house_way.*.play": ("house_way.0.play", "any"),
    "house_way.*.also": ("house_way.2.also", "back is pair"),
    "house_way.*.prefer": ("house_way.2.prefer", "back"),
    "house_way.*.table.columns.*": ("house_way.1.table.columns.0", "has joker"),
    "house_way.*.table.rows.*.*": ("house_way.1.table.rows.any.0", "any"),
}
METADATA = {
    **dict.fromkeys(("id", "version", "title", "source", "approval.authority", "approval.reference"), "b"),
    **dict.fromkeys(
        ("joker.assumed", "bank.assumed", "wagers.main.assumed", "wagers.main.commission.assumed"), "b"
    ),
    **dict.fromkeys(("effective", "approval.date"), "2026-02-02"),
    "approval.fingerprint": MARK.replace("0", "1"),
    **{f"wagers.*.{key}": (f"wagers.side.{key}", "b") for key in ("title", "assumed")},
    "wagers.*.lines.*.name": ("wagers.side.lines.0.name", "b"),
    "wagers.*.lines.*.examples.*.hand": ("wagers.side.lines.1.examples.0.hand", "9c 9d 4h 4s Ac Jd 6h"),
    "wagers.*.lines.*.examples.*.dealer": ("wagers.side.lines.1.examples.0.dealer", "As Ks 9h 8h 5c 3c 2h"),
    "notes.*": ("notes.0", "b"),
    "ranking.*.assumed": ("ranking.0.assumed", "b"),
    **{f"house_way.*.{key}": (f"house_way.0.{key}", "b") for key in ("id", "text", "reading")},
    "house_way.*.examples.*.hand": ("house_way.0.examples.0.hand", "9c 9d 4h 4s Ac Jd 6h"),
    "house_way.*.examples.*.front": ("house_way.0.examples.0.front", "9 9"),
    "house_way.*.examples.*.back": ("house_way.0.examples.0.back", "flush"),
}
# `format` has one value. The rest say how a file is put together, and are gone once it is resolved.
STRUCTURE = (
    "format",
    "extends",
    "house_way.*.before",
    "house_way.*.after",
    "wagers.*.from",
    "wagers.*.fingerprint",
)
STRUCTURE += tuple(
    f"house_way.{key}" for key in ("from", "fingerprint", "terms", "remove", "replace", "insert")
)


def leaves(schema, path=""):
    if "$ref" in schema:
        schema = SCHEMA["$defs"][schema["$ref"].rpartition("/")[2]] | schema
    inner = [*schema.get("properties", {}).items(), *schema.get("then", {}).get("properties", {}).items()]
    inner += [("*", schema[key]) for key in ("items", "additionalProperties") if schema.get(key)]
    return {leaf for key, part in inner for leaf in leaves(part, f"{path}.{key}".lstrip("."))} or {path}


def loaded(text):
    return load_ruleset(RulesetText("a.yaml", text.encode()))


@cache
def base():
    return loaded(json.dumps(BASE))


def changed(leaf, change):
    path, value = change if isinstance(change, tuple) else (leaf, change)
    holder = document = copy.deepcopy(BASE)
    *steps, last = [int(step) if step.isdigit() else step for step in path.split(".")]
    for step in steps:
        holder = holder[step]
    assert holder[last] != value
    holder[last] = value
    return loaded(json.dumps(document))


@cache
def manual_of(ruleset):
    """Without the fingerprint or the game, which would make any manual of changed rules look changed."""
    return fields_json(manual(ruleset), "game") | {"ruleset": ruleset.label}


def test_every_leaf_of_the_schema_is_tried():
    rest = {leaf for leaf in leaves(SCHEMA) if not f"{leaf}.".startswith(tuple(f"{s}." for s in STRUCTURE))}
    assert rest == {*RULES, *METADATA}


@pytest.mark.parametrize("leaf", [*RULES, *METADATA])
def test_a_changed_leaf(leaf):
    other, is_a_rule = changed(leaf, (RULES | METADATA)[leaf]), leaf in RULES
    difference = diff(base(), other)
    assert (other.identity.fingerprint != base().identity.fingerprint) == is_a_rule
    assert (not (difference.same_way and difference.same_settings)) == is_a_rule
    assert flat_yaml(other) != flat_yaml(base()) and loaded(flat_yaml(other)).identity == other.identity
    assert manual_of(other) != manual_of(base())


@pytest.mark.parametrize("leaf", [*RULES, *METADATA])
def test_only_what_decides_who_wins_needs_a_new_price_book(leaf):
    other = changed(leaf, (RULES | METADATA)[leaf])
    decides = leaf in RULES and leaf.startswith(
        ("ranking", "joker", "copies", "dealer_hand", "wagers.main.push_when")
    )
    assert (price_book.book_key(other, base()) != price_book.book_key(base(), base())) == decides


@pytest.mark.parametrize(("declared", "books"), [({}, 2), ({"decides_outcome": False}, 1)])
def test_a_new_setting_needs_a_new_price_book_unless_it_says_not(monkeypatch, declared, books):
    keys = set()
    for value in ("on", "off"):
        with_new = [*settings(base().game), Setting("wagers.main.new", value, **declared)]
        monkeypatch.setattr(price_book, "settings", lambda game, found=with_new: found)
        keys.add(price_book.book_key(base(), base()))
    assert len(keys) == books
