"""A manual's sentences in the boxes of a draft's rules. They are stored in the rule language."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal

import numpy as np

from ...dsl.forms import conjuncts
from ...dsl.tree import Condition
from ...editing.amending import amend
from ...editing.offers import Phrasebook
from ...editing.outline import KeyPath, value_at
from ...engine.conditions import Facts
from ...engine.hands import Array
from ...engine.house_way import HouseWay
from ...engine.interpreter import NONE, decide_facts
from ...importing.one_rule import RuleParts, read_rule
from ...problems import PaigowError
from ...wording.kinds import KINDS, HandKind, Play, kinds_of
from ...wording.lines import Line
from ...wording.reader.parsing import Unreadable
from ...wording.reader.statements import KIND_TESTS, Deck, sample_of_classes
from ...wording.sentences import Sentences
from .draft_store import DraftStore
from .drafts import Draft

Box = Literal["when", "play", "column"]

_MOST_KINDS = 3
_MOST_JOINTS = 8
_SIGNS = re.compile(r"[=<>]|\.\.")


class RuleBoxes:
    """Reads what is typed for a draft's rules. While the draft has an error, the saved ranking serves."""

    def __init__(self, drafts: DraftStore, draft: Draft) -> None:
        self._outline, self._draft = drafts.outline_of(draft), drafts.ruleset_of(draft)
        ruleset = self._draft or drafts.ruleset_of(draft, draft.saved)
        self._deck = Deck(ruleset.game.ranking, sample_of_classes()) if ruleset else None
        self.book = Phrasebook(self._outline.document, None, ruleset.game.ranking if ruleset else None)

    def read(self, box: Box, typed: str, when: str = "", place: int = 0) -> dict[str, str]:
        """The keys of a rule that some text fills. What is in the rule language already stays as it is.

        `when` is the rule's condition so far, and `place` the number of rules before it.
        """
        key: Literal["when", "play"] = "play" if box == "play" else "when"
        if self.book.condition(key, typed):
            return {key: typed}
        parts = self._parts(box, typed, self._kinds(when, place))
        if not self.book.condition("when", parts.when) or not self.book.condition(
            "play", parts.play or "any"
        ):
            raise Unreadable("It names a hand that this game's ranking does not have.")
        if parts.play is None:
            if box == "play":
                raise Unreadable("It does not say how to set the hand.")
            return {"when": parts.when}
        if box == "column":
            raise Unreadable("A column's heading can't say how to set the hand.")
        if box == "play" and not self._covers(parts.when, when, place):
            raise Unreadable(
                "It is not about all of this rule's hands. Put the whole sentence in its condition."
            )
        filled = {"play": parts.play, "prefer": "back" if parts.prefer_back else "front"}
        return filled if box == "play" else {"when": parts.when} | filled

    def amended(self, path: KeyPath, value: Any) -> str:
        """The draft's text with one value set. What can't be read goes in as typed, and is an error."""
        if isinstance(value, str) and (box := box_at(path)):
            rule = value_at(self._outline.values, path[:2])
            with suppress(Unreadable):
                filled = self.read_at(path, value)
                if "prefer" in filled:
                    return amend(self._outline, path[:2], _with(rule, filled))
                value = filled["play" if box == "play" else "when"]
        return amend(self._outline, path, value)

    def read_at(self, path: KeyPath, typed: str) -> dict[str, str]:
        """The same as `read`, for a box of a rule that the draft has."""
        box, rule = box_at(path), value_at(self._outline.values, path[:2])
        if not (box and isinstance(rule, dict)):
            raise Unreadable("This box takes only the rule language.")
        filled = self.read(box, typed, str(rule.get("when", "")), int(path[1]))
        if "prefer" in filled and "table" in rule:
            raise Unreadable("This rule's plays are in its grid, so its condition can't say one.")
        return filled

    def new_rule(self, rule: dict[str, Any], after: list[str]) -> dict[str, Any]:
        """A rule to be added, with its sentences read. A play that was typed for it is never overwritten."""
        ids = [value_at(other, ["id"]) for other in value_at(self._outline.values, ["house_way"]) or ()]
        place = max((at for at, name in enumerate(ids, 1) if name in after), default=0)
        for box in ("when", "play"):
            if isinstance(typed := rule.get(box), str) and typed:
                with suppress(Unreadable):
                    filled = self.read(box, typed, str(rule.get("when")) if box == "play" else "", place)
                    if box == "when" and "play" in filled and rule.get("play"):
                        message = (
                            "The sentence says how to set the hand, so leave the box for the play empty."
                        )
                        raise PaigowError("bad-value", message)
                    rule = _with(rule, filled)
        return rule

    def in_words(self, filled: dict[str, str]) -> str:
        """What `read` gave, said from the rule language that would be stored."""
        when = self.book.condition("when", filled.get("when", ""))
        condition = self.book.condition("play", filled.get("play", ""))
        if when and self._deck and (cases := _cases(when, self._deck)):
            sentences = Sentences(self._deck.ranking)
            if condition is None:
                return f"{'; '.join(sentences.case(kind, tests) for kind, tests in cases)}."
            play = Play(condition, filled.get("prefer") == "back")
            return sentences.paragraph(
                Line(kind, tuple(tests), _named(play, kind, when, self._deck), is_exception=True)
                for kind, tests in cases
            )
        boxes: tuple[Literal["when", "play"], ...] = ("when", "play")
        said = [str(self.book.reading(box, filled[box])) for box in boxes if box in filled]
        prefers = ", with the best back" if filled.get("prefer") == "back" else ""
        return f"{'. The play: '.join(said)}{prefers}."

    def _parts(self, box: Box, typed: str, kinds: list[str]) -> RuleParts:
        if self._deck is None:
            raise Unreadable("Sentences can't be read until the draft's errors are mended.")
        if _SIGNS.search(typed):
            return self._after_a_condition(typed, self._deck)
        if box == "when":
            # A rule's new condition leans on its old one only if it names no hand itself.
            with suppress(Unreadable):
                alone = read_rule(typed, self._deck)
                if not (kinds and alone.when.removeprefix("not ").startswith("can play")):
                    return alone
        return read_rule(typed, self._deck, kinds)

    def _after_a_condition(self, typed: str, deck: Deck) -> RuleParts:
        """Words that follow the rule language, as in `quads = 1 and a pair can go in front`."""
        for joint in reversed(list(re.finditer(r"(?i)\s+and\s+", typed))[:_MOST_JOINTS]):
            head, rest = typed[: joint.start()], typed[joint.end() :]
            if not _SIGNS.search(rest) and not re.search(r"(?i)\bor\b", head) and self._hands(head, 0).any():
                parts = read_rule(rest, deck, self._kinds(head, 0))
                is_repeated = f"{parts.when} and ".startswith(f"{head} and ")
                return parts if is_repeated else replace(parts, when=f"{head} and {parts.when}")
        raise Unreadable("It is neither a condition nor a sentence.")

    def _hands(self, when: str, place: int) -> Array:
        """Which of the sample fit a condition, and are not taken by the first `place` rules."""
        assert self._deck
        node = self.book.condition("when", when)
        hands = self._deck.facts.holds(node) != 0 if node else ~self._deck.passing(())
        if self._draft and place:
            way, rules = self._draft.game.way, self._draft.game.by_class.rule[sample_of_classes()]
            earlier = sum(rule.clause in way.clauses[:place] for rule in way.rules)
            hands &= (rules >= earlier) | (rules == NONE)
        return np.asarray(hands)

    def _kinds(self, when: str, place: int) -> list[str]:
        """The kinds of hand that a condition is about; none if it is about too many to tell anything."""
        if self._deck is None:
            return []
        found = np.unique(kinds_of(self._deck.facts)[self._hands(when, place)])
        return [KINDS[at].name for at in found] if len(found) <= _MOST_KINDS else []

    def _covers(self, wide: str, narrow: str, place: int) -> bool:
        return not (self._hands(narrow, place) & ~self._hands(wide, place)).any()


