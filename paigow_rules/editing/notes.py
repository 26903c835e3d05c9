"""A ruleset's notes: the words that its author wrote and nothing checks, each with what it speaks of."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from ..engine.game import Game
from ..engine.house_way import Clause
from ..engine.wager import MAIN
from ..ruleset.loading import LoadedRuleset
from ..ruleset.nodes import plain
from ..ruleset.settings import Statement, category_statements, game_statements, side_bet_statement
from ..ruleset.spelling import digest, sha256
from .outline import value_at


@dataclass(frozen=True)
class Note:
    """One note. `kind` is its key in the file, and `about` names what it speaks of.

    `subject` changes whenever that thing does. `stated` is the manual's own sentence for a setting.
    """

    kind: str
    path: tuple[str | int, ...]
    about: str
    words: str
    subject: str
    stated: str | None = None

    @property
    def seal(self) -> str:
        """The same for the same words about the same thing, wherever they stand in the file."""
        return sha256(repr((self.kind, self.words, self.subject)))[:32]


@lru_cache(maxsize=8)
def notes_of(ruleset: LoadedRuleset) -> tuple[Note, ...]:
    """Every `text`, `reading` and `assumed`, inherited or not, then the `source` and the `notes`."""
    values = plain(ruleset.document)
    found = (*_of_rules(ruleset.game), *_of_settings(ruleset.game, values), *_of_the_whole(ruleset, values))
    return tuple(note for note in found if note.words)


def is_inherited(ruleset: LoadedRuleset, note: Note) -> bool:
    """Whether a note is written in a file that the ruleset builds on."""
    node: Any = ruleset.document
    for step in note.path:
        node = node.items[step] if isinstance(step, int) else node.values[step]
    return bool(node.place.file != ruleset.file)


def _of_rules(game: Game) -> Iterator[Note]:
    for at, clause in enumerate(game.way.clauses):
        about, subject = f"Rule {at + 1}, {clause.id}", _rule_subject(game, clause)
        for kind, words in (("text", clause.text), ("reading", clause.reading)):
            yield Note(kind, ("house_way", at, kind), about, words or "", subject)


def _rule_subject(game: Game, clause: Clause) -> str:
    """What a rule says, with its terms spelt out; which hands reach it; and how it sets them."""
    own = [at for at, rule in enumerate(game.way.rules) if rule.clause is clause]
    logic = [(digest(game.way.rules[at].when), digest(game.way.rules[at].play)) for at in own]
    # A clause's rules stand together.
    decisions, first, last = game.by_class, min(own, default=0), max(own, default=-1)
    classes = np.flatnonzero((decisions.rule >= first) & (decisions.rule <= last))
    hands = hashlib.sha256(classes.astype("<u4").tobytes() + decisions.right[classes].astype("<u4").tobytes())
    also = [digest(clause.also)] if clause.also else []
    return repr((logic, clause.prefer_back, hands.hexdigest(), *also))


def _of_settings(game: Game, values: Any) -> Iterator[Note]:
    def assumed(section: tuple[str | int, ...], about: str, stated: list[Statement], more: object) -> Note:
        path = (*section, "assumed")
        subject = repr((_spelt(stated), more))
        words = " ".join(filter(None, (statement.words for statement in stated)))
        return Note("assumed", path, about, value_at(values, path) or "", subject, words)

    names = game.ranking.names
    for at, category in enumerate(category_statements(game.ranking)):
        yield assumed(("ranking", at), f"The ranking of {category.name}", [category], sorted(names[:at]))

    sections: dict[tuple[str, ...], list[Statement]] = {}
    for statement in game_statements(game):
        # A statement with no section of its own, such as the pay, belongs to the one that its setting is in.
        section = statement.section or tuple(statement.settings[0].path.split(".")[:-1])
        sections.setdefault(section, []).append(statement)
    for section, stated in sections.items():
        if section:
            yield assumed(section, "The main bet" if section[-1] == MAIN else stated[0].name, stated, None)

    for name, bet in game.side_bets.items():
        lines = [(line.name, digest(line.when), bet.pay_words(line.pays), line.envy) for line in bet.lines]
        yield assumed(("wagers", name), bet.title, [side_bet_statement(bet)], lines)


def _spelt(stated: Iterable[Statement]) -> list[tuple[str, str]]:
    return [(setting.path, setting.value) for statement in stated for setting in statement.settings]


def _of_the_whole(ruleset: LoadedRuleset, values: Any) -> Iterator[Note]:
    """These may speak of anything, so any change of the rules may outdate them."""
    subject = ruleset.identity.fingerprint
    yield Note("source", ("source",), "The source", ruleset.source or "", subject)
    for at, words in enumerate(value_at(values, ["notes"]) or ()):
        yield Note("notes", ("notes", at), f"Note {at + 1}", words, subject)
