"""paigow advise"""

from __future__ import annotations

import click

from ..reports.json.analyses import advice_json
from . import options
from .output import Common


@options.command
@options.ruleset
@click.argument("hand", metavar="CARDS...", nargs=-1, required=True, help="The player's seven cards.")
@click.option("--dealer", metavar="CARDS", help="The dealer's seven cards, where they are seen.")
@options.banking
@options.common
def run(common: Common, reference: str, hand: tuple[str, ...], dealer: str | None, banking: bool) -> None:
    """Rank every legal split of a hand by its exact expected value."""
    from ..counting.advice import advise
    from ..reports.builders.advice import advice_report

    ruleset = common.load(reference)
    advice = advise(ruleset.game, hand, dealer, banking=banking)
    common.present(
        lambda: advice_report(ruleset, advice, banking=banking), advice_json(advice), ruleset.identity
    )
