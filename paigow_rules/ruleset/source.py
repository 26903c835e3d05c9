"""The text of one ruleset file, and the places of things in it."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ..problems import Place

# Word processors put in spaces that YAML does not take for spaces.
_SPACES = str.maketrans("\u00a0\u2007\u2009\u202f\u3000\x85\u2028\u2029", "     \n\n\n", "\u200b\ufeff")
_ESCAPE_WIDTHS = {"x": 4, "u": 6, "U": 10}
_BLANK_ESCAPES = ("", " ", "\t", "t", "n", "r", "_", "N", "L", "P")

Mark = tuple[int, int]


def with_plain_spaces(text: str) -> str:
    """A text with its spaces and the ends of its lines as they are read."""
    return re.sub(r"\r\n?", "\n", text.translate(_SPACES))


class Source:
    """Marks are (line, column), counted from 0, as PyYAML gives them."""

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        lines = with_plain_spaces(text).split("\n")
        self.lines = [_untab(line.rstrip(" \t")) for line in lines]
        self.text = "\n".join(self.lines)

    def place(self, mark: Mark, length: int = 1) -> Place:
        line, column = mark
        while line > 0 and (line >= len(self.lines) or not self.lines[line]):
            line, column = line - 1, len(self.lines[min(line, len(self.lines)) - 1])
        return Place(self.name, line + 1, column + 1, max(length, 1), self.lines[line])

    def mark_at(self, offset: int) -> Mark:
        return self.text.count("\n", 0, offset), offset - self.text.rfind("\n", 0, offset) - 1

    def letters(self, start: Mark, end: Mark, style: str) -> Iterator[Mark]:
        """Where each non-blank character of a scalar was written. Folding changes only blanks."""
        line, column = (start[0] + 1, 0) if style in ("|", ">") else (start[0], start[1] + bool(style))
        while (line, column) < end and line < len(self.lines):
            text = self.lines[line]
            if column >= len(text):
                line, column = line + 1, 0
                continue
            width, blank = 1, text[column].isspace()
            if style == '"' and text[column] == "\\":
                escape = text[column + 1 : column + 2]
                width, blank = _ESCAPE_WIDTHS.get(escape, 2), escape in _BLANK_ESCAPES
                if width > 2:
                    blank = chr(int(text[column + 2 : column + width], 16)).isspace()
            elif style == "'" and text[column] == "'":
                width = 2
            if not blank:
                yield line, column
            column += width


def _untab(line: str) -> str:
    """Tabs between words are spaces. Tabs that indent stay, to be refused: their width is unknown."""
    words = line.lstrip(" \t")
    indent = line[: len(line) - len(words)]
    return (indent.replace("\t", " ") if words.startswith("#") else indent) + words.replace("\t", " ")
