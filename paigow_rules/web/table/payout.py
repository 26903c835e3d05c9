"""A settled round as steps, in the order in which a dealer pays it. The page puts each into words."""

from __future__ import annotations

from collections.abc import Iterator
from decimal import Decimal

from ...cards import parse_cards
from ...engine.game import Game
from ...engine.settlement.views import SeatResult, Table, whose_is_higher
from ...engine.splits import Split
from ...money import to_decimal
from ...reports.json.common import split_json
from ...reports.json.rounds import side_result_json
from ...reports.json.text import Json


def payout(game: Game, table: Table) -> Json:
    """`bank` is the hand that all play against. A step's `bank_net` is what a player's bank has so far."""
    banker = next((seat for seat in table.seats if seat.seat == table.banker), None)
    against = banker.split if banker else table.dealer
    steps, running = [], to_decimal(0)

    def add(kind: str, split: Split, taken: Decimal, **facts: object) -> None:
        nonlocal running
        running -= taken
        bank_net = running if banker else None
        steps.append({"kind": kind, "split": split_json(split), "bank_net": bank_net} | facts)
        steps[-1] |= _compared(game, split, against)

    if table.dealer_net is not None:
        net = table.dealer_net
        add("dealer", table.dealer, net, bet=table.dealer_bet, outcome=table.dealer_outcome, net=net)
    for seat in table.seats:
        if seat is not banker:
            money = {"bet": seat.bet, "commission": seat.commission, "net": seat.main_net}
            facts = {"seat": seat.seat, "outcome": seat.outcome, "foul": seat.foul} | money
            add("seat", seat.split, seat.main_net + seat.commission, **facts)
            steps += _side_bets(seat)
    if banker:
        share = banker.main_net + banker.commission
        steps += [{"kind": "bank", "net": table.bank_won}, *[{"kind": "half", "net": share}] * table.co_bank]
        if game.wager.commission:
            steps.append(
                {"kind": "commission", "on": share, "commission": banker.commission, "net": banker.main_net}
            )
        steps += _side_bets(banker)
    return {"bank": split_json(against), "push_reason": table.push_reason, "steps": steps}


def _compared(game: Game, bettor: Split, bank: Split) -> Json:
    """As in a round's result, "player" stands for the bettor and "dealer" for the bank."""
    mine, theirs = (
        game.as_set(parse_cards(split.front), parse_cards(split.back)) for split in (bettor, bank)
    )
    return dict(zip(("front", "back"), map(whose_is_higher, mine.worth, theirs.worth), strict=True))


def _side_bets(seat: SeatResult) -> Iterator[Json]:
    for side in seat.side_bets:
        yield side_result_json(side) | {"kind": "side", "net": side.returned - side.bet}
        if side.envy:
            yield {"kind": "envy", "id": side.id, "title": side.title, "net": side.envy}
