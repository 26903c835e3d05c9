"""Settle one round, and put its result into names and dollars."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

import numpy as np

from ...dsl.tree import Dealer
from ...dsl.words import Wording
from ...money import to_decimal
from ...problems import PaigowError
from ..game import Game
from ..hands import Array
from ..side_bet import NO_LINE, SideBet
from ..splits import SetHand, Split, foul_words
from ..wager import MAIN, Outcome
from .charges import bank_result, envy_of, gain
from .outcomes import OUTCOMES, Results, SetHands, resolve

Comparison = Literal["player", "dealer", "copy"]


@dataclass(frozen=True)
class SideResult:
    """`line` and `pays` are None where the bet lost. `capped` says that the cap cut what it won.

    `envy` comes on top of `returned`. It is None where the other seats are not known.
    """

    id: str
    title: str
    bet: Decimal
    line: str | None
    pays: str | None
    capped: bool
    returned: Decimal
    envy: Decimal | None = None


@dataclass(frozen=True)
class Round:
    """A settled round. `front` and `back` say whose hand is higher; `returned` includes the bet.

    `bet`, `outcome` and `returned` are the main bet's. `push_reason` is why it pushed automatically.
    """

    player: Split
    dealer: Split
    front: Comparison
    back: Comparison
    foul: bool
    outcome: Outcome
    bet: Decimal
    commission: Decimal
    returned: Decimal
    automatic_push: bool
    push_reason: str | None
    side_bets: tuple[SideResult, ...]
    total_returned: Decimal


def refuse_foul(game: Game, player: SetHand) -> None:
    if game.foul == "refused" and player.is_foul:
        message = f"That split is a foul: {foul_words(game.named(player))}. Set the hand again."
        raise PaigowError("foul", message)


def settle(game: Game, player: SetHand, dealer: SetHand, bets: Mapping[str, int]) -> Round:
    mine, theirs = (SetHands.of(game, np.array([hand.cards], dtype=np.uint8).T) for hand in (player, dealer))
    results = resolve(game, mine, theirs, {wager: [cents] for wager, cents in bets.items()})
    main = results.payments[MAIN]
    return Round(
        game.named(player),
        game.named(dealer),
        front=whose_is_higher(player.front_strength, dealer.front_strength),
        back=whose_is_higher(player.back_strength, dealer.back_strength),
        foul=bool(results.foul[0]),
        outcome=OUTCOMES[results.outcome[0]],
        bet=to_decimal(bets[MAIN]),
        commission=to_decimal(main.commission[0]),
        returned=to_decimal(main.returned[0]),
        automatic_push=bool(results.automatic_push[0]),
        push_reason=push_words(game) if results.automatic_push[0] else None,
        side_bets=tuple(
            side_result(game.side_bets[name], bet, int(results.payments[name].line[0]))
            for name, bet in bets.items()
            if name != MAIN
        ),
        total_returned=to_decimal(sum(paid.returned[0] for paid in results.payments.values())),
    )


def push_words(game: Game, holder: str = "dealer") -> str | None:
    """When the main bet pushes automatically."""
    when = game.wager.push_when
    if isinstance(when, Dealer):
        return f"in the {holder}'s hand {Wording().of(when.part)}"
    return Wording().of(when) if when else None


def side_result(side_bet: SideBet, bet: int, index: int) -> SideResult:
    line = None if index == NO_LINE else side_bet.lines[index]
    return SideResult(
        side_bet.id,
        side_bet.title,
        to_decimal(bet),
        line.name if line else None,
        str(line.pays) if line else None,
        capped=bool(line and side_bet.cap and side_bet.prize(line.pays, bet) > side_bet.cap),
        returned=to_decimal(side_bet.returned(index, bet)),
    )


def whose_is_higher(player: int, dealer: int) -> Comparison:
    return "copy" if player == dealer else "player" if player > dealer else "dealer"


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
