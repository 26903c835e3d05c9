"""paigow history"""

from __future__ import annotations

from pathlib import Path

from . import options, recording
from .output import Common


@options.command
@recording.folder
@options.html
@options.encoding
@options.as_json
def run(common: Common, folder: Path) -> None:
    """List who released, approved and withdrew each version, when, and why."""
    from ..library.releases.verifying import shelf_at, verify_folder
    from ..reports.builders.history import history_report
    from ..reports.json.history import verification_json

    result = verify_folder(shelf_at(folder, common.encoding))
    common.present(lambda: history_report(result), verification_json(result))
