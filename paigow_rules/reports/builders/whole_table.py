"""A whole table, settled, in the order in which a dealer pays it."""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Decimal

from ...engine.game import Game
from ...engine.settlement.views import SeatResult, Table, Transfer
from ...engine.wager import MAIN
from ...money import dollars
from ...ruleset.loading import LoadedRuleset
from .. import blocks
from ..blocks import Facts, Paragraph, Report, Span, Text
from ..figures import VERBS, commission_words, main_bet_words, side_words, signed
from .parts import footer


def table_report(ruleset: LoadedRuleset, table: Table) -> Report:
    pushes = f"Every main bet pushes, because {table.push_reason}." if table.automatic_push else None
    house: list[Text] = [Span("House", "strong"), "", Span(signed(table.house_net), "strong")]
    payments = blocks.Table(["", "In the order of paying", "Net"], [*_rows(ruleset.game, table), house], "<<")
    return Report([_bank(ruleset.game, table), Paragraph(pushes), payments, footer(ruleset.identity)])


def _bank(game: Game, table: Table) -> Facts:
    facts: list[tuple[str, Text]] = []
    if banker := next((seat for seat in table.seats if seat.seat == table.banker), None):
        role = "co-banks with the house" if table.co_bank else "banks"
        foul = ". It was a foul, and is set again by the house way" if banker.foul else ""
        facts.append((f"Seat {banker.seat} {role}", [banker.split, foul]))
    if not game.is_card_room:
        facts.append(("Dealer", [table.dealer, f", by rule {table.dealer.rule}"]))
    facts.append(("Stake", dollars(table.stake) if table.stake else None))
    facts.append(("Settled first", f"Seat {table.action}" if table.action else None))
    return Facts(facts)


def _rows(game: Game, table: Table) -> Iterator[list[Text]]:
    """A row for each bet, where its first transfer comes. A seat with more has its total at its end."""
    seats = {seat.seat: seat for seat in table.seats}
    firsts: dict[tuple[int, str, str], Transfer] = {}
    for paid in (paid for paid in table.transfers if paid.reason != "fee"):
        apart = paid.reason if paid.reason in ("dealer's bet", "envy") else ""
        firsts.setdefault((paid.seat, paid.wager, apart), paid)
    lasts = {paid.seat: paid for paid in firsts.values()}
    for paid in firsts.values():
        seat = seats[paid.seat]
        if paid.reason == "dealer's bet" and table.dealer_bet and table.dealer_outcome:
            result = f"{dollars(table.dealer_bet)} {VERBS[table.dealer_outcome]}"
            yield ["Dealer", result, signed(paid.gain_of("house"))]
            continue
        words, net = _main_bet(game, table, seat, paid) if paid.wager == MAIN else _side_bet(seat, paid)
        yield [f"Seat {seat.seat}", words, signed(net)]
        if (seat.side_bets or seat.fee) and paid is lasts[seat.seat]:
            total = f"in all, less the fee of {dollars(seat.fee)}" if seat.fee else "in all"
            yield [f"Seat {seat.seat}", Span(total, "soft"), signed(seat.net)]


def _main_bet(game: Game, table: Table, seat: SeatResult, paid: Transfer) -> tuple[Text, Decimal]:
    if seat.bet is not None:
        foul = ", set again after a foul" if game.foul == "house way" else ", a foul"
        left = f"; {dollars(paid.stake_left)} of the stake is left" if paid.stake_left and paid.amount else ""
        return [seat.split, f"{foul if seat.foul else ''}: {main_bet_words(seat)}{left}"], seat.main_net
    won, half = table.bank_won or Decimal(), ", half of it this seat's" if table.co_bank else ""
    result = f"the bank {'wins' if won >= 0 else 'loses'} {dollars(abs(won))} net"
    return f"{result}{half}{commission_words(seat)}", seat.main_net


def _side_bet(seat: SeatResult, paid: Transfer) -> tuple[Text, Decimal]:
    side = next(side for side in seat.side_bets if side.id == paid.wager)
    words = ": envy" if paid.reason == "envy" else f", {dollars(side.bet)}: {side_words(side)}"
    return side.title + words, paid.gain_of(seat.seat)
