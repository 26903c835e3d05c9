"""The ruleset files in a folder, and the files that look like rulesets but are not read."""

from __future__ import annotations

import re
from contextlib import suppress
from pathlib import Path

from ..files import cause_of, decode, reading
from ..problems import PaigowError, Problem
from .conflict_copies import conflict_copies
from .lookup import SUFFIXES

GROUP_MARKER = "paigow-group.txt"

_BACKUP = re.compile(r"(~|\.bak|\.orig)$", re.IGNORECASE)


def ruleset_files(folder: Path) -> tuple[list[Path], list[Problem]]:
    """The files to read, and a warning for each that may be meant but is not read, or is a stray copy."""
    try:
        # Editors and file managers leave hidden copies and lock files beside the real ones.
        found = sorted(path for path in folder.iterdir() if not path.name.startswith((".", "~")))
    except OSError as error:
        raise PaigowError("unreadable-file", f"Can't read {folder}: {cause_of(error)}.") from None
    paths = [path for path in found if path.suffix.lower() in SUFFIXES]
    read = set(paths)
    skipped = [path for path in found if _original(path) not in read and _may_be_a_ruleset(path)]
    cause = "looks like a ruleset, but is not read: its name must end in .yaml or .yml."
    if not paths:
        hint = f" {skipped[0].name} {cause}" if skipped else ""
        raise PaigowError("missing-file", f"The folder {folder} has no .yaml or .yml file.{hint}")
    unread = [Problem("skipped-file", "warning", f"This file {cause}", str(path)) for path in skipped]
    return paths, [*unread, *conflict_copies(found)]


def files_in(folder: Path) -> list[Path]:
    """The files to read, of which there may be none."""
    with suppress(PaigowError):
        return ruleset_files(folder)[0]
    return []


def is_a_group(folder: Path) -> bool:
    return (folder / GROUP_MARKER).is_file()


def refuse_a_group(folder: Path) -> None:
    """For work on a folder of versions, which a group's own folder never is."""
    if is_a_group(folder):
        message = (
            f"{folder} is a group's own folder, in which nothing is ever in force. Name a property's folder "
            "instead: each has its own versions and history, and is usually beside this one."
        )
        raise PaigowError("group-folder", message)


def _original(path: Path) -> Path:
    """The file that this is a backup of, or else the file itself."""
    return path.with_name(_BACKUP.sub("", path.name))


def _may_be_a_ruleset(path: Path) -> bool:
    if any(suffix.strip().lower() in SUFFIXES for suffix in path.suffixes):
        return True
    try:
        if not path.is_file():
            return False
        with reading(path) as stream:
            lines = decode(stream.read(8192)).splitlines()
    except (OSError, PaigowError):
        return False
    keys = [line.partition(":")[0] for line in lines if line[:1] not in ("", " ", "\t", "#", "-")]
    return "format" in keys and keys[0].isidentifier() and "id" in keys
