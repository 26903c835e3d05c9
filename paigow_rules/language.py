"""The languages that papers are written in, and the phrases that each is built from.

The phrases are in `phrases/`, one file a topic, with the three languages side by side. Each is a whole
clause or sentence with named gaps, so every language keeps its own word order. Chinese and Vietnamese are
model-made.
"""

from __future__ import annotations

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from .cards import a_card, rank_label, rank_word
from .problems import PaigowError, listing, quote

PHRASES = Path(__file__).with_name("phrases")


@cache
def _topic(name: str) -> dict[str, dict[str, str]]:
    return tomllib.loads((PHRASES / f"{name}.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Language:
    """`code` is what a user gives to choose it, `tag` is for a page's `lang`, and `name` is its own."""

    code: str
    tag: str
    name: str

    def say(self, key: str, /, **gaps: object) -> str:
        """The phrase `topic.name`, filled in. Where `count` is 1, English takes its singular, `en-one`.

        >>> ENGLISH.say("common.listing-or", first="a, b", last="c")
        'a, b or c'
        """
        topic, _, name = key.partition(".")
        forms = _topic(topic)[name]
        singular = forms.get(f"{self.code}-one") if gaps.get("count") == 1 else None
        return (singular or forms[self.code]).format(**gaps)

    def forms(self, key: str) -> list[str]:
        """A phrase with its gaps unfilled, and its singular if it has one."""
        topic, _, name = key.partition(".")
        return [words for code, words in _topic(topic)[name].items() if code.partition("-")[0] == self.code]

    def keys(self, topic: str) -> list[str]:
        return [f"{topic}.{name}" for name in _topic(topic)]

    def knows(self, key: str) -> bool:
        topic, _, name = key.partition(".")
        return name in _topic(topic)

    def listing(self, items: Iterable[str], joint: str = "or") -> str:
        """Names in a list, joined by "or" or by "and"."""
        *first, last = list(items) or [""]
        if not first:
            return last
        return self.say(f"common.listing-{joint}", first=self.say("common.comma").join(first), last=last)

    def sentence(self, words: str) -> str:
        """Some words with a capital and a full stop."""
        return self.say("common.sentence", words=words[:1].upper() + words[1:])

    def paragraph(self, sentences: Iterable[str]) -> str:
        return self.say("common.space").join(filter(None, sentences))

    def card(self, rank: int) -> str:
        """One card of a rank, as in "an ace"."""
        return a_card(rank) if self.code == "en" else rank_label(rank)

    def rank(self, rank: int) -> str:
        """A rank alone, as in "ace"."""
        return rank_word(rank) if self.code == "en" else rank_label(rank)

    def cards(self, rank: int) -> str:
        """Several cards of a rank, as in "aces"."""
        return f"{rank_word(rank)}s" if self.code == "en" else rank_label(rank)

    def category(self, name: str) -> str:
        """A usual category or pay line in this language. A name of the casino's own stays as it is."""
        key = f"hands.{name.casefold()}"
        return self.say(key) if self.code != "en" and self.knows(key) else name

    def a_category(self, name: str) -> str:
        """The same with its article, as in "a flush" and "two pair"."""
        key = f"hands.{name.casefold()}"
        return self.say(key) if self.knows(key) else self.say("common.named", name=name)


ENGLISH = Language("en", "en", "English")
LANGUAGES = {
    language.code: language
    for language in (ENGLISH, Language("zh", "zh-Hant", "繁體中文"), Language("vi", "vi", "Tiếng Việt"))
}


def language_of(code: str) -> Language:
    """By its code, or by a tag that starts with it, such as zh-Hant."""
    found = LANGUAGES.get(str(code).casefold().partition("-")[0])
    if found is None:
        raise PaigowError("usage", f"The language is {listing(LANGUAGES)}, not {quote(str(code))}.")
    return found
