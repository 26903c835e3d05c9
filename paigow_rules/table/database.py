"""The table's one SQLite file: opening it safely, and its transactions."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ..files import cause_of
from ..problems import PaigowError

FORMAT = 1
FILE_NAME = "table.sqlite"

_APPLICATION = int.from_bytes(b"PGow")
_SCHEMA = Path(__file__).with_name("schema.sql")
_LAYOUT = "SELECT m.name, c.name FROM sqlite_master m, pragma_table_info(m.name) c WHERE m.type = 'table'"
_UNBALANCED = """
    SELECT number FROM rounds
    WHERE -bet IS NOT (SELECT amount FROM ledger WHERE round = number AND kind = 'bet')
       OR returned IS NOT (SELECT amount FROM ledger WHERE round = number AND kind = 'return')
"""


class Database:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with self.path.open("ab+") as file:
                file.seek(0)
                self._check_header(file.read(100))
        except OSError as error:
            cause = "it is a file" if isinstance(error, FileExistsError) else cause_of(error)
            raise PaigowError(
                "unwritable-file", f"Can't keep the table's data in {folder}: {cause}."
            ) from None
        try:
            with closing(self._connect()) as connection:
                self._prepare(connection)
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise PaigowError("database-busy", f"Another program has locked {self.path}.") from None
            raise self.damaged(str(error)) from None

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, and one at a time, even across two servers."""
        with closing(self._connect()) as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection
            connection.execute("COMMIT")

    def _connect(self) -> sqlite3.Connection:
        address = f"{self.path.resolve().as_uri()}?mode=rw"
        connection = sqlite3.connect(address, uri=True, isolation_level=None, timeout=10)
        connection.row_factory = sqlite3.Row
        connection.execute("PRAGMA foreign_keys = ON")
        return connection

    def _check_header(self, header: bytes) -> None:
        """Judge by the bytes first: merely opening a database can make SQLite write to it."""
        if not header:
            return
        if not header.startswith(b"SQLite format 3\0") or int.from_bytes(header[68:72]) != _APPLICATION:
            raise self.damaged("it is not a table's database")
        found = int.from_bytes(header[60:64])
        if found > FORMAT:
            raise PaigowError(
                "newer-database",
                f"{self.path} is in format {found}, and this release reads format {FORMAT}. It was left "
                "untouched. Upgrade paigow-rules, or choose another folder with --data.",
            )

    def _prepare(self, connection: sqlite3.Connection) -> None:
        schema = _SCHEMA.read_text(encoding="utf-8")
        if not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            marks = f"PRAGMA application_id = {_APPLICATION}; PRAGMA user_version = {FORMAT};"
            connection.executescript(f"BEGIN IMMEDIATE; {schema} {marks} COMMIT;")
        if connection.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
            raise self.damaged("it fails SQLite's integrity check")
        with closing(sqlite3.connect(":memory:")) as model:
            model.executescript(schema)
            whole = set(model.execute(_LAYOUT)) <= set(map(tuple, connection.execute(_LAYOUT)))
        if not whole or not connection.execute("SELECT 1 FROM player").fetchone():
            raise self.damaged("part of it is missing")
        if connection.execute("PRAGMA foreign_key_check").fetchone():
            raise self.damaged("a round or its ruleset is missing")
        if row := connection.execute(_UNBALANCED).fetchone():
            raise self.damaged(f"its ledger does not match round {row['number']}")

    def damaged(self, cause: str) -> PaigowError:
        return PaigowError(
            "damaged-database",
            f"{self.path} is damaged: {cause}. It was left untouched. Restore it from a copy, move it "
            "away, or choose another folder with --data.",
        )
