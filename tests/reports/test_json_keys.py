"""A result's fields become JSON keys unless they are left out, so a new field must not slip out unnoticed."""

import json
import re

import pytest
from support import LOSER, ROOT, WINNER

DOCUMENTED = set(
    re.findall(r"\w+", " ".join(re.findall(r"`[^`]*`", (ROOT / "docs/reference/json.md").read_text())))
)
KEYED_BY_NAME = ("terms", "categories")


def keys_of(value):
    if isinstance(value, list):
        return set().union(*map(keys_of, value))
    if isinstance(value, dict):
        return set(value) | keys_of([item for key, item in value.items() if key not in KEYED_BY_NAME])
    return set()


@pytest.mark.parametrize(
    "command",
    [
        ("set", "foxwoods", WINNER, "--explain"),
        (
            "settle",
            "fortune",
            "--player",
            WINNER,
            "--dealer",
            LOSER,
            "--bet",
            5,
            "--side",
            "fortune=5",
            "--paid",
            1,
        ),
        ("validate", "foxwoods"),
        ("diff", "foxwoods", "stones"),
        ("audit", ROOT / "examples/versions", ROOT / "examples/simulated-rounds.csv"),
    ],
    ids=lambda command: command[0],
)
def test_every_key_is_documented(paigow, command):
    assert keys_of(paigow(*command, "--json").json) - DOCUMENTED == set()


def test_a_whole_table_has_only_its_documented_keys(paigow, write):
    table = {"dealer": LOSER, "seats": [{"seat": 1, "cards": WINNER, "bet": "5"}]}
    answer = paigow("settle", "foxwoods", "--round", write("a.json", json.dumps(table)), "--json").json
    assert keys_of(answer) - DOCUMENTED == set()
    assert not {"returned", "front", "back"} & set(answer["seats"][0])
