"""paigow improve"""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from ..problems import in_one_line
from ..reports.json.analyses import improvement_json
from . import options
from .output import Common, say_written, warn
from .terminal import progress


@options.command
@options.ruleset
@click.option("--simple", is_flag=True, help="Propose a two-pair chart, and rules of at most two conditions.")
@click.option(
    "--changes",
    type=click.IntRange(1, 100),
    default=10,
    metavar="N",
    help="The most new rules. Default: 10, or 4 with --simple.",
)
@click.option("--simplify", is_flag=True, help="Also list what could be dropped or merged.")
@click.option(
    "--for", "side", type=click.Choice(["house", "player"]), default="house", help="Whose way to improve."
)
@options.player_way
@click.option("--out", type=options.PATH, metavar="FILE", help="Write the new ruleset. Never overwrites.")
@options.html
@options.common
def run(
    common: Common, reference: str, changes: int, player: str | None, out: Path | None, **how: Any
) -> None:
    """Find where a house way gives money away, and propose better rules."""
    from ..improving.improvement import Aim, improve
    from ..library.improving import check_proposal_target, save_proposal
    from ..reports.builders.proposal import proposal_report
    from ..saving import check_page_target

    is_given = click.get_current_context().get_parameter_source("changes") != ParameterSource.DEFAULT
    ruleset = common.load(reference)
    aim = Aim(player=common.load_way(player), changes=changes if is_given else None, **how)
    if out:
        check_proposal_target(out)
    if common.html:
        check_page_target(common.html)
    with progress("Pricing every split") as report:
        result, proposal = improve(ruleset, aim, report)
    if out:
        notes, problems = save_proposal(proposal, out)
        warn(*notes, *map(in_one_line, problems))
        if proposal:
            say_written(out)
    common.present(
        lambda: proposal_report(ruleset, result),
        improvement_json(result),
        page=lambda: proposal_report(ruleset, result, proposal),
    )
