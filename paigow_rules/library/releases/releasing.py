"""Release a draft: seal it, check its place among the folder's versions, and write it with its entries."""

from __future__ import annotations

import os
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from ...editing.merging import merge_rulesets
from ...files import Decoder, decode
from ...problems import Message, PaigowError, Remedy, RulesetError, first_cause, listing, prefixed, quote
from ...ruleset.folders import refuse_a_group
from ...ruleset.history import Entry
from ...ruleset.loading import LoadedRuleset, load_one
from ...ruleset.lookup import RulesetText, display_name, read_bytes
from ...ruleset.shelf import Shelf
from ...ruleset.versions import Versions
from ...ruleset.writer import as_yaml
from ...times import show_time
from .entries import (
    Recorded,
    adoption_words,
    approval_of,
    backdating_words,
    checked_approval,
    entry_about,
    entry_of_file,
    faults_of,
    first_entries,
    lateness_words,
    time_given,
)
from .outlook import (
    Later,
    Outlook,
    comparison_words,
    early_words,
    lacking_words,
    origin_of,
    outlook_of,
    undoing_words,
)
from .recording import Author, record
from .sealing import Sealed, seal, shared_values

EVERY_LATER = "all"


@dataclass(frozen=True)
class NewVersion:
    """What the user gives for a release. With no `version`, it has the draft's own.

    An `approval` has `authority`, `reference` and `date`. `carry_into` has the versions, scheduled later,
    that get the draft's changes too; or EVERY_LATER. `made_from` is the name of the file that the draft began
    as, where the caller knows it.
    """

    version: str | None
    effective: str
    approval: Mapping[str, str] | None = None
    carry_into: Collection[str] = ()
    made_from: str | None = None


@dataclass(frozen=True)
class Step:
    """One file to write, and the entries that go in with it."""

    sealed: Sealed
    entries: tuple[Entry, ...]


@dataclass(frozen=True)
class Plan:
    """A release that has passed every check. The first step is the draft's; each other carries it forward."""

    shelf: Shelf
    steps: tuple[Step, ...]
    outlook: Outlook
    effects: tuple[str, ...]
    warnings: tuple[str, ...]

    @property
    def ruleset(self) -> LoadedRuleset:
        return self.steps[0].sealed.ruleset

    @property
    def files(self) -> list[Path]:
        return [self.shelf.folder / step.sealed.file.name for step in self.steps]


def plan_release(source: Path | RulesetText, shelf: Shelf, new: NewVersion, author: Author) -> Plan:
    """Check all that can be checked, and write nothing."""
    if isinstance(source, Path):
        source = RulesetText(display_name(source), read_bytes(source), source.parent)
    effective, encoding = time_given(new.effective, author.now), shelf.encoding
    approval = checked_approval(new.approval, author.now) if new.approval else None
    draft = load_one(source, encoding=encoding)
    refuse_a_group(shelf.folder)
    adopted, warnings = first_entries(shelf, author), list(faults_of(shelf))
    if draft.approval and not approval:
        approval, lapse = _own_approval(draft, shelf, author)
        warnings += lapse
    made_from = new.made_from or origin_of(shelf, draft, decode(source.data, Decoder(source.name, encoding)))
    sealed = seal(
        source,
        version=new.version,
        effective=show_time(effective),
        approval=approval,
        encoding=encoding,
        made_from={name: earlier for name, earlier in shelf.versions.items() if name == made_from},
    )
    _require_a_place(shelf, sealed)

    outlook = outlook_of(shelf, sealed.ruleset, effective, author.now, made_from)
    entries = [replace(_release_of(sealed, author), backdated=outlook.is_backdated)]
    effects = [*adoption_words(adopted), comparison_words(outlook)]
    warnings += [backdating_words(entries[0])] if outlook.is_backdated else []
    warnings += [doubt.message for doubt in sealed.ruleset.doubts if doubt.code == "unclear-time"]
    if approval:
        entries.append(approval_of(sealed.ruleset, sealed.file, approval, author))
        warnings += lateness_words(entries[-1], sealed.ruleset)
    warnings += [*_other_ids(shelf, sealed.ruleset), *undoing_words(outlook), *early_words(outlook)]

    steps, chosen = [Step(sealed, (*adopted, *entries))], _chosen(outlook, new.carry_into)
    for later in outlook.later:
        if later in chosen:
            steps.append(_carried(shelf, outlook, later, steps, author))
            effects.append(carrying_words(later, steps[-1].sealed.ruleset.label))
        elif later.lacks:
            remedy = None if later.has_begun else Remedy("Next time, carry a change forward", "--carry")
            warnings.append(Message(lacking_words(later), remedy))
    return Plan(shelf, tuple(steps), outlook, tuple(effects), tuple(warnings))


def carry_out(plan: Plan) -> Recorded:
    """Write each step whole or not at all, into a folder that is made if need be."""
    history = plan.shelf.history
    for at, step in enumerate(plan.steps):
        try:
            added = record(plan.shelf.folder, history, step.entries, step.sealed.file)
        except PaigowError as error:
            done = listing((file.name for file in plan.files[:at]), "and")
            message = prefixed(f"Only {done} could be released. " if at else "", error.message)
            raise PaigowError(error.code, message) from None
        history = replace(history, entries=(*history.entries, *added))
    return Recorded(history.entries[len(plan.shelf.history.entries) :], plan.effects, plan.warnings)


