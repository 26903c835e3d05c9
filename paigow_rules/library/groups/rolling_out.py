"""Release the shared way to the properties that are chosen, or release one property's own exceptions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from ...editing.differences import readable_values
from ...editing.merging import merge_rulesets
from ...editing.rewriting import rewrite
from ...files import decode
from ...problems import PaigowError, first_cause, listing, prefixed
from ...ruleset.folders import files_in
from ...ruleset.inherit import METADATA
from ...ruleset.loading import LoadedRuleset, load_one
from ...ruleset.lookup import RulesetText, read_bytes
from ...ruleset.writer import as_yaml
from ...saving import write_text
from ..releases.entries import time_given
from ..releases.outlook import Outlook, in_words, outlook_of
from ..releases.recording import Author
from ..releases.releasing import (
    EVERY_LATER,
    NewVersion,
    Plan,
    carry_out,
    free_version,
    plan_release,
)
from ..releases.sealing import shared_values, whole_values
from ..workspace.draft_store import DraftStore
from ..workspace.drafts import Draft
from ..workspace.marking import require_reviewed
from ..workspace.releasing import load_proved, require_ready
from .founding import exceptions_text
from .layout import Group, Property, exceptions_to


@dataclass(frozen=True)
class Order:
    """Who releases, why, and from when. With `carries`, later scheduled versions get the change too.

    What those versions change keeps their dates, unless the order `brings_forward`.
    """

    effective: str
    author: Author
    carries: bool = False
    brings_forward: bool = False


@dataclass(frozen=True)
class Edition:
    """A text of the shared way, and the file that it is or will be in."""

    path: Path
    text: str
    is_new: bool = False


@dataclass(frozen=True)
class Delivery:
    """One property's release, and the text of its exceptions once that is done."""

    member: Property
    plan: Plan
    exceptions: str


def plan_rollout(
    drafts: DraftStore, group: Group, draft: Draft | None, chosen: Sequence[str], order: Order
) -> tuple[Edition, list[Delivery]]:
    """Plan for the `chosen` properties to take a draft of the shared way, or with none the newest edition.

    A draft of a property's exceptions goes over the edition that they extend. One that is behind stays so.
    """
    if draft and (member := group.owner_of(draft)):
        _require_ready(drafts, draft)
        edition = _edition_in(drafts.folder.root / (member.shared or group.shared).file)
        return edition, [_delivery(drafts, member, draft.text, edition, order)]
    if not (chosen or draft):
        raise PaigowError("bad-value", "Choose a property to release to.")
    edition = _new_edition(drafts, group, draft) if draft else _edition_in(group.path)
    members = [group.property(id) for id in dict.fromkeys(chosen)]
    return edition, [
        _delivery(drafts, each, decode(read_bytes(each.path)), edition, order) for each in members
    ]


def roll_out(drafts: DraftStore, draft: Draft | None, edition: Edition, deliveries: list[Delivery]) -> None:
    """Each property is released whole or not at all. Those that a failure leaves out are simply behind."""
    if draft and edition.is_new:
        write_text(edition.path, edition.text, replace=False)
        drafts.files.drop(draft.key)
    released: list[Plan] = []
    for delivery in deliveries:
        plan, member = delivery.plan, delivery.member
        try:
            # Properties may share a folder, and so a history, which an earlier delivery has added to.
            if any(earlier.shelf.folder == member.directory for earlier in released):
                plan = _after_the_others(drafts, plan)
            carry_out(plan)
            released.append(plan)
            write_text(member.path, delivery.exceptions, replace=True)
        except PaigowError as error:
            done = listing((each.ruleset.label for each in released), "and") or "Nothing"
            message = prefixed(f"{done} could be released, and no more. ", error.message)
            raise PaigowError(error.code, message) from None
    if draft:
        drafts.files.drop(draft.key)


def _after_the_others(drafts: DraftStore, plan: Plan) -> Plan:
    """A plan against its folder's history as that is now. Any adoption of older versions has been done."""
    steps = (
        replace(step, entries=tuple(entry for entry in step.entries if entry.action != "adoption"))
        for step in plan.steps
    )
    return replace(plan, shelf=drafts.folder.shelf(plan.shelf.folder), steps=tuple(steps))


def _edition_in(path: Path) -> Edition:
    return Edition(path, decode(read_bytes(path)))


