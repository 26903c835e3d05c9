"""A casino's folder: the rulesets in it and in the folders just inside it, and which of them is in force."""

from __future__ import annotations

import os
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Literal

from ...files import cause_of
from ...problems import PaigowError, Problems, cause_only, in_one_line, quote
from ...ruleset.folders import ruleset_files
from ...ruleset.inherit import Resolver
from ...ruleset.loading import MOST_PROBLEMS, LoadedRuleset, read_with
from ...ruleset.lookup import SUFFIXES, RulesetText, bytes_if_any, read_bytes, real
from ...ruleset.tampering import Inspection
from ...ruleset.versions import Versions, is_built_on, versions_in
from ..releases.shelf import Reading, Shelf

Standing = Literal["in force", "scheduled", "past", "withdrawn", "base", "undated", "broken", "unknown"]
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
    """The versions of one ruleset, newest first. `folder` is set where commands take it for them all.

    `id` is set where they must be told it too, since the folder holds the versions of several.
    """

    title: str
    folder: str | None
    files: tuple[RulesetFile, ...]
    faults: tuple[str, ...]
    id: str | None = None


class Loader:
    """Reads one text, and reads it again only if a file that it builds on has changed."""

    def __init__(self, source: RulesetText) -> None:
        self.source = source
        self._last: tuple[Reading, dict[Path, bytes | None]] | None = None

    def read(self) -> Reading:
        last = self._last
        if last is None or any(bytes_if_any(path) != data for path, data in last[1].items()):
            resolver = Resolver(Problems(MOST_PROBLEMS))
            self._last = last = read_with(resolver, self.source), resolver.neighbours
        return last[0]


class Folder:
    """The folder that the workbench was opened on. A key is a path from its root, with forward slashes."""

    def __init__(self, root: Path) -> None:
        try:
            root.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            cause = "it is a file; name the folder that it is in" if root.is_file() else cause_of(error)
            raise PaigowError("unreadable-file", f"Can't open {root} as a folder: {cause}.") from None
        self.root = real(root)
        self._loaders: dict[Path, Loader] = {}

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

    def shortened(self, message: str) -> str:
        """A message without this folder's path, or a remedy that is for the command line."""
        return cause_only(message).replace(f"{self.root}{os.sep}", "")

    def source(self, path: Path) -> RulesetText:
        return RulesetText(self.key_of(path), read_bytes(path), path.parent)

    def read(self, path: Path) -> Reading:
        """`read_once` for a file of the folder. Every file is remembered, however many there are."""
        source, loader = self.source(path), self._loaders.get(path)
        if loader is None or loader.source != source:
            loader = self._loaders[path] = Loader(source)
        return loader.read()

    def shelf(self, directory: Path) -> Shelf:
        return Shelf(directory, read=self.read)

    def families(self, now: datetime) -> list[Family]:
        return [family for path in self.directories() for family in self.families_in(path, now)]

    def families_in(self, directory: Path, now: datetime) -> list[Family]:
        try:
            paths, skipped = ruleset_files(directory)
        except PaigowError as error:
            is_empty = error.code == "missing-file" and error.message.endswith(" file.")
            return [] if is_empty else [Family(directory.name, None, (), (error.message,))]
        files = {path: self._read_file(path) for path in paths}
        notes = tuple(map(in_one_line, skipped))
        try:
            inspection = Inspection(directory, paths)
        except PaigowError as error:
            return [self._in_no_order(list(files.values()), (error.message, *notes))]
        if any(file.ruleset and file.ruleset.effective for file in files.values()):
            return self._versions(inspection, files, notes, now)
        notes += tuple(map(in_one_line, inspection.faults))
        groups = [tuple(group) for _, group in groupby(sorted(files.values(), key=_name), key=_name)]
        return [Family(_title(group), None, group, notes if group is groups[0] else ()) for group in groups]

    def _read_file(self, path: Path) -> RulesetFile:
        try:
            ruleset, problems = self.read(path)
        except PaigowError as error:
            return RulesetFile(self.key_of(path), None, "broken", error.message)
        fault = next((in_one_line(problem) for problem in problems if problem.severity == "error"), None)
        return RulesetFile(self.key_of(path), ruleset, "undated" if ruleset else "broken", fault)

    def _versions(
        self, inspection: Inspection, files: dict[Path, RulesetFile], notes: tuple[str, ...], now: datetime
    ) -> list[Family]:
        rulesets = {path: file.ruleset for path, file in files.items() if file.ruleset}
        ids = sorted({ruleset.identity.id for ruleset in rulesets.values() if ruleset.effective})
        try:
            if files.keys() - rulesets.keys() - inspection.drafts:
                faults = (*map(in_one_line, inspection.faults), *notes)
                cause = "While a file here is broken, no version is in force."
                return [self._in_no_order(list(files.values()), (cause, *faults))]
            each = [versions_in(inspection, rulesets, (), id if len(ids) > 1 else None) for id in ids]
        except PaigowError as error:
            return [self._in_no_order(list(files.values()), (*notes, error.message))]
        undated = [
            _undated(path, file, rulesets)
            for path, file in files.items()
            if not (file.ruleset and file.ruleset.effective)
        ]
        families = []
        for id, versions in zip(ids, each, strict=True):
            dated = [
                RulesetFile(ruleset.file, ruleset, standing, None)
                for ruleset, standing in zip(versions.rulesets, standings(versions, now), strict=True)
            ]
            title = versions.rulesets[max(versions.in_force(now), 0)].title
            own = (*dated[::-1], *(undated if id == ids[0] else ()))
            doubts = (*notes, *map(in_one_line, versions.doubts))
            if len(ids) > 1:
                doubts += ("This folder holds the versions of several rulesets, so commands need --id.",)
            families.append(
                Family(title, self.key_of(inspection.folder), own, doubts, id if len(ids) > 1 else None)
            )
        return families

    def _in_no_order(self, files: list[RulesetFile], faults: tuple[str, ...]) -> Family:
        unknown = [RulesetFile(f.key, f.ruleset, "unknown", None) if f.ruleset else f for f in files]
        return Family(_title(tuple(files)), None, tuple(unknown[::-1]), faults)


def standings(versions: Versions, now: datetime) -> list[Standing]:
    """Where each version stands now."""
    current = versions.in_force(now)

    def standing(index: int) -> Standing:
        if index == current:
            return "in force"
        if versions.is_withdrawn(index, now) or versions.is_cancelled(index):
            return "withdrawn"
        return "past" if versions.has_begun(index, now) else "scheduled"

    return list(map(standing, range(len(versions.rulesets))))


def read_once(source: RulesetText) -> Reading:
    """`read_ruleset` with a cache of the latest texts, each kept until a file that it builds on changes."""
    return _loader(source).read()


_loader = lru_cache(maxsize=32)(Loader)


def _undated(path: Path, file: RulesetFile, rulesets: dict[Path, LoadedRuleset]) -> RulesetFile:
    is_a_base = file.ruleset and is_built_on(path, rulesets)
    return RulesetFile(file.key, file.ruleset, "base", None) if is_a_base else file


def _name(file: RulesetFile) -> str:
    return file.ruleset.identity.id if file.ruleset else file.key


def _title(files: tuple[RulesetFile, ...]) -> str:
    return next((file.ruleset.title for file in reversed(files) if file.ruleset), files[0].key)
