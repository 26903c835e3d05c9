"""paigow odds"""

from __future__ import annotations

from typing import Any

import click

from ..reports.json.common import fields_json
from . import options
from .output import Common
from .terminal import progress


@options.command
@options.ruleset
@options.player_or_best
@options.banking
@options.rounded_bets
@click.option(
    "--stake",
    "stakes",
    metavar="AMOUNT",
    multiple=True,
    help="In a card room: the player-dealer's stake. May be repeated.",
)
@click.option(
    "--seats",
    type=int,
    metavar="N",
    help="In a card room: the seats taken, with the player-dealer's. Default: all.",
)
@options.meters
@options.html
@options.common
def run(common: Common, reference: str, player: str | None, **asked: Any) -> None:
    """Count every deal, and give the exact house edge of each bet."""
    from ..library.odds import count_odds
    from ..reports.builders.odds import odds_report

    ruleset, playing = common.load(reference), common.load_player(player)
    with progress("Counting deals") as report:
        result = count_odds(ruleset, playing, progress=report, **asked)
    common.present(lambda: odds_report(ruleset, result), fields_json(result), ruleset.identity)
