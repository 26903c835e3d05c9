"""Blocks that several reports share."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from ...language import ENGLISH, Language
from ..blocks import Facts, Hand, Paragraph, Section, Span, Table, Text

if TYPE_CHECKING:
    from ...engine.splits import Split
    from ...ruleset.loading import Identity

BLANK = Span("_" * 18, "blank")


def identity(ruleset: Identity) -> Text:
    return [f"{ruleset.id} {ruleset.version}  ", Span(ruleset.fingerprint, "fingerprint")]


def footer(ruleset: Identity) -> Paragraph:
    """The line that says which rules gave an answer."""
    return Paragraph(identity(ruleset), "soft")


def labelled(label: str, words: str, language: Language) -> Text:
    return [Span(language.say("change.labelled", label=label, words=""), "strong"), words]


def model_made(language: Language) -> Paragraph | None:
    """What every translated paper says of itself."""
    return None if language == ENGLISH else Paragraph(language.say("common.model-made"), "soft")


def which_rules(roles: Sequence[tuple[str, Identity | None]]) -> Section:
    facts = Facts([(role, identity(ruleset)) for role, ruleset in roles if ruleset])
    return Section("Which rules", [facts], "whole")


def split_in(split: Split, language: Language) -> Split:
    """A split to be drawn, with its hands named in a language."""
    front, back = language.category(split.front_name), language.category(split.back_name)
    return replace(split, front_name=front, back_name=back)


def deal(
    player: Sequence[str], dealer: Sequence[str], language: Language = ENGLISH, *, as_set: bool = False
) -> Text:
    """An example for a side bet, on either hand or on both. One that is `as_set` has its front first."""
    if as_set:
        return [Hand(player[:2], language.say("paper.front")), "  ", Hand(player[2:])]
    if not dealer:
        return Hand(player)
    theirs = Hand(dealer, language.say("paper.dealer"))
    return [[Hand(player, language.say("paper.player")), "  "] if player else None, theirs]


def sign_off(ruleset: Identity, language: Language = ENGLISH) -> Section:
    say = language.say
    rows: list[list[Text]] = [
        [say(f"paper.{role}"), BLANK, BLANK, BLANK] for role in ("prepared", "checked", "approved")
    ]
    form = Table(["", say("paper.name"), say("paper.signature"), say("paper.date")], rows, "<<<<", "sign")
    return Section(
        say("paper.sign-off"), [Paragraph([say("paper.signed-for"), identity(ruleset)]), form], "whole"
    )
