"""The steps of play. Each runs inside one transaction, and is safe to repeat."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Sequence
from datetime import datetime
from sqlite3 import Connection, Row

from ...cards import NAMES, parse_cards, written
from ...engine.settling import refuse_foul, settle
from ...engine.splits import foul_words
from ...engine.wager import MAIN
from ...library.rounds import chosen_split
from ...money import Amount, dollars, parse_cents, to_cents
from ...problems import PaigowError
from ...ruleset.loading import LoadedRuleset
from . import personal_limit, saved_rulesets

Shuffle = Callable[[], Sequence[int]]

_BANKROLL = 1000_00
_BETS_IN_A_BANKROLL = 20


def shuffle() -> list[int]:
    """Fourteen cards, drawn with the operating system's randomness."""
    return secrets.SystemRandom().sample(range(len(NAMES)), 14)


def balance(db: Connection) -> int:
    return int(db.execute("SELECT coalesce(sum(amount), 0) FROM ledger").fetchone()[0])


def latest(db: Connection) -> Row | None:
    row: Row | None = db.execute("SELECT * FROM rounds ORDER BY number DESC LIMIT 1").fetchone()
    return row


def next_number(db: Connection) -> int:
    last = latest(db)
    return int(last["number"]) + 1 if last else 1


def numbered(db: Connection, number: int) -> Row:
    row: Row | None = db.execute("SELECT * FROM rounds WHERE number = ?", (number,)).fetchone()
    if row is None:
        raise PaigowError("not-found", f"There is no round {number}.")
    return row


def rules_of(db: Connection, row: Row) -> LoadedRuleset:
    """The rules that a round was dealt by."""
    return saved_rulesets.find(db, saved_rulesets.saved_key(row["ruleset"]))


def is_in_play(db: Connection) -> bool:
    last = latest(db)
    return last is not None and last["outcome"] is None


def has_run_out(db: Connection) -> bool:
    return not is_in_play(db) and balance(db) < saved_rulesets.current(db).game.wager.limits.minimum


def change_ruleset(db: Connection, choice: str | LoadedRuleset) -> None:
    """To one that the table has, by its key, or to a new one."""
    if is_in_play(db):
        raise PaigowError("out-of-step", "Finish the round at the table before changing its ruleset.")
    saved_rulesets.select(db, choice if isinstance(choice, str) else saved_rulesets.add(db, choice))


def start_bankroll(db: Connection, now: datetime) -> None:
    if not has_run_out(db):
        raise PaigowError("not-out", "A new bankroll is for a player who can't make the table's minimum bet.")
    minimum = saved_rulesets.current(db).game.wager.limits.minimum
    _post(db, now, "bankroll", None, max(_BANKROLL, _BETS_IN_A_BANKROLL * minimum) - balance(db))


def deal(db: Connection, number: int, key: str | None, bet: Amount, now: datetime, draw: Shuffle) -> None:
    """The request names the round that it means to start, so sending it twice deals once."""
    last = latest(db)
    if last and last["number"] == number and last["bet"] == parse_cents(bet, "The bet"):
        return
    if is_in_play(db) or number != next_number(db):
        raise PaigowError("out-of-step", f"Round {number} is not the next to deal. The table has moved on.")
    if key not in (None, saved_rulesets.selected(db)):
        raise PaigowError("out-of-step", "The table has changed to another ruleset.")
    ruleset = saved_rulesets.current(db)
    cents = ruleset.game.wager.limits.accept(bet)
    personal_limit.enforce(db, cents, now)
    if cents > balance(db):
        raise PaigowError("no-funds", f"A bet of {dollars(cents)} is more than your {dollars(balance(db))}.")
    cards = draw()
    db.execute(
        "INSERT INTO rounds (number, ruleset, time, bet, player, dealer) VALUES (?, ?, ?, ?, ?, ?)",
        (
            number,
            saved_rulesets.save(db, ruleset),
            now.isoformat(timespec="seconds"),
            cents,
            written(sorted(cards[:7], reverse=True)),
            written(cards[7:]),
        ),
    )
    _post(db, now, "bet", number, -cents)


def finish(db: Connection, number: int, front: list[str] | None, accept_foul: bool, now: datetime) -> None:
    """Make the player's split final, and settle. With no `front`, the house way sets it."""
    row = numbered(db, number)
    game, hand = rules_of(db, row).game, parse_cards(row["player"])
    player = chosen_split(game, hand, front, "The front")
    split = game.named(player)
    if row["outcome"]:
        if row["player_front"] != " ".join(split.front):
            raise PaigowError("out-of-step", f"Round {number} is settled already, with another split.")
        return
    refuse_foul(game, player)
    if player.is_foul and not accept_foul:
        raise PaigowError("foul", f"That split is a foul, and would lose the bet: {foul_words(split)}.")
    played = settle(game, player, game.set_hand(parse_cards(row["dealer"])), {MAIN: row["bet"]})
    hands = [" ".join(cards) for side in (split, played.dealer) for cards in (side.front, side.back)]
    db.execute(
        """UPDATE rounds SET player_front = ?, player_back = ?, dealer_front = ?, dealer_back = ?,
           dealer_rule = ?, outcome = ?, commission = ?, returned = ? WHERE number = ?""",
        (
            *hands,
            played.dealer.rule,
            played.outcome,
            to_cents(played.commission),
            to_cents(played.returned),
            number,
        ),
    )
    _post(db, now, "return", number, to_cents(played.returned))


def _post(db: Connection, now: datetime, kind: str, number: int | None, amount: int) -> None:
    db.execute(
        "INSERT INTO ledger (time, kind, round, amount) VALUES (?, ?, ?, ?)",
        (now.isoformat(), kind, number, amount),
    )
