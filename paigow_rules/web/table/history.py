"""Settled rounds: for the page, and as a log that `paigow audit` reads."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable
from decimal import Decimal
from sqlite3 import Connection, Row

from ...language import ENGLISH, Language
from ...logs.columns import side_columns
from ...money import to_decimal
from ...reports.exports import as_text
from ...reports.json.common import identity_json, some_fields
from ...reports.json.text import Json
from ...ruleset.loading import Identity, LoadedRuleset
from .payout import envied_hands, push_reason
from .saved_rulesets import distinct_names, saved_key
from .stakes import OWN_SEAT
from .stored_round import StoredRound

_RECENT = 100
_HANDS = ("player_front", "player_back", "dealer_front", "dealer_back")
_MONEY = ("bet", "commission", "returned")
_SETTLED = """
    SELECT rounds.*, id, version, fingerprint, title,
        (SELECT sum(amount) FROM ledger WHERE round = rounds.number) AS net
    FROM rounds JOIN rulesets ON rulesets.number = ruleset WHERE outcome IS NOT NULL
"""


def summary(db: Connection, language: Language = ENGLISH) -> Json:
    groups = db.execute(
        f"""SELECT max(ruleset) AS saved, id, version, fingerprint, title, count(*) AS played,
            sum(net) AS net FROM ({_SETTLED}) GROUP BY id, fingerprint ORDER BY saved DESC"""
    ).fetchall()
    recent = db.execute(f"{_SETTLED} ORDER BY rounds.number DESC LIMIT ?", (_RECENT,)).fetchall()
    names = distinct_names((row["title"], _identity(row)) for row in (*groups, *recent))

    def about(row: Row) -> Json:
        name = names[row["title"], _identity(row)]
        return {"ruleset": identity_json(_identity(row)), "title": row["title"], "name": name}

    return {
        "rulesets": [
            about(row)
            | {"key": saved_key(row["saved"]), "rounds": row["played"], "net": to_decimal(row["net"])}
            for row in groups
        ],
        "rounds": [about(row) | _round(StoredRound(db, row), language) for row in recent],
    }


def _round(dealt: StoredRound, language: Language) -> Json:
    """Money is as it was recorded. A round is settled afresh only for causes: a push, envy or the stake."""
    game, row = dealt.game, dealt.row

    def why_it_pushed(played: Row, number: int) -> Json | None:
        if played["outcome"] != "push":
            return None
        higher = some_fields(dealt.table.seats[number - OWN_SEAT], "front", "back")
        return {"push_reason": push_reason(game, dealt.table, language)} | higher

    def in_action(number: int) -> Decimal | None:
        return dealt.table.seats[number - OWN_SEAT].in_action if row["stake"] else None

    return {
        **{name: row[name] for name in ("number", "time", "outcome", "bank")},
        **{name: row[name].split() for name in _HANDS},
        **_in_dollars(row, (*_MONEY, "dealer_bet", "net", "fee")),
        "in_action": in_action(OWN_SEAT),
        "banking": game.banking,
        "foul": dealt.hand_of("player").is_foul,
        "copies": game.copies,
        "push": why_it_pushed(row, OWN_SEAT),
        "side_bets": [
            {"id": side["wager"], "title": game.side_bets[side["wager"]].title, "line": side["line"]}
            | _in_dollars(side, ("bet", "returned", "envy"))
            | {"envied": envied_hands(game, dealt.table, OWN_SEAT, side["wager"]) if side["envy"] else []}
            for side in dealt.side_bets
        ],
        "seats": [
            {name: seat[name] for name in ("seat", "outcome")}
            | {name: seat[name].split() for name in ("front", "back")}
            | _in_dollars(seat, _MONEY)
            | {"push": why_it_pushed(seat, seat["seat"]), "in_action": in_action(seat["seat"])}
            for seat in dealt.seats
        ],
    }


def _identity(row: Row) -> Identity:
    return Identity(row["id"], row["version"], row["fingerprint"])


def as_log(db: Connection, ruleset: LoadedRuleset) -> str:
    """It has the columns for seats, banks, fees and side bets only if some round needs them."""
    identity = ruleset.identity
    query = f"{_SETTLED} AND id = ? AND fingerprint = ? ORDER BY rounds.number"
    played = db.execute(query, (identity.id, identity.fingerprint)).fetchall()
    lines = [line for row in played for line in _lines(StoredRound(db, row))]
    columns = ["round", "time", *_HANDS, "outcome", *_MONEY, "fingerprint"]
    columns += dict.fromkeys(name for line in lines for name in line if name not in columns)
    return as_csv([map(as_text, columns), *(map(line.get, columns) for line in lines)])


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _lines(dealt: StoredRound) -> list[Json]:
    """A banker has no main bet, and in its place a net result over all the bets."""
    row = dealt.row
    shared = {"round": row["number"]} | {name: row[name] for name in ("time", *_HANDS[2:], "fingerprint")}
    own = {name: row[name] for name in (*_HANDS[:2], "outcome")}
    own |= {"seat": OWN_SEAT} if dealt.seats or row["bank"] else {}
    if row["bank"]:
        co_bank = "yes" if row["bank"] == "co-bank" else "no"
        shared |= {"banker": OWN_SEAT, "co_bank": co_bank, "dealer_bet": to_decimal(row["dealer_bet"])}
    own |= _in_dollars(row, ("commission", "net") if row["bank"] else _MONEY)
    for side in dealt.side_bets:
        amounts = map(to_decimal, (side["bet"], side["returned"] + side["envy"]))
        own |= dict(zip(side_columns(side["wager"]), amounts, strict=True))
    lines = [shared | own]
    for seat in dealt.seats:
        cards = {"seat": seat["seat"], "player_front": seat["front"], "player_back": seat["back"]}
        lines.append(shared | cards | {"outcome": seat["outcome"]} | _in_dollars(seat, _MONEY))
    return _with_fees_and_stake(dealt, lines)


def _in_dollars(row: Row, columns: Iterable[str]) -> Json:
    return {name: to_decimal(row[name]) for name in columns}


def _with_fees_and_stake(dealt: StoredRound, lines: list[Json]) -> list[Json]:
    """Where the house never banks, the player-dealer has a line too, and the dealer has no hand."""
    game, row = dealt.game, dealt.row
    has_fees = game.wager.fees or game.wager.bank.fee
    if not (has_fees or row["stake"] or game.is_card_room):
        return lines
    table = dealt.table
    if len(table.seats) > len(lines):
        banker = table.seats[-1]
        own = {name: row[name] for name in ("time", "fingerprint")} | {"round": row["number"]}
        own |= {"player_front": row["dealer_front"], "player_back": row["dealer_back"]}
        lines.append(own | {"outcome": banker.outcome, "commission": banker.commission, "net": banker.net})
    for line, seat in zip(lines, table.seats, strict=True):
        line |= {"fee": seat.fee} if has_fees else {}
        if game.is_card_room:
            line |= {"seat": seat.seat, "banker": table.banker}
            for name in (*_HANDS[2:], "co_bank", "dealer_bet"):
                line.pop(name, None)
        if table.stake:
            line |= {"stake": table.stake, "action": table.action, "in_action": seat.in_action}
    return lines
