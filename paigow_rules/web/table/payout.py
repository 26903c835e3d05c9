"""A settled round as steps, in the order in which a dealer pays it. The page puts each into words."""

from __future__ import annotations

from collections.abc import Iterator

from ...engine.game import Game
from ...engine.settlement.views import SeatResult, Table, Transfer, envied_lines, push_words
from ...language import Language
from ...money import to_cents, to_decimal
from ...reports.json.common import some_fields, split_json
from ...reports.json.rounds import side_result_json
from ...reports.json.text import Json


def push_reason(game: Game, table: Table, language: Language) -> str | None:
    return push_words(game, language, banked=bool(table.banker)) if table.automatic_push else None


def envied_hands(game: Game, table: Table, envier: int, wager: str) -> list[Json]:
    """The other seats whose hands earn a seat its envy, each with its pay line and its part of the sum."""
    splits = {seat.seat: seat.split for seat in table.seats}
    return [
        {"seat": seat, "line": line.name, "split": split_json(splits[seat]), "envy": to_decimal(line.envy)}
        for seat, line in envied_lines(game, table, envier, wager).items()
    ]


def payout(game: Game, table: Table, language: Language) -> Json:
    """`bank` is the hand that all play against. A step's `bank_net` is what a player's bank has so far."""
    seats = {seat.seat: seat for seat in table.seats}
    against = seats[table.banker].split if table.banker else table.dealer
    steps = [step for paid in table.transfers for step in _steps(game, table, seats[paid.seat], paid)]
    if fees := [paid for paid in table.transfers if paid.reason == "fee"]:
        own, total = table.seats[0].seat, to_decimal(sum(to_cents(paid.amount) for paid in fees))
        net = next((paid.gain_of(own) for paid in fees if paid.seat == own), to_decimal(0))
        steps.insert(0, {"kind": "fees", "total": total, "net": net})
    return {
        "bank": split_json(against),
        "push_reason": push_reason(game, table, language),
        "steps": steps,
        **some_fields(table, "banker", "action", "stake"),
        "stake_left": table.transfers[-1].stake_left,
    }


def _steps(game: Game, table: Table, seat: SeatResult, paid: Transfer) -> Iterator[Json]:
    """A commission, and the house's share of a bank, are shown with the transfer before them."""
    net = paid.gain_of(seat.seat)
    compared = some_fields(paid, "bank_net", "stake_left") | some_fields(seat, "front", "back")
    if side := next((side for side in seat.side_bets if side.id == paid.wager), None):
        if paid.reason == "envy":
            hands = envied_hands(game, table, seat.seat, side.id)
            yield {"kind": "envy", "id": side.id, "title": side.title, "net": net, "envied": hands}
        else:
            yield side_result_json(side) | {"kind": "side", "net": net}
    elif paid.reason == "dealer's bet":
        money = {"bet": table.dealer_bet, "outcome": table.dealer_outcome, "net": table.dealer_net}
        yield {"kind": "dealer", "split": split_json(table.dealer)} | money | compared
    elif paid.reason == "bet":
        money = some_fields(seat, "bet", "in_action", "outcome", "commission") | {"net": seat.main_net}
        yield {"kind": "seat"} | some_fields(seat, "seat", "split", "foul") | money | compared
    elif paid.reason == "banker's share":
        yield {"kind": "bank", "net": table.bank_won}
        if table.co_bank:
            yield {"kind": "half", "net": net}
        if game.wager.commission:
            yield {"kind": "commission", "on": net, "commission": seat.commission, "net": seat.main_net}
