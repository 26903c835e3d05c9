"""What a report is made of. A builder makes the blocks once; the terminal and the page each draw them.

Text is never read as markup. A block that is None, or that has no text or no rows, is left out.
Tiles and histograms only picture figures that the text also gives, and the terminal leaves them out.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from ..language import ENGLISH, Language

if TYPE_CHECKING:
    from ..engine.splits import Split


@dataclass
class Span:
    """Words with a tone, such as "strong", "soft", "good", "bad" or "warning".

    A tone or a style is a class in report.css. What is marked "code" is on a page only if it is asked for.
    """

    text: str
    tone: str


@dataclass
class Hand:
    """Cards by name, such as "As", with any caption to go under them."""

    cards: Sequence[str]
    caption: str = ""


@dataclass
class Bar:
    """A bar in a table's cell. `share` is its length, from 0 to 1."""

    share: float


Text: TypeAlias = "str | Span | Hand | Split | Bar | Sequence[Text] | None"


@dataclass
class Paragraph:
    """Running text. Its tone may also be "lead", for a conclusion, or "alert".

    An "exception" is indented under its rule, and what is "under" a line is indented further.
    """

    text: Text
    tone: str = ""

    def __bool__(self) -> bool:
        return bool(self.text)


@dataclass
class Verbatim:
    """Lines that are never wrapped, such as a line of a file with a mark under it."""

    lines: Sequence[Text]


@dataclass
class Facts:
    """Labels, each with its text. One with no text is left out."""

    entries: Sequence[tuple[Text, Text]]
    style: str = ""

    def __post_init__(self) -> None:
        self.entries = [(label, text) for label, text in self.entries if text]

    def __bool__(self) -> bool:
        return bool(self.entries)


@dataclass
class Numbered:
    """A numbered list."""

    items: Sequence[Text]
    start: int = 1
    style: str = ""


@dataclass
class Table:
    """Rows, each named by its first cell. `head` may be empty, and a column with nothing in it is left out.

    `align` has a < or a > for each column. By default, all but the first are figures, set to the right.
    """

    head: Sequence[Text]
    rows: Sequence[Sequence[Text]]
    align: str = "<"
    style: str = ""

    def __post_init__(self) -> None:
        width = max(map(len, self.rows), default=0)
        rows = [[*row, *[None] * (width - len(row))] for row in self.rows]
        used = [at for at in range(width) if any(row[at] for row in rows)]
        self.head = [self.head[at] for at in used] if self.head else []
        self.rows = [[row[at] for at in used] for row in rows]
        self.align = "".join(self.align.ljust(width, ">")[at] for at in used)

    def __bool__(self) -> bool:
        return bool(self.rows)


@dataclass
class Tiles:
    """Headline figures, each with a caption."""

    figures: Sequence[tuple[str, str]]


class Column(NamedTuple):
    """One column of a histogram. `height` is from 0 to 1."""

    height: float
    tone: str
    description: str


@dataclass
class Histogram:
    """Columns between two labelled `ends`, with a line at `mark`, which is from 0 to 1."""

    title: str
    columns: Sequence[Column]
    mark: float
    ends: tuple[str, str]
    description: str
    caption: str


@dataclass
class Section:
    """Blocks under a heading, with any `note` beside it. With no title, it only groups them.

    Among the styles, "whole" stays on one sheet, "boxed" has a frame, and "pair" sets its blocks side by
    side. `anchor` lets a span of the tone "link", with that text, lead to it.
    """

    title: str
    blocks: Blocks
    style: str = ""
    note: str = ""
    anchor: str = ""


Block: TypeAlias = Paragraph | Verbatim | Facts | Numbered | Table | Tiles | Histogram | Section
Blocks: TypeAlias = Iterable[Block | None]


@dataclass
class Report:
    """A whole report. Its blocks may be made as they are read, so it is drawn once.

    The `summary` goes where a reader looks first: at the top of a page, and last on a terminal. `kind` says
    what sort of paper it is, and `name` is its title in a browser. Cards are labelled in its `language`.
    """

    body: Blocks
    summary: Blocks = ()
    title: str = ""
    subtitle: str = ""
    kind: str = ""
    name: str = ""
    style: str = ""
    language: Language = ENGLISH
