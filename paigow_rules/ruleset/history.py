"""A folder's history: its entries, the text that holds them, and the chain of digests that joins them.

docs/history.md specifies the text. Its digests are stored, so nothing here may change them.
"""

from __future__ import annotations

import codecs
import hashlib
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from datetime import datetime
from functools import cached_property, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import Literal, get_args

from ..files import reading
from ..problems import PaigowError, Problem, counted
from ..times import parse_time
from .lookup import bytes_if_any

HISTORY, RECEIPTS = "paigow-history.txt", "paigow-receipts.txt"

FINISHED, BEGUN = "entry", "begun"
"""An entry's first word. It is written as `BEGUN`, and changed in place once all else is done."""

PREAMBLE = (
    "The history of the rulesets in this folder, kept by paigow-rules. Don't edit it.",
    "Each entry holds the digest of the one before it, so 'paigow verify' finds a change.",
    "A name here is as it was typed. It is not a login or a signature.",
)

Action = Literal["release", "adoption", "approval", "withdrawal"]


@dataclass(frozen=True)
class Entry:
    """One thing that was done to a version. Times are text that `parse_time` reads.

    `effective` is when a release or a withdrawal takes effect, and `recorded` when the entry was made.
    `contents` is the digest of the version's file, and `resolved` that of an adopted version together with
    all that it inherits. `approved` is the date of an approval.
    """

    number: int
    action: Action
    id: str
    version: str
    file: str
    recorded: str
    by: str
    reason: str
    effective: str = ""
    backdated: bool = False
    authority: str = ""
    reference: str = ""
    approved: str = ""
    built_on: tuple[str, ...] = ()
    fingerprint: str = ""
    contents: str = ""
    resolved: str = ""
    previous: str = ""
    digest: str = ""

    @property
    def label(self) -> str:
        return f"{self.id} {self.version}"

    @property
    def adds_a_version(self) -> bool:
        return self.action in ("release", "adoption")

    @property
    def receipt(self) -> str:
        return f"{self.number} {self.digest}"

    def lines(self) -> list[str]:
        """The entry as it is written. A field with no value has no line."""
        lines = [f"{FINISHED}: {self.number}"]
        for field in fields(self)[1:]:
            value = getattr(self, field.name)
            values = value if isinstance(value, tuple) else ["yes" if value is True else value]
            lines += [f"{field.name.replace('_', ' ')}: {text}" for text in values if text]
        return lines


@dataclass(frozen=True)
class Record:
    """What a history says of one version. `head` is the digest of the history's last entry.

    `entry` is None for a version that was slipped in. From the clock time `unsure_from`, the history has
    other rules in force than this file would give.
    """

    entry: Entry | None
    approvals: tuple[Entry, ...]
    withdrawal: Entry | None
    is_altered: bool
    entries: int
    head: str
    unsure_from: datetime | None = None


@dataclass(frozen=True)
class History:
    """The entries that can be read, and the faults of their chain. It is false if there are neither.

    `unfinished` counts the last entries, whose writer was stopped while it tidied up. They hold.
    `is_interrupted` means that a writer was stopped, whether or not its entries came to hold.
    """

    entries: tuple[Entry, ...] = ()
    faults: tuple[Problem, ...] = ()
    altered: frozenset[int] = frozenset()
    """The numbers of the entries that don't fit their own digests."""
    unfinished: int = 0
    is_interrupted: bool = False

    def __bool__(self) -> bool:
        return bool(self.entries or self.faults)

    @property
    def head(self) -> str:
        return self.entries[-1].digest if self.entries else digest_of_lines(PREAMBLE)

    @cached_property
    def versions(self) -> Mapping[str, Entry]:
        """The entry that brought in each file, by the file's name."""
        found: dict[str, Entry] = {}
        for entry in self.entries:
            if entry.adds_a_version:
                found.setdefault(entry.file, entry)
        return found

    @cached_property
    def _by_file(self) -> Mapping[str, list[Entry]]:
        found: dict[str, list[Entry]] = {}
        for entry in self.entries:
            found.setdefault(entry.file, []).append(entry)
        return found

    def record_of(self, name: str, *, is_altered: bool) -> Record:
        """An approval or a withdrawal that was altered counts for nothing."""
        sound = [entry for entry in self._by_file.get(name, ()) if entry.number not in self.altered]
        approvals = tuple(entry for entry in sound if entry.action == "approval")
        withdrawal = next((entry for entry in sound if entry.action == "withdrawal"), None)
        entry = self.versions.get(name)
        return Record(entry, approvals, withdrawal, is_altered, len(self.entries), self.head)

    def continued(self, entries: Sequence[Entry]) -> tuple[Entry, ...]:
        """New entries, numbered and chained to follow these."""
        chained, previous = [], self.head
        for number, entry in enumerate(entries, len(self.entries) + 1):
            placed = replace(entry, number=number, previous=previous, digest="")
            previous = digest_of_lines(placed.lines())
            chained.append(replace(placed, digest=previous))
        return tuple(chained)


def digest_of_lines(lines: Sequence[str]) -> str:
    return contents_digest("".join(f"{line}\n" for line in lines).encode(errors="replace"))


def contents_digest(data: bytes) -> str:
    """The digest of a file. Windows, git and sync tools change line ends, so those make no difference."""
    return f"sha256:{hashlib.sha256(with_plain_line_ends(data)).hexdigest()}"


