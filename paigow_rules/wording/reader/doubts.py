"""Decide whether a sentence that was not understood could matter, and which hands it holds back."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import takewhile

from .headings import DOING, HANDS, QUALIFYING, Heading, Headings, label_of, looks_like_a_heading
from .lexicon import Word, is_everyday, terminals_of
from .lines import Place
from .rewording import fits
from .scopes import Scope
from .statements import HAS_RUN

_TOPIC = 90
"""A hand that is talked of within so many letters of its paragraph's start heads what follows."""
_RULING = {*DOING, *QUALIFYING, "KEEP", "IGNORE", "OVERRIDES", "INSTEADOF", "RUNSTOO", "CHOICE", "SAME"}
_A_COMMENT = """(?! KIND/PAIR/TRIPS/QUADS) (?= .* FRONT/BACK) KIND/PAIR/TRIPS/QUADS/CHAT/THEM/IS/PUT/KEEP
    /GIVES/FRONT/BACK/HIGHER/LOWER/CARD/REST/OF/AND/COMMA/NEVER/ALSO/MEANS+ HIGH?"""
_RANKS_HANDS = re.compile(
    r"(?i)\b(beat(s|ing)|outranks?|ranks (above|below|over)|is the (\w+ )?(highest|best))\b"
)
_ABOUT_THE_RANKING = re.compile(
    r"(?i)\b(joker|jkr|bug|an ace\b.*(?:complet|fill|finish)\w*|wheel|A\W*2\W*3\W*4\W*5|5\W*4\W*3\W*2\W*A)\b"
)
_PLACING_CARDS = re.compile(
    "HIGHER FRONT|ORDINAL AND ORDINAL|(HIGHER|HIGH|TOP) CARD (PUT )?(FRONT|BACK)|KEEP (FRONT|BACK)"
    "|RANKS COLON (KEEP|SPLIT)|RUNSTOO"
)


