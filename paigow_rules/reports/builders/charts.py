"""The charts for two pair and for four of a kind, each with its key."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby
from typing import get_args

from ...engine.game import Game
from ...language import ENGLISH, Language
from ...proof.chart import ChartCell, DealtCell, Play, QuadsCell, two_pair_chart
from ..blocks import Blocks, Facts, Paragraph, Section, Span, Table, Text

Chart = list[list[ChartCell]]
QuadsChart = list[list[QuadsCell]]

_Cell = ChartCell | DealtCell | QuadsCell
_BEST = ("A", "A-K", "A-A")


def pairs_blocks(chart: Chart, language: Language) -> Blocks:
    return _pairs_table(chart, chart, language), chart_key(chart, language)


def _pairs_table(chart: Chart, other: Chart, language: Language) -> Table:
    """Cells that differ from those of the `other` chart are marked."""
    rows: list[list[Text]] = []
    for row, other_row in zip(chart, other, strict=True):
        tones = [
            tone_of(a.play) + ("" if a == b else " changed") for a, b in zip(row, other_row, strict=True)
        ]
        rows.append([row[0].high, *map(Span, (cell_label(cell, cell.lone, language) for cell in row), tones)])
    head: list[Text] = [Span(language.say("paper.corner"), "corner"), *(cell.low for cell in chart[0])]
    return Table(head, rows, "<" * len(head), "chart")


def quads_blocks(chart: QuadsChart, language: Language) -> Blocks:
    """Neighbouring ranks that are played alike share a column, and a spare pair and trips may share a row."""

    def shown(column: tuple[QuadsCell, ...]) -> list[Span]:
        return [Span(cell_label(cell, cell.least, language), tone_of(cell.play)) for cell in column]

    head: list[Text] = [Span(language.say("paper.quads-corner"), "corner")]
    columns = []
    for cells, alike in groupby(zip(*chart, strict=True), shown):
        first, *others = (column[0].rank for column in alike)
        head.append(language.say("paper.quads-ranks", lowest=first, highest=others[-1]) if others else first)
        columns.append(cells)
    alone, with_pair, with_trips = zip(*columns, strict=True)
    spare = {"either": with_pair} if with_pair == with_trips else {"pair": with_pair, "trips": with_trips}
    rows: list[list[Text]] = [
        [language.say(f"paper.quads-{name}"), *row] for name, row in ({"none": alone} | spare).items()
    ]
    return Table(head, rows, "<" * len(head), "chart quads"), chart_key(chart, language, "quads-")


def changed_charts(a: Game, b: Game, titles: tuple[str, str], language: Language = ENGLISH) -> Section | None:
    """None if the two are the same."""
    old, new = two_pair_chart(a), two_pair_chart(b)
    if old == new:
        return None
    blocks: Blocks = [
        Paragraph(language.say("paper.cells-differ")),
        Section(titles[0], [_pairs_table(old, new, language)]),
        Section(titles[1], [_pairs_table(new, old, language)]),
        chart_key(old + new, language),
    ]
    return Section(language.say("paper.two-pair-charts"), blocks, "whole")


def chart_key(chart: Sequence[Sequence[_Cell]], language: Language = ENGLISH, prefix: str = "") -> Facts:
    """`prefix` leads to a chart's own phrases, where it has them."""
    cells = [cell for row in chart for cell in row]

    def say(key: str) -> str:
        own = f"paper.{prefix}{key}"
        return language.say(own if language.knows(own) else f"paper.{key}")

    tones = [tone_of(play) for play in get_args(Play) if any(cell.play == play for cell in cells)]
    starred = say("exceptions") if any(cell.exceptions for cell in cells) else None
    return Facts([*((Span(say(tone), tone), say(f"{tone}-means")) for tone in tones), ("*", starred)], "key")


def cell_label(cell: _Cell, least: str | None, language: Language = ENGLISH) -> str:
    if least is None:
        shown = language.say(f"paper.{tone_of(cell.play)}")
    else:
        shown = least if least in _BEST else f"{least}+"
    return f"{shown}*" if cell.exceptions else shown


def tone_of(play: str) -> str:
    return play.replace(" ", "-")
