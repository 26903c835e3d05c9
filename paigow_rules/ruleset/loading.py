"""Load one ruleset: its game, what it says about itself, and what its users should be warned of."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property
from pathlib import Path

from ..engine.game import Game
from ..problems import PaigowError, Problem, Problems, RulesetError, Severity, TooManyProblems, located
from ..times import clock_change_at, parse_time
from .build import build_game
from .fingerprint import fingerprint
from .history import Record, digest_of_lines
from .inherit import Resolved, Resolver
from .lookup import RulesetText, display_name
from .nodes import Map, plain

MOST_PROBLEMS = 1000

# These mean that the rules may not be what their author thinks, so every command repeats them.
_DOUBTS = (
    "doubtful-rate",
    "empty-value",
    "guessed-encoding",
    "unclear-time",
    "future-approval",
    "late-approval",
)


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
class LoadedRuleset:
    """What the package passes around. The public `Ruleset` wraps one, and shows little of it."""

    identity: Identity
    effective: datetime | None
    game: Game
    document: Map
    """The resolved YAML."""
    lineage: tuple[str, ...]
    files: frozenset[Path]
    doubts: tuple[Problem, ...]
    record: Record | None = None
    """What the history of its folder says of it, if it is a version in a folder that has one."""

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
    def resolved_digest(self) -> str:
        """The digest of its values with all that it inherits, words included."""
        return digest_of_lines([json.dumps(plain(self.document))])

    @cached_property
    def approval(self) -> Approval | None:
        """The latest in the history, or else the one in the file."""
        if self.record and self.record.approvals:
            entry = self.record.approvals[-1]
            return Approval(entry.authority, entry.reference, entry.approved, entry.fingerprint)
        section = self.document.map("approval")
        return (
            Approval(**{key: section.word(key) or "" for key in section.values}) if section.values else None
        )

    @property
    def approval_holds(self) -> bool | None:
        """Whether these are still the rules that were approved; None with no approval.

        A history knows the words and dates too, and no approval covers a file that differs from it.
        """
        if self.approval is None:
            return None
        is_as_recorded = self.record is None or not (self.record.is_altered or self.record.entry is None)
        return is_as_recorded and self.approval.fingerprint == self.identity.fingerprint

    @property
    def warnings(self) -> tuple[Problem, ...]:
        """What anyone who uses these rules is told."""
        return (*self.doubts, *self.approval_problems("warning"))

    def approval_problems(self, severity: Severity) -> list[Problem]:
        if self.approval is None or self.approval.fingerprint == self.identity.fingerprint:
            return []
        message = (
            f"The rules have changed since {self.approval.authority} approved them "
            f"({self.approval.reference}, {self.approval.date}). "
            f"Their fingerprint is now {self.identity.fingerprint}."
        )
        place = self.document.map("approval").values.get("fingerprint", self.document).place
        return [located("approval-mismatch", message, place, severity)]


def read_ruleset(
    source: Path | RulesetText, known: Mapping[str, Resolved] | None = None, *, encoding: str | None = None
) -> tuple[LoadedRuleset | None, tuple[Problem, ...]]:
    """The ruleset, unless there are errors, and every problem that was found."""
    return read_with(Resolver(Problems(MOST_PROBLEMS), known, encoding), source)


def read_with(
    resolver: Resolver, source: Path | RulesetText
) -> tuple[LoadedRuleset | None, tuple[Problem, ...]]:
    """`read_ruleset`, for a caller that wants to ask the resolver what it read."""
    problems = resolver.problems
    try:
        resolved = resolver.file(source) if isinstance(source, Path) else resolver.content(source)
        return _build(resolved, problems) if resolved else None, problems.in_order()
    except TooManyProblems:
        name = display_name(source) if isinstance(source, Path) else source.name
        stopped = Problem("too-large", "error", f"Checking stopped after {MOST_PROBLEMS:,} problems.", name)
        return None, (*problems.in_order(), stopped)


def load_one(
    source: Path | RulesetText, known: Mapping[str, Resolved] | None = None, *, encoding: str | None = None
) -> LoadedRuleset:
    ruleset, problems = read_ruleset(source, known, encoding=encoding)
    if ruleset is None:
        raise RulesetError(problems)
    return ruleset


def load_child(source: RulesetText, parent: LoadedRuleset, name: str) -> LoadedRuleset:
    """Load a text that extends a loaded ruleset under some name, whether or not that is in a file."""
    return load_one(source, {name: Resolved(parent.document, parent.lineage, parent.files, 0)})


def unclear_start(document: Map, start: datetime) -> list[Problem]:
    """A warning if daylight saving skips or repeats the time at which a ruleset takes effect."""
    change = clock_change_at(start)
    if change is None:
        return []
    message = (
        f"Daylight saving {change} this time in {start.tzinfo}; it is read as {start:%H:%M %z}. "
        "Choose another time, or write an offset in place of the zone."
    )
    return [located("unclear-time", message, document.values["effective"].place, "warning")]


def _build(resolved: Resolved, problems: Problems) -> LoadedRuleset | None:
    document = resolved.document
    effective = _time(document, "effective", problems)
    problems.extend(unclear_start(document, effective) if effective else ())
    if approved := _time(document.map("approval"), "date", problems):
        _check_approval_date(approved.date(), effective, document.map("approval"), problems)
    game = build_game(document, problems)
    if game is None:
        return None
    identity = Identity(document.word("id") or "", document.word("version") or "", fingerprint(game))
    doubts = tuple(problem for problem in problems.in_order() if problem.code in _DOUBTS)
    return LoadedRuleset(identity, effective, game, document, resolved.lineage, resolved.files, doubts)


def is_in_the_future(day: date, today: date) -> bool:
    """It may be tomorrow already where an approval was given."""
    return day > today + timedelta(days=1)


def _check_approval_date(day: date, effective: datetime | None, approval: Map, problems: Problems) -> None:
    place = approval.values["date"].place
    if is_in_the_future(day, date.today()):
        problems.add(
            "future-approval", f"The approval is dated {day}, which has not come yet.", place, "warning"
        )
    elif effective and effective.date() < day:
        message = f"These rules take effect on {effective.date()}, before their approval of {day}."
        problems.add("late-approval", message, place, "warning")


def _time(section: Map, key: str, problems: Problems) -> datetime | None:
    text = section.text(key)
    try:
        return parse_time(text.value) if text else None
    except PaigowError as error:
        problems.add("bad-value", error.message, section.values[key].place)
        return None
