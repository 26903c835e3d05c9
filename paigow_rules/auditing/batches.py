"""Some whole rounds of a log, read into arrays, with the faults found in them so far."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np

from ..cards import JOKER
from ..engine.hands import Array
from ..logs.columns import side_columns
from ..logs.dealt import UNKNOWN, Dealt
from ..logs.grouping import STARTS
from ..logs.round_times import Times
from ..logs.values import is_yes
from .findings import Fault

HOUSE = -1

_CARD_BITS = np.array([1 << card if card <= JOKER else 0 for card in range(256)], dtype=np.int64)


def filled(cells: list[str]) -> Array:
    return np.ones(len(cells), dtype=bool) if all(cells) else np.array(list(map(bool, cells)))


def card_masks(cards: Array) -> Array:
    """A bit for each card of each hand. Cards that could not be read have none."""
    return np.asarray(np.bitwise_or.reduce(_CARD_BITS.take(cards), axis=0))


class Batch:
    """Arrays are by row, unless they say otherwise. An amount that is not known is UNKNOWN."""

    def __init__(self, dealt: Dealt, times: Times, side_bets: Iterable[str]) -> None:
        self.dealt, self.block, self.times = dealt, dealt.block, times
        starts = filled(self.block[STARTS])
        self.round = np.cumsum(starts) - 1
        self.edges: list[int] = [*np.flatnonzero(starts).tolist(), len(dealt)]
        self.first = np.array(self.edges[:-1], dtype=int)
        """By round: its first row."""

        self.bet = dealt.money("bet", "The bet")
        self.outcome = dealt.outcomes("outcome")
        commission = dealt.money("commission", "The commission", signed=True)
        # A sheet may show commission as a deduction.
        self.commission = np.where(commission == UNKNOWN, UNKNOWN, abs(commission))
        self.dealer_bet = dealt.money("dealer_bet", "The dealer's bet")
        self.co_bank = dealt.values("co_bank", lambda text: is_yes(text, "The co-bank")) == 1
        self.side_bets = {
            name: (
                dealt.money(bet, f"The bet on {name}"),
                dealt.money(returned, f"The amount returned on {name}"),
            )
            for name in side_bets
            for bet, returned in [side_columns(name)]
            if bet in self.block.columns or returned in self.block.columns
        }

        self.faults: list[Fault] = []
        self.playable = np.ones(len(dealt), dtype=bool)
        """Whether the cards, and the rules, are known well enough to say what was due."""
        self.partly_checked = np.zeros(len(dealt), dtype=bool)
        self.banker = np.full(len(dealt), HOUSE)
        """The row of the seat that banks this row's round."""
        self.has_every_seat = np.ones(len(self.first), dtype=bool)
        """By round: false if one of its seats could not be read."""

    @property
    def banks(self) -> Array:
        return np.asarray(self.banker == np.arange(len(self.banker)))

    def rows_of(self, round_number: int) -> range:
        return range(self.edges[round_number], self.edges[round_number + 1])

    def set_aside(self, rows: range, fault: Fault | None = None) -> None:
        self.playable[rows.start : rows.stop] = False
        self.faults += [fault] if fault else []

    def stake(self, rows: Iterable[int]) -> int | None:
        """All that these rows bet; None if no bet is known."""
        columns = [self.bet, *(bets for bets, _ in self.side_bets.values())]
        known = [int(column[row]) for row in rows for column in columns if column[row] != UNKNOWN]
        return sum(known) if known else None
