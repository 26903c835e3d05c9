"""The JSON of settled rounds, disputes and audits."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .common import fields_json
from .text import Json

if TYPE_CHECKING:
    from ...auditing.dispute import Dispute, Ruling
    from ...auditing.findings import Audit, DealerTotal, Finding
    from ...engine.settlement.views import Round, SideResult, Table


def round_json(played: Round) -> Json:
    return fields_json(played, side_bets=list(map(side_result_json, played.side_bets)))


def side_result_json(side: SideResult) -> Json:
    """Envy comes from other seats, so only a whole table has it."""
    return fields_json(side, "envy")


def table_json(table: Table) -> Json:
    seats = [fields_json(seat, "returned", "front", "back") for seat in table.seats]
    return fields_json(table, "transfers", seats=seats)


def dispute_json(dispute: Dispute) -> Json:
    return round_json(dispute.due) | fields_json(dispute, "due", as_dealt=round_json(dispute.as_dealt))


def ruling_json(ruling: Ruling) -> Json:
    """A dispute about a whole table."""
    return table_json(ruling.due) | {
        "as_dealt": table_json(ruling.as_dealt),
        "accounts": list(map(fields_json, ruling.accounts)),
        "findings": list(map(finding_json, ruling.findings)),
    }


def finding_json(finding: Finding) -> Json:
    """Spelt out, since reading the fields by name is too slow for a million findings."""
    return {
        "line": finding.line,
        "code": finding.code,
        "message": finding.message,
        "cost_to_house": finding.cost_to_house,
        "cost_to_player": finding.cost_to_player,
        "rule": finding.rule,
        "rule_text": finding.rule_text,
        "result_changed": finding.result_changed,
        "sheet": finding.sheet,
        "round": finding.round,
        "table": finding.table,
        "dealer_id": finding.dealer_id,
        "ruleset": finding.ruleset and vars(finding.ruleset),
        "time": finding.time,
        "seat": finding.seat,
        "notes": finding.notes,
        "at_stake": finding.at_stake,
        "settlement": finding.settlement,
        "other_lines": finding.other_lines,
    }


def audit_json(audit: Audit) -> Json:
    """The findings are an iterator, for `text.pieces`: there may be too many to hold twice."""
    latest = next((used for used in reversed(audit.versions) if used.rounds), audit.versions[-1])
    return fields_json(
        audit,
        findings=map(finding_json, audit.findings),
        by_dealer=list(map(_dealer, audit.by_dealer)),
        period=audit.period and [day.isoformat() for day in audit.period],
        ruleset=latest.ruleset,
    )


def _dealer(dealer: DealerTotal) -> Json:
    return fields_json(dealer, rules=[{"rule": rule, "findings": count} for rule, count in dealer.rules])
