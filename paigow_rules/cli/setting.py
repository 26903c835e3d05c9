"""paigow set"""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

import typer

from ..cards import parse_hand
from ..problems import PaigowError
from .options import At, Json, RulesetArgument
from .output import print_identity, print_json
from .terminal import Cell, cards, heading, paragraph, say, table

if TYPE_CHECKING:
    from ..engine.explain import Explanation


def run(
    ruleset: RulesetArgument,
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
    as_json: Json = False,
) -> int:
    """Set a hand by the house way."""
    if (batch is None) == (not hand):
        raise PaigowError("usage", "Give seven cards, or --batch FILE, but not both.")
    from ..engine.explain import explain
    from ..ruleset.versions import load_rulebook

    rulebook = load_rulebook(ruleset, at)
    if batch is not None:
        from .batch import set_batch

        return set_batch(rulebook, batch, print_explanation if why else None, as_json)
    explanation = explain(rulebook.game, parse_hand(hand or []))
    split = explanation.split
    if as_json:
        print_json(split, {"explanation": explanation} if why else {}, ruleset=rulebook.identity)
        return 0
    front: list[Cell] = ["Front", cards(split.front), f"{split.front_name}, {split.front_ranks}"]
    table([front, ["Back", cards(split.back), f"{split.back_name}, {split.back_ranks}"]], "<<<", header=False)
    paragraph(f"{explanation.rule}: {explanation.text}".removesuffix(": "), label="Rule   ")
    if why:
        print_explanation(explanation)
    print_identity(rulebook.identity)
    return 0


def print_explanation(explanation: Explanation) -> None:
    if explanation.reading:
        paragraph(explanation.reading, 2, "reading  ")
    paragraph(explanation.when, 2, "when     ")
    paragraph(explanation.play, 2, "play     ")
    paragraph(f"{explanation.file}:{explanation.line}", 2, "at       ")
    if explanation.earlier:
        heading("Earlier rules, and the part of each that failed")
        rows: list[list[Cell]] = [
            [passed.rule, [passed.failed, (f"  ({passed.because})", "dim")]] for passed in explanation.earlier
        ]
        table(rows, "<<", indent=2, header=False)
    say()
