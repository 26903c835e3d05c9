"""paigow withdraw"""

from __future__ import annotations

from pathlib import Path

import click

from . import options, recording
from .output import Common


@options.command
@recording.folder
@recording.version
@recording.signed
@click.option("--effective", metavar="TIME", help="From when, if that is later than now.")
@options.ruleset_id
@options.encoding
@options.as_json
def run(common: Common, folder: Path, version: str, by: str, reason: str, effective: str | None) -> None:
    """Take a version out of use. Rounds that were dealt under it still go by it."""
    from ..library.releases.entries import withdraw
    from ..library.releases.verifying import shelf_at

    shelf, author = shelf_at(folder, common.encoding), recording.author(by, reason)
    recording.present(common, withdraw(shelf, version, author, effective=effective, id=common.id))
