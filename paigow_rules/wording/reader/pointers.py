"""Follow a manual's pointers, such as "see 8.3" and "as in III or IV", to the hands that they mean."""

from __future__ import annotations

import re
from typing import NamedTuple

from .paragraphs import Paragraph
from .rewording import reworded
from .tokens import words_of

_LABEL = r"\(?(?:(?:[A-Z]\.?)?\d+(?:\.\d+)*|[IVX]+|[A-Za-z])\b\)?(?:\(\w+\))*"
_THROUGH = r"(?i: to | through | thru |[-–])"
_LABELS = rf"{_LABEL}(?:(?:(?i:,? or |,? and |, )|{_THROUGH}){_LABEL})*"
_POINTER = re.compile(
    rf"(?i:\b(?:(?:sub)?(?:paragraph|section|division|clause|item|rule)|step|line|part|sec|para|article|row|entry|"
    r"point|number)s?\.? |§+ ?|#)"
    rf"(?P<named>{_LABELS})(?![.\d]* of th\w+ (?:manual|book|Act))"
    r"|(?P<lead>(?i:\b(?:as in|same as|see|follow|under|over|per|according to|(?:refer|go|skip|back|"
    r"return) to)) )"
    rf"(?P<led>(?=\(|[A-Z]|\d+\.\d){_LABELS})"
    r"(?=\W*$| (?:instead|above|below|if|when|unless)\b|[,;)])"
    r"|(?<![Vv]ersion )(?<![Rr]evision )(?<![Rr]ev\. )\b(?P<dotted>\d+(?:\.\d+)+)\b"
)
# The narrower of two lines decides in any case, so one need not say that it gives way to another.
_ANOTHER_LINE = rf"(?:[A-Za-z]{{4,}} )?{_LABELS}(?: above| below)?"
_GIVING_WAY = re.compile(
    r"(?:^|, )(?i:except as (?:otherwise )?(?:provided|stated|noted|described)(?: in| by| under)?|subject to)"
    rf"(?: [A-Za-z]{{4,}})?(?: {_LABELS})?(?: above| below)?(?:,|(?<=[\d)])$)"
    rf"|,? (?:unless|except where) {_ANOTHER_LINE} (?:applies|provides otherwise)"
    rf"|,? (?:and |that is |which is )?not (?:governed|covered) by {_ANOTHER_LINE},?"
    rf"| {_ANOTHER_LINE} does not apply and(?= )| and {_ANOTHER_LINE} do(?:es)? not apply"
    rf"|,? and none of {_ANOTHER_LINE} appl(?:y|ies)"
)
_DESPITE = re.compile(rf"^(?i:despite|notwithstanding) [A-Za-z]{{4,}} {_LABELS}, ")
_ITS_HISTORY = re.compile(r" (?:was )?(?:amended|added|adopted|revised)\b[^.;:]{0,20}\d{4}")
_NAMES = {"TRIPS": "trips", "QUADS": "quads", "PAIR": "one pair", "RUN": "straight or flush"}
_LEADING = {"IF", "WITH", "OF", "CARD", "LONE", "CHAT", "IS", "ANY"}


class _Item(NamedTuple):
    label: str
    depth: int
    line: int
    kind: str | None


class Pointers:
    """The kind of hand that each numbered or lettered paragraph starts with."""

    def __init__(self, paragraphs: list[Paragraph]) -> None:
        self._items: list[_Item] = []
        self._at = 0
        above: list[tuple[int, str | None]] = []
        for paragraph in (one for one in paragraphs if not one.is_furniture):
            above = [pair for pair in above if pair[0] < paragraph.depth]
            kind = _opening_kind(paragraph.text)
            if above and above[-1][1] == _NAMES["RUN"] and kind in (None, "no pair"):
                # Within the part for straights and flushes, the item for no pair says how a run is played.
                kind = _NAMES["RUN"]
            above.append((paragraph.depth, kind))
            self._items += [_Item(paragraph.label, paragraph.depth, paragraph.numbers[0], kind)]

    def spelt_out(self, sentence: str, line: int) -> str:
        """A sentence of some line, with "the two pair rule" for a pointer to the paragraph for two pair."""
        self._at = line
        return _POINTER.sub(self._pointed_to, _GIVING_WAY.sub("", _DESPITE.sub("However, ", sentence)))

    def _item(self, label: str) -> _Item | None:
        """A label that is used twice means the outer paragraph, or else the last before this line."""
        named = [item for item in self._items if item.label == label]
        part, _, last = label.rpartition(".")
        if part and not named and (parent := self._item(part)):
            return next(
                (item for item in self._items if item.line > parent.line and item.label == last), None
            )
        outer = [item for item in named if item.depth == min(other.depth for other in named)]
        return next(iter([item for item in outer[::-1] if item.line < self._at or len(outer) == 1]), None)

    def _kinds(self, ends: list[str]) -> list[str | None]:
        """Those of the paragraphs from the first of some labels to the last."""
        if (first := self._item(ends[0])) is None:
            return [None]
        onward = [one for one in self._items if one.depth == first.depth and one.line >= first.line]
        last = next((at for at, one in enumerate(onward) if len(ends) == 1 or one.label == ends[-1]), None)
        return [None] if last is None else [one.kind for one in onward[: last + 1]]

    def _pointed_to(self, pointer: re.Match[str]) -> str:
        listed = re.split(r"(?i),? (?:or|and) |, ", pointer["named"] or pointer["led"] or pointer["dotted"])
        ranges = [
            [re.sub(r"\)?\(", ".", end.strip("()")) for end in re.split(_THROUGH, one)] for one in listed
        ]
        kinds = [kind for ends in ranges for kind in self._kinds(ends)]
        if not kinds or not all(kinds) or _ITS_HISTORY.match(pointer.string, pointer.end()):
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
