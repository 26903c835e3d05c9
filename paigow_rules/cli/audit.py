"""paigow audit"""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, get_args

import click

from ..problems import counted
from ..reports import audit_words as words
from ..reports.json.rounds import audit_json
from ..times import DateOrder
from . import FOUND_SOMETHING, options
from .output import print_identity, print_json, save_page, warnings_given
from .terminal import paragraph, progress, say, table

if TYPE_CHECKING:
    from ..auditing.findings import Audit, Finding, Total

_COSTS = ("Cost to the house", "Cost to players")


@options.command
@options.ruleset
@click.argument("log", type=options.PATH, help="A CSV, Excel (.xlsx) or JSON Lines file of rounds.")
@click.option(
    "--date-order", type=click.Choice(get_args(DateOrder)), help="How to read a date such as 03/04/2026."
)
@click.option(
    "--column",
    "columns",
    metavar="HEADING=NAME",
    multiple=True,
    callback=options.pairs,
    help="Which column a heading stands for, or 'ignore'.",
)
@click.option("--encoding", metavar="NAME", help="The log's encoding, such as big5 or gbk.")
@options.meters
@options.minimum
@options.maximum
@options.step
@options.strict
@options.html
@click.option("--export", type=options.PATH, metavar="FILE", help="Write the findings as .csv or .xlsx.")
@click.option("--at", metavar="TIME", help="The time of rounds with no time or fingerprint. Default: now.")
@options.as_json
def run(
    reference: str,
    log: Path,
    date_order: DateOrder | None,
    columns: dict[str, str],
    encoding: str | None,
    meters: dict[str, str],
    minimum: str | None,
    maximum: str | None,
    step: str | None,
    strict: bool,
    html: Path | None,
    export: Path | None,
    at: str | None,
    as_json: bool,
) -> int:
    """Check a log of rounds against the rules then in force."""
    from ..auditing.audit import AuditOptions
    from ..engine.wager import ShiftLimits
    from ..library.audits import audit_log
    from ..reports.exports import check_export_target, export_findings

    if export:
        check_export_target(export)
    chosen = AuditOptions(at, ShiftLimits(minimum, maximum, step), date_order, columns, encoding, meters)
    with progress("Auditing") as report:
        result = audit_log(reference, log, chosen, report)
    if export:
        export_findings(result, export)
        say((f"Wrote {export}", "dim"), to=sys.stderr)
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
        _print_finding(finding, result)
    for name, totals in {"Kind": result.by_code, "Rule": result.by_rule, "Table": result.by_table}.items():
        if any(total.name for total in totals):
            rows = [
                [t.name or "(not given)", f"{t.findings:,}", *_costs(t), words.stake_cell(t)] for t in totals
            ]
            stakes = "At stake" * any(total.at_stake for total in totals)
            say()
            table([[name, "Findings", *_COSTS, stakes], *rows], "<>>>>")
    if any(dealer.name for dealer in result.by_dealer):
        rows = [
            [
                d.name or "(not given)",
                f"{d.checked:,}",
                f"{d.errors:,}",
                words.rate_words(d),
                *_costs(d),
                words.rules_words(d),
            ]
            for d in result.by_dealer
        ]
        say()
        table(
            [["Dealer", "Rounds", "Errors", "Rate (95% interval)", *_COSTS, "Rules broken"], *rows], "<>>>>><"
        )
    if result.findings or any(dealer.name for dealer in result.by_dealer):
        say()
    for note in result.warnings:
        paragraph(note, label="warning: ")
    for note in filter(None, (*result.read_as, words.passed_over_words(result))):
        paragraph(note, style="dim")
    for used in result.versions:
        print_identity(used.ruleset, f"{counted(used.rounds, 'round')} under ")
    gaps = f" Not everything was checked: {' '.join(result.not_checked)}" * bool(result.not_checked)
    if result.findings:
        found = f"{counted(len(result.findings), 'finding')} in {words.size_words(result)}."
        say((found, "bold red"), f" {words.cost_words(result)}{gaps}")
    elif gaps:
        say((f"No findings in what was checked of {words.size_words(result)}.", "bold yellow"), gaps)
    else:
        say((f"No findings in {words.size_words(result)}.", "bold green"))


def _costs(total: Total) -> list[str]:
    return [words.cost_cell(total, cost) for cost in (total.cost_to_house, total.cost_to_player)]


def _print_finding(finding: Finding, result: Audit) -> None:
    place, under = words.place_words(finding), finding.ruleset if len(result.versions) > 1 else None
    where = f"{result.log}:{finding.line}" + f", sheet {finding.sheet}" * bool(finding.sheet)
    where += f", under {under.id} {under.version}" if under else ""
    say((f"{place}: " * bool(place), "bold"), (finding.code, "red"), (f"  {where}", "dim"))
    paragraph(f"{finding.message} {finding.settlement}", 2)
    if finding.other_lines:
        paragraph(f"See {words.line_words(finding)}.", 2, style="dim")
    if finding.rule_text:
        paragraph(finding.rule_text, 2, f"{finding.rule}: ", "dim")
    if finding.notes:
        paragraph(finding.notes, 2, "Notes: ")
