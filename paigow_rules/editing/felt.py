"""Read a pay table as a felt words it, into the conditions and pays that a ruleset stores."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from ..cards import parse_rank, rank_letter
from ..dsl.everyday import BY_COUNT, OwnWords
from ..dsl.vocabulary import normal, quoted_if_needed
from ..problems import PaigowError, quote

_NUMBER = r"\d[\d,]*(?:\.\d+)?"
_PAY = rf"push|\$ ?{_NUMBER}|{_NUMBER}(?: ?%(?: of [^$]+?)?| ?(?:to|for|[:/-]) ?\d+)?"
_LINE = re.compile(
    rf"(?P<name>.*?[^\s.:|…-])[\s.:|…-]+(?:pays )?(?P<pays>{_PAY})"
    rf"(?:[\s|]+(?:envy )?(?P<envy>\$ ?{_NUMBER})(?: envy)?)?",
    re.IGNORECASE,
)
_HEADINGS = re.compile(r"(?:(?:hands?|pays?|payouts?|odds|envy|bonus)\b\W*)+", re.IGNORECASE)
_LONGEST_LINE = 200
_SPELLINGS = {
    r"-": " ",
    r"[(),*]": " ",
    r"\bw/o\b": "without",
    r"\bw/": "with ",
    r"\b2 (?=pair)": "two ",
    r"\b3 (?=pair|of a kind)": "three ",
    r"\b4 (?=of a kind|aces)": "four ",
    r"\b5 (?=aces|of a kind)": "five ",
    r"\bsix (?=card)": "6 ",
    r"\bseven (?=card)": "7 ",
    r"\bnine (?=high)": "9 ",
    r"\bten (?=high)": "10 ",
    r"\broyal(?: flush)? ?(?:\+|&|and|with|plus) *(?=royal match)": "",
    r"\broyal\b(?! flush| match)": "royal flush",
}
_GROUPS = {"pair of": "one pair", "three": "three of a kind", "four": "four of a kind"}
_WITHOUT_JOKER = re.compile(r"natural (.+)|(.+?) (?:natural|(?:with no|no|without(?: a| the)?) joker)")
_WITH_JOKER = re.compile(r"wild (.+)|(.+?) (?:wild|with(?: a| the)? joker)")


class FeltLine(NamedTuple):
    """One line of a felt, as it was typed. `envy` is empty if it has none."""

    name: str
    pays: str
    envy: str


def felt_lines(text: str) -> list[FeltLine]:
    """The lines of a felt, best first. Each is typed as a hand, then its pay, then any envy.

    >>> felt_lines("Five aces ... 400 to 1  $250\\n9 high 100")
    [FeltLine(name='Five aces', pays='400 to 1', envy='$250'), FeltLine(name='9 high', pays='100', envy='')]
    """
    lines = []
    for typed in filter(None, (" ".join(line.split()) for line in text.splitlines())):
        if _HEADINGS.fullmatch(typed):
            continue
        match = _LINE.fullmatch(typed) if len(typed) <= _LONGEST_LINE else None
        if match is None:
            message = f"{quote(typed)} is not a hand followed by its pay, as in 'Full house 5 to 1'."
            raise PaigowError("bad-value", message)
        lines.append(FeltLine(match["name"], match["pays"], match["envy"] or ""))
    if not lines:
        raise PaigowError("bad-value", "A pay table needs a line, such as 'Full house 5 to 1'.")
    steps = list(pairwise(line.pays for line in lines))
    rises = any(pays_more(b, a) for a, b in steps) and not any(pays_more(a, b) for a, b in steps)
    return lines[::-1] if rises else lines


def pays_more(a: str, b: str) -> bool:
    """Whether one pay is known to be above another. Fixed sums and meters can't be compared.

    >>> pays_more("4", "4 for 1"), pays_more("3/2", "push"), pays_more("$500", "1")
    (True, True, False)
    """
    first, second = _odds(a), _odds(b)
    return first is not None and second is not None and first > second


def _odds(pay: str) -> Fraction | None:
    words = stored_pay(pay).casefold()
    if match := re.fullmatch(rf"({_NUMBER}) ?(to|for|:) ?([1-9]\d*)", words):
        return Fraction(match[1].replace(",", "")) / int(match[3]) - (match[2] == "for")
    return Fraction(0) if words == "push" else None


def stored_pay(typed: str, meters: Collection[str] = ()) -> str:
    """A pay in full. What is not short for one stays as it is.

    >>> stored_pay("500"), stored_pay("3/2"), stored_pay("$500"), stored_pay("10%", ["mega"])
    ('500 to 1', '3 to 2', '$500', '10% of mega')
    """
    words = " ".join(typed.split())
    if match := re.fullmatch(rf"({_NUMBER})(?: ?[/-] ?(\d+))?", words):
        return f"{match[1]} to {match[2] or 1}"
    if len(meters) == 1 and re.fullmatch(rf"{_NUMBER} ?%", words):
        return f"{words} of {next(iter(meters))}"
    return words


def meanings(name: str, categories: Sequence[str]) -> list[str]:
    """The conditions that a hand's name could stand for, the usual one first. None if it is not known.

    >>> meanings("Queen-high pai gow", ["flush", "high card"])
    ['best is high card and best top = Q']
    """
    return _meanings(plain_name(name), OwnWords(categories, {}))


def meanings_as_set(name: str, categories: Sequence[str]) -> list[str]:
    """The same for a bet on the hand as set, where a name is that of the back and may add a pair in front.

    >>> meanings_as_set("Flush with a pair", ["flush", "one pair"])
    ['back is flush and pair in front']
    """
    match = re.fullmatch(
        r"(.+?)( or (?:better|higher))?( (?:with|and|\+) (?:a )?pair(?: in front)?)?", plain_name(name)
    )
    back = match and _category(match[1], OwnWords(categories, {}))
    if not (match and back):
        return []
    return [f"back {'>=' if match[2] else 'is'} {back}{' and pair in front' if match[3] else ''}"]


def plain_name(name: str) -> str:
    """A hand's name, with each of its words spelt in one way."""
    words = normal(name)
    for spelling, plain in _SPELLINGS.items():
        words = re.sub(spelling, plain, words)
    return normal(words)


