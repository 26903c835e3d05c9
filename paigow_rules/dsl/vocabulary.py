"""The built-in phrases. A ruleset's own terms are looked up first, so this list may grow."""

from __future__ import annotations

import unicodedata

from .tree import BestTop, Colour, GroupCount, GroupRank, Operator, SplitRank, Value

KEYWORDS = ("and", "or", "not", "is", "in")
ALWAYS = ("otherwise", "always", "any", "any split", "anything")

VALUES: dict[str, Value] = {
    "singles": GroupCount(1),
    "pairs": GroupCount(2),
    "trips": GroupCount(3),
    "quads": GroupCount(4),
    "quints": GroupCount(5),
    "top single": GroupRank(1, 0),
    "second single": GroupRank(1, 1),
    "third single": GroupRank(1, 2),
    "fourth single": GroupRank(1, 3),
    "low single": GroupRank(1, -1),
    "high pair": GroupRank(2, 0),
    "second pair": GroupRank(2, 1),
    "low pair": GroupRank(2, -1),
    "high trips": GroupRank(3, 0),
    "low trips": GroupRank(3, -1),
    "quad rank": GroupRank(4, 0),
    "front top": SplitRank("front", "top"),
    "front bottom": SplitRank("front", "bottom"),
    "back top": SplitRank("back", "top"),
    "best top": BestTop(),
}
COLOURS: dict[str, Colour] = {"red cards": "red", "black cards": "black"}

OTHER_SIGNS: dict[str, Operator] = {"==": "=", "≠": "!=", "≤": "<=", "≥": ">="}
"""The other ways to write an operator."""


def quoted_if_needed(category: str) -> str:
    """A category's name, as it is written in a condition."""
    return f'"{category}"' if set(category.casefold().split()) & set(KEYWORDS) else category


def normal(name: str) -> str:
    """Names match whatever their letter case and spacing."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().replace("’", "'").replace("–", "-").split())
