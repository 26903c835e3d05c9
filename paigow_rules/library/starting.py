"""The shipped rulesets, and starting one's own from them."""

from __future__ import annotations

from pathlib import Path

from ..files import decode
from ..problems import PaigowError
from ..ruleset.loading import LoadedRuleset, load_one
from ..ruleset.lookup import RulesetText, read_bytes, shipped
from ..ruleset.schema import SCHEMA_FILE, schema
from ..ruleset.writer import starter_yaml
from ..saving import write_text

GROUPS = (
    "Games with an automatic push in place of commission",
    "The base game with side bets",
    "The base game, by house way",
    "Card rooms, where the house never banks",
)


def shipped_rulesets() -> list[LoadedRuleset]:
    return [load_one(path) for path in shipped().values()]


def group_of(ruleset: LoadedRuleset) -> str:
    """One of GROUPS."""
    game = ruleset.game
    return GROUPS[3 if game.is_card_room else 0 if game.wager.push_when else 1 if game.side_bets else 2]


def start_ruleset(original: LoadedRuleset, file: Path, *, with_schema: bool = False) -> LoadedRuleset:
    """Write a commented copy, and never over another file. An editor finds the schema beside it."""
    text = starter_yaml(original, file.stem, SCHEMA_FILE.name if with_schema else None)
    copy = load_one(RulesetText(str(file), text.encode(errors="replace")))
    beside = file.parent / SCHEMA_FILE.name
    if with_schema and beside.exists() and schema()["title"] not in decode(read_bytes(beside)):
        raise PaigowError("file-exists", f"{beside} is not the ruleset schema, and was left as it is.")
    write_text(file, text, replace=False)
    if with_schema:
        write_text(beside, SCHEMA_FILE.read_text(encoding="utf-8"), replace=True)
    return copy
