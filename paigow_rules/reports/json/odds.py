"""The forms of odds, advice and prices."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from .common import identity_json, split_json
from .text import Json

if TYPE_CHECKING:
    from ...counting.advice import Advice
    from ...counting.odds import Odds
    from ...counting.prices.changes import ChangeAtBet, EdgeChange
    from ...counting.side_bets.odds import EdgeAtBet, SideOdds


def odds_json(odds: Odds) -> Json:
    return {
        "player": odds.player and identity_json(odds.player),
        "bet": odds.bet,
        "deals": odds.deals,
        "win": odds.win,
        "push": odds.push,
        "lose": odds.lose,
        "front_copies": odds.front_copies,
        "back_copies": odds.back_copies,
        "house_edge": odds.house_edge,
        "house_edge_banking": odds.house_edge_banking,
        "by_bet": _edges_by_bet(odds.by_bet),
        "automatic_pushes": odds.automatic_pushes,
        "side_bets": list(map(_side_odds, odds.side_bets)),
        "best_play": odds.best_play,
        "banking": odds.banking,
    }


def _edges_by_bet(edges: Sequence[EdgeAtBet]) -> list[Json]:
    return [{"bet": at.bet, "house_edge": at.house_edge} for at in edges]


def _side_odds(odds: SideOdds) -> Json:
    return {
        "id": odds.id,
        "title": odds.title,
        "bet": odds.bet,
        "house_edge": odds.house_edge,
        "hit_rate": odds.hit_rate,
        "deviation": odds.deviation,
        "lines": [
            {
                "name": line.name,
                "pays": line.pays,
                "envy": line.envy,
                "deals": line.deals,
                "hands": line.hands,
                "probability": line.probability,
                "share_of_return": line.share_of_return,
            }
            for line in odds.lines
        ],
        "envy_from": odds.envy_from,
        "envy_worth": odds.envy_worth,
        "meters": [{"name": m.name, "value": m.value, "break_even": m.break_even} for m in odds.meters],
        "cap": odds.cap,
        "by_bet": _edges_by_bet(odds.by_bet),
    }


def price_json(change: EdgeChange) -> Json:
    return {
        "player": change.player and identity_json(change.player),
        "a": odds_json(change.a),
        "b": odds_json(change.b),
        "points": change.points,
        "per_million": change.per_million,
        "by_bet": _changes_by_bet(change.by_bet),
        "side_bets": [
            {
                "id": side.id,
                "a": side.a and side.a.house_edge,
                "b": side.b and side.b.house_edge,
                "points": side.points,
                "per_million": side.per_million,
                "by_bet": _changes_by_bet(side.by_bet),
            }
            for side in change.side_bets
        ],
    }


def _changes_by_bet(changes: Sequence[ChangeAtBet]) -> list[Json]:
    return [
        {"bet": at.bet, "a": at.a, "b": at.b, "points": at.points, "per_million": at.per_million}
        for at in changes
    ]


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
                "outcome": option.outcome,
            }
            for option in advice.splits
        ],
        "rule": advice.rule,
        "house_way_cost": advice.house_way_cost,
        "dealer": advice.dealer and split_json(advice.dealer),
        "automatic_pushes": advice.automatic_pushes,
    }
