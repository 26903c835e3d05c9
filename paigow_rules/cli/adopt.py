"""paigow adopt"""

from __future__ import annotations

from pathlib import Path

from . import options, recording
from .output import Common


@options.command
@recording.folder
@recording.signed
@options.encoding
@options.as_json
def run(common: Common, folder: Path, by: str, reason: str) -> None:
    """Begin a history for the versions that a folder has, and change none of them."""
    from ..library.releases.entries import adopt
    from ..library.releases.verifying import shelf_at

    recording.present(common, adopt(shelf_at(folder, common.encoding), recording.author(by, reason)))
