"""Where each value of a YAML text begins and ends, and where its comments are."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import yaml

from ..problems import Problems
from ..ruleset.nodes import Plain, plain
from ..ruleset.reader import events_of, read_yaml
from ..ruleset.source import Source

# The reader drops or breaks lines at these, so that its columns would not be the text's.
_UNSEEN = str.maketrans("\x85\u2028\u2029", "\n\n\n", "\u200b\ufeff")
_COMMENT = re.compile("#.*")


@dataclass(frozen=True)
class Span:
    """`style` is "block" or "flow" for a list or a map, "folded" for `>` and `|`, and else "scalar"."""

    value: Plain
    start: int
    end: int
    style: str
    members: tuple[Member, ...] = ()
    under: str = ""
    """The key of a block."""


@dataclass(frozen=True)
class Member:
    """An entry of a map, or with no `key` an item of a list. It starts at its key or its dash."""

    start: int
    key: Span | None
    span: Span


def values_in(text: str) -> dict[str, Plain] | None:
    """The keys that a text itself has; None if its YAML can't be read."""
    problems = Problems()
    node = read_yaml(Source("", text), problems)
    values = plain(node) if node and not problems.failed else None
    return values if isinstance(values, dict) else None


class Layout:
    def __init__(self, text: str, values: dict[str, Plain]) -> None:
        self.text = re.sub(r"\r\n?", "\n", text.translate(_UNSEEN))
        self._lines = [0, *accumulate(len(line) + 1 for line in self.text.split("\n"))]
        self._events = events_of(Source("", self.text))
        self._scalars: list[Span] = []
        self.root = self._span(next(e for e in self._events if isinstance(e, yaml.NodeEvent)), values)

    def column(self, offset: int) -> int:
        return offset - self.text.rfind("\n", 0, offset) - 1

    def line_end(self, offset: int) -> int:
        return found if (found := self.text.find("\n", offset)) >= 0 else len(self.text)

    def comments(self, start: int, end: int) -> list[str]:
        return [comment for _, comment in self.placed_comments(start, end)]

    def placed_comments(self, start: int, end: int) -> list[tuple[int, str]]:
        """Each comment in a stretch, after the offset at which it starts."""
        inside = [scalar for scalar in self._scalars if start <= scalar.start < end]
        gaps = zip([start, *(s.end for s in inside)], [*(s.start for s in inside), end], strict=True)
        return [(found.start(), found[0]) for a, b in gaps for found in _COMMENT.finditer(self.text, a, b)]

    def _offset(self, mark: Any) -> int:
        return min(self._lines[mark.line] + int(mark.column), len(self.text))

    def _span(self, event: Any, value: Any, under: str = "") -> Span:
        start = self._offset(event.start_mark)
        if isinstance(event, yaml.ScalarEvent):
            end = start + len(self.text[start : self._offset(event.end_mark)].rstrip())
            self._scalars.append(Span(value, start, end, "folded" if event.style in (">", "|") else "scalar"))
            return self._scalars[-1]
        members: list[Member] = []
        for item in value:
            first = self._span(next(self._events), item)
            if isinstance(value, dict):
                members.append(Member(first.start, first, self._span(next(self._events), value[item], item)))
            elif event.flow_style:
                members.append(Member(first.start, None, first))
            else:
                after = self.line_end(members[-1].span.end) if members else start - self.column(start)
                dash = re.compile(r"^[ ]*-", re.MULTILINE).search(self.text, after)
                members.append(Member(dash.end() - 1 if dash else start, None, first))
        closing = self._offset(next(self._events).end_mark)
        if event.flow_style:
            return Span(value, start, closing, "flow", tuple(members))
        return Span(value, members[0].start, members[-1].span.end, "block", tuple(members), under)
