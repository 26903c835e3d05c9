"""The language that a request asks for, and the phrases that the page shares with the papers."""

import tomllib
from functools import cache
from typing import Annotated

from fastapi import Depends

from ...language import ENGLISH, LANGUAGES, PHRASES, Language, language_of


def _asked(language: str = ENGLISH.code) -> Language:
    return language_of(language)


AskedLanguage = Annotated[Language, Depends(_asked)]
"""A route's optional `?language=`. An unknown one is refused before the route changes anything."""


@cache
def shared_texts() -> dict[str, dict[str, str]]:
    """What the page adds to its own `static/lang/TAG.json`, by that tag."""
    return {language.tag: _texts(language) for language in LANGUAGES.values()}


def _texts(language: Language) -> dict[str, str]:
    """The gaps in a pay are left for the page to fill."""
    gaps = {gap: f"{{{gap}}}" for gap in ("win", "stake", "share", "meter")}
    pays = {
        f"pay.{kind}": language.say(f"game.pay-{kind}", **gaps) for kind in ("to", "for", "push", "meter")
    }
    if language is ENGLISH:
        return pays | {"modelMade": ""}
    usual = tomllib.loads((PHRASES / "hands.toml").read_text(encoding="utf-8"))
    names = {f"name.{name}": language.category(name) for name in usual}
    return pays | names | {"modelMade": language.say("common.model-made")}
