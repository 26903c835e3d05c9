"""A batch of a log's whole rounds, in arrays."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import SupportsInt

import numpy as np

from ..engine.game import Game
from ..engine.hands import Array
from ..engine.settlement.ledger import HOUSE, clockwise
from ..logs.columns import PAYS, UNSURE, envy_column, side_columns
from ..logs.dealt import UNKNOWN, Dealt
from ..logs.grouping import STARTS
from ..logs.player_dealer import PLAYER_DEALER
from ..logs.round_times import Times
from ..logs.values import is_yes, seat_key, signed_cents
from ..problems import PaigowError, quote
from .findings import Fault

_PAY_LABELS = {"returned": "The amount returned", "net": "The net", "winnings": "The winnings"}


def known(amount: SupportsInt) -> int | None:
    """An amount or an outcome from an array, or None if it is UNKNOWN."""
    number = int(amount)
    return None if number == UNKNOWN else number


def _seat_number(text: str) -> int:
    return int(key) if re.fullmatch(r"[0-9]{1,2}", key := seat_key(text)) else UNKNOWN


def _first_seat(text: str) -> int:
    if (number := _seat_number(text)) == UNKNOWN:
        raise PaigowError("bad-value", f"The action {quote(text)} is not the number of a seat.")
    return number


class Batch:
    """Rounds as a log has them, one row a seat, with the `faults` of the log itself that are found so far.

    Cards have the shape (7, rows), front first. Arrays are by row unless they say otherwise, and hold UNKNOWN
    where nothing was recorded.
    """

    def __init__(self, dealt: Dealt, times: Times, games: Iterable[Game]) -> None:
        self.dealt, self.block, self.times, self.bad_cells = dealt, dealt.block, times, dealt.bad_cells
        self.player, self.dealer = dealt.player, dealt.dealer
        starts, size = self.block.filled(STARTS), len(dealt)
        self.round = np.cumsum(starts) - 1
        self.first = np.flatnonzero(starts)
        """By round: its first row."""
        self.edges: list[int] = [*self.first.tolist(), size]
        self._read_cells(dealt, [name for game in games for name in game.side_bets])

        self.faults: list[Fault] = []
        self.playable = np.ones(size, dtype=bool)
        """Whether the cards, and the rules, are known well enough to say what was due."""
        self.partly_checked = np.zeros(size, dtype=bool)
        self.excused: dict[str, set[int]] = defaultdict(set)
        """The rows whose pay may be right after all, by what the log would then have left out."""
        self.setting_only = np.zeros(size, dtype=bool)
        """Whether a row has a dealer's hand that can be checked, and no player to settle with."""
        self.void, self.void_with_money = np.zeros((2, size), dtype=bool)
        """Whether a hand was not played out; and whether it also shows money won or lost."""
        self.banker = np.full(size, HOUSE)
        """The row of the seat that banks this row's round."""
        self.has_every_seat = np.ones(len(self.first), dtype=bool)
        """By round: false if one of its seats could not be read, or may be missing."""
        self.is_unsure = np.zeros(len(self.first), dtype=bool)
        """By round: true if it may also have rows that are another round's."""

    def _read_cells(self, dealt: Dealt, side_bets: Iterable[str]) -> None:
        columns = self.block.columns
        self.bet, self.outcome = dealt.money("bet", "The bet"), dealt.outcomes()
        # A sheet may show a commission or a fee as a deduction.
        self.commission = dealt.values("commission", lambda text: abs(signed_cents(text, "The commission")))
        self.dealer_bet = dealt.money("dealer_bet", "The dealer's bet")
        self.co_bank = dealt.values("co_bank", lambda text: is_yes(text, "The co-bank")) == 1
        self.fee = dealt.values("fee", lambda text: abs(signed_cents(text, "The fee")))
        self.stake_of_bank = dealt.money("stake", "The stake")
        self.in_action = dealt.money("in_action", "The amount in action")
        first, seats = dealt.values("action", _first_seat), dealt.values("seat", _seat_number)
        self.order = np.where((first == UNKNOWN) | (seats == UNKNOWN), UNKNOWN, clockwise(seats, first))
        """Lower for a seat that was settled sooner."""
        self.side_bets = {
            name: (
                dealt.money(bet, f"The bet on {name}"),
                dealt.money(returned, f"The amount returned on {name}"),
            )
            for name in dict.fromkeys(side_bets)
            for bet, returned in [side_columns(name)]
            if bet in columns or returned in columns
        }
        """The bets on each, and the amounts returned."""
        self.envy = {
            name: dealt.money(envy_column(name), f"The envy on {name}")
            for name in self.side_bets
            if envy_column(name) in columns
        }
        """The envy that has a column of its own, until it is added to the amounts returned."""
        self.amounts = {
            name: dealt.money(name, _PAY_LABELS.get(name, "The amount paid"), signed=True)
            for name in columns
            if name in PAYS or name.startswith(UNSURE)
        }
        """What each column of pay has, whatever that may mean."""

    @property
    def banks(self) -> Array:
        return np.asarray(self.banker == np.arange(len(self.banker)))

    def rows_of(self, round_number: int) -> range:
        return range(self.edges[round_number], self.edges[round_number + 1])

    def in_any_row(self, rows: Array) -> Array:
        """By round: whether it has any of the marked rows."""
        return np.logical_or.reduceat(rows, self.first)

    def seat_words(self, row: int) -> str:
        """How a message names the player of a row."""
        if self.banker[row] == row:
            return "the player-dealer" if PLAYER_DEALER in self.block.columns else "the banker"
        if len(self.rows_of(self.round[row])) == 1:
            return "the player"
        seat = self.block.cell("seat", row)
        if seat_key(seat).isdecimal():
            return f"seat {seat_key(seat)}"
        return seat or f"the player on line {self.block.lines[row]}"

    def stake(self, rows: Iterable[int]) -> int | None:
        """All that these rows bet; None if no bet is known."""
        columns = [self.bet, *(bets for bets, _ in self.side_bets.values())]
        known = [int(column[row]) for row in rows for column in columns if column[row] != UNKNOWN]
        return sum(known) if known else None

    def excuse(self, row: int, reason: str) -> None:
        self.partly_checked[row] = True
        self.excused[reason].add(row)

    def set_apart_dealers_hands(self) -> None:
        """Keep the rows that have the dealer's hand alone out of the settling."""
        self.setting_only = self.playable & self.dealt.alone
        self.playable &= ~self.dealt.alone

    def set_aside(self, number: int, fault: Fault | None = None) -> None:
        """Leave a round unchecked, and note the fault that is the reason."""
        self.playable[self.edges[number] : self.edges[number + 1]] = False
        self.faults += [fault] if fault else []

    def set_aside_all(self, rounds: Array, code: str, message: str, cause: Hashable) -> None:
        """The same for all the marked rounds, which have one fault."""
        self.playable &= ~rounds[self.round]
        rows = self.first[rounds].tolist()
        self.faults += [Fault(row, code, message, of_the_round=True, cause=cause) for row in rows]
