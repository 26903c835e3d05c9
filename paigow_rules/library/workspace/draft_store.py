"""Work on the rulesets of a folder: open a draft, edit it, and name any ruleset for other work."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import chain, count
from pathlib import Path

from ...editing.outline import Outline, outline_of
from ...editing.rewriting import rewrite
from ...editing.spans import values_in
from ...files import Decoder, decode
from ...problems import PaigowError, quote
from ...ruleset.loading import LoadedRuleset
from ...ruleset.lookup import LARGEST_FILE, SUFFIXES, RulesetText, VersionsOf, read_bytes, shipped, shipped_id
from ...ruleset.writer import copied_id, id_for, starter_yaml
from .drafts import Draft, DraftFiles, digest_of
from .folder import Folder, load_once, read_once
from .marking import Mark, marks_of, newly_written, vouching_for

Found = RulesetText | Path | VersionsOf

FROM_A_MANUAL = "your manual"
"""The origin of a draft that was imported, and so copies no ruleset."""


class DraftStore:
    """Opens and changes the drafts of a folder, one request at a time. They are kept under `data`."""

    def __init__(self, folder: Folder, data: Path, now: Callable[[], datetime]) -> None:
        self.folder, self.files, self.now = folder, DraftFiles(data), now
        self.lock = threading.RLock()
        """While it is held, no other request changes a draft or releases one."""

    def begin(self, title: str, reference: str) -> Draft:
        """A new ruleset, as a copy of another. It has no file until it is released."""
        title, original = " ".join(title.split()), self.load(reference)
        origin = f"{original.title} {original.identity.version}"
        return self.begin_with(title, starter_yaml(original, title), origin)

    def begin_with(self, title: str, text: str, origin: str) -> Draft:
        """A new ruleset with this text, under an id that no other in the folder has."""
        if not (title and title.isprintable()):
            raise PaigowError("bad-value", "Give the new ruleset a name, such as your casino's.")
        with self.lock:
            key = self.free_id(title)
            text = rewrite(text, (values_in(text) or {}) | {"id": key})
            return self.files.put(Draft(key, text, text, None, origin))

    def free_id(self, title: str) -> str:
        """An id for a title, which no ruleset, draft or folder here has."""
        stem = id_for(title)[:60]
        keys = chain([stem], (f"{stem}-{number}" for number in count(2)))
        files = [file for family in self.folder.families(self.now()) for file in family.files]
        taken = {file.ruleset.identity.id for file in files if file.ruleset}
        taken |= {path.name.lower() for path in self.folder.directories()[1:]}
        return next(key for key in keys if key not in taken and not self.files.get(key))

    def open(self, key: str) -> Draft:
        """The draft of a file. A file that has changed on disk is read afresh, unless that loses an edit."""
        draft = self.files.get(key)
        if draft and draft.is_changed and (draft.digest is None or self.file_has_changed(draft)):
            return draft
        disk = self.as_on_disk(key)
        if draft is None or draft.digest != disk.digest:
            return disk
        if disk.encoding and not draft.encoding:
            # Earlier releases read every such file as Windows-1252, and their drafts don't say so.
            draft = replace(draft, encoding="Windows-1252")
        # With no edits to keep, a parent's change is simply part of the file as it is now.
        return draft if draft.is_changed else replace(draft, parents={})

    def as_on_disk(self, key: str) -> Draft:
        """A file as it is now, as a draft with no edits."""
        if not (key.lower().endswith(SUFFIXES) and os.path.lexists(self.folder.path_of(key))):
            raise PaigowError("not-found", f"There is no ruleset or draft {quote(key)} here.")
        data, decoder = read_bytes(self.folder.path_of(key)), Decoder()
        text = decode(data, decoder)
        encoding = decoder.encoding if decoder.is_doubtful else None
        return Draft(key, _within_the_limit(text), text, digest_of(data), encoding=encoding)

    def parent_text(self, draft: Draft, name: str) -> str:
        """The text of a ruleset that a draft builds on: a shipped id, or the name of a file beside it."""
        return decode(read_bytes(shipped().get(name) or (self.folder.root / draft.key).with_name(name)))

    def read_as(self, draft: Draft, encoding: str) -> Draft:
        """The draft, with its file read in the encoding that the user chose."""
        if draft.encoding is None or self.file_has_changed(draft):
            raise PaigowError("out-of-step", "The file has changed on disk, so it can't be read again.")
        data = read_bytes(self.folder.path_of(draft.key))
        return draft.read_again(decode(data, Decoder(draft.key, encoding, insist=True)), encoding)

    def file_has_changed(self, draft: Draft) -> bool:
        """Whether someone else has changed or removed the draft's file."""
        if draft.digest is None:
            return False
        try:
            return digest_of(read_bytes(self.folder.path_of(draft.key))) != draft.digest
        except PaigowError:
            return True

    def as_last_seen(self, key: str, revision: str) -> Draft:
        """The draft, if it is as its editor last saw it. Whoever changes it must hold the `lock`."""
        draft = self.open(key)
        if draft.revision != revision:
            raise PaigowError("out-of-step", "This ruleset was changed in another tab, or on disk.")
        return draft

    def keep(self, draft: Draft) -> Draft:
        """Store a draft, with a record of each file that it builds on. A record that it has already stays."""
        _within_the_limit(draft.text)
        ruleset = self.ruleset_of(draft) or self.ruleset_of(draft, draft.saved)
        if ruleset is None:
            return self.files.put(draft)
        parents = {}
        for name in sorted(shipped_id(str(path)) or path.name for path in ruleset.files):
            # A parent that is a link goes by another name than its file's, and has no record.
            with suppress(PaigowError):
                parents[name] = draft.parents.get(name) or self.parent_text(draft, name)
        return self.files.put(replace(draft, parents=parents))

    def outline_of(self, draft: Draft) -> Outline:
        if outline := outline_of(self.source_of(draft)):
            return outline
        raise PaigowError("not-editable", "The text has a fault that keeps it from being read.")

    def ruleset_of(self, draft: Draft, text: str | None = None) -> LoadedRuleset | None:
        """What the draft's text, or another in its place, gives. None if that has an error."""
        return read_once(self.source_of(draft, text))[0]

    def with_text(self, draft: Draft, text: str) -> Draft:
        """The draft after an edit. Notes that the edit wrote are taken to fit the rules as it left them."""
        edited = draft.with_text(_within_the_limit(text))
        before, now = self.ruleset_of(draft), self.ruleset_of(draft, text)
        if not (before and now):
            return edited
        return vouching_for(edited, newly_written(now, before, self.ruleset_of(draft, draft.saved)))

    def marks(self, draft: Draft) -> list[Mark]:
        """The notes that wait for the user's review. None is known while the draft can't be read."""
        now = self.ruleset_of(draft)
        return marks_of(draft, now, self.ruleset_of(draft, draft.saved)) if now else []

    def source_of(self, draft: Draft, text: str | None = None) -> RulesetText:
        """The draft as the loader takes it, with its own text or another in its place."""
        data = (draft.text if text is None else text).encode(errors="replace")
        if draft.digest is None:
            return RulesetText(f"{draft.key}.yaml", data)
        return RulesetText(draft.key, data, (self.folder.root / draft.key).parent)

    def sources_of(self, draft: Draft) -> tuple[RulesetText, RulesetText]:
        """The draft, and the saved text that it began from."""
        return self.source_of(draft), self.source_of(draft, draft.saved)

    def find(self, reference: str) -> Found:
        """What a reference names: `shipped:ID`, `file:KEY`, `versions:FOLDER`, `draft:KEY` or `saved:KEY`.

        The last is the text that a draft began from, under the name that it had then. Of a folder with
        several rulesets, `versions:FOLDER//ID` names one.
        """
        kind, _, key = reference.partition(":")
        match kind:
            case "shipped" if key in shipped():
                return shipped()[key]
            case "file":
                return self.folder.source(self.folder.path_of(key))
            case "draft":
                draft = self.open(key)
                return self.source_of(draft, _marked_as_a_draft(draft.text) if draft.is_changed else None)
            case "saved":
                draft = self.open(key)
                return self.source_of(draft, _under_its_own_name(draft))
            case "versions":
                directory, _, id = key.partition("//")
                found = self.folder.directory(directory)
                return VersionsOf(found, id) if id else found
        raise PaigowError("not-found", f"There is no ruleset {quote(reference)}.")

    def load(self, reference: str) -> LoadedRuleset:
        found = self.find(reference)
        if isinstance(found, VersionsOf) or (isinstance(found, Path) and found.is_dir()):
            raise PaigowError("usage", "Choose one version.")
        return load_once(RulesetText(str(found), read_bytes(found)) if isinstance(found, Path) else found)


def _marked_as_a_draft(text: str) -> str:
    """The text with '-draft' on its version and no approval, so that no report takes it for the file."""
    values = values_in(text) or {}
    values.pop("approval", None)
    version = values.get("version")
    return rewrite(text, values | {"version": f"{version[:58]}-draft"}) if isinstance(version, str) else text


def _under_its_own_name(draft: Draft) -> str:
    """The text that a draft began from. A new ruleset's has the id, title and version of what it copies."""
    if draft.origin is None:
        return draft.saved
    values = values_in(draft.saved) or {}
    if draft.origin == FROM_A_MANUAL:
        return rewrite(draft.saved, values | {"title": f"{values.get('title')}, as first read"})
    title, _, version = draft.origin.rpartition(" ")
    named = values | {"id": copied_id(values) or id_for(title), "title": title, "version": version}
    return rewrite(draft.saved, {key: value for key, value in named.items() if key != "source"})


def _within_the_limit(text: str) -> str:
    if len(text.encode(errors="replace")) > LARGEST_FILE:
        raise PaigowError("too-large", "A ruleset may be 1 MB at most.")
    return text
