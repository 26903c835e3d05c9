"""The forms of set hands, settled rounds, disputes and audits."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .common import identity_json, split_json
from .text import Json

if TYPE_CHECKING:
    from ...auditing.dispute import Dispute
    from ...auditing.findings import Audit, DealerTotal, Finding, Total
    from ...engine.explain import Explanation
    from ...engine.settlement.views import Round, SideResult, Table


def explanation_json(why: Explanation) -> Json:
    return {
        "split": split_json(why.split),
        "rule": why.rule,
        "text": why.text,
        "reading": why.reading,
        "when": why.when,
        "play": why.play,
        "file": why.file,
        "line": why.line,
        "earlier": [
            {"rule": e.rule, "failed": e.failed, "because": e.because, "file": e.file, "line": e.line}
            for e in why.earlier
        ],
    }


def round_json(played: Round) -> Json:
    return {
        "player": split_json(played.player),
        "dealer": split_json(played.dealer),
        "front": played.front,
        "back": played.back,
        "foul": played.foul,
        "outcome": played.outcome,
        "bet": played.bet,
        "commission": played.commission,
        "returned": played.returned,
        "automatic_push": played.automatic_push,
        "push_reason": played.push_reason,
        "side_bets": list(map(side_result_json, played.side_bets)),
        "total_returned": played.total_returned,
    }


def side_result_json(side: SideResult) -> Json:
    return {
        "id": side.id,
        "title": side.title,
        "bet": side.bet,
        "line": side.line,
        "pays": side.pays,
        "capped": side.capped,
        "returned": side.returned,
    }


def table_json(table: Table) -> Json:
    return {
        "dealer": split_json(table.dealer),
        "seats": [
            {
                "seat": seat.seat,
                "split": split_json(seat.split),
                "foul": seat.foul,
                "bet": seat.bet,
                "outcome": seat.outcome,
                "commission": seat.commission,
                "main_net": seat.main_net,
                "side_bets": [side_result_json(side) | {"envy": side.envy} for side in seat.side_bets],
                "net": seat.net,
            }
            for seat in table.seats
        ],
        "house_net": table.house_net,
        "automatic_push": table.automatic_push,
        "push_reason": table.push_reason,
        "banker": table.banker,
        "co_bank": table.co_bank,
        "bank_won": table.bank_won,
        "dealer_bet": table.dealer_bet,
        "dealer_outcome": table.dealer_outcome,
        "dealer_net": table.dealer_net,
    }


def dispute_json(dispute: Dispute) -> Json:
    return round_json(dispute.due) | {
        "as_dealt": round_json(dispute.as_dealt),
        "paid": dispute.paid,
        "difference": dispute.difference,
        "findings": list(map(finding_json, dispute.findings)),
    }


def finding_json(finding: Finding) -> Json:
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
        "ruleset": finding.ruleset and identity_json(finding.ruleset),
        "time": finding.time,
        "seat": finding.seat,
        "notes": finding.notes,
        "at_stake": finding.at_stake,
        "settlement": finding.settlement,
        "other_lines": finding.other_lines,
    }


def audit_json(audit: Audit) -> Json:
    """For `text.pieces`: there may be too many findings to hold twice."""
    latest = next((used for used in reversed(audit.versions) if used.rounds), audit.versions[-1])
    return {
        "ok": audit.ok,
        "log": audit.log,
        "rounds": audit.rounds,
        "findings": map(finding_json, audit.findings),
        "cost_to_house": audit.cost_to_house,
        "cost_to_player": audit.cost_to_player,
        "by_code": list(map(_total, audit.by_code)),
        "by_rule": list(map(_total, audit.by_rule)),
        "by_table": list(map(_total, audit.by_table)),
        "by_dealer": list(map(_dealer, audit.by_dealer)),
        "versions": [{"ruleset": identity_json(v.ruleset), "rounds": v.rounds} for v in audit.versions],
        "warnings": audit.warnings,
        "title": audit.title,
        "period": audit.period and [day.isoformat() for day in audit.period],
        "hands": audit.hands,
        "unchecked": audit.unchecked,
        "not_checked": audit.not_checked,
        "passed_over": [{"reason": r.reason, "sheet": r.sheet, "lines": r.lines} for r in audit.passed_over],
        "read_as": audit.read_as,
        "unknown_cost": audit.unknown_cost,
        "at_stake": audit.at_stake,
        "ruleset": identity_json(latest.ruleset),
    }


def _total(total: Total) -> Json:
    return {
        "name": total.name,
        "findings": total.findings,
        "cost_to_house": total.cost_to_house,
        "cost_to_player": total.cost_to_player,
        "rounds": total.rounds,
        "unknown_cost": total.unknown_cost,
        "at_stake": total.at_stake,
    }


def _dealer(dealer: DealerTotal) -> Json:
    return _total(dealer) | {
        "checked": dealer.checked,
        "errors": dealer.errors,
        "error_rate": dealer.error_rate,
        "interval": dealer.interval,
        "rules": [{"rule": rule, "findings": count} for rule, count in dealer.rules],
    }
