"""Undo a page's layout: join broken lines, take off bullets and numbers, and note how deep each stands."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

from .lexicon import NUMBER_NAMES, is_known
from .markup import without_markup
from .spelling import plain_text
from .tables import Table, with_colons_for_gaps, with_tabs_for_commas, with_tabs_for_gaps
from .tokens import words_of

_MARKER = re.compile(
    r"(?P<hashes>#+\s+|==+\s*)|(?P<bullet>[^\w\s\"'“‘(\[<≤≥§*†‡+–|-]+\s*|(?:[-+*–]+|o)\s+)"
    r"|(?P<named>(?i:step|item|rule|check|slide|card|lesson|question|tip|no\.) "
    r"(?P<place>\d[\d.-]*?)(?:[:.)]| [-–—]|(?= \()))\s+"
    r"|(?:(?i:step|item|rule|section|sec\.|part|article|art\.|para\.) (?=\w+[.)])|§\s*)?"
    r"(?P<number>\(?(?:\d+(?:\.\d+)*|[a-zA-Z]|[ivx]+|[IVX]+)[.)]|\d+[a-z][.)]|\[\d+\]|(?:\d+|"
    r"[A-Z]+-?\d*)(?:\.\d+)+[.:]?|[A-I]\d\d?[.)]?(?= +[A-Z][a-z]))\s+"
)
STAR = r"\*+|[†‡]+|\{\d\}"
_STARS = re.compile(rf"({STAR})\s*")
_STARRED = re.compile(rf"(?<=[\w.)}}])({STAR})")
_PAGE = re.compile(r"(?i)\bpage \d+(?: of \d+)?\s*$|^page \d+|^[-–\s]*\d+[-–\s]*$|^[\W_]+$")
_NUMBERED_MARGIN = re.compile(r"\d+ {8,}([A-Z][^.:]*)|([^:]*\S) {8,}\d+")
_UNFINISHED = re.compile(
    r"(?i)(?:[,-]|\b(?:the|an?|and|or|in|of|to|with|if|unless|is|are|be|that|through|thru|as|for|"
    r"from|when))(?-i:(?<! A))$"
)
# A question that is answered with "if so" is a condition.
_AS_IF = re.compile(
    r"(?:(?<=[.:?] )|^)(?:(?:Is|Are)\b|(?=(?:Do|Does|Can|Have|Has|Got)\b))"
    r"(?=[^?.]*\?\s+(?i:if so|if yes|yes|then)\b)"
)
# The stop after a shortened word, as in "str. flush" or "two pr. with an ace", ends no sentence.
_SHORTENED = re.compile(
    r"(?i)(?<![\w'’])((?:s|st|str|strt|r|roy)(?=\. ?fl)|(?:prs?|str|fl)(?=\. (?-i:[a-z(/])))\. ?"
)
_HANDS = {"KIND", "TRIPS", "QUADS", "RUN"}
_NAMING_HANDS = {*_HANDS, "AND", "OR", "COMMA", "COLON", "OPEN", "CLOSE", "SLASH"}
_SHORTEST_WRAP = 45
_LABELLED = re.compile(r"[A-Z0-9][^.:]{0,60}(?::| - )")


@dataclass
class Paragraph:
    """One or more lines of the page that run on. `label` is its number or letter.

    A footnote, and a list that finishes a sentence, are read as part of the paragraphs that they `serve`.
    """

    numbers: list[int]
    text: str
    depth: int = 0
    is_furniture: bool = False
    is_title: bool = False
    is_a_step: bool = False
    label: str = ""
    star: str = ""
    serves: list[int] = field(default_factory=list)
    """The first lines of those paragraphs."""
    to_read: str = ""


def paragraphs_of(text: str) -> list[Paragraph]:
    lines = [(number, line.rstrip()) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    lines = with_colons_for_gaps(with_tabs_for_gaps(with_tabs_for_commas(without_markup(lines))))
    furniture, width = _furniture(lines), _wrapped_at([line for _, line in lines])
    is_double_spaced = width is not None and all(b - a > 1 for (a, _), (b, _) in pairwise(lines))
    found, outline, table = list[Paragraph](), _Outline(), Table()
    last, last_line, stars, is_hanging = None, "", set[str](), False
    for number, line in lines:
        if number in furniture:
            found.append(Paragraph([number], line.strip(), is_furniture=True))
            continue
        indent, body = len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip()), line.strip()
        note = _STARS.match(body)
        if note and note[1] in stars:
            last = Paragraph([number], body[note.end() :], star=note[1])
            found.append(last)
            last_line = line
            continue
        marker = None if _repeats_a_number(last_line, body) else _MARKER.match(body)
        is_row = "|" in body or "\t" in body or (table.is_open and line.startswith("\t"))
        is_next = last is not None and all(n in furniture for n, _ in lines if last.numbers[-1] < n < number)
        is_close = last is not None and (last.numbers[-1] + 1 == number or found[-1].is_furniture)
        is_new = (
            marker
            or is_row
            or (
                width is None
                and indent
                and not _UNFINISHED.search(last_line)
                and _is_a_short_line(last_line, body)
            )
        )
        may_run_on = is_close or (is_double_spaced and last is not None and last.numbers[-1] + 2 == number)
        if last and is_next and may_run_on and not is_new and _runs_on(last_line, body, width):
            last.text, last_line = _joined(last.text, body), line
            last.numbers.append(number)
            continue
        if is_row and not (marker and "\t" not in body[marker.end() :] and "|" not in body):
            said = table.sentences(line)
            found.append(
                Paragraph([number], body, is_furniture=True)
                if said is None
                else Paragraph([number], said, outline.depth(0, None, "row"))
            )
            last = None
            stars.update(_STARRED.findall(body))
            continue
        table = Table()
        # Under "5.6 Straights", unmarked lines that follow with no gap belong to it, indented or not.
        is_numbered = bool(marker and (marker["number"] or marker["named"]))
        is_hanging = bool(
            last and is_close and not is_numbered and (is_hanging or (last.label and not marker))
        )
        is_hanging &= not _names_hands(re.split(r"[:.]", body)[0])
        if marker:
            body = re.sub(r"^\(\w\) ", "", body[marker.end() :])
            body = (
                body
                if is_numbered or marker[0][0] == "o"
                else body.removesuffix(marker[0].strip()).rstrip() or body
            )
        last = Paragraph(
            [number],
            body,
            outline.depth(indent + is_hanging, marker),
            is_title=bool(marker and marker["hashes"]),
            is_a_step=bool(marker and marker["named"]),
            label=((marker and (marker["number"] or marker["place"])) or "").strip("[]().: "),
        )
        found.append(last)
        last_line = line
        stars.update(_STARRED.findall(body))
    _raise_marked_headings([paragraph for paragraph in found if not paragraph.is_furniture])
    return found


def _repeats_a_number(before: str, after: str) -> bool:
    """Whether a line was broken in the middle of "one (1)"."""
    figure = re.match(r"\(([1-7])\) ", after)
    return bool(figure and before.casefold().endswith(f" {NUMBER_NAMES[int(figure[1]) - 1]}"))


def _raise_marked_headings(paragraphs: list[Paragraph]) -> None:
    """Under ">> Two pair" or "3. Two pair", the lines may have no mark or indent of their own."""
    above_plain = [heading for heading, after in pairwise(paragraphs) if heading.depth > after.depth == 1]
    steps = [paragraph for paragraph in paragraphs if paragraph.is_a_step]
    # Most steps have plain lines after them, where they head those lines and are not a list themselves.
    steps_head = 2 * sum(heading.is_a_step for heading in above_plain) > len(steps) > 1
    for heading in (*above_plain, *(steps if steps_head else ())):
        if _names_hands(heading.text) or (heading.is_a_step and steps_head):
            heading.depth, heading.is_title = 0, True


def _names_hands(text: str) -> bool:
    kinds = {word.kind for word in words_of(text)}
    return bool(kinds) and kinds <= _NAMING_HANDS


def sentences_of(text: str) -> list[str]:
    """A question keeps its mark. "In that case" carries on the sentence before it."""
    text = re.sub(
        r"(?i)\((?:e\.g\.|for example|such as|i\.e\.|example|see (?:foot)?notes? \d)[^)]*\)", "", text
    )
    text = re.sub(
        r"(?i)\.\s+(?:in (?:that|this|those|these|either) (?:cases?|events?)"
        r"|if so|then(?!:| check| look| see))\b,?",
        ", in which case",
        text,
    )
    text = re.sub(
        r"(?i)\?\s+(?:(?:if )?(?:so|yes)|then)\b\s*(?:[,:]|-+>?|→)?",
        ", in which case ",
        _AS_IF.sub("If ", text),
    )
    text = _SHORTENED.sub(r"\1 ", re.sub(r"(?i)(?<!\S)w\. ", "w/ ", text))
    text = re.sub(r"(?i)(otherwise|none of the above|none of these)\?", r"\1:", text)
    text = re.sub(r"(?i)[,;] and (?=everything else|all (?:the )?others|anything else)", ". ", text)
    text = re.sub(r"(?<= )([a-z])\.(?=,| (?:through|to|and|or|above)\b)", r"(\1)", text)
    text = re.sub(r"\?(?=[^()]*\))", ":", re.sub(r"\s*(?:\. ?){3,}\s*", ": ", text))
    parts = re.split(
        r"(?<!\bincl)(?<!\bvs)(?<!\b[Ss]ec)(?<!\b[Ss]ecs)(?<!\b[Pp]ara)(?:[.!]+[\"”*]*|(?<=\?))(?:\s+|$)",
        text,
    )
    return [part for part in parts if part.strip()]


def _furniture(lines: list[tuple[int, str]]) -> set[int]:
    """Page numbers, rules across the page, and the running heads that repeat beside page numbers."""
    found = {number for number, line in lines if _PAGE.search(line.strip())}
    for number, line in lines:
        margin = _NUMBERED_MARGIN.fullmatch(line.strip())
        if margin and not {word.kind for word in words_of(margin[1] or margin[2])} & _HANDS:
            found.add(number)
    found |= {
        number
        for number, line in lines
        if found & {number - 1, number + 1}
        and re.fullmatch(r"(?i)(rev|effective|version|form|issued)[^:]*\d", line.strip())
    }
    repeats = Counter(re.sub(r"\d+", "", line.strip()) for _, line in lines)
    numbers = [number for number, _ in lines]
    for at, (number, line) in enumerate(lines):
        beside = any(
            other in found and re.search(r"\d", lines[numbers.index(other)][1])
            for other in numbers[max(at - 1, 0) : at + 2]
            if other != number
        )
        is_strange = not all(map(is_known, re.findall(r"[A-Za-z]+", line)))
        is_repeated, is_a_head = (
            repeats[re.sub(r"\d+", "", line.strip())] > 1,
            _is_a_running_head(line.strip()),
        )
        if is_strange and beside + is_repeated + is_a_head > 1:
            found.add(number)
    return found


def _is_a_running_head(line: str) -> bool:
    """Whether a line is a title that has no part in any rule."""
    kinds = {word.kind for word in words_of(line) if word.text not in ("pai gow", "paigow")}
    is_a_title = line[0].isupper() and not (_MARKER.match(line) or line.endswith((".", ":", ",")))
    return is_a_title and not kinds & {*_HANDS, "PAIR", "FRONT", "BACK", "SPLIT", "KEEP", "UNLESS", "EXCEPT"}


def _wrapped_at(lines: list[str]) -> int | None:
    """The width of a page whose long lines were broken, if any seem to have been."""
    broken = [
        len(line)
        for line, after in pairwise(lines)
        if _UNFINISHED.search(line) and after.strip()[0].islower()
    ]
    return max(broken, default=None)


def _is_a_short_line(before: str, after: str) -> bool:
    """Whether an indented line stands alone, as it does with a label of its own or after a short one."""
    return ": " in after or len(before) < _SHORTEST_WRAP


def _runs_on(before: str, after: str, width: int | None) -> bool:
    if _UNFINISHED.search(before) or _repeats_a_number(before, after):
        return True
    if re.search(r"[.!?]\W*$|[\]*]$", before):
        return False
    is_full = width is not None and len(before) + len(after.split()[0]) >= 0.8 * width
    if after[0].islower() and (is_full or width or not before.strip().islower()):
        if re.search("->|=>|→", before) and not is_full and _names_hands(after.split("(")[0]):
            return False
        return is_full or not (re.match(r"w/|with", after) or re.search(r": | - ", plain_text(after)))
    if before.endswith((":", ";", ")")) or (after.isupper() and len(after) > 5 and not before.isupper()):
        return False
    is_heading = before.isupper() and after.endswith(":") and "," in before and not _LABELLED.match(before)
    return is_heading or (is_full and not _LABELLED.match(after))


def _joined(before: str, after: str) -> str:
    broken = re.search(r"([A-Za-z]+)-$", before)
    if (
        broken
        and (rest := re.match("[a-z]+", after))
        and (is_known(broken[1] + rest[0]) or not is_known(rest[0]))
    ):
        return before[:-1] + after
    return before + after if broken else f"{before} {after}"


class _Outline:
    """Says how deep each line stands. A further indent, or a style of marker first met later, is deeper."""

    def __init__(self) -> None:
        self._open: list[tuple[int, int]] = []
        self._styles: dict[str, int] = {}
        self._letters: dict[str, str] = {}

    def depth(self, indent: int, marker: re.Match[str] | None, plain: str = "") -> int:
        if marker and marker["hashes"]:
            indent, style = len(marker["hashes"].strip()) - 10, "#"
        else:
            style = self._style(marker) if marker else plain
        place = indent, self._styles.setdefault(style, len(self._styles) if style else -1)
        self._open = [level for level in self._open if level < place] + [place]
        return len(self._open)

    def _style(self, marker: re.Match[str]) -> str:
        if not marker["number"]:
            return re.sub(r"\d+", "1", marker[0].strip())
        style = re.sub(r"[A-Z]+", "A", re.sub(r"[a-z]+", "a", re.sub(r"\d+", "1", marker["number"])))
        letters = re.sub(r"\W", "", marker["number"])
        # "(i)" after "(h)" is a letter, and elsewhere a numeral.
        is_next_letter = len(letters) == 1 and self._letters.get(style) == chr(ord(letters) - 1)
        if re.fullmatch("(?i)[ivx]+", letters) and not is_next_letter:
            return style.replace("a", "i").replace("A", "I")
        self._letters[style] = letters
        return style
