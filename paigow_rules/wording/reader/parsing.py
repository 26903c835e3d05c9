"""Parse a stretch of a sentence with the grammar, into every case and play that it could be."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.util import cache_from_source
from itertools import combinations, count
from pathlib import Path
from typing import NamedTuple

from lark.load_grammar import load_grammar

from .lexicon import Word

GRAMMAR = Path(__file__).with_name("grammar.lark")
# These bound the work on any one stretch. A longer or more ambiguous one is not read.
MOST_WORDS, MOST_PARSES, _MOST_STEPS = 28, 400, 20_000
_LINKS = ("IS", "THEM", "ALSO", "COMMA", "OF", "AS", "PUT", "ANY", "GIVES")
_MOST_LINKS, _MOST_LEFT_OUT = 9, 2
_TOO_MANY = "Its words can be grouped in too many ways."


class Unreadable(Exception):
    """Some words have no meaning here. The argument says why, as a sentence for the manual's owner."""


@dataclass(frozen=True)
class Phrase:
    """A node of a parse: the name of its rule in the grammar, and its words and phrases in order."""

    rule: str
    parts: tuple[Phrase | Word, ...]

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.rule, self.parts))

    @cached_property
    def words(self) -> list[Word]:
        return [word for part in self.parts for word in (part.words if isinstance(part, Phrase) else [part])]

    def inside(self, *rules: str) -> list[Phrase]:
        """The outermost phrases under this one that have any of these rules."""
        phrases = [part for part in self.parts if isinstance(part, Phrase)]
        return [
            found for part in phrases for found in ([part] if part.rule in rules else part.inside(*rules))
        ]

    def first(self, *kinds: str) -> Word | None:
        return next((word for word in self.words if word.kind in kinds), None)

    def own(self, *kinds: str) -> Word | None:
        """The same, but not from a phrase under this one."""
        return next((part for part in self.parts if isinstance(part, Word) and part.kind in kinds), None)


class Parse(NamedTuple):
    """One parse of a stretch: a play, and any case that stands before it and after it."""

    before: Phrase | None
    play: Phrase | None
    after: Phrase | None


@dataclass
class _Fork:
    """The rules of one name, as a tree of their symbols. `ends` names those that are complete here."""

    ends: list[str] = field(default_factory=list)
    onward: dict[str, _Fork] = field(default_factory=dict)

    def starting_with(self, terminal: str) -> list[tuple[str, _Fork]]:
        return [(symbol, fork) for symbol, fork in self.onward.items() if terminal in _openings(symbol)]


@cache
def _grammar() -> dict[str, _Fork]:
    """Lark checks the grammar and expands its rules.

    Its own parser for ambiguous grammars takes seconds over a page, so the rules are followed here.
    """
    forks: dict[str, _Fork] = {}
    for name, alias, symbols in _expanded_rules():
        fork = forks.setdefault(name, _Fork())
        for symbol in symbols:
            fork = fork.onward.setdefault(symbol, _Fork())
        fork.ends.append(alias or name)
    return forks


@cache
def _openings(symbol: str) -> frozenset[str]:
    """The terminals with which a symbol can start. No rule is empty, and none starts with itself."""
    if symbol not in _grammar():
        return frozenset([symbol])
    return frozenset().union(*map(_openings, _grammar()[symbol].onward))


def _expanded_rules() -> list[tuple[str, str | None, list[str]]]:
    """They are kept beside Python's bytecode, if they can be, since every `validate` needs them."""
    text = GRAMMAR.read_text(encoding="utf-8")
    kept = Path(cache_from_source(str(GRAMMAR))).with_suffix(".json")
    with suppress(OSError, ValueError, LookupError, TypeError):
        return list(json.loads(kept.read_bytes())[text])
    grammar = load_grammar(text, GRAMMAR.name, [], True)[0]  # type: ignore[no-untyped-call]
    compiled = grammar.compile(["start", "bands"], set())[1]
    rules = [
        (str(rule.origin.name), rule.alias, [str(symbol.name) for symbol in rule.expansion])
        for rule in compiled
    ]
    with suppress(OSError):
        kept.write_text(json.dumps({text: rules}), encoding="utf-8")
    return rules


_Parts = tuple["Phrase | Word", ...]


def phrases_of(words: list[Word], start: str) -> list[Phrase]:
    """Every parse of some words, which is none if they don't fit the grammar."""
    if len(words) > MOST_WORDS:
        raise Unreadable("It is too long to follow. Break it into shorter sentences.")
    grammar, steps = _grammar(), count()

    @cache
    def matches(symbol: str, at: int) -> list[tuple[int, _Parts]]:
        """Where a symbol that starts at a word can end, and what it then is."""
        if symbol not in grammar:
            return [(at + 1, (words[at],))]
        return list(dict.fromkeys(follow(grammar[symbol], at, ())))

    def follow(fork: _Fork, at: int, parts: _Parts) -> Iterator[tuple[int, _Parts]]:
        if next(steps) > _MOST_STEPS:
            raise Unreadable(_TOO_MANY)
        for name in fork.ends:
            yield at, parts if name.startswith("_") else (Phrase(name, parts),)
        for symbol, onward in fork.starting_with(words[at].kind) if at < len(words) else ():
            for end, found in matches(symbol, at):
                yield from follow(onward, end, parts + found)

    whole = [part for end, (part,) in matches(start, 0) if end == len(words) and isinstance(part, Phrase)]
    if len(whole) > MOST_PARSES:
        raise Unreadable(_TOO_MANY)
    return whole


def parses_of(words: list[Word]) -> list[Parse]:
    """The parses of some words. If there is none, one or two words that only link others are left out."""
    links = [at for at, word in enumerate(words) if word.kind in _LINKS][:_MOST_LINKS]
    for left_out in range(_MOST_LEFT_OUT + 1):
        shorter = (
            [word for at, word in enumerate(words) if at not in dropped]
            for dropped in combinations(links, left_out)
        )
        if found := [parse for kept in shorter for parse in _parses(kept)]:
            return list(dict.fromkeys(found))
    return []


def _parses(words: list[Word]) -> list[Parse]:
    found = []
    for phrase in phrases_of(words, "start"):
        parts = {part.rule: part for part in phrase.parts if isinstance(part, Phrase)}
        found.append(Parse(parts.get("case"), parts.get("play"), parts.get("with_case")))
    return found
