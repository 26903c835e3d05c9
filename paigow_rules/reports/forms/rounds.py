"""The forms of set hands, settled rounds, disputes and audits."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..json_text import Json
from .common import identity_json, split_json

if TYPE_CHECKING:
    from ...auditing.dispute import Dispute
    from ...auditing.findings import Audit, Finding, Total
    from ...engine.explain import Explanation
    from ...engine.settling import Round, SideResult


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
    }


def audit_json(audit: Audit) -> Json:
    latest = next((used for used in reversed(audit.versions) if used.rounds), audit.versions[-1])
    return {
        "ok": audit.ok,
        "log": audit.log,
        "rounds": audit.rounds,
        "findings": list(map(finding_json, audit.findings)),
        "cost_to_house": audit.cost_to_house,
        "cost_to_player": audit.cost_to_player,
        "by_code": list(map(_total, audit.by_code)),
        "by_rule": list(map(_total, audit.by_rule)),
        "by_table": list(map(_total, audit.by_table)),
        "by_dealer": list(map(_total, audit.by_dealer)),
        "versions": [{"ruleset": identity_json(v.ruleset), "rounds": v.rounds} for v in audit.versions],
        "warnings": audit.warnings,
        "ruleset": identity_json(latest.ruleset),
    }


def _total(total: Total) -> Json:
    return {
        "name": total.name,
        "findings": total.findings,
        "cost_to_house": total.cost_to_house,
        "cost_to_player": total.cost_to_player,
    }
