"""Turn a draft into a file: over its own, as a new version, or with an approval."""

from __future__ import annotations

import codecs
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ...editing.amending import in_usual_order
from ...editing.rewriting import rewrite
from ...editing.spans import values_in
from ...files import sample_of
from ...problems import PaigowError, RulesetError, first_cause, prefixed
from ...ruleset.folders import files_in
from ...ruleset.loading import LoadedRuleset, load_one
from ...ruleset.lookup import RulesetText, read_bytes
from ...ruleset.tampering import Inspection
from ...ruleset.versions import versions_in
from ...saving import whole_file
from ..releases import entries
from ..releases.entries import Recorded, checked_approval, time_given
from ..releases.outlook import Outlook, outlook_of
from ..releases.recording import Author
from ..releases.releasing import NewVersion, Released, carry_out, free_version, plan_release
from ..releases.shelf import Shelf
from ..validation import require_valid
from .disk_changes import require_changes_seen
from .draft_store import DraftStore
from .drafts import Draft, digest_of
from .folder import read_once
from .marking import require_reviewed
from .protection import why_not_dated_so, why_protected

_NEW_VERSION = "Save a new version instead."


def why_not_saved_over(drafts: DraftStore, draft: Draft) -> str | None:
    if draft.digest is None:
        return "This ruleset has no file yet."
    if drafts.file_has_changed(draft):
        return "Its file was changed or removed after this draft began."
    path, (ruleset, _) = drafts.folder.path_of(draft.key), read_once(drafts.source_of(draft))
    reason = why_protected(drafts.folder, path, drafts.now())
    return reason or (
        why_not_dated_so(drafts.folder, path, ruleset, drafts.now()) if ruleset and draft.is_changed else None
    )


def save_over(drafts: DraftStore, draft: Draft, text: str | None = None) -> Draft:
    """Write the draft, or another text, to its own file, with the line endings that the file has."""

    def check() -> None:
        if reason := why_not_saved_over(drafts, draft):
            raise PaigowError("protected-file", f"{reason} {_NEW_VERSION}")

    check()
    require_ready(drafts, draft)
    path, text = drafts.folder.path_of(draft.key), text or draft.text
    ruleset = load_proved(drafts.source_of(draft, text))
    if path in ruleset.files:
        raise PaigowError("extends-cycle", f"The draft builds on its own file, {path.name}. {_NEW_VERSION}")
    _check_folder_stays_readable(drafts, path, ruleset)
    require_reviewed(drafts.marks(draft))
    old = read_bytes(path)
    data = text.replace("\n", "\r\n" if b"\r\n" in old else "\n").encode(errors="replace")
    if old.startswith(codecs.BOM_UTF8):
        data = codecs.BOM_UTF8 + data
    with whole_file(path, replace=True) as written:
        written.write_bytes(data)
        check()
    kept = draft.with_text(text)
    return drafts.files.put(Draft(draft.key, text, text, digest_of(data), None, kept.undo, kept.redo))


def approve(drafts: DraftStore, draft: Draft, approval: Mapping[str, str], author: Author) -> Recorded | None:
    """A version's approval goes into its folder's history. A file with no effective time holds its own."""
    if draft.is_changed:
        raise PaigowError("out-of-step", "An approval is of saved rules. Save the draft first.")
    ruleset, path = load_proved(drafts.source_of(draft)), drafts.folder.path_of(draft.key)
    if ruleset.effective:
        return entries.approve(drafts.folder.shelf(path.parent), path.name, approval, author)
    given = checked_approval(approval, drafts.now()) | {"fingerprint": ruleset.identity.fingerprint}
    save_over(drafts, draft, _with_keys(draft.text, approval=given))
    return None


def withdraw(drafts: DraftStore, key: str, author: Author) -> Recorded:
    path = drafts.folder.path_of(key)
    return entries.withdraw(drafts.folder.shelf(path.parent), path.name, author)


def save_version(drafts: DraftStore, draft: Draft, new: NewVersion, author: Author) -> Released:
    """Release the draft as a new file, and drop the draft."""
    require_ready(drafts, draft)
    source = drafts.source_of(draft, _with_keys(draft.text, approval=None))
    load_proved(source)
    shelf = shelf_of(drafts, draft)
    plan = plan_release(source, shelf, replace(new, made_from=_origin(drafts, draft, shelf)), author)
    require_reviewed(drafts.marks(draft))
    released = carry_out(plan)
    drafts.files.drop(draft.key)
    return released


