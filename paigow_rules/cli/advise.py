"""paigow advise"""

from __future__ import annotations

import click

from ..reports.figures import percent
from ..reports.forms.odds import advice_json
from . import options
from .output import load, print_identity, print_json
from .terminal import Styled, cards, say, table


@options.command
@options.ruleset
@click.argument("hand", metavar="CARDS...", nargs=-1, required=True, help="The player's seven cards.")
@options.at
@options.as_json
def run(reference: str, hand: tuple[str, ...], at: str | None, as_json: bool) -> None:
    """Rank every legal split of a hand by its exact expected value."""
    from ..library.odds import advise_on

    ruleset = load(reference, at)
    advice = advise_on(ruleset, hand)
    if as_json:
        print_json(advice_json(advice), ruleset.identity)
        return
    rows: list[list[Styled]] = [["Front", "Back", "", "Win", "Push", "Lose", "Value", ""]]
    for option in advice.splits:
        counts = [f"{count:,}" for count in (option.win, option.push, option.lose)]
        value, mark = f"{float(option.ev) * 100:+.2f}%", ("house way" * option.house_way, "yellow")
        rows.append([cards(option.front), cards(option.back), option.back_name, *counts, value, mark])
    table(rows, "<<<>>>><")
    say()
    say(f"Counts are of the {advice.dealer_hands:,} hands the dealer can hold. Value is a share of the bet.")
    cost = advice.house_way_cost
    verdict = f"costs {percent(cost)} of the bet here" if cost else "is the best play here"
    say((f"The house way (rule {advice.rule}) {verdict}.", "bold"))
    print_identity(ruleset.identity)
