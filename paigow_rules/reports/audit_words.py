"""The sentences about an audit that the terminal and the page both show."""

from __future__ import annotations

from collections import Counter
from decimal import Decimal
from typing import TYPE_CHECKING

from ..money import dollars
from ..problems import counted, listing

if TYPE_CHECKING:
    from ..auditing.findings import Audit, DealerTotal, Finding, Total

_ROWS = {
    "title": "title row",
    "header": "header row",
    "totals": "totals row",
    "remark": "remark",
    "no hand": "row",
}
_MOST_LINES = 5


def place_words(finding: Finding) -> str:
    labels = {
        "round ": finding.round,
        "": finding.time,
        "table ": finding.table,
        "dealer ": finding.dealer_id,
        "seat ": finding.seat,
    }
    words = ", ".join(f"{label}{' '.join(value.split())}" for label, value in labels.items() if value)
    return words[:1].upper() + words[1:]


def line_words(finding: Finding) -> str:
    sheet = f"sheet {finding.sheet}, " if finding.sheet else ""
    return f"{sheet}{_lines((finding.line or 0, *finding.other_lines))}"


def _lines(lines: tuple[int, ...]) -> str:
    more = [f"{len(lines) - _MOST_LINES:,} more"] * (len(lines) > _MOST_LINES)
    return f"line{'s' * (len(lines) > 1)} {listing([*map(str, lines[:_MOST_LINES]), *more], 'and')}"


def cost_cell(group: Total, cost: Decimal) -> str:
    """A cost that is not known is never shown as nothing."""
    if not group.unknown_cost:
        return dollars(cost)
    return f"{dollars(cost)} + unknown" if cost else "unknown"


def stake_cell(group: Total) -> str:
    return dollars(group.at_stake) if group.at_stake else ""


def rate_words(dealer: DealerTotal) -> str:
    if dealer.error_rate is None or dealer.interval is None:
        return "none checked"
    return f"{float(dealer.error_rate):.2%} ({dealer.interval[0]:.2%} to {dealer.interval[1]:.2%})"


def rules_words(dealer: DealerTotal) -> str:
    return ", ".join(f"{rule} ({count:,})" for rule, count in dealer.rules)


def size_words(audit: Audit) -> str:
    return counted(audit.rounds, "round") + f" of {counted(audit.hands, 'hand')}" * (
        audit.hands > audit.rounds
    )


def period_words(audit: Audit) -> str:
    days = dict.fromkeys(f"{day.day} {day:%B %Y}" for day in audit.period or ())
    return " to ".join(days)


def passed_over_words(audit: Audit) -> str:
    counts: Counter[str] = Counter()
    for rows in audit.passed_over:
        counts[rows.reason] += len(rows.lines)
    places = {
        rows.reason: rows.lines for rows in audit.passed_over if not rows.sheet and rows.reason != "header"
    }
    parts = [
        counted(count, _ROWS[reason])
        + " with no hand" * (reason == "no hand")
        + (f" ({_lines(places[reason])})" if reason in places else "")
        for reason, count in counts.items()
    ]
    return f"Passed over: {listing(parts, 'and')}." if parts else ""


def cost_words(audit: Audit) -> str:
    """What the findings cost, and what that leaves out."""
    stake = f", with {dollars(audit.at_stake)} at stake" if audit.at_stake else ""
    if audit.unknown_cost == len(audit.findings):
        return f"The cost is not known{stake}."
    costs = {"the house": audit.cost_to_house, "players": audit.cost_to_player}
    known = [f"{who} {dollars(cost)}" for who, cost in costs.items() if cost or not audit.unknown_cost]
    if not audit.unknown_cost:
        return f"They cost {listing(known, 'and')}."
    left_out = f"That leaves out {counted(audit.unknown_cost, 'finding')} whose cost is not known{stake}."
    return f"Those that can be priced cost {listing(known, 'and') or 'nothing'}. {left_out}"
