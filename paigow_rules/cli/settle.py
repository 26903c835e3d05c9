"""paigow settle"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..problems import PaigowError, listing
from ..reports.json.rounds import dispute_json, round_json, table_json
from . import options
from .output import Common, warn

if TYPE_CHECKING:
    from ..engine.wager import ShiftLimits


@options.command
@options.ruleset
@click.option(
    "--round",
    "round_file",
    type=options.PATH,
    metavar="FILE",
    help="A whole table, in YAML or JSON, in place of one seat.",
)
@click.option("--player", metavar="CARDS", help="The player's seven cards, in quotes.")
@click.option("--dealer", metavar="CARDS", help="The dealer's seven cards, in quotes.")
@click.option("--bet", metavar="AMOUNT", help="The bet, in dollars.")
@click.option(
    "--side", "side_bets", metavar="ID=AMOUNT", multiple=True, callback=options.pairs, help="A side bet."
)
@options.meters
@click.option("--front", metavar="CARDS", help="The player's front. Default: by the house way.")
@click.option("--dealer-front", metavar="CARDS", help="In a dispute: the front that the dealer set.")
@click.option("--paid", metavar="AMOUNT", help="In a dispute: all that the player got back, bets included.")
@options.minimum
@options.maximum
@options.step
@options.common
def run(
    common: Common,
    reference: str,
    round_file: Path | None,
    player: str | None,
    dealer: str | None,
    bet: str | None,
    side_bets: dict[str, str],
    meters: dict[str, str],
    front: str | None,
    dealer_front: str | None,
    paid: str | None,
    **amounts: str | None,
) -> None:
    """Settle one seat or a whole table, or a dispute about a round."""
    from ..engine.wager import ShiftLimits
    from ..library.rounds import WrittenRound, settle_dispute, settle_round
    from ..reports.builders.round import dispute_report, round_report

    limits = ShiftLimits(**amounts)
    if round_file:
        if side_bets or any(given is not None for given in (player, dealer, bet, front, dealer_front, paid)):
            raise PaigowError("usage", "With --round, the cards and bets all go in the file.")
        _settle_table(common, reference, round_file, limits, meters)
        return
    if player is None or dealer is None or bet is None:
        needed = {"--player": player, "--dealer": dealer, "--bet": bet}
        missing = listing([flag for flag, given in needed.items() if given is None], "and")
        raise PaigowError("usage", f"Give {missing}; or --round FILE, for a whole table. See --help.")
    ruleset = common.load(reference)
    written = WrittenRound(player, dealer, bet, front, limits, side_bets, meters)
    if dealer_front is None and paid is None:
        played = settle_round(ruleset, written)
        common.present(lambda: round_report(ruleset, played), round_json(played), ruleset.identity)
    else:
        dispute = settle_dispute(ruleset, written, dealer_front, paid)
        common.present(lambda: dispute_report(ruleset, dispute), dispute_json(dispute), ruleset.identity)


def _settle_table(
    common: Common, reference: str, file: Path, limits: ShiftLimits, meters: dict[str, str]
) -> None:
    from ..library.round_files import settle_round_file
    from ..reports.builders.whole_table import table_report

    ruleset = common.load(reference)
    table, warnings = settle_round_file(ruleset.game, file, limits, meters, encoding=common.encoding)
    for warning in warnings:
        warn(warning)
    common.present(lambda: table_report(ruleset.identity, table), table_json(table), ruleset.identity)
