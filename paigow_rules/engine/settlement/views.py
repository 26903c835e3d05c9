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
from .ledger import BANK, HOUSE, Ledger, Reason, Seats, clockwise, play
from .outcomes import OUTCOMES, SetHands, resolve

Comparison = Literal["player", "dealer", "copy"]
Party = int | Literal["house", "bank"]
"""A seat's number, the house, or a player's bank."""

_NOTHING = to_decimal(0)


@dataclass(frozen=True)
class SideResult:
    """`line` and `pays` are None where the bet lost. `capped` says that its cap, or the table's, cut its win.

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
    The `fee` was paid before the deal, and is in no other sum. A foul that the house way set again is shown
    as it was set again.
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
    fee: Decimal = _NOTHING


def refuse_foul(game: Game, player: SetHand) -> None:
    if game.foul == "refused" and player.is_foul:
        message = f"That split is a foul: {foul_words(game.named(player))}. Set the hand again."
        raise PaigowError("foul", message)


def push_words(game: Game, language: Language = ENGLISH, *, banked: bool = False) -> str | None:
    """When the main bet pushes automatically, by the dealer's hand or in a `banked` round the banker's."""
    when, holder = game.wager.push_when, game.banker if banked else game.opponent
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
    """The seat that banks a round, and the cents that the dealer bets against it.

    With no `stake` it covers every bet. `action` is the seat that is settled first.
    """

    seat: int
    dealer_bet: int = 0
    co_bank: bool = False
    stake: int | None = None
    action: int | None = None


@dataclass(frozen=True)
class SeatResult:
    """One settled seat. `net` is what it gains on all its bets, with envy and less its `fee`.

    `in_action` is how much of the main bet the bank's stake reached. The rest came back, whatever `outcome`
    the cards gave. A banker has none.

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
    fee: Decimal
    in_action: Decimal | None

    @property
    def came_back(self) -> Decimal:
        """The part of the main bet that the stake did not reach."""
        return to_decimal(to_cents(self.bet or _NOTHING) - to_cents(self.in_action or _NOTHING))

    @property
    def in_all(self) -> Decimal:
        """All that goes back to the seat, with its bets and envy. For a banker it is the `net`.

        A fee was paid before the deal, and takes nothing from what goes back.
        """
        bets = [] if self.bet is None else [self.bet, self.fee, *(side.bet for side in self.side_bets)]
        return to_decimal(sum(map(to_cents, [self.net, *bets])))


@dataclass(frozen=True)
class Transfer:
    """One payment on a `wager`, made at a `seat`. A bet that pushes is a transfer of nothing.

    A player's bank pays and collects the main bets, the dealer's at the banker's seat, and is then shared
    out. `bank_net` is what it holds after this transfer, or None if the house banks. `stake_left` is what
    remains of a stake that each bet uses up.
    """

    payer: Party
    payee: Party
    amount: Decimal
    reason: Reason
    wager: str
    seat: int
    bank_net: Decimal | None
    stake_left: Decimal | None

    def gain_of(self, party: Party) -> Decimal:
        """What one party gains by this transfer. A loss is negative."""
        cents = to_cents(self.amount)
        return to_decimal({self.payer: -cents, self.payee: cents}.get(party, 0))


