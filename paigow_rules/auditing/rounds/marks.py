"""What a log's rows show of the round that they belong to, as arrays."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple
from zlib import crc32

import numpy as np

from ...engine.hands import Array
from ...logs.blocks import SHEET
from ...logs.dealt import UNKNOWN, Dealt
from ...logs.grouping import STARTS
from ...logs.round_times import Times
from ...times import time_of_day

DAY = 86400
LONGEST_ROUND = 30 * 60


class Marks(NamedTuple):
    """One entry for each run: a row, or neighbouring rows that are already known to be of one round.

    Names are hashes, and UNKNOWN where the log gives none. `cards` has a bit for each of the dealer's, or is
    0 if they can't be read, and `players` has one for each card of the run's seats.
    """

    rows: Array
    cards: Array
    players: Array
    number: Array
    table: Array
    dealer: Array
    seat: Array
    sheet: Array
    clock: Array
    """In seconds. Where the day is not known, a made-up one stands in for it."""
    has_day: Array
    has_time: Array
    is_alone: Array

    def take(self, runs: Array) -> Marks:
        return Marks(*(column[runs] for column in self))

    @property
    def numbered(self) -> Array:
        return np.asarray(self.number != UNKNOWN)

    @property
    def place(self) -> Array:
        """A key of the table, with the round's number and day, or else with its time."""
        when = np.where(self.numbered, key_of(self.number, self.clock // DAY), self.clock)
        return key_of(when, self.table, where=self.numbered | self.has_time)


def marks_of(dealt: Dealt, times: Times) -> Marks:
    block = dealt.block
    cards = dealt.dealer_bits * dealt.dealer_read
    clock, has_time = _clock(dealt, times)
    # Under one number, a row with other cards and a much later time starts another round.
    gap = (abs(np.diff(clock)) > LONGEST_ROUND) & (times.clock[1:] != UNKNOWN) & (times.clock[:-1] != UNKNOWN)
    firsts = np.flatnonzero(block.filled(STARTS) | np.append(False, gap & (cards[1:] != cards[:-1])))
    numbers = np.fromiter(map(hash, block["round"].tolist()), np.int64)
    return Marks(
        rows=np.diff(firsts, append=len(block)),
        cards=np.maximum.reduceat(cards, firsts),
        players=np.bitwise_or.reduceat(dealt.player_bits, firsts),
        number=np.where(block.filled("round"), numbers, UNKNOWN)[firsts],
        table=dealt.names("table")[firsts],
        dealer=dealt.names("dealer_id")[firsts],
        seat=dealt.names("seat")[firsts],
        sheet=dealt.names(SHEET)[firsts],
        clock=clock[firsts],
        has_day=times.clock[firsts] != UNKNOWN,
        has_time=has_time[firsts],
        is_alone=dealt.alone[firsts],
    )


def _clock(dealt: Dealt, times: Times) -> tuple[Array, Array]:
    """Each row's clock, and whether it has a time of day.

    A time with no date, or with one that could be read two ways, still shows which rows go together.
    """
    clock, has_time = times.clock.copy(), times.clock != UNKNOWN
    has_time[list(times.whole_day)] = False
    block, stand_in = dealt.block, cache(_stand_in)
    for row in np.flatnonzero((clock == UNKNOWN) & (block.filled("date") | block.filled("time"))).tolist():
        if row not in times.errors or times.errors[row].code == "ambiguous-date":
            clock[row], has_time[row] = stand_in(
                f"{block.cell('date', row)} {block.cell('time', row)}".strip()
            )
    return clock, has_time


def _stand_in(text: str) -> tuple[int, bool]:
    day, _, rest = ("", "", text) if time_of_day(text) else text.partition(" ")
    time = time_of_day(rest)
    start = crc32((day if time else text).encode(errors="replace")) * DAY
    return (start + int(time[0].total_seconds()), True) if time else (start, bool(rest))


def key_of(*parts: Array, where: Array | bool = True) -> Array:
    """For each run, one hash from several numbers. It is 0 except `where` the run has them all."""
    found = np.full(len(parts[0]), 0x1B873593CC9E2D51)
    for part in parts:
        found = (found ^ part) * 0x2545F4914F6CDD1D
        found ^= found >> 29
    return np.asarray(found * where)


def repeats(keys: Iterable[Array]) -> Array:
    """Each key that comes again in some arrays, as often as it does, in order."""
    found = np.concatenate([own[own != 0] for own in keys])
    found.sort()
    return np.asarray(found[1:][found[1:] == found[:-1]])
