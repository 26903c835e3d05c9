"""Read a rule under the heading that it fits, and after the sentence that it carries on."""

from __future__ import annotations

import re
from dataclasses import replace

import numpy as np

from ...cards import ACE
from ...engine.hands import Array
from .clauses import starts_a_rule
from .headings import DOING, NO_HEADING, QUALIFYING, Heading, Headings, label_of, looks_like_a_heading
from .lexicon import Word
from .lines import ReadLine
from .paragraphs import Paragraph
from .parsing import Parse, Unreadable
from .remarks import (
    EXCEPTIONS_FIRST,
)
from .rewording import closing_play, with_what_it_is_needed_for
from .scopes import Mismatch, Scope
from .sentences import Sentence, kinds_only, read_sentence
from .statements import KIND_TESTS, Deck, Statement
from .stretches import parsed, starts_with_a_hand, stretches_of

_ALL_THE_REST = re.compile(r"(?i)\b(split|keep|break) (any|every|all(?! f)|other|the remaining|the rest)\b")


class Instructions:
    """Reads the sentences that give a rule or a heading, and remembers what the next may refer to."""

    def __init__(self, deck: Deck, headings: Headings, conventions: set[str]) -> None:
        self.deck, self.headings, self.conventions = deck, headings, conventions
        self.last_head: list[Scope] = []
        self.last_play: list[Word] = []
        self.last_statements: list[Statement] = []
        self.last_is_whole, self.is_just_headed = False, False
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

    def read(self, line: ReadLine, sentence: str, words: list[Word], depth: int, is_first: bool) -> None:
        label = label_of(words)
        if [word.kind for word in words[len(label) + 1 :]] in (["SAME"], ["PUT", "SAME"]) and self.last_play:
            words = words[: len(label) + 1] + self.last_play
        elif (
            len(words) > 1
            and words[0].kind == "SAME"
            and self.last_play
            and any(word.ranks for word in words)
        ):
            label = words[1:]
            words = [*label, Word("COLON", ""), *self.last_play]
        self.last_play = words[len(label) + 1 :] if label else closing_play(words)
        if any(
            one.branches[0].when and str(one.branches[0].name).startswith("keep")
            for one in self.last_statements
        ):
            words = with_what_it_is_needed_for(words)
        if [word.kind for word in words[-2:]] == ["EXCEPT", "COLON"] and len(words) > 2:
            self.read(line, sentence, words[:-2], depth, is_first)
            self.lead_in, self.lead_depth = "EXCEPT", depth
            return
        stretches = stretches_of(words)
        if not stretches:
            # "Exception:" or "Otherwise:" alone is about the lines below it.
            if any(word.kind in QUALIFYING for word in words):
                line.notes.append("It leads in the lines below it.")
                self.lead_in, self.lead_depth = words[0].kind, depth
                if self.lead_in == "OTHERWISE" and self._names_quads_with_a_pair():
                    self.headings.push(Heading(depth, [Scope("quads")], True, True))
            return
        if self.lead_in == "EXCEPT" and is_first:
            stretches[0] = stretches[0]._replace(joints=("EXCEPT", *stretches[0].joints))
        while (
            label
            and not is_first
            and self.headings.stack
            and not (self.headings.stack[-1].names_a_hand or self.headings.stack[-1].is_open)
        ):
            # One line may hold several rows of a chart, each with its own label.
            if words[0].kind in QUALIFYING or self.headings.stack[-1].depth < depth:
                break
            self.headings.stack.pop()
        if (
            sentence.endswith("?")
            and self.last_statements
            and self.headings.stack
            and self.headings.stack[-1].words.endswith("?")
        ):
            # In "Aces? Split. Two sets? ...", each question stands alone.
            self.headings.stack.pop()
        parses, joints = parsed(stretches), set(stretches[0].joints)
        names_a_hand, fault, is_about_its_heading = starts_with_a_hand(parses), None, False
        if is_first and self.headings.stack and not self.headings.stack[-1].is_open:
            # After a paragraph of rules, "we split a full house" starts afresh.
            is_a_hand = [word.kind in ("KIND", "QUADS") for word in words[1:2]]
            names_a_hand |= words[0].kind in ("SPLIT", "KEEP") and any(is_a_hand)
        follows = words[0].kind in ("WITH", "ALSO") or bool(joints & {"IF", "EXCEPT", "OTHERWISE"})
        is_bare = _names_no_hands(sentence, parses[0])
        if (
            len({one.scope for one in line.statements}) > 2
            and names_a_hand
            and not any(word.ranks for word in words)
        ):
            # After a line's several ranks, "but with another pair, ..." is about them all.
            self.last_head = []
        may_head = is_first or sentence.endswith("?") or looks_like_a_heading(sentence)
        # Just under the heading "Full house", "three of a kind in back" is about a full house.
        follows |= (
            self.is_just_headed and not label and any(word.kind in DOING | {"LOW", "HIGH"} for word in words)
        )
        contexts = self._contexts(depth, names_a_hand, follows, is_first, joints, is_bare)
        if names_a_hand and re.match(r"(?i)\W*(any|all|every)\b", sentence):
            contexts = [(scopes and kinds_only(scopes), is_inside) for scopes, is_inside in contexts]
        for scopes, is_inside in contexts:
            if is_about_its_heading and not (is_inside or names_a_hand) and (follows or not is_first):
                continue
            try:
                if scopes is None:
                    raise Unreadable("Its heading was not read.")
                found = read_sentence(
                    stretches, parses, scopes, self.headings.bands, self.deck, may_head=may_head
                )
                if not all(scope.kind or scope.run for scope in found.head):
                    raise Unreadable("It does not say which kind of hand it is about.")
                if not any(
                    self.deck.passing((*KIND_TESTS.get(one.kind or "", ()), *one.when)).any()
                    for one in found.head
                ):
                    raise Unreadable("No hand fits it.")
                if "OTHERWISE" in joints and not is_bare and self._were_all_just_set(found.statements):
                    raise Mismatch("The sentence before it leaves no other hands.")
            except Unreadable as error:
                if scopes is None:
                    raise
                fault = fault or error
                is_about_its_heading |= is_inside and not isinstance(error, Mismatch)
                continue
            is_indented = (
                EXCEPTIONS_FIRST in self.conventions and is_inside and depth > self.headings.stack[-1].depth
            )
            if is_inside and not found.statements and is_first:
                while (
                    self.headings.stack[-1].scopes != scopes
                    and self.headings.stack[-1].depth == depth
                    and len(self.headings.stack) > 1
                ):
                    self.headings.stack.pop()
            used = [
                at
                for at, heading in enumerate(self.headings.stack, 1)
                if is_inside and heading.scopes == scopes
            ]
            led = "".join(
                f"{heading.words}: "
                for heading in self.headings.stack[: max(used, default=0)]
                if heading.words
            )
            self.headings.use(self.headings.stack[: max(used, default=0)])
            self._keep(line, led + sentence.strip(), found, is_exception=is_indented)
            self._remember(line, sentence, found, depth, is_inside, bool(joints & QUALIFYING))
            return
        raise fault or Unreadable("It does not say which kind of hand it is about.")

    def _were_all_just_set(self, statements: list[Statement]) -> bool:
        def hands_in(some: list[Statement]) -> Array:
            return np.asarray(np.logical_or.reduce(list(map(self.deck.covered, some))))

        if not (statements and self.last_statements):
            return False
        return not (hands_in(statements) & ~hands_in(self.last_statements)).any()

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
        self, depth: int, names_a_hand: bool, follows: bool, is_first: bool, joints: set[str], is_bare: bool
    ) -> list[tuple[list[Scope] | None, bool]]:
        """The headings that a sentence may stand under, the likeliest first."""
        inside = [(heading.scopes, True) for heading in reversed(self.headings.stack)]
        if EXCEPTIONS_FIRST in self.conventions:
            inside = [(scopes and kinds_only(scopes), True) for scopes, _ in inside]
        is_spent = "OTHERWISE" in joints and self.last_is_whole
        if self.last_head and not is_first and not is_spent and (is_bare or joints & QUALIFYING):
            inside.insert(0, (self.last_head, True))
        if is_spent and self._names_quads_with_a_pair():
            inside.append(([Scope("quads")], True))
        if is_bare and not is_first and self._has_just_split_three_aces():
            inside.append(([Scope("trips").ranked("high trips", [ACE])], True))
        top = (NO_HEADING, False)
        if not names_a_hand:
            return [*inside, top]
        if not self.headings.stack:
            return [top]
        last = self.headings.stack[-1]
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
        if any(statement.standing[1] < 0 for statement in found.statements):
            # What "otherwise" leaves out is not known, where a line before it was not read.
            for unread in (one for one in self.siblings if one.faults and _may_be_about(one, found.head)):
                unread.doubts += found.head
                unread.is_qualifying = True

    def _remember(
        self, line: ReadLine, sentence: str, found: Sentence, depth: int, is_inside: bool, is_qualifying: bool
    ) -> None:
        self.last_head = found.head
        self.last_statements = found.statements
        if any(scope.by_higher_pair for scope in found.head):
            # After "6s or lower", "7s to 10s" is the next rung of the same ladder.
            self.headings.go_by_the_higher()
        self.last_is_whole = any(scope.wishes for scope in found.head) or all(
            not one.branches[-1].when for one in found.statements
        )
        if not found.statements:
            self.headings.push(
                Heading(
                    depth,
                    found.head,
                    True,
                    not is_inside,
                    sentence.strip(" :") if found.head != kinds_only(found.head) else "",
                )
            )
            if is_inside or found.head != kinds_only(found.head):
                self.headings.unused.append((self.headings.stack[-1], line))
        elif is_qualifying:
            return
        elif not is_inside:
            self.headings.push(Heading(depth, kinds_only(found.head), False, True))
            if found.label and found.label != kinds_only(found.head):
                self.headings.push(Heading(depth, found.label, False, False))
        elif found.label:
            self.headings.push(Heading(depth, found.label, False, False))


def _names_no_hands(sentence: str, parses: list[Parse]) -> bool:
    """Whether a sentence gives only a play, and so is about the hands of the one before it."""
    if any(parse.before for parse in parses) or _ALL_THE_REST.search(sentence):
        return False
    return not all(parse.play and starts_a_rule(parse.play) and parse.play.first("RANKS") for parse in parses)


def _may_be_about(line: ReadLine, scopes: list[Scope]) -> bool:
    kinds = {scope.kind for scope in line.doubts + line.headings} | {one.kind for one in line.statements}
    return not kinds or any(scope.kind in kinds for scope in scopes)