class Doubt:
    """A sentence that was not understood, with the signs of what it could be about."""

    def __init__(self, headings: Headings, place: Place, words: list[Word]) -> None:
        self.headings, self.place, self.words = headings, place, words
        self.telling = {word.kind for word in words if not is_everyday(word)}
        self.has_ranks = any(
            word.kind in ("RANKS", "TWOCARDS") and (word.is_plural or word.ranks[-1] > 10)
            for word in words
            if not is_everyday(word)
        )
        before_brackets = list(takewhile(lambda word: word.kind != "OPEN", words))
        self.label = label_of(words) or (before_brackets if before_brackets != words else [])
        opening = list(takewhile(lambda word: word.kind in {*HANDS, "IF", "WITH"} - {"PAIR"}, words))
        if not self.label and terminals_of(words[len(opening) :]).startswith("COMMA"):
            self.label = [word for word in opening if word.kind != "IF"]
        could_label = self.telling & (HANDS | DOING) or self.has_ranks
        self.labelled = headings.scopes_of(self.label) if could_label else []
        self.hands = [word for word in words if word.kind in HANDS]
        self.named = list(
            dict.fromkeys(one for word in dict.fromkeys(self.hands) for one in headings.scopes_of([word]))
        )
        self.last = headings.stack[-1] if headings.stack else None
        self.is_deeper = self.last is not None and self.last.depth < place.depth
        self.is_inside = (
            bool(place.line.statements or place.line.permissions or place.line.headings) or self.is_deeper
        )
        self.is_near = self.is_inside or (self.last is not None and self.last.is_open)
        self.is_a_title = looks_like_a_heading(place.sentence) and bool(
            self.hands or not place.line.text.endswith((".", "!"))
        )

    def set_aside(self, fault: str) -> None:
        """It is passed over, but only if it can't be about setting a hand."""
        line, sentence, depth, is_first = self.place
        if self._is_about_the_ranking():
            line.aside = "It is about the joker or the ranking, which are not taken from the manual."
        elif self._only_comments():
            line.passed_over.append(sentence.strip())
        elif not self._could_matter():
            line.passed_over.append(sentence.strip())
            if is_first and self.is_a_title and not self.is_inside:
                self.headings.close(depth)
        elif self._is_talk():
            is_the_topic = len(self.hands) == 1 and len(line.text.partition(sentence)[0] + sentence) < _TOPIC
            line.passed_over.append(sentence.strip())
            if is_the_topic or self.words[0].kind in HANDS:
                self.headings.open(line, self.hands[:1], depth)
        else:
            line.faults.append(fault)
            self._hold_back()
            self._head_the_lines_below()

    def _limits_a_rule(self) -> bool:
        """As "this does not apply with the joker" does."""
        is_pointing = self.is_inside and self.telling & {"RULE", "FOLLOW", "SAME", "DOIT"}
        return bool(is_pointing and self.telling & {"NEVER", "IF", "WITH"})

    def _is_about_the_ranking(self) -> bool:
        is_a_rule = self._limits_a_rule() or self.labelled or self.telling & (DOING | HANDS - {"RUN"})
        if _RANKS_HANDS.search(self.place.sentence) and not (self.is_inside or self.label):
            is_a_rule = self.telling & {"PUT", "KEEP", "SPLIT", "RULE", *QUALIFYING, "IF"}
        elif not _ABOUT_THE_RANKING.search(self.place.sentence):
            return False
        return not is_a_rule

    def _only_comments(self) -> bool:
        """Whether it follows a rule, and picks out no hands, as "that leaves two pair behind" does."""
        said = {statement.kind for statement in self.place.line.statements}
        names_others = any(
            one.kind not in said and not one.is_optional for one in self.named if one.kind != "one-pair"
        )
        return bool(said) and fits(_A_COMMENT, self.words) and (not names_others or said == {"three-pair"})

    def _could_matter(self) -> bool:
        telling, is_strange = self.telling, self._idle() > 2
        return bool(
            telling & HANDS
            or self.labelled
            or _PLACING_CARDS.search(terminals_of(self.words))
            or (self.has_ranks and (self.last or telling & DOING))
            or (self.is_near and (telling & DOING or (telling >= {"PUT", "RULE"} and not self._idle())))
            or (
                self.is_inside
                and telling & {"KEEP", "LOW", "MIDDLE", "HIGH"}
                and self._idle() <= ("KEEP" in telling)
            )
            or (telling & QUALIFYING and telling & {"SPLIT", "TOGETHER"} and not is_strange)
            or (self.last and telling & {"SAME", "IGNORE"} and not is_strange)
            or (self.is_inside and telling & QUALIFYING and not (is_strange or "CHAT" in telling))
            or (self._limits_a_rule() and "CHAT" not in telling and self._idle() < 5)
        )

    def _idle(self) -> int:
        return sum(word.kind in ("UNKNOWN", "CHAT") for word in self.words)

    def _is_talk(self) -> bool:
        """Whether it names hands and gives no rule, as "two pair is where most mistakes are made" does."""
        kinds, idle = [word.kind for word in self.words], self._idle()
        is_a_case = kinds[0] in ("IF", "WITH") or "COLON" in kinds[:-1]
        if not self.named or self.has_ranks or self.telling & _RULING or not idle:
            return False
        if kinds[0] == "CHAT" and not {"UNKNOWN", "PUT", "FOLLOW", "RULE", "NO", "NEVER"} & set(kinds):
            return True
        if len(self.hands) == 1 and kinds.count("CHAT") >= idle / 2 and (idle > 1 or not is_a_case):
            return True
        return (
            not (is_a_case or self.is_a_title or "JOKER" in kinds) and idle + ("PUT" not in self.telling) > 2
        )

    def _hold_back(self) -> None:
        line, above = self.place.line, self.headings.innermost
        if self.is_inside or (self.is_near and not self.labelled):
            self.headings.use(self.last.scopes if self.last else None)
        is_elsewhere = not {one.kind for one in self.labelled} & {one.kind for one in above}
        is_under = (self.is_deeper and is_elsewhere) or (
            not self.labelled and (self.is_near or not self.named)
        )
        held = [*self.labelled, *(above if is_under else [])] or [*self.named]
        if not self.labelled:
            # It may be an exception to anything that its paragraph has said.
            held += [_scope_of(one.kind, one.branches[0].is_about_runs) for one in line.statements]
            held += [one for one in self.named if one.run or not (one.kind or "").endswith(("pair", "trips"))]
        if any(scope.run for scope in held):
            held += [_scope_of(one.kind, True) for one in self.named]
        line.doubts += held
        line.is_qualifying |= bool(
            self.labelled or self.is_deeper or line.statements or self.telling & QUALIFYING
        )

    def _head_the_lines_below(self) -> None:
        """They are read as being about the hands that it names, which are held back meanwhile."""
        line, _, depth, is_first = self.place
        is_open = (
            self.is_a_title and not self.telling & DOING and (not self.label or fits(".* COLON", self.words))
        )
        if self.labelled:
            names_a_hand = any(word.kind in HANDS for word in self.label) and self.words[0].kind != "WITH"
            self.headings.push(Heading(depth, self.labelled, False, names_a_hand and not self.is_inside))
        elif is_first and self.named and not (self.is_inside or self.has_ranks):
            line.is_qualifying = True
            line.doubts += self.named
            self.headings.push(Heading(depth, self.named, is_open, True))
        elif is_first and (self.is_a_title or self.label or (self.named and not self.is_inside)):
            self.headings.push(Heading(depth, None, is_open, False, unread=None if self.named else line))


def _scope_of(kind: str | None, with_a_run: bool) -> Scope:
    return replace(Scope(kind, (HAS_RUN,)), run="any") if with_a_run else Scope(kind)
