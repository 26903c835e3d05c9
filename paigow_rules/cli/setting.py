"""paigow set"""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from ..cards import parse_hand
from ..problems import PaigowError
from ..reports.forms.common import split_json
from ..reports.forms.rounds import explanation_json
from .options import AsJson, At, RulesetArgument
from .output import load, print_identity, print_json
from .terminal import Styled, cards, heading, paragraph, say, table

if TYPE_CHECKING:
    from ..engine.explain import Explanation


def run(
    reference: RulesetArgument,
    hand: Annotated[
        list[str] | None, typer.Argument(metavar="CARDS...", help="Seven cards, such as As Td 9h 2c Jk.")
    ] = None,
    batch: Annotated[
        str | None, typer.Option("--batch", metavar="FILE", help="Set a hand a line; - is standard input.")
    ] = None,
    why: Annotated[
        bool, typer.Option("--explain", help="Show the rule, and why earlier ones did not fit.")
    ] = False,
    at: At = None,
    as_json: AsJson = False,
) -> int:
    """Set a hand by the house way."""
    if (batch is None) == (not hand):
        raise PaigowError("usage", "Give seven cards, or --batch FILE, but not both.")
    from ..engine.explain import explain

    ruleset = load(reference, at)
    if batch is not None:
        from .batch import run_batch

        return run_batch(ruleset, batch, print_explanation if why else None, as_json)
    explanation = explain(ruleset.game, parse_hand(hand or []))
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
