"""What the Release tab is told: the timeline, how the draft compares, and the folder's history."""

from __future__ import annotations

from datetime import datetime

from ...library.releases.entries import Recorded, time_given
from ...library.releases.outlook import Outlook, early_words
from ...library.releases.releasing import Plan, Released
from ...library.releases.shelf import Shelf
from ...library.releases.verifying import verify_folder
from ...library.workspace import releasing
from ...library.workspace.draft_store import DraftStore
from ...library.workspace.drafts import Draft
from ...library.workspace.folder import read_once, standings
from ...problems import PaigowError, in_one_line
from ...reports.builders.history import LIMIT, NOT_A_LOGIN, entry_words
from ...reports.json.common import fields_json
from ...reports.json.history import entry_json
from ...reports.json.text import Json
from ...ruleset.versions import Versions
from ...times import show_time


def outcome(drafts: DraftStore, done: Recorded | Released | None) -> Json:
    """What a release or another entry has done."""
    effects, warnings = (done.effects, done.warnings) if done else ((), ())
    answer: Json = {"effects": list(effects), "warnings": list(map(drafts.folder.shortened, warnings))}
    if isinstance(done, Released) and done.outlook.follows:
        answer["follows"] = f"file:{done.outlook.follows.file}"
    return answer


def history(drafts: DraftStore, draft: Draft, effective: str) -> Json:
    """With an `effective` time, the draft has a place in the timeline, and is compared there."""
    (ruleset, _), shelf = read_once(drafts.source_of(draft)), releasing.shelf_of(drafts, draft)
    found = verify_folder(shelf)
    answer: Json = {
        "head": found.head,
        "entries": [entry_json(entry) | {"words": entry_words(entry)} for entry in found.entries],
        "faults": [drafts.folder.shortened(in_one_line(fault)) for fault in shelf.faults],
        "notes": [NOT_A_LOGIN, LIMIT],
        "adoptable": [name for name in shelf.versions if name not in shelf.history.versions],
        "timeline": [],
        "outlook": None,
        "why_not": None,
    }
    if ruleset is None:
        return answer
    try:
        versions = shelf.in_order(ruleset.identity.id)
        answer["timeline"] = _timeline(drafts, shelf, versions) if versions else []
        if effective:
            moment = time_given(effective, drafts.now())
            outlook = releasing.outlook_for(drafts, draft, ruleset, shelf, effective)
            answer["outlook"] = _outlook(outlook) | _place(versions, moment)
    except PaigowError as error:
        answer["why_not"] = drafts.folder.shortened(error.message)
    return answer


def timeline_of(drafts: DraftStore, plan: Plan) -> Json:
    """The versions that a planned release would stand among, and its place there."""
    ruleset = plan.steps[0].sealed.ruleset
    assert ruleset.effective
    versions = plan.shelf.in_order(ruleset.identity.id)
    rows = _timeline(drafts, plan.shelf, versions) if versions else []
    return {"timeline": rows} | _place(versions, ruleset.effective)


def _timeline(drafts: DraftStore, shelf: Shelf, versions: Versions) -> list[Json]:
    keys = {ruleset: drafts.folder.key_of(shelf.folder / name) for name, ruleset in shelf.versions.items()}
    rows = []
    for ruleset, standing in zip(versions.rulesets, standings(versions, drafts.now()), strict=True):
        entry = ruleset.record.entry if ruleset.record else None
        withdrawal = ruleset.record.withdrawal if ruleset.record else None
        rows.append(
            {
                "key": keys[ruleset],
                "version": ruleset.identity.version,
                "effective": ruleset.effective and show_time(ruleset.effective),
                "standing": standing,
                "is_approved": bool(ruleset.approval_holds),
                "is_backdated": bool(entry and entry.backdated),
                "is_altered": bool(ruleset.record and (ruleset.record.is_altered or not entry)),
                "withdrawn": withdrawal and withdrawal.effective,
                "reason": entry.reason if entry and entry.action == "release" else None,
            }
        )
    return rows


def _place(versions: Versions | None, moment: datetime) -> Json:
    """The draft's time, and how many versions stand before it."""
    before = sum(versions.has_begun(at, moment) for at in range(len(versions.rulesets))) if versions else 0
    return {"effective": show_time(moment), "place": before}


def _outlook(outlook: Outlook) -> Json:
    return {
        "is_backdated": outlook.is_backdated,
        "follows": outlook.follows and outlook.follows.identity.version,
        "follows_is_approved": bool(outlook.follows and outlook.follows.approval),
        "base": outlook.base and outlook.base.identity.version,
        "hands": outlook.hands,
        "changes": [fields_json(change, undoes=change in outlook.undone) for change in outlook.changes],
        "early": early_words(outlook),
        "later": [
            {
                "version": later.ruleset.identity.version,
                "effective": later.ruleset.effective and show_time(later.ruleset.effective),
                "lacks": [change.place for change in later.lacks],
                "has_begun": later.has_begun,
                "is_approved": bool(later.ruleset.approval),
            }
            for later in outlook.later
            if later.lacks
        ],
    }
