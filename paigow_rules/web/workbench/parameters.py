"""Types for the parameters of routes. A job's process uses this, so it imports none of the server."""

from collections.abc import Callable
from typing import Annotated, Literal

from pydantic import Field, PlainValidator

from ...language import Language, language_of
from ...library.workspace.draft_store import DraftStore, Found
from ...library.workspace.drafts import Draft
from ...ruleset.loading import LoadedRuleset


def _looked_up(look_up: Callable[[DraftStore, str], object], *words: str) -> PlainValidator:
    """Each of the `words` is taken as it is, and an empty one as None."""
    return PlainValidator(
        lambda name, info: (name or None) if name in words else look_up(info.context, str(name))
    )


Opened = Annotated[Draft, Field(alias="key"), _looked_up(DraftStore.open)]
Loaded = Annotated[LoadedRuleset, _looked_up(DraftStore.load)]
Source = Annotated[Found, _looked_up(DraftStore.find)]
MaybeSource = Annotated[Found | None, _looked_up(DraftStore.find, "")]
Opponent = Annotated[Found | Literal["best"] | None, _looked_up(DraftStore.find, "", "best")]
Opponents = Annotated[Found | Literal["best", "own"] | None, _looked_up(DraftStore.find, "", "best", "own")]
InLanguage = Annotated[Language, PlainValidator(language_of)]
Title = Annotated[str, Field(max_length=100)]