def box_at(path: KeyPath) -> Box | None:
    match list(path):
        case ["house_way", int(), "when"]:
            return "when"
        case ["house_way", int(), "play"]:
            return "play"
        case ["house_way", int(), "table", "columns", int()]:
            return "column"
    return None


def _with(rule: dict[str, Any], filled: dict[str, str]) -> dict[str, Any]:
    """The best front is preferred where a rule says nothing, so that is left unsaid."""
    merged = rule | filled
    if filled.get("prefer") == "front":
        del merged["prefer"]
    return merged


def _cases(when: Condition, deck: Deck) -> list[tuple[HandKind, list[Condition]]]:
    """The kind of hand that a condition names, if any, and what else it asks. Four of a kind is two kinds."""
    tests = conjuncts(when)
    for kind in KINDS:
        own = [deck.node(test) for test in KIND_TESTS.get(kind.name, ())]
        if own and set(own) <= set(tests):
            return [(kind, [test for test in tests if test not in own])]
    quads, fitting = deck.node(KIND_TESTS["quads"][0]), deck.facts.holds(when) != 0
    kinds = np.unique(kinds_of(deck.facts)[fitting]) if quads in tests else ()
    return [(KINDS[at], [test for test in tests if test != quads]) for at in kinds]


def _named(play: Play, kind: HandKind, when: Condition, deck: Deck) -> Play:
    """A play with a name of its own that sets the hands alike, or else the play itself."""
    hands = (deck.facts.holds(when) != 0) & deck.passing(KIND_TESTS[kind.name])
    facts = Facts(deck.ranking, deck.facts.cards[:, hands])

    def right(one: Play) -> Array:
        return decide_facts(facts, HouseWay.of_play(one.condition, one.prefer_back)).right

    wanted = right(play)
    return next((own for own in kind.plays if wanted.any() and (right(own) == wanted).all()), play)
