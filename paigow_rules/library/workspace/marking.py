"""Mark the notes that a draft's edits may have outdated, and keep what the user has vouched for.

A note needs no review if the same words stood beside the same thing in what the draft began from, in the
file that they are inherited from, or when the user wrote or confirmed them. Only the last is remembered, so
it is no matter how an edit was made. An inherited note that names the new limits needs none either.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from ...editing.notes import Note, is_inherited, notes_of
from ...problems import PaigowError, counted, quote
from ...ruleset.inherit import INSTRUCTION
from ...ruleset.loading import LoadedRuleset
from ...ruleset.lookup import RulesetText, read_bytes
from ...ruleset.merging import NOT_ASSUMED
from .drafts import Draft
from .folder import read_once

_MOST_SEALS = 2000

_RULE_CHANGED = "This rule, or which hands reach it, has changed since this was written."
_RULES_CHANGED = "The rules have changed since this was written."
_REASONS = {
    "text": _RULE_CHANGED,
    "reading": _RULE_CHANGED,
    "assumed": "What this speaks of has changed since it was written.",
    "source": _RULES_CHANGED,
    "notes": _RULES_CHANGED,
}
_NAME_THE_SOURCE = "Name the manual or paper that these rules come from."


@dataclass(frozen=True)
class Mark:
    """A note that must be rewritten or dropped before saving or, if it `may_stand`, confirmed."""

    note: Note
    why: str
    may_stand: bool = True


def marks_of(draft: Draft, now: LoadedRuleset, start: LoadedRuleset | None) -> list[Mark]:
    """`now` is the draft's ruleset. With no `start` to compare it with, every note is in doubt."""
    if not (draft.is_changed or INSTRUCTION in (now.source or "")):
        return []
    at_first = notes_of(start) if start else ()
    # A new ruleset's first source says only what it was copied from.
    copied = [note.words for note in at_first if note.kind == "source" and draft.digest is None]
    sound = {*draft.vouched, *(note.seal for note in at_first if note.words not in copied)}
    if any(note.seal not in sound and is_inherited(now, note) for note in notes_of(now)):
        sound |= _seals_of_parents(now)
    marks = []
    for note in notes_of(now):
        if note.kind == "source" and INSTRUCTION in note.words:
            marks.append(Mark(note, _NAME_THE_SOURCE, may_stand=False))
        elif note.seal not in sound and not (note.words.endswith(NOT_ASSUMED) and is_inherited(now, note)):
            why = _REASONS[note.kind] if start else "The saved file has errors, so this can't be compared."
            marks.append(Mark(note, _NAME_THE_SOURCE if note.words in copied else why))
    return marks


def _seals_of_parents(ruleset: LoadedRuleset) -> set[str]:
    parents = [read_once(RulesetText(path.name, read_bytes(path), path.parent))[0] for path in ruleset.files]
    return {note.seal for parent in parents if parent for note in notes_of(parent)}


def newly_written(now: LoadedRuleset, *earlier: LoadedRuleset | None) -> list[Note]:
    """The notes of the file itself whose words none of the earlier rulesets has."""
    old = {(note.kind, note.words) for ruleset in earlier if ruleset for note in notes_of(ruleset)}
    return [note for note in notes_of(now) if not ((note.kind, note.words) in old or is_inherited(now, note))]


def vouching_for(draft: Draft, notes: list[Note]) -> Draft:
    seals = dict.fromkeys([*draft.vouched, *(note.seal for note in notes)])
    return replace(draft, vouched=list(seals)[-_MOST_SEALS:])


def confirming(draft: Draft, marks: list[Mark], seal: str) -> Draft:
    """The draft, with one marked note confirmed as it stands. A note that has moved on is left as it is."""
    mark = next((mark for mark in marks if mark.note.seal == seal), None)
    if mark is None:
        return draft
    if not mark.may_stand:
        raise PaigowError("bad-value", f"{mark.why} The source can't stay as it is.")
    return vouching_for(draft, [mark.note])


def require_reviewed(marks: list[Mark]) -> None:
    if marks:
        first = marks[0].note
        raise PaigowError(
            "unreviewed-notes",
            f"{counted(len(marks), 'note')} may be out of date. Rewrite, drop or confirm each before saving. "
            f"{first.about} says {quote(first.words)}.",
        )
