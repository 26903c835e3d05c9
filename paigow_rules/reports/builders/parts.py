"""Blocks that several reports share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..blocks import Facts, Hand, Paragraph, Section, Span, Table, Text

if TYPE_CHECKING:
    from ...ruleset.loading import Identity

BLANK = Span("_" * 18, "blank")


def identity(ruleset: Identity) -> Text:
    return [f"{ruleset.id} {ruleset.version}  ", Span(ruleset.fingerprint, "fingerprint")]


def footer(ruleset: Identity) -> Paragraph:
    """The line that says which rules gave an answer."""
    return Paragraph(identity(ruleset), "soft")


def which_rules(roles: Sequence[tuple[str, Identity | None]]) -> Section:
    facts = Facts([(role, identity(ruleset)) for role, ruleset in roles if ruleset])
    return Section("Which rules", [facts], "whole")


def deal(player: Sequence[str], dealer: Sequence[str]) -> Text:
    """An example for a side bet, which may look at either hand or at both."""
    if not dealer:
        return Hand(player)
    return [[Hand(player, "player"), "  "] if player else None, Hand(dealer, "dealer")]


def sign_off(ruleset: Identity) -> Section:
    rows: list[list[Text]] = [
        [role, BLANK, BLANK, BLANK] for role in ("Prepared by", "Checked by", "Approved by")
    ]
    form = Table(["", "Name", "Signature", "Date"], rows, "<<<<", "sign")
    return Section("Sign-off", [Paragraph(["For ", identity(ruleset)]), form], "whole")
