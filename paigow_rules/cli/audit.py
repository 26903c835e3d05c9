"""paigow audit"""

from __future__ import annotations

from pathlib import Path
from typing import get_args

import click

from ..reports.json.rounds import audit_json
from ..times import DateOrder
from . import FOUND_SOMETHING, options
from .output import Common, say_written, warnings_given
from .terminal import progress

date_order_option = click.option(
    "--date-order", type=click.Choice(get_args(DateOrder)), help="How to read a date such as 03/04/2026."
)
columns_option = options.pairs_option(
    "--column", "columns", metavar="HEADING=NAME", help="Which column a heading stands for, or 'ignore'."
)


@options.command
@options.ruleset
@click.argument("log", type=options.PATH, help="A CSV, Excel (.xlsx) or JSON Lines file of rounds.")
@date_order_option
@columns_option
@options.meters
@options.minimum
@options.maximum
@options.step
@options.strict
@options.html
@click.option("--export", type=options.PATH, metavar="FILE", help="Write the findings as .csv or .xlsx.")
@click.option("--at", metavar="TIME", help="The time of rounds with no time or fingerprint. Default: now.")
@options.ruleset_id
@options.encoding
@options.as_json
def run(
    common: Common,
    reference: str,
    log: Path,
    date_order: DateOrder | None,
    columns: dict[str, str],
    meters: dict[str, str],
    strict: bool,
    export: Path | None,
    **limits: str | None,
) -> int:
    """Check a log of rounds against the rules then in force."""
    from ..auditing.audit import AuditOptions
    from ..engine.wager import ShiftLimits
    from ..library.audits import audit_log
    from ..reports.builders.audit import audit_report
    from ..reports.exports import check_export_target, export_findings
    from ..ruleset.versions import load_all

    if export:
        check_export_target(export)
    chosen = AuditOptions(common.at, ShiftLimits(**limits), date_order, columns, common.encoding, meters)
    with progress("Auditing") as report:
        result = audit_log(load_all(reference, encoding=common.encoding, id=common.id), log, chosen, report)
    if export:
        export_findings(result, export)
        say_written(export)
    common.present(
        lambda: audit_report(result), audit_json(result), page=lambda: audit_report(result, for_a_page=True)
    )
    return 0 if result.ok and not (strict and (result.warnings or warnings_given())) else FOUND_SOMETHING
