"""paigow compare"""

from __future__ import annotations

from pathlib import Path

import click

from ..reports import comparison_words as words
from ..reports.json.planning import comparison_json
from . import options
from .output import load, load_player, print_identity, print_json, save_page
from .terminal import paragraph, progress, say, table


@options.command
@click.argument("references", metavar="RULESET...", nargs=-1, required=True, help="Two or more rulesets.")
@options.player_or_best
@click.option("--bet", metavar="AMOUNT", help="Round as at this bet.")
@options.html
@options.at
@options.as_json
def run(
    references: tuple[str, ...],
    player: str | None,
    bet: str | None,
    html: Path | None,
    at: str | None,
    as_json: bool,
) -> None:
    """Set the edges of several rulesets side by side, against one player."""
    from ..library.changes import compare_rulesets

    rulesets, playing = [load(reference, at) for reference in references], load_player(player, at)
    with progress("Counting deals") as report:
        result = compare_rulesets(rulesets, playing, bet, report)
    if html:
        from ..reports.pages import comparison_page

        save_page(html, comparison_page(result))
    if as_json:
        print_json(comparison_json(result), rulesets[0].identity)
        return
    for ruleset in rulesets:
        print_identity(ruleset.identity)
    paragraph(words.setting(result))
    for rows, align in ((words.rows(result), "<>>>>>>"), (words.side_bet_rows(result), "<<>>")):
        if rows:
            say()
            table(rows, align)
    say()
    paragraph(words.verdict(result), style="bold")
