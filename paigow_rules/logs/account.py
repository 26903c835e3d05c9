"""The record of what became of a log's rows and cells, so that none is dropped without a word."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

Reason = Literal["title", "header", "totals", "remark", "no hand"]
"""Why a row that is not empty is not a hand. "no hand" is an empty seat, or a row for the dealer alone."""


@dataclass(frozen=True)
class PassedOver:
    """Rows that are not empty, and hold no hand."""

    reason: str
    sheet: str | None
    lines: tuple[int, ...]


class Account:
    """Sentences are kept once each, in the order in which they came."""

    def __init__(self) -> None:
        self._passed_over: dict[tuple[Reason, str | None], list[int]] = defaultdict(list)
        """The lines of each reason and sheet."""
        self.warnings: dict[str, None] = {}
        self.gaps: dict[str, None] = {}
        """The warnings that say that something was not checked."""
        self.read_as: dict[str, None] = {}
        """How something was understood, where there is no doubt about it."""

    def pass_over(self, reason: Reason, sheet: str | None, line: int) -> None:
        self._passed_over[reason, sheet or None].append(line)

    @property
    def passed_over(self) -> tuple[PassedOver, ...]:
        return tuple(PassedOver(*key, tuple(lines)) for key, lines in self._passed_over.items())

    def warn(self, sentence: str) -> None:
        self.warnings[sentence] = None

    def not_checked(self, sentence: str) -> None:
        self.warnings[sentence] = self.gaps[sentence] = None
