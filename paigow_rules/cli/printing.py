"""Any report, printed on the terminal."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain

from ..reports.blocks import (
    Block,
    Blocks,
    Facts,
    Histogram,
    Numbered,
    Paragraph,
    Report,
    Section,
    Span,
    Table,
    Tiles,
    Verbatim,
)
from .terminal import WIDEST, Pieces, pieces, say, width_of, write, write_wrapped

_INDENTS = {"exception": "  ", "under": "      "}


def print_report(report: Report) -> None:
    title = Paragraph([Span(report.title, "strong"), report.subtitle and f"  {report.subtitle}"])
    heading: Blocks = [title, Verbatim([Span(report.kind, "soft")])] if report.title else []
    print_blocks(chain(heading, report.body, report.summary))


def print_blocks(blocks: Blocks, indent: str = "") -> None:
    """Near the margin, a blank line sets off each section, and each table that has a head."""
    stood_apart = False
    for number, block in enumerate(_printable(blocks)):
        stands_apart = isinstance(block, Section) or (isinstance(block, Table) and bool(block.head))
        if number and len(indent) < 4 and (stands_apart or stood_apart):
            write([])
        stood_apart = stands_apart
        _print_block(block, indent)


def _printable(blocks: Blocks) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, Section) and not block.title:
            yield from _printable(block.blocks)
        elif block and not isinstance(block, Tiles | Histogram):
            yield block


def _print_block(block: Block, indent: str) -> None:
    match block:
        case Paragraph():
            write_wrapped([(indent + _INDENTS.get(block.tone, ""), "")], pieces(block.text, block.tone))
        case Section():
            write([(indent, ""), *pieces(block.title, "strong"), *pieces(f"  {block.note}", "soft")])
            print_blocks(block.blocks, indent + "  ")
        case Verbatim():
            for line in block.lines:
                say(indent, line)
        case Facts():
            _print_facts(block, indent)
        case Numbered():
            _print_facts(
                Facts([(f"{n:>2}.", item) for n, item in enumerate(block.items, block.start)]), indent
            )
        case Table():
            _print_table(block, indent)


def _print_facts(facts: Facts, indent: str) -> None:
    labels = [pieces(label, "soft") for label, _ in facts.entries]
    width = max(map(width_of, labels), default=0)
    for label, (_, text) in zip(labels, facts.entries, strict=True):
        write_wrapped([(indent, ""), *_padded(label, width + 2, "<")], pieces(text))


def _print_table(table: Table, indent: str) -> None:
    """A table that is too wide for columns is printed row by row, as a phone shows it."""
    rows = [[pieces(cell, "soft") for cell in table.head]] if table.head else []
    rows += [list(map(pieces, row)) for row in table.rows]
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    if table.head and sum(widths[:-1]) > WIDEST - 10:
        for name, *cells in table.rows:
            write_wrapped([(indent, "")], pieces(name, "strong"))
            for heading, cell in zip(table.head[1:], cells, strict=True):
                if heading and cell:
                    write_wrapped([(indent + "  ", "")], pieces([heading, ": "], "soft") + pieces(cell))
        return
    for row in rows:
        line = [(indent, "")]
        for shown, width, side in zip(row, widths, table.align, strict=True):
            line += [*_padded(shown, width, side), ("  ", "")] if width else []
        while line and not line[-1][0].strip():
            line.pop()
        write(line)


def _padded(cell: Pieces, width: int, side: str) -> Pieces:
    padding = (" " * (width - width_of(cell)), "")
    return [padding, *cell] if side == ">" else [*cell, padding]
