"""The forms of odds, advice and prices."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..json_text import Json
from .common import identity_json

if TYPE_CHECKING:
    from ...counting.advice import Advice
    from ...counting.odds import Odds
    from ...counting.pricing import EdgeChange


def odds_json(odds: Odds) -> Json:
    return {
        "player": identity_json(odds.player),
        "bet": odds.bet,
        "deals": odds.deals,
        "win": odds.win,
        "push": odds.push,
        "lose": odds.lose,
        "front_copies": odds.front_copies,
        "back_copies": odds.back_copies,
        "house_edge": odds.house_edge,
        "house_edge_banking": odds.house_edge_banking,
        "by_bet": [{"bet": at.bet, "house_edge": at.house_edge} for at in odds.by_bet],
    }


def price_json(change: EdgeChange) -> Json:
    return {
        "player": identity_json(change.player),
        "a": odds_json(change.a),
        "b": odds_json(change.b),
        "points": change.points,
        "per_million": change.per_million,
        "by_bet": [
            {"bet": at.bet, "a": at.a, "b": at.b, "points": at.points, "per_million": at.per_million}
            for at in change.by_bet
        ],
    }


def advice_json(advice: Advice) -> Json:
    return {
        "dealer_hands": advice.dealer_hands,
        "splits": [
            {
                "front": option.front,
                "back": option.back,
                "front_name": option.front_name,
                "back_name": option.back_name,
                "win": option.win,
                "push": option.push,
                "lose": option.lose,
                "ev": option.ev,
                "house_way": option.house_way,
            }
            for option in advice.splits
        ],
        "rule": advice.rule,
        "house_way_cost": advice.house_way_cost,
    }
