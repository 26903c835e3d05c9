"""What the page is told. Others' cards appear only once the round is settled, but for a face-up dealer's."""

from __future__ import annotations

from dataclasses import asdict
from datetime import datetime
from sqlite3 import Connection

from ...cards import parse_cards, parse_hand
from ...engine.game import Game
from ...engine.settlement.views import push_words, settle
from ...engine.splits import Split
from ...engine.wager import MAIN
from ...language import ENGLISH, Language
from ...money import to_decimal
from ...reports.json.common import split_json
from ...reports.json.rounds import round_json, side_result_json
from ...reports.json.text import Json
from ...wording.writer import words_for_hand
from . import personal_limit, rounds, saved_rulesets
from .felt import table_of
from .payout import payout, push_reason
from .stakes import OWN_SEAT
from .stored_round import StoredRound


def state(db: Connection, now: datetime, language: Language = ENGLISH) -> Json:
    last, table = rounds.latest(db), table_of(db, saved_rulesets.selected(db), language)
    return {
        "language": language.tag,
        "balance": to_decimal(rounds.balance(db)),
        "run_out": rounds.has_run_out(db),
        "limit": asdict(personal_limit.current(db, now)),
        "table": table,
        "ruleset": table["ruleset"],
        "next_round": rounds.next_number(db),
        "round": _round(db, StoredRound(db, last), language) if last else None,
    }


def by_house_way(game: Game, split: Split, words: str) -> Json:
    """A split with the writer's `words` for it. `text` is the author's, which nothing checks."""
    clause = game.rules[split.rule].clause
    return split_json(split) | {"text": clause.text, "words": words, "reading": clause.reading}


def _dealer(game: Game, split: Split, language: Language) -> Json:
    return by_house_way(game, split, words_for_hand(game, parse_hand([*split.front, *split.back]), language))


def game_with_words(db: Connection, dealt: StoredRound) -> Game:
    """A round's rules. Where they are the table's, this is the table's own game, whose words are ready."""
    current = saved_rulesets.current(db)
    return current.game if saved_rulesets.are_alike(dealt.ruleset, current) else dealt.game


def _round(db: Connection, dealt: StoredRound, language: Language) -> Json:
    row, game, stakes, shown = dealt.row, game_with_words(db, dealt), dealt.stakes, dealt.shown_hand
    view = {
        "number": row["number"],
        "table": table_of(db, dealt.key, language),
        "other_rules": not saved_rulesets.are_alike(dealt.ruleset, saved_rulesets.current(db)),
        "put_away": row["number"] == db.execute("SELECT put_away FROM player").fetchone()[0],
        "bet": to_decimal(stakes.bet),
        "side_bets": [{"id": name, "bet": to_decimal(bet)} for name, bet in stakes.side_bets.items()],
        "seats": [{"seat": n, "bet": to_decimal(bet)} for n, bet in enumerate(stakes.others, OWN_SEAT + 1)],
        "bank": stakes.bank,
        "by_house_way": dealt.is_set_by_house_way,
        "fee": to_decimal(row["fee"]),
        "stake": to_decimal(stakes.stake) if stakes.stake else None,
        "dice": list(map(int, row["dice"] or "")),
        "at_stake": to_decimal(stakes.in_all(game)),
        "cards": row["player"].split(),
        "dealer": _dealer(game, game.named(game.set_hand(shown)), language) if shown else None,
    }
    if row["outcome"]:
        return view | {"splits": [], "push_reason": None, "result": _result(db, game, dealt, language)}
    splits = game.every_split(parse_cards(row["player"]))
    named = [split_json(game.named(split)) | {"foul": split.is_foul} for split in splits]
    pushes = push_words(game, language, banked=bool(stakes.bank)) if dealt.shows_a_push else None
    return view | {"splits": named, "result": None, "push_reason": pushes}


def _result(db: Connection, game: Game, dealt: StoredRound, language: Language) -> Json:
    """The player's own money is as it was recorded."""
    row, table, player, dealer = dealt.row, dealt.table, dealt.hand_of("player"), dealt.hand_of("dealer")
    (net,) = db.execute("SELECT sum(amount) FROM ledger WHERE round = ?", (row["number"],)).fetchone()
    return round_json(settle(game, player, dealer, {MAIN: row["bet"]})) | {
        "dealer": _dealer(game, game.named(dealer), language),
        "outcome": row["outcome"],
        "commission": to_decimal(row["commission"]),
        "returned": to_decimal(row["returned"]),
        "automatic_push": table.automatic_push,
        "push_reason": push_reason(game, table, language),
        "side_bets": [side_result_json(side) | {"envy": side.envy} for side in table.seats[0].side_bets],
        "total_returned": to_decimal(net + dealt.stakes.in_all(game)),
        "fee": to_decimal(row["fee"]),
        "in_action": table.seats[0].in_action,
        "main_net": to_decimal(row["returned"] - row["bet"]),
        "net": to_decimal(net),
        "payout": payout(game, table, language),
    }
