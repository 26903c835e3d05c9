"""The copies that a sync tool leaves when two computers change one file, known by their names."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from ..files import decode, reading
from ..problems import PaigowError, Problem
from .lookup import SUFFIXES

_CONFLICT = "conflict|konflikt|conflit|衝突|冲突|xung đột"
_CERTAIN = {
    r"(.+)\.sync-conflict-\d{8}-\d{6}(-\w+)?": "a conflict copy that Syncthing made",
    r"(.+)_conflict-\d{8}-\d{6}": "a conflict copy that Nextcloud or ownCloud made",
    rf"(.+?) ?[(\[][^(]*(?i:{_CONFLICT}).*[)\]]( \(\d+\))?": (
        "a conflict copy that Dropbox, Nextcloud or another sync tool made"
    ),
}
# People choose such names too, so these count only where the copy has its original's id and version.
_LIKELY = {
    r"(.+) - (Copy|複製|副本|Bản sao)( \(\d+\))?": "a copy that Windows made",
    r"(.+) copy( \d+)?": "a copy that a Mac made",
    r"Copy of (.+)": "a copy that Google Drive made",
    r"(.+?) ?\(\d+\)": "a conflict copy that Google Drive made, or a second download",
    r"(.+) \d{1,2}": "a conflict copy that iCloud made",
}
_COMPUTER = re.compile(r"(?=-[A-Z][\w’' -]*$)")
_ONEDRIVE = "a conflict copy that OneDrive made"
_LABEL = re.compile(r"^(?:id|version):.*", re.MULTILINE)


def conflict_copies(paths: Sequence[Path]) -> list[Problem]:
    """A warning for each of a folder's files that is a copy of a ruleset, or of a history, beside it."""
    names = {path.name for path in paths}
    return [
        Problem("conflict-copy", "warning", f"This file {words}", str(path))
        for path in paths
        if (words := _words_for(path, names))
    ]


def _words_for(path: Path, names: set[str]) -> str | None:
    is_a_ruleset = path.suffix.lower() in SUFFIXES
    if not (is_a_ruleset or path.name.startswith("paigow-")):
        return None
    advice = "Compare the two, keep what is right, and move the copy out of the folder."
    for pattern, kind in _CERTAIN.items():
        if found := re.fullmatch(pattern, path.stem):
            return f"is {kind}, of {found[1]}{path.suffix}. {advice}"
    stems = [
        (found[1], kind) for pattern, kind in _LIKELY.items() if (found := re.fullmatch(pattern, path.stem))
    ]
    stems += [(path.stem[: dash.start()], _ONEDRIVE) for dash in _COMPUTER.finditer(path.stem)]
    for stem, kind in stems:
        name = stem + path.suffix
        if name in names and (not is_a_ruleset or _label(path) == _label(path.with_name(name))):
            return f"looks like {kind}, of {name}. {advice}"
    return None


def _label(path: Path) -> list[str]:
    """The lines that give a file's id and version."""
    try:
        with reading(path) as stream:
            return [line.strip() for line in _LABEL.findall(decode(stream.read(8192)))]
    except PaigowError:
        return [path.name]
