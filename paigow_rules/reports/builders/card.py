"""The pocket card: the way, its chart and its pays, on one sheet for a dealer."""

from __future__ import annotations

from ...money import dollars
from ..blocks import Blocks, Numbered, Paragraph, Report, Section, Span, Table
from ..manual import Manual
from .charts import chart_key, chart_table
from .manual import alerts
from .parts import footer

TOO_LONG = "These rules are long, and their card may not fit on one sheet."


def card_report(manual: Manual, *, pocket: bool = False) -> Report:
    since = f", from {manual.effective}" if manual.effective else ""
    return Report(
        [*alerts(manual), Section("", _columns(manual), "columns"), footer(manual.ruleset)],
        title=manual.title,
        subtitle=f"House way, version {manual.ruleset.version}{since}",
        name=f"{manual.title}: pocket card",
        style="pocket",
    )


def _columns(manual: Manual) -> Blocks:
    choice = Paragraph("Where a rule leaves a choice, take the best front, then the best back.", "soft")
    yield Section("Set by the first rule that fits", [choice, Numbered([r.summary for r in manual.rules])])
    yield Section("Two pair", [chart_table(manual.two_pair_chart), chart_key(manual.two_pair_chart)], "whole")
    ranking = ", ".join(f"{c.name} ({c.wheel})" if c.wheel else c.name for c in manual.ranking)
    topics = [("Best first", f"{ranking}."), *((topic.name, topic.words) for topic in manual.topics)]
    yield Section("The game", [Paragraph([Span(f"{name}: ", "strong"), words]) for name, words in topics])
    for bet in manual.side_bets:
        rows = [
            [line.name, line.pays, f"envy {dollars(line.envy)}" if line.envy else ""] for line in bet.lines
        ]
        yield Section(bet.title, [Paragraph(bet.words, "soft"), Table([], rows, style="lines")], "whole")
