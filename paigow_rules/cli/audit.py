"""paigow audit"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, get_args

import click

from ..money import dollars
from ..problems import counted
from ..reports.figures import cost_words, finding_place
from ..reports.forms.rounds import audit_json
from ..times import DateOrder
from . import FOUND_SOMETHING, options
from .output import print_identity, print_json, save_page, warnings_given
from .terminal import paragraph, progress, say, table

if TYPE_CHECKING:
    from ..auditing.findings import Audit


@options.command
@options.ruleset
@click.argument("log", type=options.PATH, help="A CSV, Excel (.xlsx) or JSON Lines file of rounds.")
@click.option(
    "--date-order", type=click.Choice(get_args(DateOrder)), help="How to read a date such as 03/04/2026."
)
@options.minimum
@options.maximum
@options.step
@options.strict
@options.html
@click.option("--at", metavar="TIME", help="The time of rounds with no time or fingerprint. Default: now.")
@options.as_json
def run(
    reference: str,
    log: Path,
    date_order: DateOrder | None,
    minimum: str | None,
    maximum: str | None,
    step: str | None,
    strict: bool,
    html: Path | None,
    at: str | None,
    as_json: bool,
) -> int:
    """Check a log of rounds against the rules then in force."""
    from ..auditing.audit import audit
    from ..engine.wager import ShiftLimits
    from ..ruleset.versions import load_all

    rules, limits = load_all(reference), ShiftLimits(minimum, maximum, step)
    with progress("Auditing") as report:
        result = audit(rules, log, at=at, limits=limits, date_order=date_order, progress=report)
    if html:
        from ..reports.pages import audit_page

        save_page(html, audit_page(result))
    if as_json:
        print_json(audit_json(result))
    else:
        _print(result)
    return 0 if result.ok and not (strict and (result.warnings or warnings_given())) else FOUND_SOMETHING


def _print(result: Audit) -> None:
    for finding in result.findings:
        under = finding.ruleset if len(result.versions) > 1 else None
        details = ", ".join(
            filter(None, [finding_place(finding), f"under {under.id} {under.version}" if under else ""])
        )
        where = (f"{result.log}:{finding.line}", "bold")
        say(where, ": ", (finding.code, "red"), (f"  {' '.join(details.split())}", "dim"))
        paragraph(f"{finding.message} {cost_words(finding)}", 2)
        if finding.rule_text:
            paragraph(finding.rule_text, 2, f"{finding.rule}: ", "dim")
    groups = {
        "Kind": result.by_code,
        "Rule": result.by_rule,
        "Table": result.by_table,
        "Dealer": result.by_dealer,
    }
    for name, totals in groups.items():
        if any(total.name for total in totals):
            rows = [
                [
                    t.name or "(not given)",
                    f"{t.findings:,}",
                    dollars(t.cost_to_house),
                    dollars(t.cost_to_player),
                ]
                for t in totals
            ]
            say()
            table([[name, "Findings", "Cost to the house", "Cost to players"], *rows], "<>>>")
    if result.findings:
        say()
    for note in result.warnings:
        paragraph(note, label="warning: ")
    for used in result.versions:
        print_identity(used.ruleset, f"{counted(used.rounds, 'round')} under ")
    rounds = counted(result.rounds, "round")
    if result.ok:
        say((f"No findings in {rounds}.", "bold green"))
    else:
        costs = f"the house {dollars(result.cost_to_house)} and players {dollars(result.cost_to_player)}"
        say((f"{counted(len(result.findings), 'finding')} in {rounds}.", "bold red"), f" They cost {costs}.")
