"""paigow diff"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..money import dollars
from ..problems import PaigowError, counted
from ..reports.figures import (
    edge_change_words,
    pay_table_words,
    percent,
    players_words,
    price_words,
    share,
    side_change_words,
    signed,
)
from ..reports.json.rulesets import change_json
from . import FOUND_SOMETHING, options
from .output import load, load_way, print_identity, print_json, save_page, warnings_given
from .terminal import cards, heading, paragraph, progress, say, split_cards, table

if TYPE_CHECKING:
    from ..counting.prices.changes import ChangeAtBet, EdgeChange, GroupPrices
    from ..proof.difference import Diff
    from ..proof.pay_tables import PayTableChange


@options.command
@click.argument("first", metavar="A", help=options.RULESET_HELP)
@click.argument("second", metavar="B", help="The ruleset to compare it with.")
@click.option(
    "--odds",
    "with_odds",
    is_flag=True,
    help="Price the swap from A to B, against a player who follows A's way.",
)
@options.player_way
@options.rounded_bets
@options.strict
@options.html
@options.code
@options.at
@options.as_json
def run(
    first: str,
    second: str,
    with_odds: bool,
    player: str | None,
    bets: tuple[str, ...],
    strict: bool,
    html: Path | None,
    code: bool,
    at: str | None,
    as_json: bool,
) -> int:
    """Compare two rulesets, on settings and on every hand."""
    if not with_odds and (player is not None or bets):
        raise PaigowError("usage", "--player and --bet go with --odds.")
    from ..library.changes import Pricing, find_change

    a, b, playing = load(first, at), load(second, at), load_way(player, at)
    with progress("Counting deals") if with_odds else nullcontext() as report:
        change = find_change(a, b, Pricing(playing, bets, report) if with_odds else None)
    if html:
        from ..reports.pages import change_page

        save_page(html, change_page(change, code=code))
    result = change.diff
    if as_json:
        print_json(change_json(change))
    else:
        _print(result, change.price, change.group_prices)
    warned = result.version_unchanged or warnings_given()
    return 0 if result.same_way and result.same_settings and not (strict and warned) else FOUND_SOMETHING


def _print(result: Diff, change: EdgeChange | None, prices: GroupPrices | None) -> None:
    from ..proof.difference import one_in

    print_identity(result.a, "A  ")
    print_identity(result.b, "B  ")
    if result.settings:
        heading("Settings")
        rows = [
            [setting.setting, setting.a or "(none)", setting.b or "(none)"] for setting in result.settings
        ]
        table([["", "A", "B"], *rows], "<<<", indent=2)
    for number, group in enumerate(result.groups, 1):
        worth = f"; {price_words(prices.groups[number - 1])} for the house per $1,000,000" if prices else ""
        heading(f"Group {number}: {counted(group.hands, 'hand')}, 1 in {group.one_in:,}{worth}")
        for side, rule, text, split in (
            ("A", group.a_rule, group.a_text, group.a_split),
            ("B", group.b_rule, group.b_text, group.b_split),
        ):
            say(f"  {side}  ", split_cards(split), f"  {split.back_name}, by rule {rule}")
            paragraph(text, 5, style="dim")
    for pay_table in result.side_bets:
        _print_pay_table(pay_table)
    say()
    if result.same_way:
        hands = f"The same way: all {result.hands:,} hands are set alike."
    else:
        portion = f"{share(result.differing, result.hands)}, 1 in {one_in(result.differing):,}"
        hands = f"{result.differing:,} of {result.hands:,} hands are set differently ({portion})."
    changed = len(result.settings)
    settings = f"{counted(changed, 'setting')} {'differs' if changed == 1 else 'differ'}."
    if result.side_bets:
        pays = f"Paid differently: {', '.join(pay_table.id for pay_table in result.side_bets)}."
        settings = f"{settings} {pays}" if changed else pays
    say((hands, "bold"), " ", "The settings are the same." if result.same_settings else settings)
    if change:
        _print_price(change)
    if prices and prices.groups and prices.settings.points:
        say(
            "The groups are priced at A's table. B's settings make up the rest: "
            f"{price_words(prices.settings)}."
        )
    if result.version_unchanged:
        say(
            ("warning: ", "bold yellow"),
            f"The rules changed, and 'version' did not: both are {result.a.version}.",
        )


def _print_pay_table(change: PayTableChange) -> None:
    heading(f"Pay table of {change.id}")
    paragraph(pay_table_words(change), 2)
    for group in change.groups:
        dealer = ["  dealer ", *cards(group.dealer_example)] if group.dealer_example else []
        say(f"  {counted(group.count, change.unit)}  ", cards(group.example), dealer)
        for side, line, pays in (("A", group.a_line, group.a_pays), ("B", group.b_line, group.b_pays)):
            say(f"    {side}  {line or 'no line'}: {pays}")


def _print_price(change: EdgeChange) -> None:
    edges = f"{percent(change.a.house_edge)} under A and {percent(change.b.house_edge)} under B"
    say(f"Against {players_words(change)}, the edge is {edges}.")
    if len(change.by_bet) > 1:
        _print_by_bet(change.by_bet)
    say((edge_change_words(change), "bold"))
    for side in change.side_bets:
        paragraph(side_change_words(side), label=f"{side.id}: ")
        if side.by_bet:
            _print_by_bet(side.by_bet)


def _print_by_bet(changes: Sequence[ChangeAtBet]) -> None:
    rows = [[dollars(at.bet), percent(at.a), percent(at.b), signed(at.per_million)] for at in changes]
    table([["Bet", "Edge under A", "Edge under B", "For the house, per $1,000,000"], *rows], ">>>>", indent=2)
