"""paigow settle --round: a whole table, printed in the order in which a dealer pays it."""

from __future__ import annotations

from ..engine.settlement.views import SeatResult, Table
from ..money import dollars
from ..reports.figures import side_words, signed
from .terminal import Styled, say, split_cards, table

_VERBS = {"win": "wins", "push": "pushes", "lose": "loses"}


def print_table(settled: Table) -> None:
    """The dealer's own bet comes first, then each seat in turn, and last the bank and its commission."""
    banker = next((seat for seat in settled.seats if seat.seat == settled.banker), None)
    if banker:
        role = "co-banks with the house" if settled.co_bank else "banks"
        reset = ". It was a foul, and is set again by the house way" * banker.foul
        say(
            (f"Seat {banker.seat} {role}  ", "bold"),
            split_cards(banker.split),
            f"  {banker.split.back_name}{reset}",
        )
    say(
        ("Dealer  ", "bold"),
        split_cards(settled.dealer),
        f"  {settled.dealer.back_name}, by rule {settled.dealer.rule}",
    )
    if settled.automatic_push:
        say(f"Every main bet pushes, because {settled.push_reason}.")
    rows: list[list[Styled]] = []
    if settled.dealer_bet and settled.dealer_outcome and settled.dealer_net is not None:
        rows.append(
            [
                "Dealer",
                f"{dollars(settled.dealer_bet)} {_VERBS[settled.dealer_outcome]}",
                signed(settled.dealer_net),
            ]
        )
    for seat in settled.seats:
        if seat.bet is not None:
            foul, commission = (
                ", a foul" * seat.foul,
                f", less {dollars(seat.commission)} commission" * bool(seat.commission),
            )
            result = [
                *split_cards(seat.split),
                f"{foul}  {dollars(seat.bet)} {_VERBS[seat.outcome]}{commission}",
            ]
            rows += _rows(seat, result)
    if banker and settled.bank_won is not None:
        result = [
            f"the bank {'wins' if settled.bank_won >= 0 else 'loses'} {dollars(abs(settled.bank_won))} net"
        ]
        result += [", half of it this seat's"] * settled.co_bank
        rows += _rows(
            banker, [*result, f", less {dollars(banker.commission)} commission" * bool(banker.commission)]
        )
    say()
    table([*rows, [("House", "bold"), "", (signed(settled.house_net), "bold")]], "<<>", header=False)


def _rows(seat: SeatResult, result: Styled) -> list[list[Styled]]:
    rows: list[list[Styled]] = [[f"Seat {seat.seat}", result, signed(seat.main_net)]]
    for side in seat.side_bets:
        rows.append(
            ["", f"{side.title}, {dollars(side.bet)}: {side_words(side)}", signed(side.returned - side.bet)]
        )
        rows += [["", f"{side.title}: envy", signed(side.envy)]] if side.envy else []
    return rows + [["", ("in all", "dim"), signed(seat.net)]] * bool(seat.side_bets)
