"""An audit's findings and their rounds, on disk, so that any number of them can be filtered and paged."""

from __future__ import annotations

import json
import pickle
import sqlite3
from collections.abc import Mapping
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...auditing.audit import AuditOptions
from ...auditing.exhibits import Exhibit
from ...auditing.findings import Audit, Finding
from ...counting.pairs.deals import Progress
from ...engine.game import Game
from ...logs.log import LogSource
from ...problems import PaigowError
from ...ruleset.loading import LoadedRuleset, load_one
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
_SEARCHED = ("message", "settlement", "round", "time", "table", "dealer_id", "seat", "notes", "rule")


class FindingsFile:
    """The SQLite file of one audit's findings. They are pickled, since only this run writes and reads it.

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
                added = db.execute("INSERT INTO exhibits (whole) VALUES (?)", [pickle.dumps(exhibit)])
                rows = [(exhibit.sheet, hand.line, added.lastrowid) for hand in exhibit.hands]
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
        return {number: pickle.loads(whole) for number, whole in self._query(query, [*values, most, start])}

    def numbered(self, number: int) -> tuple[Finding, Exhibit, Game | None]:
        """One finding, its round, and the rules that it was checked by, even if their files have changed."""
        for (whole,) in self._query("SELECT whole FROM findings WHERE number = ?", [number]):
            finding = pickle.loads(whole)
            query = "SELECT whole FROM lines JOIN exhibits ON number = exhibit WHERE sheet = ? AND line = ?"
            exhibit = pickle.loads(self._query(query, [finding.sheet or "", finding.line])[0][0])
            return finding, exhibit, self._game(exhibit.version)
        raise PaigowError("not-found", f"There is no finding {number}.")

    def _game(self, version: int) -> Game | None:
        for text, meters in self._query("SELECT yaml, meters FROM rulesets WHERE number = ?", [version]):
            return load_one(RulesetText("", text.encode())).game.with_meters(json.loads(meters))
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
    filters = (storable(getattr(finding, name)) for name in FILTERS)
    return [*filters, costs, storable(words), pickle.dumps(finding)]
