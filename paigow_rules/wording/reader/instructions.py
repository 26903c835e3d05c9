"""Read a rule under the heading that it fits, and after the sentence that it carries on."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...cards import ACE
from ...engine.hands import Array
from .clauses import starts_a_rule
from .headings import DOING, NO_HEADING, QUALIFYING, Heading, Headings, label_of, looks_like_a_heading
from .lexicon import Word, terminals_of
from .lines import Place, ReadLine
from .paragraphs import Paragraph
from .parsing import Parse, Unreadable
from .remarks import EXCEPTIONS_FIRST
from .retelling import closing_play, for_each_category
from .rewording import fits
from .scopes import Mismatch, Scope
from .sentences import Sentence, kinds_only, read_sentence
from .statements import HAS_RUN, KIND_TESTS, Deck, Statement, negated
from .stretches import Stretch, parsed, starts_with_a_hand, stretches_of

_ALL_THE_REST = re.compile(r"(?i)\b(split|keep|break) (any|every|all(?! f)|other|the remaining|the rest)\b")
_A_GROUPS_RANK = re.compile("high pair|low pair|high trips|quad rank")
_ABOVE_A_RUN = ("three-pair", "full-house", "two-trips", "five-of-a-kind")
_NO_KIND = "It does not say which kind of hand it is about."


class _Cues(NamedTuple):
    """What shows which heading a sentence stands under.

    One that `follows` adds to a hand that was named before. One that `is_bare` gives only a play.
    """

    joints: set[str]
    names_a_hand: bool
    follows: bool
    is_bare: bool


class Instructions:
    """Reads the sentences that give a rule or a heading, and remembers what the next may refer to."""

    def __init__(self, deck: Deck, headings: Headings, conventions: set[str]) -> None:
        self.deck, self.headings, self.conventions = deck, headings, conventions
        self.last_head: list[Scope] = []
        self.last_play: list[Word] = []
        self.last_words: list[Word] = []
        self.plays: dict[tuple[object, ...], list[Word]] = {}
        self.last_statements: list[Statement] = []
        self.last_is_whole, self.is_just_headed, self.goes_by_category = False, False, False
        self.lead_in, self.lead_depth = "", 0
        self.siblings, self.last_depth = list[ReadLine](), 0

    def move_to(self, paragraph: Paragraph, line: ReadLine) -> None:
        """Start on a paragraph, whose reading is `line`."""
        before = self.siblings[-1] if self.siblings else ReadLine([], "")
        is_for_runs = any(scope.run for scope in before.headings)
        self.is_just_headed = bool(before.headings) and not (before.statements or is_for_runs)
        self.lead_in = self.lead_in if paragraph.depth > self.lead_depth else ""
        self.siblings = [*self.siblings, line] if paragraph.depth == self.last_depth else [line]
        self.last_depth = paragraph.depth

    def read(self, place: Place, words: list[Word]) -> None:
        words = self._in_full(words)
        if terminals_of(words).endswith(" EXCEPT COLON "):
            self.read(place, words[:-2])
            self.lead_in, self.lead_depth = "EXCEPT", place.depth
        elif each := for_each_category(words):
            above, self.goes_by_category = [*self.headings.stack], True
            for one in each:
                self.headings.stack = [*above]
                self.read(place._replace(is_first=False), one)
            self.headings.stack = above
            self.last_head = [Scope(when=(HAS_RUN,), run="any")]
        elif stretches := stretches_of(words):
            if self.lead_in == "EXCEPT" and place.is_first:
                stretches[0] = stretches[0]._replace(joints=("EXCEPT", *stretches[0].joints))
            self.headings.move_within(place, words)
            self._read_under_a_heading(place, words, stretches)
            label = label_of(words)
            self.last_play = words[len(label) + 1 :] if label else closing_play(words)
            self.last_words = self.last_play if label else words
            self.plays[_key(label)] = self.last_play
        elif any(word.kind in QUALIFYING for word in words):
            # "Exception:" or "Otherwise:" alone is about the lines below it.
            place.line.notes.append("It leads in the lines below it.")
            self.lead_in, self.lead_depth = words[0].kind, place.depth
            if self.lead_in == "OTHERWISE" and self._names_quads_with_a_pair():
                self.headings.push(Heading(place.depth, [Scope("quads")], True, True))

    def _in_full(self, words: list[Word]) -> list[Word]:
        """With the play that "the same" stands for, or that "the exception is when ..." is about."""
        label = label_of(words)
        lead, rest = words[: len(label) + bool(label)], words[len(label) + bool(label) :]
        if fits("SAME AS .+", rest) and (play := self.plays.get(_key(rest[2:]))):
            return lead + play
        if fits("ONLYIF .+", rest) and any(scope.run for scope in self.headings.innermost):
            return [*lead, Word("KEEP", ""), *rest]
        if fits("ONLYIF .+", words) and fits("{verb}", self.last_play):
            return self.last_play + words
        if words[0].text == "never" and fits("NEVER IF/WITH .+", words) and fits("SPLIT", self.last_play):
            return [words[0], *self.last_play, *words[1:]]
        if fits("IF THEM IS RANKS .+", words) and self._is_the_next_rung(words[3]):
            return [*self.last_words[:3], *words[2:]]
        if self.last_play and label and fits("PUT? SAME", rest):
            return lead + self.last_play
        if self.last_play and fits("SAME [.* RANKS .* | RUN]", words):
            return [*words[1:], Word("COLON", ""), *self.last_play]
        if fits("{verb} THEM?", self.last_play) and fits(
            "EXCEPT IF ~SPLIT/KEEP/PUT/BACK/COMMA/COLON+", words
        ):
            return [words[0], *self.last_play, Word("UNLESS", ""), *words[2:]]
        return words

    def _is_the_next_rung(self, ranks: Word) -> bool:
        """After "if the higher pair is jacks, split", whether "if it is 7s" is about the higher pair too."""
        before = self.last_words
        is_a_rung = fits("IF HIGHER PAIR IS RANKS COMMA THEM? IS? {verb} .*", before)
        return is_a_rung and not set(before[4].ranks) & set(ranks.ranks)

    def _read_under_a_heading(self, place: Place, words: list[Word], stretches: list[Stretch]) -> None:
        parses, fault, is_about_its_heading = parsed(stretches), None, False
        cues = self._cues(place, words, set(stretches[0].joints), parses)
        may_stand_alone = cues.names_a_hand or (place.is_first and not cues.follows)
        gives_an_order = fits(".* COMMA KEEP/SPLIT/PUT .*", words)
        may_head = (
            (place.is_first and not gives_an_order)
            or place.sentence.endswith("?")
            or looks_like_a_heading(place.sentence)
        )
        for scopes, is_inside in self._contexts(place, words, cues):
            if is_about_its_heading and not (is_inside or may_stand_alone):
                continue
            if scopes is None:
                raise Unreadable("Its heading was not read.")
            try:
                bands = self.headings.bands
                found = read_sentence(stretches, parses, scopes, bands, self.deck, may_head=may_head)
                self._check(found, cues)
            except Unreadable as error:
                fault = fault or error
                is_about_its_heading |= is_inside and not isinstance(error, Mismatch)
            else:
                self._keep(place, found, scopes if is_inside else None)
                return self._remember(place, found, is_inside, bool(cues.joints & QUALIFYING))
        raise fault or Unreadable(_NO_KIND)

    def _cues(self, place: Place, words: list[Word], joints: set[str], parses: list[list[Parse]]) -> _Cues:
        stack, kinds = self.headings.stack, terminals_of(words)
        # After a paragraph of rules, "we split a full house" starts afresh.
        starts_afresh = bool(stack) and not stack[-1].is_open
        names_a_hand = starts_with_a_hand(parses) or (
            starts_afresh and bool(re.match("(NEVER )?(SPLIT|KEEP) (KIND|QUADS) |NEVER SPLIT TRIPS", kinds))
        )
        # Just under the heading "Full house", "three of a kind in back" is about a full house.
        places_cards = not label_of(words) and bool(set(kinds.split()) & {*DOING, "LOW", "HIGH"})
        follows = (
            words[0].kind in ("WITH", "ALSO")
            or bool(joints & {"IF", "EXCEPT", "OTHERWISE"})
            or (self.is_just_headed and places_cards)
        )
        return _Cues(joints, names_a_hand, follows, _names_no_hands(place.sentence, parses[0]))

    def _check(self, found: Sentence, cues: _Cues) -> None:
        def hands_in(some: list[Statement]) -> Array:
            return np.asarray(np.logical_or.reduce(list(map(self.deck.covered, some))))

        if not all(scope.kind or scope.run for scope in found.head):
            raise Unreadable(_NO_KIND)
        if not any(self.deck.passing((*KIND_TESTS.get(s.kind or "", ()), *s.when)).any() for s in found.head):
            raise Unreadable("No hand fits it.")
        earlier = self.last_statements
        # After "6s or lower: keep", which asks about nothing but ranks, "otherwise" means the other ranks.
        is_flat = all(
            not one.branches[0].when and all(map(_A_GROUPS_RANK.match, one.scope)) for one in earlier
        )
        takes_the_rest = "OTHERWISE" in cues.joints and (is_flat or not cues.is_bare) and found.statements
        # After "keep it only if ...", it may just spell out the play that is left.
        plays = {one.branches[-1].play for one in earlier if len(one.branches) > 1}
        if len(plays) == 1 and plays == {branch.play for one in found.statements for branch in one.branches}:
            return
        if takes_the_rest and earlier and not (hands_in(found.statements) & ~hands_in(earlier)).any():
            raise Mismatch("The sentence before it leaves no other hands.")

    def _names_quads_with_a_pair(self) -> bool:
        """Whether the last rule does, so that "otherwise" is about four of a kind alone."""
        return bool(self.last_head) and all(scope.kind == "quads-pair" for scope in self.last_head)

    def _has_just_split_three_aces(self) -> bool:
        """After "keep it, except aces", a sentence may say how they are split."""
        return any(
            branch.name == "one-of-trips" and "high trips = A" in (*one.scope, *branch.when)
            for one in self.last_statements
            for branch in one.branches
        )

    def _contexts(
        self, place: Place, words: list[Word], cues: _Cues
    ) -> list[tuple[list[Scope] | None, bool]]:
        """The hands that a sentence may stand under, the likeliest first, and whether each is a heading's."""
        inside = [(scopes, True) for scopes in self._above(place, words, cues)]
        top = (NO_HEADING, False)
        if not cues.names_a_hand:
            return [*inside, top]
        if not self.headings.stack:
            return [top]
        last = self.headings.stack[-1]
        is_deeper, is_later = last.depth < place.depth, not place.is_first
        is_under = is_deeper or "EXCEPT" in cues.joints or cues.follows + is_later + last.is_open > 1
        if not is_deeper and _leaves_the_runs(self.headings.innermost, words):
            is_under = False
        if is_under and last.scopes is None and not last.unread and (cues.follows or is_deeper):
            return [*inside]
        known = [context for context in inside if context[0] is not None]
        return [*known, top] if is_under else [top, *known]

    def _above(self, place: Place, words: list[Word], cues: _Cues) -> list[list[Scope] | None]:
        """The hands of the sentence before, if this one carries it on, and of each heading from the last."""
        above = [heading.scopes for heading in reversed(self.headings.stack)]
        if EXCEPTIONS_FIRST in self.conventions:
            above = [scopes and kinds_only(scopes) for scopes in above]
        if "OTHERWISE" in cues.joints and self.headings.stack and self.headings.stack[-1].words.endswith("?"):
            # It is the answer "no".
            above = above[1:]
        open_ended = {one.scope for one in place.line.statements if one.branches[-1].when}
        is_spent = "OTHERWISE" in cues.joints and (self.last_is_whole or len(open_ended) > 1)
        # After a line's several ranks, "but with another pair, ..." is about them all.
        is_about_all = (
            len({statement.scope for statement in place.line.statements}) > 2
            and (cues.names_a_hand or words[0].kind == "IGNORE")
            and not any(word.ranks for word in words)
        )
        carries_on = not (place.is_first or is_spent or is_about_all or self._names_other_pairs(words))
        if (self.last_head and carries_on and (cues.is_bare or cues.joints & QUALIFYING)) or (
            carries_on and self._goes_on_with_its_ranks(place, words)
        ):
            above.insert(0, self.last_head)
        if is_spent and self._names_quads_with_a_pair():
            above.append([Scope("quads")])
        if cues.is_bare and not place.is_first and self._has_just_split_three_aces():
            above.append([Scope("trips").ranked("high trips", [ACE])])
        if cues.names_a_hand and re.match(r"(?i)\W*(any|all|every)\b", place.sentence):
            return [scopes and kinds_only(scopes) for scopes in above]
        return above

    def _names_other_pairs(self, words: list[Word]) -> bool:
        """After a rule for aces, "keep when both pairs are 6s or lower" can't be about those aces."""
        kinds = terminals_of(words)
        found = re.search(r"(BOTH (PAIR )?|HIGHER PAIR )(IS )?(?=RANKS)|PAIR IS BOTH (?=RANKS)", kinds)
        ranks = set(words[kinds[: found.end()].count(" ")].ranks) if found else set()
        before = [dict(scope.ranks).get("high pair") for scope in self.last_head]
        return bool(ranks and before) and all(one and not ranks & set(one) for one in before)

    def _goes_on_with_its_ranks(self, place: Place, words: list[Word]) -> bool:
        """In "7s to 10s are split. With an ace, keep them", the ace matters only to those ranks."""
        case = terminals_of(words).partition("KEEP")[0].partition("SPLIT")[0] or terminals_of(words)
        names_groups = re.search("KIND|PAIR|TRIPS|QUADS|RUN|HIGH |MIDDLE|LOW |REST", case) or any(
            word.ranks and (word.is_plural or word.value in ("range", "down")) for word in words
        )
        is_ranked = any(scope.ranks or scope.when for scope in self.last_head)
        if names_groups or not is_ranked or not {one.kind for one in self.last_head} & {"two-pair", "quads"}:
            return False
        if len({one.scope for one in place.line.statements}) > 1 and all(
            one.names_a_hand for one in self.headings.stack[-1:]
        ):
            raise Unreadable("It is not clear which of the ranks before it are meant.")
        return True

    def _keep(self, place: Place, found: Sentence, heading: list[Scope] | None) -> None:
        """Put what a sentence says in its line's reading. `heading` has the hands that it was read under."""
        line, stack = place.line, self.headings.stack
        is_indented = bool(EXCEPTIONS_FIRST in self.conventions and heading and place.depth > stack[-1].depth)
        if heading and place.is_first and not found.statements:
            while len(stack) > 1 and stack[-1].scopes != heading and stack[-1].depth == place.depth:
                stack.pop()
        if heading and found.statements and line.headings and stack and not stack[-1].names_a_hand:
            # A heading that has its rule on its own line is only a label.
            stack[-1] = stack[-1]._replace(is_open=False)
        for unread in (
            one.unread for one in stack if one.unread and (one.is_open or one.depth < place.depth)
        ):
            unread.doubts += found.head
            unread.is_qualifying = True
        text = self.headings.use(heading) + place.sentence.strip()
        for statement in found.statements:
            spare, rank, strength = statement.standing
            standing = (spare, 1 if is_indented else rank, strength)
            if self.goes_by_category and strength:
                # Where the strongest type is played, an exception for flushes leaves straight flushes alone.
                standing = (spare, min(rank, 0), strength)
            _add(line, replace(statement, standing=standing, line=line.numbers[0], text=text))
        if not found.statements:
            line.headings += found.head
        if any(statement.standing[1] < 0 for statement in found.statements):
            # What "otherwise" leaves out is not known, where a line before it was not read.
            for unread in (one for one in self.siblings if one.faults and _may_be_about(one, found.head)):
                unread.doubts += found.head
                unread.is_qualifying = True

    def _remember(self, place: Place, found: Sentence, is_inside: bool, is_qualifying: bool) -> None:
        self.last_head, self.last_statements = found.head, found.statements
        if any(scope.by_higher_pair for scope in found.head):
            # After "6s or lower", "7s to 10s" is the next rung of the same ladder.
            self.headings.go_by_the_higher()
        self.last_is_whole = any(scope.wishes for scope in found.head) or all(
            not one.branches[-1].when for one in found.statements
        )
        kinds = kinds_only(found.head)
        if not found.statements:
            words = place.sentence.strip(" :") if found.head != kinds else ""
            self.headings.push(Heading(place.depth, found.head, True, not is_inside, words))
            if is_inside or words:
                self.headings.unused.append((self.headings.stack[-1], place.line))
        elif not is_qualifying:
            if not is_inside:
                # A line for two sets does not end the part for three of a kind.
                above = {one.kind for one in self.headings.innermost if self.headings.stack[-1].is_open}
                is_a_row = above == {"trips"} and {one.kind for one in kinds} == {"two-trips"}
                self.headings.push(Heading(place.depth, kinds, False, not is_a_row))
            if found.label and (is_inside or found.label != kinds):
                self.headings.push(Heading(place.depth, found.label, False, False))


