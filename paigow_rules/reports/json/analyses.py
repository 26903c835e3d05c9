"""The JSON of advice, differences, proposals, comparisons and tests."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .common import fields_json, some_fields
from .text import Json

if TYPE_CHECKING:
    from ...counting.advice import Advice
    from ...counting.prices.changes import EdgeChange
    from ...counting.prices.comparison import Comparison
    from ...improving.improvement import Improvement
    from ...proof.difference import Diff
    from ...proof.pay_tables import PayTableChange
    from ...training.quiz import Quiz


def advice_json(advice: Advice) -> Json:
    return fields_json(advice, splits=[fields_json(split, outcome=split.outcome) for split in advice.splits])


def diff_json(diff: Diff) -> Json:
    """With no price, it has none of the keys of one."""
    answer = fields_json(diff, "warnings", side_bets=list(map(_pay_table, diff.side_bets)), ruleset=diff.a)
    if diff.odds:
        return answer | {"odds": price_json(diff.odds)}
    del answer["odds"], answer["settings_price"]
    return answer | {"groups": [fields_json(group, "points", "per_million") for group in diff.groups]}


def price_json(change: EdgeChange) -> Json:
    sides = [fields_json(s, a=s.a and s.a.house_edge, b=s.b and s.b.house_edge) for s in change.side_bets]
    return fields_json(change, side_bets=sides)


def _pay_table(change: PayTableChange) -> Json:
    groups = [
        fields_json(g, example=" ".join(g.example) or None, dealer_example=" ".join(g.dealer_example) or None)
        for g in change.groups
    ]
    return fields_json(change, groups=groups)


def improvement_json(result: Improvement) -> Json:
    return {"for": result.for_} | fields_json(result, "for_", "yaml")


def comparison_json(comparison: Comparison) -> Json:
    rulesets = [
        fields_json(row, side_bets=[some_fields(side, "id", "bet", "house_edge") for side in row.side_bets])
        for row in comparison.rulesets
    ]
    return fields_json(comparison, rulesets=rulesets)


def quiz_json(quiz: Quiz) -> Json:
    return fields_json(quiz, "left_out")
