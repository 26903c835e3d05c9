"""paigow settle"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..money import dollars
from ..problems import PaigowError, listing
from ..reports.figures import side_words
from ..reports.json.rounds import dispute_json, round_json, table_json
from . import options
from .output import load, print_identity, print_json, warn
from .terminal import Styled, cards, heading, paragraph, say, table

if TYPE_CHECKING:
    from ..auditing.dispute import Dispute
    from ..engine.game import Game
    from ..engine.settlement.views import Round
    from ..engine.splits import Split
    from ..engine.wager import ShiftLimits
    from ..ruleset.loading import LoadedRuleset

_RESULTS = {"win": ("Win", "bold green"), "push": ("Push", "bold yellow"), "lose": ("Lose", "bold red")}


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
@options.at
@options.as_json
def run(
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
    minimum: str | None,
    maximum: str | None,
    step: str | None,
    at: str | None,
    as_json: bool,
) -> None:
    """Settle one seat or a whole table, or a dispute about a round."""
    from ..engine.wager import ShiftLimits
    from ..library.rounds import WrittenRound, settle_dispute, settle_round

    limits = ShiftLimits(minimum, maximum, step)
    if round_file:
        if side_bets or any(given is not None for given in (player, dealer, bet, front, dealer_front, paid)):
            raise PaigowError("usage", "With --round, the cards and bets all go in the file.")
        _settle_table(load(reference, at), round_file, limits, meters, as_json)
        return
    if player is None or dealer is None or bet is None:
        missing = [
            flag
            for flag, given in (("--player", player), ("--dealer", dealer), ("--bet", bet))
            if given is None
        ]
        raise PaigowError(
            "usage", f"Give {listing(missing, 'and')}; or --round FILE, for a whole table. See --help."
        )
    ruleset = load(reference, at)
    game, written = ruleset.game, WrittenRound(player, dealer, bet, front, limits, side_bets, meters)
    in_dispute = dealer_front is not None or paid is not None
    disputed = settle_dispute(ruleset, written, dealer_front, paid) if in_dispute else None
    due = disputed.due if disputed else settle_round(ruleset, written)
    if as_json:
        print_json(dispute_json(disputed) if disputed else round_json(due), ruleset.identity)
        return
    if disputed:
        say(("As it was dealt", "bold"))
        _print_round(game, disputed.as_dealt)
        heading("As it should have been")
    _print_round(game, due)
    rule = game.rules[due.dealer.rule]
    paragraph(f"{rule.id}: {rule.text}".removesuffix(": "), label="Dealer's rule  ")
    if disputed:
        _print_verdict(disputed)
    print_identity(ruleset.identity)


def _settle_table(
    ruleset: LoadedRuleset, file: Path, limits: ShiftLimits, meters: dict[str, str], as_json: bool
) -> None:
    from ..library.round_files import settle_round_file
    from .whole_table import print_table

    settled, warnings = settle_round_file(ruleset.game, file, limits, meters)
    for warning in warnings:
        warn(warning)
    if as_json:
        print_json(table_json(settled), ruleset.identity)
    else:
        print_table(settled)
        print_identity(ruleset.identity)


def _print_round(game: Game, played: Round) -> None:
    def hands(name: str, split: Split) -> list[Styled]:
        return [name, cards(split.front), split.front_name, cards(split.back), split.back_name]

    def taker(comparison: str) -> str:
        copy = f"copy, to the {'player' if game.copies == 'player' else 'dealer'}"
        return copy if comparison == "copy" else comparison

    rows: list[list[Styled]] = [
        ["", "Front", "", "Back", ""],
        hands("Player", played.player),
        hands("Dealer", played.dealer),
    ]
    table([*rows, ["Higher", "", taker(played.front), "", taker(played.back)]], "<<<<<")
    cause = " The player's split is a foul, which loses." if played.foul else ""
    if played.automatic_push:
        cause = f" It is automatic{', even over a foul' * played.foul}, because {played.push_reason}."
    commission = (
        f" commission {dollars(played.commission)},"
        if played.outcome == "win" and game.wager.commission
        else ""
    )
    say(
        _RESULTS[played.outcome],
        f".{cause} Bet {dollars(played.bet)},{commission} returned {dollars(played.returned)}.",
    )
    for side in played.side_bets:
        say(
            (side.title, "bold"),
            f": {side_words(side)}. Bet {dollars(side.bet)}, returned {dollars(side.returned)}.",
        )
    if played.side_bets:
        say((f"Returned in all: {dollars(played.total_returned)}.", "bold"))


def _print_verdict(disputed: Dispute) -> None:
    heading("Verdict")
    for finding in disputed.findings:
        paragraph(f"{finding.message} {finding.settlement}", label=f"{finding.code}  ")
    amount = dollars(abs(disputed.difference))
    if disputed.difference:
        verdict = (
            f"The player was overpaid by {amount}."
            if disputed.difference > 0
            else f"The player is owed {amount}."
        )
    else:
        verdict = "Nothing is owed."
    say(f"Paid {dollars(disputed.paid)}; due {dollars(disputed.due.total_returned)}. ", (verdict, "bold"))
