"""Conditions in words, and the phrases that are offered as someone types one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal, cast

from ..dsl.patterns import PatternChecker
from ..dsl.tree import Always, Condition, Expression, WagerCondition
from ..dsl.vocabulary import quoted_if_needed
from ..dsl.words import Wording
from ..engine.ranking import Ranking
from ..language import ENGLISH
from ..problems import Problems, Text
from ..ruleset.build_side_bets import use_of_lines
from ..ruleset.build_way import checker_for
from ..ruleset.nodes import Map
from ..wording.kinds import run_categories

PhraseKind = Literal["when", "play", "line", "push", "pattern"]

_RANKS = "AKQJT98765432"
_BANDS = ("2..6", "7..T", "J..K", "J..A")
_COUNTS = {"pairs": (1, 2, 3, 0), "trips": (1, 2, 0), "quads": (1,), "quints": (1,), "singles": (7, 5, 3)}
_HELD = ("top single", "second single", "high pair", "low pair", "second pair", "high trips", "quad rank")
_PATTERNS = ("suited", "sequence", "sequence A-K-Q-J-T", "otherwise")
_GROUPS = ("5", "4-1", "3-2", "3-1-1", "2-2-1", "2-1-1-1", "1-1-1-1-1")
_ALWAYS = {"play": "any legal split", "pattern": "any other five cards"}


class Phrasebook:
    """Goes by a document's ranking and terms, and with `side_bet` by that bet's terms too.

    Given the `ranking` of a document that has no errors, it can say "or better" and "a run".
    """

    def __init__(self, document: Map, side_bet: str | None = None, ranking: Ranking | None = None) -> None:
        self._run = run_categories(ranking) if ranking else ()
        holders = [document, document.map("wagers").map(side_bet or "")]
        self._categories = [name for entry in document.maps("ranking") if (name := entry.word("name"))]
        self._terms = [name for holder in holders for name in holder.map("terms").values]
        self.line_use = use_of_lines(holders[1])
        self._checker = checker_for(holders, self._categories or None, Problems())

    def reading(self, scope: PhraseKind, phrase: str) -> str | None:
        """None for one that can't be read there."""
        node = self._node(scope, phrase)
        if node == Always():
            return _ALWAYS.get(scope, "any other hand")
        return Wording(ENGLISH, self._categories, self._run).of(node) if node else None

    def condition(self, scope: Literal["when", "play"], phrase: str) -> Condition | None:
        """A rule's condition or play, if the phrase is one in the rule language."""
        return cast("Condition | None", self._node(scope, phrase))

    def line(self, phrase: str) -> WagerCondition | None:
        """The condition of a side bet's line, if the phrase is one."""
        return cast("WagerCondition | None", self._node("line", phrase))

    def _node(self, scope: PhraseKind, phrase: str) -> Expression | None:
        if scope == "pattern":
            return PatternChecker(Text(phrase), self._checker.problems).check()
        return self._checker.check(self.line_use if scope == "line" else scope, Text(phrase))

    def offers(self, scope: PhraseKind) -> list[tuple[str, str]]:
        """Whole conditions, each with its reading. The ruleset's own terms come first."""
        listed = "play" if (scope, self.line_use) == ("line", "line as set") else scope
        phrases = dict.fromkeys(
            [*self._terms, *_phrases(listed, list(map(quoted_if_needed, self._categories)))]
        )
        return [(phrase, words) for phrase in phrases if (words := self.reading(scope, phrase))]


def _phrases(scope: PhraseKind, categories: Sequence[str]) -> Iterator[str]:
    if scope == "pattern":
        yield from (*_PATTERNS, *(f"groups {sizes}" for sizes in _GROUPS))
    elif scope == "play":
        yield from (*_of_a_split(categories), "any")
    elif scope == "push":
        yield from _of_the_dealer(categories)
    else:
        yield from (*_of_the_cards(categories), "otherwise")
    if scope == "line":
        yield from (f"{colour} cards >= {count}" for colour in ("red", "black") for count in (7, 6, 5, 4))
        yield from ("can play (front is suited)", *_of_the_dealer(categories))


def _of_the_cards(categories: Sequence[str]) -> Iterator[str]:
    yield from (f"{group} = {count}" for group, counts in _COUNTS.items() for count in counts)
    yield from ("has joker", "not has joker", "has suited sequence of 7", "has suited sequence of 6")
    for form in ("best is {}", "best >= {}", "has {}", "can play (back is {})", "can play (back >= {})"):
        yield from map(form.format, categories)
    yield from (f"{value} in {band}" for value in _HELD for band in _BANDS)
    yield from (f"{value} {sign} {rank}" for sign in ("=", ">=", "<=") for value in _HELD for rank in _RANKS)
    yield from (f"has {rank}" for rank in _RANKS)


def _of_a_split(categories: Sequence[str]) -> Iterator[str]:
    yield from (f"front is pair of {value}" for value in _HELD[2:])
    yield from (f"back {sign} {category}" for sign in ("is", ">=") for category in categories)
    yield from ("front is one pair", "joker in front", "joker in back")
    yield from (f"front top = {value}" for value in _HELD[:2])
    for form in ("front >= {} high", "front is pair of {}", "front >= pair of {}", "back top = {}"):
        yield from map(form.format, _RANKS)


def _of_the_dealer(categories: Sequence[str]) -> Iterator[str]:
    for side in ("best", "front"):
        yield from (f"dealer ({side} is high card and {side} top = {rank})" for rank in _RANKS[:6])
    yield from ("dealer (has joker)", *(f"dealer (best is {category})" for category in categories))
