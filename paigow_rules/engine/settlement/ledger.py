"""The ledger: whole rounds in, and out come their transfers of money, in the order of paying.

It works on arrays with one row for each seat of each round, and amounts are whole cents. `play` says how each
bet fared, and `Ledger` turns that into money. The steps are apart so that an audit can also ask what a round
would have paid with other outcomes.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..game import Game
from ..hands import Array, is_legal
from ..wager import MAIN
from . import charges
from .outcomes import PUSH, Results, SetHands, resolve

HOUSE, BANK, SEAT = -1, -2, -3
"""The parties to a transfer. BANK is a player's bank, and SEAT stands for the row's own seat."""

Reason = Literal["fee", "dealer's bet", "bet", "banker's share", "house's share", "commission", "envy"]


@dataclass(frozen=True)
class Seats:
    """Who sits in which round, and what they bet. A round's seats are paid in the order of their rows.

    `bets` has the cents on each wager. In a row that `banks`, the main bet is the dealer's, against that
    bank, `co_bank` says whether the house shares the bank, and `stake` is the most that it wins or loses.
    With no `stake`, every bank covers all its bets. `order` gives another order of paying, lowest first.
    """

    round: Array
    bets: Mapping[str, Array]
    banks: Array
    co_bank: Array
    stake: Array | None = None
    order: Array | None = None

    @staticmethod
    def of_one_round(bets: Mapping[str, Array], banker: int | None, co_bank: bool) -> Seats:
        """`banker` is the row that banks, if one does."""
        banks = np.arange(len(bets[MAIN])) == banker
        return Seats(np.zeros(len(banks), dtype=int), bets, banks, banks & co_bank)

    @cached_property
    def banker(self) -> Array:
        """The row that banks each row's round, or HOUSE."""
        by_round = np.full(self.round.max(initial=0) + 1, HOUSE)
        by_round[self.round[self.banks]] = np.flatnonzero(self.banks)
        return np.asarray(by_round[self.round])

    @cached_property
    def place(self) -> Array:
        """Each row's place in the order of paying, as a number that is lower for those paid sooner."""
        return np.arange(len(self.round)) if self.order is None else self.order

    def turns(self) -> Iterator[tuple[Array, Array]]:
        """The rows of the first bet against each player's bank, with their bankers; then the second, etc."""
        rows = np.lexsort((self.place, ~self.banks, self.round))
        rows = rows[self.banker[rows] != HOUSE]
        turn = np.arange(len(rows)) - np.searchsorted(self.round[rows], self.round[rows])
        for number in range(turn.max(initial=-1) + 1):
            yield rows[turn == number], self.banker[rows[turn == number]]

    def round_total(self, cents: Array) -> Array:
        """For each row, the sum over all the rows of its round."""
        by_round = np.zeros(self.round.max(initial=0) + 1, dtype=cents.dtype)
        np.add.at(by_round, self.round, cents)
        return np.asarray(by_round[self.round])


def clockwise(seats: Array, first: Array | int) -> Array:
    """An `order` for seats with these numbers, which starts at the seat `first` and goes round the table."""
    return np.asarray(seats + (seats < first) * (seats.max(initial=0) + 1))


def seat_by_dice(game: Game, banker: int, total: int) -> int:
    """The seat that the dice choose, counted clockwise with the banker's as 1. It may be empty."""
    return (banker + total - 2) % game.seats + 1


def seated(
    rounds: int, bets: Mapping[str, Array], *, banked: bool = False, stake: int | None = None
) -> Seats:
    """Rounds of equal size. The rows are the first seat of each, which may bank, then the second, etc."""
    rows = np.arange(len(bets[MAIN]))
    stakes = None if stake is None else np.full(len(rows), stake)
    return Seats(rows % rounds, bets, banked & (rows < rounds), np.zeros(len(rows), dtype=bool), stakes)


