"""paigow quiz"""

from __future__ import annotations

import secrets
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..problems import counted
from ..reports.json.rulesets import quiz_json
from . import options
from .output import load, print_identity, print_json, save_page, warn
from .terminal import cards, heading, paragraph, say, split_cards

if TYPE_CHECKING:
    from ..training.quiz import Quiz


@options.command
@options.ruleset
@click.option(
    "--hands", type=click.IntRange(1, 200), metavar="N", help="Default: one for each rule and cell."
)
@click.option("--since", metavar="RULESET", help="Ask only about what has changed from these rules.")
@click.option("--seed", type=click.IntRange(0), metavar="N", help="The same seed gives the same test.")
@options.html
@options.at
@options.as_json
def run(
    reference: str,
    hands: int | None,
    since: str | None,
    seed: int | None,
    html: Path | None,
    at: str | None,
    as_json: bool,
) -> None:
    """Write a test for dealers, with its key."""
    from ..training.quiz import make_quiz

    ruleset, old = load(reference, at), None if since is None else load(since, at)
    quiz = make_quiz(ruleset, old, hands, secrets.randbelow(100_000) if seed is None else seed)
    if quiz.left_out:
        warn(
            f"This test leaves out {counted(quiz.left_out, 'case')}. Without --hands, it has one hand for "
            "each."
        )
    if html:
        from ..reports.pages import quiz_page

        save_page(html, quiz_page(quiz))
    if as_json:
        print_json(quiz_json(quiz), ruleset.identity)
    elif not html:
        _print(quiz)


def _print(quiz: Quiz) -> None:
    print_identity(quiz.ruleset.identity)
    heading(f"Test {quiz.seed}. Set each hand by the house way.")
    for number, hand in enumerate(quiz.hands, 1):
        say(f"{number:>4}. ", cards(hand.cards))
    for number, pay in enumerate(quiz.pays, len(quiz.hands) + 1):
        paragraph(pay.question, 0, f"{number:>4}. ")
    heading("Key")
    for number, hand in enumerate(quiz.hands, 1):
        say(f"{number:>4}. ", split_cards(hand.answer), (f"  by rule {hand.answer.rule}", "dim"))
    for number, pay in enumerate(quiz.pays, len(quiz.hands) + 1):
        paragraph(pay.answer, 0, f"{number:>4}. ")
