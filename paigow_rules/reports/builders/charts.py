"""The two-pair chart: alone, or beside the one that it replaces."""

from __future__ import annotations

from typing import get_args

from ...engine.game import Game
from ...language import ENGLISH, Language
from ...proof.chart import ChartCell, Play, two_pair_chart
from ..blocks import Blocks, Facts, Paragraph, Section, Span, Table, Text

Chart = list[list[ChartCell]]


def chart_table(chart: Chart, other: Chart | None = None, language: Language = ENGLISH) -> Table:
    """Cells that differ from those of the `other` chart are marked."""
    rows: list[list[Text]] = []
    for row, other_row in zip(chart, other or chart, strict=True):
        tones = [_tone(a.play) + ("" if a == b else " changed") for a, b in zip(row, other_row, strict=True)]
        rows.append([row[0].high, *map(Span, (_label(cell, language) for cell in row), tones)])
    head: list[Text] = [Span(language.say("paper.corner"), "corner"), *(cell.low for cell in chart[0])]
    return Table(head, rows, "<" * len(head), "chart")


def chart_key(chart: Chart, language: Language = ENGLISH) -> Facts:
    cells = [cell for row in chart for cell in row]
    tones = [_tone(play) for play in get_args(Play) if any(cell.play == play for cell in cells)]
    key = [(Span(language.say(f"paper.{tone}"), tone), language.say(f"paper.{tone}-means")) for tone in tones]
    starred = language.say("paper.exceptions") if any(cell.exceptions for cell in cells) else None
    return Facts([*key, ("*", starred)], "key")


def changed_charts(a: Game, b: Game, titles: tuple[str, str], language: Language = ENGLISH) -> Section | None:
    """None if the two are the same."""
    old, new = two_pair_chart(a), two_pair_chart(b)
    if old == new:
        return None
    blocks: Blocks = [
        Paragraph(language.say("paper.cells-differ")),
        Section(titles[0], [chart_table(old, new, language)]),
        Section(titles[1], [chart_table(new, old, language)]),
        chart_key(old + new, language),
    ]
    return Section(language.say("paper.two-pair-charts"), blocks, "whole")


def _label(cell: ChartCell, language: Language) -> str:
    if cell.lone is None:
        shown = language.say(f"paper.{_tone(cell.play)}")
    else:
        shown = cell.lone if cell.lone in ("A", "A-K") else f"{cell.lone}+"
    return f"{shown}*" if cell.exceptions else shown


def _tone(play: str) -> str:
    return play.replace(" ", "-")
