"""What an audit reports, and its totals."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from ..money import to_cents, to_decimal
from ..ruleset.loading import Identity
from .checks import Fault


@dataclass(frozen=True, slots=True)
class Finding:
    """One fault in one round. The costs are None where they can't be known."""

    line: int | None
    code: str
    message: str
    cost_to_house: Decimal | None
    cost_to_player: Decimal | None
    rule: str | None
    rule_text: str | None
    result_changed: bool | None
    sheet: str | None
    round: str | None
    table: str | None
    dealer_id: str | None
    ruleset: Identity | None

    @staticmethod
    def of(
        fault: Fault,
        ruleset: Identity | None,
        line: int | None = None,
        sheet: str | None = None,
        labels: tuple[str | None, str | None, str | None] = (None, None, None),
    ) -> Finding:
        house = player = None
        if fault.overpaid is not None:
            house, player = to_decimal(max(fault.overpaid, 0)), to_decimal(max(-fault.overpaid, 0))
        rule, text = (fault.rule.id, fault.rule.text) if fault.rule else (None, None)
        what = (fault.code, fault.message, house, player, rule, text, fault.result_changed)
        return Finding(line, *what, sheet, *labels, ruleset)


@dataclass(frozen=True)
class Total:
    """`name` is None for the findings whose rounds name no table or dealer."""

    name: str | None
    findings: int
    cost_to_house: Decimal
    cost_to_player: Decimal


@dataclass(frozen=True)
class VersionUse:
    ruleset: Identity
    rounds: int


@dataclass(frozen=True)
class Audit:
    """`rounds` counts every row that should hold a round, readable or not."""

    ok: bool
    log: str
    rounds: int
    findings: tuple[Finding, ...]
    cost_to_house: Decimal
    cost_to_player: Decimal
    by_code: tuple[Total, ...]
    by_rule: tuple[Total, ...]
    by_table: tuple[Total, ...]
    by_dealer: tuple[Total, ...]
    versions: tuple[VersionUse, ...]
    warnings: tuple[str, ...]


def total(name: str | None, findings: Sequence[Finding]) -> Total:
    house = sum(to_cents(finding.cost_to_house) for finding in findings if finding.cost_to_house)
    player = sum(to_cents(finding.cost_to_player) for finding in findings if finding.cost_to_player)
    return Total(name, len(findings), to_decimal(house), to_decimal(player))


def totals_by(findings: Iterable[Finding], key: Callable[[Finding], str | None]) -> tuple[Total, ...]:
    """The costliest first."""
    groups: dict[str | None, list[Finding]] = defaultdict(list)
    for finding in findings:
        groups[key(finding)].append(finding)
    sums = [total(name, group) for name, group in groups.items()]
    return tuple(sorted(sums, key=lambda t: (-_cost(t), -t.findings, t.name or "")))


def _cost(group: Total) -> int:
    return to_cents(group.cost_to_house) + to_cents(group.cost_to_player)
