"""The words that the reader knows: those of vocabulary.toml, and the names of ranks."""

from __future__ import annotations

import re
import tomllib
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from ...cards import parse_rank

NUMBER_NAMES = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBERS = {name: number for number, name in enumerate(NUMBER_NAMES, 1)}
_PLURALS = {f"{word}s": number for word, number in _NUMBERS.items() if number > 1}
_PLURALS |= {"sixes": 6, "deuces": 2, "treys": 3, "cowboys": 13}
_SINGULARS = {"deuce": 2, "trey": 3}
_INFLECTED = (
    "PUT",
    "KEEP",
    "SPLIT",
    "GIVES",
    "IMPROVES",
    "FOLLOW",
    "IGNORE",
    "WITH",
    "RULE",
    "FILLER",
    "CHAT",
)


class Word(NamedTuple):
    """`kind` is a terminal of the grammar, or UNKNOWN. `after_a` says that "a" or "an" stood before it."""

    kind: str
    text: str
    value: str = ""
    ranks: tuple[int, ...] = ()
    is_plural: bool = False
    after_a: bool = False


def terminals_of(words: list[Word]) -> str:
    """The words' kinds, each followed by a space, for a pattern to match."""
    return "".join(f"{word.kind} " for word in words)


@cache
def _entries() -> dict[str, str]:
    return tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text("utf-8"))


def is_everyday(word: Word) -> bool:
    """Whether a word is so common that alone it does not show that a sentence is about setting a hand."""
    return word.text.casefold() in re.split(r",\s+", _entries()["everyday"])


@cache
def vocabulary() -> dict[tuple[str, ...], tuple[str, str]]:
    found: dict[tuple[str, ...], tuple[str, str]] = {}
    for entry, phrases in _entries().items():
        kind, _, value = entry.partition(" ")
        for phrase in phrases.split(",") if entry != "everyday" else ():
            choices = [word.rstrip("?").split("/") + [""] * word.endswith("?") for word in phrase.split()]
            for words in product(*choices):
                found.setdefault(tuple(filter(None, words)), (kind, value))
    return found


@cache
def known_words() -> frozenset[str]:
    return frozenset(word for phrase in vocabulary() for word in phrase)


def is_known(word: str) -> bool:
    return bool({word.casefold(), stem_of(word)} & known_words()) or rank_word(word) is not None


def stem_of(word: str) -> str:
    """A word as it is; or the known verb or noun that it is a form of, such as "peel" for "peels"."""
    folded = word.casefold()
    if not (ending := re.search(r"(?:ing|ed|ies|es|s)$", folded)):
        return word
    stem = folded[: ending.start()]
    for known in (stem, f"{stem}e", stem[:-1], f"{stem}y"):
        is_doubled = known != stem[:-1] or stem[-2:-1] == stem[-1:]
        if is_doubled and len(known) > 2 and vocabulary().get((known,), ("",))[0] in _INFLECTED:
            return known
    return word


def rank_word(piece: str) -> Word | None:
    """A rank or a number, as one word."""
    word = piece.casefold()
    if word in _NUMBERS or (word.isdecimal() and word.isascii() and 1 <= int(word[:4]) <= 10):
        number = _NUMBERS.get(word) or int(word)
        return Word("NUMBER" if number <= 5 else "RANKS", piece, str(number), (number,))
    stem = re.sub(r"'?s$", "", word)
    rank = (
        _SINGULARS.get(word)
        or _PLURALS.get(word)
        or parse_rank(word)
        or parse_rank(stem)
        or _NUMBERS.get(stem)
    )
    if rank and rank > 1 and word not in ("as", "t", "ts"):
        return Word("RANKS", piece, ranks=(rank,), is_plural=word != stem)
    if piece in ("As", "T", "Ts", "T's"):
        return Word("RANKS", piece, ranks=(parse_rank(piece[0]) or 0,), is_plural=len(piece) > 1)
    return None
