"""The drill's questions and answers. The score and the mistakes are kept for each set of rules."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import asdict
from datetime import datetime
from sqlite3 import Connection, Row

from ...library import practice
from ...problems import PaigowError
from ...reports.exports import as_text
from ...reports.json.text import Json
from ...ruleset.loading import LoadedRuleset
from ...training.exercises import Exercise
from . import saved_rulesets
from .history import as_csv

_MOST_MISTAKES = 100
_SHEET = ("time", "kind", "question", "given", "answer", "right", "to_try_again", "score", "ruleset")
_OF_THESE_RULES = "ruleset IN (SELECT number FROM rulesets WHERE id = :id AND fingerprint = :fingerprint)"
_ANSWERED = f"SELECT * FROM exercises WHERE {_OF_THESE_RULES} AND is_right IS NOT NULL"
_MISTAKES = f"""
    SELECT * FROM (SELECT max(number) AS number, question, is_right FROM ({_ANSWERED}) GROUP BY question)
    WHERE NOT is_right ORDER BY number
"""
"""The questions whose latest answer was wrong."""


def exercise_of(row: Row) -> Exercise:
    return Exercise(**json.loads(row["question"]))


def add(db: Connection, ruleset: LoadedRuleset, exercise: Exercise, now: datetime) -> int:
    query = "INSERT INTO exercises (ruleset, time, question) VALUES (?, ?, ?)"
    values = saved_rulesets.save(db, ruleset), now.isoformat(timespec="seconds"), json.dumps(asdict(exercise))
    return int(db.execute(query, values).lastrowid or 0)


def numbered(db: Connection, ruleset: LoadedRuleset, number: int) -> Row:
    query = f"SELECT * FROM exercises WHERE {_OF_THESE_RULES} AND number = :number"
    row: Row | None = db.execute(query, vars(ruleset.identity) | {"number": number}).fetchone()
    if row is None:
        raise PaigowError("not-found", f"These rules have no question {number}.")
    return row


def answer(db: Connection, ruleset: LoadedRuleset, number: int, given: str) -> practice.Marked:
    """The first answer stands, so one that is sent twice counts once."""
    row = numbered(db, ruleset, number)
    marked = practice.mark_exercise(ruleset.game, exercise_of(row), row["given"] or given)
    query = "UPDATE exercises SET given = ?, is_right = ? WHERE number = ? AND is_right IS NULL"
    db.execute(query, (marked.given, marked.right, number))
    return marked


def score(db: Connection, ruleset: LoadedRuleset) -> Json:
    rules = vars(ruleset.identity)
    total, right = db.execute(f"SELECT count(*), sum(is_right) FROM ({_ANSWERED})", rules).fetchone()
    mistakes = [(row["number"], exercise_of(row)) for row in db.execute(_MISTAKES, rules)]
    return {
        "right": right or 0,
        "total": total,
        "mistake_count": len(mistakes),
        "mistakes": [
            {"number": number, "kind": exercise.kind, "cards": exercise.hands[0].split()}
            for number, exercise in mistakes[:_MOST_MISTAKES]
        ],
    }


def clear(db: Connection, ruleset: LoadedRuleset) -> None:
    db.execute(f"DELETE FROM exercises WHERE {_OF_THESE_RULES}", vars(ruleset.identity))


def as_sheet(db: Connection, ruleset: LoadedRuleset) -> str:
    """Every answer, as CSV. The mark at its start tells Excel that it is UTF-8."""
    rules, right = vars(ruleset.identity), 0
    open_mistakes = {row["number"] for row in db.execute(_MISTAKES, rules)}
    lines: list[Sequence[object]] = [_SHEET]
    for total, row in enumerate(db.execute(f"{_ANSWERED} ORDER BY number", rules).fetchall(), 1):
        exercise, right = exercise_of(row), right + row["is_right"]
        marked = practice.mark_exercise(ruleset.game, exercise, row["given"])
        flags = ["yes" if flag else "no" for flag in (row["is_right"], row["number"] in open_mistakes)]
        asked = [row["time"], exercise.kind, as_text(practice.question_words(ruleset.game, exercise))]
        lines.append([*asked, marked.given, marked.answer, *flags, f"{right} of {total}", ruleset.label])
    return f"\ufeff{as_csv(lines)}"
