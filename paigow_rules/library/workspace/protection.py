"""Why a file may not be written over: it, or one that builds on it, is released, approved or in force."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import cache
from pathlib import Path

from ...files import decode
from ...problems import PaigowError, Problems, TooManyProblems
from ...ruleset.folders import files_in
from ...ruleset.history import read_history
from ...ruleset.inherit import Resolver
from ...ruleset.loading import MOST_PROBLEMS, LoadedRuleset
from ...ruleset.lookup import read_bytes, real
from ...times import show_time
from .folder import Folder, RulesetFile

_DATED_OR_APPROVED = re.compile(r"""(?:^|[{,]\s*)["']?(approval|effective)["']?\s*:""", re.MULTILINE)


def why_protected(folder: Folder, path: Path, now: datetime) -> str | None:
    """The reason as a sentence, or None if the file may be written over."""

    @cache
    def files_of(directory: Path) -> dict[str, RulesetFile]:
        return {file.key: file for family in folder.families_in(directory, now) for file in family.files}

    def reason_of(path: Path) -> str | None:
        own = _own_reason(path, files_of(path.parent).get(folder.key_of(path)), now)
        return own or ("is in the history" if _is_recorded(path) else None)

    if path.is_symlink() or real(path).parent != path.parent:
        return "This file is a link to another place."
    if reason := reason_of(path):
        return f"This version {reason}."
    for other, is_certain in _possible_children(folder, path):
        if reason := reason_of(other):
            relation = "builds on this file" if is_certain else "is broken, so it may build on this file"
            return f"{_name_from(path, other, folder)} {relation}, and {reason}."
    return None


def why_not_dated_so(folder: Folder, path: Path, ruleset: LoadedRuleset, now: datetime) -> str | None:
    """Why a draft with this `effective` time must be released, and not just saved over its file."""
    if ruleset.effective is None:
        return None
    shelf = folder.shelf(path.parent)
    # A time with no zone is read in the zone of the other versions.
    zones = (each.effective.tzinfo for each in shelf.versions.values() if each.effective)
    zone = next(filter(None, zones), now.tzinfo)
    if ruleset.effective.replace(tzinfo=ruleset.effective.tzinfo or zone) <= now:
        return (
            f"The draft takes effect at {show_time(ruleset.effective)}, which has passed. That would change "
            "which rules were in force, and needs a reason in the history."
        )
    if shelf.history:
        return "The draft has an effective time, and this folder's versions all go through its history."
    return None


def built_on(folder: Folder, path: Path) -> list[str]:
    """The names of the files that take rules from this one, directly or through others."""
    children = _possible_children(folder, path)
    return [_name_from(path, other, folder) for other, is_certain in children if is_certain]


def _is_recorded(path: Path) -> bool:
    try:
        return path.name in read_history(path.parent).versions
    except PaigowError:
        return True


def _own_reason(path: Path, file: RulesetFile | None, now: datetime) -> str | None:
    """What protects a file for its own sake. One that is broken is judged by its text."""
    if file is None or file.ruleset is None:
        with suppress(PaigowError):
            if _DATED_OR_APPROVED.search(decode(read_bytes(path))):
                return "may be approved or in force"
        return None
    start = file.ruleset.effective
    if file.standing in ("in force", "past"):
        return "is in force" if file.standing == "in force" else "was in force"
    if file.standing == "withdrawn":
        return "was withdrawn"
    if file.ruleset.approval:
        return "is approved"
    return "may be in force" if file.standing == "unknown" and start and start.astimezone() <= now else None


def _possible_children(folder: Folder, path: Path) -> Iterator[tuple[Path, bool]]:
    """Each file that may take rules from this one, and whether the loader saw it do so."""
    for files in map(files_in, folder.directories()):
        # A parent is always beside its child, though it may be a link to a file in another folder.
        if not any(_is_same(path, file) for file in files):
            continue
        for other in files:
            if other == path:
                continue
            parents, are_all_known = _parents_of(folder, other)
            if any(_is_same(path, file) for file in (other, *parents)):
                yield other, True
            elif not are_all_known:
                yield other, False


def _parents_of(folder: Folder, path: Path) -> tuple[frozenset[Path], bool]:
    """The files that the loader reaches from this one, and whether it could follow every reference."""
    with suppress(PaigowError):
        return folder.load(path).files, True
    resolver = Resolver(Problems(MOST_PROBLEMS))
    try:
        are_all_known = resolver.content(folder.source(path)) is not None
    except (PaigowError, TooManyProblems):
        are_all_known = False
    return resolver.files_read, are_all_known


def _is_same(path: Path, other: Path) -> bool:
    try:
        return path.samefile(other)
    except OSError:
        return False


def _name_from(path: Path, other: Path, folder: Folder) -> str:
    return other.name if other.parent == path.parent else folder.key_of(other)
