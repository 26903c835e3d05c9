"""Add findings up: by kind, by rule, by table, and for each dealer."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from math import sqrt

from ..money import to_cents, to_decimal
from .findings import DEALERS_FAULTS, DealerTotal, Finding, Total

_Z = 1.959964
_MOST_RULES = 3

Rounds = Mapping[str | None, int]


def total(name: str | None, findings: Sequence[Finding], rounds: int) -> Total:
    house = sum(to_cents(finding.cost_to_house) for finding in findings if finding.cost_to_house)
    player = sum(to_cents(finding.cost_to_player) for finding in findings if finding.cost_to_player)
    unknown = sum(finding.cost_to_house is None for finding in findings)
    stake = sum(to_cents(finding.at_stake) for finding in findings if finding.at_stake)
    return Total(
        name, len(findings), to_decimal(house), to_decimal(player), rounds, unknown, to_decimal(stake)
    )


def totals_by(
    findings: Iterable[Finding], key: Callable[[Finding], str | None], rounds: Rounds
) -> tuple[Total, ...]:
    """A total for each value of `key`, the costliest first."""
    sums = [total(name, group, rounds.get(name, 0)) for name, group in _grouped(findings, key).items()]
    return tuple(sorted(sums, key=_costliest))


def dealer_totals(
    findings: Iterable[Finding], rounds: Rounds, checked: Rounds, errors: Rounds
) -> tuple[DealerTotal, ...]:
    """A total for every dealer that is named, with or without findings."""
    groups = _grouped((f for f in findings if f.code in DEALERS_FAULTS), lambda finding: finding.dealer_id)
    dealers = [
        DealerTotal(
            **vars(total(name, groups[name], dealt)),
            checked=checked.get(name, 0),
            errors=errors.get(name, 0),
            error_rate=Fraction(errors.get(name, 0), checked[name]) if checked.get(name) else None,
            interval=wilson_interval(errors.get(name, 0), checked[name]) if checked.get(name) else None,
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


def _grouped(
    findings: Iterable[Finding], key: Callable[[Finding], str | None]
) -> dict[str | None, list[Finding]]:
    groups: dict[str | None, list[Finding]] = defaultdict(list)
    for finding in findings:
        groups[key(finding)].append(finding)
    return groups


def _costliest(group: Total) -> tuple[int, int, str]:
    return -to_cents(group.cost_to_house) - to_cents(group.cost_to_player), -group.findings, group.name or ""
