"""Read a whole manual, line by line, with each heading lending its hand to the lines below it."""

from __future__ import annotations

import re
from contextlib import suppress
from itertools import dropwhile, takewhile

from .doubts import Doubt
from .headings import HANDS, Headings, label_of
from .instructions import Instructions
from .lexicon import Word, is_everyday, terminals_of
from .lines import Manual, Place, ReadLine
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
    repeats,
    without_the_higher_pair,
)
from .retelling import as_alternatives, retellings
from .rewording import fits, reworded
from .scopes import Scope
from .splicing import splice
from .statements import Deck
from .tokens import words_of

_NAMING = "KIND/PAIR/TRIPS/QUADS/RUN/AND/OR/COMMA/LONE"
_PICKING = "NO/JOKER/OTHER/ORDINAL/HIGH/MIDDLE/LOW/HIGHER/LOWER"
_A_LABEL = f"{_NAMING}/{_PICKING}/WITH/ALSO/RANKS/TWOCARDS/NUMBER/THEM/OPEN/CLOSE*"
_ASKING = {"CHAT", "IF", "IS", "AND", "PUT", "KEEP", "SPLIT", "WITH"}
_A_CARD = r"\b(?:10|[2-9TJQKA]|Joker|Jk)[cdhs]?\b"
# It lists the cards of a hand; or some of them, after a word such as "example".
_AN_EXAMPLE = re.compile(
    rf"\W*(?i:(?:for )?example|for instance|ex|e\.g)\b.*(?:{_A_CARD}\W{{1,3}}){{4}}"
    rf"|(?:(?![Ee]xample|e\.g|[Uu]nless|[Ee]xcept).){{0,40}}?(?:{_A_CARD}[^\w,]{{1,2}}){{6}}{_A_CARD}"
)
_MORE_OF_AN_EXAMPLE = re.compile(
    rf"(?:That|So|Here|Answer)\b|.*{_A_CARD}[- ]{_A_CARD}(?! or)|{_AN_EXAMPLE.pattern}"
)
_AS_ABOVE = re.compile(r"(?<=flush) as (?:in|under) \(?\w\b\)?(?: (?:to|and|through) \(?\w\b\)?)?")
# As in "when two pair is split, ...".
_A_PLAY_SUPPOSED = ".* IF ~COMMA/RUN/CAN{0,2} IS {verb} COMMA .*"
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
        is_an_example = False
        for written in sentences_of(paragraph.to_read):
            is_an_example = bool((_MORE_OF_AN_EXAMPLE if is_an_example else _AN_EXAMPLE).match(written))
            if is_an_example:
                line.aside = "It is an example, and was not checked."
                continue
            sentence = self.pointers.spelt_out(_AS_ABOVE.sub("", written), line.numbers[0])
            every = words_of(sentence, self.last_side)
            words = without_the_higher_pair(every)
            self._sentence(
                Place(line, sentence, paragraph.depth, line.status == "passed over"), reworded(words)
            )
            self.last_side = next((word.kind for word in words[::-1] if word.kind in ("FRONT", "BACK")), "")
            if len(words) < len(every):
                line.notes.append(BY_HIGHER_PAIR)
                self.headings.go_by_the_higher()
        return line

    def _sentence(self, place: Place, words: list[Word]) -> None:
        line, sentence, depth, _ = place
        words = self._without_asides(line, words)
        bands, label = _bands_after_any_label(words)
        words = words if len(bands) > 1 else self._without_ranks_of_bands(words)
        if sentence.endswith("?") and re.match("IS (LONE |OTHER )?(RANKS|PAIR)", terminals_of(words)):
            words = [Word("WITH", ""), *words[1:]]
        if sentence.endswith("?") and not fits(_A_LABEL, words):
            self._question(place, words)
        elif bands and self.headings.bands and (len(bands) > 1 or not label or self._is_one_of_three(bands)):
            self.headings.bands |= bands
            line.notes.append(bands_in_words(bands))
            self.headings.open(line, label, depth)
        elif convention := convention_in(sentence):
            line.notes.append(convention)
            self.headings.open(line, label_of(words) or [w for w in words if w.kind in HANDS][:1], depth)
        elif terminals_of(words) == "OTHER ":
            self.headings.close(depth)
        elif words and not self._remark(line, words, depth) and (fault := self._rule(place, words)):
            Doubt(self.headings, place, words).set_aside(fault)
            self.instructions.last_play, self.instructions.last_words = [], []

    def _is_one_of_three(self, band: dict[str, tuple[int, ...]]) -> bool:
        return len(self.headings.bands) == 3 and band.items() <= self.headings.bands.items()

    def _rule(self, place: Place, words: list[Word]) -> str:
        """Read a sentence in the first of its tellings that makes sense, or else say why none does."""
        if fits(_A_PLAY_SUPPOSED, words):
            return "It supposes a play."
        if words[0].kind == "JOKER":
            return "It is not clear what it says of the joker."
        faults = []
        for telling in retellings(words, self.last_side):
            try:
                self.instructions.read(place, telling)
                return ""
            except Unreadable as fault:
                faults.append(str(fault))
        if faults[0] in _TOO_MUCH_AT_ONCE or fits(f"{_NAMING}*", words):
            with suppress(Unreadable):
                self.instructions.read(place, as_alternatives(words))
                return ""
        return faults[0]

    def _question(self, place: Place, words: list[Word]) -> None:
        """ "When does the dealer split two pair?" gives no rule, and is a heading."""
        hands = [word for word in words if word.kind in HANDS and not is_everyday(word)]
        hands = hands or [word for word in words[-1:] if fits(".* WITH KIND", words)]
        is_narrower = any(word.ranks or fits(f"{_PICKING}/UNKNOWN", [word]) for word in words)
        case = [
            word._replace(kind="WITH") if word.kind == "IF" else word
            for word in dropwhile(lambda word: word.kind in _ASKING, words)
        ]
        # The answer may leave its verb to the question.
        verbs = [word for word in words if word.kind in ("SPLIT", "KEEP")]
        self.instructions.last_play = [] if fits(".* NEVER .*", words) else verbs
        if len(hands) == 1 and not is_narrower:
            self.headings.open(place.line, hands, place.depth)
        elif len(hands) > 1 and self.headings.scopes_of(case):
            self.headings.open(place.line, case, place.depth)
        elif hands or is_narrower or place.is_first:
            Doubt(self.headings, place, words).set_aside("It is not clear which hands it asks about.")

    def _without_asides(self, line: ReadLine, words: list[Word]) -> list[Word]:
        """The sentence, less any part that only defines a word: "Two pair (to split, put the lower up)"."""
        for start, inside, end in () if remark_in(words, self.headings.innermost) else asides_in(words):
            runs = [word for word in words[:start] if word.kind == "RUN"]
            scopes = self.headings.scopes_of(words[:start]) or self.headings.scopes_of(runs[:1])
            if reading := remark_in(inside, scopes or self.headings.innermost):
                line.notes.append(reading)
            if reading or (words[start].kind == "OPEN" and repeats(inside, words[:start])):
                return self._without_asides(line, words[:start] + words[end:])
        return words

    def _without_ranks_of_bands(self, words: list[Word]) -> list[Word]:
        """A rule may define its bands as it goes: "a low pair (2s to 6s) with ..."."""
        for start, inside, end in reversed(list(asides_in(words))):
            for size in (1, 2) if terminals_of(words[start:end]) == "OPEN RANKS CLOSE " else ():
                if band := bands_in([*words[max(start - size, 0) : start], *inside]):
                    self.headings.bands |= band
                    return self._without_ranks_of_bands(words[:start] + words[end:])
        return words

    def _remark(self, line: ReadLine, words: list[Word], depth: int) -> bool:
        words = words[words[0].kind == "EXCEPT" :]
        words = words[bool(words) and words[0].kind == "COLON" :]
        label, above = label_of(words), self.headings.innermost
        reading = remark_in(words[len(label) + bool(label) :], self.headings.scopes_of(label) or above)
        if not reading:
            reading, label = remark_in(words, above) or remark_in(words, self.instructions.last_head), []
        if reading:
            line.notes.append(reading)
            self.headings.open(line, label, depth)
        return reading is not None


def _bands_after_any_label(words: list[Word]) -> tuple[dict[str, tuple[int, ...]], list[Word]]:
    if bands := bands_in(words):
        return bands, words[: words[0].kind == "KIND"]
    label = list(takewhile(lambda word: word.kind not in ("COLON", "OPEN"), words))
    return (bands_in(words[len(label) + 1 :]), label) if label else ({}, [])
