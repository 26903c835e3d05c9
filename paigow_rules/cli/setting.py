"""paigow set"""

from __future__ import annotations

import click

from ..cards import parse_hand
from ..problems import PaigowError
from ..reports.json.common import fields_json
from . import options
from .output import Common


@options.command
@options.ruleset
@click.argument("hand", metavar="CARDS...", nargs=-1, help="Seven cards, such as As Td 9h 2c Jk.")
@click.option(
    "--batch", type=options.PATH_OR_NAME, metavar="FILE", help="Set a hand a line; - is standard input."
)
@click.option("--explain", "why", is_flag=True, help="Show the rule, and why earlier ones did not fit.")
@options.common
def run(common: Common, reference: str, hand: tuple[str, ...], batch: str | None, why: bool) -> int:
    """Set a hand by the house way."""
    if (batch is None) == (not hand):
        raise PaigowError("usage", "Give seven cards, or --batch FILE, but not both.")
    from ..reports.builders.explanation import hand_report
    from ..wording.explain import explain

    ruleset = common.load(reference)
    if batch is not None:
        from .batch import run_batch

        return run_batch(common, ruleset, batch, explained=why)
    found = explain(ruleset.game, parse_hand(hand), quickly=not why)
    answer = fields_json(found.split, explanation=found) if why else fields_json(found.split)
    if second := ruleset.game.named_second_split(parse_hand(hand)):
        answer["second_split"] = fields_json(second)
    common.present(
        lambda: hand_report(ruleset.identity, found, second, explained=why), answer, ruleset.identity
    )
    return 0