def play(game: Game, seats: Seats, player: SetHands, dealer: SetHands) -> Results:
    """How each row's bets fare, given its own hand and its round's dealer's.

    A banker changes places with the dealer: all play against the banker's hand, and in the banker's row the
    dealer's hand does. Side bets there stay on the banker's cards. A banker's foul is set by the house way,
    and so is a player's where the game says so.
    """
    if game.foul == "house way" and (fouls := ~is_legal(player.front, player.back)).any():
        assert player.cards is not None
        player = player.replaced(fouls, SetHands.by_house_way(game, player.cards))
    if seats.banks.any():
        bank = player.take(seats.banker)
        if (fouls := (seats.banker != HOUSE) & ~is_legal(bank.front, bank.back)).any():
            assert bank.cards is not None
            bank = bank.replaced(fouls, SetHands.by_house_way(game, bank.cards))
        bettor = replace(player.replaced(seats.banks, dealer), cards=player.replaced(seats.banks, bank).cards)
        player, dealer = bettor, dealer.replaced(seats.banker != HOUSE, bank)
    return resolve(game, player, dealer, side_bets=[name for name in seats.bets if name != MAIN])


class _Entry(NamedTuple):
    """One kind of transfer. In each row where it is `made`, `party` gains `cents` from `other`."""

    reason: Reason
    wager: str
    cents: Array
    made: Array
    party: int
    other: Array | int


class Transfers(NamedTuple):
    """Transfers in the order of paying, as columns. `row` is the seat at which each is made.

    `payer` and `payee` are a row, HOUSE or BANK. A bet that pushes is a transfer of nothing.
    """

    round: Array
    row: Array
    payer: Array
    payee: Array
    cents: Array
    reason: Array
    wager: Array


