"""A folder of a ruleset's versions, and which of them is in force when."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, date, datetime
from itertools import pairwise
from pathlib import Path

from ..problems import PaigowError, Problem
from ..times import parse_time, show_time
from .folders import ruleset_files
from .loading import LoadedRuleset, load_one, unclear_start
from .lookup import Reference, find, real

Moment = str | date | None


class Versions:
    """Rulesets in the order in which they came into force."""

    def __init__(
        self,
        folder: Path,
        rulesets: Sequence[LoadedRuleset],
        paths: Sequence[Path],
        skipped: Sequence[Problem],
    ) -> None:
        self.folder = folder
        dated = []
        for ruleset, path in zip(rulesets, paths, strict=True):
            if ruleset.effective:
                dated.append((ruleset.effective, ruleset))
            elif not any(real(path) in other.files for other in rulesets if other is not ruleset):
                # A file with no date is welcome only as a base that the versions extend.
                message = f"{ruleset.file} has no 'effective' time, so it has no place among the versions."
                raise PaigowError("undated-version", f"{message} Add one, such as 'effective: 2026-01-01'.")
        zone = next((start.tzinfo for start, _ in dated if start.tzinfo), None)
        dated = [(start.replace(tzinfo=start.tzinfo or zone), ruleset) for start, ruleset in dated]
        dated.sort(key=lambda version: _instant(version[0]))
        for (start, earlier), (following, later) in pairwise(dated):
            if _instant(start) == _instant(following):
                raise PaigowError(
                    "same-effective",
                    f"{earlier.file} and {later.file} both take effect at {show_time(start)}. "
                    "Give each version its own 'effective' time.",
                )
        self.rulesets = [ruleset for _, ruleset in dated]
        unclear = [problem for start, ruleset in dated for problem in unclear_start(ruleset.document, start)]
        self.doubts = (*skipped, *unclear)
        """Reasons why another version may be in force than their author thinks."""
        self._first = dated[0][0]
        self._instants = [_instant(start) for start, _ in dated]
        self.clock_times = [start.replace(tzinfo=None) for start, _ in dated]

    def started(self, moment: datetime) -> int:
        """How many versions have taken effect. A time with no zone is read in the zone of the other."""
        if moment.tzinfo is None:
            return bisect_right(self.clock_times, moment)
        return bisect_right(self._instants, moment if self._first.tzinfo else moment.replace(tzinfo=None))

    def before_the_first(self, moment: datetime) -> PaigowError:
        return PaigowError(
            "before-first-version",
            f"No version in {self.folder} was in force at {show_time(moment)}: "
            f"the first, {self.rulesets[0].label}, takes effect at {show_time(self._first)}.",
        )

    def at(self, when: Moment) -> LoadedRuleset:
        moment = moment_of(when)
        if not (started := self.started(moment)):
            raise self.before_the_first(moment)
        ruleset = self.rulesets[started - 1]
        return replace(ruleset, doubts=tuple(dict.fromkeys((*self.doubts, *ruleset.doubts))))


def _instant(moment: datetime) -> datetime:
    return moment.astimezone(UTC) if moment.tzinfo else moment


def moment_of(moment: Moment) -> datetime:
    if moment is None:
        return datetime.now().astimezone().replace(microsecond=0)
    return moment if isinstance(moment, datetime) else parse_time(str(moment))


def load_all(reference: Reference, *, encoding: str | None = None) -> LoadedRuleset | Versions:
    """Load a shipped id, a file, a stream, or every version in a folder.

    `encoding` is that of each file that isn't Unicode, parents included.
    """
    found = find(reference)
    if not (isinstance(found, Path) and found.is_dir()):
        return load_one(found, encoding=encoding)
    paths, skipped = ruleset_files(found)
    return Versions(found, [load_one(path, encoding=encoding) for path in paths], paths, skipped)


def each_of(rules: LoadedRuleset | Versions) -> list[LoadedRuleset]:
    return rules.rulesets if isinstance(rules, Versions) else [rules]


def load_ruleset(reference: Reference, at: Moment = None, *, encoding: str | None = None) -> LoadedRuleset:
    """From a folder, this is the version in force `at` a time."""
    moment, loaded = moment_of(at), load_all(reference, encoding=encoding)
    return loaded.at(moment) if isinstance(loaded, Versions) else loaded
