"""What is said of a draft after each edit: its proof, how it differs from what is saved, and the price."""

from __future__ import annotations

import threading
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ...counting.odds import Odds
from ...counting.pairs.deals import Progress, part_of
from ...counting.prices.changes import EdgeChange, change_between
from ...counting.prices.price_book import PriceBook, book_key, count_book, kept_book
from ...engine.hands import Array
from ...problems import PaigowError, Problem
from ...proof.difference import Diff, diff
from ...ruleset.loading import LoadedRuleset, load_one
from ...ruleset.lookup import RulesetText
from ..validation import proof_of
from .folder import read_once

# Each takes 100 MB.
_MOST_BOOKS = 3


@dataclass(frozen=True)
class Review:
    """What is known of a draft. A ruleset that can't be read is None, and `why_not` explains no `diff`."""

    draft: LoadedRuleset | None
    saved: LoadedRuleset | None
    problems: tuple[Problem, ...]
    diff: Diff | None
    why_not: str | None

    @property
    def is_proved(self) -> bool:
        return not any(problem.severity == "error" for problem in self.problems)


def review(source: RulesetText, began_from: RulesetText) -> Review:
    """Prove a draft, and compare it with the saved text that it began from."""
    (draft, problems), (saved, _) = read_once(source), read_once(began_from)
    if draft:
        problems = _proof(draft, problems)
        if source != began_from:
            # An approval is not carried into a new version, so a draft is free to differ from it.
            problems = tuple(problem for problem in problems if "approval" not in problem.code)
    for ruleset, name in ((draft, "draft"), (saved, "saved version")):
        if not (ruleset and _sets_every_hand(ruleset)):
            why = "has an error" if ruleset is None else "leaves some hands with no split"
            return Review(
                draft, saved, problems, None, f"The {name} {why}, so nothing is compared or priced."
            )
    assert draft and saved
    return Review(draft, saved, problems, _diff(saved, draft), None)


_proof, _diff = lru_cache(maxsize=4)(proof_of), lru_cache(maxsize=4)(diff)


def _sets_every_hand(ruleset: LoadedRuleset) -> bool:
    try:
        ruleset.game.complete_by_class()
    except PaigowError:
        return False
    return True


class Prices:
    """The latest price books, from which edits are priced. `count_books` makes them, in a long job."""

    def __init__(self) -> None:
        self._books: dict[Hashable, PriceBook] = {}
        self._turn = threading.Lock()
        self._odds = lru_cache(maxsize=4)(self._look_up)

    def of(self, review: Review) -> EdgeChange | None:
        """The price that `diff --odds` would give. None if nothing differs, or a book is not yet counted."""
        saved, draft, diff = review.saved, review.draft, review.diff
        if not (saved and draft and diff) or (diff.same_way and diff.same_settings):
            return None
        return self.between(saved, draft, saved)

    def between(self, a: LoadedRuleset, b: LoadedRuleset, saved: LoadedRuleset) -> EdgeChange | None:
        """The price of going from `a` to `b` while players follow the `saved` way, if it is counted."""
        try:
            return change_between(a, b, self._odds(a, saved), self._odds(b, saved))
        except LookupError:
            return None

    def recall(self, source: RulesetText, began_from: RulesetText) -> bool:
        """Take up the books that are kept on disk for a draft. True if they price it, with no long job."""
        (draft, _), (saved, _) = read_once(source), read_once(began_from)
        if not (draft and saved):
            return False
        try:
            for key, ruleset in _books_needed(draft, saved).items():
                if book := kept_book(ruleset, saved):
                    self.add({key: book})
            return self.between(saved, draft, saved) is not None
        except PaigowError:
            # The job meets the same fault, and reports it.
            return False

    def counted(self) -> dict[Hashable, Array]:
        with self._turn:
            return {key: book.counted for key, book in self._books.items()}

    def add(self, books: dict[Hashable, PriceBook]) -> None:
        with self._turn:
            for key, book in books.items():
                self._books[key] = self._books.pop(key).joined(book) if key in self._books else book
            for key in list(self._books)[:-_MOST_BOOKS]:
                del self._books[key]

    def _look_up(self, ruleset: LoadedRuleset, saved: LoadedRuleset) -> Odds:
        key = book_key(ruleset, saved)
        with self._turn:
            book = self._books[key] = self._books.pop(key)
        if not book.covers(ruleset.game):
            raise LookupError(key)
        return book.odds(ruleset, saved)


def _books_needed(draft: LoadedRuleset, saved: LoadedRuleset) -> dict[Hashable, LoadedRuleset]:
    return {book_key(ruleset, saved): ruleset for ruleset in (saved, draft)}


def count_books(
    sources: Sequence[RulesetText],
    began_from: RulesetText,
    counted: dict[Hashable, Array],
    progress: Progress,
) -> dict[Hashable, PriceBook]:
    """Count the books that `Prices` lacks for some drafts. No split that is `counted` is counted again."""
    saved = load_one(began_from)
    wanted = [pair for source in sources for pair in _books_needed(load_one(source), saved).items()]
    books: dict[Hashable, PriceBook] = {}
    for at, (key, ruleset) in enumerate(wanted):
        if book := count_book(ruleset, saved, counted.get(key), part_of(progress, at, len(wanted))):
            books[key] = books[key].joined(book) if key in books else book
            counted = counted | {key: counted.get(key, book.counted) | book.counted}
    return books
