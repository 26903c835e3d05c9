"""Add entries to a history, with any new version's file, so that a kill leaves the old state or the new.

The entries go in first, marked as begun. Then the file appears, whole; then the receipts are added; and last
the mark is changed. A reader takes begun entries to hold once their file or their receipt is there, and the
next writer finishes or drops them.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import BinaryIO

from ...files import cause_of
from ...problems import PaigowError, position, quote
from ...ruleset.history import BEGUN, FINISHED, HISTORY, PREAMBLE, RECEIPTS, Entry, History, read_history
from ...ruleset.lookup import RulesetText

_LONGEST = 2000
_PART = ".paigow-release.part"
_MARK = f"\n{BEGUN}: ".encode()


@dataclass(frozen=True)
class Author:
    """Who makes an entry, why, and when. The name is only what was typed."""

    by: str
    reason: str
    now: datetime


def one_line(text: str, if_empty: str) -> str:
    """Typed words as an entry holds them."""
    line = " ".join(text.split())
    if not line:
        raise PaigowError("bad-value", if_empty)
    if len(line) > _LONGEST:
        raise PaigowError("bad-value", f"{quote(line)} is over {_LONGEST:,} characters long.")
    if not line.isprintable():
        raise PaigowError("bad-value", f"{quote(line)} has a character that can't be printed.")
    return line


def require_whole(history: History) -> None:
    """An entry that followed a broken chain would seem to vouch for it."""
    for fault in history.faults:
        if fault.code == "broken-history":
            raise PaigowError(
                "broken-history",
                f"{position(fault)}: {fault.message} Nothing can be added to it. Put it back from a backup; "
                f"or move {HISTORY} and {RECEIPTS} out of the folder, and adopt the versions afresh.",
            )


def record(
    folder: Path, seen: History, entries: Sequence[Entry], file: RulesetText | None = None
) -> tuple[Entry, ...]:
    """Add entries to the history, if it is as it was `seen`. `file` is that of a new version."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with _held(folder / HISTORY) as stream:
            history = read_history(folder)
            require_whole(history)
            if history.head != seen.head:
                message = (
                    f"Someone else has just added to the history in {folder}. Look at it, and try again."
                )
                raise PaigowError("out-of-step", message)
            _settle(stream, folder, history)
            chained = history.continued(entries)
            try:
                _begin(stream, chained, is_first=not history.entries)
                if file is None:
                    _add_receipts(folder, (*history.entries, *chained))
                else:
                    _write_new(folder / file.name, file.data)
            except BaseException:
                with suppress(OSError, PaigowError):
                    _settle(stream, folder, read_history(folder))
                raise
            # The entries hold now. If the rest fails, the next writer does it.
            with suppress(OSError, PaigowError):
                _settle(stream, folder, read_history(folder))
            return chained
    except OSError as error:
        cause = "it is a file" if folder.is_file() else cause_of(error)
        raise PaigowError("unwritable-file", f"Can't write in the folder {folder}: {cause}.") from None


def _begin(stream: BinaryIO, entries: Sequence[Entry], *, is_first: bool) -> None:
    lines = [line for entry in entries for line in ("", *entry.lines())]
    lines[1] = BEGUN + lines[1].removeprefix(FINISHED)
    if is_first:
        stream.truncate(0)
    _append(stream, [*PREAMBLE, *lines] if is_first else lines)


def _settle(stream: BinaryIO, folder: Path, history: History) -> None:
    """Finish the entries that were begun, if they came to hold, and drop them if not."""
    (folder / _PART).unlink(missing_ok=True)
    if history.entries:
        _add_receipts(folder, history.entries)
    stream.seek(0)
    data = stream.read()
    if (at := data.find(_MARK)) < 0:
        return
    if history.unfinished:
        stream.seek(at + 1)
        stream.write(FINISHED.encode())
    else:
        stream.truncate(len(data[:at].removesuffix(b"\r")) if history.entries else 0)
    os.fsync(stream.fileno())


def _write_new(path: Path, data: bytes) -> None:
    """Make a file appear whole. Where a file can be written before it has a name, a kill leaves nothing."""
    with suppress(OSError):
        return _write_nameless(path, data)
    part = path.with_name(_PART)
    with part.open("wb") as stream:
        stream.write(data)
        stream.flush()
        os.fsync(stream.fileno())
    if os.path.lexists(path):
        raise PaigowError("file-exists", f"{path} exists already, and was left as it is.")
    part.rename(path)
    return None


def _write_nameless(path: Path, data: bytes) -> None:
    if sys.platform != "linux":
        raise OSError("Only Linux has files with no name.")
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        with os.fdopen(os.open(".", os.O_TMPFILE | os.O_WRONLY, 0o666, dir_fd=folder), "wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
            os.link(f"/proc/self/fd/{stream.fileno()}", path.name, dst_dir_fd=folder)
        with suppress(OSError):
            os.fsync(folder)
    finally:
        os.close(folder)


def _add_receipts(folder: Path, entries: Sequence[Entry]) -> None:
    with (folder / RECEIPTS).open("a+b", buffering=0) as stream:
        stream.seek(0)
        given = stream.read()
        if due := [entry.receipt for entry in entries if entry.digest.encode() not in given]:
            _append(stream, due)


def _append(stream: BinaryIO, lines: Sequence[str]) -> None:
    """Add lines, with the line ends that the file has. A disk that takes only some of them keeps none."""
    stream.seek(0)
    old = stream.read()
    end = "\r\n" if b"\r\n" in old else "\n"
    opening = end if old and not old.endswith(b"\n") else ""
    data = (opening + end.join(lines) + end).encode()
    try:
        while data:
            data = data[stream.write(data) :]
        os.fsync(stream.fileno())
    except OSError:
        stream.truncate(len(old))
        raise


@contextmanager
def _held(path: Path) -> Iterator[BinaryIO]:
    """The history, made if need be, which no other writer has until it is closed or its process ends."""
    with open(
        path, "r+b", buffering=0, opener=lambda name, flags: os.open(name, flags | os.O_CREAT, 0o666)
    ) as stream:
        if sys.platform == "win32":
            import msvcrt

            # Windows keeps readers out of what is locked, so the lock is far beyond the text.
            stream.seek(2**30)
            msvcrt.locking(stream.fileno(), msvcrt.LK_LOCK, 1)
        else:
            import fcntl

            fcntl.flock(stream, fcntl.LOCK_EX)
        yield stream
