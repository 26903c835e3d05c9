"""One settled round in names and dollars, read off the ledger. One seat is a table of one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Literal

import numpy as np

from ...cards import parse_cards
from ...dsl.words import Wording
from ...language import ENGLISH, Language
from ...money import to_cents, to_decimal
from ...problems import PaigowError
from ..game import Game
from ..hands import Array
from ..side_bet import Hit, MeterShare, SideBet
from ..splits import SetHand, Split, foul_words
from ..wager import MAIN, Outcome
from .ledger import BANK, HOUSE, Ledger, Reason, Seats, play
from .outcomes import OUTCOMES, SetHands, resolve

Comparison = Literal["player", "dealer", "copy"]
Party = int | Literal["house", "bank"]
"""A seat's number, the house, or a player's bank."""


@dataclass(frozen=True)
class SideResult:
    """`line` and `pays` are None where the bet lost. `capped` says that the cap cut what it won.

    `envy` comes on top of `returned`. It is None where the other seats are not known. `lines` names each
    line that pays; where several add up, `line` and `pays` join them with plus signs.
    """

    id: str
    title: str
    bet: Decimal
    line: str | None
    pays: str | None
    capped: bool
    returned: Decimal
    envy: Decimal | None = None
    lines: tuple[str, ...] = ()

    @property
    def net(self) -> Decimal:
        """What the bet gains, without envy."""
        return to_decimal(to_cents(self.returned) - to_cents(self.bet))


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


def push_words(game: Game, holder: str = "dealer", language: Language = ENGLISH) -> str | None:
    """When the main bet pushes automatically."""
    when = game.wager.push_when
    return Wording(language, holder=holder).of(when) if when else None


def whose_is_higher(player: int, dealer: int) -> Comparison:
    return "copy" if player == dealer else "player" if player > dealer else "dealer"


@dataclass(frozen=True)
class Seat:
    """A seat to be settled, with the cents on each wager. A banker has no main bet."""

    number: int
    hand: SetHand
    bets: Mapping[str, int]


@dataclass(frozen=True)
class Bank:
    """The seat that banks a round, and the cents that the dealer bets against it."""

    seat: int
    dealer_bet: int = 0
    co_bank: bool = False


@dataclass(frozen=True)
class SeatResult:
    """One settled seat. `net` is what it gains on all its bets, envy included.

    `returned` is what goes back on the main bet. `front` and `back` say whose hand is higher, where "dealer"
    is whoever banks. For a banker they compare the dealer's hand with the bank's, `outcome` is that of the
    bank, and `returned` is the same as `main_net`.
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
    returned: Decimal
    front: Comparison
    back: Comparison

    @property
    def in_all(self) -> Decimal:
        """All that goes back to the seat, with its bets and envy. For a banker it is the `net`."""
        bets = [] if self.bet is None else [self.bet, *(side.bet for side in self.side_bets)]
        return to_decimal(sum(map(to_cents, [self.net, *bets])))


@dataclass(frozen=True)
class Transfer:
    """One payment on a `wager`, made at a `seat`. A bet that pushes is a transfer of nothing.

    A player's bank pays and collects the main bets, the dealer's at the banker's seat, and is then shared
    out. `bank_net` is what it holds after this transfer, or None if the house banks.
    """

    payer: Party
    payee: Party
    amount: Decimal
    reason: Reason
    wager: str
    seat: int
    bank_net: Decimal | None

    def gain_of(self, party: Party) -> Decimal:
        """What one party gains by this transfer. A loss is negative."""
        cents = to_cents(self.amount)
        return to_decimal({self.payer: -cents, self.payee: cents}.get(party, 0))


