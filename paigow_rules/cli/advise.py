"""paigow advise"""

from __future__ import annotations

from typing import Annotated

import typer

from ..cards import parse_hand
from ..reports.figures import percent
from .options import At, Json, RulesetArgument
from .output import print_identity, print_json
from .terminal import Cell, cards, say, table


def run(
    ruleset: RulesetArgument,
    hand: Annotated[list[str], typer.Argument(metavar="CARDS...", help="The player's seven cards.")],
    at: At = None,
    as_json: Json = False,
) -> None:
    """Rank every legal split of a hand by its exact expected value."""
    from ..analysis.advice import advise
    from ..ruleset.versions import load_rulebook

    rulebook = load_rulebook(ruleset, at)
    advice = advise(rulebook.game, parse_hand(hand))
    if as_json:
        print_json(advice, ruleset=rulebook.identity)
        return
    rows: list[list[Cell]] = [["Front", "Back", "", "Win", "Push", "Lose", "Value", ""]]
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
    print_identity(rulebook.identity)
