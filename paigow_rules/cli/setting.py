"""paigow set"""

from __future__ import annotations

from typing import TYPE_CHECKING

import click

from ..cards import parse_hand
from ..problems import PaigowError
from ..reports.json.common import split_json
from ..reports.json.rounds import explanation_json
from . import options
from .output import load, print_identity, print_json
from .terminal import Styled, cards, heading, paragraph, say, table

if TYPE_CHECKING:
    from ..engine.explain import Explanation


@options.command
@options.ruleset
@click.argument("hand", metavar="CARDS...", nargs=-1, help="Seven cards, such as As Td 9h 2c Jk.")
@click.option("--batch", metavar="FILE", help="Set a hand a line; - is standard input.")
@click.option("--explain", "why", is_flag=True, help="Show the rule, and why earlier ones did not fit.")
@options.at
@options.as_json
def run(
    reference: str, hand: tuple[str, ...], batch: str | None, why: bool, at: str | None, as_json: bool
) -> int:
    """Set a hand by the house way."""
    if (batch is None) == (not hand):
        raise PaigowError("usage", "Give seven cards, or --batch FILE, but not both.")
    from ..engine.explain import explain

    ruleset = load(reference, at)
    if batch is not None:
        from .batch import run_batch

        return run_batch(ruleset, batch, print_explanation if why else None, as_json)
    explanation = explain(ruleset.game, parse_hand(hand))
    split = explanation.split
    if as_json:
        more = {"explanation": explanation_json(explanation)} if why else {}
        print_json(split_json(split) | more, ruleset.identity)
        return 0
    front: list[Styled] = ["Front", cards(split.front), f"{split.front_name}, {split.front_ranks}"]
    table([front, ["Back", cards(split.back), f"{split.back_name}, {split.back_ranks}"]], "<<<", header=False)
    paragraph(f"{explanation.rule}: {explanation.text}".removesuffix(": "), label="Rule   ")
    if why:
        print_explanation(explanation)
    print_identity(ruleset.identity)
    return 0


def print_explanation(explanation: Explanation) -> None:
    if explanation.reading:
        paragraph(explanation.reading, 2, "reading  ")
    paragraph(explanation.when, 2, "when     ")
    paragraph(explanation.play, 2, "play     ")
    paragraph(f"{explanation.file}:{explanation.line}", 2, "at       ")
    if explanation.earlier:
        heading("Earlier rules, and the part of each that failed")
        rows: list[list[Styled]] = [
            [passed.rule, [passed.failed, (f"  ({passed.because})", "dim")]] for passed in explanation.earlier
        ]
        table(rows, "<<", indent=2, header=False)
    say()
