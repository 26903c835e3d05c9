"""The sentences of a proposal, which the terminal and the page both show."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..money import dollars
from ..problems import counted
from .figures import percent, player_words

if TYPE_CHECKING:
    from ..improving.improvement import Improvement, Moved

ORDER = "The new rules come ahead of the old ones, and the first that fits decides."
STEERING = "The best split here is never one that turns a bad hand into an automatic push."
EACH_ALONE = "Each is priced as if it were the only change."


def against(improvement: Improvement) -> str:
    someone = "a player" if improvement.side == "house" else "a dealer"
    return f"against {someone} who {player_words(improvement.opponent)}"


def unit(improvement: Improvement) -> str:
    return f"In dollars for the {improvement.side} per $1,000,000 wagered, {against(improvement)}."


def ceiling(improvement: Improvement) -> str:
    return (
        f"The house edge is {percent(improvement.edge)} {against(improvement)}, with unrounded commission. "
        f"The best split for every kind of hand would make it {percent(improvement.ceiling)}, "
        f"which is {dollars(improvement.gap)} more for the {improvement.side} per $1,000,000 wagered."
    ) + f" {STEERING}" * improvement.could_steer


def verdict(improvement: Improvement) -> str:
    if not (improvement.changes and improvement.share):
        return f"No change was found that gains $1 per $1,000,000 {against(improvement)}."
    return (
        f"{counted(len(improvement.changes), 'change')} would gain the {improvement.side} "
        f"{dollars(improvement.gained)} per $1,000,000 wagered {against(improvement)}. That closes "
        f"{float(improvement.share):.0%} of the gap, and makes the house edge "
        f"{percent(improvement.new_edge)}."
    )


def price(moved: Moved) -> str:
    """Never $0.00 for what is only small."""
    if not moved.gain:
        return "nothing"
    verb = "gains" if moved.gain > 0 else "costs"
    return f"{verb} {dollars(abs(moved.per_million)) if moved.per_million else 'under $0.01'}"
