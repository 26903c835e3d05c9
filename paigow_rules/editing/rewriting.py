"""Give a YAML text other values, and touch only the lines that must change.

An entry that moves takes along the comments just above it and beside it. Where an entry has to be written
afresh, its comments go above it. Only an entry that is removed loses them.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ..problems import PaigowError
from ..ruleset.nodes import Plain
from ..ruleset.writer import block_yaml, inline_yaml
from .spans import Layout, Member, Span, values_in

_LONGEST_LINE = 110
_COMMENTS_ABOVE = re.compile(r"(?:^[ \t]*#.*\n)*[ \t]*\Z", re.MULTILINE)

_Entry = tuple[str | None, Plain]


@dataclass(frozen=True)
class _Piece:
    """The lines of one entry. `apart` has the empty lines above it, and the comments above those."""

    apart: list[str]
    lines: list[str]


def rewrite(text: str, wanted: dict[str, Plain]) -> str:
    if values := values_in(text):
        layout = Layout(text, values)
        if change := _Rewriter(layout).changed(layout.root, wanted, in_flow=False):
            result = layout.text[: change[0]] + change[2] + layout.text[change[1] :]
            if same(values_in(result), wanted):
                return result
    message = "The layout of this file is in the way of that change, so it was not made. Make it in the text."
    raise PaigowError("not-editable", message)


def same(a: Plain, b: Plain) -> bool:
    """Order counts, as it does among the rows of a grid."""
    return repr(a) == repr(b)


def _entries(value: Plain) -> list[_Entry]:
    return list(value.items()) if isinstance(value, dict) else [(None, item) for item in value or ()]


def _matched(old: Sequence[_Entry], new: Sequence[_Entry]) -> list[int | None]:
    """For each new entry, the old one that it comes from: an equal, a namesake, or the one in its place."""

    def name(entry: _Entry) -> object:
        key, value = entry
        return key or (isinstance(value, dict) and (value.get("id") or value.get("name"))) or repr(entry)

    found: list[int | None] = [None] * len(new)
    unused = dict(enumerate(old))
    for mark in (repr, name):
        marks: dict[object, list[int]] = {}
        for at, entry in unused.items():
            marks.setdefault(mark(entry), []).append(at)
        for at, entry in enumerate(new):
            if found[at] is None and (alike := marks.get(mark(entry))):
                found[at] = alike[0]
                del unused[alike.pop(0)]
    return [at if source is None and at in unused else source for at, source in enumerate(found)]


class _Rewriter:
    def __init__(self, layout: Layout) -> None:
        self.layout, self.text = layout, layout.text

    def changed(self, span: Span, wanted: Plain, *, in_flow: bool) -> tuple[int, int, str] | None:
        """A stretch of the text, and what takes its place. None if the entry must be written afresh."""
        if same(span.value, wanted):
            return span.start, span.start, ""
        alike = type(span.value) is type(wanted) and bool(wanted)
        if span.style == "block":
            return self._block(span, wanted) if alike else None
        if span.style == "folded" or span.value is None:
            return None
        if span.style == "flow" and alike:
            new = self._flow(span, wanted)
        elif in_flow or isinstance(wanted, str):
            new = inline_yaml(wanted, in_flow=in_flow)
        else:
            return None
        if new is None:
            return None
        longest = max(map(len, (" " * self.layout.column(span.start) + new).split("\n")))
        fits = in_flow or longest <= _LONGEST_LINE or len(new) <= span.end - span.start + 20
        kept = all(comment in new for comment in self.layout.comments(span.start, span.end))
        return (span.start, span.end, new) if fits and kept else None

    def _member(self, member: Member, entry: _Entry, end: int, *, in_flow: bool) -> str | None:
        """The text from the member's start to `end`, with its new key and value."""
        key, value = entry
        parts = [(member.key, key)] if member.key else []
        text, at = "", member.start
        for span, wanted in (*parts, (member.span, value)):
            change = self.changed(span, wanted, in_flow=in_flow)
            if change is None:
                return None
            text, at = text + self.text[at : change[0]] + change[2], change[1]
        return text + self.text[at:end]

    def _flow(self, span: Span, wanted: Plain) -> str | None:
        new, members, texts = _entries(wanted), span.members, []
        for (key, value), source in zip(new, _matched(_entries(span.value), new), strict=True):
            if source is None:
                texts.append(inline_yaml([value] if key is None else {key: value}, in_flow=True)[1:-1])
            elif text := self._member(members[source], (key, value), members[source].span.end, in_flow=True):
                texts.append(text)
            else:
                return None
        edges = [span.start, *(edge for m in members for edge in (m.start, m.span.end)), span.end]
        gaps = [self.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
        if len(new) != len(members):
            gaps = [self.text[span.start], *[", "] * (len(new) - 1), self.text[span.end - 1]]
        return "".join(gap + text for gap, text in zip(gaps, [*texts, ""], strict=True))

    def _block(self, span: Span, wanted: Plain) -> tuple[int, int, str]:
        new, start = _entries(wanted), self._with_comments_above(span)
        frames = list(self._frames(span, start))
        sources = _matched(_entries(span.value), new)
        is_spaced = len(frames) > 1 and all(frame.apart for frame in frames[1:])
        pieces = []
        for entry, source in zip(new, sources, strict=True):
            if source is None:
                stands_apart = is_spaced or (span is self.layout.root and not isinstance(entry[1], str))
                pieces.append(_Piece([""] if stands_apart else [], self._afresh(span, entry)))
            else:
                piece = self._kept(span, span.members[source], frames[source], entry)
                pieces.append(piece if source else replace(piece, apart=[""] if is_spaced else []))
        # A comment that stands apart is not the removed entry's own, so it stays.
        orphans = [frame.apart for at, frame in enumerate(frames) if at not in sources and any(frame.apart)]
        lines = [line for piece in pieces for line in (*piece.apart, *piece.lines)]
        lines += [line for apart in orphans for line in apart[:-1]]
        return start, self.layout.line_end(span.end), "\n".join(lines).lstrip()

    def _with_comments_above(self, span: Span) -> int:
        above = _COMMENTS_ABOVE.search(self.text, max(span.start - 10_000, 0), span.start)
        starts_a_line = above and self.layout.column(above.start()) == 0 and span is not self.layout.root
        return span.start - len(above[0].lstrip()) if above and starts_a_line else span.start

    def _frames(self, span: Span, start: int) -> Iterator[_Piece]:
        """What stands above each member."""
        gap = self._indent(span) + self.text[start : span.start]
        for at, member in enumerate(span.members):
            if at:
                gap = self.text[self.layout.line_end(span.members[at - 1].span.end) + 1 : member.start]
            lines = gap.split("\n")[:-1]
            own = max((number for number, line in enumerate(lines, 1) if not line.strip()), default=0)
            yield _Piece(lines[:own], lines[own:])

    def _kept(self, block: Span, member: Member, frame: _Piece, entry: _Entry) -> _Piece:
        indent, end = self._indent(block), self.layout.line_end(member.span.end)
        if (text := self._member(member, entry, end, in_flow=False)) is not None:
            return replace(frame, lines=[*frame.lines, indent + text])
        comments = [indent + comment for comment in self.layout.comments(member.start, end)]
        return replace(frame, lines=[*frame.lines, *comments, *self._afresh(block, entry)])

    def _afresh(self, block: Span, entry: _Entry) -> list[str]:
        (key, value), indent = entry, self._indent(block)
        written = block_yaml([value] if key is None else {key: value}, len(indent), block.under)
        return [indent + line for line in written.splitlines()]

    def _indent(self, block: Span) -> str:
        return " " * self.layout.column(block.start)
