"""Read a whole manual, line by line, with each heading lending its hand to the lines below it."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from .cases import Scope, Setting, narrowed
from .own_words import is_own, read_own_words
from .paragraphs import Paragraph, paragraphs_of, sentences_of
from .parsing import Unreadable, parses_of
from .pointers import Pointers
from .remarks import (
    BY_HIGHER_PAIR,
    EXCEPTIONS_FIRST,
    GOES_BY_THE_HIGHER,
    IN_ORDER,
    bands_in,
    bands_in_words,
    convention_in,
    remark_in,
)
from .rewording import as_several_rules, reworded
from .sentences import Sentence, kinds_only, parsed, read_sentence, starts_with_a_hand, stretches_of
from .statements import KIND_TESTS, Deck, Statement
from .tokens import Word, words_of

Status = Literal["read", "unread", "passed over"]

_HANDS = {"KIND", "PAIR", "TRIPS", "QUADS", "RUN"}
_DOING = {"SPLIT", "TOGETHER", "FRONT", "BACK"}
_CHAT = {*_HANDS, "UNKNOWN", "IS", "IF", "COMMA", "AND", "OF", "THEM", "LOW", "HIGH"}
_QUALIFYING = {"UNLESS", "EXCEPT", "ONLYIF", "OTHERWISE"}
# These are also everyday words, so alone they don't show that a sentence is about setting a hand.
_EVERYDAY = {
    "pai gow",
    "paigow",
    "nothing",
    "set",
    "sets",
    "run",
    "runs",
    "sequence",
    "up",
    "down",
    "forward",
    "break",
    "breaks",
    "whole",
    "behind",
    "back",
    "any of them",
    "one of them",
    "either of them",
    "one of these",
    "below",
    "top",
    "bottom",
    "pr",
}
_ABOUT_THE_RANKING = re.compile(r"(?i)\b(joker|bug|wheel|A\W*2\W*3\W*4\W*5|5\W*4\W*3\W*2\W*A)\b")
_AS_ABOVE = re.compile(r"(?<=flush) as (?:in|under) \(?\w\b\)?(?: (?:to|and) \(?\w\b\)?)?")
_NO_HEADING = [Scope()]


@dataclass
class ReadLine:
    """One paragraph of a manual.

    `notes` are the reading of its remarks, and `faults` why any of it was not read.
    `doubts` are the hands that its unread words could be about.
    """

    numbers: list[int]
    text: str
    statements: list[Statement] = field(default_factory=list)
    headings: list[Scope] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    doubts: list[Scope] = field(default_factory=list)
    is_qualifying: bool = False
    aside: str = ""

    @property
    def status(self) -> Status:
        if self.faults:
            return "unread"
        return "read" if self.statements or self.headings or self.notes else "passed over"


class Manual(NamedTuple):
    lines: list[ReadLine]
    conventions: set[str]


class _Heading(NamedTuple):
    """`scopes` is None under a heading that was not read. One that `is_open` has no play of its own."""

    depth: int
    scopes: list[Scope] | None
    is_open: bool
    names_a_hand: bool
    words: str = ""
    """Its own words, where they narrow the hands of the heading above it."""


def read_manual(text: str, deck: Deck, heading: list[Scope] | None = None) -> Manual:
    """`heading` gives the hands that the text is about, where it is a sentence from a longer manual."""
    if is_own(text) and (own := read_own_words(text, deck)):
        written, key = text.splitlines(), ["It says how to use the other lines."]
        lines = [
            ReadLine([at], written[at - 1].strip(), found, notes=[] if found else key)
            for at, found in own.items()
        ]
        return Manual(lines, {IN_ORDER})
    paragraphs = paragraphs_of(text)
    reader = _Reader(deck, paragraphs, heading)
    read = {paragraph.numbers[0]: reader.read(paragraph) for paragraph in paragraphs}
    for paragraph in paragraphs:
        line = read[paragraph.numbers[0]]
        for served in dict.fromkeys(paragraph.serves):
            (line.faults if read[served].faults else line.notes).append(
                f"It is taken as part of line {served}."
            )
    return Manual(list(read.values()), reader.conventions)


class _Reader:
    def __init__(self, deck: Deck, paragraphs: list[Paragraph], heading: list[Scope] | None) -> None:
        sentences = [sentence for paragraph in paragraphs for sentence in sentences_of(paragraph.text)]
        self.deck, self.conventions = deck, set(filter(None, map(convention_in, sentences)))
        self.bands: dict[str, tuple[int, ...]] = {}
        for sentence in reversed(sentences):
            self.bands |= _bands_after_any_label(reworded(words_of(sentence)))[0]
        self.headings = [_Heading(0, heading, True, True)] if heading else []
        self.last_head: list[Scope] = []
        self.pointers = Pointers(paragraphs)
        self.last_is_whole = False
        self.last_play: list[Word] = []
        self.lead_in, self.lead_depth = "", 0

    def read(self, paragraph: Paragraph) -> ReadLine:
        line = ReadLine(paragraph.numbers, paragraph.text)
        if paragraph.is_furniture or paragraph.serves:
            return line
        while self.headings and (
            self.headings[-1].depth > paragraph.depth
            or (paragraph.is_title and self.headings[-1].depth == paragraph.depth)
        ):
            self.headings.pop()
        # A heading whose lines stand deeper than it does has no claim on those beside it.
        self.headings = [
            one._replace(is_open=False) if one.depth < paragraph.depth else one for one in self.headings
        ]
        while (
            self.headings
            and self.headings[-1].depth == paragraph.depth
            and not (self.headings[-1].names_a_hand or self.headings[-1].is_open)
        ):
            self.headings.pop()
        self.lead_in = self.lead_in if paragraph.depth > self.lead_depth else ""
        for at, sentence in enumerate(sentences_of(paragraph.to_read)):
            sentence, by_higher = GOES_BY_THE_HIGHER.subn(
                "", self.pointers.spelt_out(_AS_ABOVE.sub("", sentence))
            )
            words = words_of(sentence) if by_higher else []
            if (
                words
                and words[0].kind == "KIND"
                and not any(word.kind in _DOING or word.ranks for word in words)
            ):
                self._open(line, words[:1], paragraph.depth)
            else:
                self._sentence(line, sentence, paragraph.depth, is_first=at == 0)
            if by_higher:
                self._go_by_the_higher(line)
        return line

    def _go_by_the_higher(self, line: ReadLine) -> None:
        line.notes.append(BY_HIGHER_PAIR)
        if self.headings and (scopes := self.headings[-1].scopes):
            scopes = [replace(scope, by_higher_pair=True) for scope in scopes]
            self.headings[-1] = self.headings[-1]._replace(scopes=scopes)

    def _sentence(self, line: ReadLine, sentence: str, depth: int, *, is_first: bool) -> None:
        words = self._without_asides(line, reworded(words_of(sentence)), depth)
        bands, label = _bands_after_any_label(words)
        if bands:
            self.bands |= bands
            line.notes.append(bands_in_words(bands))
            self._open(line, label, depth)
        elif convention := convention_in(sentence):
            line.notes.append(convention)
            self._open(
                line,
                _label_of(words)
                or words[: words.index(next((w for w in words if w.kind in _HANDS), words[0])) + 1],
                depth,
            )
        elif words and not self._remark(line, words, depth):
            faults = []
            for attempt in dict.fromkeys([tuple(words), tuple(as_several_rules(words))]):
                try:
                    return self._instruction(line, sentence, list(attempt), depth, is_first)
                except Unreadable as fault:
                    faults.append(str(fault))
            self._unread(line, sentence, words, depth, faults[0], is_first)
        return None

    def _without_asides(self, line: ReadLine, words: list[Word], depth: int) -> list[Word]:
        """The sentence, less brackets that only define a word: "Two pair (to split, put the lower up)"."""
        kinds = [word.kind for word in words]
        if "OPEN" in kinds and "CLOSE" in kinds[kinds.index("OPEN") :]:
            start = kinds.index("OPEN")
            end = kinds.index("CLOSE", start)
            inside = words[start + 1 : end]
            with suppress(Unreadable):
                same = words[:start] and [w.value or w.kind for w in inside] == [
                    words[start - 1].value or words[start - 1].kind
                ]
                if (reading := remark_in(inside, self._scopes_of(words[:start]))) or same or not inside:
                    line.notes += filter(None, [reading])
                    return words[:start] + words[end + 1 :]
        return words

    def _remark(self, line: ReadLine, words: list[Word], depth: int) -> bool:
        label = _label_of(words)
        above = (self.headings[-1].scopes if self.headings else None) or []
        try:
            reading = remark_in(words[len(label) + bool(label) :], self._scopes_of(label) or above)
        except Unreadable:
            return False
        if reading:
            line.notes.append(reading)
            self._open(line, label, depth)
        return reading is not None

    def _open(self, line: ReadLine, label: list[Word], depth: int) -> None:
        """Take the words before a colon for a heading, if they name some hands."""
        if scopes := self._scopes_of(label):
            self._push(_Heading(depth, scopes, True, any(word.kind in _HANDS for word in label)))
            line.headings += scopes

    def _scopes_of(self, label: list[Word]) -> list[Scope]:
        try:
            cases = (
                [parse.before for parse in parses_of(label) if parse.before and not parse.play]
                if label
                else []
            )
        except Unreadable:
            return []
        inside = [heading.scopes for heading in reversed(self.headings) if heading.scopes]
        is_inner = bool(label) and (label[0].kind == "WITH" or not any(word.kind in _HANDS for word in label))
        for scopes in [*inside, _NO_HEADING] if is_inner else [_NO_HEADING, *inside]:
            for case in cases:
                try:
                    found = narrowed(scopes, case, Setting(self.bands, False))
                except Unreadable:
                    continue
                if all(scope.kind or scope.run for scope in found):
                    return found
        return []

    def _push(self, heading: _Heading) -> None:
        if heading.names_a_hand:
            self._close(heading.depth)
        self.headings.append(heading)

    def _close(self, depth: int) -> None:
        self.headings = [heading for heading in self.headings if heading.depth < depth]

    def _instruction(
        self, line: ReadLine, sentence: str, words: list[Word], depth: int, is_first: bool
    ) -> None:
        label = _label_of(words)
        if [word.kind for word in words[len(label) + 1 :]] in (["SAME"], ["PUT", "SAME"]) and self.last_play:
            words = words[: len(label) + 1] + self.last_play
        self.last_play = words[len(label) + 1 :] if label else []
        if [word.kind for word in words[-2:]] == ["EXCEPT", "COLON"] and len(words) > 2:
            self._instruction(line, sentence, words[:-2], depth, is_first)
            self.lead_in, self.lead_depth = "EXCEPT", depth
            return
        stretches = stretches_of(words)
        if not stretches:
            # "Exception:" or "Otherwise:" alone is about the lines below it.
            if any(word.kind in _QUALIFYING for word in words):
                line.notes.append("It leads in the lines below it.")
                self.lead_in, self.lead_depth = words[0].kind, depth
            return
        if self.lead_in == "EXCEPT" and is_first:
            stretches[0] = stretches[0]._replace(joints=("EXCEPT", *stretches[0].joints))
        while (
            label
            and not is_first
            and self.headings
            and not (self.headings[-1].names_a_hand or self.headings[-1].is_open)
        ):
            # One line may hold several rows of a chart, each with its own label.
            if words[0].kind in _QUALIFYING or self.headings[-1].depth < depth:
                break
            self.headings.pop()
        parses, joints = parsed(stretches), set(stretches[0].joints)
        names_a_hand, fault = starts_with_a_hand(parses), None
        follows = words[0].kind in ("WITH", "ALSO") or bool(joints & {"IF", "EXCEPT", "OTHERWISE"})
        is_bare = not any(parse.before for parse in parses[0])
        for scopes, is_inside in self._contexts(depth, names_a_hand, follows, is_first, joints, is_bare):
            try:
                if scopes is None:
                    raise Unreadable("Its heading was not read.")
                found = read_sentence(stretches, parses, scopes, self.bands, self.deck)
                if not all(scope.kind or scope.run for scope in found.head):
                    raise Unreadable("It does not say which kind of hand it is about.")
                if not any(
                    self.deck.passing((*KIND_TESTS.get(one.kind or "", ()), *one.when)).any()
                    for one in found.head
                ):
                    raise Unreadable("No hand fits it.")
            except Unreadable as error:
                if scopes is None:
                    raise
                fault = fault or error
                continue
            is_indented = (
                EXCEPTIONS_FIRST in self.conventions and is_inside and depth > self.headings[-1].depth
            )
            if is_inside and not found.statements and is_first:
                while (
                    self.headings[-1].scopes != scopes
                    and self.headings[-1].depth == depth
                    and len(self.headings) > 1
                ):
                    self.headings.pop()
            used = [
                at for at, heading in enumerate(self.headings, 1) if is_inside and heading.scopes == scopes
            ]
            led = "".join(
                f"{heading.words}: " for heading in self.headings[: max(used, default=0)] if heading.words
            )
            self._keep(line, led + sentence.strip(), found, is_exception=is_indented)
            self._remember(line, sentence, found, depth, is_inside, bool(joints & _QUALIFYING))
            return
        raise fault or Unreadable("It does not say which kind of hand it is about.")

    def _contexts(
        self, depth: int, names_a_hand: bool, follows: bool, is_first: bool, joints: set[str], is_bare: bool
    ) -> list[tuple[list[Scope] | None, bool]]:
        """The headings that a sentence may stand under, the likeliest first."""
        inside = [(heading.scopes, True) for heading in reversed(self.headings)]
        if EXCEPTIONS_FIRST in self.conventions:
            inside = [(scopes and kinds_only(scopes), True) for scopes, _ in inside]
        is_spent = "OTHERWISE" in joints and self.last_is_whole
        if self.last_head and not is_first and not is_spent and (is_bare or joints & _QUALIFYING):
            inside.insert(0, (self.last_head, True))
        top = (_NO_HEADING, False)
        if not names_a_hand:
            return [*inside, top]
        if not self.headings:
            return [top]
        last = self.headings[-1]
        is_under = (
            last.depth < depth
            or (follows and not is_first)
            or (last.is_open and (follows or not is_first))
            or "EXCEPT" in joints
        )
        known = [context for context in inside if context[0] is not None]
        if is_under and last.scopes is None and (follows or last.depth < depth):
            return inside
        return [*known, top] if is_under else [top, *known]

    def _keep(self, line: ReadLine, sentence: str, found: Sentence, *, is_exception: bool) -> None:
        for statement in found.statements:
            spare, rank, strength = statement.standing
            standing = (spare, 1 if is_exception else rank, strength)
            line.statements.append(
                replace(statement, standing=standing, line=line.numbers[0], text=sentence.strip())
            )
        if not found.statements:
            line.headings += found.head

    def _remember(
        self, line: ReadLine, sentence: str, found: Sentence, depth: int, is_inside: bool, is_qualifying: bool
    ) -> None:
        self.last_head = found.head
        self.last_is_whole = any(scope.wishes for scope in found.head) or all(
            not one.branches[-1].when for one in found.statements
        )
        if not found.statements:
            self._push(
                _Heading(
                    depth,
                    found.head,
                    True,
                    not is_inside,
                    sentence.strip(" :") if found.head != kinds_only(found.head) else "",
                )
            )
        elif is_qualifying:
            return
        elif not is_inside:
            self._push(_Heading(depth, kinds_only(found.head), False, True))
            if found.label and found.label != kinds_only(found.head):
                self._push(_Heading(depth, found.label, False, False))
        elif found.label:
            self._push(_Heading(depth, found.label, False, False))

    def _unread(
        self, line: ReadLine, sentence: str, words: list[Word], depth: int, fault: str, is_first: bool
    ) -> None:
        """A sentence that was not understood is passed over, but only if it can't be about setting a hand."""
        telling = {word.kind for word in words if word.text.casefold() not in _EVERYDAY}
        has_ranks = any(
            word.kind in ("RANKS", "TWOCARDS")
            and (word.is_plural or word.ranks[-1] > 10)
            and word.text.casefold() not in ("a", "face")
            for word in words
        )
        label = _label_of(words)
        labelled = self._scopes_of(label) if telling & (_HANDS | _DOING) or has_ranks else []
        last = self.headings[-1] if self.headings else None
        is_inside = bool(line.statements or line.headings) or (last is not None and last.depth < depth)
        is_near = is_inside or (last is not None and last.is_open)
        if _ABOUT_THE_RANKING.search(sentence) and not (
            telling & (_DOING | {"PAIR", "KIND", "TRIPS", "QUADS"}) or labelled
        ):
            line.aside = "It is about the joker or the ranking, which are not taken from the manual."
            return
        matters = telling & _HANDS or labelled or (is_near and (telling & _DOING or has_ranks))
        if not (matters or (is_inside and telling & _QUALIFYING) or (has_ranks and telling & _DOING)):
            if is_first and _is_heading(sentence) and not (is_inside or line.text.endswith((".", "!"))):
                self._close(depth)
            return
        named = [scope for word in words if word.kind in _HANDS for scope in self._scopes_of([word])]
        is_chat = not (telling - _CHAT or has_ranks) and sum(word.kind == "UNKNOWN" for word in words) > 1
        if (
            is_chat
            and named
            and words[0].kind in _HANDS
            and len(sentence.split()) > 6
            and not _is_heading(sentence)
        ):
            # "Straights and flushes are where mistakes happen" only says what comes next.
            self._open(line, words[:1], depth)
            return
        line.faults.append(fault)
        line.is_qualifying |= bool(telling & _QUALIFYING) or bool(line.statements)
        if labelled:
            self._push(
                _Heading(
                    depth,
                    labelled,
                    False,
                    any(word.kind in _HANDS for word in label) and label[0].kind != "WITH" and not is_inside,
                )
            )
            line.doubts += labelled
            line.is_qualifying = True
            return
        line.doubts += (last.scopes if last and last.scopes and (is_near or not named) else named) or named
        if is_first and (_is_heading(sentence) or label or (named and not is_inside)):
            is_heading = not telling & _DOING and bool(_is_heading(sentence) or label)
            self._push(
                _Heading(
                    depth,
                    None,
                    is_heading,
                    bool(named) and not is_inside and not has_ranks and words[0].kind in _HANDS,
                )
            )


def _label_of(words: list[Word]) -> list[Word]:
    """The words before a sentence's first colon."""
    kinds = [word.kind for word in words]
    return words[: kinds.index("COLON")] if "COLON" in kinds else []


def _bands_after_any_label(words: list[Word]) -> tuple[dict[str, tuple[int, ...]], list[Word]]:
    label = _label_of(words)
    if bands := bands_in(words):
        return bands, []
    return (bands_in(words[len(label) + 1 :]), label) if label else ({}, [])


def _is_heading(text: str) -> bool:
    return text.rstrip().endswith(":") or (len(text.split()) <= 6 and not re.search(r"[.:]", text))
