"""Settled rounds: for the page, and as a log that `paigow audit` reads."""

from __future__ import annotations

import csv
import io
from sqlite3 import Connection, Row

from ...money import to_decimal
from ...reports.forms.common import identity_json
from ...reports.json_text import Json
from ...ruleset.loading import Identity
from .saved_rulesets import saved_key

_RECENT = 100
_HANDS = ("player_front", "player_back", "dealer_front", "dealer_back")
_MONEY = ("bet", "commission", "returned")
_SETTLED = """
    SELECT rounds.*, id, version, fingerprint, title
    FROM rounds JOIN rulesets ON rulesets.number = ruleset WHERE outcome IS NOT NULL
"""


def summary(db: Connection) -> Json:
    groups = db.execute(
        f"""SELECT max(ruleset) AS saved, id, version, fingerprint, title, count(*) AS played,
            sum(returned - bet) AS net FROM ({_SETTLED}) GROUP BY id, fingerprint ORDER BY saved DESC"""
    ).fetchall()
    recent = db.execute(f"{_SETTLED} ORDER BY rounds.number DESC LIMIT ?", (_RECENT,)).fetchall()
    return {
        "rulesets": [
            {
                "key": saved_key(row["saved"]),
                "ruleset": _identity(row),
                "title": row["title"],
                "rounds": row["played"],
                "net": to_decimal(row["net"]),
            }
            for row in groups
        ],
        "rounds": [
            {
                **{name: row[name] for name in ("number", "time", "title", "outcome")},
                **{name: row[name].split() for name in _HANDS},
                **{name: to_decimal(row[name]) for name in _MONEY},
                "net": to_decimal(row["returned"] - row["bet"]),
                "ruleset": _identity(row),
            }
            for row in recent
        ],
    }


def _identity(row: Row) -> Json:
    return identity_json(Identity(row["id"], row["version"], row["fingerprint"]))


def as_log(db: Connection, identity: Identity) -> str:
    """No cell holds anyone's own text, so none can run as a spreadsheet's formula."""
    text = io.StringIO()
    log = csv.writer(text)
    log.writerow(["round", "time", *_HANDS, "outcome", *_MONEY, "fingerprint"])
    query = f"{_SETTLED} AND id = ? AND fingerprint = ? ORDER BY rounds.number"
    for row in db.execute(query, (identity.id, identity.fingerprint)):
        hands, money = (row[name] for name in _HANDS), (to_decimal(row[name]) for name in _MONEY)
        log.writerow([row["number"], row["time"], *hands, row["outcome"], *money, row["fingerprint"]])
    return text.getvalue()
