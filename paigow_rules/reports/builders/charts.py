"""The two-pair chart: alone, or beside the one that it replaces."""

from __future__ import annotations

from ...engine.game import Game
from ...proof.chart import EXCEPTION_NOTE, LEGEND, ChartCell, two_pair_chart
from ..blocks import Facts, Paragraph, Section, Span, Table, Text

Chart = list[list[ChartCell]]


def chart_table(chart: Chart, other: Chart | None = None) -> Table:
    """Cells that differ from those of the `other` chart are marked."""
    rows: list[list[Text]] = []
    for row, other_row in zip(chart, other or chart, strict=True):
        tones = [_tone(a.play) + ("" if a == b else " changed") for a, b in zip(row, other_row, strict=True)]
        rows.append([row[0].high, *map(Span, (cell.label for cell in row), tones)])
    head: list[Text] = [Span("Higher \\ lower", "corner"), *(cell.low for cell in chart[0])]
    return Table(head, rows, "<" * len(head), "chart")


def chart_key(chart: Chart) -> Facts:
    cells = [cell for row in chart for cell in row]
    plays = {cell.play for cell in cells}
    key = [(Span(label, _tone(play)), meaning) for play, (label, meaning) in LEGEND.items() if play in plays]
    return Facts([*key, ("*", EXCEPTION_NOTE if any(cell.exceptions for cell in cells) else None)], "key")


def changed_charts(a: Game, b: Game, titles: tuple[str, str]) -> Section | None:
    """None if the two are the same."""
    old, new = two_pair_chart(a), two_pair_chart(b)
    if old == new:
        return None
    both = Section(titles[0], [chart_table(old, new)]), Section(titles[1], [chart_table(new, old)])
    note = Paragraph("The cells that differ are outlined.")
    return Section("Two-pair charts", [note, *both, chart_key(old + new)], "whole")


def _tone(play: str) -> str:
    return play.replace(" ", "-")
