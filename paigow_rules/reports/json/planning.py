"""The JSON of proposals, comparisons and forecasts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .common import fields_json
from .text import Json

if TYPE_CHECKING:
    from ...counting.prices.comparison import Entrant, SideBySide
    from ...forecasting.forecast import Forecast, PeriodForecast
    from ...improving.improvement import Improvement, Leak, NewRule, Simplification

_COMPARED = (
    "ruleset",
    "player",
    "best_play",
    "win",
    "push",
    "lose",
    "house_edge",
    "per_million",
    "side_bets",
)


def improvement_json(result: Improvement) -> Json:
    return {"for": result.side} | fields_json(
        result,
        *("old", "side", "edge", "new_edge"),
        house_edge=result.edge,
        new_house_edge=result.new_edge,
        share=result.share,
        leaks=list(map(_priced_rule, result.leaks)),
        changes=[{"rule": new.id} | _priced_rule(new) for new in result.changes],
        simplifications=result.simplifications and list(map(_priced_rule, result.simplifications)),
        proposal=result.proposal and result.proposal.ruleset.identity,
    )


def _priced_rule(rule: Leak | NewRule | Simplification) -> Json:
    return fields_json(rule, "id", "moved", "entry") | fields_json(
        rule.moved, "gain", points=rule.moved.gain * 100
    )


def comparison_json(comparison: SideBySide) -> Json:
    return {"bet": comparison.bet, "rulesets": list(map(_entrant, comparison.entrants))}


def _entrant(entrant: Entrant) -> Json:
    sides = [{"id": side.id, "bet": side.bet, "house_edge": side.house_edge} for side in entrant.side_bets]
    answer = fields_json(entrant, ruleset=entrant.ruleset.identity, side_bets=sides)
    return {key: answer[key] for key in _COMPARED}


def forecast_json(forecast: Forecast) -> Json:
    plan = fields_json(forecast.plan, "bets", "side_bets")
    periods = {period.name: _period(period) for period in forecast.periods}
    return plan | fields_json(forecast, "ruleset", "plan", "periods") | periods


def _period(period: PeriodForecast) -> Json:
    deviation = {"value": period.deviation, "interval": period.deviation_interval}
    return fields_json(period, "name", "deviation_interval", "off_chart", deviation=deviation)
