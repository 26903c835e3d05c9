"""A loaded ruleset: its game, and what it says about itself."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path

from ..engine.game import Game
from ..problems import PaigowError, Problem, Problems, RulesetError, TooManyProblems
from ..times import parse_time
from .build import build_game
from .fingerprint import fingerprint
from .inherit import Resolved, Resolver
from .nodes import Map
from .shelf import display_name

MOST_PROBLEMS = 1000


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

    @property
    def approval_holds(self) -> bool | None:
        """Whether these are still the rules that were approved; None with no approval."""
        return self.approval.fingerprint == self.identity.fingerprint if self.approval else None


Reading = tuple[Rulebook | None, tuple[Problem, ...]]
"""The rulebook, unless there are errors, and every problem that was found."""


def read_file(path: Path) -> Reading:
    return _read(lambda resolver: resolver.file(path), display_name(path))


def load_file(path: Path) -> Rulebook:
    return _or_raise(*read_file(path))


def load_content(data: bytes, name: str) -> Rulebook:
    """Load a ruleset that has no folder, and so can refer to shipped rulesets only."""
    return _or_raise(*_read(lambda resolver: resolver.content(data, name, None), name))


def _read(resolve: Callable[[Resolver], Resolved | None], name: str) -> Reading:
    problems = Problems(MOST_PROBLEMS)
    try:
        return _rulebook(resolve(Resolver(problems)), problems), problems.in_order()
    except TooManyProblems:
        stopped = Problem("too-large", "error", f"Checking stopped after {MOST_PROBLEMS:,} problems.", name)
        return None, (*problems.in_order(), stopped)


def _or_raise(rulebook: Rulebook | None, problems: tuple[Problem, ...]) -> Rulebook:
    if rulebook is None:
        raise RulesetError(problems)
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
