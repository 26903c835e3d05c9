"""A folder of a ruleset's versions, and which of them is in force when."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from datetime import UTC, date, datetime
from itertools import pairwise
from pathlib import Path

from ..files import cause_of
from ..problems import PaigowError
from ..times import parse_time, show_time
from .rulebook import Rulebook, load_file
from .shelf import SUFFIXES, Reference, find, real

Moment = str | date | None


class Versions:
    """Rulebooks in the order in which they came into force."""

    def __init__(self, folder: Path, rulebooks: Sequence[Rulebook], paths: Sequence[Path]) -> None:
        self.folder = folder
        dated = []
        for rulebook, path in zip(rulebooks, paths, strict=True):
            if rulebook.effective:
                dated.append((rulebook.effective, rulebook))
            elif not any(real(path) in other.files for other in rulebooks if other is not rulebook):
                # A file with no date is welcome only as a base that the versions extend.
                message = f"{rulebook.file} has no 'effective' time, so it has no place among the versions."
                raise PaigowError("undated-version", f"{message} Add one, such as 'effective: 2026-01-01'.")
        zone = next((start.tzinfo for start, _ in dated if start.tzinfo), None)
        dated = [(start.replace(tzinfo=start.tzinfo or zone), rulebook) for start, rulebook in dated]
        dated.sort(key=lambda version: _instant(version[0]))
        for (start, earlier), (following, later) in pairwise(dated):
            if _instant(start) == _instant(following):
                raise PaigowError(
                    "same-effective",
                    f"{earlier.file} and {later.file} both take effect at {show_time(start)}. "
                    "Give each version its own 'effective' time.",
                )
        self.rulebooks = [rulebook for _, rulebook in dated]
        self._first = dated[0][0]
        self._instants = [_instant(start) for start, _ in dated]
        self._clock_times = [start.replace(tzinfo=None) for start, _ in dated]

    def started(self, moment: datetime) -> int:
        """How many versions have taken effect. A time with no zone is read in the zone of the other."""
        if moment.tzinfo is None:
            return bisect_right(self._clock_times, moment)
        return bisect_right(self._instants, moment if self._first.tzinfo else moment.replace(tzinfo=None))

    def index_at(self, moment: datetime) -> int:
        if started := self.started(moment):
            return started - 1
        raise PaigowError(
            "before-first-version",
            f"No version in {self.folder} was in force at {show_time(moment)}: "
            f"the first, {self.rulebooks[0].label}, takes effect at {show_time(self._first)}.",
        )

    def at(self, moment: Moment) -> Rulebook:
        return self.rulebooks[self.index_at(moment_of(moment))]


def _instant(moment: datetime) -> datetime:
    return moment.astimezone(UTC) if moment.tzinfo else moment


def moment_of(moment: Moment) -> datetime:
    if moment is None:
        return datetime.now().astimezone().replace(microsecond=0)
    return moment if isinstance(moment, datetime) else parse_time(str(moment))


def version_files(folder: Path) -> list[Path]:
    try:
        found = sorted(path for path in folder.iterdir() if path.suffix.lower() in SUFFIXES)
    except OSError as error:
        raise PaigowError("unreadable-file", f"Can't read {folder}: {cause_of(error)}.") from None
    # Editors and file managers leave hidden copies and lock files beside the real ones.
    paths = [path for path in found if not path.name.startswith((".", "~"))]
    if not paths:
        raise PaigowError("missing-file", f"The folder {folder} has no .yaml or .yml file.")
    return paths


def load_all(reference: Reference) -> Rulebook | Versions:
    """Load a shipped id, a file, or every version in a folder."""
    path = find(reference)
    if not path.is_dir():
        return load_file(path)
    paths = version_files(path)
    return Versions(path, [load_file(version) for version in paths], paths)


def load_rulebook(reference: Reference, at: Moment = None) -> Rulebook:
    """From a folder, this is the version in force `at` a time."""
    moment, loaded = moment_of(at), load_all(reference)
    return loaded.at(moment) if isinstance(loaded, Versions) else loaded