def with_plain_line_ends(data: bytes) -> bytes:
    return data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def read_history(folder: Path) -> History:
    """The history as it holds now. Reading never changes a file, even after a writer was stopped."""
    text, receipts = _text_of(folder / HISTORY), _lines_of(_text_of(folder / RECEIPTS))
    finished, marker, begun = text.partition(f"\n{BEGUN}: ")
    history = parse_history(finished, str(folder / HISTORY))
    if marker:
        whole = parse_history(f"{finished}\n{FINISHED}: {begun}", str(folder / HISTORY))
        unfinished = len(whole.entries) - len(history.entries)
        if unfinished and not whole.faults and _came_to_hold(whole.entries[-unfinished:], folder, receipts):
            history = replace(whole, unfinished=unfinished)
        history = replace(history, is_interrupted=True)
    if history.faults:
        return history
    return replace(history, faults=tuple(_faults_of_receipts(history, receipts, folder)))


@lru_cache(maxsize=16)
def parse_history(text: str, name: str = HISTORY) -> History:
    """Read a history's text. Empty lines, and spaces at the ends of lines, make no difference."""
    numbered = [(at, line.rstrip()) for at, line in enumerate(re.split("\r\n?|\n", text), 1) if line.strip()]
    starts = [at for at, (_, line) in enumerate(numbered) if line.startswith(f"{FINISHED}: ")]
    preamble = [line for _, line in numbered[: starts[0] if starts else None]]
    entries, faults, altered = [], [], set()

    def fault(message: str, line: int) -> None:
        faults.append(Problem("broken-history", "error", message, name, line, 1))

    if not starts and preamble not in ([], list(PREAMBLE)):
        fault("The history was altered: no entry in it can be read.", 1)
    previous: str | None = digest_of_lines(preamble)
    expected = 1
    for start, end in pairwise([*starts, len(numbered)]):
        place, lines = numbered[start][0], [line for _, line in numbered[start:end]]
        entry = _entry_in(lines)
        if entry is None:
            fault(f"Entry {expected} was altered, and can't be read.", place)
            previous, expected = None, expected + 1
            continue
        if lines[-1] != f"digest: {digest_of_lines(lines[:-1])}":
            fault(f"Entry {expected} was altered: it no longer fits its digest.", place)
            altered.add(entry.number)
        elif previous and (entry.previous != previous or entry.number != expected):
            fault(_why_out_of_line(entry, expected), place)
        entries.append(entry)
        is_sound = entry.number not in altered
        previous, expected = (entry.digest, entry.number + 1) if is_sound else (None, expected + 1)
    return History(tuple(entries), tuple(faults), frozenset(altered))


def _why_out_of_line(entry: Entry, expected: int) -> str:
    if entry.number == expected + 1:
        return f"Entry {expected} was removed or moved: entry {entry.number} stands in its place."
    if entry.number > expected:
        return f"Entries {expected} to {entry.number - 1} were removed or moved."
    if entry.number < expected:
        return f"Entry {entry.number} was slipped in or moved: it stands after entry {expected - 1}."
    before = f"Entry {expected - 1}" if expected > 1 else "The text above the first entry"
    return f"{before} was altered: entry {expected} holds another digest for it."


def _entry_in(lines: Sequence[str]) -> Entry | None:
    """None if it lacks something that every such entry has. A line with an unknown key is passed over."""
    pairs = [line.partition(": ")[::2] for line in lines]
    given = {key.replace(" ", "_"): value for key, value in pairs}
    texts = {field.name: given.get(field.name, "") for field in fields(Entry) if field.type == "str"}
    action = next((action for action in get_args(Action) if action == given.get("action")), None)
    try:
        parse_time(texts["recorded"])
        parse_time(texts["approved" if action == "approval" else "effective"])
        number = int(given[FINISHED])
    except (PaigowError, ValueError):
        return None
    if not (action and texts["file"]):
        return None
    built_on = tuple(value for key, value in pairs if key == "built on")
    return Entry(number, action, backdated="backdated" in given, built_on=built_on, **texts)


def _came_to_hold(begun: Sequence[Entry], folder: Path, receipts: Sequence[str]) -> bool:
    """Entries with a release among them hold once its file is there, and others once their receipts are."""
    releases = [entry for entry in begun if entry.action == "release"]
    data = bytes_if_any(folder / releases[-1].file) if releases else None
    return begun[-1].receipt in receipts or (
        data is not None and contents_digest(data) == releases[-1].contents
    )


def _faults_of_receipts(history: History, receipts: list[str], folder: Path) -> Iterator[Problem]:
    """A chain can't show that its own end was cut off. The receipts, which are kept apart from it, can."""
    due, file = [entry.receipt for entry in history.entries], str(folder / HISTORY)
    if receipts and not due:
        message = f"The history was removed or emptied: {RECEIPTS} shows that there was one."
        yield Problem("broken-history", "error", message, file)
    elif receipts[: len(due)] != due[: len(receipts)]:
        message = f"The history was rewritten, or {RECEIPTS} was altered: their digests differ."
        yield Problem("broken-history", "error", message, file)
    elif len(receipts) > len(due):
        message = f"The history's end was removed: it stops at entry {len(due)} of {len(receipts)}."
        yield Problem("broken-history", "error", message, file)
    elif len(receipts) < len(due) - history.unfinished:
        message = (
            f"{counted(len(due) - len(receipts), 'receipt')} of {len(due)} can't be found. This file was "
            f"removed or cut short, or the history was slipped an entry after number {len(receipts)}."
        )
        yield Problem("removed", "error", message, str(folder / RECEIPTS))


def _text_of(path: Path) -> str:
    if not os.path.lexists(path):
        return ""
    with reading(path) as stream:
        return with_plain_line_ends(stream.read()).decode(errors="replace")


def _lines_of(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n") if line.strip()]
