"""paigow forecast"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import click

from ..reports.json.common import fields_json
from . import options
from .output import Common
from .terminal import progress


def _number(flag: str, text: str) -> Callable[[Any], Any]:
    return click.option(flag, type=int, metavar="N", help=text)


@options.command
@options.ruleset
@_number("--seats", "Players at the table, with any player-dealer. Default: a full table.")
@click.option(
    "--bet",
    "bets",
    metavar="AMOUNT[@SHARE]",
    multiple=True,
    help="A bet, and its share of the hands, as in 25@60%. May be repeated. Default: the minimum.",
)
@options.pairs_option(
    "--side",
    "side_bets",
    metavar="ID=AMOUNT[@SHARE]",
    help="A side bet, and the share of hands that make it.",
)
@click.option(
    "--stake",
    metavar="AMOUNT",
    help="In a card room: the player-dealer's stake. Default: enough for every bet.",
)
@options.meters
@_number("--rounds-an-hour", "Default: 30.")
@_number("--shift-hours", "Default: 8.")
@_number("--shifts-a-month", "Default: 90.")
@_number("--seed", "Of the simulation. Default: 1.")
@options.player_way
@options.html
@options.common
def run(common: Common, reference: str, player: str | None, **plan: Any) -> None:
    """Forecast a table's win, and the chance of a losing shift or month."""
    from ..library.forecasts import WrittenPlan, forecast_table
    from ..reports.builders.forecast import forecast_report

    ruleset, playing = common.load(reference), common.load_way(player)
    written = WrittenPlan(**{name: value for name, value in plan.items() if value is not None})
    with progress("Counting deals") as report:
        result = forecast_table(ruleset, written, playing, report)
    common.present(lambda: forecast_report(ruleset, result), fields_json(result))
