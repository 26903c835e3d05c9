"""An audit's findings and their rounds, on disk, so that any number of them can be filtered and paged."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Mapping
from contextlib import closing
from dataclasses import fields, replace
from decimal import Decimal
from pathlib import Path
from typing import Any

from ...auditing.audit import AuditOptions
from ...auditing.exhibits import Exhibit, LoggedHand
from ...auditing.findings import Audit, Finding
from ...counting.pairs.deals import Progress
from ...engine.game import Game
from ...logs.log import LogSource
from ...problems import Message, PaigowError, Remedy
from ...ruleset.loading import Identity, LoadedRuleset, load_one
from ...ruleset.lookup import RulesetText
from ...ruleset.versions import Versions, each_of
from ...ruleset.writer import flat_yaml
from ..audits import audit_log

FILTERS = ("code", "rule", "dealer_id", "table")

_TABLES = """
    PRAGMA journal_mode = OFF;
    PRAGMA synchronous = OFF;
    CREATE TABLE findings (number INTEGER PRIMARY KEY, code, rule, dealer_id, "table", costs, words, whole);
    CREATE TABLE rulesets (number INTEGER PRIMARY KEY, yaml, meters);
    CREATE TABLE exhibits (number INTEGER PRIMARY KEY, whole);
    CREATE TABLE lines (sheet, line, exhibit, PRIMARY KEY (sheet, line)) WITHOUT ROWID;
"""
_FIELDS = [field.name for field in fields(Finding)]
_MONEY = ("cost_to_house", "cost_to_player", "at_stake")
_SEARCHED = ("message", "settlement", "round", "time", "table", "dealer_id", "seat", "notes", "rule")


class FindingsFile:
    """The SQLite file of one audit's findings.

    A filter, `wanted`, has any of FILTERS, `search` for words, and `costly` to leave out what cost nothing.
    """

    def __init__(self, path: Path) -> None:
        self.path = path

    def fill(
        self, rules: LoadedRuleset | Versions, log: LogSource, options: AuditOptions, progress: Progress
    ) -> Audit:
        """Audit a log, and store its findings, their rounds and the rules that were used."""
        with closing(sqlite3.connect(self.path)) as db, db:
            db.executescript(_TABLES)

            def keep(exhibit: Exhibit) -> None:
                number = db.execute(
                    "INSERT INTO exhibits (whole) VALUES (?)", [json.dumps(exhibit)]
                ).lastrowid
                rows = [(exhibit.sheet, hand.line, number) for hand in exhibit.hands]
                db.executemany("INSERT OR REPLACE INTO lines VALUES (?, ?, ?)", rows)

            audit = audit_log(rules, log, replace(options, exhibits=keep), progress)
            db.executemany(
                "INSERT INTO findings VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", map(_row, audit.findings)
            )
            for number, ruleset in enumerate(each_of(rules)):
                meters = {name for bet in ruleset.game.side_bets.values() for name in bet.meters}
                given = {
                    name: str(value) for name, value in options.meters.items() if name.casefold() in meters
                }
                db.execute(
                    "INSERT INTO rulesets VALUES (?, ?, ?)", (number, flat_yaml(ruleset), json.dumps(given))
                )
        return audit

    def count(self, wanted: Mapping[str, str]) -> int:
        where, values = _where(wanted)
        return int(self._query(f"SELECT count(*) FROM findings WHERE {where}", values)[0][0])

    def some(self, wanted: Mapping[str, str], start: int = 0, most: int = -1) -> dict[int, Finding]:
        """A page of the findings that pass a filter, each under its number."""
        where, values = _where(wanted)
        query = f"SELECT number, whole FROM findings WHERE {where} ORDER BY number LIMIT ? OFFSET ?"
        return {number: _finding(whole) for number, whole in self._query(query, [*values, most, start])}

    def numbered(self, number: int) -> tuple[Finding, Exhibit, Game | None]:
        """One finding, its round, and the rules that it was checked by, even if their files have changed."""
        for (whole,) in self._query("SELECT whole FROM findings WHERE number = ?", [number]):
            finding = _finding(whole)
            query = "SELECT whole FROM lines JOIN exhibits ON number = exhibit WHERE sheet = ? AND line = ?"
            exhibit = Exhibit(*json.loads(self._query(query, [finding.sheet or "", finding.line])[0][0]))
            exhibit = exhibit._replace(hands=[LoggedHand(*hand) for hand in exhibit.hands])
            return finding, exhibit, self._game(exhibit.version)
        raise PaigowError("not-found", f"There is no finding {number}.")

    def _game(self, version: int) -> Game | None:
        for text, meters in self._query("SELECT yaml, meters FROM rulesets WHERE number = ?", [version]):
            game = load_one(RulesetText("", text.encode())).game
            return replace(game, side_bets=game.side_bets_with(json.loads(meters)))
        return None

    def _query(self, query: str, values: list[Any]) -> list[Any]:
        with closing(sqlite3.connect(self.path)) as db:
            return db.execute(query, values).fetchall()


def _where(wanted: Mapping[str, str]) -> tuple[str, list[Any]]:
    tests = {f'"{name}" = ?': wanted[name] for name in FILTERS if wanted.get(name)}
    words = wanted.get("search", "").casefold().split()[:20]
    costly = ["costs"] if wanted.get("costly") else []
    return " AND ".join(["1", *tests, *["instr(words, ?)"] * len(words), *costly]), [*tests.values(), *words]


def _row(finding: Finding) -> list[Any]:
    def storable(text: str | None) -> str | None:
        return text and text.encode(errors="replace").decode()

    words = " ".join(filter(None, (getattr(finding, name) for name in _SEARCHED))).casefold()
    # A cost that is not known is not taken for none.
    costs = finding.cost_to_house != 0 or finding.cost_to_player != 0
    parts = [finding.message.cause, finding.message.remedy] if isinstance(finding.message, Message) else None
    whole = json.dumps(
        [parts, *(getattr(finding, name) for name in _FIELDS)],
        default=lambda value: vars(value) if isinstance(value, Identity | Remedy) else str(value),
    )
    return [*(storable(getattr(finding, name)) for name in FILTERS), costs, storable(words), whole]


def _finding(whole: str) -> Finding:
    parts, *stored = json.loads(whole)
    values = dict(zip(_FIELDS, stored, strict=True))
    if parts:
        cause, remedy = parts
        values["message"] = Message(cause, Remedy(**remedy | {"values": tuple(remedy["values"])}))
    values |= {name: Decimal(values[name]) for name in _MONEY if values[name] is not None}
    values["ruleset"] = values["ruleset"] and Identity(**values["ruleset"])
    values["other_lines"] = tuple(values["other_lines"])
    return Finding(**values)
