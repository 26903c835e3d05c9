"""The report of which house ways fit a log."""

from __future__ import annotations

from pathlib import PurePath

from ...auditing.habits import CHANCE, FEWEST, LEAST_SHARE, Verdict
from ...auditing.identify import Departure, Identification
from ...language import ENGLISH
from ...problems import counted, listing
from ..blocks import Blocks, Facts, Paragraph, Report, Section, Span, Table, Text
from .audit import passed_over_words
from .charts import cell_label, chart_key, tone_of
from .parts import identity

_MOST_UNREAD = 20
_VERDICTS: dict[Verdict, str] = {
    "habit": "A habit of all dealers",
    "some dealers": "Some dealers, and not others",
    "slip": "One dealer's slip",
    "scattered": "Now and then, by several dealers",
    "too few": "Too few hands to tell",
    "no dealers": "No dealer is named",
}
_METHOD = (
    f"Each rule is judged on its own hands. A habit needs at least {FEWEST} departures, in at least "
    f"{float(LEAST_SHARE):.0%} of those hands, by two or more dealers and by most of those who had such a "
    "hand. It also needs that no dealer keeps to the rule: one does who departs less than half as often as "
    f"the others, where luck would do that less than {CHANCE:.0%} of the time. A slip is one dealer's alone, "
    f"where the others set at least {FEWEST} such hands by the rule. What several dealers do now and then "
    "may be slips, or a habit with only some of the rule's hands."
)


def identification_report(found: Identification) -> Report:
    log = PurePath(found.log).name
    return Report(
        [
            Section("The ways, best first", _ways(found)),
            Section(f"Departures from {found.ways[0].id}", _departures(found)),
            Section("Two pair, as it was dealt", _chart(found), "whole"),
            Section(f"Rules of {found.ways[0].id} that were never seen", _unseen(found)),
            Section("What was read", _reading(found, log)),
        ],
        _summary(found),
        title="Which house way was dealt",
        subtitle=log,
        kind="Pai Gow Poker log",
        name=f"Which house way was dealt: {log}",
    )


def _summary(found: Identification) -> Blocks:
    best = found.ways[0]
    for warning in found.warnings:
        yield Paragraph([Span("Note: ", "strong"), warning], "assumed")
    if found.unread:
        rows = counted(len(found.unread), "row")
        yield Paragraph(f"{rows} could not be read. No such row counts against a way or a dealer.", "alert")
    fit = f"It sets {best.agree:,} of {counted(found.hands, 'hand')} as the dealer did."
    is_tied = found.ways[1].agree == best.agree
    verdict = f"No known way fits better than {best.id}." if is_tied else f"{best.id} fits best."
    yield Paragraph([Span(verdict, "strong"), " ", fit], "lead")
    if best.alike:
        yield Paragraph(f"This log can't tell it from {listing(best.alike, 'or')}.", "warning")
    if rival := next((way for way in found.ways[1:] if way.id not in best.alike), None):
        lead = best.agree - rival.agree
        gap = f"{counted(lead, 'hand')} behind" if lead else "which agrees as often, but on other hands"
        yield Paragraph(f"Next is {rival.id}, {gap}.")
    if habits := sum(departure.verdict == "habit" for departure in found.departures):
        yield Paragraph(f"The dealers share a habit of departing from {counted(habits, 'rule')}.", "warning")


def _ways(found: Identification) -> Blocks:
    rows: list[list[Text]] = []
    listed: set[str] = set()
    for way in found.ways:
        if way.id not in listed:
            listed |= set(way.alike)
            rows.append([way.id, f"{way.agree:,}", f"{way.hands - way.agree:,}", ", ".join(way.alike)])
    yield Table(["Way", "Hands that agree", "That don't", "The log can't tell it from"], rows, "<>><")


