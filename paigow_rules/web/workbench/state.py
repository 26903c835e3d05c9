"""What the workbench holds while it runs."""

from __future__ import annotations

import secrets
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from ...files import cause_of
from ...library.workspace.draft_store import DraftStore
from ...library.workspace.folder import Folder
from ...library.workspace.reviewing import Prices
from ...logs.log import NamedLog
from ...problems import PaigowError
from .jobs import Jobs

_DAY = 86400


class WorkbenchState:
    def __init__(self, folder: Path, data: Path, now: Callable[[], datetime]) -> None:
        self.drafts, self.jobs, self.prices = DraftStore(Folder(folder), data, now), Jobs(), Prices()
        self.logs: dict[str, NamedLog] = {}
        self._scratch = data / f"work-{secrets.token_hex(6)}"
        # A server that was killed left its logs behind.
        for left in data.glob("work-*"):
            with suppress(OSError):
                if left.stat().st_mtime < time.time() - _DAY:
                    shutil.rmtree(left)

    def scratch_file(self, suffix: str = "") -> Path:
        """A name for a log, its findings or an export. All are removed when the server closes."""
        try:
            self._scratch.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise PaigowError(
                "unwritable-file", f"Can't write in {self._scratch}: {cause_of(error)}."
            ) from None
        return self._scratch / f"{secrets.token_hex(8)}{suffix}"

    def close(self) -> None:
        self.jobs.close()
        shutil.rmtree(self._scratch, ignore_errors=True)
