"""Follow a manual's pointers, such as "see 8.3" and "as in III or IV", to the hands that they mean."""

from __future__ import annotations

import re

from .paragraphs import Paragraph
from .rewording import reworded
from .tokens import words_of

_LABEL = r"\(?(?:\d+(?:\.\d+)*|[IVX]+|[A-Za-z])\b\)?"
_LABELS = rf"{_LABEL}(?:(?:,| or| and|, or|, and) {_LABEL})*"
_POINTER = re.compile(
    rf"(?i:\b(?:(?:sub)?(?:paragraph|section)|item|rule|step|line)s?) (?P<named>{_LABELS})"
    rf"|(?P<lead>(?i:\b(?:as in|see|follow|refer to|under)) )(?P<led>(?=\(|[A-Z]|\d+\.\d){_LABELS})"
    r"(?=\W*$| instead|[,;)])"
    r"|\b(?P<dotted>\d+(?:\.\d+)+)\b"
)
_NAMES = {"TRIPS": "trips", "QUADS": "quads", "PAIR": "one pair"}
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
        return _POINTER.sub(self._pointed_to, sentence)

    def _pointed_to(self, pointer: re.Match[str]) -> str:
        labels = re.split(r",? (?:or|and) |, ", pointer["named"] or pointer["led"] or pointer["dotted"])
        kinds = [self._kinds.get(label.strip("()")) for label in labels]
        if not all(kinds):
            return pointer[0]
        closing = ")" if pointer[0].count(")") > pointer[0].count("(") else ""
        return f"{pointer['lead'] or ''}the {' or '.join(filter(None, kinds))} rule{closing}"


def _opening_kind(text: str) -> str | None:
    words = [word for word in reworded(words_of(re.split(r"[.?]", text)[0])) if word.kind not in _LEADING][:2]
    if not words or words[0].kind not in ("KIND", *_NAMES) or words[-1].kind in ("AND", "OR", "RUN"):
        return None
    return _NAMES.get(words[0].kind) or words[0].value.replace("-", " ")


def _outermost(kinds: list[tuple[int, str]]) -> str | None:
    outer = {kind for depth, kind in kinds if depth == min(kinds)[0]}
    return outer.pop() if len(outer) == 1 else None
