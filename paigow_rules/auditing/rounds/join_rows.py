"""Read a log in blocks of whole rounds.

Most logs keep a round's rows together, and are read once. If a log turns out to be in another order, its
reader is told to start again, and this time the rows are sorted out first.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from ...engine.hands import Array
from ...logs.account import Account
from ...logs.blocks import Block
from ...logs.dealt import Dealt
from ...logs.grouping import BORROWS, STARTS, has_gaps, in_rounds, spread
from ...logs.log import Log
from ...logs.round_times import RoundTimes, Times
from ...problems import counted
from ...times import DateOrder
from .links import cards_and_time, rounds_of
from .marks import Marks, marks_of, repeats
from .scattered import LogIndex

_OUT_OF_ORDER = (
    "Rows that lack the dealer's cards don't fit the rounds that they stand under, so the log seems to have "
    "been sorted. Those that no round number or time leads to their round are not checked. Put the rows back "
    "in order, or fill in the dealer's cards on each."
)


class WholeRounds(NamedTuple):
    """A block in which each round's rows are together. The arrays are by row.

    `unsure` marks a round that may have too many rows or too few, and `may_lack_a_seat` one that may be the
    round of a row that could not be placed.
    """

    dealt: Dealt
    times: Times
    unsure: Array
    may_lack_a_seat: Array


class RowJoiner:
    """Joins a log's rows into rounds. Call `read` for as long as it says that you `must_read`."""

    def __init__(self, log: Log, order: DateOrder | None, progress: Callable[[float], None] | None) -> None:
        self.log, self.times, self._progress = log, RoundTimes(log, order), progress
        self._seen, self._has_read = _Reading(), False
        self._trusts_order = True
        self._has_lost_seats = False
        """Whether rows that can't be placed may be of any round, and not only of their neighbours'."""
        self._index: LogIndex | None = None
        """That of the last reading, if it found the rounds scattered."""

    def read(
        self, account: Account, prepare: Callable[[Block], None] = lambda block: None
    ) -> Iterator[WholeRounds]:
        """`prepare` may change each block's columns before they are read."""
        self._seen = seen = _Reading()
        neighbours = in_rounds(self.log.blocks(account), account, trust_order=self._trusts_order)
        blocks = self._with_progress(neighbours)
        for block in self._with_progress(self._index.in_whole_rounds(blocks)) if self._index else blocks:
            prepare(block)
            dealt, times = Dealt(block), self.times.of(block)
            marks = marks_of(dealt, times)
            seen.note(dealt, marks, may_be_scattered=self._index is None)
            if not seen.is_scattered:
                yield self._join(dealt, times, marks)

    def must_read(self) -> bool:
        seen = self._seen
        is_in_order = self._trusts_order and self._index is None and not seen.was_reordered
        if not self._has_read:
            self._has_read = True
        elif self._trusts_order and seen.borrowing > 1 and 3 * seen.misplaced >= seen.borrowing:
            self._trusts_order, self._index = False, None
        elif self._index is None and (seen.is_scattered or seen.runs.is_scattered()):
            self._index = seen.runs
        elif seen.has_strays and not self._has_lost_seats and not is_in_order:
            self._has_lost_seats = True
        else:
            return False
        return True

    def finish(self, account: Account) -> None:
        """Say what the last reading took for granted, or could not put together."""
        if not self._trusts_order:
            account.warn(_OUT_OF_ORDER)
        if again := len(repeats(self._seen.numbers)):
            rounds = counted(again, "round")
            account.warn(
                f"{rounds} had the number of an earlier one, with other cards, and stood on their own."
            )
        if twice := len(repeats(self._seen.deals)):
            account.warn(
                f"{counted(twice, 'round')} had the time, table and dealer's cards of an earlier one, under "
                "another number, and stood on their own. They may have been written down twice."
            )
        for doubt in self.times.doubts():
            account.warn(doubt)

    def _with_progress(self, blocks: Iterable[Block]) -> Iterator[Block]:
        for block in filter(None, blocks):
            yield block
            if self._progress:
                self._progress(self.log.progress)

    def _join(self, dealt: Dealt, times: Times, marks: Marks) -> WholeRounds:
        seen, block = self._seen, dealt.block
        first, unsure = rounds_of(marks, seen.rows)
        rounds = marks.take(np.flatnonzero(first == np.arange(len(first))))
        seen.numbers.append((rounds.place ^ rounds.sheet)[rounds.numbered])
        seen.deals.append(cards_and_time(rounds))
        owners, unsure = np.repeat(first, marks.rows), np.repeat(unsure, marks.rows)
        has_changed = bool((np.diff(first) < 0).any())
        if has_changed:
            order = np.argsort(owners, kind="stable")
            block, owners, unsure = block.pick(order), owners[order], unsure[order]
            seen.was_reordered = True
        starts = np.diff(owners, prepend=-1) != 0
        block.mark(STARTS, starts)
        if starts.sum() < len(first) and has_gaps(block):
            spread(block, starts)
            has_changed = True
        if has_changed:
            dealt, times = Dealt(block), self.times.of(block)
        strays = _strays(dealt, starts)
        seen.has_strays |= bool(strays.any())
        # In a log that is in order, a stray row can only be of the round above it or below it.
        beside = np.append(strays[1:], False) | np.append(False, strays[:-1])
        return WholeRounds(dealt, times, unsure, beside | self._has_lost_seats)


class _Reading:
    """What one reading of a log has shown of its order."""

    def __init__(self) -> None:
        self.runs = LogIndex()
        self.numbers: list[Array] = []
        """For each round that has one, a hash of its number, table, day and sheet."""
        self.deals: list[Array] = []
        """The same of its time, table and dealer's cards."""
        self.rows = self.borrowing = self.misplaced = 0
        self.is_scattered = self.was_reordered = self.has_strays = False

    def note(self, dealt: Dealt, marks: Marks, *, may_be_scattered: bool) -> None:
        self.rows += len(dealt)
        if BORROWS in dealt.block.columns:
            self._count_misplaced(dealt, marks)
        if may_be_scattered:
            self.runs.add(marks)
            # Looking now and then spares the checking of blocks that must be read again in any case.
            if not self.is_scattered and self.runs.blocks in (4, 16, 64):
                self.is_scattered = self.runs.is_scattered()

    def _count_misplaced(self, dealt: Dealt, marks: Marks) -> None:
        """Nine hands in ten have a card in common with another round's dealer or first seat."""
        borrows = dealt.block.filled(BORROWS) & dealt.player_read
        firsts = np.repeat(marks.rows.cumsum() - marks.rows, marks.rows)
        player, is_first = dealt.player_bits, firsts == np.arange(len(dealt))
        clashes = player & (dealt.dealer_bits | np.where(is_first, 0, player[firsts])) != 0
        has_no_round = ~dealt.block.filled("dealer_back") | (is_first & ~dealt.dealer_read)
        self.borrowing += int(borrows.sum())
        self.misplaced += int((borrows & (clashes | has_no_round)).sum())


def _strays(dealt: Dealt, starts: Array) -> Array:
    """The rows that may be a seat of another round, since nothing that can be read says which is theirs."""
    has_cards = np.logical_or.reduceat(dealt.dealer_read, np.flatnonzero(starts))[np.cumsum(starts) - 1]
    is_placed = has_cards | (dealt.block.filled("round") & dealt.block.filled("dealer_back"))
    strays = dealt.player_read & ~is_placed
    strays[list(dealt.broken)] = True
    return np.asarray(strays)