class Ledger:
    """The money of some rounds, given each row's main `outcome` and each side bet's hit, in `lines`."""

    def __init__(self, game: Game, seats: Seats, outcome: Array, lines: Mapping[str, Array]) -> None:
        self.seats, self.outcome = seats, outcome
        """In a banker's row, the outcome becomes that of the banker's share."""
        self.in_action = seats.bets[MAIN]
        """By row: how much of the main bet the bank's stake reached."""
        self.over_table_cap: dict[str, Array] = {}
        """By row, for each side bet: what the table's cap took off its win."""
        self._entries: list[_Entry] = []
        if game.wager.fees or game.wager.bank.fee:
            fees = charges.fees(game.wager, seats.bets[MAIN], seats.banks)
            self._post("fee", MAIN, -fees, fees != 0)
        self._post_main_bets(game)
        self._post_side_bets(game, lines)

    def _post_side_bets(self, game: Game, lines: Mapping[str, Array]) -> None:
        seats = self.seats
        gains = {
            n: charges.side_bet_gains(game.side_bets[n], seats.bets[n], line) for n, line in lines.items()
        }
        if game.table_cap and gains:
            won = seats.round_total(np.sum([np.maximum(gain, 0) for gain in gains.values()], axis=0))
            shares = {
                name: charges.within_table_cap(game.table_cap, gain, won) for name, gain in gains.items()
            }
            self.over_table_cap, gains = {name: gains[name] - shares[name] for name in gains}, shares
        for name, line in lines.items():
            side_bet, bets = game.side_bets[name], seats.bets[name]
            self._post("bet", name, gains[name], bets > 0)
            earned = charges.envy_earned(side_bet, line)
            envy = charges.envy_due(side_bet, bets, seats.round_total(earned) - earned)
            self._post("envy", name, envy, envy != 0)

    def _post_main_bets(self, game: Game) -> None:
        seats, banks, bets = self.seats, self.seats.banks, self.seats.bets[MAIN]
        gains = charges.main_gains(game.wager, bets, self.outcome)
        if game.wager.bank.has_stake and seats.stake is not None:
            paid, left = charges.within_stake(game.wager, gains, seats.stake, seats.turns())
            played = charges.in_action(game.wager, bets, gains, paid, left)
            self.in_action, gains = np.where(seats.banker == HOUSE, bets, played), paid
        self._post("bet", MAIN, gains, ~banks, other=np.where(seats.banker == HOUSE, HOUSE, BANK))
        if banks.any():
            won = -seats.round_total(gains)
            share = charges.bankers_share(won, seats.co_bank)
            self._post("dealer's bet", MAIN, gains, banks & (bets > 0), HOUSE, BANK)
            self._post("banker's share", MAIN, share, banks, SEAT, BANK)
            self._post("house's share", MAIN, won - share, banks & seats.co_bank, HOUSE, BANK)
            self.outcome = np.where(banks, PUSH + np.sign(share).astype(int), self.outcome)
        commission = charges.commission(game.wager, self.net(MAIN))
        waiver = game.wager.commission and game.wager.commission.waived_with
        if waiver and waiver in seats.bets:
            commission *= seats.bets[waiver] == 0
        self._post("commission", MAIN, -commission, commission != 0)

    def _post(
        self,
        reason: Reason,
        wager: str,
        cents: Array,
        made: Array,
        party: int = SEAT,
        other: Array | int = HOUSE,
    ) -> None:
        self._entries.append(_Entry(reason, wager, cents * made, made, party, other))

    def gained(self, *reasons: Reason, wager: str = MAIN) -> Array:
        """By row: what the transfers with these reasons give the seat, or the house on its own account."""
        return self._sum([e for e in self._entries if e.reason in reasons and e.wager == wager])

    def net(self, wager: str | None = None) -> Array:
        """By row: all that the seat gains on one wager, its fee aside; or on all of them, less the fee."""
        own = [entry for entry in self._entries if entry.party == SEAT]
        return self._sum([e for e in own if e.wager == wager and e.reason != "fee"] if wager else own)

    def _sum(self, entries: list[_Entry]) -> Array:
        return sum((entry.cents for entry in entries), np.zeros(len(self.outcome), dtype=np.int64))

    def returned(self, wager: str = MAIN) -> Array:
        """By row: all that goes back on a wager, with the bet and any envy. A banker has no main bet."""
        bets = self.seats.bets[wager]
        return np.asarray(self.net(wager) + (np.where(self.seats.banks, 0, bets) if wager == MAIN else bets))

    @property
    def commission(self) -> Array:
        return -self.gained("commission")

    @property
    def fee(self) -> Array:
        return -self.gained("fee")

    @property
    def bank_won(self) -> Array:
        """In a banker's row: the whole bank's net win, before commission."""
        return self.gained("banker's share", "house's share")

    @property
    def house_net(self) -> Array:
        """By row: what the house gains in that row's round."""
        return -self.seats.round_total(self.net())

    def transfers(self) -> Transfers:
        """In each round: the fees, then the dealer's bet, each seat in turn, and last the banker."""
        parts = []
        for reason, wager, cents, made, party, other in self._entries:
            rows = np.arange(len(made))
            turn = {"fee": -1, "dealer's bet": 0}.get(reason, np.where(self.seats.banks, 2, 1))
            own = rows if party == SEAT else party
            payer, payee = np.where(cents < 0, own, other), np.where(cents < 0, other, own)
            columns = np.broadcast_arrays(
                turn, self.seats.round, rows, payer, payee, abs(cents), reason, wager
            )
            parts.append([column[made] for column in columns])
        turns, rounds, rows, *others = map(np.concatenate, zip(*parts, strict=True))
        order = np.lexsort((self.seats.place[rows], turns, rounds))
        return Transfers(*(column[order] for column in (rounds, rows, *others)))


def lone_bets(game: Game, bets: ArrayLike, outcome: ArrayLike, *, banked: bool = False) -> Ledger:
    """Rounds of one main bet each: a player's against the house, or the dealer's against a player's bank."""
    bets, outcome = np.broadcast_arrays(bets, outcome)
    return Ledger(game, seated(len(bets), {MAIN: bets}, banked=banked), outcome, {})
