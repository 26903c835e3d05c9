"""What has changed on disk under a draft, in its file or in one that it builds on, and taking that in."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ...editing.differences import Difference, differences
from ...editing.merging import Choice, Collision, merge_rulesets
from ...problems import PaigowError, counted
from .draft_store import DraftStore
from .drafts import Draft


@dataclass(frozen=True)
class FileChange:
    """What became of a draft's own file. `digest` is of the file as it is now, or None if it is gone.

    `obstacle` says why the change can't be merged, if it can't.
    """

    digest: str | None
    differences: tuple[Difference, ...] = ()
    collisions: tuple[Collision, ...] = ()
    obstacle: str | None = None


@dataclass(frozen=True)
class ParentChange:
    """A change to a file that a draft builds on. `obstacle` says why it can't be listed, if it can't."""

    name: str
    differences: tuple[Difference, ...] = ()
    obstacle: str | None = None


def file_change(drafts: DraftStore, draft: Draft) -> FileChange | None:
    if not drafts.file_has_changed(draft):
        return None
    try:
        disk = drafts.as_on_disk(draft.key)
    except PaigowError as error:
        return FileChange(None, obstacle=error.message)
    change = FileChange(disk.digest)
    try:
        change = replace(change, differences=tuple(differences(draft.saved, disk.text)))
        return replace(change, collisions=merge_rulesets(draft.saved, draft.text, disk.text).collisions)
    except PaigowError as error:
        return replace(change, obstacle=error.message)


def parent_changes(drafts: DraftStore, draft: Draft) -> list[ParentChange]:
    changes = []
    for name, before in draft.parents.items():
        try:
            if (now := drafts.parent_text(draft, name)) != before:
                changes.append(ParentChange(name, tuple(differences(before, now))))
        except PaigowError as error:
            changes.append(ParentChange(name, obstacle=error.message))
    return changes


def merged_with_file(drafts: DraftStore, draft: Draft, digest: str, choices: Mapping[str, Choice]) -> Draft:
    """The draft with its file's change in it. `digest` is that of the file that the user was shown."""
    disk = _as_seen(drafts, draft, digest)
    merged = merge_rulesets(draft.saved, draft.text, disk.text, choices)
    if merged.undecided:
        places = "; ".join(collision.place for collision in merged.undecided)
        count = counted(len(merged.undecided), "place")
        raise PaigowError("unmerged-change", f"Choose the draft or the file at {count}: {places}.")
    return disk.with_text(merged.text)


def without_file_change(drafts: DraftStore, draft: Draft, digest: str) -> Draft:
    """The draft as it is, but compared from now on with the changed file, so that what it undoes shows."""
    return _as_seen(drafts, draft, digest).with_text(draft.text)


def with_parents_seen(draft: Draft) -> Draft:
    """The draft with no record of its parents, so that the store records them afresh."""
    return replace(draft, parents={})


def require_changes_seen(drafts: DraftStore, draft: Draft) -> None:
    """Refuse to release a draft that would undo its file's change, or take a parent's, unseen."""
    if (change := file_change(drafts, draft)) and change.digest:
        message = (
            f"{draft.key} was changed after this draft began. Merge that change, or leave it out, first."
        )
        raise PaigowError("unmerged-change", message)
    if changes := parent_changes(drafts, draft):
        message = f"{changes[0].name}, which this draft builds on, has changed. Look at that change first."
        raise PaigowError("unmerged-change", message)


def _as_seen(drafts: DraftStore, draft: Draft, digest: str) -> Draft:
    """The changed file as a draft. It has none of the steps to undo, since each would undo the change too."""
    disk = drafts.as_on_disk(draft.key)
    if disk.digest != digest:
        raise PaigowError("out-of-step", "The file has changed again. Look at it once more.")
    return replace(disk, vouched=draft.vouched, parents=draft.parents)
