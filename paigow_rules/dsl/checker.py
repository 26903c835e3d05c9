"""Check conditions: their names, their terms, and what each place in a ruleset may speak of."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, cast

from ..cards import parse_rank
from ..problems import Problems, Text, closest, did_you_mean, quote
from .alternatives import OR_MORE, join_alternatives
from .comparisons import check_comparison
from .everyday import BY_COUNT, OwnWords, band_of
from .holdings import check_holding
from .logic import LogicChecker, Refused, children, words_of
from .syntax import Syntax
from .tree import (
    Always,
    BestIn,
    CanPlay,
    CategoryIn,
    Condition,
    Dealer,
    Subject,
    Term,
    WagerCondition,
    subjects_of,
)
from .vocabulary import ALWAYS, COLOURS, VALUES, normal, quoted_if_needed

_Allowed = frozenset[Subject]

Use = Literal["when", "play", "push", "line", "line as set", "term"]
"""Where a condition stands: in a rule, in `push_when`, in a line of either kind of side bet, or in a term."""

_ALLOWED: dict[Use, _Allowed] = {
    "when": frozenset({"cards"}),
    "play": frozenset({"cards", "split"}),
    "push": frozenset({"dealer"}),
    "line": frozenset({"cards", "suits", "dealer"}),
    "line as set": frozenset({"cards", "split", "suits", "dealer"}),
    "term": frozenset({"cards", "split", "suits", "dealer"}),
}

_HAND_MEANT = {"when": "best", "line": "best", "push": "best", "play": "back", "line as set": "back"}
"""By a category that stands alone. A term could be used for either."""

_NOT_HERE: dict[Subject, tuple[str, str]] = {
    "suits": ("wrong-scope", "is about suits or colours, which only a side bet may look at."),
    "dealer": (
        "wrong-scope",
        "is about the dealer's cards. That belongs in a side bet or in 'push_when', and not inside "
        "'can play (...)' or another 'dealer (...)'.",
    ),
    "cards": (
        "wrong-scope",
        "would be about the player, and 'push_when' looks at the dealer alone. Put it inside 'dealer (...)'.",
    ),
    "split": (
        "split-in-when",
        "is about a split, and the cards are not split yet. "
        "To ask whether some split fits, put it inside 'can play (...)' with all that the split must keep, "
        "as in 'can play (back is two pair and front >= K high)'.",
    ),
}
_AS_SET_HINT = " To pay on the player's own split, give the bet 'looks_at: hand as set'."


@dataclass(frozen=True)
class _CheckedTerm:
    term: Term[WagerCondition]
    height: int


class Checker:
    """Checks conditions against one ranking and one set of terms. Each term is checked once."""

    def __init__(
        self, categories: Sequence[str] | None, terms: Mapping[str, Text | None], problems: Problems
    ) -> None:
        """A ranking or a term that is None is broken, and has been reported already."""
        self.categories = categories
        self.problems = problems
        every = {normal(name): (name, text) for name, text in terms.items()}
        bands = {key: band for key, (_, text) in every.items() if text and (band := band_of(text.value))}
        self.names = OwnWords(categories, bands)
        self.written = {key: term for key, term in every.items() if key not in bands}
        self.open_terms: list[str] = []
        self._checked: dict[str, _CheckedTerm | None] = {}

    def when(self, text: Text) -> Condition | None:
        """A house way's condition on the seven cards."""
        return cast("Condition | None", self.check("when", text))

    def play(self, text: Text) -> Condition | None:
        """A house way's condition on a split."""
        return cast("Condition | None", self.check("play", text))

    def check(self, use: Use, text: Text) -> WagerCondition | None:
        return _ConditionChecker(self, text, use).check()

    def all_terms(self) -> tuple[Term[WagerCondition], ...]:
        checked = [self.term(key, 0) for key in self.written]
        return tuple(entry.term for entry in checked if entry)

    def term(self, key: str, depth: int) -> _CheckedTerm | None:
        name, text = self.written[key]
        if key not in self._checked and text is not None:
            self.open_terms.append(key)
            expression = _ConditionChecker(self, text, "term")
            body = expression.check(depth)
            self.open_terms.pop()
            self._checked[key] = _CheckedTerm(Term(name, body), expression.deepest - depth) if body else None
        return self._checked.get(key)


