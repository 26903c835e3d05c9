"""Apply patterns over a sentence's terminals, in the notation that rewrites.toml describes."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from .lexicon import Word, terminals_of

_FILE = tomllib.loads(Path(__file__).with_name("rewrites.toml").read_text("utf-8"))
_PARTS: dict[str, str] = _FILE.pop("parts")
REWRITES: dict[str, str] = {wording: one for group in _FILE.values() for wording, one in group.items()}
LONGEST = 120
"""No pattern is tried on more terminals than this, which bounds the work on a sentence."""
_PUT_IN = {
    "TWOTRIPS": Word("KIND", "two sets", "two-trips"),
    "NOPAIR": Word("KIND", "high card", "no-pair"),
    "TWOPAIR": Word("KIND", "two pair", "two-pair"),
}


@cache
def pattern(written: str) -> re.Pattern[str]:
    """The regular expression that a pattern stands for, over what `terminals_of` gives."""

    def part(name: re.Match[str]) -> str:
        meaning = _PARTS[name[1]]
        return f"[{meaning}]" if " " in meaning else meaning

    def terminal(names: re.Match[str]) -> str:
        choice = rf"(?:{names[2].replace('/', '|')})\s"
        return rf"(?:(?!{choice})\w+\s)" if names[1] else f"(?:{choice})"

    text = re.sub(r"\{([a-z_]+)\}", part, re.sub(r"\s+/", "/", written)).replace("[", "(?:").replace("]", ")")
    text = re.sub(r"(~?)([A-Z_]+(?:/[A-Z_]+)*)", terminal, text).replace(".", r"(?:\w+\s)")
    return re.compile(rf"(?<!\w)(?:{''.join(text.split())})")


def fits(written: str, words: list[Word]) -> bool:
    return len(words) <= LONGEST and bool(pattern(written).fullmatch(terminals_of(words)))


def reworded(words: list[Word], rewrites: Iterable[str] = REWRITES.values()) -> list[Word]:
    kinds = terminals_of(words)

    def between(start: int, end: int | None) -> list[Word]:
        return words[kinds[:start].count(" ") : kinds[:end].count(" ")]

    for rewrite in rewrites if len(words) <= LONGEST else ():
        before, after = rewrite.split("=>")
        # Each rewrite shortens the sentence or uses up a word, so a few rounds are enough.
        for _ in range(4):
            if not ((found := pattern(before).search(kinds)) and found[0]):
                break
            new = between(0, found.start())
            for name in after.split():
                new += (
                    between(*found.span(int(name)))
                    if name.isdecimal()
                    else [_PUT_IN.get(name, Word(name, ""))]
                )
            words = new + between(found.end(), None)
            kinds = terminals_of(words)
    return words
