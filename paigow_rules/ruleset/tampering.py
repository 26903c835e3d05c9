"""Compare a folder's files with its history: what was altered, removed or slipped in."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from pathlib import Path

from ..files import decode
from ..problems import Message, PaigowError, Problem, Problems, Remedy
from ..times import parse_time
from .history import HISTORY, Entry, contents_digest, read_history
from .loading import LoadedRuleset
from .lookup import bytes_if_any, read_bytes
from .nodes import Map
from .reader import read_yaml
from .source import Source

TAMPERING = ("altered", "removed", "slipped-in", "broken-history", "no-history")
"""The codes of the problems that say that a folder is not as its history has it."""

SEALED_AS = "# Sealed as "
"""How a released file begins. Its own name follows."""


class Inspection:
    """A folder's history, and the `faults` that its files show without being loaded."""

    def __init__(self, folder: Path, paths: Sequence[Path]) -> None:
        self.folder, self.history = folder, read_history(folder)
        self._paths = {path.name: path for path in paths}
        self._digests = {path.name: _digest_of(path) for path in paths} if self.history.entries else {}
        unknown = [path for path in paths if path.name not in self.history.versions]
        self._unrecorded = unknown if self.history.entries else []
        self.drafts = frozenset(path.name for path in self._unrecorded if not _may_be_a_version(path))
        """The name of each file beside a history that has no `effective` time, and so is never in force."""
        self.faults = (*self.history.faults, *self._faults_of_files())

    def with_record(self, ruleset: LoadedRuleset, name: str) -> LoadedRuleset:
        """A ruleset with what the history says of its file. A file that is no version has no record."""
        entry = self.history.versions.get(name)
        if not (self.history.entries and (entry or ruleset.effective)):
            return ruleset
        is_altered = entry is not None and (
            self._digests.get(name) != entry.contents or bool(self.faults_of(ruleset, name))
        )
        record = self.history.record_of(name, is_altered=is_altered)
        return replace(ruleset, record=replace(record, unsure_from=self._unsure_from(ruleset, entry)))

    def _unsure_from(self, ruleset: LoadedRuleset, entry: Entry | None) -> datetime | None:
        """When a version's rules stop being those on record. A change of words alone never does that."""
        if entry is None or ruleset.identity.fingerprint != entry.fingerprint:
            return datetime.min
        start = _clock_time(entry)
        if not ruleset.effective or ruleset.effective.replace(tzinfo=None) != start:
            return datetime.min
        # A later version that was removed, or given another date, should have taken over from this one.
        later = [_clock_time(other) for other in self._disturbed if other.id == entry.id]
        return min((time for time in later if time > start), default=None)

    @cached_property
    def _disturbed(self) -> list[Entry]:
        """The entry of each version whose file is gone or altered, unless it was withdrawn."""
        withdrawn = {entry.file for entry in self.history.entries if entry.action == "withdrawal"}
        versions = self.history.versions.items()
        return [e for name, e in versions if self._digests.get(name) != e.contents and name not in withdrawn]

    def faults_of(self, ruleset: LoadedRuleset | None, name: str) -> list[Problem]:
        """The fault of a version whose own file is unchanged, but which no longer means what it meant."""
        entry = self.history.versions.get(name)
        if entry is None or self._digests.get(name) != entry.contents:
            return []
        if ruleset is None:
            change = "can no longer be read"
        elif ruleset.identity.fingerprint != entry.fingerprint:
            change = "has other rules"
        elif entry.resolved and ruleset.resolved_digest != entry.resolved:
            change = "has other words"
        else:
            return []
        cause = "this release of paigow-rules reads it differently"
        if entry.resolved and entry.built_on:
            parents = "; ".join(line.partition(", sha256")[0] for line in entry.built_on)
            cause = f"something that it builds on was altered or removed: {parents}"
        message = f"{entry.label} {change} since {_event(entry)}. Its own file is unchanged, so {cause}."
        return [Problem("altered", "error", message, str(self.folder / name))]

    def _faults_of_files(self) -> Iterator[Problem]:
        for name, entry in self.history.versions.items():
            file = str(self.folder / name)
            if name not in self._paths:
                twins = [path.name for path in self._unrecorded if self._digests[path.name] == entry.contents]
                hint = f" {twins[0]} has its contents, so give that its old name." if twins else ""
                message = f"{entry.label} was removed after {_event(entry)}.{hint}"
                yield Problem("removed", "error", message, file)
            elif self._digests[name] != entry.contents:
                message = f"{entry.label} was altered after {_event(entry)}. No approval covers it as it is."
                yield Problem("altered", "error", message, file)
        for path in self._unrecorded:
            if path.name not in self.drafts:
                message = "This file was slipped in: the history has no release of it. Move it away."
                remedy = Remedy("Or put it on record", "paigow adopt")
                yield Problem("slipped-in", "error", Message(message, remedy), str(path))

    def lost_history(self) -> list[Problem]:
        """A fault if the folder has no history, though a file in it was released with one."""
        sealed = [] if self.history else [name for name, path in self._paths.items() if _is_sealed(path)]
        if not sealed:
            return []
        message = (
            f"The history was removed, or was not copied with the versions: {sealed[0]} was released into a "
            "folder that had one. Put it back."
        )
        remedy = Remedy("Or begin a new one", "paigow adopt")
        return [Problem("no-history", "error", Message(message, remedy), str(self.folder / HISTORY))]


def as_doubts(faults: Sequence[Problem]) -> tuple[Problem, ...]:
    """The faults as warnings, for work that goes ahead in spite of them."""
    return tuple(replace(fault, severity="warning") for fault in faults)


def _may_be_a_version(path: Path) -> bool:
    """False only for a file that plainly has no `effective` time, such as a draft or a shared way."""
    problems = Problems()
    try:
        node = read_yaml(Source(path.name, decode(read_bytes(path))), problems)
    except PaigowError:
        return True
    return problems.failed or not isinstance(node, Map) or "effective" in node


def _clock_time(entry: Entry) -> datetime:
    return parse_time(entry.effective).replace(tzinfo=None)


def _event(entry: Entry) -> str:
    return f"its {entry.action} in entry {entry.number}"


def _digest_of(path: Path) -> str | None:
    data = bytes_if_any(path)
    return None if data is None else contents_digest(data)


def _is_sealed(path: Path) -> bool:
    return f"{SEALED_AS}{path.name}.".encode() in (bytes_if_any(path) or b"")[:300]
