"""The everyday names for categories, pairs and bands of ranks."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..cards import ACE, parse_rank
from .tree import Subject
from .vocabulary import normal

_OTHER_NAMES = {
    "pair": "one pair",
    "two pairs": "two pair",
    "trips": "three of a kind",
    "quads": "four of a kind",
    "no pair": "high card",
    "pai gow": "high card",
}
BY_COUNT = {
    "high card": "singles = 7",
    "one pair": "pairs = 1",
    "two pair": "pairs = 2",
    "three of a kind": "trips = 1",
}
"""A straight can hide these. Named alone, they could mean the best five cards, or this count."""

PAIRS = {
    f"{word} pair": f"{place} pair"
    for place, words in (
        ("high", "high higher highest top"),
        ("second", "second middle"),
        ("low", "low lower lowest"),
    )
    for word in words.split()
}

_BAND = re.compile(r"(\w+) ?(?:(?:\.\.|-| to | through ) ?(\w+)|\+)")


class OwnWords(NamedTuple):
    """What one ruleset names. `categories` is None where the ranking is broken."""

    categories: Sequence[str] | None
    bands: Mapping[str, tuple[int, ...]]
    allowed: frozenset[Subject] = frozenset()
    """What may be spoken of here, so that nothing else is suggested."""

    def category(self, words: str) -> int | None:
        """Its index in the ranking. The ranking's own names come first."""
        known, bare = [normal(name) for name in self.categories or ()], words.removeprefix("a ")
        found = next((name for name in (words, bare, _OTHER_NAMES.get(bare)) if name in known), None)
        return None if found is None else known.index(found)


def band_of(text: str) -> tuple[int, ...]:
    """The ranks of a term that names a band; nothing for any other.

    >>> band_of("2..4"), band_of("J to K"), band_of("K+"), band_of("pairs = 1")
    ((2, 3, 4), (11, 12, 13), (13, 14), ())
    """
    match = _BAND.fullmatch(normal(text[:100]))
    low, high = (parse_rank(match[1]), parse_rank(match[2]) if match[2] else ACE) if match else (None, None)
    return tuple(range(low, high + 1)) if low and high else ()
