"""paigow approve"""

from __future__ import annotations

from pathlib import Path

from . import options, recording
from .output import Common


@options.command
@recording.folder
@recording.version
@recording.approval(required=True)
@recording.signed
@options.ruleset_id
@options.encoding
@options.as_json
def run(common: Common, folder: Path, version: str, by: str, reason: str, **approval: str) -> None:
    """Record an approval of a version, even one that is in force."""
    from ..library.releases.entries import approve
    from ..library.releases.verifying import shelf_at

    shelf, author = shelf_at(folder, common.encoding), recording.author(by, reason)
    recording.present(common, approve(shelf, version, approval, author, id=common.id))