def free_version(version: str, taken: Collection[str]) -> str:
    """A version with its second number raised until it is not taken.

    >>> free_version("1.0.3", ["1.0.3", "1.1.0"])
    '1.2.0'
    """
    used = {other.casefold() for other in taken}
    while version.casefold() in used:
        parts = re.fullmatch(r"(\d+\.|.*?)(\d{1,9})(\.\d+)?", version)
        version = f"{parts[1]}{int(parts[2]) + 1}{'.0' if parts[3] else ''}" if parts else f"{version}-2"
    return version


def _release_of(sealed: Sealed, author: Author) -> Entry:
    assert sealed.ruleset.effective
    entry = entry_of_file(sealed.ruleset, sealed.file, "release", author)
    return replace(entry, effective=show_time(sealed.ruleset.effective), built_on=sealed.built_on)


def _own_approval(
    draft: LoadedRuleset, shelf: Shelf, author: Author
) -> tuple[dict[str, str] | None, list[str]]:
    """The approval that a draft has in its file, unless it was given for other rules or other words."""
    assert draft.approval
    given = f"The draft's approval ({draft.approval.authority}, {draft.approval.reference})"
    if not draft.approval_holds:
        return None, [f"{given} was for other rules, and is left out."]
    for other in shelf.versions.values():
        if other.approval == draft.approval and shared_values(other) != shared_values(draft):
            return None, [f"{given} was for {other.label}, whose words differ, and is left out."]
    return checked_approval(vars(draft.approval), author.now), []


def _require_a_place(shelf: Shelf, sealed: Sealed) -> None:
    id, version = sealed.ruleset.identity.id, sealed.ruleset.identity.version
    taken, path = shelf.taken(id), shelf.folder / sealed.file.name
    remedy = Remedy("Choose another", "--version", (free_version(version, [*taken, version]),))
    if other := taken.get(version.casefold()):
        raise PaigowError("file-exists", Message(f"{other} is version {version} already.", remedy))
    if os.path.lexists(path) or path.name in shelf.history.versions:
        cause = f"Version {version} would be written to {path}, and that name is taken."
        raise PaigowError("file-exists", Message(cause, remedy))
    Versions(shelf.folder, [*shelf.of(id).values(), sealed.ruleset])


def _other_ids(shelf: Shelf, ruleset: LoadedRuleset) -> list[str]:
    others = [id for id in shelf.ids if id != ruleset.identity.id]
    if not others:
        return []
    cause = f"The folder {shelf.folder} also holds the versions of {listing(others, 'and')}."
    return [Message(cause, Remedy("Other commands must be told which is meant,", "--id"))]


def _chosen(outlook: Outlook, wanted: Collection[str]) -> list[Later]:
    scheduled = {later.ruleset.identity.version: later for later in outlook.later if not later.has_begun}
    for version in wanted:
        if version != EVERY_LATER and version not in scheduled:
            known = f"Those are {listing(scheduled, 'and')}." if scheduled else "There is none."
            message = f"{quote(version)} is not among the versions that are scheduled after this one. {known}"
            raise PaigowError("unknown-version", message)
    return [
        later for version, later in scheduled.items() if later.lacks and {version, EVERY_LATER} & {*wanted}
    ]


def _carried(shelf: Shelf, outlook: Outlook, later: Later, steps: list[Step], author: Author) -> Step:
    """A later version with the draft's changes, as a new version in its place. The old one is withdrawn."""
    assert outlook.follows
    old, draft = later.ruleset, steps[0].sealed.ruleset
    refusal = f"The change can't be carried into {old.label}, so nothing was released. "
    if old.record and (old.record.is_altered or old.record.entry is None or old.record.withdrawal):
        raise PaigowError("not-carried", f"{refusal}It was altered, slipped in or withdrawn.")
    base, mine = (as_yaml(shared_values(ruleset)) for ruleset in (outlook.follows, draft))
    taken = [*shelf.taken(old.identity.id), *(step.sealed.ruleset.identity.version for step in steps)]
    try:
        theirs = seal(shelf.source(later.name), encoding=shelf.encoding).file
        merged = merge_rulesets(base, mine, theirs.data.decode())
        if merged.collisions:
            places = listing((collision.place for collision in merged.collisions[:5]), "and")
            raise PaigowError("not-carried", f"{refusal}Both change the same thing: {places}.")
        sealed = seal(
            RulesetText(later.name, merged.text.encode()),
            version=free_version(old.identity.version, taken),
            made_from={later.name: old, steps[0].sealed.file.name: draft},
        )
    except RulesetError as error:
        message = f"{refusal}Together they are not sound. {first_cause(error)}"
        raise PaigowError("not-carried", message) from None
    why = replace(author, reason=f"Carries the change of {draft.label} into {old.label}. {author.reason}")
    gone = entry_about(old, later.name, "withdrawal", why)
    return Step(sealed, (replace(gone, effective=gone.recorded), _release_of(sealed, why)))


def carrying_words(later: Later, heir: str) -> str:
    approval = " Its approval does not pass to the new one." if later.ruleset.approval else ""
    return f"{later.ruleset.label} is withdrawn, and {heir} has its place, with the change.{approval}"
