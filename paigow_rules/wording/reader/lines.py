"""What the reader makes of each line of a manual."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from .scopes import Scope
from .statements import Statement

Status = Literal["read", "unread", "passed over"]


@dataclass
class ReadLine:
    """One paragraph of a manual.

    `permissions` give second splits. `notes` are the reading of its remarks, and `faults` why any of it was
    not read.
    `doubts` are the hands that its unread words could be about. `passed_over` are its sentences that were
    taken to say nothing about setting a hand.
    """

    numbers: list[int]
    text: str
    statements: list[Statement] = field(default_factory=list)
    permissions: list[Statement] = field(default_factory=list)
    headings: list[Scope] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    doubts: list[Scope] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    is_qualifying: bool = False
    aside: str = ""

    @property
    def status(self) -> Status:
        if self.faults:
            return "unread"
        return "read" if self.statements or self.permissions or self.headings or self.notes else "passed over"


class Place(NamedTuple):
    """A sentence, in its `line`. It `is_first` if nothing before it there says anything."""

    line: ReadLine
    sentence: str
    depth: int
    is_first: bool


class Manual(NamedTuple):
    lines: list[ReadLine]
    conventions: set[str]
