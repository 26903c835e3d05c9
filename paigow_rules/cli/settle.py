"""paigow settle"""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..problems import PaigowError, listing
from ..reports.json.rounds import dispute_json, round_json, ruling_json, table_json
from ..reports.json.text import Json
from . import options
from .output import Common, warn

if TYPE_CHECKING:
    from ..auditing.dispute import Ruling
    from ..engine.wager import ShiftLimits
    from ..ruleset.loading import LoadedRuleset

_Place = tuple[str, str]
"""The table at which a disputed round was dealt, and who dealt it."""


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
@options.pairs_option("--side", "side_bets", metavar="ID=AMOUNT", help="A side bet.")
@options.meters
@click.option("--front", metavar="CARDS", help="The player's front. Default: by the house way.")
@click.option("--dealer-front", metavar="CARDS", help="In a dispute: the front that the dealer set.")
@click.option("--paid", metavar="AMOUNT", help="In a dispute: all that the player got back, bets included.")
@click.option("--table", metavar="NAME", default="", help="For a ruling: the table.")
@click.option("--dealer-id", metavar="NAME", default="", help="For a ruling: who dealt.")
@click.option(
    "--html", type=options.PATH, metavar="FILE", help="Write a ruling that can be printed and signed."
)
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
    table: str,
    dealer_id: str,
    **amounts: str | None,
) -> None:
    """Settle one seat or a whole table, or a dispute about a round."""
    from ..engine.wager import ShiftLimits
    from ..library.rounds import WrittenRound, settle_round

    limits, place = ShiftLimits(**amounts), (table, dealer_id)
    if round_file:
        if side_bets or any(given is not None for given in (player, dealer, bet, front, dealer_front, paid)):
            raise PaigowError("usage", "With --round, the cards and bets all go in the file.")
        _whole_table(common, reference, round_file, limits, meters, place)
        return
    if player is None or dealer is None or bet is None:
        needed = {"--player": player, "--dealer": dealer, "--bet": bet}
        missing = listing([flag for flag, given in needed.items() if given is None], "and")
        raise PaigowError("usage", f"Give {missing}; or --round FILE, for a whole table. See --help.")
    ruleset = common.load(reference)
    written = WrittenRound(player, dealer, bet, front, limits, side_bets, meters)
    if dealer_front is None and paid is None and not (any(place) or common.html):
        from ..reports.builders.round import round_report

        played, warnings = settle_round(ruleset, written)
        warn(*warnings)
        common.present(lambda: round_report(ruleset, played), round_json(played), ruleset.identity)
        return
    from ..library.disputes import as_dispute, one_seat, ruling_on

    ruling = ruling_on(ruleset, one_seat(ruleset, written, dealer_front, paid))
    _present_ruling(common, ruleset, ruling, dispute_json(as_dispute(ruling)), place)


def _whole_table(
    common: Common, reference: str, path: Path, limits: ShiftLimits, meters: dict[str, str], place: _Place
) -> None:
    from ..library.disputes import ruling_on
    from ..library.round_files import RoundFile
    from ..reports.builders.whole_table import table_report

    ruleset = common.load(reference)
    game, file = ruleset.game.with_limits(limits), RoundFile(path, common.encoding)
    if any(place) or common.html or file.is_disputed:
        ruling = ruling_on(ruleset, file.dealt(game, meters, disputed=True))
        warn(*file.warnings)
        _present_ruling(common, ruleset, ruling, ruling_json(ruling), place)
        return
    table = file.settled(game, meters)
    warn(*file.warnings)
    common.present(lambda: table_report(ruleset, table), table_json(table), ruleset.identity)


def _present_ruling(
    common: Common, ruleset: LoadedRuleset, ruling: Ruling, answer: Json, place: _Place
) -> None:
    from ..reports.builders.ruling import Occasion, ruling_report
    from ..times import parse_time

    occasion = Occasion(parse_time(common.at) if common.at else None, *place)
    report = partial(ruling_report, ruleset, ruling, occasion)
    common.present(report, answer, ruleset.identity, page=partial(report, for_a_page=True))
