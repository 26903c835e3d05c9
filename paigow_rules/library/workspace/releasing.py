"""Turn a draft into a file: over its own, as a new version, or with an approval."""

from __future__ import annotations

import codecs
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...editing.amending import in_usual_order
from ...editing.rewriting import rewrite
from ...editing.spans import values_in
from ...files import cause_of, sample_of
from ...problems import PaigowError, RulesetError, prefixed
from ...ruleset.loading import LoadedRuleset, load_one
from ...ruleset.lookup import RulesetText, read_bytes, shipped_id
from ...ruleset.versions import Versions
from ...ruleset.writer import flat_yaml
from ...saving import whole_file, write_text
from ...times import parse_time, show_time
from ..validation import require_valid
from .draft_store import DraftStore
from .drafts import Draft, digest_of
from .folder import files_in, read_once
from .marking import require_reviewed
from .protection import why_protected

_NEW_VERSION = "Save a new version instead."


@dataclass(frozen=True)
class NewVersion:
    """What the user gives for a new version. An `approval` has `authority`, `reference` and `date`."""

    version: str
    effective: str
    approval: Mapping[str, str] | None = None


def why_not_saved_over(drafts: DraftStore, draft: Draft) -> str | None:
    if draft.digest is None:
        return "This ruleset has no file yet."
    if drafts.file_has_changed(draft):
        return "Its file was changed or removed after this draft began."
    return why_protected(drafts.folder, drafts.folder.path_of(draft.key), drafts.now())


def save_over(drafts: DraftStore, draft: Draft, text: str | None = None) -> Draft:
    """Write the draft, or another text, to its own file, with the line endings that the file has."""

    def check() -> None:
        if reason := why_not_saved_over(drafts, draft):
            raise PaigowError("protected-file", f"{reason} {_NEW_VERSION}")

    check()
    _require_confirmed(draft)
    path, text = drafts.folder.path_of(draft.key), text or draft.text
    ruleset = _load_proved(drafts.source_of(draft, text))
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


def approve(drafts: DraftStore, draft: Draft, approval: Mapping[str, str]) -> Draft:
    if draft.is_changed:
        raise PaigowError("out-of-step", "An approval is of saved rules. Save the draft first.")
    return save_over(
        drafts, draft, _with_keys(draft.text, approval=_approval(approval, drafts.source_of(draft)))
    )


def save_version(drafts: DraftStore, draft: Draft, new: NewVersion) -> str:
    """Write the draft to a new file, and drop the draft. Returns the file's key."""
    _require_confirmed(draft)
    if not re.fullmatch(r"[0-9A-Za-z][0-9A-Za-z.+_-]{0,63}", new.version.strip()):
        raise PaigowError("bad-value", "A version is letters, digits, dots and dashes, such as 1.1.0.")
    effective = show_time(parse_time(new.effective.strip()))
    text = _with_keys(draft.text, version=new.version.strip(), effective=effective, approval=None)
    ruleset = load_one(drafts.source_of(draft, text))
    directory = _directory_for(drafts, draft, ruleset)
    if any(path.parent != directory and not shipped_id(str(path)) for path in ruleset.files):
        text = flat_yaml(ruleset)
    path = directory / f"{ruleset.identity.id}-{ruleset.identity.version}.yaml"

    def source() -> RulesetText:
        return RulesetText(drafts.folder.key_of(path), text.encode(errors="replace"), directory)

    if new.approval:
        text = _with_keys(text, approval=_approval(new.approval, source()))
    for other in _neighbours(drafts, path).values():
        if other and other.label == ruleset.label:
            raise PaigowError(
                "file-exists", f"{other.file} is version {new.version} already. Choose another."
            )
    _check_folder_stays_readable(drafts, path, _load_proved(source()))
    require_reviewed(drafts.marks(draft))
    try:
        directory.mkdir(exist_ok=True)
    except OSError as error:
        raise PaigowError(
            "unwritable-file", f"Can't make the folder {directory}: {cause_of(error)}."
        ) from None
    write_text(path, text, replace=False)
    drafts.files.drop(draft.key)
    return drafts.folder.key_of(path)


def next_version(drafts: DraftStore, draft: Draft, ruleset: LoadedRuleset) -> str:
    """The version to suggest: the draft's own, with its second number raised until no file has it."""
    others = _neighbours(drafts, _directory_for(drafts, draft, ruleset) / "new").values()
    taken, version = {other.identity.version for other in others if other}, ruleset.identity.version
    if draft.digest:
        taken.add(str((values_in(draft.saved) or {}).get("version")))
    while version in taken:
        parts = re.fullmatch(r"(\d+\.|.*?)(\d{1,9})(\.\d+)?", version)
        version = f"{parts[1]}{int(parts[2]) + 1}{'.0' if parts[3] else ''}" if parts else f"{version}-2"
    return version


def _require_confirmed(draft: Draft) -> None:
    """Saving writes UTF-8, and so would make a wrong guess at the file's encoding permanent."""
    if draft.needs_confirming:
        reading = f"{draft.key} is read as {draft.encoding}, which gives {sample_of(draft.saved)}."
        raise PaigowError("unconfirmed-encoding", f"{reading} Confirm that, or choose another encoding.")


def _directory_for(drafts: DraftStore, draft: Draft, ruleset: LoadedRuleset) -> Path:
    """Where a new version goes. A folder holds one ruleset's versions, so another ruleset gets its own."""
    root = drafts.folder.root
    home = drafts.source_of(draft).folder or root
    others = _neighbours(drafts, home / "new").values()
    if (draft.digest and any(other and other.effective for other in others)) or (
        home.is_dir() and not others
    ):
        return home
    own = root / ruleset.identity.id
    own = own.with_name(f"{own.name}-versions") if own == home else own
    if own.is_symlink():
        raise PaigowError(
            "unwritable-file", f"{own} is a link to another place, so nothing is written there."
        )
    return own


def _neighbours(drafts: DraftStore, path: Path) -> dict[Path, LoadedRuleset | None]:
    return {
        other: read_once(drafts.folder.source(other))[0] for other in files_in(path.parent) if other != path
    }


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
        Versions(path.parent, list(found.values()), list(found), ())


def _load_proved(source: RulesetText) -> LoadedRuleset:
    try:
        return require_valid(load_one(source))
    except RulesetError as error:
        first = next(problem for problem in error.problems if problem.severity == "error")
        message = prefixed("Only rules that are proved can be saved. ", first.message)
        raise PaigowError(error.code, message) from None


def _approval(given: Mapping[str, str], source: RulesetText) -> dict[str, str]:
    approval = {key: " ".join(given.get(key, "").split()) for key in ("authority", "reference", "date")}
    if not all(text and text.isprintable() for text in approval.values()):
        raise PaigowError("bad-value", "An approval needs who gave it, its reference and its date.")
    parse_time(approval["date"])
    return approval | {"fingerprint": load_one(source).identity.fingerprint}


def _with_keys(text: str, **changes: Any) -> str:
    values = values_in(text)
    if values is None:
        raise PaigowError("bad-ruleset", "Only rules that are proved can be saved, and these can't be read.")
    wanted = {
        key: value for key, value in (values | changes).items() if value is not None or key not in changes
    }
    return rewrite(text, in_usual_order(wanted, values))
