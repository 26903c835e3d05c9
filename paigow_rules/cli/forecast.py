"""paigow forecast"""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..reports import forecast_words as words
from ..reports.json.planning import forecast_json
from . import options
from .output import load, load_way, print_identity, print_json, save_page
from .terminal import heading, paragraph, progress, say, table

if TYPE_CHECKING:
    from ..forecasting.forecast import Forecast


def _number(flag: str, text: str) -> Callable[[Any], Any]:
    return click.option(flag, type=int, metavar="N", help=text)


@options.command
@options.ruleset
@_number("--seats", "Players at the table. Default: 6.")
@click.option(
    "--bet",
    "bets",
    metavar="AMOUNT[@SHARE]",
    multiple=True,
    help="A bet, and its share of the hands, as in 25@60%. May be repeated. Default: the minimum.",
)
@click.option(
    "--side",
    "side_bets",
    metavar="ID=AMOUNT[@SHARE]",
    multiple=True,
    callback=options.pairs,
    help="A side bet, and the share of hands that make it.",
)
@options.meters
@_number("--rounds-an-hour", "Default: 30.")
@_number("--shift-hours", "Default: 8.")
@_number("--shifts-a-month", "Default: 90.")
@_number("--seed", "Of the simulation. Default: 1.")
@options.player_way
@options.html
@options.at
@options.as_json
def run(
    reference: str, player: str | None, html: Path | None, at: str | None, as_json: bool, **plan: Any
) -> None:
    """Forecast a table's win, and the chance of a losing shift or month."""
    from ..library.forecasts import WrittenPlan, forecast_table

    ruleset, playing = load(reference, at), load_way(player, at)
    written = WrittenPlan(**{name: value for name, value in plan.items() if value is not None})
    with progress("Counting deals") as report:
        result = forecast_table(ruleset, written, playing, report)
    if html:
        from ..reports.pages import forecast_page

        save_page(html, forecast_page(result))
    if as_json:
        print_json(forecast_json(result), ruleset.identity)
    else:
        _print(result)


def _print(result: Forecast) -> None:
    print_identity(result.ruleset.identity)
    paragraph(words.setting(result))
    heading("The table's win")
    table(words.period_rows(result), "<>>", indent=2)
    heading("By bet")
    table(words.bet_rows(result), "<>>>>>", indent=2)
    paragraph(words.BETS_NOTE, 2, style="dim")
    if result.bankers:
        heading("When a player banks")
        table(words.banker_rows(result), ">>>", indent=2)
        paragraph(words.banker_note(result), 2, style="dim")
    say()
    paragraph(words.method(result))
