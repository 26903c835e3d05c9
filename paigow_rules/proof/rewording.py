"""How the casino's own wording differs between two rulesets. None of it decides a hand or a pay."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Literal

from ..dsl.vocabulary import normal
from ..engine.side_bet import SideBet
from ..ruleset.loading import LoadedRuleset
from ..ruleset.spelling import digest
from .edits import counterparts

Kind = Literal["title", "source", "note", "rule-id", "text", "reading", "assumed", "bet-title", "line"]


@dataclass(frozen=True)
class WordingChange:
    """One piece of wording, which is None where a ruleset lacks it.

    `of` is the rule, the category, the wager, "joker" or "commission" that it belongs to, if any.
    """

    kind: Kind
    of: str | None
    a: str | None
    b: str | None


def wording_changes(a: LoadedRuleset, b: LoadedRuleset) -> tuple[WordingChange, ...]:
    """In the order of a file. Spaces and line breaks make no difference."""
    pairs = [
        WordingChange("title", None, a.document.word("title"), b.document.word("title")),
        WordingChange("source", None, a.source, b.source),
        *_notes(a, b),
        *_assumptions(a, b),
        *_side_bets(a, b),
        *_rules(a, b),
    ]
    tidied = (WordingChange(pair.kind, pair.of, _tidy(pair.a), _tidy(pair.b)) for pair in pairs)
    return tuple(pair for pair in tidied if pair.a != pair.b)


def _tidy(text: str | None) -> str | None:
    return " ".join((text or "").split()) or None


def _notes(a: LoadedRuleset, b: LoadedRuleset) -> Iterator[WordingChange]:
    old, new = ([_tidy(note.value) for note in ruleset.document.texts("notes")] for ruleset in (a, b))
    for _, start, end, new_start, new_end in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        for before, after in zip_longest(old[start:end], new[new_start:new_end]):
            yield WordingChange("note", None, before, after)


def _assumptions(a: LoadedRuleset, b: LoadedRuleset) -> Iterator[WordingChange]:
    old, new = _assumed(a), _assumed(b)
    return (WordingChange("assumed", key[1], old.get(key), new.get(key)) for key in old | new)


def _assumed(ruleset: LoadedRuleset) -> dict[tuple[str, str], str | None]:
    document, wagers = ruleset.document, ruleset.document.map("wagers")
    sections = {("ranking", normal(entry.word("name") or "")): entry for entry in document.maps("ranking")}
    sections["game", "joker"] = document.map("joker")
    sections["game", "commission"] = wagers.map("main").map("commission")
    sections |= {("wagers", name): wagers.map(name) for name in wagers.values}
    return {key: section.word("assumed") for key, section in sections.items()}


def _side_bets(a: LoadedRuleset, b: LoadedRuleset) -> Iterator[WordingChange]:
    for name, new in b.game.side_bets.items():
        if old := a.game.side_bets.get(name):
            yield WordingChange("bet-title", name, old.title, new.title)
            yield from _lines(old, new)


def _lines(old: SideBet, new: SideBet) -> Iterator[WordingChange]:
    """A line is known by its condition. One that is new, or is gone, may be a renamed one all the same."""
    spare, unmatched = list(old.lines), []
    for line in new.lines:
        alike = [other for other in spare if digest(other.when) == digest(line.when)]
        if match := min(alike, key=lambda other: other.name != line.name, default=None):
            spare.remove(match)
            yield WordingChange("line", new.id, match.name, line.name)
        else:
            unmatched.append(line.name)
    gone = [line.name for line in spare]
    yield from (WordingChange("line", new.id, name, None) for name in gone if name not in unmatched)
    yield from (WordingChange("line", new.id, None, name) for name in unmatched if name not in gone)


def _rules(a: LoadedRuleset, b: LoadedRuleset) -> Iterator[WordingChange]:
    was = counterparts(a.game.way, b.game.way)
    for new in b.game.way.clauses:
        old = was.get(new)
        if old:
            yield WordingChange("rule-id", new.id, old.id, new.id)
        yield WordingChange("text", new.id, old.text if old else None, new.text)
        yield WordingChange("reading", new.id, old.reading if old else None, new.reading)
    for old in a.game.way.clauses:
        if old not in was.values():
            yield WordingChange("text", old.id, old.text, None)
            yield WordingChange("reading", old.id, old.reading, None)
