"""Text for people: with colour and suit symbols on a terminal, and plain in a pipe."""

from __future__ import annotations

import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import TYPE_CHECKING, TextIO

from ..cards import SUIT_SYMBOLS

if TYPE_CHECKING:
    from ..engine.splits import Split

Piece = str | tuple[str, str]
"""Text, or text with a Rich style. Text is never read as markup."""
Styled = Piece | list[Piece]

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_SUIT_STYLES = {"c": "bold", "s": "bold", "d": "bold red", "h": "bold red"}


@lru_cache(maxsize=4)
def _is_terminal(stream: TextIO) -> bool:
    return stream.isatty()


def _pieces(cells: Iterable[Styled]) -> list[tuple[str, str]]:
    flat = [piece for cell in cells for piece in (cell if isinstance(cell, list) else [cell])]
    styled = [(piece, "") if isinstance(piece, str) else piece for piece in flat]
    return [(_CONTROL.sub(" ", text), style) for text, style in styled]


def say(*cells: Styled, to: TextIO | None = None) -> None:
    stream, pieces = to or sys.stdout, _pieces(cells)
    if _is_terminal(stream):
        from rich.console import Console
        from rich.text import Text

        Console(file=stream, soft_wrap=True).print(Text.assemble(*pieces))
    else:
        print("".join(text for text, _ in pieces).rstrip(), file=stream)


def heading(text: str) -> None:
    say()
    say((text, "bold"))


def paragraph(text: str, indent: int = 0, label: str = "", style: str = "") -> None:
    """Wrapped under its label on a terminal; in a pipe, one line that can be searched."""
    first, text = " " * indent + label, " ".join(text.split())
    if _is_terminal(sys.stdout):
        width = max(min(shutil.get_terminal_size().columns, 110) - len(first), 30)
        lines = textwrap.wrap(text, width, break_on_hyphens=False, break_long_words=False)
        text = ("\n" + " " * len(first)).join(lines)
    say((first, "dim"), (text, style))


def table(rows: Sequence[Sequence[Styled]], align: str, *, indent: int = 0, header: bool = True) -> None:
    """`align` has a < or a > for each column."""
    from rich.cells import cell_len

    cells = [[[(t.replace("\n", " "), s) for t, s in _pieces([cell])] for cell in row] for row in rows]
    sizes = [[sum(cell_len(text) for text, _ in cell) for cell in row] for row in cells]
    widths = [max(row[at] for row in sizes if at < len(row)) for at in range(len(align))]
    for number, (row, row_sizes) in enumerate(zip(cells, sizes, strict=True)):
        line: list[Piece] = [" " * indent]
        for at, cell in enumerate(row):
            padding = " " * (widths[at] - row_sizes[at])
            shown = [(text, "dim" if header and not number else style) for text, style in cell]
            before, after = (padding, "") if align[at] == ">" else ("", padding)
            line += ["  " * bool(at) + before, *shown, after]
        say(line[:-1])


def cards(names: Iterable[str]) -> list[Piece]:
    if not (_is_terminal(sys.stdout) and (sys.stdout.encoding or "").lower().startswith("utf")):
        return [" ".join(names)]
    pieces: list[Piece] = []
    for name in names:
        if name == "Jk":
            pieces += [(name, "bold magenta"), " "]
        else:
            pieces += [(name[0].replace("T", "10") + SUIT_SYMBOLS[name[1]], _SUIT_STYLES[name[1]]), " "]
    return pieces[:-1]


def split_cards(split: Split) -> list[Piece]:
    return [*cards(split.front), " / ", *cards(split.back)]


@contextmanager
def progress(label: str) -> Iterator[Callable[[float], None] | None]:
    """A bar on standard error, if that is a terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn

    columns = (label, BarColumn(), TaskProgressColumn(), TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=1)
        yield lambda done: bar.update(task, completed=done)