@dataclass(frozen=True)
class Table:
    """A settled round. The seats' `net` and `house_net` add up to nothing.

    Where a player banks, `bank_won` is the whole bank's net win, and `dealer_outcome` is how any
    `dealer_bet` fared against it. `transfers` has every payment, in the order of paying. `action` is the
    seat that was settled first, where that is not the lowest. Where the house never banks, `dealer` is the
    player-dealer's hand.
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
    stake: Decimal | None
    action: int | None


def settle(game: Game, player: SetHand, dealer: SetHand, bets: Mapping[str, int]) -> Round:
    """Settle one seat against the house, or against a player-dealer whose stake covers the bet."""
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
        total_returned=to_decimal(sum(bets.values()) + to_cents(seat.net) + to_cents(seat.fee)),
        fee=seat.fee,
    )


def settle_table(
    game: Game, seats: Sequence[Seat], dealer: SetHand | None, bank: Bank | None = None
) -> Table:
    """Settle one round. The seats are paid in the order given, or clockwise from a bank's `action`.

    Against a player-dealer, the `dealer` has no hand.
    """
    banker = next((at for at, seat in enumerate(seats) if bank and seat.number == bank.seat), None)
    names = [MAIN, *(name for name in game.side_bets if any(name in seat.bets for seat in seats))]
    bets = {name: np.array([seat.bets.get(name, 0) for seat in seats]) for name in names}
    against = dealer
    if bank and banker is not None:
        bets[MAIN][banker], against = bank.dealer_bet, seats[banker].hand
        against = game.set_hand(against.cards) if against.is_foul else against
        dealer = against if game.is_card_room else dealer
    assert dealer and against
    rows, first = Seats.of_one_round(bets, banker, bool(bank and bank.co_bank)), None
    if bank and bank.stake is not None:
        rows = replace(rows, stake=np.full(len(seats), bank.stake))
    if bank and (bank.action is not None or game.is_card_room or game.wager.bank.has_stake):
        numbers = np.array([seat.number for seat in seats])
        rows = replace(rows, order=clockwise(numbers, bank.seat if bank.action is None else bank.action))
        first = next((seats[at].number for at in np.argsort(rows.place) if at != banker), None)
    cards = np.array([[seat.hand.cards, dealer.cards] for seat in seats], dtype=np.uint8).T
    results = play(game, rows, SetHands.of(game, cards[:, 0]), SetHands.of(game, cards[:, 1]))
    ledger = Ledger(game, rows, results.outcome, results.lines)

    def seat_result(at: int, seat: Seat) -> SeatResult:
        is_set_again = seat.hand.is_foul and (at == banker or game.foul == "house way")
        hand = game.set_hand(seat.hand.cards) if is_set_again else seat.hand
        bettor = dealer if at == banker else hand
        return SeatResult(
            seat.number,
            game.named(hand),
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
            front=whose_is_higher(bettor.front_strength, against.front_strength),
            back=whose_is_higher(bettor.back_strength, against.back_strength),
            fee=_dollars(ledger.fee, at),
            in_action=None if at == banker else _dollars(ledger.in_action, at),
        )

    pushed, dealer_bets = bool(results.automatic_push.any()), banker is not None and bets[MAIN][banker] > 0
    return Table(
        game.named(dealer),
        tuple(seat_result(at, seat) for at, seat in enumerate(seats)),
        house_net=_dollars(ledger.house_net, 0),
        automatic_push=pushed,
        push_reason=push_words(game, banked=bool(bank)) if pushed else None,
        banker=bank.seat if bank else None,
        co_bank=bool(rows.co_bank.any()),
        bank_won=_dollars(ledger.bank_won, banker) if bank else None,
        dealer_bet=_dollars(bets[MAIN], banker) if dealer_bets else None,
        dealer_outcome=OUTCOMES[results.outcome[banker]] if dealer_bets else None,
        dealer_net=_dollars(ledger.gained("dealer's bet"), banker) if dealer_bets else None,
        transfers=tuple(_transfers(game, ledger, [seat.number for seat in seats])),
        stake=to_decimal(bank.stake) if bank and bank.stake is not None else None,
        action=first,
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
    shared = side_bet.id in ledger.over_table_cap and ledger.over_table_cap[side_bet.id][row] > 0
    return SideResult(
        side_bet.id,
        side_bet.title,
        _dollars(bets, row),
        hit.name,
        hit.pays,
        capped=bool(shared) or side_bet.is_capped(number, int(bets[row])),
        returned=_dollars(bets + ledger.gained("bet", wager=side_bet.id), row),
        envy=_dollars(ledger.gained("envy", wager=side_bet.id), row),
        lines=tuple(line.name for line in hit.lines),
    )


def _transfers(game: Game, ledger: Ledger, numbers: list[int]) -> Iterator[Transfer]:
    parties: dict[int, Party] = {HOUSE: "house", BANK: "bank", **dict(enumerate(numbers))}
    held, columns = 0, [column.tolist() for column in ledger.transfers()]
    stakes = ledger.seats.stake if game.wager.bank.limit == "action" else None
    left = None if stakes is None else int(stakes[0])
    for _, row, payer, payee, cents, reason, wager in zip(*columns, strict=True):
        held += {payer: -cents, payee: cents}.get(BANK, 0)
        bank_net = to_decimal(held) if ledger.seats.banks.any() else None
        if left is not None and wager == MAIN and reason in ("bet", "dealer's bet"):
            left -= cents
        held_and_left = bank_net, None if left is None else to_decimal(left)
        yield Transfer(
            parties[payer], parties[payee], to_decimal(cents), reason, wager, numbers[row], *held_and_left
        )
