"""What the page is told about a group, and about a change to it. Every figure comes ready to show."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from ...engine.classes import hand_classes
from ...library.groups.effects import Effect, differing
from ...library.groups.layout import Group, Property, parent_named_in, read_group
from ...library.groups.rolling_out import Delivery
from ...library.workspace.draft_store import DraftStore
from ...library.workspace.drafts import Draft
from ...library.workspace.folder import Family
from ...problems import PaigowError, cause_only
from ...proof.difference import how_often
from ...proof.pay_tables import pay_table_changes
from ...reports import figures
from ...reports.builders.change import changed_topics
from ...reports.json.common import fields_json
from ...reports.json.text import Json
from ...ruleset.folders import is_a_group
from ...ruleset.loading import LoadedRuleset
from . import release_views


def part_in_a_group(drafts: DraftStore, draft: Draft) -> Json | None:
    """The group whose shared way, or whose property's exceptions, a draft is of."""
    directory = drafts.source_of(draft).folder
    if not (directory and is_a_group(directory)):
        return None
    return {"key": drafts.folder.key_of(directory), "is_shared": parent_named_in(draft.saved) is None}


def summaries(drafts: DraftStore, families: list[Family]) -> list[Json]:
    """Each group, for the first page. One that can't be read is left to show as plain files."""
    found = []
    for directory in filter(is_a_group, drafts.folder.directories()):
        try:
            group = read_group(drafts.folder, drafts.folder.key_of(directory), drafts.now(), families)
        except PaigowError:
            continue
        found.append(_summary(drafts, group))
    return found


def _summary(drafts: DraftStore, group: Group) -> Json:
    key = drafts.folder.key_of(group.path)
    return {
        "key": group.key,
        "title": group.shared.title,
        "shared": {
            "key": key,
            "version": group.shared.identity.version,
            "has_draft": _has_draft(drafts, key),
        },
        "faults": list(map(cause_only, group.faults)),
        "properties": [_property(drafts, member) for member in group.properties],
    }


def _property(drafts: DraftStore, member: Property) -> Json:
    key = drafts.folder.key_of(member.path)
    return {
        "id": member.id,
        "title": member.title,
        "key": key,
        "has_draft": _has_draft(drafts, key),
        "state": member.state,
        "is_behind": member.is_behind,
        "fault": member.fault and cause_only(member.fault),
        "doubts": list(map(cause_only, member.family.faults)) if member.family else [],
        "edition": member.shared and member.shared.identity.version,
        "in_force": next(map(release_views.version, member.versions("in force")), None),
        "scheduled": list(map(release_views.version, reversed(member.versions("scheduled")))),
        "exceptions": member.exceptions,
        "unreleased": list(map(fields_json, member.unreleased)),
    }


def _has_draft(drafts: DraftStore, key: str) -> bool:
    try:
        draft = drafts.files.get(key)
    except PaigowError:
        return True
    return bool(draft and draft.is_changed)


def compared(group: Group) -> dict[str, LoadedRuleset]:
    """What each property deals now, by its id. One with no version in force goes by what it will deal."""
    found = {}
    for member in group.properties:
        rulesets = [*(file.ruleset for file in member.versions("in force")), member.last, member.ruleset]
        if ruleset := next(filter(None, rulesets), None):
            found[member.id] = ruleset
    return found


def comparison(drafts: DraftStore, group: Group) -> Json:
    dealt = compared(group)
    games = [group.shared.game, *(ruleset.game for ruleset in dealt.values())]
    ways = {id: {"": _apart(group.shared, ruleset)} for id, ruleset in dealt.items()}
    for first, second in combinations(dealt, 2):
        ways[first][second] = ways[second][first] = _apart(dealt[first], dealt[second])
    return _summary(drafts, group) | {
        "topics": [
            {"name": name, "shared": shared, "at": dict(zip(dealt, words, strict=True))}
            for name, shared, *words in changed_topics(games)
        ],
        "pays": {id: _pays(group.shared, ruleset) for id, ruleset in dealt.items()},
        "ways": ways,
        "stamp": " ".join(f"{r.label} {r.identity.fingerprint}" for r in (group.shared, *dealt.values())),
    }


def _pays(shared: LoadedRuleset, ruleset: LoadedRuleset) -> list[str]:
    changes = pay_table_changes(shared.game, ruleset.game)
    return [f"{change.id}: {figures.pay_table_words(change)}" for change in changes]


def _apart(a: LoadedRuleset, b: LoadedRuleset) -> str:
    try:
        return how_often(hand_classes().hands_in(differing(a, b))) or "No hands"
    except PaigowError:
        return "Not known: a way leaves some hands with no split"


def _effect(found: Effect) -> Json:
    return {
        "id": found.member.id,
        "fault": found.fault and cause_only(found.fault),
        "follows": found.member.last and found.member.last.identity.version,
        "changes": list(map(fields_json, found.changes)),
        "hands": how_often(found.hands),
        "shielded": list(map(fields_json, found.shielded)),
        "shielded_hands": how_often(found.shielded_hands),
    }


def swaps_of(effects: Sequence[Effect]) -> dict[str, tuple[LoadedRuleset, LoadedRuleset]]:
    """The rules before and after, at each property where they differ, and so have a price."""
    return {
        found.member.id: (found.before, found.after)
        for found in effects
        if found.before
        and found.after
        and found.before.identity.fingerprint != found.after.identity.fingerprint
    }


def effects(found: Sequence[Effect]) -> Json:
    """The `stamp` says what their prices are about. It is empty if there is nothing to price."""
    priced = (
        f"{id} {a.identity.fingerprint} {b.identity.fingerprint}" for id, (a, b) in swaps_of(found).items()
    )
    return {"effects": list(map(_effect, found)), "stamp": " ".join(priced)}


def planned(drafts: DraftStore, delivery: Delivery) -> Json:
    plan = delivery.plan
    return {
        "title": delivery.member.title,
        "version": plan.ruleset.identity.version,
        "effects": plan.effects,
        "warnings": list(map(cause_only, plan.warnings)),
        "timeline": release_views.timeline(plan.shelf, plan.ruleset, drafts.now()),
        "outlook": release_views.outlook(plan.outlook),
    }
