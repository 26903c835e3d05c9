"""The rulesets at the table: the shipped ones by id, and saved copies as `saved-N`."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from sqlite3 import Connection

from ...problems import PaigowError, listing, quote
from ...ruleset.loading import LoadedRuleset, load_one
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


def unplayable(ruleset: LoadedRuleset) -> list[str]:
    """What a game has that this table does not deal. Without it, the table would pay by other rules."""
    game = ruleset.game
    features = {
        "a face-up dealer's hand": game.dealer_hand == "face up",
        "automatic pushes": game.wager.push_when,
        "side bets": game.side_bets,
    }
    return [name for name, used in features.items() if used]


def require_playable(ruleset: LoadedRuleset) -> LoadedRuleset:
    if features := unplayable(ruleset):
        message = f"{ruleset.label} has {listing(features, 'and')}, and the table deals only the base game."
        raise PaigowError("not-at-the-table", f"{message} 'paigow settle' and 'paigow odds' take any game.")
    return ruleset


def keys(db: Connection) -> list[str]:
    """What the picker offers."""
    own = db.execute("SELECT number FROM rulesets WHERE listed ORDER BY number DESC")
    return [
        *(saved_key(row["number"]) for row in own),
        *(key for key in shipped() if not unplayable(_shipped(key))),
    ]


def selected(db: Connection) -> str:
    return str(db.execute("SELECT ruleset FROM player").fetchone()[0] or DEFAULT)


def current(db: Connection) -> LoadedRuleset:
    """The rules that the next round will be dealt by."""
    return find(db, selected(db))


def select(db: Connection, key: str) -> None:
    require_playable(find(db, key))
    db.execute("UPDATE player SET ruleset = ?", (key,))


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
    if identity.id in shipped() and _flat(_shipped(identity.id)) == _flat(ruleset):
        return identity.id
    number = save(db, ruleset)
    db.execute(
        "UPDATE rulesets SET listed = (number = ?) WHERE id = ? AND version = ?",
        (number, identity.id, identity.version),
    )
    return saved_key(number)
