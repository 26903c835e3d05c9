"""paigow verify"""

from __future__ import annotations

from pathlib import Path

import click

from . import FOUND_SOMETHING, options
from .output import Common


@options.command
@click.argument("path", metavar="FOLDER", type=options.PATH, help="A folder of a ruleset's versions.")
@click.option("--head", metavar="DIGEST", help="The history's digest from a paper, which it must still hold.")
@options.encoding
@options.as_json
def run(common: Common, path: Path, head: str | None) -> int:
    """Find what was altered, removed or slipped in since it was released."""
    from ..library.releases.verifying import verify_folder
    from ..reports.builders.history import verification_report
    from ..reports.json.history import verification_json

    result = verify_folder(path, head=head, encoding=common.encoding)
    common.present(lambda: verification_report(result), verification_json(result))
    return 0 if result.ok else FOUND_SOMETHING
