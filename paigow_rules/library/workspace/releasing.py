"""Turn a draft into a file: over its own, as a new version, or with an approval."""

from __future__ import annotations

import codecs
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from ...editing.amending import in_usual_order
from ...editing.rewriting import rewrite
from ...editing.spans import values_in
from ...files import sample_of
from ...problems import PaigowError, RulesetError, first_cause, prefixed
from ...ruleset.loading import LoadedRuleset, load_one
from ...ruleset.lookup import RulesetText, read_bytes
from ...ruleset.shelf import Shelf
from ...ruleset.versions import versions_in
from ...saving import whole_file
from ..releases import entries
from ..releases.entries import Recorded, checked_approval
from ..releases.recording import Author
from ..releases.releasing import NewVersion, Plan, carry_out, free_version, plan_release
from ..validation import require_valid
from .disk_changes import require_changes_seen
from .draft_store import DraftStore
from .drafts import Draft, digest_of
from .marking import require_reviewed
from .protection import why_not_dated_so, why_protected

_NEW_VERSION = "Save a new version instead."


def why_not_saved_over(drafts: DraftStore, draft: Draft) -> str | None:
    if draft.digest is None:
        return "This ruleset has no file yet."
    if drafts.file_has_changed(draft):
        return "Its file was changed or removed after this draft began."
    path, ruleset = drafts.folder.path_of(draft.key), drafts.ruleset_of(draft)
    if reason := why_protected(drafts.folder, path, drafts.now()):
        return reason
    return (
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
    save_over(drafts, draft, _with_approval(draft.text, given))
    return None


def save_version(drafts: DraftStore, draft: Draft, new: NewVersion, author: Author) -> Plan:
    """Release the draft as a new file, and drop the draft."""
    require_ready(drafts, draft)
    source = drafts.source_of(draft, _with_approval(draft.text, None))
    load_proved(source)
    shelf = shelf_of(drafts, draft)
    plan = plan_release(source, shelf, replace(new, made_from=origin_in(drafts, draft, shelf)), author)
    require_reviewed(drafts.marks(draft))
    carry_out(plan)
    drafts.files.drop(draft.key)
    return plan


def shelf_of(drafts: DraftStore, draft: Draft) -> Shelf:
    """The folder that the draft's new version goes to. While the draft is broken, that is its file's."""
    root, own_folder = drafts.folder.root, drafts.source_of(draft).folder
    ruleset = drafts.ruleset_of(draft)
    if ruleset is None:
        return drafts.folder.shelf(own_folder or root / draft.key)
    home = drafts.folder.shelf(own_folder or root)
    if (draft.digest and home.versions) or (home.folder.is_dir() and not home.paths):
        return home
    # A folder holds one ruleset's versions, so another ruleset gets its own.
    own = root / ruleset.identity.id
    own = own.with_name(f"{own.name}-versions") if own == home.folder else own
    if own.is_symlink():
        message = f"{own} is a link to another place, so nothing is written there."
        raise PaigowError("unwritable-file", message)
    return drafts.folder.shelf(own)


def next_version(drafts: DraftStore, draft: Draft, ruleset: LoadedRuleset) -> str:
    """The version to suggest: the draft's own, with its second number raised until no file has it."""
    taken = {*shelf_of(drafts, draft).taken(ruleset.identity.id)}
    if draft.digest:
        taken.add(str((values_in(draft.saved) or {}).get("version")))
    return free_version(ruleset.identity.version, taken)


def origin_in(drafts: DraftStore, draft: Draft, shelf: Shelf) -> str | None:
    """The name of the file that the draft began as, if that is in this folder."""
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


def _check_folder_stays_readable(drafts: DraftStore, path: Path, ruleset: LoadedRuleset) -> None:
    """Refuse a file that would leave its folder's versions with no order, unless they have none now."""
    families = drafts.folder.families_in(path.parent, drafts.now())
    if any(file.standing == "unknown" for family in families for file in family.files):
        return
    saved = Shelf(path.parent, load=lambda each: ruleset if each == path else drafts.folder.load(each))
    if saved.versions and not saved.broken:
        versions_in(saved)


def load_proved(source: RulesetText) -> LoadedRuleset:
    try:
        return require_valid(load_one(source))
    except RulesetError as error:
        message = prefixed("Only rules that are proved can be saved. ", first_cause(error))
        raise PaigowError(error.code, message) from None


def _with_approval(text: str, approval: dict[str, str] | None) -> str:
    values = values_in(text)
    if values is None:
        raise PaigowError("bad-ruleset", "Only rules that are proved can be saved, and these can't be read.")
    wanted = values | {"approval": approval}
    if approval is None:
        del wanted["approval"]
    return rewrite(text, in_usual_order(wanted, values))