@dataclass(frozen=True)
class Table:
    """A settled round. The seats' `net` and `house_net` add up to nothing.

    Where a player banks, `bank_won` is the whole bank's net win, and `dealer_outcome` is how any
    `dealer_bet` fared against it. `transfers` has every payment, in the order of paying.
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
    transfers: tuple[Transfer, ...]


def settle(game: Game, player: SetHand, dealer: SetHand, bets: Mapping[str, int]) -> Round:
    """Settle one seat against the house."""
    table = settle_table(game, [Seat(1, player, bets)], dealer)
    (seat,) = table.seats
    side_bets = {side.id: replace(side, envy=None) for side in seat.side_bets}
    return Round(
        seat.split,
        table.dealer,
        seat.front,
        seat.back,
        seat.foul,
        seat.outcome,
        to_decimal(bets[MAIN]),
        seat.commission,
        seat.returned,
        table.automatic_push,
        table.push_reason,
        tuple(side_bets[name] for name in bets if name != MAIN),
        total_returned=to_decimal(sum(bets.values()) + to_cents(seat.net)),
    )


def settle_table(game: Game, seats: Sequence[Seat], dealer: SetHand, bank: Bank | None = None) -> Table:
    """Settle one round, paying the seats in the order given."""
    banker = next((at for at, seat in enumerate(seats) if bank and seat.number == bank.seat), None)
    names = [MAIN, *(name for name in game.side_bets if any(name in seat.bets for seat in seats))]
    bets = {name: np.array([seat.bets.get(name, 0) for seat in seats]) for name in names}
    against = dealer
    if bank and banker is not None:
        bets[MAIN][banker], against = bank.dealer_bet, seats[banker].hand
        against = game.set_hand(against.cards) if against.is_foul else against
    rows = Seats.of_one_round(bets, banker, bool(bank and bank.co_bank))
    cards = np.array([[seat.hand.cards, dealer.cards] for seat in seats], dtype=np.uint8).T
    results = play(game, rows, SetHands.of(game, cards[:, 0]), SetHands.of(game, cards[:, 1]))
    ledger = Ledger(game, rows, results.outcome, results.lines)

    def seat_result(at: int, seat: Seat) -> SeatResult:
        bettor = dealer if at == banker else seat.hand
        return SeatResult(
            seat.number,
            game.named(against if at == banker else seat.hand),
            seat.hand.is_foul,
            None if at == banker else _dollars(bets[MAIN], at),
            OUTCOMES[ledger.outcome[at]],
            _dollars(ledger.commission, at),
            _dollars(ledger.net(MAIN), at),
            tuple(
                _side_result(game.side_bets[name], int(lines[at]), ledger, at)
                for name, lines in results.lines.items()
                if bets[name][at]
            ),
            _dollars(ledger.net(), at),
            _dollars(ledger.returned(), at),
            *map(whose_is_higher, bettor.worth, against.worth),
        )

    pushed, dealer_bets = bool(results.automatic_push.any()), banker is not None and bets[MAIN][banker] > 0
    return Table(
        game.named(dealer),
        tuple(seat_result(at, seat) for at, seat in enumerate(seats)),
        house_net=_dollars(ledger.house_net, 0),
        automatic_push=pushed,
        push_reason=push_words(game, "banker" if bank else "dealer") if pushed else None,
        banker=bank.seat if bank else None,
        co_bank=bool(rows.co_bank.any()),
        bank_won=_dollars(ledger.bank_won, banker) if bank else None,
        dealer_bet=_dollars(bets[MAIN], banker) if dealer_bets else None,
        dealer_outcome=OUTCOMES[results.outcome[banker]] if dealer_bets else None,
        dealer_net=_dollars(ledger.gained("dealer's bet"), banker) if dealer_bets else None,
        transfers=tuple(_transfers(ledger, [seat.number for seat in seats])),
    )


def envied_lines(game: Game, table: Table, envier: int, wager: str) -> dict[int, Hit]:
    """The other seats whose hands earn a seat its envy on a side bet, each with the lines that earn it."""
    side_bet, others = game.side_bets[wager], [seat for seat in table.seats if seat.seat != envier]
    # Side bets look at the hand of whoever banks.
    bank = next((seat.split for seat in table.seats if seat.seat == table.banker), table.dealer)
    cards = np.array([[_cards_of(seat.split), _cards_of(bank)] for seat in others], dtype=np.uint8).T
    hits = resolve(game, SetHands.of(game, cards[:, 0]), SetHands.of(game, cards[:, 1]), [wager]).lines[wager]
    return {
        seat.seat: Hit(tuple(line for line in hit.lines if line.envy))
        for seat, hit in zip(others, map(side_bet.hit, hits.tolist()), strict=True)
        if hit.envy
    }


def _cards_of(split: Split) -> tuple[int, ...]:
    return parse_cards([*split.front, *split.back])


def meters_that_pay(game: Game, sides: Iterable[SideResult]) -> dict[str, int]:
    """The meters from which these bets win, each with its value in cents."""
    return {
        line.pays.meter: game.side_bets[side.id].meters[line.pays.meter]
        for side in sides
        for line in game.side_bets[side.id].lines
        if line.name in side.lines and isinstance(line.pays, MeterShare)
    }


def _dollars(cents: Array, row: int | None) -> Decimal:
    return to_decimal(int(cents[row]))


def _side_result(side_bet: SideBet, number: int, ledger: Ledger, row: int) -> SideResult:
    hit, bets = side_bet.hit(number), ledger.seats.bets[side_bet.id]
    return SideResult(
        side_bet.id,
        side_bet.title,
        _dollars(bets, row),
        hit.name,
        hit.pays,
        capped=side_bet.is_capped(number, int(bets[row])),
        returned=_dollars(bets + ledger.gained("bet", wager=side_bet.id), row),
        envy=_dollars(ledger.gained("envy", wager=side_bet.id), row),
        lines=tuple(line.name for line in hit.lines),
    )


def _transfers(ledger: Ledger, numbers: list[int]) -> Iterator[Transfer]:
    parties: dict[int, Party] = {HOUSE: "house", BANK: "bank", **dict(enumerate(numbers))}
    held, columns = 0, [column.tolist() for column in ledger.transfers()]
    for _, row, payer, payee, cents, reason, wager in zip(*columns, strict=True):
        held += {payer: -cents, payee: cents}.get(BANK, 0)
        bank_net = to_decimal(held) if ledger.seats.banks.any() else None
        yield Transfer(
            parties[payer], parties[payee], to_decimal(cents), reason, wager, numbers[row], bank_net
        )
