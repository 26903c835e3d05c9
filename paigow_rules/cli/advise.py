"""paigow advise"""

from __future__ import annotations

import click

from ..reports.figures import percent
from ..reports.json.odds import advice_json
from . import options
from .output import load, print_identity, print_json
from .terminal import Styled, cards, say, split_cards, table


@options.command
@options.ruleset
@click.argument("hand", metavar="CARDS...", nargs=-1, required=True, help="The player's seven cards.")
@click.option("--dealer", metavar="CARDS", help="The dealer's seven cards, where they are seen.")
@options.banking
@options.at
@options.as_json
def run(
    reference: str, hand: tuple[str, ...], dealer: str | None, banking: bool, at: str | None, as_json: bool
) -> None:
    """Rank every legal split of a hand by its exact expected value."""
    from ..engine.settlement.views import push_words
    from ..library.odds import advise_on

    ruleset = load(reference, at)
    advice = advise_on(ruleset, hand, dealer, banking=banking)
    if as_json:
        print_json(advice_json(advice), ruleset.identity)
        return
    if advice.dealer:
        say("The dealer plays ", split_cards(advice.dealer), f"  {advice.dealer.back_name}")
        if advice.automatic_pushes:
            say(f"The bet pushes however it is set, because {push_words(ruleset.game)}.")
        say()
    results = ["Result"] if advice.dealer else ["Win", "Push", "Lose"]
    rows: list[list[Styled]] = [["Front", "Back", "", *results, "Value", ""]]
    for option in advice.splits:
        counts = [f"{count:,}" for count in (option.win, option.push, option.lose)]
        shown = [str(option.outcome)] if advice.dealer else counts
        value, mark = f"{float(option.ev) * 100:+.2f}%", ("house way" * option.house_way, "yellow")
        rows.append([cards(option.front), cards(option.back), option.back_name, *shown, value, mark])
    table(rows, f"<<<{'>' * len(results)}><")
    say()
    if not advice.dealer:
        say(
            f"Counts are of the {advice.dealer_hands:,} hands the dealer can hold. "
            "Value is a share of the bet."
        )
        if ruleset.game.dealer_hand == "face up":
            say("This takes the dealer's hand to be unseen. In this game it is shown: give it with --dealer.")
    if banking:
        say("The player banks, alone against the dealer, and takes the copies.")
    cost = advice.house_way_cost
    verdict = f"costs {percent(cost)} of the bet here" if cost else "is the best play here"
    say((f"The house way (rule {advice.rule}) {verdict}.", "bold"))
    print_identity(ruleset.identity)
