"""paigow verify"""

from __future__ import annotations

from pathlib import Path

import click

from ..problems import PaigowError
from . import FOUND_SOMETHING, options
from .output import Common
from .terminal import progress


@options.command
@click.argument(
    "path", metavar="FOLDER|FILE.zip", type=options.PATH, help="A folder of versions, or a filing."
)
@click.option("--head", metavar="DIGEST", help="The history's digest from a paper, which it must still hold.")
@options.encoding
@options.as_json
def run(common: Common, path: Path, head: str | None) -> int:
    """Find what was altered, removed or slipped in since it was released or filed."""
    if (path / "manifest.json").is_file() and (path / "test-hands.csv").is_file():
        raise PaigowError("usage", f"{path} is a filing that was unzipped. Name its .zip file instead.")
    if path.suffix.lower() == ".zip" and not path.is_dir():
        return _verify_filing(common, path, head)
    from ..library.releases.verifying import shelf_at, verify_folder
    from ..reports.builders.history import verification_report
    from ..reports.json.history import verification_json

    result = verify_folder(shelf_at(path, common.encoding), head)
    common.present(lambda: verification_report(result), verification_json(result))
    return 0 if result.ok else FOUND_SOMETHING


def _verify_filing(common: Common, path: Path, head: str | None) -> int:
    from ..library.filings.checking import verify_filing
    from ..reports.builders.filing import filing_check_report
    from ..reports.filing import filing_parts
    from ..reports.json.common import fields_json

    with progress("Working the filing out again") as report:
        result = verify_filing(path, filing_parts, report, head=head)
    common.present(lambda: filing_check_report(result), fields_json(result))
    return 0 if result.ok else FOUND_SOMETHING
