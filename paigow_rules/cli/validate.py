"""paigow validate"""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

import click

from ..problems import counted
from ..reports.figures import share
from ..reports.json.rulesets import validation_json
from . import FOUND_SOMETHING, options
from .output import print_identity, print_json, print_problem
from .terminal import say, table

if TYPE_CHECKING:
    from ..library.validation import Coverage


@options.command
@click.argument("rulesets", metavar="RULESET...", nargs=-1, required=True, help=options.RULESET_HELP)
@options.strict
@click.option("--quiet", is_flag=True, help="Leave out each rule's share of the hands.")
@click.option("--at", metavar="TIME", help="In a folder, prove only the version in force then.")
@options.as_json
def run(rulesets: tuple[str, ...], strict: bool, quiet: bool, at: str | None, as_json: bool) -> int:
    """Check rulesets, and prove their house ways and side bets over every hand."""
    from ..library.validation import validate

    result = validate(rulesets, at, strict=strict)
    status = 0 if result.ok else FOUND_SOMETHING
    if as_json:
        print_json(validation_json(result))
        return status
    for coverage in result.rulesets:
        print_identity(coverage.ruleset)
        if not quiet:
            _print_shares(coverage)
    for problem in result.problems:
        print_problem(problem, sys.stdout)
    errors = sum(problem.severity == "error" for problem in result.problems)
    tally = f"{counted(errors, 'error')}, {counted(len(result.problems) - errors, 'warning')}."
    if result.ok:
        say(
            ("Valid", "bold green"),
            f": all {result.rulesets[0].hands:,} hands have a rule and a split. {tally}",
        )
    else:
        say(("Not valid", "bold red"), f": {tally}")
    return status


def _print_shares(coverage: Coverage) -> None:
    rows = [(rule.id, rule.hands) for rule in coverage.rules]
    if uncovered := coverage.hands - sum(hands for _, hands in rows):
        rows.append(("(no rule)", uncovered))
    shown = [[name, f"{hands:,}", share(hands, coverage.hands)] for name, hands in rows]
    table([["Rule", "Hands", "Share"], *shown], "<>>", indent=2)
    say()
