"""A casino's folder: the rulesets in it and in the folders just inside it, and which of them is in force."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Literal

from ...files import cause_of
from ...problems import PaigowError, Problem, position, prefixed, quote
from ...ruleset.folders import ruleset_files
from ...ruleset.loading import LoadedRuleset, read_ruleset
from ...ruleset.lookup import SUFFIXES, RulesetText, read_bytes, real
from ...ruleset.versions import Versions

Standing = Literal["in force", "scheduled", "past", "base", "undated", "broken", "unknown"]
"""A file's place among the versions. It is "unknown" while a fault in the folder hides their order."""


@dataclass(frozen=True)
class RulesetFile:
    """One file of the folder. `key` is its path from there, and `fault` its first error if it is broken."""

    key: str
    ruleset: LoadedRuleset | None
    standing: Standing
    fault: str | None


@dataclass(frozen=True)
class Family:
    """The versions of one ruleset, newest first. `folder` is set where commands take it for them all."""

    title: str
    folder: str | None
    files: tuple[RulesetFile, ...]
    faults: tuple[str, ...]


class Folder:
    """The folder that the workbench was opened on. A key is a path from its root, with forward slashes."""

    def __init__(self, root: Path) -> None:
        try:
            root.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            cause = "it is a file; name the folder that it is in" if root.is_file() else cause_of(error)
            raise PaigowError("unreadable-file", f"Can't open {root} as a folder: {cause}.") from None
        self.root = real(root)

    def directories(self) -> list[Path]:
        try:
            inside = sorted(path for path in self.root.iterdir() if not path.name.startswith("."))
            return [self.root, *(path for path in inside if path.is_dir() and not path.is_symlink())]
        except OSError as error:
            raise PaigowError("unreadable-file", f"Can't read {self.root}: {cause_of(error)}.") from None

    def directory(self, key: str) -> Path:
        for path in self.directories():
            if self.key_of(path) == key:
                return path
        raise PaigowError("not-found", f"There is no folder {quote(key)} here.")

    def path_of(self, key: str) -> Path:
        """The path for a key, which is always inside this folder. The file need not exist."""
        parent, _, name = key.rpartition("/")
        if not name.lower().endswith(SUFFIXES) or Path(name).name != name or not name.isprintable():
            raise PaigowError("not-found", f"There is no ruleset {quote(key)} here.")
        return self.directory(parent or ".") / name

    def key_of(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def source(self, path: Path) -> RulesetText:
        return RulesetText(self.key_of(path), read_bytes(path), path.parent)

    def families(self, now: datetime) -> list[Family]:
        return [family for path in self.directories() for family in self.families_in(path, now)]

    def families_in(self, directory: Path, now: datetime) -> list[Family]:
        try:
            paths, skipped = ruleset_files(directory)
        except PaigowError as error:
            is_empty = error.code == "missing-file" and error.message.endswith(" file.")
            return [] if is_empty else [Family(directory.name, None, (), (error.message,))]
        files = [self._read_file(path) for path in paths]
        notes = tuple(map(_with_place, skipped))
        if any(file.ruleset and file.ruleset.effective for file in files):
            return [self._versions(directory, paths, files, notes, now)]
        groups = [tuple(group) for _, group in groupby(sorted(files, key=_name), key=_name)]
        return [Family(_title(group), None, group, notes if group is groups[0] else ()) for group in groups]

    def _read_file(self, path: Path) -> RulesetFile:
        try:
            ruleset, problems = read_once(self.source(path))
        except PaigowError as error:
            return RulesetFile(self.key_of(path), None, "broken", error.message)
        fault = next((_with_place(problem) for problem in problems if problem.severity == "error"), None)
        return RulesetFile(self.key_of(path), ruleset, "undated" if ruleset else "broken", fault)

    def _versions(
        self,
        directory: Path,
        paths: list[Path],
        files: list[RulesetFile],
        notes: tuple[str, ...],
        now: datetime,
    ) -> Family:
        rulesets = [file.ruleset for file in files if file.ruleset]
        try:
            if len(rulesets) < len(files):
                raise PaigowError("bad-ruleset", "While a file here is broken, no version is in force.")
            versions = Versions(directory, rulesets, paths, ())
        except PaigowError as error:
            unknown = [RulesetFile(f.key, f.ruleset, "unknown", None) if f.ruleset else f for f in files]
            return Family(_title(tuple(files)), None, tuple(unknown[::-1]), (error.message, *notes))
        started = versions.started(now)
        standings: list[Standing] = [
            "scheduled" if at > started else "past" if at < started else "in force"
            for at in range(1, len(versions.rulesets) + 1)
        ]
        dated = [RulesetFile(r.file, r, s, None) for r, s in zip(versions.rulesets, standings, strict=True)]
        bases = [RulesetFile(r.file, r, "base", None) for r in rulesets if not r.effective]
        doubts = (*notes, *map(_with_place, versions.doubts))
        title = versions.rulesets[max(started - 1, 0)].title
        return Family(title, self.key_of(directory), (*dated[::-1], *bases), doubts)


def files_in(directory: Path) -> list[Path]:
    with suppress(PaigowError):
        return ruleset_files(directory)[0]
    return []


def read_once(source: RulesetText) -> tuple[LoadedRuleset | None, tuple[Problem, ...]]:
    """`read_ruleset` with a cache, which holds until the text or a file beside it changes."""
    neighbours = []
    for path in files_in(source.folder) if source.folder else ():
        with suppress(OSError):
            found = path.stat()
            neighbours.append((path, found.st_mtime_ns, found.st_ctime_ns, found.st_size))
    return _read(source, tuple(neighbours))


@lru_cache(maxsize=32)
def _read(source: RulesetText, _: object) -> tuple[LoadedRuleset | None, tuple[Problem, ...]]:
    return read_ruleset(source)


def _with_place(problem: Problem) -> str:
    return prefixed(f"{position(problem)}: ", problem.message)


def _name(file: RulesetFile) -> str:
    return file.ruleset.identity.id if file.ruleset else file.key


def _title(files: tuple[RulesetFile, ...]) -> str:
    return next((file.ruleset.title for file in reversed(files) if file.ruleset), files[0].key)
