"""Undo a page's layout: join broken lines, take off bullets and numbers, and note how deep each stands."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from .tokens import is_known, plain_text

_MARKER = re.compile(
    r"(?P<hashes>#+)\s+|(?P<bullet>[•·▪◦‣●○■□➢►✓>\uf0b7\uf0a7]\s*|[-+*–o]\s+)"
    r"|(?:(?i:step|item|rule|section) (?=\d+[.)]))?(?P<number>\(?(?:\d+(?:\.\d+)*|[a-zA-Z]|[ivx]+|[IVX]+)[.)]"
    r"|\d+(?:\.\d+)+)\s+"
)
LOST_FOOTNOTE = "footnote"
"""Stands for a star that leads nowhere. It is no word of the vocabulary, so its sentence is not read."""
_STARS = re.compile(r"(\*+|†|‡)\s*")
_STARRED = re.compile(r"(?<=[\w.)])(\*+|†|‡)")
_PAGE = re.compile(r"(?i)\bpage \d+(?: of \d+)?\s*$|^page \d+|^[-–\s]*\d+[-–\s]*$|^[\W_]+$")
_UNFINISHED = re.compile(
    r"(?i)(?:[,-]|\b(?:the|an?|and|or|in|of|to|with|if|unless|is|are|be|that|through|thru|as|for|from|when))$"
)
_IN_THESE_CASES = re.compile(r"(?i)except in (?:these|the following) cases, (?:where|when|in which) (.*):$")
_LABELLED = re.compile(r"[A-Z0-9][^.:]{0,60}(?::| - )")
_SIDES = re.compile(
    r"(?i)(?:in |on |up )?(?:front|back|top|behind|(?:low|high|front|back|(?:two|five|2|5).card) hand)"
)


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
    label: str = ""
    star: str = ""
    serves: list[int] = field(default_factory=list)
    """The first lines of those paragraphs."""
    to_read: str = ""


def paragraphs_of(text: str) -> list[Paragraph]:
    lines = [(number, line.rstrip()) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    lines = _with_tabs_for_commas(lines)
    furniture, width = _furniture(lines), _wrapped_at([line for _, line in lines])
    found, outline, table = list[Paragraph](), _Outline(), _Table()
    last, last_line, stars = None, "", set[str]()
    for number, line in lines:
        if number in furniture:
            found.append(Paragraph([number], line.strip(), is_furniture=True))
            continue
        indent, body = len(line.expandtabs(4)) - len(line.expandtabs(4).lstrip()), line.strip()
        body = re.sub(r"(\*\*|__)(?=\w)(.+?)\1", r"\2", body)
        note = _STARS.match(body)
        if note and note[1] in stars:
            last = Paragraph([number], body[note.end() :], star=note[1])
            found.append(last)
            last_line = line
            continue
        marker = _MARKER.match(body)
        is_row = "|" in body or "\t" in body or (table.is_open and line.startswith("\t"))
        is_next = last is not None and all(n in furniture for n, _ in lines if last.numbers[-1] < n < number)
        is_close = last is not None and (last.numbers[-1] + 1 == number or found[-1].is_furniture)
        if last and is_next and is_close and not (marker or is_row) and _runs_on(last_line, body, width):
            last.text, last_line = _joined(last.text, body), line
            last.numbers.append(number)
            continue
        if is_row and not (marker and "\t" not in body[marker.end() :] and "|" not in body):
            found.extend(table.row(number, line, outline.depth(0, None, "row")))
            last = None
            stars.update(_STARRED.findall(body))
            continue
        table = _Table()
        body = body[marker.end() :] if marker else body
        last = Paragraph(
            [number],
            body,
            outline.depth(indent, marker),
            is_title=bool(marker and marker["hashes"]),
            label=((marker and marker["number"]) or "").strip("(). "),
        )
        found.append(last)
        last_line = line
        stars.update(_STARRED.findall(body))
    for paragraph in found:
        paragraph.to_read = paragraph.text
    _finish_with_lists([paragraph for paragraph in found if not paragraph.is_furniture])
    _put_in_footnotes(found)
    return found


def _with_tabs_for_commas(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """A table that was saved as CSV, with the tabs that it would have if it were pasted."""
    rows = [next(csv.reader([line.replace("\0", "")])) for _, line in lines]
    widths = {len(row) for row in rows}
    if len(rows) < 4 or len(widths) > 1 or min(widths) < 2 or any(row[1].startswith(" ") for row in rows):
        return lines
    tabbed = ["\t".join(row).rstrip() for row in rows]
    return [(number, line) for (number, _), line in zip(lines, tabbed, strict=True) if line]


def _finish_with_lists(paragraphs: list[Paragraph]) -> None:
    """After "use the two pair rule if:", the items below are the rest of the sentence."""
    for at, paragraph in enumerate(paragraphs):
        text = _IN_THESE_CASES.sub(r"except that \1 when any of these holds:", paragraph.text)
        if lead := re.search(
            r"(?i)\b(if|unless|when|where)( any of these (?:is true|holds|applies))?:?$", text
        ):
            items = _deeper(paragraphs[at + 1 :], paragraph.depth)
            joints = {
                found[1].casefold() for item in items if (found := re.search(r"(?i)\b(or|and)$", item.text))
            }
            joint = "or" if lead[2] else joints.pop() if len(joints) == 1 else None
            if items and (joint or len(items) == 1):
                texts = [re.sub(r"(?i)[,;.]?( or| and)?$", "", item.text) for item in items]
                paragraph.to_read = f"{text[: lead.end(1)]} {f', {joint} if '.join(texts)}."
                for item in items:
                    item.serves.append(paragraph.numbers[0])


def _put_in_footnotes(paragraphs: list[Paragraph]) -> None:
    notes = {paragraph.star: paragraph for paragraph in paragraphs if paragraph.star}
    for paragraph in paragraphs:

        def put_in(star: re.Match[str], host: Paragraph = paragraph) -> str:
            if host.star:
                return star[0]
            if (note := notes.get(star[2])) is None:
                return f" {LOST_FOOTNOTE}{star[1]}" if star[2] not in host.text[: star.start()] else star[0]
            note.serves.append(host.numbers[0])
            words = note.text.rstrip(". ")
            is_joined = re.match(r"(?i)(unless|except|only if|but)\b", words)
            return (f", {words}" if is_joined else f". Exception: {words}") + star[1]

        paragraph.to_read = re.sub(r"(?<=[\w)])(\.?)(\*+|†|‡)", put_in, paragraph.to_read)


def sentences_of(text: str) -> list[str]:
    text = re.sub(r"(?i)\((?:e\.g\.|for example|such as|i\.e\.|example)[^)]*\)", "", text)
    return [part for part in re.split(r"(?<!\bincl)(?<!\bvs)[.?!]+[\"”*]*(?:\s+|$)", text) if part.strip()]


def _furniture(lines: list[tuple[int, str]]) -> set[int]:
    """Page numbers, rules across the page, and the running heads that repeat beside page numbers."""
    found = {number for number, line in lines if _PAGE.search(line.strip())}
    repeats = Counter(line.strip() for _, line in lines)
    numbers = [number for number, _ in lines]
    for at, (number, line) in enumerate(lines):
        beside = any(
            other in found and re.search(r"\d", lines[numbers.index(other)][1])
            for other in numbers[max(at - 1, 0) : at + 2]
            if other != number
        )
        if beside and repeats[line.strip()] > 1 and not all(map(is_known, re.findall(r"[A-Za-z]+", line))):
            found.add(number)
    return found


def _wrapped_at(lines: list[str]) -> int | None:
    """The width of a page whose long lines were broken, if any seem to have been."""
    broken = [
        len(line)
        for line, after in pairwise(lines)
        if _UNFINISHED.search(line) and after.strip()[0].islower()
    ]
    return max(broken, default=None)


def _runs_on(before: str, after: str, width: int | None) -> bool:
    if _UNFINISHED.search(before) and not before.endswith(" A"):
        return True
    if re.search(r"[.!?]\W*$|[\]*]$", before):
        return False
    is_full = width is not None and len(before) + len(after.split()[0]) >= 0.8 * width
    if after[0].islower():
        return is_full or not (re.match(r"w/|with", after) or re.search(r": | - ", after))
    if before.endswith((":", ";", ")")) or (after.isupper() and len(after) > 5 and not before.isupper()):
        return False
    is_heading = before.isupper() and after.endswith(":") and "," in before and ":" not in before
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
            indent, style = len(marker["hashes"]) - 10, "#"
        else:
            style = self._style(marker) if marker else plain
        place = indent, self._styles.setdefault(style, len(self._styles) if style else -1)
        self._open = [level for level in self._open if level < place] + [place]
        return len(self._open)

    def _style(self, marker: re.Match[str]) -> str:
        if not marker["number"]:
            return marker[0].strip()
        style = re.sub(r"[A-Z]+", "A", re.sub(r"[a-z]+", "a", re.sub(r"\d+", "1", marker["number"])))
        letters = re.sub(r"\W", "", marker["number"])
        # "(i)" after "(h)" is a letter, and elsewhere a numeral.
        is_next_letter = len(letters) == 1 and self._letters.get(style) == chr(ord(letters) - 1)
        if re.fullmatch("(?i)[ivx]+", letters) and not is_next_letter:
            return style.replace("a", "i").replace("A", "I")
        self._letters[style] = letters
        return style


class _Table:
    """The rows of a table, each as a line. A heading such as "Front" or "Exception" is lent to its cells."""

    def __init__(self) -> None:
        self._headings: list[str] | None = None
        self._first = ""

    @property
    def is_open(self) -> bool:
        return self._headings is not None

    def row(self, number: int, line: str, depth: int) -> Iterator[Paragraph]:
        cells = [
            cell.strip() for cell in (line.strip().strip("|").split("|") if "|" in line else line.split("\t"))
        ]
        is_first, self._headings = self._headings is None, self._headings or cells
        if is_first and not re.search(r"(?i)\d|\bsplit\b|\bkeep\b|highest|higher", line):
            yield Paragraph([number], " | ".join(cells), is_furniture=True)
            return
        self._headings = [] if is_first else self._headings
        self._first = cells[0] = cells[0] or self._first
        said: list[str] = []
        columns = []
        for heading, cell in zip([*self._headings, *[""] * len(cells)], cells, strict=False):
            if not cell.strip("-–— ") or cell.casefold() in ("none", "n/a", "any", "all"):
                continue
            if _SIDES.fullmatch(heading) and not re.search(
                r"(?i)\b(front|back|split|keep|rule|unless)\b", cell
            ):
                said.append(f"{';' if said and _SIDES.search(said[-1]) else ':'} {cell} in {heading}")
            elif re.match(r"(?i)exception", heading):
                said.append(f"; except {cell}")
            elif re.match(r"(?i)(with|without|no|otherwise|unless|if)\b", heading):
                columns.append(f"{heading}: {cell}")
            else:
                said.append(f": {cell.rstrip('.:')}")
        text = plain_text("".join(said).lstrip(":; "))
        yield Paragraph([number], f"{text}. {'. '.join(columns)}" if columns else text, depth)


def _deeper(paragraphs: list[Paragraph], depth: int) -> list[Paragraph]:
    """The first paragraphs, as long as they stand deeper than `depth`."""
    return list(takewhile(lambda item: item.depth > depth, paragraphs))
