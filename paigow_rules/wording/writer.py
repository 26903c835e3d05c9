"""What the rest of the product asks of the writer: a whole way, one hand's line, and one rule, in words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from ..engine.conditions import Facts
from ..engine.game import Game
from ..engine.hands import arrange_one
from ..language import ENGLISH, Language
from .kinds import Play
from .layout import layout_of
from .lines import Line
from .sentences import Sentences


@dataclass(frozen=True)
class WrittenLine:
    """`words` are as they stand in a manual. `line` leads to its hands and rules, through the layout."""

    words: str
    line: Line


@dataclass(frozen=True)
class Section:
    """One kind of hand. Its main lines come first, then its exceptions in order, then its permissions."""

    title: str
    lines: tuple[WrittenLine, ...]


@dataclass(frozen=True)
class WrittenWay:
    """`key` says how to use the lines, and defines their words."""

    key: tuple[str, ...]
    sections: tuple[Section, ...]
    language: Language

    def __str__(self) -> str:
        lines = [
            f"  {written.words}" if written.line.is_exception else written.words
            for section in self.sections
            for written in section.lines
        ]
        return "\n".join([*lines, "", *self.key])


def write_way(game: Game, language: Language = ENGLISH) -> WrittenWay:
    """All that decides how the dealer sets a hand."""
    layout, sentences = layout_of(game), Sentences(game.ranking, language)
    sections = tuple(
        Section(
            _capitalised(sentences.title(kind)),
            tuple(WrittenLine(sentences.listed(line, lines), line) for line in lines),
        )
        for kind, lines in layout.sections().items()
    )
    return WrittenWay(tuple(sentences.key(layout.lines)), sections, language)


def words_for_hand(game: Game, hand: Sequence[int], language: Language = ENGLISH) -> str:
    """The manual's line for seven cards, as a paragraph that ends by defining its words."""
    return _words_of_lines(game, tuple(layout_of(game).all_lines_for(hand)), language)


# An audit may ask about one line for thousands of findings.
@lru_cache(maxsize=256)
def _words_of_lines(game: Game, lines: tuple[Line, ...], language: Language) -> str:
    sentences = Sentences(game.ranking, language)
    return language.paragraph([sentences.paragraph(lines), *sentences.definitions()])


def play_for_hand(game: Game, hand: Sequence[int]) -> Play:
    """What the manual's line asks of this hand's split, so that a split can be judged by those words."""
    line = layout_of(game).lines_for(hand)[-1]
    keeps = line.keeps_when and Facts(game.ranking, arrange_one(hand)).holds(line.keeps_when)[0]
    return line.kind.plays[0] if keeps else line.play


def _capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]