def _new_edition(drafts: DraftStore, group: Group, draft: Draft) -> Edition:
    if drafts.folder.root / draft.key != group.path:
        message = f"This draft is of an older edition, and would undo {group.shared.label}. Change that one."
        raise PaigowError("out-of-step", message)
    _require_ready(drafts, draft)
    id, names = group.shared.identity.id, [path.stem for path in files_in(group.path.parent)]
    taken = [group.shared.identity.version, *(name.removeprefix(f"{id}-") for name in names)]
    version = free_version(group.shared.identity.version, taken)
    values = readable_values(draft.text) | {"id": id, "version": version}
    if values.keys() & {"effective", "approval", "extends"}:
        message = "A shared way stands alone: take out its 'effective', 'approval' or 'extends', under Text."
        raise PaigowError("bad-value", message)
    return Edition(group.path.with_name(f"{id}-{version}.yaml"), rewrite(draft.text, values), is_new=True)


def _require_ready(drafts: DraftStore, draft: Draft) -> None:
    require_ready(drafts, draft)
    load_proved(drafts.source_of(draft))
    require_reviewed(drafts.marks(draft))


def _delivery(drafts: DraftStore, member: Property, text: str, edition: Edition, order: Order) -> Delivery:
    if member.fault:
        raise PaigowError("bad-ruleset", prefixed(f"{member.title}: ", member.fault))
    assert member.ruleset
    shelf, own = drafts.folder.shelf(member.directory), member.last or member.ruleset
    version = free_version(own.identity.version, shelf.taken(member.id))
    text = rewrite(
        text, readable_values(text) | {"id": member.id, "version": version, "extends": edition.path.name}
    )
    new = NewVersion(version, order.effective, carry_into=[EVERY_LATER] if order.carries else ())
    # A new edition is in no file until every check has passed, so the release is planned beside a copy.
    with TemporaryDirectory() as scratch:
        (copy := Path(scratch, edition.path.name)).write_text(edition.text, "utf-8", "replace")
        source = RulesetText(member.path.name, text.encode(errors="replace"), copy.parent)
        now, waiting = order.author.now, []
        try:
            ruleset = load_one(source)
            outlook = outlook_of(shelf, ruleset, time_given(order.effective, now), now, None)
            if not order.brings_forward and (waiting := _waiting_words(outlook)):
                source = replace(source, data=_without_scheduled(ruleset, outlook, copy).encode())
            record = _record_of_exceptions(load_one(copy), load_one(source)).encode(errors="replace")
            plan = plan_release(replace(source, data=record + source.data), shelf, new, order.author)
        except PaigowError as error:
            raise PaigowError(error.code, prefixed(f"{member.title}: ", first_cause(error))) from None
    if member.unreleased:
        warning = (
            f"Its exceptions don't give its last version, so this also changes: {in_words(member.unreleased)}"
        )
        plan = replace(plan, warnings=(*plan.warnings, warning))
    return Delivery(member, replace(plan, effects=(*plan.effects, *waiting)), text)


def _waiting_words(outlook: Outlook) -> list[str]:
    """What a release leaves to the versions that come after it."""
    if outlook.later and outlook.follows is None:
        first = outlook.later[0].ruleset.label
        message = (
            f"It has no version until {first} begins. Release after that, or choose to bring it forward."
        )
        raise PaigowError("bad-time", message)
    return [
        f"This waits until {later.ruleset.label} begins: {in_words(later.early)}"
        for later in outlook.later
        if later.early
    ]


def _without_scheduled(ruleset: LoadedRuleset, outlook: Outlook, edition: Path) -> str:
    """Exceptions that give the version that a ruleset follows, with only what the last version lacks too."""
    assert outlook.follows
    last, follows = (as_yaml(shared_values(each)) for each in (outlook.later[-1].ruleset, outlook.follows))
    merged = merge_rulesets(last, follows, as_yaml(whole_values(ruleset))).text
    head = {key: value for key, value in readable_values(merged).items() if key in METADATA}
    return exceptions_text(
        head, edition, load_one(edition), load_one(RulesetText(ruleset.file, merged.encode()))
    )


def _record_of_exceptions(shared: LoadedRuleset, ruleset: LoadedRuleset) -> str:
    """Comments for the sealed version, which is flat and would not show what was the property's own."""
    places = exceptions_to(shared, ruleset) or ["None"]
    return "".join(f"# Exception to {shared.label}: {' '.join(place.split())}\n" for place in places)
