"""Settle every seat of one round, against the dealer or a player who banks."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

import numpy as np

from ..money import to_decimal
from .banking import bank_result, envy_of, gain
from .game import Game
from .hands import Array
from .results import OUTCOMES, Results, SetHands, resolve
from .settling import SideResult, push_words, side_result
from .splits import SetHand, Split
from .wager import MAIN, Outcome


@dataclass(frozen=True)
class Seat:
    """A banker has no main bet."""

    number: int
    hand: SetHand
    bets: Mapping[str, int]


@dataclass(frozen=True)
class Bank:
    seat: int
    dealer_bet: int = 0
    co_bank: bool = False


@dataclass(frozen=True)
class SeatResult:
    """`net` is what the seat gains on all its bets, envy included.

    A banker's `outcome` is that of the bank.
    """

    seat: int
    split: Split
    foul: bool
    bet: Decimal | None
    outcome: Outcome
    commission: Decimal
    main_net: Decimal
    side_bets: tuple[SideResult, ...]
    net: Decimal


@dataclass(frozen=True)
class Table:
    """A settled round. The seats' `net` and `house_net` add up to nothing.

    Where a player banks, `bank_won` is the whole bank's net win, and `dealer_outcome` is how any
    `dealer_bet` fared against it.
    """

    dealer: Split
    seats: tuple[SeatResult, ...]
    house_net: Decimal
    automatic_push: bool
    push_reason: str | None
    banker: int | None
    co_bank: bool
    bank_won: Decimal | None
    dealer_bet: Decimal | None
    dealer_outcome: Outcome | None
    dealer_net: Decimal | None


def settle_table(game: Game, seats: Sequence[Seat], dealer: SetHand, bank: Bank | None = None) -> Table:
    """A banker's foul is set again by the house way."""
    banker = next((at for at, seat in enumerate(seats) if bank and seat.number == bank.seat), None)
    hands = [seat.hand for seat in seats]
    if banker is not None and hands[banker].is_foul:
        hands[banker] = game.set_hand(hands[banker].cards)
    names = dict.fromkeys([MAIN, *(name for seat in seats for name in seat.bets)])
    bets = {name: np.array([seat.bets.get(name, 0) for seat in seats]) for name in names}
    # The dealer's hand plays in the banker's place, while side bets there stay on the banker's own cards.
    playing = _stacked(game, [dealer if at == banker else hand for at, hand in enumerate(hands)])
    against = _stacked(game, [dealer if banker is None else hands[banker]])
    results = resolve(game, replace(playing, cards=_stacked(game, hands).cards), against, bets)

    main, stakes = results.payments[MAIN], bets[MAIN].tolist()
    outcomes = [OUTCOMES[outcome] for outcome in results.outcome]
    commissions, main_nets = list(main.commission), list(main.returned - stakes)
    house = sum(commissions) - sum(map(gain, [game.wager] * len(seats), stakes, outcomes))
    settled = Table(game.named(dealer), (), Decimal(), False, None, None, False, None, None, None, None)
    if bank and banker is not None:
        stakes[banker] = bank.dealer_bet
        won = bank_result(game.wager, zip(stakes, outcomes, strict=True), co_bank=bank.co_bank)
        dealer_net = gain(game.wager, bank.dealer_bet, outcomes[banker])
        house = sum(commissions) + won.commission + dealer_net + won.won - won.share
        settled = replace(settled, banker=bank.seat, co_bank=bank.co_bank, bank_won=to_decimal(won.won))
        if bank.dealer_bet:
            money = to_decimal(bank.dealer_bet), to_decimal(dealer_net)
            settled = replace(
                settled, dealer_bet=money[0], dealer_outcome=outcomes[banker], dealer_net=money[1]
            )
        outcomes[banker], commissions[banker], main_nets[banker] = won.outcome, won.commission, won.net

    side_bets, side_nets = _side_bets(game, seats, bets, results)
    pushed = bool(results.automatic_push.any())
    return replace(
        settled,
        seats=tuple(
            SeatResult(
                seat.number,
                game.named(hands[at]),
                seat.hand.is_foul,
                None if at == banker else to_decimal(stakes[at]),
                outcomes[at],
                to_decimal(commissions[at]),
                to_decimal(main_nets[at]),
                tuple(side_bets[at]),
                to_decimal(main_nets[at] + side_nets[at]),
            )
            for at, seat in enumerate(seats)
        ),
        house_net=to_decimal(house - sum(side_nets)),
        automatic_push=pushed,
        push_reason=push_words(game, "banker" if bank else "dealer") if pushed else None,
    )


def _stacked(game: Game, hands: Sequence[SetHand]) -> SetHands:
    return SetHands.of(game, np.array([hand.cards for hand in hands], dtype=np.uint8).T)


def _side_bets(
    game: Game, seats: Sequence[Seat], bets: Mapping[str, Array], results: Results
) -> tuple[list[list[SideResult]], list[int]]:
    """Each seat's side bets, and what it gains on them."""
    paid: list[list[SideResult]] = [[] for _ in seats]
    nets = [0] * len(seats)
    for name, side_bet in game.side_bets.items():
        if name not in bets:
            continue
        lines = results.payments[name].line
        envy = envy_of(side_bet, lines, bets[name], np.zeros(len(seats), dtype=int)).tolist()
        for at, (bet, line) in enumerate(zip(bets[name].tolist(), lines.tolist(), strict=True)):
            if bet:
                paid[at].append(replace(side_result(side_bet, bet, line), envy=to_decimal(envy[at])))
                nets[at] += side_bet.returned(line, bet) + envy[at] - bet
    return paid, nets
