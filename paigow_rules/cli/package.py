"""paigow package"""

from __future__ import annotations

from pathlib import Path

import click

from ..language import Language
from ..reports.json.common import fields_json
from . import options
from .output import Common, warn
from .terminal import progress


@options.command
@options.ruleset
@click.option("--out", type=options.PATH, metavar="FILE.zip", required=True, help="The filing to write.")
@options.ruleset_option(
    "--since", metavar="OLD", help="The ruleset for the change report. Default: the version that it followed."
)
@options.language
@options.common
def run(common: Common, reference: str, out: Path, since: str | None, language: Language) -> None:
    """Bundle a ruleset, its papers, its history and test hands for a regulator."""
    from ..library.filings.basis import basis_of
    from ..library.validation import require_valid
    from ..reports.builders.filing import filed_report, filing_warnings
    from ..reports.filing import write_filing

    ruleset, earlier = require_valid(common.load(reference)), None if since is None else common.load(since)
    basis = basis_of(ruleset, earlier, language=language.code, encoding=common.encoding)
    with progress("Working out the filing") as report:
        filing, names, digest = write_filing(basis, out, report)
    warn(*filing_warnings(filing))
    answer = {
        "file": str(out),
        "digest": digest,
        "files": names,
        "since": filing.change and fields_json(filing.change.a.identity),
        "test_hands": len(filing.hands),
    }
    common.present(lambda: filed_report(filing, str(out), names, digest), answer, ruleset.identity)
