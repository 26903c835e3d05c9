"""The forms of proposals, comparisons and forecasts."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .common import identity_json, split_json
from .text import Json

if TYPE_CHECKING:
    from ...counting.prices.comparison import SideBySide
    from ...forecasting.estimates import Estimate
    from ...forecasting.forecast import Forecast, PeriodForecast
    from ...improving.improvement import Improvement, Moved


def improvement_json(improvement: Improvement) -> Json:
    simplifications, proposal = improvement.simplifications, improvement.proposal
    return {
        "for": improvement.side,
        "opponent": improvement.opponent and identity_json(improvement.opponent),
        "house_edge": improvement.edge,
        "new_house_edge": improvement.new_edge,
        "ceiling": improvement.ceiling,
        "could_steer": improvement.could_steer,
        "gap": improvement.gap,
        "gained": improvement.gained,
        "share": improvement.share,
        "leaks": [{"rule": leak.rule, "text": leak.text} | _moved(leak.moved) for leak in improvement.leaks],
        "changes": [
            {"rule": new.id, "text": new.text, "when": new.when, "play": new.play} | _moved(new.moved)
            for new in improvement.changes
        ],
        "simplifications": None
        if simplifications is None
        else [{"rule": s.rule, "kind": s.kind, "text": s.text} | _moved(s.moved) for s in simplifications],
        "proposal": proposal and identity_json(proposal.ruleset.identity),
    }


def _moved(moved: Moved) -> Json:
    return {
        "hands": moved.hands,
        "points": moved.gain * 100,
        "per_million": moved.per_million,
        "now": moved.now and split_json(moved.now),
        "then": moved.then and split_json(moved.then),
    }


def comparison_json(comparison: SideBySide) -> Json:
    return {
        "bet": comparison.bet,
        "rulesets": [
            {
                "ruleset": identity_json(entrant.ruleset.identity),
                "player": entrant.player and identity_json(entrant.player),
                "best_play": entrant.best_play,
                "win": entrant.win,
                "push": entrant.push,
                "lose": entrant.lose,
                "house_edge": entrant.house_edge,
                "per_million": entrant.per_million,
                "side_bets": [
                    {"id": s.id, "bet": s.bet, "house_edge": s.house_edge} for s in entrant.side_bets
                ],
            }
            for entrant in comparison.entrants
        ],
    }


def forecast_json(forecast: Forecast) -> Json:
    plan = forecast.plan
    return {
        "player": forecast.player and identity_json(forecast.player),
        "seats": plan.seats,
        "rounds_an_hour": plan.rounds_an_hour,
        "shift_hours": plan.shift_hours,
        "shifts_a_month": plan.shifts_a_month,
        "seed": plan.seed,
        "simulated_rounds": forecast.simulated_rounds,
        "bets": [
            {
                "wager": bet.wager,
                "bet": bet.bet,
                "share": bet.share,
                "house_edge": bet.house_edge,
                "hourly_loss": bet.hourly_loss,
                "a_month": bet.a_month,
            }
            for bet in forecast.bets
        ],
        **{period.name: _period(period) for period in forecast.periods},
        "bank_bet": forecast.bank_bet,
        "bankers": [{"seats": banker.seats, "edge": _estimate(banker.edge)} for banker in forecast.bankers],
    }


def _period(period: PeriodForecast) -> Json:
    return {
        "rounds": period.rounds,
        "wagered": period.wagered,
        "expected": period.expected,
        "deviation": {"value": period.deviation, "interval": period.deviation_interval},
        "losing": _estimate(period.losing),
        "percentiles": {str(share): amount for share, amount in period.percentiles.items()},
        "bars": [{"low": bar.low, "high": bar.high, "chance": bar.chance} for bar in period.bars],
    }


def _estimate(estimate: Estimate) -> Json:
    return {"value": estimate.value, "interval": estimate.interval}
