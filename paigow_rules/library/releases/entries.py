"""The entries that need no new file: adopting the versions that a folder has, approvals and withdrawals."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cache, partial

from ...problems import PaigowError, counted, first_in_one_line, in_one_line
from ...ruleset.history import Action, Entry, contents_digest
from ...ruleset.loading import LoadedRuleset, is_in_the_future
from ...ruleset.lookup import RulesetText
from ...ruleset.shelf import Shelf
from ...ruleset.versions import Versions, in_order
from ...times import parse_time, show_time
from .recording import Author, one_line, record, require_whole
from .sealing import citation_of, parents_of

# A time that is typed has no seconds, and takes a moment to send.
_GRACE = timedelta(minutes=2)


@dataclass(frozen=True)
class Recorded:
    """The entries that were added, what they mean for the rules in force, and what else to know."""

    entries: tuple[Entry, ...]
    effects: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


def adopt(shelf: Shelf, author: Author) -> Recorded:
    """Put each version that the history lacks on record, as it is. No file is changed."""
    require_whole(shelf.history)
    if shelf.broken:
        cause = first_in_one_line(shelf.broken[0])
        raise PaigowError("bad-ruleset", f"Nothing was adopted, since a file can't be read. {cause}")
    entries = adoptions(shelf, author)
    if not entries:
        lack = "no version that its history lacks" if shelf.history else "no ruleset with an 'effective' time"
        raise PaigowError("nothing-to-adopt", f"{shelf.folder} has {lack}, so nothing was adopted.")
    for id in {entry.id for entry in entries}:
        in_order(shelf, id)
    effect = "The history vouches for what was adopted from now on, and knows nothing of its past."
    late = [backdating_words(entry) for entry in entries if entry.backdated]
    return Recorded(record(shelf.folder, shelf.history, entries), (effect,), tuple(late))


def approve(
    shelf: Shelf, version: str, approval: Mapping[str, str], author: Author, *, id: str | None = None
) -> Recorded:
    """Record an approval of a version, which may be in force already. Its file is not changed."""
    name = shelf.named(version, id)
    ruleset, before = _as_recorded(shelf, name), first_entries(shelf, author)
    if ruleset.record and ruleset.record.withdrawal:
        raise PaigowError("withdrawn", f"{ruleset.label} was withdrawn, so it can't be approved.")
    entry = approval_of(ruleset, shelf.source(name), approval, author)
    entries = record(shelf.folder, shelf.history, [*before, entry])
    return Recorded(entries, adoption_words(before), (*lateness_words(entry, ruleset), *faults_of(shelf)))


def withdraw(
    shelf: Shelf, version: str, author: Author, *, effective: str | None = None, id: str | None = None
) -> Recorded:
    """Take a version out of use from now, or from a later time. Until then it stays as it was."""
    name = shelf.named(version, id)
    ruleset, before = shelf.versions[name], first_entries(shelf, author)
    if ruleset.record and ruleset.record.entry is None:
        _as_recorded(shelf, name)
    if ruleset.record and (earlier := ruleset.record.withdrawal):
        raise PaigowError("withdrawn", f"{ruleset.label} was withdrawn already, in entry {earlier.number}.")
    versions = in_order(shelf, ruleset.identity.id)
    now = author.now.replace(microsecond=0)
    moment = now if effective is None else time_given(effective, now)
    if is_past(moment, now, versions):
        message = (
            f"{show_time(moment)} has passed, and a withdrawal never changes the past. Leave the time out."
        )
        raise PaigowError("bad-time", message)
    moment = now if is_past(moment, now + _GRACE, versions) else moment
    entry = replace(entry_about(ruleset, name, "withdrawal", author), effective=show_time(moment))
    entries = record(shelf.folder, shelf.history, [*before, entry])
    effects = (*adoption_words(before), _withdrawal_words(versions, ruleset, moment))
    return Recorded(entries, effects, faults_of(shelf))


def time_given(text: str, now: datetime) -> datetime:
    """A typed time. "now" is read off this computer's clock."""
    return now.replace(microsecond=0) if text.strip().casefold() == "now" else parse_time(text.strip())


def is_past(moment: datetime, now: datetime, versions: Versions | None = None) -> bool:
    """A time with no zone is on the clock of the versions, or else of this computer."""
    if moment.tzinfo is None and versions:
        moment = versions.on_the_clock(moment)
    return moment + _GRACE < (now if moment.tzinfo else now.replace(tzinfo=None))


