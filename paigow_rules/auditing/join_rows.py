"""Bring together the rows of a round that stand apart, as when tables interleave or a round is repeated.

Rows with one round number at one table are one round if they are neighbours, or show the same dealer's cards,
or have the same time and dealer. Otherwise the number has only been used again.

A log is read in batches. If a round turns out to lie in several, the audit starts again, and this time
holds the rows of such rounds back until the end.
"""

from __future__ import annotations

from collections.abc import Hashable

import numpy as np

from ..engine.hands import Array
from ..logs.blocks import SHEET, Block
from ..logs.dealt import UNKNOWN, Dealt
from ..logs.grouping import STARTS
from ..logs.round_times import Times
from .batches import card_masks, filled

_LONGEST_ROUND = 30 * 60
_DAY = 86400
# A key is the hash of a round's number, with these low bits taken from its cards or its time.
_LOW_BITS = 20
_LOW_PRIME = (1 << _LOW_BITS) - 3


class RowJoiner:
    """Joins the rows of each round, block by block. Rounds with `held_numbers` wait until the end."""

    def __init__(self, held_numbers: Array | None = None) -> None:
        self._held_numbers = np.zeros(0, dtype=np.int64) if held_numbers is None else held_numbers
        self._held: list[Block] = []
        self._keys: list[Array] = []
        self._numbers_by_day: list[Array] = []

    def join(self, dealt: Dealt, times: Times) -> Block:
        """The block with each round's rows together. It is the same block if they were already."""
        block, starts = dealt.block, filled(dealt.block[STARTS])
        if not any(block["round"]):
            return block
        cards, clock = card_masks(dealt.dealer), times.clock
        gap = (abs(np.diff(clock)) > _LONGEST_ROUND) & (clock[1:] != UNKNOWN) & (clock[:-1] != UNKNOWN)
        firsts = np.flatnonzero(starts | np.append(False, gap & (cards[1:] != cards[:-1])))
        numbered = filled(block["round"])[firsts]
        numbers = _mixed(np.fromiter(map(hash, block["round"]), np.int64), dealt.names("table"))[firsts]
        held = numbered & np.isin(numbers >> _LOW_BITS, self._held_numbers)
        moments = clock[firsts] ^ _mixed(dealt.names(SHEET), dealt.names("dealer_id"))[firsts]
        timed = numbered & (clock[firsts] != UNKNOWN) & ~np.isin(firsts, list(times.whole_day))

        together = np.arange(len(firsts))
        if len(_repeats([numbers[numbered]])):
            known: dict[Hashable, int] = {}
            for at in np.flatnonzero(numbered).tolist():
                keys: list[Hashable] = [(numbers[at], "cards", cards[firsts[at]])]
                if timed[at]:
                    keys.append((numbers[at], moments[at]))
                together[at] = min(known.get(key, at) for key in keys)
                known |= dict.fromkeys(keys, together[at])
        new = numbered & ~held
        by_cards, by_time = (numbers ^ low % _LOW_PRIME for low in (cards[firsts], moments))
        keys_here = np.sort(np.concatenate([by_cards[new], by_time[new & timed]]))
        self._keys.append(keys_here[np.diff(keys_here, prepend=keys_here[:1] - 1) != 0])
        days = numbers ^ clock[firsts] // _DAY ^ dealt.names(SHEET)[firsts]
        self._numbers_by_day.append(days[new & (together == np.arange(len(firsts)))])

        if len(firsts) == starts.sum() and not held.any() and (together == np.arange(len(firsts))).all():
            return block
        sizes = np.diff(firsts, append=len(block))
        if held.any():
            self._held.append(block.pick(np.flatnonzero(np.repeat(held, sizes)).tolist()))
        owners, rows = np.repeat(together, sizes), np.flatnonzero(np.repeat(~held, sizes))
        rows = rows[np.argsort(owners[rows], kind="stable")]
        joined = block.pick(rows.tolist())
        joined.columns[STARTS] = np.where(np.diff(owners[rows], prepend=-1), "y", "").tolist()
        return joined

    def release(self) -> Block:
        """The rows that were held back, to be joined like any others."""
        self._held_numbers = self._held_numbers[:0]
        return Block.join(self._held)

    def scattered(self) -> Array:
        """The numbers to hold back, if the audit must start again."""
        return np.unique(_repeats(self._keys) >> _LOW_BITS)

    def numbers_used_again(self) -> int:
        """How many rounds have the number of an earlier one on the same day and sheet, but other cards."""
        return len(_repeats(self._numbers_by_day))


def _mixed(first: Array, second: Array) -> Array:
    """One hash from two."""
    return np.asarray(first * _LOW_PRIME + second)


def _repeats(parts: list[Array]) -> Array:
    keys = np.concatenate([np.zeros(0, dtype=np.int64), *parts])
    keys.sort()
    return np.asarray(keys[1:][keys[1:] == keys[:-1]])
