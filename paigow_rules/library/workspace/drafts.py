"""Unsaved edits, with the steps to undo them. Each draft is one file, written whole after every edit."""

from __future__ import annotations

import hashlib
import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from ...files import reading
from ...problems import PaigowError
from ...saving import remove_file, write_text

_MOST_STEPS, _MOST_REMEMBERED = 200, 3_000_000


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]


@dataclass(frozen=True)
class Draft:
    """A ruleset's text while it is edited. It began as `saved`, from a file whose bytes had this `digest`.

    A new ruleset has no file yet, and no digest. Its `key` is its id, and `origin` names what it copies.
    `encoding` is how a file that isn't Unicode was read, which the user must confirm before saving.
    `vouched` has the seal of each note that the user wrote or confirmed. `parents` has the text of each file
    that it builds on, by name, as that was when the user last saw it.
    """

    key: str
    text: str
    saved: str
    digest: str | None
    origin: str | None = None
    undo: list[str] = field(default_factory=list)
    redo: list[str] = field(default_factory=list)
    encoding: str | None = None
    is_confirmed: bool = False
    vouched: list[str] = field(default_factory=list)
    parents: dict[str, str] = field(default_factory=dict)

    @property
    def revision(self) -> str:
        return digest_of(self.text.encode())

    @property
    def is_changed(self) -> bool:
        return self.digest is None or self.text != self.saved

    @property
    def needs_confirming(self) -> bool:
        return self.encoding is not None and not self.is_confirmed

    def read_again(self, saved: str, encoding: str) -> Draft:
        """The draft after its file is read in another encoding. Lines that were edited stay as typed."""
        lines = dict(zip(self.saved.split("\n"), saved.split("\n"), strict=False))

        def mended(text: str) -> str:
            if text == self.saved:
                return saved
            return "\n".join(lines.get(line, line) for line in text.split("\n"))

        undo, redo = list(map(mended, self.undo)), list(map(mended, self.redo))
        read = replace(self, text=mended(self.text), saved=saved, undo=undo, redo=redo)
        return replace(read, encoding=encoding, is_confirmed=False)

    def with_text(self, text: str) -> Draft:
        if text == self.text:
            return self
        steps = min(_MOST_STEPS, _MOST_REMEMBERED // (len(self.text) + 1) + 10)
        return replace(self, text=text, undo=[*self.undo, self.text][-steps:], redo=[])

    def undone(self) -> Draft:
        if not self.undo:
            return self
        return replace(self, text=self.undo[-1], undo=self.undo[:-1], redo=[*self.redo, self.text])

    def redone(self) -> Draft:
        if not self.redo:
            return self
        return replace(self, text=self.redo[-1], undo=[*self.undo, self.text], redo=self.redo[:-1])


class DraftFiles:
    """The drafts that are kept on disk, by key."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory

    def get(self, key: str) -> Draft | None:
        return self._read(self._path(key)) if self._path(key).exists() else None

    def all(self) -> tuple[list[Draft], list[str]]:
        """The drafts that can be read, and a message for each that can't."""
        drafts, faults = [], []
        for path in sorted(self.directory.glob("draft-*.json")):
            try:
                draft = self._read(path)
            except PaigowError as error:
                faults.append(error.message)
                continue
            if path == self._path(draft.key):
                drafts.append(draft)
            else:
                faults.append(
                    f"{path} is a conflict copy of the draft of {draft.key}, as a sync tool makes when two "
                    "computers edit one draft. Its edits are not in the draft here. Make them again, and "
                    "move the copy away."
                )
        return drafts, faults

    def put(self, draft: Draft) -> Draft:
        write_text(self._path(draft.key), json.dumps(asdict(draft)), replace=True)
        return draft

    def drop(self, key: str) -> None:
        remove_file(self._path(key))

    def _path(self, key: str) -> Path:
        return self.directory / f"draft-{digest_of(key.encode(errors='replace'))}.json"

    def _read(self, path: Path) -> Draft:
        with reading(path) as stream, suppress(OSError, ValueError, TypeError, AttributeError):
            draft = Draft(**json.load(stream))
            lists = (*draft.undo, *draft.redo, *draft.vouched, *draft.parents.values())
            if all(isinstance(text, str) for text in (draft.key, draft.text, draft.saved, *lists)):
                return draft
        message = f"The draft in {path} can't be read, and was left as it is. Move it away to start afresh."
        raise PaigowError("unreadable-file", message)
