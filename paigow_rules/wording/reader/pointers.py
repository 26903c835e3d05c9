"""Follow a manual's pointers, such as "see 8.3" and "as in III or IV", to the hands that they mean."""

from __future__ import annotations

import re

from .paragraphs import Paragraph
from .rewording import reworded
from .tokens import words_of

_LABEL = r"\(?(?:(?:[A-Z]\.)?\d+(?:\.\d+)*|[IVX]+|[A-Za-z])\b\)?"
_LABELS = rf"{_LABEL}(?:(?:,| or| and|, or|, and| to| through) {_LABEL})*"
_POINTER = re.compile(
    rf"(?i:\b(?:(?:sub)?(?:paragraph|section|division)|item|rule|step|line|part|sec|para)s?\.?) "
    rf"(?P<named>{_LABELS})"
    r"|(?P<lead>(?i:\b(?:as in|same as|see|follow|under|over|per|according to|(?:refer|go|back|"
    r"return) to)) )"
    rf"(?P<led>(?=\(|[A-Z]|\d+\.\d){_LABELS})"
    r"(?=\W*$| instead|[,;)])"
    r"|\b(?P<dotted>\d+(?:\.\d+)+)\b"
)
# The narrower of two lines decides in any case, so one need not say that it gives way to another.
_GIVING_WAY = re.compile(
    r"^(?i:except as (?:otherwise )?(?:provided|stated|noted|described)(?: in| by| under)?|subject to)"
    rf"(?: [A-Za-z]{{4,}})?(?: {_LABELS})?(?: above| below)?, "
)
_DESPITE = re.compile(
    rf"^(?i:despite|notwithstanding) [A-Za-z]{{4,}} (?:{_LABEL})+(?:(?:,| or| and|, and) (?:{_LABEL})+)*, "
)
_NAMES = {"TRIPS": "trips", "QUADS": "quads", "PAIR": "one pair", "RUN": "straight or flush"}
_LEADING = {"IF", "WITH", "OF", "CARD", "LONE"}


class Pointers:
    """The kind of hand that each numbered or lettered paragraph starts with.

    A label that is used twice means the outer paragraph.
    """

    def __init__(self, paragraphs: list[Paragraph]) -> None:
        found: dict[str, list[tuple[int, str]]] = {}
        for paragraph in paragraphs:
            if paragraph.label and (kind := _opening_kind(paragraph.text)):
                found.setdefault(paragraph.label, []).append((paragraph.depth, kind))
        self._kinds = {label: _outermost(kinds) for label, kinds in found.items()}

    def spelt_out(self, sentence: str) -> str:
        """The sentence, with "the two pair rule" in place of a pointer to the paragraph for two pair."""
        return _POINTER.sub(self._pointed_to, _GIVING_WAY.sub("", _DESPITE.sub("However, ", sentence)))

    def _kind_of(self, label: str) -> str | None:
        """Within the part for straights and flushes, a pointer to its first item means the run."""
        part, _, item = label.rpartition(".")
        is_the_run = item == "1" and self._kinds.get(part) == _NAMES["RUN"]
        return _NAMES["RUN"] if is_the_run else self._kinds.get(label)

    def _pointed_to(self, pointer: re.Match[str]) -> str:
        labels = re.split(
            r",? (?:or|and|to|through) |, ", pointer["named"] or pointer["led"] or pointer["dotted"]
        )
        kinds = [self._kind_of(label.strip("()")) for label in labels]
        # Only the lines for runs can be pointed to as a range, which may hide other kinds between its ends.
        if not all(kinds) or (
            re.search(r" (to|through) \S+$", pointer[0]) and len(labels) > 1 and set(kinds) != {_NAMES["RUN"]}
        ):
            return pointer[0]
        closing = ")" if pointer[0].count(")") > pointer[0].count("(") else ""
        return f"{pointer['lead'] or ''}the {' or '.join(filter(None, dict.fromkeys(kinds)))} rule{closing}"


def _opening_kind(text: str) -> str | None:
    words = [word for word in reworded(words_of(re.split(r"[.?]", text)[0])) if word.kind not in _LEADING][:2]
    if (
        not words
        or words[0].kind not in ("KIND", *_NAMES)
        or {"AND", "OR", "RUN"} & {w.kind for w in words[1:]}
    ):
        return None
    return _NAMES.get(words[0].kind) or words[0].value.replace("-", " ")


def _outermost(kinds: list[tuple[int, str]]) -> str | None:
    outer = {kind for depth, kind in kinds if depth == min(kinds)[0]}
    return outer.pop() if len(outer) == 1 else None
