"""Add findings up: by kind, by rule, by table, and for each dealer."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from math import sqrt
from operator import attrgetter

from ..money import to_cents, to_decimal
from .findings import DEALERS_FAULTS, DealerTotal, Finding, Total

_Z = 1.959964
_MOST_RULES = 3

Rounds = Counter[str | None]


def total(name: str | None, findings: Sequence[Finding], rounds: int) -> Total:
    house, player, stake = (
        Counter(map(attrgetter(field), findings)) for field in ("cost_to_house", "cost_to_player", "at_stake")
    )
    return Total(name, len(findings), _sum(house), _sum(player), rounds, house[None], _sum(stake))


def _sum(amounts: Counter[Decimal | None]) -> Decimal:
    return to_decimal(sum(to_cents(amount) * count for amount, count in amounts.items() if amount))


def totals_by(findings: Iterable[Finding], field: str, rounds: Rounds) -> tuple[Total, ...]:
    """A total for each value of a field, the costliest first."""
    sums = [total(name, group, rounds[name]) for name, group in _grouped(findings, field).items()]
    return tuple(sorted(sums, key=_costliest))


def dealer_totals(
    findings: Iterable[Finding], rounds: Rounds, checked: Rounds, errors: Rounds
) -> tuple[DealerTotal, ...]:
    """A total for every dealer that is named, with or without findings."""
    groups = _grouped((f for f in findings if f.code in DEALERS_FAULTS), "dealer_id")
    dealers = [
        DealerTotal(
            **vars(total(name, groups[name], dealt)),
            checked=checked[name],
            errors=errors[name],
            error_rate=Fraction(errors[name], checked[name]) if checked[name] else None,
            interval=wilson_interval(errors[name], checked[name]) if checked[name] else None,
            rules=tuple(
                Counter(finding.rule for finding in groups[name] if finding.rule).most_common(_MOST_RULES)
            ),
        )
        for name, dealt in rounds.items()
        if name or groups[name]
    ]
    return tuple(sorted(dealers, key=_costliest))


def wilson_interval(errors: int, rounds: int) -> tuple[float, float]:
    """The 95% interval of an error rate.

    >>> [round(end, 4) for end in wilson_interval(1, 20)]
    [0.0089, 0.2361]
    """
    centre, spread = errors + _Z**2 / 2, _Z * sqrt(errors * (rounds - errors) / rounds + _Z**2 / 4)
    low, high = ((centre + sign * spread) / (rounds + _Z**2) for sign in (-1, 1))
    return low if errors else 0.0, high if errors < rounds else 1.0


def _grouped(findings: Iterable[Finding], field: str) -> dict[str | None, list[Finding]]:
    groups: dict[str | None, list[Finding]] = defaultdict(list)
    for finding in findings:
        groups[getattr(finding, field)].append(finding)
    return groups


def _costliest(group: Total) -> tuple[int, int, str]:
    return -to_cents(group.cost_to_house) - to_cents(group.cost_to_player), -group.findings, group.name or ""
