"""The formats of the table's database, and the way from each to the next.

`formats/N.sql` turns format N - 1 into format N, and is never edited once it is released. A new
database is made by running them all, so it can't differ from one that was migrated.
"""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

APPLICATION = int.from_bytes(b"PGow")
STEPS = [
    path.read_text(encoding="utf-8")
    for path in sorted(Path(__file__).with_name("formats").glob("*.sql"), key=lambda path: int(path.stem))
]

_COLUMNS = """
    SELECT m.name, c.name, lower(c.type) FROM sqlite_master m, pragma_table_info(m.name) c
    WHERE m.type = 'table' AND m.name NOT LIKE 'sqlite%'
"""


def latest_format() -> int:
    return len(STEPS)


def migrate(db: sqlite3.Connection, found: int, wanted: int) -> None:
    """Inside the caller's transaction, which therefore leaves the old format or the new, and no mixture."""
    for step in STEPS[found:wanted]:
        # `executescript` would commit first.
        for statement in _statements(step):
            db.execute(statement)
    db.execute(f"PRAGMA application_id = {APPLICATION}")
    db.execute(f"PRAGMA user_version = {wanted}")


def columns_of(db: sqlite3.Connection) -> set[tuple[str, str, str]]:
    """The table, name and type of each column."""
    return set(map(tuple, db.execute(_COLUMNS)))


def columns_in_format(number: int) -> set[tuple[str, str, str]]:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as model:
        migrate(model, 0, number)
        return columns_of(model)


def _statements(script: str) -> Iterator[str]:
    statement = ""
    for piece in script.split(";"):
        statement += f"{piece};"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
