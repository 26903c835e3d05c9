"""Text for people: with colour and suit symbols on a terminal, and plain in a pipe."""

from __future__ import annotations

import re
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import TextIO

from ..cards import SUIT_SYMBOLS
from ..reports.blocks import Bar, Hand, Span, Text

Pieces = list[tuple[str, str]]
"""Runs of text, each with its tone."""

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_STYLES = {
    **dict.fromkeys(("strong", "lead", "suit-c", "suit-s"), "bold"),
    **dict.fromkeys(("soft", "code", "corner", "fingerprint"), "dim"),
    **dict.fromkeys(("bad", "alert", "suit-d", "suit-h"), "bold red"),
    **dict.fromkeys(("assumed", "keep-with", "keep-behind"), "yellow"),
    **dict.fromkeys(("bar", "keep"), "green"),
    "good": "bold green",
    "warning": "bold yellow",
    "split": "blue",
    "suit-k": "bold magenta",
}
_LONGEST_BAR = 12
WIDEST = 110


@lru_cache(maxsize=4)
def _is_terminal(stream: TextIO) -> bool:
    return stream.isatty()


def pieces(text: Text, tone: str = "") -> Pieces:
    """A report's text, flattened. `tone` is for the parts that have none of their own."""
    if not text:
        return []
    if isinstance(text, str):
        return [(text if text.isprintable() else _CONTROL.sub(" ", text), tone)]
    if isinstance(text, Span):
        return pieces(f"  `{text.text}`" if text.tone == "code" else text.text, text.tone)
    if isinstance(text, Sequence):
        return [piece for part in text for piece in pieces(part, tone)]
    if isinstance(text, Bar):
        return pieces("#" * round(_LONGEST_BAR * text.share), "bar") if _is_terminal(sys.stdout) else []
    if isinstance(text, Hand):
        return pieces([cards(text.cards), text.caption and f"  {text.caption}"], tone)
    return pieces([Hand(text.front), " / ", Hand(text.back, text.back_name)], tone)


def cards(names: Sequence[str]) -> Text:
    """Cards with suit symbols where the terminal can show them, and otherwise by name."""
    if not (_is_terminal(sys.stdout) and (sys.stdout.encoding or "").lower().startswith("utf")):
        return " ".join(names)
    drawn: list[Text] = []
    for name in names:
        face = name if name == "Jk" else name[0].replace("T", "10") + SUIT_SYMBOLS[name[1]]
        drawn += [Span(face, f"suit-{name[1]}"), " "]
    return drawn[:-1]


def say(*text: Text, to: TextIO | None = None) -> None:
    write([piece for part in text for piece in pieces(part)], to)


def write(line: Pieces, to: TextIO | None = None) -> None:
    stream = to or sys.stdout
    if _is_terminal(stream):
        from rich.console import Console
        from rich.text import Text as RichText

        styled = [(text, _STYLES.get(tone, "")) for text, tone in line]
        Console(file=stream, soft_wrap=True).print(RichText.assemble(*styled))
    else:
        stream.write("".join([text for text, _ in line]).rstrip() + "\n")


def width_of(line: Pieces) -> int:
    text = "".join(text for text, _ in line)
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def write_wrapped(lead: Pieces, text: Pieces) -> None:
    """On a terminal, the text wraps clear of its lead. In a pipe it is one line, which can be searched."""
    line = lead + text
    if _is_terminal(sys.stdout):
        line, margin = list(lead), width_of(lead)
        limit = max(min(shutil.get_terminal_size().columns, WIDEST), margin + 30)
        for word, tone in [(word, tone) for run, tone in text for word in re.findall(r"\s*\S+|\s+", run)]:
            if width_of(line) > margin and width_of([*line, (word, tone)]) > limit:
                write(line)
                line, word = [(" " * margin, "")], word.lstrip()
            line.append((word, tone))
    write(line)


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
