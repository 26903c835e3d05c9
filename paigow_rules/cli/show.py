"""paigow show"""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..money import dollars
from ..problems import counted
from ..reports.figures import share
from ..reports.json.rulesets import manual_json
from . import options
from .output import load, print_identity, print_json, save_page, warn
from .terminal import Styled, heading, paragraph, say, split_cards, table

if TYPE_CHECKING:
    from ..reports.manual import Manual, Phrase, RuleEntry, SideBetEntry

_CHART_STYLES = {"keep": "green", "keep with": "yellow", "keep behind": "yellow", "split": "blue"}


@options.command
@options.ruleset
@options.html
@options.code
@click.option("--card", is_flag=True, help="The way, its chart and its pays alone: one sheet, with --html.")
@click.option("--flat", is_flag=True, help="Print the resolved YAML, as one whole file.")
@options.at
@options.as_json
def run(
    reference: str, html: Path | None, code: bool, card: bool, flat: bool, at: str | None, as_json: bool
) -> None:
    """Print a ruleset as a manual."""
    from ..reports.manual import manual
    from ..ruleset.writer import flat_yaml

    ruleset = load(reference, at)
    content = manual(ruleset) if html or not flat else None
    if html and content:
        from ..reports.pages import card_page, manual_page

        if card and not content.fits_a_card:
            warn("These rules are long, and their card may not fit on one sheet.")
        save_page(html, card_page(content) if card else manual_page(content, code=code))
    if flat and as_json:
        print_json({"yaml": flat_yaml(ruleset)}, ruleset.identity)
    elif flat:
        click.echo(flat_yaml(ruleset).encode(), nl=False)
    elif content and as_json:
        print_json(manual_json(content))
    elif content and not html:
        (_print_card if card else _print)(content)


def _print_card(manual: Manual) -> None:
    _print_head(manual)
    heading("Set by the first rule that fits")
    for number, rule in enumerate(manual.rules, 1):
        paragraph(rule.summary, 0, f"{number:>4}. ")
    _print_chart(manual)
    heading("The game")
    for topic in manual.topics:
        paragraph(topic.words, 2, f"{topic.name:<12}")
    for side_bet in manual.side_bets:
        heading(side_bet.title)
        rows = [
            [line.name, line.pays, f"envy {dollars(line.envy)}" * bool(line.envy)] for line in side_bet.lines
        ]
        table(rows, "<>>", indent=2, header=False)


def _print(manual: Manual) -> None:
    from ..reports.manual import SIDE_BET_RULES, SIGN_OFF

    _print_head(manual)
    heading("The game")
    for topic in manual.topics:
        paragraph(topic.words, 2, f"{topic.name:<12}")
        if topic.assumed:
            paragraph(topic.assumed, 14, "Assumed: ", "yellow")
    heading(f"Ranking, best first, with the best five cards of all {manual.hands:,} hands")
    table([[c.name, f"{c.hands:,}", c.words] for c in manual.ranking], "<><", indent=2, header=False)
    for category in manual.ranking:
        if category.assumed:
            paragraph(category.assumed, 2, "Assumed: ", "yellow")
    if manual.side_bets:
        heading("Side bets")
        paragraph(SIDE_BET_RULES, 2)
    for side_bet in manual.side_bets:
        _print_side_bet(side_bet)
    heading("House way")
    paragraph(
        "The first rule that fits decides. Of the legal splits that fit its play, the dealer takes the best "
        "front, then the best back.",
        2,
    )
    for number, rule in enumerate(manual.rules, 1):
        heading(f"{number}. {rule.id}  ({counted(rule.hands, 'hand')}, {share(rule.hands, manual.hands)})")
        _print_rule(rule)
    if manual.terms:
        heading("Terms")
        for name, meaning in manual.terms.items():
            paragraph(meaning.words, 2, f"{name}: ")
    _print_chart(manual)
    heading("Sign-off")
    print_identity(manual.ruleset, "  For ")
    for role in SIGN_OFF:
        say(f"\n  {role:<12} {'_' * 22}  Signature {'_' * 16}  Date {'_' * 8}")


