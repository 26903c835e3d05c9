"""paigow design"""

from __future__ import annotations

from typing import Any

import click

from ..reports.json.common import fields_json
from . import options
from .output import Common


@options.command
@options.ruleset
@click.option("--side", required=True, metavar="ID", help="The side bet whose pays are to be chosen.")
@click.option("--edge", required=True, metavar="PERCENT", help="The house edge that is wanted, such as 6%.")
@click.option(
    "--hold",
    "held",
    metavar="LINE[=PAY]",
    multiple=True,
    help="Keep a line at its pay, or at this one. May be repeated.",
)
@click.option("--top", metavar="PAY", help="The most that a line may pay: 1000 (to 1), or a sum in $.")
@options.meters
@options.html
@options.common
def run(common: Common, reference: str, side: str, meters: dict[str, str], **order: Any) -> None:
    """Offer a few tables of round pays for a side bet, near an edge."""
    from ..library.designing import design_pays
    from ..reports.builders.design import design_report

    ruleset = common.load(reference)
    game = ruleset.game.with_meters(meters)
    result = design_pays(game, game.side_bet(side), **order)
    common.present(lambda: design_report(ruleset, result), fields_json(result), ruleset.identity)
