"""The steps of play. Each runs inside one transaction, and is safe to repeat."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from sqlite3 import Connection, Row

from ...cards import NAMES, parse_cards, written
from ...engine.settlement.views import SeatResult, Table, refuse_foul
from ...engine.splits import Split, foul_words
from ...library.rounds import chosen_split
from ...money import dollars, to_cents
from ...problems import PaigowError
from ...ruleset.loading import LoadedRuleset
from . import personal_limit, saved_rulesets
from .stakes import OWN_SEAT, WrittenStakes, accept, least_to_play
from .stored_round import StoredRound

Shuffle = Callable[[], Sequence[int]]

_BANKROLL = 1000_00
_BETS_IN_A_BANKROLL = 20


def shuffle() -> list[int]:
    """The deck, in an order drawn with the operating system's randomness."""
    return secrets.SystemRandom().sample(range(len(NAMES)), len(NAMES))


def _roll_dice() -> str:
    return "".join(secrets.choice("123456") for _ in range(3))


def balance(db: Connection) -> int:
    return int(db.execute("SELECT coalesce(sum(amount), 0) FROM ledger").fetchone()[0])


def latest(db: Connection) -> Row | None:
    row: Row | None = db.execute("SELECT * FROM rounds ORDER BY number DESC LIMIT 1").fetchone()
    return row


def next_number(db: Connection) -> int:
    last = latest(db)
    return int(last["number"]) + 1 if last else 1


def numbered(db: Connection, number: int) -> StoredRound:
    row = db.execute("SELECT * FROM rounds WHERE number = ?", (number,)).fetchone()
    if row is None:
        raise PaigowError("not-found", f"There is no round {number}.")
    return StoredRound(db, row)


def is_in_play(db: Connection) -> bool:
    last = latest(db)
    return last is not None and last["outcome"] is None


def has_run_out(db: Connection) -> bool:
    return not is_in_play(db) and balance(db) < least_to_play(saved_rulesets.current(db).game)


def change_ruleset(db: Connection, choice: str | LoadedRuleset) -> None:
    """To one that the table has, by its key, or to a new one."""
    if is_in_play(db):
        raise PaigowError("out-of-step", "Finish the round at the table before changing its ruleset.")
    saved_rulesets.select(db, choice if isinstance(choice, str) else saved_rulesets.add(db, choice))


def start_bankroll(db: Connection, now: datetime) -> None:
    if not has_run_out(db):
        raise PaigowError("not-out", "A new bankroll is for a player who can't make the table's minimum bet.")
    minimum = least_to_play(saved_rulesets.current(db).game)
    _post(db, now, "bankroll", None, max(_BANKROLL, _BETS_IN_A_BANKROLL * minimum) - balance(db))


