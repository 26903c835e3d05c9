"""A loaded ruleset: its game, and what it says about itself."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path

from ..engine.game import Game
from ..problems import PaigowError, Problems, RulesetError
from ..times import parse_time
from .build import build_game
from .fingerprint import fingerprint
from .inherit import Resolved, Resolver
from .nodes import Map


@dataclass(frozen=True)
class Identity:
    """Which rules gave an answer."""

    id: str
    version: str
    fingerprint: str


@dataclass(frozen=True)
class Approval:
    authority: str
    reference: str
    date: str
    fingerprint: str


@dataclass(frozen=True, eq=False)
class Rulebook:
    identity: Identity
    effective: datetime | None
    game: Game
    document: Map
    """The resolved YAML."""
    lineage: tuple[str, ...]
    files: frozenset[Path]

    @property
    def file(self) -> str:
        return self.document.place.file

    @property
    def label(self) -> str:
        return f"{self.identity.id} {self.identity.version}"

    @property
    def title(self) -> str:
        return self.document.word("title") or self.identity.id

    @property
    def source(self) -> str | None:
        return self.document.word("source")

    @cached_property
    def approval(self) -> Approval | None:
        section = self.document.map("approval")
        return (
            Approval(**{key: section.word(key) or "" for key in section.values}) if section.values else None
        )


def read_rulebook(path: Path, problems: Problems) -> Rulebook | None:
    """None if the file has errors; they are then in `problems`."""
    return _rulebook(Resolver(problems).file(path), problems)


def load_file(path: Path) -> Rulebook:
    problems = Problems()
    return _or_raise(read_rulebook(path, problems), problems)


def load_content(data: bytes, name: str) -> Rulebook:
    """Load a ruleset that has no folder, and so can refer to shipped rulesets only."""
    problems = Problems()
    return _or_raise(_rulebook(Resolver(problems).content(data, name, None), problems), problems)


def _or_raise(rulebook: Rulebook | None, problems: Problems) -> Rulebook:
    if rulebook is None:
        raise RulesetError(problems.in_order())
    return rulebook


def _rulebook(resolved: Resolved | None, problems: Problems) -> Rulebook | None:
    if resolved is None:
        return None
    document = resolved.document
    effective = _time(document, "effective", problems)
    _time(document.map("approval"), "date", problems)
    game = build_game(document, problems)
    if game is None:
        return None
    identity = Identity(document.word("id") or "", document.word("version") or "", fingerprint(game))
    return Rulebook(identity, effective, game, document, resolved.lineage, resolved.files)


def _time(section: Map, key: str, problems: Problems) -> datetime | None:
    text = section.text(key)
    try:
        return parse_time(text.value) if text else None
    except PaigowError as error:
        problems.add("bad-value", error.message, section.values[key].place)
        return None
