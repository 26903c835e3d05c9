"""paigow release"""

from __future__ import annotations

from pathlib import Path

import click

from ..problems import PaigowError
from . import options, recording
from .output import Common, warn


@options.command
@click.argument("draft", type=options.PATH_OR_NAME, help="A YAML file, or a shipped id. It is left as it is.")
@click.option(
    "--into",
    type=options.PATH,
    metavar="FOLDER",
    required=True,
    help="The folder of versions. It is made if need be.",
)
@click.option(
    "--effective",
    metavar="TIME",
    required=True,
    help="When it comes into force, or 'now'. A past time is backdating.",
)
@recording.signed
@click.option("--version", metavar="VERSION", help="The version's number, in place of the draft's.")
@recording.approval(required=False)
@click.option(
    "--carry",
    metavar="VERSION",
    multiple=True,
    help="Carry the change into this later version, or into 'all'.",
)
@click.option("--dry-run", is_flag=True, help="Check it and compare it, and write nothing.")
@options.encoding
@options.as_json
def run(
    common: Common,
    draft: str,
    into: Path,
    effective: str,
    by: str,
    reason: str,
    version: str | None,
    carry: tuple[str, ...],
    dry_run: bool,
    **approval: str | None,
) -> None:
    """Seal a draft as a new version, and record it in the folder's history."""
    from ..library.releases.releasing import NewVersion, carry_out, plan_release
    from ..reports.builders.history import release_report
    from ..reports.json.history import release_json
    from ..ruleset.lookup import find
    from ..ruleset.shelf import Shelf

    source = find(draft)
    if isinstance(source, Path) and source.is_dir():
        raise PaigowError(
            "usage", f"{source} is a folder. Name the draft's file, and give the folder to --into."
        )
    given = {key: value for key, value in approval.items() if value is not None}
    new = NewVersion(version, effective, given or None, carry)
    plan = plan_release(source, Shelf(into, common.encoding), new, recording.author(by, reason))
    recorded = None if dry_run else carry_out(plan)
    warn(*plan.warnings)
    common.present(
        lambda: release_report(plan, recorded), release_json(plan, recorded), plan.ruleset.identity
    )