def _add(line: ReadLine, statement: Statement) -> None:
    """A branch that only permits its play gives a second split, and leaves the first to the others."""
    for at, branch in enumerate(statement.branches):
        if branch.is_permitted:
            earlier = [negated(other.when) for other in statement.branches[:at]]
            alone = replace(branch, when=(*earlier, *branch.when))
            line.permissions.append(replace(statement, branches=(alone,)))
    if required := tuple(branch for branch in statement.branches if not branch.is_permitted):
        line.statements.append(replace(statement, branches=required))


def _key(label: list[Word]) -> tuple[object, ...]:
    return tuple(word.ranks or word.value or word.kind for word in label if word.kind not in ("PAIR", "RULE"))


def _leaves_the_runs(above: list[Scope], words: list[Word]) -> bool:
    """After the part for runs, "with a full house, split it" is about every full house."""
    is_big = any(word.kind == "QUADS" or word.value in _ABOVE_A_RUN for word in words)
    return (
        is_big
        and any(scope.run for scope in above)
        and fits("~RUN/RULE/IGNORE/AS/ASSUCH/ALSO/EXCEPT*", words)
    )


def _names_no_hands(sentence: str, parses: list[Parse]) -> bool:
    """Whether a sentence gives only a play, and so is about the hands of the one before it."""
    if any(parse.before for parse in parses) or _ALL_THE_REST.search(sentence):
        return False
    return not all(parse.play and starts_a_rule(parse.play) and parse.play.first("RANKS") for parse in parses)


def _may_be_about(line: ReadLine, scopes: list[Scope]) -> bool:
    kinds = {scope.kind for scope in line.doubts + line.headings} | {one.kind for one in line.statements}
    return not kinds or any(scope.kind in kinds for scope in scopes)
