"""paigow compare"""

from __future__ import annotations

import click

from ..reports.json.analyses import comparison_json
from . import options
from .output import Common
from .terminal import progress


@options.command
@options.ruleset_argument(
    "references", metavar="RULESET...", nargs=-1, required=True, help="Two or more rulesets."
)
@options.player_or_best
@click.option("--own-ways", is_flag=True, help="At each table the player follows that table's house way.")
@click.option("--bet", metavar="AMOUNT", help="Round as at this bet.")
@options.html
@options.common
def run(
    common: Common, references: tuple[str, ...], player: str | None, own_ways: bool, bet: str | None
) -> None:
    """Set the edges of several rulesets side by side. By default the player follows the first one's way."""
    from ..library.changes import compare_rulesets
    from ..reports.builders.comparison import comparison_report

    rulesets, playing = list(map(common.load, references)), common.load_player(player)
    with progress("Counting deals") as report:
        result = compare_rulesets(rulesets, playing, own_ways, bet, report)
    common.present(lambda: comparison_report(rulesets, result), comparison_json(result), rulesets[0].identity)
