"""The JSON of advice and of prices."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .common import fields_json
from .text import Json

if TYPE_CHECKING:
    from ...counting.advice import Advice
    from ...counting.prices.changes import EdgeChange


def price_json(change: EdgeChange) -> Json:
    sides = [fields_json(s, a=s.a and s.a.house_edge, b=s.b and s.b.house_edge) for s in change.side_bets]
    return fields_json(change, side_bets=sides)


def advice_json(advice: Advice) -> Json:
    return fields_json(advice, splits=[fields_json(split, outcome=split.outcome) for split in advice.splits])
