"""Whether a table's database is whole."""

from __future__ import annotations

import sqlite3

from .migrations import columns_in_format, columns_of

_UNBALANCED = """
    SELECT number FROM rounds
    WHERE -bet - {staked} - {fee} IS NOT (SELECT amount FROM ledger WHERE round = number AND kind = 'bet')
       OR returned + {paid} IS NOT (SELECT amount FROM ledger WHERE round = number AND kind = 'return')
"""
_ON_SIDE_BETS = "(SELECT coalesce(sum({}), 0) FROM side_bets side WHERE round = number)"


def damage_in(db: sqlite3.Connection, format_number: int) -> str | None:
    """What is wrong with a database, judged by the format that it says it has."""
    if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
        return "it fails SQLite's integrity check"
    columns = columns_in_format(format_number)
    if not (columns and columns <= columns_of(db) and db.execute("SELECT 1 FROM player").fetchone()):
        return "part of it is missing"
    for table, column, kind in sorted(columns):
        if row := _unreadable_row(db, table, column, kind):
            return f"'{column}' can't be read in row {row} of its {table} table"
    if db.execute("PRAGMA foreign_key_check").fetchone():
        return "a round or its ruleset is missing"
    staked, paid = (
        _ON_SIDE_BETS.format(amount) if format_number > 1 else 0
        for amount in ("side.bet", "side.returned + envy")
    )
    unbalanced = db.execute(
        _UNBALANCED.format(staked=staked, paid=paid, fee="fee" if format_number > 2 else 0)
    ).fetchone()
    return f"its ledger does not match round {unbalanced[0]}" if unbalanced else None


def _unreadable_row(db: sqlite3.Connection, table: str, column: str, kind: str) -> int | None:
    """The names come from this package's own formats, and never from the file."""
    query = f"SELECT rowid FROM {table} WHERE typeof({column}) NOT IN ('null', ?)"
    if mistyped := db.execute(query, (kind,)).fetchone():
        return int(mistyped[0])
    texts = f"SELECT rowid, CAST({column} AS BLOB) FROM {table} WHERE typeof({column}) = 'text'"
    garbled = (row for row, data in db.execute(texts) if data.decode(errors="ignore").encode() != data)
    return next(garbled, None)
