"""Check a house way's conditions: names, terms, and what may be said of a hand or of a split."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..problems import Problems, Text, did_you_mean, quote
from .comparisons import check_comparison
from .logic import LogicChecker, Refused, children, words_of
from .syntax import Syntax
from .tree import (
    Always,
    Among,
    CanPlay,
    CategoryIn,
    Compare,
    Condition,
    Expression,
    FrontCompare,
    HasJoker,
    JokerIn,
    SplitRank,
    Term,
    reachable,
)
from .vocabulary import ALWAYS, VALUES, normal


@dataclass(frozen=True)
class _CheckedTerm:
    term: Term[Condition]
    about_split: bool
    height: int


class Checker:
    """Checks conditions against one ranking and one set of terms. Each term is checked once."""

    def __init__(
        self, categories: Sequence[str] | None, terms: Mapping[str, Text | None], problems: Problems
    ) -> None:
        """A ranking or a term that is None is broken, and has been reported already."""
        self.categories = categories
        self.problems = problems
        self.written = {normal(name): (name, text) for name, text in terms.items()}
        self.open_terms: list[str] = []
        self._checked: dict[str, _CheckedTerm | None] = {}

    def when(self, text: Text) -> Condition | None:
        """A condition on the seven cards."""
        return _ConditionChecker(self, text, split_allowed=False).check()

    def play(self, text: Text) -> Condition | None:
        """A condition on a split."""
        return _ConditionChecker(self, text, split_allowed=True).check()

    def all_terms(self) -> tuple[Term[Condition], ...]:
        checked = [self.term(key, 0) for key in self.written]
        return tuple(entry.term for entry in checked if entry)

    def term(self, key: str, depth: int) -> _CheckedTerm | None:
        name, text = self.written[key]
        if key not in self._checked and text is not None:
            self.open_terms.append(key)
            expression = _ConditionChecker(self, text, split_allowed=True)
            body = expression.check(depth)
            self.open_terms.pop()
            height = expression.deepest - depth
            self._checked[key] = (
                _CheckedTerm(Term(name, body), expression.about_split, height) if body else None
            )
        return self._checked.get(key)


class _ConditionChecker(LogicChecker[Condition]):
    def __init__(self, checker: Checker, text: Text, *, split_allowed: bool) -> None:
        super().__init__(text, checker.problems)
        self.checker = checker
        self.split_allowed = split_allowed
        self.about_split = False
        self._inside_can_play = 0

    def atom(self, node: Syntax, depth: int) -> Condition:
        if node.data == "bare":
            return self._name(node, depth)
        if node.data == "call":
            return self._can_play(node, depth)
        comparison = check_comparison(node, self.checker.categories)
        if any(map(_is_about_split, reachable(comparison))):
            self._needs_split(node, "This")
        return comparison

    def _name(self, node: Syntax, depth: int) -> Condition:
        words = words_of(children(node)[0])
        if words in self.checker.written:
            return self._term(node, words, depth + 1)
        if words in ALWAYS:
            return Always()
        if words == "has joker":
            return HasJoker()
        if words in VALUES:
            raise Refused(node, "dsl-type", f"{quote(words)} is a value, not a condition; compare it.")
        if words.startswith("can play"):
            raise Refused(node, "dsl-syntax", "'can play' needs brackets, as in 'can play (back is flush)'.")
        if words in map(normal, self.checker.categories or ()):
            hint = f" Did you mean 'back is {words}'?"
        else:
            hint = did_you_mean(words, ["has joker", *ALWAYS, *self.checker.written])
        raise Refused(node, "unknown-name", f"{quote(words)} is not a term or a condition.{hint}")

    def _term(self, node: Syntax, key: str, depth: int) -> Condition:
        chain = self.checker.open_terms
        if key in chain:
            cycle = " -> ".join([*chain[chain.index(key) :], key])
            raise Refused(node, "term-cycle", f"The term {quote(key)} uses itself: {cycle}.")
        self.reach(node, depth)
        checked = self.checker.term(key, depth)
        if checked is None:
            raise Refused(node)
        self.reach(node, depth + checked.height)
        if checked.about_split:
            self._needs_split(node, f"The term {quote(key)}")
        return checked.term

    def _can_play(self, node: Syntax, depth: int) -> Condition:
        name = children(node)[0]
        if words_of(name) != "can play":
            message = f"{quote(words_of(name))} can't take brackets. Did you mean 'can play (...)'?"
            raise Refused(name, "unknown-name", message)
        self._inside_can_play += 1
        try:
            return CanPlay(self.inner(node, depth))
        finally:
            self._inside_can_play -= 1

    def _needs_split(self, node: Syntax, subject: str) -> None:
        if self._inside_can_play:
            return
        if not self.split_allowed:
            message = (
                f"{subject} is about a split, and the cards are not split yet. "
                "To ask whether some split fits, put it inside 'can play (...)'."
            )
            raise Refused(node, "split-in-when", message)
        self.about_split = True


def _is_about_split(leaf: Expression) -> bool:
    if isinstance(leaf, Compare):
        return isinstance(leaf.left, SplitRank) or isinstance(leaf.right, SplitRank)
    if isinstance(leaf, Among):
        return isinstance(leaf.value, SplitRank)
    return isinstance(leaf, CategoryIn | FrontCompare | JokerIn)
