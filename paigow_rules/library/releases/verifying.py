"""Verify a folder against its history, and tell that history with each version's standing."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ...problems import Message, PaigowError, Problem, Remedy, listing, quote
from ...ruleset.conflict_copies import conflict_copies
from ...ruleset.folders import refuse_a_group
from ...ruleset.history import HISTORY, Entry, History, contents_digest, with_plain_line_ends
from ...ruleset.lookup import bytes_if_any
from ...ruleset.shelf import Shelf
from .entries import lateness_words

_SHORTEST_DIGEST = 12


@dataclass(frozen=True)
class Verification:
    """`head` is the digest of the last entry. `notes` are of what is no fault, but should be known.

    A folder that never had a history is not `ok`, though its one problem is only a warning.
    """

    ok: bool
    folder: str
    head: str | None
    entries: tuple[Entry, ...]
    problems: tuple[Problem, ...]
    notes: tuple[str, ...]


def verify_folder(shelf: Shelf, head: str | None = None) -> Verification:
    """Find what was altered, removed or slipped in. `head` is a digest from a paper, which must be there."""
    history, problems, notes = shelf.history, list(shelf.faults), list(_notes(shelf))
    if not (history or problems):
        cause = "This folder has no history, so there is nothing to check its files against."
        message = Message(cause, Remedy("Begin one", "paigow adopt FOLDER --by NAME --reason TEXT"))
        problems.append(Problem("no-history", "warning", message, str(shelf.folder)))
    if head is not None:
        if entry := entry_with(history, head):
            notes.append(f"The digest that you gave is that of entry {entry.number}.")
        else:
            message_of_head = (
                f"No entry has the digest {quote(head, 80)}. If it was copied rightly, and is this folder's, "
                "the history was rewritten or its end was removed."
            )
            problems.append(Problem("broken-history", "error", message_of_head, str(shelf.folder / HISTORY)))
    last = history.head if history.entries else None
    return Verification(not problems, str(shelf.folder), last, history.entries, tuple(problems), tuple(notes))


def shelf_at(folder: Path, encoding: str | None = None) -> Shelf:
    """The shelf of a folder that must exist."""
    if folder.is_file():
        raise PaigowError("usage", f"{folder} is a file. Name the folder that it is in.")
    if not folder.is_dir():
        raise PaigowError("missing-file", f"There is no folder {folder}.")
    refuse_a_group(folder)
    shelf = Shelf(folder, encoding)
    if shelf.why_empty and shelf.why_empty.code != "missing-file":
        raise shelf.why_empty
    return shelf


def entry_with(history: History, digest: str) -> Entry | None:
    start = "".join(digest.lower().split()).removeprefix("sha256:")
    if len(start) < _SHORTEST_DIGEST:
        raise PaigowError("usage", f"Give at least the first {_SHORTEST_DIGEST} characters of the digest.")
    return next((entry for entry in history.entries if entry.digest.startswith(f"sha256:{start}")), None)


def backdating_note(entry: Entry) -> str:
    return f"{entry.label} was backdated to {entry.effective} by {entry.by}: {entry.reason}"


def _notes(shelf: Shelf) -> Iterator[str]:
    for entry in shelf.history.entries:
        if entry.backdated:
            yield backdating_note(entry)
        if entry.action == "approval" and entry.file in shelf.versions:
            yield from lateness_words(entry, shelf.versions[entry.file])
        data = bytes_if_any(shelf.folder / entry.file) if entry.action == "release" else None
        if data and contents_digest(data) == entry.contents and with_plain_line_ends(data) != data:
            yield f"{entry.file} was saved with other line ends, or a byte-order mark. It says the same."
    for copy in conflict_copies(sorted(shelf.folder.glob("*"))):
        yield f"{Path(copy.file).name}: {copy.message}"
    if len(shelf.ids) > 1:
        yield f"This folder holds the versions of {listing(shelf.ids, 'and')}, so other commands need --id."
    for name in sorted(shelf.inspection.drafts):
        yield f"{name} has no 'effective' time, so it is no version, and the history does not cover it."
    if shelf.history.is_interrupted:
        outcome = "had done its work" if shelf.history.unfinished else "changed nothing"
        yield f"The last program to add to the history was stopped, and {outcome}."