def entry_about(ruleset: LoadedRuleset, name: str, action: Action, author: Author) -> Entry:
    """An entry with the fields that all have. It gets its number and digests when it is recorded."""
    by = one_line(author.by, "The history needs the name of whoever does this.")
    reason = one_line(author.reason, "The history needs the reason for this.")
    if name != one_line(name, "A file needs a name."):
        raise PaigowError("bad-value", f"Rename {name}: a history can't hold a name with such spaces.")
    identity, recorded = ruleset.identity, show_time(author.now.replace(microsecond=0))
    return Entry(0, action, identity.id, identity.version, name, recorded, by, reason)


def entry_of_file(ruleset: LoadedRuleset, file: RulesetText, action: Action, author: Author) -> Entry:
    """An entry that vouches for a version's file as it is."""
    entry = entry_about(ruleset, file.name, action, author)
    return replace(entry, fingerprint=ruleset.identity.fingerprint, contents=contents_digest(file.data))


def checked_approval(given: Mapping[str, str], now: datetime) -> dict[str, str]:
    lack = "An approval needs who gave it, its reference and its date."
    approval = {key: one_line(given.get(key, ""), lack) for key in ("authority", "reference", "date")}
    if is_in_the_future(day := parse_time(approval["date"]).date(), now.date()):
        raise PaigowError("future-approval", f"The approval is dated {day}, which has not come yet.")
    return approval


def approval_of(ruleset: LoadedRuleset, file: RulesetText, given: Mapping[str, str], author: Author) -> Entry:
    authority, reference, day = checked_approval(given, author.now).values()
    entry = entry_of_file(ruleset, file, "approval", author)
    return replace(entry, authority=authority, reference=reference, approved=day)


def adoptions(shelf: Shelf, author: Author) -> list[Entry]:
    """An entry for each version that the history lacks. One that joins a history late is backdated."""
    entries, cite = [], cache(partial(citation_of, encoding=shelf.encoding))
    for name, ruleset in shelf.versions.items():
        if name not in shelf.history.versions and ruleset.effective:
            source = shelf.source(name)
            entry = replace(
                entry_of_file(ruleset, source, "adoption", author),
                effective=show_time(ruleset.effective),
                backdated=bool(shelf.history) and is_past(ruleset.effective, author.now),
                built_on=tuple(map(cite, parents_of(ruleset, source))),
                resolved=ruleset.resolved_digest,
            )
            entries.append(entry)
    return sorted(entries, key=lambda entry: entry.effective)


def first_entries(shelf: Shelf, author: Author) -> list[Entry]:
    """What must go ahead of a new entry: in a folder with no history, the adoption of its versions."""
    require_whole(shelf.history)
    for fault in shelf.faults:
        if fault.code == "no-history":
            raise PaigowError(fault.code, fault.message)
    reason = "It was in the folder when the history began."
    return [] if shelf.history else adoptions(shelf, replace(author, reason=reason))


def adoption_words(entries: Sequence[Entry]) -> tuple[str, ...]:
    words = f"The folder had no history. It now has one, which adopts its {counted(len(entries), 'version')}."
    return (words,) if entries else ()


def backdating_words(entry: Entry) -> str:
    return (
        f"{entry.label} is backdated to {entry.effective}. Audits will hold the rounds since then to it, "
        "and its papers will say so, with the reason."
    )


def lateness_words(approval: Entry, ruleset: LoadedRuleset) -> list[str]:
    day = parse_time(approval.approved).date()
    if not (ruleset.effective and ruleset.effective.date() < day):
        return []
    return [f"{ruleset.label} took effect on {ruleset.effective.date()}, before its approval of {day}."]


def faults_of(shelf: Shelf) -> tuple[str, ...]:
    broken = [f"A file of this folder can't be read. {first_in_one_line(error)}" for error in shelf.broken]
    return (*map(in_one_line, shelf.faults), *broken)


def _as_recorded(shelf: Shelf, name: str) -> LoadedRuleset:
    """A version, unless it differs from what the history has."""
    for fault in shelf.faults:
        if fault.file == str(shelf.folder / name):
            raise PaigowError(fault.code, f"Nothing was recorded. {in_one_line(fault)}")
    return shelf.versions[name]


def _withdrawal_words(versions: Versions, ruleset: LoadedRuleset, moment: datetime) -> str:
    index, time = versions.rulesets.index(ruleset), show_time(moment)
    if not versions.has_begun(index, moment):
        return f"{ruleset.label} will never come into force."
    if versions.in_force(moment) != index:
        return f"{ruleset.label} is no longer in force at {time}, and will not be again."
    others = [other for other in versions.rulesets if other is not ruleset]
    heir = Versions(versions.folder, others).ruleset_at(moment)
    then = f"{heir.label} is in force again" if heir else "no version is in force"
    return f"From {time}, {then}. Rounds before then still go by {ruleset.label}."
