"""Why a file may never be written over. One that is broken is judged by its text."""

from __future__ import annotations

import re
from datetime import datetime
from pathlib import Path

from ...files import decode
from ...problems import PaigowError
from ...ruleset.lookup import read_bytes, real
from .folder import Folder, files_in

_DATED_OR_APPROVED = re.compile(r"""(?:^|[{,]\s*)["']?(approval|effective)["']?\s*:""", re.MULTILINE)


def lock_of(folder: Folder, path: Path, now: datetime) -> str | None:
    """The reason as a sentence, or None."""
    if path.is_symlink() or real(path).parent != path.parent:
        return "This file is a link to another place."
    files = {file.key: file for family in folder.families_in(path.parent, now) for file in family.files}

    def own_lock(other: Path) -> str | None:
        file = files.get(folder.key_of(other))
        if file is None or file.ruleset is None:
            return "may be approved or in force" if _DATED_OR_APPROVED.search(_text(other)) else None
        start = file.ruleset.effective
        if file.standing in ("in force", "past"):
            return "is in force" if file.standing == "in force" else "was in force"
        if file.ruleset.approval:
            return "is approved"
        return (
            "may be in force" if file.standing == "unknown" and start and start.astimezone() <= now else None
        )

    if reason := own_lock(path):
        return f"This version {reason}."
    for other in built_on(path):
        if reason := own_lock(other):
            return f"{other.name} builds on this file, and {reason}."
    return None


def built_on(path: Path) -> list[Path]:
    """The files beside this one that take rules from it, at first hand or not."""
    texts, found = {other: _text(other) for other in files_in(path.parent)}, [path]
    for parent in found:
        named = re.compile(rf"""(extends|from)["']?\s*:\s*["'“‘]?{re.escape(parent.name)}""", re.IGNORECASE)
        found += [other for other, text in texts.items() if other not in found and named.search(text)]
    return found[1:]


def _text(path: Path) -> str:
    try:
        return decode(read_bytes(path))
    except PaigowError:
        return ""
