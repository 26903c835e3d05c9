"""A folder of a ruleset's versions, and which of them is in force when."""

from __future__ import annotations

import os
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Literal

from ..files import decode
from ..problems import Message, PaigowError, Problem, Remedy, listing, quote
from ..times import parse_time, show_time
from .folders import files_in, refuse_a_group
from .history import HISTORY, RECEIPTS
from .loading import LoadedRuleset, load_one, unclear_start
from .lookup import Reference, RulesetText, VersionsOf, bytes_if_any, find
from .shelf import Shelf
from .tampering import Inspection, as_doubts

Moment = str | date | None

Standing = Literal["in force", "scheduled", "past", "withdrawn"]

NO_VERSION = -1


class Versions:
    """Dated rulesets, in the order of their `effective` times.

    Time is cut into periods, each of which begins when a version takes effect or is withdrawn. `holders` has
    the index of the ruleset that is in force in each, or NO_VERSION. From its withdrawal on, a version gives
    way to the latest before it that still stands.
    """

    def __init__(
        self, folder: Path, rulesets: Iterable[LoadedRuleset], doubts: Sequence[Problem] = ()
    ) -> None:
        self.folder = folder
        dated = [(ruleset.effective, ruleset) for ruleset in rulesets if ruleset.effective]
        self._zone = next((start.tzinfo for start, _ in dated if start.tzinfo), None)
        dated = [(self.on_the_clock(start), ruleset) for start, ruleset in dated]
        dated.sort(key=lambda version: _instant(version[0]))
        self.rulesets = [ruleset for _, ruleset in dated]
        self.starts = [start for start, _ in dated]
        self.ids = sorted({ruleset.identity.id for ruleset in self.rulesets})
        self._start_instants = list(map(_instant, self.starts))
        self._withdrawn = [self._withdrawal_of(ruleset) for ruleset in self.rulesets]
        self._refuse_clashes()
        unclear = [problem for start, ruleset in dated for problem in unclear_start(ruleset.document, start)]
        self.doubts = (*doubts, *self._several_ids(), *unclear)
        """Reasons why another version may be in force than their author thinks."""
        changes = sorted([*self.starts, *filter(None, self._withdrawn)], key=_instant)
        self._instants = list(map(_instant, changes))
        self.clock_times = [change.replace(tzinfo=None) for change in changes]
        self.holders = list(map(self._holder_from, self._instants))

    def on_the_clock(self, moment: datetime) -> datetime:
        """A time that compares with the versions' own. One with no zone is read in the zone of the other."""
        return moment.replace(tzinfo=self._zone and (moment.tzinfo or self._zone))

    def period_of(self, moment: datetime) -> int:
        """How many periods have begun."""
        if moment.tzinfo is None:
            return bisect_right(self.clock_times, moment)
        return bisect_right(self._instants, self.on_the_clock(moment))

    def in_force(self, moment: datetime) -> int:
        """The index of the ruleset that is in force, or NO_VERSION."""
        return self.during(moment, moment)[0]

    def ruleset_at(self, moment: datetime) -> LoadedRuleset | None:
        index = self.in_force(moment)
        return None if index == NO_VERSION else self.rulesets[index]

    def during(self, start: datetime, end: datetime) -> list[int]:
        """What is in force from one time to another, in order."""
        return [NO_VERSION, *self.holders][self.period_of(start) : self.period_of(end) + 1]

    def has_begun(self, index: int, moment: datetime) -> bool:
        return self._start_instants[index] <= _instant(self.on_the_clock(moment))

    def is_withdrawn(self, index: int, moment: datetime) -> bool:
        return not self._stands(index, _instant(self.on_the_clock(moment)))

    def standing(self, index: int, now: datetime) -> Standing:
        if index == self.in_force(now):
            return "in force"
        if self.is_cancelled(index) or self.is_withdrawn(index, now):
            return "withdrawn"
        return "past" if self.has_begun(index, now) else "scheduled"

    def is_cancelled(self, index: int) -> bool:
        """Whether a version was withdrawn before it began, and so is never in force."""
        return not self._stands(index, self._start_instants[index])

    def none_in_force(self, moment: datetime) -> PaigowError:
        cause = f"the first, {self.rulesets[0].label}, takes effect at {show_time(self.starts[0])}"
        message = f"No version in {self.folder} was in force at {show_time(moment)}"
        if self.period_of(moment):
            return PaigowError("all-withdrawn", f"{message}: each that had begun by then was withdrawn.")
        return PaigowError("before-first-version", f"{message}: {cause}.")

    def at(self, when: Moment) -> LoadedRuleset:
        moment = moment_of(when)
        if (ruleset := self.ruleset_at(moment)) is None:
            raise self.none_in_force(moment)
        return replace(ruleset, doubts=tuple(dict.fromkeys((*self.doubts, *ruleset.doubts))))

    def _withdrawal_of(self, ruleset: LoadedRuleset) -> datetime | None:
        if not (ruleset.record and ruleset.record.withdrawal):
            return None
        moment = self.on_the_clock(parse_time(ruleset.record.withdrawal.effective))
        return moment.astimezone(self._zone) if self._zone else moment

    def _stands(self, index: int, instant: datetime) -> bool:
        withdrawn = self._withdrawn[index]
        return withdrawn is None or instant < _instant(withdrawn)

    def _holder_from(self, instant: datetime) -> int:
        begun = range(bisect_right(self._start_instants, instant))
        return next((index for index in reversed(begun) if self._stands(index, instant)), NO_VERSION)

    def _refuse_clashes(self) -> None:
        seen: dict[tuple[str, datetime], LoadedRuleset] = {}
        for index, (start, ruleset) in enumerate(zip(self.starts, self.rulesets, strict=True)):
            if self.is_cancelled(index):
                continue
            earlier = seen.setdefault((ruleset.identity.id, _instant(start)), ruleset)
            if earlier is not ruleset:
                raise PaigowError(
                    "same-effective",
                    f"{earlier.file} and {ruleset.file} both take effect at {show_time(start)}. "
                    "Give each version its own 'effective' time.",
                )

    def _several_ids(self) -> list[Problem]:
        if len(self.ids) < 2:
            return []
        cause = (
            f"This folder holds the versions of {listing(self.ids, 'and')}. They are taken as one ruleset's, "
            "so the wrong rules may apply."
        )
        message = Message(cause, Remedy("Choose one", "--id", tuple(self.ids)))
        return [Problem("several-ids", "warning", message, str(self.folder))]


