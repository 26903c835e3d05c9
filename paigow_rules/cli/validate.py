"""paigow validate"""

from __future__ import annotations

import click

from ..reports.json.rulesets import validation_json
from . import FOUND_SOMETHING, options
from .output import Common


@options.command
@options.ruleset_argument(
    "rulesets", metavar="RULESET...", nargs=-1, required=True, help=options.RULESET_HELP
)
@options.strict
@click.option("--quiet", is_flag=True, help="Leave out each rule's share of the hands.")
@click.option("--at", metavar="TIME", help="In a folder, prove only the version in force then.")
@options.ruleset_id
@options.encoding
@options.as_json
def run(common: Common, rulesets: tuple[str, ...], strict: bool, quiet: bool) -> int:
    """Check rulesets, and prove their house ways and side bets over every hand."""
    from ..library.validation import validate
    from ..reports.builders.validation import validation_report

    result = validate(rulesets, common.at, strict=strict, encoding=common.encoding, id=common.id)
    common.present(lambda: validation_report(result, with_shares=not quiet), validation_json(result))
    return 0 if result.ok else FOUND_SOMETHING
