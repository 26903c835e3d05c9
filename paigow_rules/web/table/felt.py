"""What is printed on a table: its limits, chips and pay tables."""

from __future__ import annotations

from sqlite3 import Connection
from typing import assert_never

from ...engine.settlement.views import push_words
from ...engine.side_bet import FixedSum, MeterShare, Multiple, Pay, SideBet
from ...engine.wager import BetLimits
from ...language import Language
from ...money import rate_text, to_decimal
from ...reports.json.common import identity_json
from ...reports.json.text import Json
from . import saved_rulesets
from .stakes import others_bets, player_dealers_stake

_CHIPS = (1, 5, 25, 1_00, 5_00, 25_00, 100_00, 500_00, 1000_00, 5000_00, 25_000_00, 100_000_00)
_MOST_CHIPS = 5


def table_of(db: Connection, key: str, language: Language) -> Json:
    ruleset = saved_rulesets.find(db, key)
    game, wager = ruleset.game, ruleset.game.wager
    waiver = wager.commission and wager.commission.waived_with
    roles = {"bank": game.banking != "none", "co-bank": game.allows_co_banking}
    return {
        "key": key,
        "ruleset": identity_json(ruleset.identity),
        "title": ruleset.title,
        **_limits(wager.limits),
        "pays": [wager.pays.numerator, wager.pays.denominator],
        "commission": rate_text(wager.commission.rate) if wager.commission else None,
        "rounding": wager.commission
        and {"unit": to_decimal(wager.commission.unit), "round": wager.commission.rounding},
        "copies": game.copies,
        "foul": game.foul,
        "chips": list(map(to_decimal, _chips(wager.limits))),
        "dealer_hand": game.dealer_hand,
        "banking": game.banking,
        "push_when": push_words(game, language),
        "side_bets": list(map(_side_bet, game.side_bets.values())),
        "seat_bets": list(map(to_decimal, others_bets(game))),
        "roles": [role for role, is_open in roles.items() if is_open],
        "fees": [
            {"from": to_decimal(bet), "fee": to_decimal(wager.fee_on(bet))}
            for bet in wager.bets_by_fee
            if wager.fees
        ],
        "bank": {
            "limit": wager.bank.limit,
            "fee": to_decimal(wager.bank.fee),
            "stake": to_decimal(stake) if (stake := player_dealers_stake(game)) else None,
        },
        "waived_with": game.side_bets[waiver].title if waiver else None,
        "table_cap": to_decimal(game.table_cap) if game.table_cap else None,
    }


def _limits(limits: BetLimits) -> Json:
    return {name: to_decimal(getattr(limits, name)) for name in ("minimum", "maximum", "step")}


def _chips(limits: BetLimits) -> list[int]:
    """The step, and the usual chips that are multiples of it, less any that are tiny beside the minimum."""
    usual = [chip for chip in _CHIPS if chip % limits.step == 0 and limits.step < chip <= limits.maximum]
    larger = [chip for chip in usual if chip * 5 >= limits.minimum]
    return [limits.step, *larger[: _MOST_CHIPS - 1]]


def _side_bet(side_bet: SideBet) -> Json:
    return {
        "id": side_bet.id,
        "title": side_bet.title,
        **_limits(side_bet.limits),
        "envy_from": to_decimal(side_bet.envy_from) if side_bet.has_envy else None,
        "on_both_hands": side_bet.is_on_both_hands,
        "as_set": side_bet.as_set,
        "adds_up": side_bet.adds_up,
        "cap": to_decimal(side_bet.cap) if side_bet.cap else None,
        "meters": [{"name": name, "value": to_decimal(value)} for name, value in side_bet.meters.items()],
        "lines": [
            {"name": line.name, "pays": _pay(line.pays), "envy": to_decimal(line.envy) if line.envy else None}
            | {"group": line.group or None}
            for group in side_bet.groups
            for line in map(side_bet.lines.__getitem__, group)
        ],
    }


def _pay(pay: Pay) -> Json:
    """In parts, so that each language can word it."""
    match pay:
        case Multiple(times, with_stake):
            kind = "push" if not times else "to" if with_stake else "for"
            return {"kind": kind, "win": times.numerator, "stake": times.denominator}
        case FixedSum(cents):
            return {"kind": "sum", "amount": to_decimal(cents)}
        case MeterShare(share, meter):
            return {"kind": "meter", "share": rate_text(share), "meter": meter}
    assert_never(pay)
