"""The headings that lend their hands to the lines below them."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import NamedTuple

from .cases import narrowed
from .lexicon import Word
from .lines import Place, ReadLine
from .paragraphs import Paragraph
from .parsing import Unreadable, parses_of
from .scopes import Scope, Setting

HANDS = {"KIND", "PAIR", "TRIPS", "QUADS", "RUN"}
DOING = {"SPLIT", "TOGETHER", "FRONT", "BACK"}
QUALIFYING = {"UNLESS", "EXCEPT", "ONLYIF", "OTHERWISE"}
NO_HEADING = [Scope()]


class Heading(NamedTuple):
    """`scopes` is None under a heading that was not read. One that `is_open` has no play of its own."""

    depth: int
    scopes: list[Scope] | None
    is_open: bool
    names_a_hand: bool
    words: str = ""
    """Its own words, where they narrow the hands of the heading above it."""
    unread: ReadLine | None = None
    """Its line, if that was not read and names no hand. It holds back the hands of the lines below it."""


class Headings:
    """The headings that the line being read stands under, outermost first, and the manual's bands of ranks.

    `unused` are those that narrow some hands, and that no rule has yet been read under.
    """

    def __init__(self, bands: dict[str, tuple[int, ...]], outermost: list[Scope] | None) -> None:
        self.bands = bands
        self.stack = [Heading(0, outermost, True, True)] if outermost else []
        self.unused: list[tuple[Heading, ReadLine]] = []

    def move_to(self, paragraph: Paragraph) -> None:
        """Close the headings that do not reach a paragraph."""
        while self.stack and (
            self.stack[-1].depth > paragraph.depth
            or (paragraph.is_title and self.stack[-1].depth == paragraph.depth)
        ):
            self.stack.pop()
        # A heading whose lines stand deeper than it does has no claim on those beside it.
        # Nor has one on the next numbered item.
        reach = paragraph.depth + bool(paragraph.label)
        self.stack = [one._replace(is_open=False) if one.depth < reach else one for one in self.stack]
        while self._is_a_label(paragraph.depth):
            self.stack.pop()

    def move_within(self, place: Place, words: list[Word]) -> None:
        """Close the headings of a line's last row or question, where it goes on to another."""
        starts_a_row = not place.is_first and bool(label_of(words)) and words[0].kind not in QUALIFYING
        while starts_a_row and self._is_a_label(place.depth):
            self.stack.pop()
        was_answered = bool(self.stack) and self.stack[-1].words.endswith("?") and place.line.statements
        if was_answered and all(self.stack[-1] is not heading for heading, _ in self.unused):
            self.stack.pop()

    def _is_a_label(self, depth: int) -> bool:
        """Whether the last heading is only the label of a rule at this depth."""
        return any(one.depth >= depth and not (one.names_a_hand or one.is_open) for one in self.stack[-1:])

    @property
    def innermost(self) -> list[Scope]:
        return (self.stack[-1].scopes if self.stack else None) or []

    def go_by_the_higher(self) -> None:
        if scopes := self.innermost:
            scopes = [replace(scope, by_higher_pair=True) for scope in scopes]
            self.stack[-1] = self.stack[-1]._replace(scopes=scopes)

    def open(self, line: ReadLine, label: list[Word], depth: int) -> None:
        """Take the words before a colon for a heading, if they name some hands."""
        if scopes := self.scopes_of(label):
            self.push(Heading(depth, scopes, True, any(word.kind in HANDS for word in label)))
            line.headings += scopes

    def scopes_of(self, label: list[Word]) -> list[Scope]:
        try:
            cases = (
                [parse.before for parse in parses_of(label) if parse.before and not parse.play]
                if label
                else []
            )
        except Unreadable:
            return []
        inside = [heading.scopes for heading in reversed(self.stack) if heading.scopes]
        is_inner = bool(label) and (label[0].kind == "WITH" or not any(word.kind in HANDS for word in label))
        for scopes in [*inside, NO_HEADING] if is_inner else [NO_HEADING, *inside]:
            for case in cases:
                try:
                    found = narrowed(scopes, case, Setting(self.bands, False))
                except Unreadable:
                    continue
                if all(scope.kind or scope.run for scope in found):
                    return found
        return []

    def push(self, heading: Heading) -> None:
        if heading.names_a_hand:
            self.close(heading.depth)
        self.stack.append(heading)

    def use(self, scopes: list[Scope] | None) -> str:
        """Note that a rule stands under the heading for some hands. It gives the words that lead up to it."""
        reach = max(
            (at for at, one in enumerate(self.stack, 1) if scopes and one.scopes == scopes), default=0
        )
        used = self.stack[:reach]
        self.unused = [pair for pair in self.unused if all(pair[0].scopes is not one.scopes for one in used)]
        return "".join(f"{heading.words}: " for heading in used if heading.words)

    def close(self, depth: int) -> None:
        self.stack = [heading for heading in self.stack if heading.depth < depth]


def label_of(words: list[Word]) -> list[Word]:
    """The words before a sentence's first colon."""
    kinds = [word.kind for word in words]
    return words[: kinds.index("COLON")] if "COLON" in kinds else []


def looks_like_a_heading(text: str) -> bool:
    return text.rstrip().endswith(":") or (len(text.split()) <= 6 and not re.search(r"[.:]", text))
