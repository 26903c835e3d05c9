"""Opening the table's database: migrating it, and naming what is wrong."""

import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest
from support import ROOT

from paigow_rules import PaigowError
from paigow_rules.web.server import open_table
from paigow_rules.web.table import migrations
from paigow_rules.web.table.database import Database, address_of

LATEST = migrations.latest_format()
# The filler outgrows SQLite's cache, so a kill comes after the file itself has been written to.
STEP = """
    PRAGMA cache_size = 5;
    ALTER TABLE rounds ADD COLUMN remark TEXT DEFAULT 'a;b';
    CREATE TABLE filler (data BLOB);
    INSERT INTO filler VALUES (zeroblob(500000));
"""


@pytest.fixture
def released(tmp_path):
    path = tmp_path / "table.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((ROOT / "tests/formats/1/table.sql").read_text())
    return path


def dump(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0], list(connection.iterdump())


def add_step(monkeypatch, step):
    monkeypatch.setattr(migrations, "STEPS", [*migrations.STEPS, step])


def test_a_migration_keeps_a_copy_and_every_row(released, monkeypatch):
    before = dump(released)
    add_step(monkeypatch, STEP)
    database, _ = open_table(released.parent, None)
    assert dump(released.with_name("table.format-1.sqlite")) == before
    assert dump(released)[0] == LATEST + 1 and "table.format-1.sqlite" in database.notices[0]
    with database.transaction() as db:
        assert [tuple(row) for row in db.execute("SELECT remark, count(*) FROM rounds")] == [("a;b", 5)]
        assert db.execute("SELECT sum(amount) FROM ledger").fetchone()[0] == 101090
    assert Database(released.parent).notices == []


def test_a_kill_in_the_middle_of_a_migration(released, monkeypatch):
    before, size = dump(released), released.stat().st_size
    script = f"""
import os, pathlib
from paigow_rules.web.table import database, migrations
migrations.STEPS.append({STEP!r})
def killed(db, found, wanted):
    migrations.migrate(db, found, wanted)
    os._exit(9)
database.migrate = killed
database.Database(pathlib.Path({str(released.parent)!r}))
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    assert released.stat().st_size > size and released.with_name("table.sqlite-journal").exists()
    add_step(monkeypatch, STEP)
    open_table(released.parent, None)
    assert dump(released)[0] == LATEST + 1
    assert [dump(copy) for copy in released.parent.glob("table.format-1*")] == [before, before]


@pytest.mark.parametrize("last", ["UPDATE absent SET a = 1;", "DELETE FROM ledger WHERE kind = 'bet';"])
def test_a_migration_that_fails_changes_nothing(released, monkeypatch, last):
    before = dump(released)
    add_step(monkeypatch, STEP + last)
    with pytest.raises(PaigowError):
        open_table(released.parent, None)
    assert dump(released) == before


def test_an_empty_file_is_a_new_table_and_says_so(write, tmp_path):
    assert Database(tmp_path / "new").notices == []
    assert "was empty, so this is a new table" in Database(write("table.sqlite", "").parent).notices[0]


@pytest.mark.parametrize("value", ["CAST(x'ff' AS TEXT)", "x'00'"])
@pytest.mark.parametrize(
    ("table", "column"), [("rounds", "player_front"), ("ledger", "time"), ("rulesets", "title")]
)
def test_bad_bytes_in_any_row_are_damage(released, table, column, value):
    with closing(sqlite3.connect(released)) as connection:
        connection.executescript(f"UPDATE {table} SET {column} = {value} WHERE rowid = 1")
    with pytest.raises(PaigowError, match=f"is damaged: '{column}' can't be read in row 1 of its {table}"):
        open_table(released.parent, None)


@pytest.mark.parametrize("is_new", [True, False])
def test_a_disk_that_takes_no_more_is_not_damage(released, is_new):
    resource = pytest.importorskip("resource")
    folder, before = released.parent / ("new" if is_new else ""), dump(released)
    ended = subprocess.run(
        [sys.executable, "-B", "-m", "paigow_rules", "play", "claridge", "--port", "0", "--data", folder],
        capture_output=True,
        text=True,
        timeout=120,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
    )
    assert ended.returncode == 2 and "is full" in ended.stderr and "damaged" not in ended.stderr
    assert dump(released) == before and not (released.parent / "new" / "table.sqlite").exists()


def test_addresses_that_sqlite_takes(tmp_path):
    assert address_of(PureWindowsPath(r"C:\Pit #1\t.sqlite")) == "file:///C:/Pit%20%231/t.sqlite?mode=rw"
    # Two leading slashes stand for a network share, and on Linux name the same file.
    path = Database(tmp_path / "a?b%20é").path
    with closing(sqlite3.connect(address_of(PurePosixPath(f"/{path}")), uri=True)) as connection:
        assert connection.execute("SELECT count(*) FROM player").fetchone() == (1,)
