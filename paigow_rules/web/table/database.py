"""The table's one SQLite file: opening it safely, and its transactions."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path, PurePath
from urllib.parse import quote

from ...files import cause_of
from ...problems import Message, PaigowError, Remedy
from ...saving import whole_file
from ...windows import patiently
from .migrations import APPLICATION, latest_format, migrate
from .soundness import damage_in

FILE_NAME = "table.sqlite"

_BUSY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
_NOT_THE_FILES_FAULT = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk failed, or is full",
    sqlite3.SQLITE_READONLY: "it, or its folder, is read-only",
    sqlite3.SQLITE_PERM: "permission is denied",
    sqlite3.SQLITE_CANTOPEN: "it, or a file beside it, can't be opened",
    sqlite3.SQLITE_NOMEM: "there is not enough memory",
    sqlite3.SQLITE_PROTOCOL: "the disk can't lock it",
}


class Database:
    """`notices` says what opening it did that its owner should know."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self.notices: list[str] = []
        try:
            folder.mkdir(parents=True, exist_ok=True)
            existed = self.path.exists()
            with patiently(lambda: self.path.open("ab+")) as file:
                file.seek(0)
                self._check_header(file.read(100))
        except OSError as error:
            cause = "it is a file" if isinstance(error, FileExistsError) else cause_of(error)
            raise PaigowError(
                "unwritable-file", f"Can't keep the table's data in {folder}: {cause}."
            ) from None
        try:
            self._prepare(existed)
        except sqlite3.Error as error:
            with suppress(OSError):
                if not (existed or self.path.stat().st_size):
                    patiently(self.path.unlink)
            raise self.refusal(error) from None

    @contextmanager
    def transaction(self, *, foreign_keys: bool = True) -> Iterator[sqlite3.Connection]:
        """All or nothing, and one at a time, even across two servers."""
        with closing(self._connect()) as connection:
            connection.execute(f"PRAGMA foreign_keys = {foreign_keys}")
            connection.execute("BEGIN IMMEDIATE")
            yield connection
            connection.execute("COMMIT")

    def refusal(self, error: sqlite3.Error) -> PaigowError:
        """Why the table can't start. Only a fault of the file's own is called damage."""
        primary_code = getattr(error, "sqlite_errorcode", 0) % 256
        if primary_code in _BUSY:
            return PaigowError("database-busy", f"Another program has locked {self.path}.")
        if cause := _NOT_THE_FILES_FAULT.get(primary_code):
            message = f"Can't use {self.path}: {cause}. Nothing in it was changed."
            return _or_elsewhere("unwritable-file", message, "Mend that")
        return self.damaged(str(error))

    def damaged(self, cause: str) -> PaigowError:
        message = f"{self.path} is damaged: {cause}. It was left untouched."
        return _or_elsewhere("damaged-database", message, "Restore it from a copy, move it away")

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            address_of(self.path.resolve()), uri=True, isolation_level=None, timeout=10
        )
        connection.row_factory = sqlite3.Row
        return connection

    def _check_header(self, header: bytes) -> None:
        """Judge by the bytes first: merely opening a database can make SQLite write to it."""
        if not header:
            return
        if not header.startswith(b"SQLite format 3\0") or int.from_bytes(header[68:72]) != APPLICATION:
            raise self.damaged("it is not a table's database")
        found = int.from_bytes(header[60:64])
        if found > latest_format():
            message = f"{self.path} is in format {found}, and this release reads format {latest_format()}."
            raise _or_elsewhere("newer-database", f"{message} It was left untouched.", "Upgrade paigow-rules")

    def _prepare(self, existed: bool) -> None:
        # A migration may rebuild a table that others refer to. Its result is checked before it is kept.
        with self.transaction(foreign_keys=False) as db:
            found, latest = db.execute("PRAGMA user_version").fetchone()[0], latest_format()
            if not (found or db.execute("SELECT 1 FROM sqlite_master").fetchone()):
                migrate(db, 0, latest)
                if existed:
                    self.notices.append(
                        f"{self.path} was empty, so this is a new table. If it held play before, close the "
                        "table and restore the file from a copy."
                    )
                return
            if damage := damage_in(db, found):
                raise self.damaged(damage)
            if found < latest:
                self._upgrade(db, found, latest)

    def _upgrade(self, db: sqlite3.Connection, found: int, latest: int) -> None:
        names = (f"table.format-{found}{f'.{number}' if number > 1 else ''}.sqlite" for number in count(1))
        copy = next(path for path in map(self.path.with_name, names) if not path.exists())
        with (
            whole_file(copy, replace=False) as draft,
            closing(self._connect()) as old,
            closing(sqlite3.connect(draft)) as kept,
        ):
            old.backup(kept)
        migrate(db, found, latest)
        if damage := damage_in(db, latest):
            raise self.damaged(f"in format {latest}, {damage}")
        self.notices.append(
            f"{self.path} is now in format {latest}. A copy in format {found} is kept as {copy.name}."
        )


def _or_elsewhere(code: str, cause: str, action: str) -> PaigowError:
    """An error that some action puts right, and so would another folder."""
    return PaigowError(code, Message(cause, Remedy(f"{action}, or choose another folder", "--data")))


def address_of(path: PurePath) -> str:
    r"""A URI that opens a file and never makes one. SQLite takes a network share as part of the path.

    >>> from pathlib import PureWindowsPath
    >>> address_of(PureWindowsPath(r"\\server\pit 2\table.sqlite"))
    'file:////server/pit%202/table.sqlite?mode=rw'
    """
    root = "/" if path.drive[1:] == ":" else ""
    return f"file://{root}{quote(os.fsencode(path.as_posix()), safe='/:')}?mode=rw"
