"""paigow identify"""

from __future__ import annotations

from pathlib import Path

import click

from ..times import DateOrder
from . import options
from .audit import columns_option, date_order_option
from .output import Common
from .terminal import progress


@options.command
@click.argument(
    "log", type=options.PATH, help="A CSV, Excel (.xlsx) or JSON Lines file with the dealer's hands."
)
@options.ruleset_argument(
    "references",
    metavar="[RULESET]...",
    nargs=-1,
    help="Files or folders of your own, to try with the shipped ways.",
)
@date_order_option
@columns_option
@options.html
@options.ruleset_id
@options.encoding
@options.as_json
def run(
    common: Common,
    log: Path,
    references: tuple[str, ...],
    date_order: DateOrder | None,
    columns: dict[str, str],
) -> None:
    """Say which known house ways fit the dealer's hands in a log."""
    from ..auditing.audit import AuditOptions
    from ..library.identifying import identify_log
    from ..reports.builders.identification import identification_report
    from ..reports.json.common import fields_json

    own = [way for reference in references for way in common.load_each(reference)]
    reading = AuditOptions(date_order=date_order, columns=columns, encoding=common.encoding)
    with progress("Reading") as report:
        found = identify_log(log, own, reading, report)
    common.present(lambda: identification_report(found), fields_json(found))
