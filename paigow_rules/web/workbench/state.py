"""What the workbench holds while it runs."""

from __future__ import annotations

from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from ...library.workspace.draft_store import DraftStore
from ...library.workspace.folder import Folder
from ...library.workspace.reviewing import Prices
from ...logs.log import NamedLog
from .jobs import Jobs
from .scratch import Scratch, discard_abandoned


class WorkbenchState:
    def __init__(self, folder: Path, data: Path, now: Callable[[], datetime]) -> None:
        self.drafts, self.jobs, self.prices = DraftStore(Folder(folder), data, now), Jobs(), Prices()
        self.logs: dict[str, NamedLog] = {}
        self.scratch = Scratch()
        discard_abandoned(data)

    def close(self) -> None:
        self.jobs.close()
        self.scratch.close()
