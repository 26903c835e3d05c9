"""Compare a part of a filing with the same part as this build writes it."""

from __future__ import annotations

import html
import json
import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from ...problems import Problem, quote_apart

FIGURES, TEST_HANDS = "figures.json", "test-hands.csv"

_FIGURES_NAMED = {
    "hands_by_rule": "how many hands each rule decides",
    "odds": "the odds and house edges",
    "change": "the change and its price",
}
_SHOWN = 110
_MARKUP = re.compile("<style>.*?</style>|<[^>]*>", re.DOTALL)
_PROGRAM = re.compile(r"(?<=paigow-rules )\d[\w.]*")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


def is_a_paper(name: str) -> bool:
    return name.endswith(".html") or name == "README.txt"


def first_difference(name: str, found: bytes, due: bytes) -> tuple[int, str]:
    """The number of the first line that differs, and a sentence that shows how."""
    lines = zip_longest(*(data.decode(errors="replace").split("\n") for data in (found, due)), fillvalue="")
    number, pair = next(((at, pair) for at, pair in enumerate(lines, 1) if pair[0] != pair[1]), (1, ("", "")))
    words = _words(name, pair[0]), _words(name, pair[1])
    return number, _contrast(*(pair if words[0] == words[1] else words))


def from_another_build(name: str, found: bytes, due: bytes) -> Iterator[Problem]:
    """Another build may lay a paper out otherwise, or state fewer figures. Any other difference is an error.

    Anyone can claim another build, and a new wording can't be told from an alteration.
    """
    doubt = "This was altered, or the build that made it wrote it otherwise."
    if is_a_paper(name):
        has, should = (_PROGRAM.sub("", _words(name, data.decode(errors="replace"))) for data in (found, due))
        if has == should:
            message = "Its words and figures are what the rules give. Only its layout could not be compared."
            yield Problem("not-reproduced", "warning", message, name)
            return
        are_alike = _NUMBER.findall(has) == _NUMBER.findall(should)
        state = "Its figures are what the rules give, but its words" if are_alike else "Its words or figures"
        yield Problem("not-reproduced", "error", f"{state} differ. {doubt} {_contrast(has, should)}", name)
    elif not (name == FIGURES and _states_the_same(_values(found), _values(due))):
        line, difference = first_difference(name, found, due)
        yield Problem("not-reproduced", "error", f"{doubt} {difference}", name, line, 1)


def figures_that_agree(found: bytes, due: bytes) -> list[str]:
    """The names of the kinds of figure that are filed as the rules give them."""
    has, should = _values(found), _values(due)
    return [
        words for key, words in _FIGURES_NAMED.items() if should[key] and _agrees(has.get(key), should[key])
    ]


def _states_the_same(has: dict[str, Any], should: dict[str, Any]) -> bool:
    return (
        has.get("worked_from") == should["worked_from"]
        and has.keys() >= _FIGURES_NAMED.keys()
        and _agrees(has, should)
    )


def _agrees(has: Any, should: Any) -> bool:
    """Whether all that is stated is so. A later build may have more to say."""
    if isinstance(has, dict) and isinstance(should, dict) and has:
        return all(key in should and _agrees(value, should[key]) for key, value in has.items())
    if isinstance(has, list) and isinstance(should, list):
        return len(has) == len(should) and all(map(_agrees, has, should))
    return bool(has == should)


def _values(data: bytes) -> dict[str, Any]:
    try:
        values = json.loads(data)
    except (ValueError, RecursionError):
        return {}
    return values if isinstance(values, dict) else {}


def _words(name: str, text: str) -> str:
    return " ".join((html.unescape(_MARKUP.sub(" ", text)) if name.endswith(".html") else text).split())


def _contrast(has: str, should: str) -> str:
    return "It has {}, where the rules give {}.".format(*quote_apart(has, should, _SHOWN))