def _print_head(manual: Manual) -> None:
    say((manual.title, "bold"))
    print_identity(manual.ruleset)
    facts = [("Source", manual.source), ("Effective", manual.effective)]
    facts += [("Built on", line) for line in manual.lineage] + [("Note", note) for note in manual.notes]
    if approval := manual.approval:
        facts.append(
            (
                "Approval",
                f"{approval.authority}, {approval.reference}, {approval.date}, for {approval.fingerprint}",
            )
        )
    for label, text in facts:
        if text:
            paragraph(text, 2, f"{label:<12}")
    if manual.approval and not manual.approval_holds:
        say(("  The rules have changed since this approval, which does not cover them.", "bold red"))
    if manual.uncovered:
        say((f"  No rule covers {counted(manual.uncovered, 'hand')}.", "bold red"))


def _print_side_bet(side_bet: SideBetEntry) -> None:
    heading(f"{side_bet.title} ({side_bet.id})")
    paragraph(side_bet.words, 2)
    if side_bet.assumed:
        paragraph(side_bet.assumed, 2, "Assumed: ", "yellow")
    rows = [
        [line.name, line.pays, dollars(line.envy) if line.envy else "", line.when.words]
        for line in side_bet.lines
    ]
    table([["Line", "Pays", "Envy" * any(row[2] for row in rows), "When"], *rows], "<>><", indent=2)
    for line in side_bet.lines:
        for fault in line.faults:
            paragraph(f"does not hold: {fault}", 2, f"An example of {line.name} ", "red")
    for name, meaning in side_bet.terms.items():
        paragraph(meaning.words, 2, f"{name}: ")


def _print_rule(rule: RuleEntry) -> None:
    def phrase(label: str, shown: Phrase) -> None:
        paragraph(shown.words, 2, f"{label:<10}")
        paragraph(shown.written, 12, style="dim")

    paragraph(rule.text or "(none)", 2, "Text      ")
    if rule.reading:
        paragraph(rule.reading, 2, "Reading   ", "yellow")
    phrase("When", rule.when)
    for number, column in enumerate(rule.columns, 1):
        phrase(f"Column {number}", column)
    for number, row in enumerate(rule.rows, 1):
        phrase(f"Row {number}", row.when)
    if rule.rows:
        columns = [f"Column {number}" for number in range(1, len(rule.columns) + 1)]
        rows = [[f"Row {number}", *row.plays] for number, row in enumerate(rule.rows, 1)]
        table([["", *columns], *rows], "<" * (len(columns) + 1), indent=12)
    for at, play in enumerate(rule.plays):
        phrase("or" if at else "Play", play)
    if rule.prefer == "back":
        paragraph("the best back, then the best front", 2, "Prefer    ")
    for example in rule.examples:
        if example.split and not example.fault:
            say(("  Example   ", "dim"), split_cards(example.split), f"  {example.split.back_name}")
        else:
            paragraph(f"does not hold: {example.fault}", 2, "Example   ", "red")


def _print_chart(manual: Manual) -> None:
    from ..proof.chart import EXCEPTION_NOTE, LEGEND

    heading("Two-pair chart, computed from the rules: higher pair down, lower pair across")
    chart = manual.two_pair_chart
    rows: list[list[Styled]] = [["", *(cell.low for cell in chart[0])]]
    rows += [
        [row[0].high, *((cell.label, _CHART_STYLES.get(cell.play, "")) for cell in row)] for row in chart
    ]
    table(rows, "<" * len(rows[0]))
    cells = [cell for row in chart for cell in row]
    for play, (label, meaning) in LEGEND.items():
        if any(cell.play == play for cell in cells):
            say(f"  {label:<7}{meaning}")
    if any(cell.exceptions for cell in cells):
        say(f"  {'*':<7}{EXCEPTION_NOTE}")
