"""The built-in phrases. A ruleset's own terms are looked up first, so this list may grow."""

from __future__ import annotations

import unicodedata

from .tree import BestTop, Colour, GroupCount, GroupRank, Operator, SplitRank, Value

KEYWORDS = ("and", "or", "not", "is", "in")
ALWAYS = ("otherwise", "always", "any", "any split", "anything")

# Each phrase, its meaning, and its reading in plain words.
_VALUES: list[tuple[str, Value, str]] = [
    ("singles", GroupCount(1), "the number of lone cards"),
    ("pairs", GroupCount(2), "the number of pairs"),
    ("trips", GroupCount(3), "the number of sets of trips"),
    ("quads", GroupCount(4), "the number of sets of quads"),
    ("quints", GroupCount(5), "the number of sets of five"),
    ("top single", GroupRank(1, 0), "the highest lone card"),
    ("second single", GroupRank(1, 1), "the second lone card"),
    ("third single", GroupRank(1, 2), "the third lone card"),
    ("fourth single", GroupRank(1, 3), "the fourth lone card"),
    ("low single", GroupRank(1, -1), "the lowest lone card"),
    ("high pair", GroupRank(2, 0), "the highest pair"),
    ("second pair", GroupRank(2, 1), "the second pair"),
    ("low pair", GroupRank(2, -1), "the lowest pair"),
    ("high trips", GroupRank(3, 0), "the highest trips"),
    ("low trips", GroupRank(3, -1), "the lowest trips"),
    ("quad rank", GroupRank(4, 0), "the rank of the quads"),
    ("front top", SplitRank("front", "top"), "the front's higher card"),
    ("front bottom", SplitRank("front", "bottom"), "the front's lower card"),
    ("back top", SplitRank("back", "top"), "the back's leading card"),
    ("best top", BestTop(), "the leading card of the best five"),
]
VALUES = {phrase: value for phrase, value, _ in _VALUES}
VALUE_WORDS = {value: words for _, value, words in _VALUES}
COLOURS: dict[str, Colour] = {"red cards": "red", "black cards": "black"}

OPERATORS: dict[str, Operator] = {
    "=": "=",
    "==": "=",
    "!=": "!=",
    "≠": "!=",
    "<": "<",
    "<=": "<=",
    "≤": "<=",
    ">": ">",
    ">=": ">=",
    "≥": ">=",
}


def quoted_if_needed(category: str) -> str:
    """A category's name, as it is written in a condition."""
    return f'"{category}"' if set(category.casefold().split()) & set(KEYWORDS) else category


def normal(name: str) -> str:
    """Names match whatever their letter case and spacing."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().replace("’", "'").replace("–", "-").split())
