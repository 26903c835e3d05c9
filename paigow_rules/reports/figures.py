"""Numbers and stock sentences that the terminal and the pages both show."""

from __future__ import annotations

from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING

from ..money import dollars

if TYPE_CHECKING:
    from ..auditing.findings import Finding
    from ..counting.pricing import EdgeChange


def percent(fraction: Fraction | float) -> str:
    return f"{float(fraction) * 100:.4f}%"


def share(part: int, whole: int) -> str:
    """A percentage that never rounds a few hands down to nothing.

    >>> share(1128, 154143080), share(4, 154143080)
    ('0.0007%', '<0.0001%')
    """
    return "<0.0001%" if 0 < part * 1_000_000 < whole else percent(part / whole)


def signed(amount: Decimal) -> str:
    return "+" * (amount > 0) + dollars(amount)


def edge_change_words(change: EdgeChange) -> str:
    """The price of a change, and how far rounding can move it."""
    worths = [at.per_million for at in change.by_bet]
    depends_on_bet = any(worth != change.per_million for worth in worths)
    if change.points:
        edge, house = ("rises", "gains") if change.points > 0 else ("falls", "loses")
        effect = (
            f"{edge} by {abs(float(change.points)):.6f} points: "
            f"the house {house} {dollars(abs(change.per_million))} per $1,000,000 wagered"
        )
    else:
        effect = "is the same" if depends_on_bet else "does not change"
    if not depends_on_bet:
        return f"The house edge {effect}."
    lead = f"At a bet of {dollars(change.a.bet)}" if change.a.bet else "Before rounding"
    return (
        f"{lead}, the house edge {effect}. With rounding, the change is worth from {signed(min(worths))} "
        f"to {signed(max(worths))} per $1,000,000 to the house, at the bets shown."
    )


def cost_words(finding: Finding) -> str:
    if finding.cost_to_house:
        return f"Cost the house {dollars(finding.cost_to_house)}."
    return f"Cost the player {dollars(finding.cost_to_player)}." if finding.cost_to_player else ""


def finding_place(finding: Finding) -> str:
    labels = {
        "sheet": finding.sheet,
        "round": finding.round,
        "table": finding.table,
        "dealer": finding.dealer_id,
    }
    return ", ".join(f"{name} {value}" for name, value in labels.items() if value)
