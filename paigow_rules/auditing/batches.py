"""Whole rounds as they were played, in arrays: one round in dispute, or a batch read from a log."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import SupportsInt

import numpy as np

from ..cards import JOKER
from ..engine.hands import Array
from ..engine.settlement.ledger import HOUSE, clockwise
from ..logs.blocks import Block
from ..logs.columns import envy_column, side_columns
from ..logs.dealt import UNKNOWN, BadCell, Dealt
from ..logs.grouping import STARTS
from ..logs.round_times import Times
from ..logs.values import is_yes, seat_key
from ..problems import PaigowError, quote
from .findings import Fault

_CARD_BITS = np.array([1 << card if card <= JOKER else 0 for card in range(256)], dtype=np.int64)


def known(amount: SupportsInt) -> int | None:
    """An amount or an outcome from an array, or None if it is UNKNOWN."""
    number = int(amount)
    return None if number == UNKNOWN else number


def card_masks(cards: Array) -> Array:
    """A bit for each card of each hand. Cards that could not be read have none."""
    return np.asarray(np.bitwise_or.reduce(_CARD_BITS.take(cards), axis=0))


def _seat_number(text: str) -> int:
    return int(key) if re.fullmatch(r"[0-9]{1,2}", key := seat_key(text)) else UNKNOWN


def _first_seat(text: str) -> int:
    if (number := _seat_number(text)) == UNKNOWN:
        raise PaigowError("bad-value", f"The action {quote(text)} is not the number of a seat.")
    return number


class Played:
    """Rounds as they were played, with one row for each seat. `starts` marks the first row of each round.

    Cards have the shape (7, rows), front first. Arrays are by row unless they say otherwise, and hold UNKNOWN
    where nothing was recorded. `block`, `times` and `bad_cells` are empty for rounds that come from no log.
    """

    def __init__(self, player: Array, dealer: Array, bet: Array, starts: Array) -> None:
        self.player, self.dealer, self.bet = player, dealer, bet
        self.round = np.cumsum(starts) - 1
        self.edges: list[int] = [*np.flatnonzero(starts).tolist(), len(bet)]
        self.first = np.array(self.edges[:-1], dtype=int)
        """By round: its first row."""
        self.outcome = self.commission = self.dealer_bet = unknown = np.full(len(bet), UNKNOWN)
        self.fee = self.stake_of_bank = self.in_action = self.order = unknown
        """`order` is lower for a seat that was settled sooner."""
        self.co_bank = np.zeros(len(bet), dtype=bool)
        self.side_bets: dict[str, tuple[Array, Array]] = {}
        """The bets on each, and the amounts returned."""
        self.block, self.times = Block.of([], {}), Times(unknown)
        self.bad_cells: dict[int, list[BadCell]] = {}

        self.playable = np.ones(len(bet), dtype=bool)
        """Whether the cards, and the rules, are known well enough to say what was due."""
        self.partly_checked = np.zeros(len(bet), dtype=bool)
        self.has_unseen_envy, self.has_unlisted_bets = np.zeros((2, len(bet)), dtype=bool)
        """Whether a pay seems to include envy for a seat, or a side bet, that the log leaves out."""
        self.banker = np.full(len(bet), HOUSE)
        """The row of the seat that banks this row's round."""
        self.has_every_seat = np.ones(len(self.first), dtype=bool)
        """By round: false if one of its seats could not be read, or may be missing."""
        self.is_unsure = np.zeros(len(self.first), dtype=bool)
        """By round: true if it may also have rows that are another round's."""

    @property
    def banks(self) -> Array:
        return np.asarray(self.banker == np.arange(len(self.banker)))

    def rows_of(self, round_number: int) -> range:
        return range(self.edges[round_number], self.edges[round_number + 1])

    def seat_words(self, row: int) -> str:
        """How a message names the player of a row."""
        if self.banker[row] == row:
            return "the banker"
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


class Batch(Played):
    """Rounds read from a log, with the `faults` of the log itself that have been found in them so far."""

    def __init__(self, dealt: Dealt, times: Times, side_bets: Iterable[str]) -> None:
        super().__init__(
            dealt.player, dealt.dealer, dealt.money("bet", "The bet"), dealt.block.filled(STARTS)
        )
        self.dealt, self.block, self.times, self.bad_cells = dealt, dealt.block, times, dealt.bad_cells
        self.faults: list[Fault] = []
        self.setting_only = np.zeros(len(dealt), dtype=bool)
        """Whether a row has a dealer's hand that can be checked, and no player to settle with."""
        self.void, self.void_with_money = np.zeros((2, len(dealt)), dtype=bool)
        """Whether a hand was not played out; and whether it also shows money won or lost."""
        self.amounts: dict[str, Array] = {}
        """What each column of pay has, whatever that may mean."""
        self.outcome = dealt.outcomes()
        commission = dealt.money("commission", "The commission", signed=True)
        # A sheet may show commission as a deduction.
        self.commission = np.where(commission == UNKNOWN, UNKNOWN, abs(commission))
        self.dealer_bet = dealt.money("dealer_bet", "The dealer's bet")
        self.co_bank = dealt.values("co_bank", lambda text: is_yes(text, "The co-bank")) == 1
        fee = dealt.money("fee", "The fee", signed=True)
        self.fee = np.where(fee == UNKNOWN, UNKNOWN, abs(fee))
        self.stake_of_bank = dealt.money("stake", "The stake")
        self.in_action = dealt.money("in_action", "The amount in action")
        if "action" in self.block.columns:
            first = dealt.values("action", _first_seat)
            seats = dealt.values("seat", _seat_number)
            self.order = np.where((first == UNKNOWN) | (seats == UNKNOWN), UNKNOWN, clockwise(seats, first))
        self.side_bets = {
            name: (
                dealt.money(bet, f"The bet on {name}"),
                dealt.money(returned, f"The amount returned on {name}"),
            )
            for name in side_bets
            for bet, returned in [side_columns(name)]
            if bet in self.block.columns or returned in self.block.columns
        }
        self.envy = {
            name: dealt.money(envy_column(name), f"The envy on {name}")
            for name in self.side_bets
            if envy_column(name) in self.block.columns
        }
        """The envy that has a column of its own, until it is added to the amounts returned."""

    def set_apart_dealers_hands(self) -> None:
        """Keep the rows that have the dealer's hand alone out of the settling."""
        self.setting_only = self.playable & self.dealt.alone
        self.playable &= ~self.dealt.alone

    def set_aside(self, rows: range, fault: Fault | None = None) -> None:
        """Leave rows unchecked, and note the fault that is the reason."""
        self.playable[rows.start : rows.stop] = False
        self.faults += [fault] if fault else []
