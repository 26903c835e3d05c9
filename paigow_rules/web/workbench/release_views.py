"""What the page is told of versions: each one, their timeline, a draft's place in it, and their history."""

from __future__ import annotations

from datetime import datetime

from ...library.releases.entries import time_given
from ...library.releases.outlook import (
    Outlook,
    early_words,
    following_words,
    lacking_words,
    outlook_of,
    undoing_words,
)
from ...library.releases.releasing import carrying_words
from ...library.releases.verifying import verify_folder
from ...library.workspace import releasing
from ...library.workspace.draft_store import DraftStore
from ...library.workspace.drafts import Draft
from ...library.workspace.folder import RulesetFile, files_of
from ...problems import PaigowError, in_one_line
from ...reports.builders.history import LIMIT, NOT_A_LOGIN, entry_words
from ...reports.json.common import fields_json
from ...reports.json.history import entry_json
from ...reports.json.text import Json
from ...ruleset.loading import LoadedRuleset
from ...ruleset.shelf import Shelf
from ...ruleset.versions import in_order
from ...times import show_time


def version(file: RulesetFile) -> Json:
    """Where a file stands among the versions, and what the history says of it."""
    assert file.ruleset
    ruleset, record = file.ruleset, file.ruleset.record
    entry = record and record.entry
    return {
        "key": file.key,
        "version": ruleset.identity.version,
        "effective": ruleset.effective and show_time(ruleset.effective),
        "standing": file.standing,
        "approval": ruleset.approval and vars(ruleset.approval),
        "approval_holds": ruleset.approval_holds,
        "is_backdated": bool(entry and entry.backdated),
        "is_altered": bool(record and (record.is_altered or not entry)),
        "withdrawn": record and record.withdrawal and record.withdrawal.effective,
        "reason": entry.reason if entry and entry.action == "release" else None,
    }


def history(drafts: DraftStore, draft: Draft, effective: str) -> Json:
    """With an `effective` time, the draft has a place in the timeline, and is compared there."""
    ruleset, shelf = drafts.ruleset_of(draft), releasing.shelf_of(drafts, draft)
    found = verify_folder(shelf)
    answer: Json = {
        "head": found.head,
        "entries": [entry_json(entry) | {"words": entry_words(entry)} for entry in found.entries],
        "faults": [drafts.folder.shortened(in_one_line(fault)) for fault in shelf.faults],
        "notes": [NOT_A_LOGIN, LIMIT],
        "adoptable": [name for name in shelf.versions if name not in shelf.history.versions],
        "timeline": [],
    }
    if ruleset is None:
        return answer
    try:
        now, origin = drafts.now(), releasing.origin_in(drafts, draft, shelf)
        answer["timeline"] = timeline(shelf, ruleset, now)
        if effective:
            answer["outlook"] = outlook(outlook_of(shelf, ruleset, time_given(effective, now), now, origin))
    except PaigowError as error:
        answer["why_not"] = drafts.folder.shortened(error.message)
    return answer


def timeline(shelf: Shelf, ruleset: LoadedRuleset, now: datetime) -> list[Json]:
    return list(map(version, files_of(in_order(shelf, ruleset.identity.id), now)))


def outlook(found: Outlook) -> Json:
    return {
        "effective": show_time(found.effective),
        "place": found.place,
        "is_backdated": found.is_backdated,
        "follows": found.follows and found.follows.identity.version,
        "words": f"{following_words(found)}.",
        "changes": [fields_json(change, undoes=change in found.undone) for change in found.changes],
        "undoing": undoing_words(found),
        "early": early_words(found),
        "later": [
            {
                "version": later.ruleset.identity.version,
                "has_begun": later.has_begun,
                "lacking": lacking_words(later),
                "carrying": carrying_words(later, "a new version"),
            }
            for later in found.later
            if later.lacks
        ],
    }