class _ConditionChecker(LogicChecker[WagerCondition]):
    def __init__(self, checker: Checker, text: Text, use: Use) -> None:
        super().__init__(text, checker.problems)
        self.checker = checker
        self.use, self.allowed = use, _ALLOWED[use]
        self.hand = _HAND_MEANT.get(use)

    def logic(self, node: Syntax, depth: int) -> WagerCondition:
        joined = join_alternatives(node, self._is_choice) if node.data == "either" else node
        return super().logic(joined, depth)

    def _is_choice(self, words: str) -> bool:
        names = self.checker.names
        is_named = words in OR_MORE or words in names.bands or names.category(words) is not None
        return words not in self.checker.written and (is_named or parse_rank(words) is not None)

    def atom(self, node: Syntax, depth: int) -> WagerCondition:
        if node.data == "call":
            return self._call(node, depth)
        found = (
            self._name(node, depth)
            if node.data == "bare"
            else check_comparison(node, self.checker.names._replace(allowed=self.allowed))
        )
        label = f"The term {quote(normal(found.name))}" if isinstance(found, Term) else "This"
        self._require(node, subjects_of(found), label)
        return found

    def _require(self, node: Syntax, subjects: _Allowed, label: str) -> None:
        for subject, (code, cause) in _NOT_HERE.items():
            if subject in subjects - self.allowed:
                hint = _AS_SET_HINT if (subject, self.use) == ("split", "line") else ""
                raise Refused(node, code, f"{label} {cause}{hint}")

    def _name(self, node: Syntax, depth: int) -> WagerCondition:
        words = words_of(children(node)[0])
        if words in self.checker.written:
            return self._term(node, words, depth + 1)
        if words in ALWAYS:
            return Always()
        if words.startswith("has "):
            return check_holding(node, words, self.checker.names, self.checker.written)
        if (index := self.checker.names.category(words)) is not None:
            return self._category(node, (self.checker.categories or ())[index])
        if words in VALUES or words in COLOURS:
            raise Refused(node, "dsl-type", f"{quote(words)} is a value, not a condition; compare it.")
        if words in self.checker.names.bands:
            message = f"{quote(words)} is a band of ranks. Did you mean 'high pair in {words}'?"
            raise Refused(node, "dsl-type", message)
        if words.startswith("can play"):
            raise Refused(node, "dsl-syntax", "'can play' needs brackets, as in 'can play (back is flush)'.")
        if words.partition(" ")[0] == "dealer":
            raise Refused(node, "dsl-syntax", "'dealer' needs brackets, as in 'dealer (has joker)'.")
        hint = did_you_mean(words, ["has joker", *ALWAYS, *self.checker.written])
        meant = closest(words, self.checker.written)
        if meant and meant in hint and not self._may_use(meant):
            hint = f" The term {quote(meant)} is close, but it can't be used here."
        hint = " Did you mean 'pairs = 3'?" if words in ("three pair", "three pairs") else hint
        raise Refused(node, "unknown-name", f"{quote(words)} is not a term or a condition.{hint}")

    def _may_use(self, key: str) -> bool:
        checked = None if key in self.checker.open_terms else self.checker.term(key, 0)
        return checked is not None and subjects_of(checked.term) <= self.allowed

    def _category(self, node: Syntax, name: str) -> WagerCondition:
        """A category that stands alone, where that can mean only one thing."""
        plain = normal(name)
        if self.hand == "best" and plain not in BY_COUNT:
            return BestIn((name,))
        if self.hand == "back" and plain not in ("one pair", "high card"):
            return CategoryIn("back", (name,))
        written = quoted_if_needed(plain)
        meant, other = {
            "best": (BY_COUNT.get(plain), f"best is {written}"),
            "back": (f"back is {written}", f"front is {written}"),
            None: (f"best is {written}", f"back is {written}"),
        }[self.hand]
        message = (
            f"{quote(plain)} alone can mean two things here. Did you mean '{meant}'? The other is '{other}'."
        )
        raise Refused(node, "unknown-name", message)

    def _term(self, node: Syntax, key: str, depth: int) -> WagerCondition:
        chain = self.checker.open_terms
        if key in chain:
            cycle = " -> ".join([*chain[chain.index(key) :], key])
            raise Refused(node, "term-cycle", f"The term {quote(key)} uses itself: {cycle}.")
        self.reach(node, depth)
        checked = self.checker.term(key, depth)
        if checked is None:
            raise Refused(node)
        self.reach(node, depth + checked.height)
        return checked.term

    def _call(self, node: Syntax, depth: int) -> WagerCondition:
        name = children(node)[0]
        words = words_of(name)
        if words not in ("can play", "dealer"):
            hint = (
                did_you_mean(words, ["dealer (...)"] * ("dealer" in self.allowed))
                or " Did you mean 'can play (...)'?"
            )
            raise Refused(name, "unknown-name", f"{quote(words)} can't take brackets.{hint}")
        self._require(name, frozenset({"dealer" if words == "dealer" else "cards"}), "This")
        outside, self.allowed = self.allowed, (self.allowed | _ALLOWED["play"]) - {"dealer"}
        hand, self.hand = self.hand, "best" if words == "dealer" else "back"
        try:
            inner = self.inner(node, depth)
        finally:
            self.allowed, self.hand = outside, hand
        return Dealer(inner) if words == "dealer" else CanPlay(inner)
