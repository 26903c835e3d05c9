"""The rulesets at the table: the shipped ones by id, and saved copies as `saved-N`."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from sqlite3 import Connection

from ...problems import PaigowError, quote
from ...ruleset.loading import Identity, LoadedRuleset, load_one
from ...ruleset.lookup import RulesetText, shipped
from ...ruleset.writer import flat_yaml

DEFAULT = "atlantic-city"

_SAVED = re.compile(r"saved-([0-9]{1,9})")


def saved_key(number: int) -> str:
    return f"saved-{number}"


@cache
def _shipped(key: str) -> LoadedRuleset:
    return load_one(shipped()[key])


@lru_cache(maxsize=32)
def _from_text(text: str, name: str) -> LoadedRuleset:
    return load_one(RulesetText(name, text.encode()))


_flat = lru_cache(maxsize=32)(flat_yaml)


def find(db: Connection, key: str) -> LoadedRuleset:
    if key in shipped():
        return _shipped(key)
    match = _SAVED.fullmatch(key)
    row = match and db.execute("SELECT * FROM rulesets WHERE number = ?", (int(match[1]),)).fetchone()
    if not row:
        raise PaigowError("not-found", f"The table has no ruleset {quote(key)}.")
    ruleset = _from_text(row["yaml"], f"{row['id']}.yaml")
    if ruleset.identity.fingerprint != row["fingerprint"]:
        raise PaigowError("database-failed", f"The saved copy of {ruleset.label} is damaged.")
    return ruleset


def keys(db: Connection) -> list[str]:
    """What the picker offers."""
    own = db.execute("SELECT number FROM rulesets WHERE listed ORDER BY number DESC")
    return [*(saved_key(row["number"]) for row in own), *shipped()]


def distinct_names(rulesets: Iterable[tuple[str, Identity]]) -> dict[tuple[str, Identity], str]:
    """Each title, with as much of its version and fingerprint as tells it from the others."""

    def names(title: str, identity: Identity) -> tuple[str, ...]:
        versioned = f"{title} {identity.version}"
        return title, versioned, f"{versioned} ({identity.fingerprint.partition(':')[2][:6]})"

    choices = {entry: names(*entry) for entry in rulesets}
    uses = Counter(name for own in choices.values() for name in own)
    return {entry: next((name for name in own if uses[name] == 1), own[-1]) for entry, own in choices.items()}


def are_alike(a: LoadedRuleset, b: LoadedRuleset) -> bool:
    """In their wording as well as their rules."""
    return _flat(a) == _flat(b)


def selected(db: Connection) -> str:
    return str(db.execute("SELECT ruleset FROM player").fetchone()[0] or DEFAULT)


def current(db: Connection) -> LoadedRuleset:
    """The rules that the next round will be dealt by."""
    return find(db, selected(db))


def select(db: Connection, key: str) -> None:
    if not are_alike(find(db, key), current(db)):
        db.execute("UPDATE player SET put_away = (SELECT max(number) FROM rounds WHERE outcome IS NOT NULL)")
    db.execute("UPDATE player SET ruleset = ?", (key,))


def unlist(db: Connection, key: str) -> None:
    """Take an uploaded ruleset out of the picker. The rounds that were dealt by it keep their copy."""
    find(db, key)
    if not (match := _SAVED.fullmatch(key)) or key == selected(db):
        raise PaigowError("in-use", "A ruleset that is shipped, or at the table now, can't be removed.")
    db.execute("UPDATE rulesets SET listed = 0 WHERE number = ?", (int(match[1]),))


def save(db: Connection, ruleset: LoadedRuleset) -> int:
    """Keep a whole copy of a ruleset, once, and return its number."""
    text, identity = _flat(ruleset), ruleset.identity
    if _from_text(text, f"{identity.id}.yaml").identity != identity:
        raise AssertionError(f"the saved copy of {ruleset.label} does not have its fingerprint")
    db.execute(
        "INSERT OR IGNORE INTO rulesets (id, version, fingerprint, title, yaml) VALUES (?, ?, ?, ?, ?)",
        (identity.id, identity.version, identity.fingerprint, ruleset.title, text),
    )
    return int(db.execute("SELECT number FROM rulesets WHERE yaml = ?", (text,)).fetchone()[0])


def add(db: Connection, ruleset: LoadedRuleset) -> str:
    """Offer a valid ruleset in the picker, in place of any earlier one with its id and version."""
    identity = ruleset.identity
    if identity.id in shipped() and are_alike(_shipped(identity.id), ruleset):
        return identity.id
    number = save(db, ruleset)
    db.execute(
        "UPDATE rulesets SET listed = (number = ?) WHERE id = ? AND version = ?",
        (number, identity.id, identity.version),
    )
    return saved_key(number)