def _departures(found: Identification) -> Blocks:
    if not found.departures:
        yield Paragraph("No hand was set against a rule of this way.")
        return
    if not found.dealers:
        yield Paragraph("The log names no dealers, so a habit can't be told from a slip.", "alert")
    elif len(found.dealers) == 1:
        yield Paragraph("The log names only one dealer, so a habit can't be told from a slip.", "alert")
    elif found.unnamed:
        unnamed = counted(found.unnamed, "hand")
        yield Paragraph(
            f"No dealer is named for {unnamed}. Only the others tell a habit from a slip.", "alert"
        )
    yield from map(_departure, found.departures)
    yield Paragraph(_METHOD, "soft")


def _departure(departure: Departure) -> Section:
    dealers = sorted(departure.dealers, key=lambda dealer: -dealer.departed)
    facts: list[tuple[Text, Text]] = [
        ("The rule", departure.words),
        ("Set otherwise", f"{departure.departed:,} of {counted(departure.hands, 'hand')}"),
        ("By dealer", "; ".join(f"{one.name}: {one.departed:,} of {one.hands:,}" for one in dealers)),
        (_place(departure.sheet, departure.line), departure.dealt),
        ("By the rule", departure.by_way),
    ]
    return Section(_VERDICTS[departure.verdict], [Facts(facts)], "boxed finding", departure.rule)


def _chart(found: Identification) -> Blocks:
    seen = [cell for row in found.chart for cell in row if cell.play != "unseen"]
    if not seen:
        yield Paragraph("The log has no plain hand of two pair, so every cell is unseen.")
        return
    labels = {cell: Span(cell_label(cell, cell.lone), tone_of(cell.play)) for cell in seen}
    head: list[Text] = [Span(ENGLISH.say("paper.corner"), "corner"), *(cell.low for cell in found.chart[0])]
    plays: list[list[Text]] = [
        [row[0].high, *(labels.get(cell, Span("unseen", "unseen")) for cell in row)] for row in found.chart
    ]
    counts: list[list[Text]] = [[row[0].high, *(f"{cell.hands:,}" for cell in row)] for row in found.chart]
    yield Paragraph(
        "A cell says only what its hands showed: one marked with a card was kept with that card or better, "
        "and split with less. Hands that could make a straight or a flush are left out.",
        "soft",
    )
    yield Table(head, plays, "<" * len(head), "chart")
    yield chart_key([[cell for cell in seen if cell.play != "varies"]])
    if any(cell.play == "varies" for cell in seen):
        yield Paragraph("A cell marked ? was set in ways that its lone cards don't explain.", "soft")
    yield Section("The hands behind each cell", [Table(head, counts, "<" * len(head), "chart")], "whole")


def _unseen(found: Identification) -> Blocks:
    if found.unseen_rules:
        yield Paragraph(
            "No hand of the log came under these, so it can't show that they are followed.", "soft"
        )
        yield Facts([(rule.rule, rule.words) for rule in found.unseen_rules])
    else:
        yield Paragraph("Every rule was seen.")


def _reading(found: Identification, log: str) -> Blocks:
    notes = [[" ", note] for note in (passed_over_words(found.passed_over), *found.read_as) if note]
    facts: list[tuple[Text, Text]] = [
        ("Log", log),
        ("Hands", [f"{found.hands:,} of the dealer's.", notes]),
        ("Dealers", f"{len(found.dealers):,}" if found.dealers else "None is named."),
        ("Best way", identity(found.ways[0].ruleset)),
    ]
    yield Facts(facts)
    if found.unread:
        rows = Facts([(_place(row.sheet, row.line), row.reason) for row in found.unread[:_MOST_UNREAD]])
        more = len(found.unread) - _MOST_UNREAD
        yield Section(
            "Rows that could not be read", [rows, Paragraph(f"And {more:,} more.") if more > 0 else None]
        )


def _place(sheet: str | None, line: int) -> str:
    return f"Sheet {sheet}, line {line}" if sheet else f"Line {line}"
