"""The workbench's passing files: uploaded logs, their findings and exports.

They are in the system's temporary folder, and never among the rulesets, which may be shared or synced.
"""

from __future__ import annotations

import secrets
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock

from ...files import cause_of
from ...problems import PaigowError
from ...saving import discard_folder

_PREFIX, _FILES, _LOCK = "paigow-work-", "files", "lock"
_DAY = 86400


class Scratch:
    """One workbench's private folder, made at first need. It is locked for as long as its process lives."""

    def __init__(self) -> None:
        self._root: Path | None = None
        self._lock: BaseFileLock | None = None
        self._turn = threading.Lock()

    def new_file(self, suffix: str = "") -> Path:
        """A name for a log, its findings or an export. All are removed when the server closes."""
        with self._turn:
            try:
                # A disk cleaner may have been at the folder.
                if self._root is None or not (self._root / _FILES).is_dir():
                    self._root = self._make()
            except OSError as error:
                message = f"Can't write in this computer's temporary folder: {cause_of(error)}."
                raise PaigowError("unwritable-file", message) from None
            return self._root / _FILES / f"{secrets.token_hex(8)}{suffix}"

    def close(self) -> None:
        with self._turn:
            if self._root and self._lock:
                _discard(self._root, self._lock)
            self._root = self._lock = None

    def _make(self) -> Path:
        """The lock comes before the folder of files, so that no other start takes that for abandoned."""
        root = Path(tempfile.mkdtemp(prefix=_PREFIX))
        self._lock = _locked(root)
        (root / _FILES).mkdir()
        return root


def discard_abandoned(data: Path) -> None:
    """Remove what killed workbenches left. One that still runs holds its lock, and is passed over."""
    with suppress(OSError):
        for files in list(Path(tempfile.gettempdir()).glob(f"{_PREFIX}*/{_FILES}")):
            with suppress(OSError):
                if not files.parent.is_symlink():
                    _discard(files.parent, _locked(files.parent))
    # An earlier release kept these files beside the drafts, with no lock.
    for left in data.glob("work-" + "[0-9a-f]" * 12):
        with suppress(OSError):
            if left.stat().st_mtime < time.time() - _DAY:
                discard_folder(left)


def _locked(root: Path) -> BaseFileLock:
    """Raises an OSError if another workbench has the lock."""
    lock = FileLock(root / _LOCK, blocking=False, thread_local=False)
    lock.acquire()
    return lock


def _discard(root: Path, lock: BaseFileLock) -> None:
    """Windows can't remove the lock's own file while it is held."""
    discard_folder(root / _FILES)
    lock.release()
    if not (root / _FILES).exists():
        discard_folder(root)