def _meanings(words: str, names: OwnWords) -> list[str]:
    if category := _category(words, names):
        return _of_a_category(category)
    if match := re.fullmatch(r"dealer(?:['’]s| has)? (.+)", words):
        return [f"dealer ({inner})" for inner in _meanings(match[1], names)]
    if match := _WITHOUT_JOKER.fullmatch(words):
        return _by_the_joker(match[1] or match[2], names, is_natural=True)
    if match := _WITH_JOKER.fullmatch(words):
        return _by_the_joker(match[1] or match[2], names, is_natural=False)
    if match := re.fullmatch(r"([67]) cards? straight flush", words):
        return [f"has suited sequence of {match[1]}"]
    if words in ("three pair", "three pairs"):
        return ["pairs = 3"]
    if words == "five of a kind":
        return _meanings("five aces", names)
    if words == "joker":
        return ["has joker"]
    if (match := re.fullmatch(r"(pair of|three|four) (\w+)", words)) and (rank := parse_rank(match[2])):
        return _led_by(_GROUPS[match[1]], rank, names)
    if (match := re.fullmatch(r"(.+) or (?:better|higher)", words)) and (least := _category(match[1], names)):
        return [f"best >= {least}"]
    match = re.fullmatch(r"(?:pai gow )?(\w+) high(?: pai gow)?", words)
    return _led_by("high card", rank, names) if match and (rank := parse_rank(match[1])) else []


def _led_by(hand: str, rank: int, names: OwnWords) -> list[str]:
    category = _category(hand, names)
    return [f"best is {category} and best top = {rank_letter(rank)}"] if category else []


def _category(words: str, names: OwnWords) -> str | None:
    """The ranking's own name for a hand, as it is written in a condition."""
    at = names.category(words)
    return None if at is None or not names.categories else quoted_if_needed(normal(names.categories[at]))


def _of_a_category(category: str) -> list[str]:
    """A hand may be the best five cards, any five of the seven, or a count of equal ranks."""
    best, held = f"best is {category}", f"has {category}"
    counted = [BY_COUNT[category]] if category in BY_COUNT else []
    if category == "three of a kind":
        # A straight outranks it and can hide it, yet as the rarer hand of seven cards it is paid more.
        return [held, best, *counted]
    return [best, *counted] if category == "high card" else [best, held, *counted]


def _by_the_joker(words: str, names: OwnWords, *, is_natural: bool) -> list[str]:
    """The joker may count wherever it is among the seven cards, or only if the hand needs it."""
    joker = "not has joker" if is_natural else "has joker"
    found = [f"{hand} and {joker}" for hand in _meanings(words, names)[:1]]
    if category := _category(words, names):
        natural = f"can play (back is {category} and joker not in back)"
        found.append(natural if is_natural else f"best is {category} and not {natural}")
    return found