def outlook_for(
    drafts: DraftStore, draft: Draft, ruleset: LoadedRuleset, shelf: Shelf, effective: str
) -> Outlook:
    """Where the draft would stand if it took effect at a time."""
    now = drafts.now()
    return outlook_of(shelf, ruleset, time_given(effective, now), now, _origin(drafts, draft, shelf))


def shelf_of(drafts: DraftStore, draft: Draft) -> Shelf:
    """The folder that the draft's new version goes to. While the draft is broken, that is its file's."""
    source = drafts.source_of(draft)
    if ruleset := read_once(source)[0]:
        return drafts.folder.shelf(_directory_for(drafts, draft, ruleset))
    return drafts.folder.shelf(source.folder or drafts.folder.root / draft.key)


def next_version(drafts: DraftStore, draft: Draft, ruleset: LoadedRuleset) -> str:
    """The version to suggest: the draft's own, with its second number raised until no file has it."""
    taken = {*shelf_of(drafts, draft).taken(ruleset.identity.id)}
    if draft.digest:
        taken.add(str((values_in(draft.saved) or {}).get("version")))
    return free_version(ruleset.identity.version, taken)


def _origin(drafts: DraftStore, draft: Draft, shelf: Shelf) -> str | None:
    path = drafts.folder.root / draft.key
    return path.name if draft.digest and path.parent == shelf.folder else None


def require_ready(drafts: DraftStore, draft: Draft) -> None:
    """Refuse a draft that waits for the user: on a change on disk, or on a guess at its file's encoding.

    Saving writes UTF-8, and so would make a wrong guess permanent.
    """
    require_changes_seen(drafts, draft)
    if draft.needs_confirming:
        reading = f"{draft.key} is read as {draft.encoding}, which gives {sample_of(draft.saved)}."
        raise PaigowError("unconfirmed-encoding", f"{reading} Confirm that, or choose another encoding.")


def _directory_for(drafts: DraftStore, draft: Draft, ruleset: LoadedRuleset) -> Path:
    """Where a new version goes. A folder holds one ruleset's versions, so another ruleset gets its own."""
    root = drafts.folder.root
    home = drafts.source_of(draft).folder or root
    others = _neighbours(drafts, home / "new").values()
    has_versions = any(other and other.effective for other in others)
    if (draft.digest and has_versions) or (home.is_dir() and not others):
        return home
    own = root / ruleset.identity.id
    own = own.with_name(f"{own.name}-versions") if own == home else own
    if own.is_symlink():
        raise PaigowError(
            "unwritable-file", f"{own} is a link to another place, so nothing is written there."
        )
    return own


def _neighbours(drafts: DraftStore, path: Path) -> dict[Path, LoadedRuleset | None]:
    return {other: drafts.folder.read(other)[0] for other in files_in(path.parent) if other != path}


def _check_folder_stays_readable(drafts: DraftStore, path: Path, ruleset: LoadedRuleset) -> None:
    """Refuse a file that would leave its folder's versions with no order, unless they have none now."""
    if any(
        file.standing == "unknown"
        for f in drafts.folder.families_in(path.parent, drafts.now())
        for file in f.files
    ):
        return
    found = {other: read for other, read in _neighbours(drafts, path).items() if read} | {path: ruleset}
    if any(other.effective for other in found.values()):
        versions_in(Inspection(path.parent, files_in(path.parent)), found)


def load_proved(source: RulesetText) -> LoadedRuleset:
    try:
        return require_valid(load_one(source))
    except RulesetError as error:
        message = prefixed("Only rules that are proved can be saved. ", first_cause(error))
        raise PaigowError(error.code, message) from None


def _with_keys(text: str, **changes: Any) -> str:
    values = values_in(text)
    if values is None:
        raise PaigowError("bad-ruleset", "Only rules that are proved can be saved, and these can't be read.")
    wanted = {
        key: value for key, value in (values | changes).items() if value is not None or key not in changes
    }
    return rewrite(text, in_usual_order(wanted, values))
