"""paigow diff"""

from __future__ import annotations

from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..money import dollars
from ..problems import PaigowError, counted
from ..reports.figures import edge_change_words, percent, share, signed
from ..reports.forms.rulesets import change_json
from . import FOUND_SOMETHING, options
from .output import load, print_identity, print_json, save_page, warnings_given
from .terminal import heading, paragraph, progress, say, split_cards, table

if TYPE_CHECKING:
    from ..counting.pricing import EdgeChange
    from ..proof.difference import Diff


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
    at: str | None,
    as_json: bool,
) -> int:
    """Compare two rulesets, on settings and on every hand."""
    if not with_odds and (player is not None or bets):
        raise PaigowError("usage", "--player and --bet go with --odds.")
    from ..library.changes import Pricing, find_change

    a, b, playing = load(first, at), load(second, at), None if player is None else load(player, at)
    with progress("Counting deals") if with_odds else nullcontext() as report:
        change = find_change(a, b, Pricing(playing, bets, report) if with_odds else None)
    if html:
        from ..reports.pages import change_page

        save_page(html, change_page(change))
    result = change.diff
    if as_json:
        print_json(change_json(change))
    else:
        _print(result, change.price)
    warned = result.version_unchanged or warnings_given()
    return 0 if result.same_way and result.same_settings and not (strict and warned) else FOUND_SOMETHING


def _print(result: Diff, change: EdgeChange | None) -> None:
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
        heading(f"Group {number}: {counted(group.hands, 'hand')}, 1 in {group.one_in:,}")
        for side, rule, text, split in (
            ("A", group.a_rule, group.a_text, group.a_split),
            ("B", group.b_rule, group.b_text, group.b_split),
        ):
            say(f"  {side}  ", split_cards(split), f"  {split.back_name}, by rule {rule}")
            paragraph(text, 5, style="dim")
    say()
    if result.same_way:
        hands = f"The same way: all {result.hands:,} hands are set alike."
    else:
        portion = f"{share(result.differing, result.hands)}, 1 in {one_in(result.differing):,}"
        hands = f"{result.differing:,} of {result.hands:,} hands are set differently ({portion})."
    changed = len(result.settings)
    settings = f"{counted(changed, 'setting')} {'differs' if changed == 1 else 'differ'}."
    say((hands, "bold"), " ", settings if changed else "The settings are the same.")
    if change:
        edges = f"{percent(change.a.house_edge)} under A and {percent(change.b.house_edge)} under B"
        say(f"Against a player who follows {change.player.id} {change.player.version}, the edge is {edges}.")
        if len(change.by_bet) > 1:
            rows = [
                [dollars(at.bet), percent(at.a), percent(at.b), signed(at.per_million)]
                for at in change.by_bet
            ]
            table(
                [["Bet", "Edge under A", "Edge under B", "For the house, per $1,000,000"], *rows],
                ">>>>",
                indent=2,
            )
        say((edge_change_words(change), "bold"))
    if result.version_unchanged:
        say(
            ("warning: ", "bold yellow"),
            f"The rules changed, and 'version' did not: both are {result.a.version}.",
        )
