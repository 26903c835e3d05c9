"""A casino's folder: the rulesets in it and in the folders just inside it, and which of them is in force."""

from __future__ import annotations

import os
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Literal

from ...files import cause_of
from ...problems import (
    PaigowError,
    Problem,
    Problems,
    RulesetError,
    cause_only,
    first_in_one_line,
    in_one_line,
    quote,
)
from ...ruleset.inherit import Resolver
from ...ruleset.loading import MOST_PROBLEMS, LoadedRuleset, read_with
from ...ruleset.lookup import SUFFIXES, RulesetText, bytes_if_any, read_bytes, real
from ...ruleset.shelf import Shelf
from ...ruleset.versions import Standing, Versions, versions_in

Reading = tuple[LoadedRuleset | None, tuple[Problem, ...]]


@dataclass(frozen=True)
class RulesetFile:
    """One file of the folder. `key` is its path from there, and `fault` its first error if it is broken.

    Its standing is "unknown" while a fault in the folder hides the order of the versions.
    """

    key: str
    ruleset: LoadedRuleset | None
    standing: Standing | Literal["base", "undated", "broken", "unknown"]
    fault: str | None = None


@dataclass(frozen=True)
class Family:
    """The versions of one ruleset, newest first.

    Where commands take them as such, `versions` is their folder; or in one that holds others too, FOLDER//ID.
    """

    title: str
    versions: str | None
    files: tuple[RulesetFile, ...]
    faults: tuple[str, ...]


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

    def load(self) -> LoadedRuleset:
        ruleset, problems = self.read()
        if ruleset is None:
            raise RulesetError(problems)
        return ruleset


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

    def load(self, path: Path) -> LoadedRuleset:
        """`load_once` for a file of the folder. Every file is remembered, however many there are."""
        source, loader = self.source(path), self._loaders.get(path)
        if loader is None or loader.source != source:
            loader = self._loaders[path] = Loader(source)
        return loader.load()

    def shelf(self, directory: Path) -> Shelf:
        return Shelf(directory, load=self.load)

    def families(self, now: datetime) -> list[Family]:
        return [family for path in self.directories() for family in self.families_in(path, now)]

    def families_in(self, directory: Path, now: datetime) -> list[Family]:
        shelf = self.shelf(directory)
        if error := shelf.why_empty:
            is_empty = error.code == "missing-file" and error.message.endswith(" file.")
            return [] if is_empty else [Family(directory.name, None, (), (error.message,))]
        files, notes = (
            [self._file(shelf, path) for path in shelf.paths],
            tuple(map(in_one_line, shelf.skipped)),
        )
        try:
            faults = tuple(map(in_one_line, shelf.inspection.faults))
            if shelf.versions and shelf.broken:
                cause = "While a file here is broken, no version is in force."
                return [_in_no_order(files, (cause, *faults, *notes))]
            if shelf.versions:
                return [self._family(shelf, id, files, now) for id in shelf.ids]
        except PaigowError as error:
            said = dict.fromkeys([*map(cause_only, notes), *error.message.splitlines()])
            return [_in_no_order(files, tuple(said))]
        notes += faults
        groups = [tuple(group) for _, group in groupby(sorted(files, key=_name), key=_name)]
        return [Family(_title(group), None, group, notes if group is groups[0] else ()) for group in groups]

    def _file(self, shelf: Shelf, path: Path) -> RulesetFile:
        """A file as it stands if it is not a version."""
        if error := shelf.errors.get(path.name):
            return RulesetFile(self.key_of(path), None, "broken", first_in_one_line(error))
        ruleset = shelf.rulesets[path.name]
        is_a_base = not ruleset.effective and shelf.is_a_base(path.name)
        return RulesetFile(self.key_of(path), ruleset, "base" if is_a_base else "undated")

    def _family(self, shelf: Shelf, id: str, files: list[RulesetFile], now: datetime) -> Family:
        """One ruleset's versions. The files that are no versions go with the first ruleset."""
        chosen = id if len(shelf.ids) > 1 else None
        versions = versions_in(shelf, chosen)
        own = files_of(versions, now)[::-1]
        if id == shelf.ids[0]:
            own += [file for file in files if not (file.ruleset and file.ruleset.effective)]
        title = (versions.ruleset_at(now) or versions.rulesets[0]).title
        key, doubts = self.key_of(shelf.folder), tuple(map(in_one_line, versions.doubts))
        if chosen:
            key += f"//{chosen}"
            doubts += ("This folder holds the versions of several rulesets, so commands need --id.",)
        return Family(title, key, tuple(own), doubts)


def files_of(versions: Versions, now: datetime) -> list[RulesetFile]:
    """Versions that a `Folder` has loaded, oldest first, each with its standing."""
    return [
        RulesetFile(each.file, each, versions.standing(at, now)) for at, each in enumerate(versions.rulesets)
    ]


def read_once(source: RulesetText) -> Reading:
    """`read_ruleset` with a cache of the latest texts, each kept until a file that it builds on changes."""
    return _loader(source).read()


def load_once(source: RulesetText) -> LoadedRuleset:
    """`load_one`, with the same cache."""
    return _loader(source).load()


_loader = lru_cache(maxsize=32)(Loader)


def _in_no_order(files: list[RulesetFile], faults: tuple[str, ...]) -> Family:
    unknown = [replace(file, standing="unknown") if file.ruleset else file for file in files]
    return Family(_title(tuple(files)), None, tuple(unknown[::-1]), faults)


def _name(file: RulesetFile) -> str:
    return file.ruleset.identity.id if file.ruleset else file.key


def _title(files: tuple[RulesetFile, ...]) -> str:
    return next((file.ruleset.title for file in reversed(files) if file.ruleset), files[0].key)
