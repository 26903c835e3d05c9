"""The JSON of a release, of other new entries, and of a verified history."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .common import fields_json
from .text import Json

if TYPE_CHECKING:
    from ...library.releases.entries import Recorded
    from ...library.releases.outlook import Outlook
    from ...library.releases.releasing import Plan
    from ...library.releases.verifying import Verification
    from ...ruleset.history import Entry, Record


def entry_json(entry: Entry) -> Json:
    """A text that this kind of entry lacks is null."""
    return {key: None if value == "" else value for key, value in fields_json(entry).items()}


def record_json(record: Record | None) -> Json | None:
    """What a history says of one version."""
    if record is None:
        return None
    entries = filter(None, (record.entry, *record.approvals, record.withdrawal))
    return {"head": record.head, "altered": record.is_altered, "entries": list(map(entry_json, entries))}


def recorded_json(result: Recorded) -> Json:
    entries = list(map(entry_json, result.entries))
    return {"entries": entries, "head": result.entries[-1].digest, "effects": list(result.effects)}


def release_json(plan: Plan, recorded: Recorded | None) -> Json:
    """With nothing `recorded`, it is of a dry run."""
    if recorded is None:
        return {"file": None} | _outlook(plan.outlook) | {"effects": list(plan.effects)}
    file, *carried = map(str, plan.files)
    return {"file": file, "carried": carried} | _outlook(plan.outlook) | recorded_json(recorded)


def verification_json(result: Verification) -> Json:
    return fields_json(result, "entries") | {"entries": list(map(entry_json, result.entries))}


def _outlook(outlook: Outlook) -> Json:
    return {
        "backdated": outlook.is_backdated,
        "follows": outlook.follows and fields_json(outlook.follows.identity),
        "differing": outlook.hands,
        "changes": list(map(fields_json, outlook.changes)),
        "undone": list(map(fields_json, outlook.undone)),
        "later": [
            {"ruleset": fields_json(later.ruleset.identity), "lacks": list(map(fields_json, later.lacks))}
            for later in outlook.later
        ],
    }
