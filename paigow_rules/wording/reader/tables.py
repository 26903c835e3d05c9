"""Say each row of a table as a sentence, with the words that its column headings lend to it."""

from __future__ import annotations

import csv
import re
from collections import Counter
from itertools import groupby

from .spelling import plain_text
from .tokens import words_of

_SIDES = {"FRONT": "front", "LOW": "front", "TOP": "front", "BACK": "back", "HIGH": "back", "BOTTOM": "back"}
_NOTHING = re.compile(r"(?i)[-–— ]*|none|n/a|any|all|see (?:the \w+ )?below")
_A_WHOLE_PLAY = re.compile(r"(?i)\b(front|back|split|keep|rules?|rows?|unless|see|together)\b")
_A_PLAY = re.compile(r"(?i)\b(front|back|split|keep|together|break)\b")
_A_PAIRS_RANK = re.compile(r"(?i)(?:high|low|big|small|larg|top|bottom)\w* pair")
_WHAT_KEEPS_IT = re.compile(
    r"(?i)(?:keep|stay)s?\b.*\b(?:with|if|when)(?: the (?:front|low hand) (?:is|can be|would be))?"
    r"|.*\b(?:need(?:s|ed)?|required|minimum|min|kicker)\b.* (?:keep|stay).*"
)
_NOTHING_KEEPS_IT = re.compile(r"(?i)(?:never|none|n/a|[-–— ]*)\W*(?:(?:always )?split)?\W*")
_A_ROWS_NUMBER = re.compile(r"(?i)#|(?:ref|no|nr|num|number|item|step|line|id|rule|order)\.? ?(?:#|no\.?)?")
_SIZE = re.compile(r"(?i)\s*\((?:2|5|two|five).cards?\)")
_CARDS = re.compile(r"(?i);| \((?=[^)]*(?:stay|keep))|,? (?:if|else|unless|otherwise|when) ")
_FEWEST_ROWS = 5
_RANKS_ALONE = {"RANKS", "TWOCARDS", "NUMBER", "HIGH", "MIDDLE", "LOW", "PAIR", "OPEN", "CLOSE"}


