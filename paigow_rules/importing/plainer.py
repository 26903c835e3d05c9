"""Reword a condition that was read, so that a dealer can follow the words that are written from it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..wording.reader.statements import Deck

_KEPT = {"keep quads": ("four of a kind",), "keep": ("full house", "four of a kind", "two pair")}
"""What the back is, under each of the reader's terms for a hand that is kept together."""


def plainer(tests: Sequence[str], among: Sequence[str], deck: Deck) -> tuple[str, ...]:
    """The `tests`, each in a plainer form if that is true of the same hands `among` some."""
    found: list[str] = []
    for at, test in enumerate(tests):
        others = (*among, *found, *tests[at + 1 :])
        wanted = deck.passing((*others, test))
        alike = (form for form in _forms(test, deck) if (deck.passing((*others, *form)) == wanted).all())
        found += next(alike, (test,))
    return tuple(found)


def _forms(test: str, deck: Deck) -> Iterator[tuple[str, ...]]:
    if test == "can play (keep and front = A-K)":
        yield "top single = A", "second single = K"
    for term, backs in _KEPT.items():
        for back in backs:
            if (kept := f"can play ({term} and ") in test and back in deck.ranking.names:
                yield (test.replace(kept, f"can play (back is {back} and "),)
