"""paigow quiz"""

from __future__ import annotations

import click

from ..language import Language
from ..problems import counted
from ..reports.json.analyses import quiz_json
from . import options
from .output import Common, warn


@options.command
@options.ruleset
@click.option(
    "--hands", type=click.IntRange(1, 200), metavar="N", help="Default: one for each rule and cell."
)
@options.ruleset_option("--since", help="Ask only about what has changed from these rules.")
@click.option("--seed", type=click.IntRange(0), metavar="N", help="The same seed gives the same test.")
@options.language
@options.html
@options.common
def run(
    common: Common, reference: str, hands: int | None, since: str | None, seed: int | None, language: Language
) -> None:
    """Write a test for dealers, with its key."""
    from ..reports.builders.quiz import quiz_report
    from ..training.quiz import make_quiz

    ruleset, old = common.load(reference), None if since is None else common.load(since)
    quiz = make_quiz(ruleset, old, hands, seed, language)
    if quiz.left_out:
        left_out = counted(quiz.left_out, "case")
        warn(f"This test leaves out {left_out}. Without --hands, it has one hand for each.")
    common.present(lambda: quiz_report(ruleset, old, quiz, language), quiz_json(quiz), is_paper=True)