def with_tabs_for_commas(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """A table that was saved as CSV, with the tabs that it would have if it were pasted."""
    rows = [next(csv.reader([line.replace("\0", "")])) for _, line in lines]
    widths = {len(row) for row in rows}
    if len(rows) < 4 or len(widths) > 1 or min(widths) < 2 or any(row[1].startswith(" ") for row in rows):
        return lines
    tabbed = ["\t".join(row).rstrip() for row in rows]
    return [(number, line) for (number, _), line in zip(lines, tabbed, strict=True) if line]


def with_tabs_for_gaps(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """With tabs in each table that is laid out with spaces, and whose headings are needed to read it."""
    rows = [re.split(" {2,}", line.strip()) for _, line in lines]
    places = [at for at, (_, line) in enumerate(lines) if not re.fullmatch(r"[-=_\s]+", line)]
    tabbed = list(lines)
    for width, group in groupby(places, key=lambda at: len(rows[at])):
        first, *others = group
        has_headings = width > 2 or (width == 2 and _side_named(_SIZE.sub("", rows[first][1])))
        if has_headings and len(others) > 1 and _are_headings(rows[first]):
            for at in (first, *others):
                tabbed[at] = lines[at][0], "\t".join(rows[at])
    return tabbed


def with_colons_for_gaps(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """A table of two columns that is laid out with spaces, with a colon between each row's cells."""
    starts = Counter(
        gap.end() for _, line in lines if (gap := re.search(r"(?<=[^\s.)|]) {2,}(?=[^\s|])", line))
    )
    column, rows = starts.most_common(1)[0] if starts else (0, 0)
    if rows < _FEWEST_ROWS or any("|" in line or "\t" in line for _, line in lines):
        return lines
    laid_out: list[tuple[int, str]] = []
    row, first, rest = None, "", ""
    for number, line in lines:
        left, right = line[:column].rstrip(" :"), line[column:]
        is_row = bool(
            left and line[column - 1 : column] == " " and right[:1].strip() and "  " in line.strip()
        )
        is_row &= not re.fullmatch(r"\s*[\w-]{1,7}(\.\d+)+", left)
        if row is not None and (is_row or not right) and _is_wrapped(first, left, laid_out[-1][1]):
            first = f"{first} {left.strip()}"
            laid_out[row] = laid_out[row][0], f"{first}: {rest if right else ''}".rstrip()
            laid_out.append((number, right or rest))
            rest = rest if right else ""
        elif is_row:
            row, first, rest = len(laid_out), left, right
            laid_out.append((number, f"{left}: {right}"))
        else:
            row = None if left else row
            laid_out.append((number, line))
    return laid_out


def _is_wrapped(first: str, more: str, line_before: str) -> bool:
    """Whether `more` is the rest of a row's `first` cell, and starts no row of its own."""
    is_open = first.count("(") > first.count(")") or first.endswith((" with", " and", " or", ","))
    return bool(more) and (
        is_open or (more.startswith("with ") and not line_before.endswith(".") and first[0].isupper())
    )


class Table:
    """The rows of one table. Those that come before any hand or play are its title and its headings."""

    def __init__(self) -> None:
        self.is_open = False
        self._headings: list[str] = []
        self._has_rows, self._is_numbered = False, False
        self._first = ""

    def sentences(self, line: str) -> str | None:
        """What a row says, which is nothing for a row of headings."""
        cells = line.strip().strip("|").split("|") if "|" in line else line.split("\t")
        cells, self.is_open = [cell.strip() for cell in cells], True
        if not self._has_rows and not self._headings:
            self._is_numbered = bool(_A_ROWS_NUMBER.fullmatch(cells[0])) and len(cells) > 2
        cells = cells[self._is_numbered :] or [""]
        if not self._has_rows and _are_headings(cells):
            self._headings = [_SIZE.sub("", cell) for cell in cells]
            return None
        self._has_rows = True
        self._first = cells[0] = cells[0] or self._first
        row = list(zip([*self._headings, *[""] * len(cells)], cells, strict=False))
        if len(self._headings) > 2 and all(map(_is_ranks, self._headings[1:])):
            is_by_card = any(word.kind in ("CARD", "LONE") for word in words_of(self._headings[0]))
            case = "{1} with a lone {0}" if is_by_card else "{0} with {1}"
            said = (f"{case.format(cells[0], ranks)}: {cell}" for ranks, cell in row[1:] if _says(cell))
            return plain_text(". ".join(said))
        return plain_text(_in_one_line(row))


def _are_headings(cells: list[str]) -> bool:
    if len(cells) > 2 and all(map(_is_ranks, cells[1:])) and not _is_ranks(cells[0]):
        return True
    # Alone in its row, "Pai gow" is the game's name, and not a hand with no pair.
    is_a_title = not any(cells[1:])
    first = {
        word.kind for word in words_of(cells[0]) if not (is_a_title and word.text in ("pai gow", "paigow"))
    }
    return not first & {"KIND", "TRIPS", "QUADS", "RUN", "RANKS", "TWOCARDS"} and not any(
        re.search(r"(?i)\bsplit\b|\bkeep\b", cell) and not _WHAT_KEEPS_IT.fullmatch(cell) for cell in cells
    )


def _side_named(heading: str) -> str | None:
    """The side of a column such as "Low hand" or "What goes in front"."""
    kinds = {word.kind for word in words_of(heading)} - {
        "PUT",
        "IS",
        "GIVES",
        "CHAT",
        "CARD",
        "OPEN",
        "CLOSE",
    }
    return _SIDES.get(kinds.pop()) if len(kinds) == 1 else None


def _is_ranks(cell: str) -> bool:
    kinds = {word.kind for word in words_of(cell)}
    return bool(kinds - {"PAIR"}) and not _A_PAIRS_RANK.fullmatch(cell) and kinds <= _RANKS_ALONE


def _says(cell: str) -> bool:
    return not _NOTHING.fullmatch(cell)


def _as_a_case(heading: str) -> str | None:
    """The heading of a column of plays, such as "Single ace", where it names some of each row's hands."""
    if re.match(r"(?i)(with|without|no|if)\b", heading):
        return heading
    kinds = {word.kind for word in words_of(heading)}
    return (
        f"with {heading}" if kinds & {"RANKS", "TWOCARDS", "PAIR", "KIND", "TRIPS", "RUN", "JOKER"} else None
    )


def _in_one_line(row: list[tuple[str, str]]) -> str:
    """`row` has each cell with its heading."""
    said, hands, after_a_side, own_sentences = "", "", False, []
    for at, (heading, cell) in enumerate(row):
        is_a_play = at > 0 and bool(_A_PLAY.search(cell))
        hands = hands or (said.lstrip(":;, ") if is_a_play else "")
        if _WHAT_KEEPS_IT.fullmatch(heading):
            is_split = _NOTHING_KEEPS_IT.fullmatch(cell)
            cell += " or better" * bool(
                re.match("(?i)min", heading) and re.fullmatch(r"(?i)(?!any|always|nothing)[\w-]+", cell)
            )
            wanted = f"if the front is {cell}" if re.search("front|low hand", heading) else f"with {cell}"
            said += ": split" if is_split else ": keep together"
            said += (
                ""
                if is_split or re.fullmatch("(?i)any(thing)?|nothing|always( keep)?", cell)
                else f" only {wanted}"
            )
        elif not _says(cell):
            continue
        elif (side := _side_named(heading)) and not _A_WHOLE_PLAY.search(cards := _CARDS.split(cell)[0]):
            is_long = re.search(r"(?i)\b(that|which|leaving)\b", cards)
            placed = f"put in {side} {cell}" if is_long else f"{cards} in {side}{cell.removeprefix(cards)}"
            said += f"{';' if after_a_side else ':'} {placed}"
            after_a_side = True
        elif _A_PAIRS_RANK.fullmatch(heading):
            said += f", {heading} is {cell}"
        elif re.match(r"(?i)exception", heading):
            said += f"; except {cell}"
        elif is_a_play and (case := _as_a_case(heading)):
            own_sentences.append(f"{hands}, {case}: {cell}")
        elif at and re.match(r"(?i)(with|without|no|otherwise|unless|if)\b", heading):
            own_sentences.append(f"{heading}: {cell}")
        elif not (at > 1 and cell == row[at - 1][1] and _A_WHOLE_PLAY.search(cell)):
            said += f": {cell.rstrip('.:')}"
    said = said.lstrip(":;, ")
    is_only_a_lead = bool(own_sentences) and said == hands and own_sentences[0].startswith(hands)
    return ". ".join(own_sentences if is_only_a_lead else [said, *own_sentences])
