"""Read a whole manual, line by line, with each heading lending its hand to the lines below it."""

from __future__ import annotations

import re
from contextlib import suppress
from itertools import dropwhile, takewhile

from .doubts import EVERYDAY, set_aside
from .headings import HANDS, Headings, label_of
from .instructions import Instructions
from .lexicon import Word
from .lines import Manual, ReadLine
from .own_words import is_own, read_own_words
from .paragraphs import Paragraph, paragraphs_of, sentences_of
from .parsing import Unreadable
from .pointers import Pointers
from .remarks import (
    BY_HIGHER_PAIR,
    IN_ORDER,
    asides_in,
    bands_in,
    bands_in_words,
    convention_in,
    remark_in,
    without_the_higher_pair,
)
from .rewording import as_alternatives, as_several_rules, reworded
from .scopes import Scope
from .splicing import splice
from .statements import Deck
from .tokens import words_of

_NAMING = {*HANDS, "AND", "OR", "COMMA", "LONE"}
_PICKING = {"UNKNOWN", "NO", "JOKER", "OTHER", "ORDINAL", "HIGH", "MIDDLE", "LOW", "HIGHER", "LOWER"}
_IN_A_LABEL = {
    *_NAMING,
    *_PICKING,
    "WITH",
    "ALSO",
    "RANKS",
    "TWOCARDS",
    "NUMBER",
    "THEM",
    "OPEN",
    "CLOSE",
} - {"UNKNOWN"}
_ASKING = {"CHAT", "IF", "IS", "AND", "PUT", "KEEP", "SPLIT", "WITH"}
_AN_EXAMPLE = re.compile(r"(?i)\W*(?:(?:for )?example|ex|e\.g)\b.*(?:\b(?:10|[2-9TJQKA])\w?\W{1,3}){5}")
_AS_ABOVE = re.compile(r"(?<=flush) as (?:in|under) \(?\w\b\)?(?: (?:to|and) \(?\w\b\)?)?")
# As in "when two pair is split, ...".
_A_PLAY_SUPPOSED = re.compile(
    r"\bIF ((?!COMMA|RUN|CAN)\w+ ){0,2}IS (NEVER )?(SPLIT|KEEP( TOGETHER| BACK)?) COMMA"
)
_TOO_MUCH_AT_ONCE = ("No hand fits it.", "It names more than two pairs.")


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
    splice(paragraphs)
    reader = _Reader(deck, paragraphs, heading)
    read = {paragraph.numbers[0]: reader.read(paragraph) for paragraph in paragraphs}
    for unused, line in reader.headings.unused if len(paragraphs) > 1 else ():
        line.faults.append("It names some hands, but nothing says how they are set.")
        line.doubts += unused.scopes or []
        line.is_qualifying = True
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
        self.conventions = set(filter(None, map(convention_in, sentences)))
        bands: dict[str, tuple[int, ...]] = {}
        for sentence in reversed(sentences):
            bands |= _bands_after_any_label(reworded(words_of(sentence)))[0]
        # With one band alone, "high pair is 9s to jacks" names some hands, and defines nothing.
        self.headings = Headings(bands if len(bands) > 1 else {}, heading)
        self.instructions = Instructions(deck, self.headings, self.conventions)
        self.pointers, self.last_side = Pointers(paragraphs), ""

    def read(self, paragraph: Paragraph) -> ReadLine:
        line = ReadLine(paragraph.numbers, paragraph.text)
        if paragraph.is_furniture or paragraph.serves:
            return line
        self.headings.move_to(paragraph)
        self.instructions.move_to(paragraph, line)
        for written in sentences_of(paragraph.to_read):
            if _AN_EXAMPLE.match(written):
                line.aside = "It is an example, and was not checked."
                continue
            sentence = self.pointers.spelt_out(_AS_ABOVE.sub("", written))
            every = words_of(sentence, self.last_side)
            words = without_the_higher_pair(every)
            self._sentence(line, sentence, reworded(words), paragraph.depth)
            if len(words) < len(every):
                line.notes.append(BY_HIGHER_PAIR)
                self.headings.go_by_the_higher()
        return line

    def _sentence(self, line: ReadLine, sentence: str, words: list[Word], depth: int) -> None:
        is_first = line.status == "passed over"
        words = self._without_asides(line, words, depth)
        self.last_side = next((word.kind for word in words[::-1] if word.kind in ("FRONT", "BACK")), "")
        if sentence.endswith("?") and not {word.kind for word in words} <= _IN_A_LABEL:
            return self._question(line, sentence, words, depth, is_first)
        bands, label = _bands_after_any_label(words)
        if bands and self.headings.bands and (len(bands) > 1 or not label):
            self.headings.bands |= bands
            line.notes.append(bands_in_words(bands))
            self.headings.open(line, label, depth)
        elif convention := convention_in(sentence):
            line.notes.append(convention)
            self.headings.open(
                line,
                label_of(words)
                or words[: words.index(next((w for w in words if w.kind in HANDS), words[0])) + 1],
                depth,
            )
        elif not words or self._remark(line, words, depth):
            return None
        elif _A_PLAY_SUPPOSED.search(" ".join(word.kind for word in words)):
            set_aside(self.headings, line, sentence, words, depth, "It supposes a play.", is_first)
        else:
            faults = []
            for attempt in dict.fromkeys([tuple(words), tuple(as_several_rules(words))]):
                try:
                    return self.instructions.read(line, sentence, list(attempt), depth, is_first)
                except Unreadable as fault:
                    faults.append(str(fault))
            if faults[0] in _TOO_MUCH_AT_ONCE or not {word.kind for word in words} - _NAMING:
                with suppress(Unreadable):
                    return self.instructions.read(line, sentence, as_alternatives(words), depth, is_first)
            set_aside(self.headings, line, sentence, words, depth, faults[0], is_first)
            self.instructions.last_play = []
        return None

    def _question(self, line: ReadLine, sentence: str, words: list[Word], depth: int, is_first: bool) -> None:
        """ "When does the dealer split two pair?" gives no rule, and is a heading."""
        hands = [word for word in words if word.kind in HANDS and word.text not in EVERYDAY]
        is_narrower = any(word.ranks or word.kind in _PICKING for word in words)
        case = [
            word._replace(kind="WITH") if word.kind == "IF" else word
            for word in dropwhile(lambda word: word.kind in _ASKING, words)
        ]
        if len(hands) == 1 and not is_narrower:
            self.headings.open(line, hands, depth)
        elif len(hands) > 1 and self.headings.scopes_of(case):
            self.headings.open(line, case, depth)
        elif not (hands or is_narrower or is_first):
            return
        else:
            set_aside(
                self.headings,
                line,
                sentence,
                words,
                depth,
                "It is not clear which hands it asks about.",
                is_first,
            )

    def _without_asides(self, line: ReadLine, words: list[Word], depth: int) -> list[Word]:
        """The sentence, less any part that only defines a word: "Two pair (to split, put the lower up)"."""
        above = (self.headings.stack[-1].scopes if self.headings.stack else None) or []
        for start, inside, end in asides_in(words):
            runs = [word for word in words[:start] if word.kind == "RUN"]
            names = [word.value or word.kind for word in inside]
            if start and names == [words[start - 1].value or words[start - 1].kind]:
                return self._without_asides(line, words[:start] + words[end:], depth)
            with suppress(Unreadable):
                if reading := remark_in(
                    inside,
                    self.headings.scopes_of(words[:start]) or self.headings.scopes_of(runs[:1]) or above,
                ):
                    line.notes.append(reading)
                    return self._without_asides(line, words[:start] + words[end:], depth)
        return words

    def _remark(self, line: ReadLine, words: list[Word], depth: int) -> bool:
        words = words[words[0].kind == "EXCEPT" :]
        words = words[bool(words) and words[0].kind == "COLON" :]
        label = label_of(words)
        above = (self.headings.stack[-1].scopes if self.headings.stack else None) or []
        try:
            reading = remark_in(words[len(label) + bool(label) :], self.headings.scopes_of(label) or above)
            if not reading and (
                reading := remark_in(words, above) or remark_in(words, self.instructions.last_head)
            ):
                label = []
        except Unreadable:
            return False
        if reading:
            line.notes.append(reading)
            self.headings.open(line, label, depth)
        return reading is not None


def _bands_after_any_label(words: list[Word]) -> tuple[dict[str, tuple[int, ...]], list[Word]]:
    if bands := bands_in(words):
        return bands, []
    label = list(takewhile(lambda word: word.kind not in ("COLON", "OPEN"), words))
    return (bands_in(words[len(label) + 1 :]), label) if label else ({}, [])
