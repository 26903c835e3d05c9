"""Numbers and stock sentences that the terminal and the pages both show."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from ..money import dollars

if TYPE_CHECKING:
    from ..analysis.findings import Finding
    from ..analysis.odds import EdgeChange


def percent(fraction: Fraction | float) -> str:
    return f"{float(fraction) * 100:.4f}%"


def share(part: int, whole: int) -> str:
    """A percentage that never rounds a few hands down to nothing.

    >>> share(1128, 154143080), share(4, 154143080)
    ('0.0007%', '<0.0001%')
    """
    return "<0.0001%" if 0 < part * 1_000_000 < whole else percent(part / whole)


def edge_change_words(change: EdgeChange) -> str:
    if not change.points:
        return "The house edge does not change."
    edge, house = ("rises", "gains") if change.points > 0 else ("falls", "loses")
    return (
        f"The house edge {edge} by {abs(float(change.points)):.6f} points: "
        f"the house {house} {dollars(abs(change.per_million))} per $1,000,000 wagered."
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
