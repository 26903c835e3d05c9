"""What the page is told. The dealer's cards appear only in the view of a settled round."""

from __future__ import annotations

from dataclasses import replace
from datetime import datetime
from sqlite3 import Connection, Row

from ...cards import parse_cards
from ...engine.game import Game
from ...engine.settling import settle
from ...engine.splits import Split
from ...engine.wager import MAIN, Wager
from ...money import rate_text, to_decimal
from ...reports.forms.common import identity_json, split_json
from ...reports.forms.rounds import round_json
from ...reports.json_text import Json
from . import personal_limit, rounds, saved_rulesets

_CHIPS = (1, 5, 25, 1_00, 5_00, 25_00, 100_00, 500_00, 1000_00, 5000_00, 25_000_00, 100_000_00)
_MOST_CHIPS = 5


def state(db: Connection, now: datetime) -> Json:
    last, table = rounds.latest(db), table_of(db, saved_rulesets.selected(db))
    limit = personal_limit.current(db, now)
    return {
        "balance": to_decimal(rounds.balance(db)),
        "run_out": rounds.has_run_out(db),
        "limit": {
            "maximum": limit.maximum,
            "has_pin": limit.has_pin,
            "locked_until": limit.locked_until,
            "next_try": limit.next_try,
        },
        "table": table,
        "ruleset": table["ruleset"],
        "next_round": rounds.next_number(db),
        "round": _round(db, last) if last else None,
    }


def table_of(db: Connection, key: str) -> Json:
    ruleset = saved_rulesets.find(db, key)
    game, wager = ruleset.game, ruleset.game.wager
    return {
        "key": key,
        "ruleset": identity_json(ruleset.identity),
        "title": ruleset.title,
        "minimum": to_decimal(wager.limits.minimum),
        "maximum": to_decimal(wager.limits.maximum),
        "step": to_decimal(wager.limits.step),
        "pays": [wager.pays.numerator, wager.pays.denominator],
        "commission": rate_text(wager.commission.rate) if wager.commission else None,
        "copies": game.copies,
        "foul": game.foul,
        "chips": [to_decimal(chip) for chip in _chips(wager)],
    }


def by_house_way(game: Game, split: Split) -> Json:
    """A split with its rule in words."""
    rule = game.rules[split.rule]
    return split_json(split) | {"text": rule.text, "reading": rule.clause.reading}


def _chips(wager: Wager) -> list[int]:
    """The step, and the usual chips that are multiples of it, less any that are tiny beside the minimum."""
    usual = [
        chip
        for chip in _CHIPS
        if chip % wager.limits.step == 0 and wager.limits.step < chip <= wager.limits.maximum
    ]
    larger = [chip for chip in usual if chip * 5 >= wager.limits.minimum]
    return [wager.limits.step, *larger[: _MOST_CHIPS - 1]]


def _round(db: Connection, row: Row) -> Json:
    game = rounds.rules_of(db, row).game
    view = {
        "number": row["number"],
        "table": table_of(db, saved_rulesets.saved_key(row["ruleset"])),
        "bet": to_decimal(row["bet"]),
        "cards": row["player"].split(),
    }
    if row["outcome"] is None:
        splits = game.every_split(parse_cards(row["player"]))
        return view | {
            "splits": [split_json(game.named(split)) | {"foul": split.is_foul} for split in splits],
            "result": None,
        }
    player = game.as_set(parse_cards(row["player_front"]), parse_cards(row["player_back"]))
    dealer = game.as_set(
        parse_cards(row["dealer_front"]), parse_cards(row["dealer_back"]), row["dealer_rule"]
    )
    played = replace(
        settle(game, player, dealer, {MAIN: row["bet"]}),
        outcome=row["outcome"],
        commission=to_decimal(row["commission"]),
        returned=to_decimal(row["returned"]),
    )
    net = to_decimal(row["returned"] - row["bet"])
    return view | {
        "splits": [],
        "result": round_json(played) | {"dealer": by_house_way(game, played.dealer), "net": net},
    }
