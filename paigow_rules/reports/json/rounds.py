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
    """It skips the search for nested results, which is too slow for a million findings."""
    answer: Json = {name: getattr(finding, name) for name in finding.__match_args__}
    answer["ruleset"] = finding.ruleset and vars(finding.ruleset)
    return answer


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