def deal(db: Connection, number: int, asked: WrittenStakes, now: datetime, draw: Shuffle) -> bool:
    """The request names the round that it means to start, so a repeat deals nothing, and gives False."""
    if number == next_number(db) - 1:
        with suppress(PaigowError):
            last = numbered(db, number)
            if accept(last.game, asked) == last.stakes:
                return False
    if is_in_play(db) or number != next_number(db):
        raise PaigowError("out-of-step", f"Round {number} is not the next to deal. The table has moved on.")
    if asked.ruleset not in (None, saved_rulesets.selected(db)):
        raise PaigowError("out-of-step", "The table has changed to another ruleset.")
    ruleset = saved_rulesets.current(db)
    stakes = accept(ruleset.game, asked)
    total = stakes.in_all(ruleset.game)
    personal_limit.enforce(db, total, now)
    if total > balance(db):
        raise PaigowError(
            "no-funds", f"A stake of {dollars(total)} is more than your {dollars(balance(db))}."
        )
    deck = draw()
    if stakes.bank and ruleset.game.is_card_room:
        # The hand that all play against is the player's own, and the dealer takes none.
        deck = [*deck[:7], *deck]
    player, dealer, *others = (deck[start : start + 7] for start in range(0, 7 * (2 + len(stakes.others)), 7))
    db.execute(
        """INSERT INTO rounds (number, ruleset, time, bet, player, dealer, bank, dealer_bet, fee, stake, dice)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        (
            number,
            saved_rulesets.save(db, ruleset),
            now.isoformat(timespec="seconds"),
            stakes.on_the_hand(ruleset.game),
            written(sorted(player, reverse=True)),
            written(dealer),
            stakes.bank,
            stakes.bet if stakes.bank else 0,
            stakes.fee(ruleset.game),
            stakes.stake,
            _roll_dice() if stakes.stake else None,
        ),
    )
    for wager, bet in stakes.side_bets.items():
        db.execute("INSERT INTO side_bets (round, wager, bet) VALUES (?, ?, ?)", (number, wager, bet))
    for seat, (bet, cards) in enumerate(zip(stakes.others, others, strict=True), OWN_SEAT + 1):
        query = "INSERT INTO seats (round, seat, bet, cards) VALUES (?, ?, ?, ?)"
        db.execute(query, (number, seat, bet, written(cards)))
    _post(db, now, "bet", number, -total)
    return True


def _cost_of_a_foul(dealt: StoredRound) -> str:
    """It gives away nothing about cards that are face down."""
    if dealt.game.foul == "house way":
        return "would be set again by the house way"
    if dealt.shows_a_push:
        return "the main bet would push all the same"
    if dealt.game.wager.push_when and not dealt.shown_hand:
        return "would lose the bet, unless that pushes automatically"
    return "would lose the bet"


def finish(db: Connection, number: int, front: list[str] | None, accept_foul: bool, now: datetime) -> bool:
    """Make the split final, and settle; a repeat gives False. With no `front`, the house way sets it."""
    dealt = numbered(db, number)
    game, row, hand = dealt.game, dealt.row, parse_cards(dealt.row["player"])
    player = chosen_split(game, hand, front, "The front")
    if player.is_foul and accept_foul and game.foul == "house way":
        player = game.set_hand(hand)
    split = game.named(player)
    if row["outcome"]:
        if row["player_front"] != " ".join(split.front):
            raise PaigowError("out-of-step", f"Round {number} is settled already, with another split.")
        return False
    if dealt.is_set_by_house_way and not game.permits(player):
        banker = "player-dealer" if game.is_card_room else "co-banker"
        raise PaigowError("co-banker-sets", f"A {banker} must set by the house way.")
    if row["bank"] and player.is_foul:
        raise PaigowError("foul", f"That split is a foul: {foul_words(split)}. Set the bank's hand again.")
    refuse_foul(game, player)
    if player.is_foul and not accept_foul:
        message = f"That split is a foul, and {_cost_of_a_foul(dealt)}: {foul_words(split)}."
        raise PaigowError("foul", message)
    dealer = game.set_hand(parse_cards(row["dealer"]))
    table = dealt.settle(player, dealer)
    _record(db, row, table, game.named(dealer))
    _post(db, now, "return", number, dealt.stakes.in_all(game) + to_cents(table.seats[0].net))
    return True


def _record(db: Connection, row: Row, table: Table, dealer: Split) -> None:
    def hands(split: Split) -> tuple[str, str]:
        return " ".join(split.front), " ".join(split.back)

    def result(seat: SeatResult) -> tuple[str, str, str, int, int]:
        return *hands(seat.split), seat.outcome, to_cents(seat.commission), to_cents(seat.main_net)

    own, *others = table.seats
    db.execute(
        """UPDATE rounds SET player_front = ?, player_back = ?, outcome = ?, commission = ?,
           returned = bet + ?, dealer_front = ?, dealer_back = ?, dealer_rule = ? WHERE number = ?""",
        (*result(own), *hands(dealer), dealer.rule, row["number"]),
    )
    for seat in (seat for seat in others if seat.seat != table.banker):
        db.execute(
            """UPDATE seats SET front = ?, back = ?, outcome = ?, commission = ?, returned = bet + ?
               WHERE round = ? AND seat = ?""",
            (*result(seat), row["number"], seat.seat),
        )
    for side in own.side_bets:
        db.execute(
            "UPDATE side_bets SET line = ?, returned = ?, envy = ? WHERE round = ? AND wager = ?",
            (side.line, to_cents(side.returned), to_cents(side.envy or Decimal()), row["number"], side.id),
        )


def _post(db: Connection, now: datetime, kind: str, number: int | None, amount: int) -> None:
    db.execute(
        "INSERT INTO ledger (time, kind, round, amount) VALUES (?, ?, ?, ?)",
        (now.isoformat(), kind, number, amount),
    )