def _instant(moment: datetime) -> datetime:
    return moment.astimezone(UTC) if moment.tzinfo else moment


def moment_of(moment: Moment) -> datetime:
    if moment is None:
        return datetime.now().astimezone().replace(microsecond=0)
    return moment if isinstance(moment, datetime) else parse_time(str(moment))


def in_order(shelf: Shelf, id: str) -> Versions:
    """One ruleset's versions, if it has any, whatever else is wrong in their folder."""
    return Versions(shelf.folder, shelf.of(id).values())


def versions_in(shelf: Shelf, id: str | None = None) -> Versions:
    """A folder's versions as every command takes them, with its faults as doubts."""
    for error in filter(None, (shelf.why_empty, *shelf.broken)):
        raise error
    folder, faults, rulesets = shelf.folder, shelf.faults, list(shelf.rulesets.values())
    chosen = rulesets if id is None else with_id(rulesets, id, folder)
    for name, ruleset in shelf.rulesets.items():
        # With no history to say what the versions are, a file with no date is welcome only as a base.
        if not (ruleset.effective or shelf.history or shelf.is_a_base(name)) and ruleset in chosen:
            raise _undated(ruleset)
    if not shelf.of(id):
        if faults:
            raise PaigowError(faults[0].code, f"No version is left in {folder}. {faults[0].message}")
        raise _undated(chosen[0])
    try:
        return Versions(folder, shelf.of(id).values(), (*as_doubts(faults), *shelf.skipped))
    except PaigowError as error:
        copies = [f"{each.file}: {each.message}" for each in shelf.skipped if each.code == "conflict-copy"]
        said = [f"{fault.file}: {fault.message}" for fault in faults]
        raise PaigowError(error.code, "\n".join([*copies, error.message, *said])) from None


def with_id(rulesets: Sequence[LoadedRuleset], id: str, folder: Path) -> list[LoadedRuleset]:
    if chosen := [ruleset for ruleset in rulesets if ruleset.identity.id == id]:
        return chosen
    ids = listing(sorted({ruleset.identity.id for ruleset in rulesets}), "and")
    raise PaigowError("unknown-id", f"No ruleset in {folder} has the id {quote(id)}. It holds {ids}.")


def require_id(ruleset: LoadedRuleset, id: str | None) -> LoadedRuleset:
    if id not in (None, ruleset.identity.id):
        message = f"The id {quote(str(id))} was asked for, but {ruleset.file} is {ruleset.label}."
        raise PaigowError("unknown-id", message)
    return ruleset


def _undated(ruleset: LoadedRuleset) -> PaigowError:
    message = f"{ruleset.file} has no 'effective' time, so it has no place among the versions."
    return PaigowError("undated-version", f"{message} Add one, such as 'effective: 2026-01-01'.")


def with_history(ruleset: LoadedRuleset, source: Path | RulesetText) -> LoadedRuleset:
    """A ruleset that was loaded alone, with its record and its folder's faults if it is a version there.

    A text counts as its file only while it says the same. Otherwise it is a draft.
    """
    if isinstance(source, Path):
        path = source
    elif source.folder:
        path = source.folder / Path(source.name).name
    else:
        return ruleset
    if not any(os.path.lexists(path.parent / name) for name in (HISTORY, RECEIPTS)):
        return ruleset
    if isinstance(source, RulesetText) and decode(source.data) != decode(bytes_if_any(path) or b""):
        return ruleset
    inspection = Inspection(path.parent, files_in(path.parent))
    recorded = inspection.with_record(ruleset, path.name)
    if not (recorded.record or ruleset.effective):
        return ruleset
    faults = as_doubts([*inspection.faults, *inspection.faults_of(ruleset, path.name)])
    return replace(recorded, doubts=(*faults, *ruleset.doubts))


def load_all(
    reference: Reference, *, encoding: str | None = None, id: str | None = None
) -> LoadedRuleset | Versions:
    """Load a shipped id, a file, a stream, or every version in a folder.

    `encoding` is that of each file that isn't Unicode, parents included. `id` chooses among a folder's
    rulesets, and a single one must have it.
    """
    found = find(reference)
    if not (isinstance(found, Path) and found.is_dir()):
        return require_id(with_history(load_one(found, encoding=encoding), found), id)
    refuse_a_group(found)
    return versions_in(Shelf(found, encoding), reference.id if isinstance(reference, VersionsOf) else id)


def each_of(rules: LoadedRuleset | Versions) -> list[LoadedRuleset]:
    return rules.rulesets if isinstance(rules, Versions) else [rules]


def load_ruleset(
    reference: Reference, at: Moment = None, *, encoding: str | None = None, id: str | None = None
) -> LoadedRuleset:
    """From a folder, this is the version in force `at` a time."""
    moment, loaded = moment_of(at), load_all(reference, encoding=encoding, id=id)
    return loaded.at(moment) if isinstance(loaded, Versions) else loaded
