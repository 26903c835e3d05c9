"""paigow diff"""

from __future__ import annotations

import click

from ..language import Language
from ..problems import PaigowError
from ..reports.json.analyses import diff_json
from . import FOUND_SOMETHING, options
from .output import Common, warnings_given
from .terminal import progress


@options.command
@options.ruleset_argument("first", metavar="A", help=options.RULESET_HELP)
@options.ruleset_argument("second", metavar="B", help="The ruleset to compare it with.")
@click.option(
    "--odds",
    "with_odds",
    is_flag=True,
    help="Price the swap from A to B, against a player who follows A's way.",
)
@options.player_way
@options.rounded_bets
@options.strict
@options.language
@options.html
@options.code
@options.common
def run(
    common: Common,
    first: str,
    second: str,
    with_odds: bool,
    player: str | None,
    bets: tuple[str, ...],
    strict: bool,
    language: Language,
) -> int:
    """Compare two rulesets, on settings and on every hand."""
    if not with_odds and (player is not None or bets):
        raise PaigowError("usage", "--player and --bet go with --odds.")
    from ..library.changes import find_change
    from ..reports.builders.change import change_report

    a, b, playing = common.load(first), common.load(second), common.load_way(player)
    change = find_change(a, b)
    if with_odds:
        with progress("Counting deals") as report:
            change = change.priced(playing, bets, report)
    common.present(
        lambda: change_report(change, language),
        diff_json(change.diff),
        page=lambda: change_report(change, language, for_a_page=True),
    )
    result = change.diff
    warned = result.version_unchanged or warnings_given()
    return 0 if result.same_way and result.same_settings and not (strict and warned) else FOUND_SOMETHING
