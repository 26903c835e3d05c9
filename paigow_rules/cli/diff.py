"""paigow diff"""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from ..problems import PaigowError, counted
from ..reports.figures import edge_change_words, percent, share
from .options import RULESET_HELP, At, Html, Json, PlayerWay, RoundedBet, Strict
from .output import FOUND_SOMETHING, print_identity, print_json, write_page
from .terminal import heading, paragraph, progress, say, split_cards, table

if TYPE_CHECKING:
    from ..analysis.difference import Diff
    from ..analysis.odds import EdgeChange
    from ..ruleset.rulebook import Rulebook


def run(
    first: Annotated[str, typer.Argument(metavar="A", help=RULESET_HELP)],
    second: Annotated[str, typer.Argument(metavar="B", help="The ruleset to compare it with.")],
    with_odds: Annotated[
        bool, typer.Option("--odds", help="Price the swap from A to B, against a player who follows A's way.")
    ] = False,
    player: PlayerWay = None,
    bet: RoundedBet = None,
    strict: Strict = False,
    html: Html = None,
    at: At = None,
    as_json: Json = False,
) -> int:
    """Compare two rulesets, on settings and on every hand."""
    if not with_odds and (player is not None or bet is not None):
        raise PaigowError("usage", "--player and --bet go with --odds.")
    from ..analysis.difference import diff
    from ..ruleset.versions import load_rulebook

    a, b = load_rulebook(first, at), load_rulebook(second, at)
    result, change = diff(a, b), None
    if with_odds:
        from ..analysis.odds import edge_change

        with progress("Counting deals") as report:
            change = edge_change(a, b, None if player is None else load_rulebook(player, at), bet, report)
    if html:
        write_page(html, _page(a, b, result, change), a.files | b.files)
    if as_json:
        print_json(result, {"odds": change} if change else {}, ruleset=a.identity)
    else:
        _print(result, change)
    return (
        0
        if result.same_way and result.same_settings and not (strict and result.version_unchanged)
        else FOUND_SOMETHING
    )


def _page(a: Rulebook, b: Rulebook, result: Diff, change: EdgeChange | None) -> str:
    from ..analysis.chart import two_pair_chart
    from ..analysis.difference import one_in
    from ..reports.pages import render

    charts = [two_pair_chart(rulebook.game) for rulebook in (a, b)]
    return render("diff.html", a=a, b=b, diff=result, change=change, charts=charts, one_in=one_in)


def _print(result: Diff, change: EdgeChange | None) -> None:
    from ..analysis.difference import one_in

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
        say((edge_change_words(change), "bold"))
    if result.version_unchanged:
        say(
            ("warning: ", "bold yellow"),
            f"The rules changed, and 'version' did not: both are {result.a.version}.",
        )
