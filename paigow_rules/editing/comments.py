"""The comments of a ruleset's text, each with the part that it speaks of, and how they are carried."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from .parts import Trail, name_of
from .spans import Layout, Span, values_in


@dataclass(frozen=True)
class Comment:
    """A comment that starts at `start`. It is about the part beside it, or else the one below it."""

    text: str
    start: int
    about: Trail


def comments_in(text: str) -> list[Comment]:
    layout = _layout(text)
    parts = list(_parts(layout.root, ()))
    found = []
    for start, words in layout.placed_comments(0, len(layout.text)):
        line = start - layout.column(start)
        about = next((trail for trail, at in parts if at >= line), ())
        found.append(Comment(words.rstrip(), start, about))
    return found


def carry_comments(base: str, changed: str, target: str) -> str:
    """The target, with the comments that were added to the base, and without those that were taken out.

    A comment whose part the target lacks goes above the nearest part that holds it.
    """
    before, after = (Counter(comment.text for comment in comments_in(text)) for text in (base, changed))
    if before == after:
        return target
    layout, present = _layout(target), comments_in(target)
    starts = dict(_parts(layout.root, ()))
    dropped = before - after
    added = after - before - (Counter(comment.text for comment in present) - before)
    edits: list[tuple[int, int, str]] = []
    for comment in comments_in(changed):
        if added[comment.text] > 0:
            added[comment.text] -= 1
            edits.append(_insertion(layout, starts, comment))
    for comment in present:
        if dropped[comment.text] > 0:
            dropped[comment.text] -= 1
            edits.append(_removal(layout, comment))
    edits.sort(key=lambda edit: edit[:2])
    text = layout.text
    for start, end, new in reversed(edits):
        text = text[:start] + new + text[end:]
    return text


def _layout(text: str) -> Layout:
    return Layout(text, values_in(text) or {})


def _parts(span: Span, trail: Trail) -> Iterator[tuple[Trail, int]]:
    """Each part that has lines of its own, and where it starts, in the order of the text."""
    for member in span.members if span.style == "block" else ():
        name = str(member.key.value) if member.key else name_of(member.span.value)
        yield (*trail, name), member.start
        yield from _parts(member.span, (*trail, name))


def _insertion(layout: Layout, starts: dict[Trail, int], comment: Comment) -> tuple[int, int, str]:
    holders = (comment.about[:length] for length in range(len(comment.about), 0, -1))
    start = next((starts[trail] for trail in holders if trail in starts), None)
    if start is None:
        end = len(layout.text)
        return end, end, f"{comment.text}\n" if layout.text.endswith("\n") else f"\n{comment.text}"
    line = start - layout.column(start)
    ahead = layout.text[line:start]
    indent = ahead[: len(ahead) - len(ahead.lstrip())]
    return line, line, f"{indent}{comment.text}\n"


def _removal(layout: Layout, comment: Comment) -> tuple[int, int, str]:
    line, end = comment.start - layout.column(comment.start), layout.line_end(comment.start)
    ahead = layout.text[line : comment.start].rstrip()
    return (line + len(ahead), end, "") if ahead else (line, end + 1, "")
