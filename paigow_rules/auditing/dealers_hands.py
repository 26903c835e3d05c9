"""The dealer's hands in a log, one for each round, and the rows that give none."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ..engine.hands import Array
from ..logs.account import Account
from ..logs.blocks import SHEET
from ..logs.columns import DEALER_CARDS, UNSURE
from ..logs.dealt import Dealt
from ..logs.grouping import STARTS
from ..logs.values import is_void_outcome, name_key
from ..problems import counted
from .attribute_costs import Spellings
from .rounds.join_rows import RowJoiner

_DISAGREE = "The rows of this round disagree about the dealer or the dealer's cards."


@dataclass(frozen=True)
class UnreadRow:
    """A row that is left out, and held against no dealer."""

    sheet: str | None
    line: int
    reason: str


class DealersHands:
    """Each hand has its `cards`, front first, the name of its dealer or None, and its sheet and line."""

    def __init__(self, joiner: RowJoiner) -> None:
        self.account = Account()
        self.dealers: list[str | None] = []
        self.places: list[tuple[str | None, int]] = []
        self.unread: list[UnreadRow] = []
        self._names, self._repeats = Spellings(), 0
        self._last: tuple[object, ...] = ()
        parts = [np.zeros((7, 0), dtype=np.uint8)]
        parts += [self._take(rounds.dealt) for rounds in joiner.read(self.account)]
        self.cards: Array = np.hstack(parts)
        if self._repeats:
            rows = counted(self._repeats, "row")
            note = f"{rows} repeated the dealer's hand of a round, which counts once."
            self.account.read_as[note] = None

    def _take(self, dealt: Dealt) -> Array:
        block, taken = dealt.block, []
        masks, fronts = dealt.dealer_bits.tolist(), dealt.dealer_front_bits.tolist()
        reasons = _unreadable(dealt)
        for ends in pairwise([*np.flatnonzero(block.filled(STARTS)).tolist(), len(block)]):
            rows = [row for row in range(*ends) if row not in reasons]
            said = {(masks[row], fronts[row], self._names.of(block.cell("dealer_id", row))) for row in rows}
            if len(said) > 1:
                reasons |= dict.fromkeys(rows, _DISAGREE)
            elif said:
                mask, front, dealer = said.pop()
                number, table = block.cell("round", rows[0]), name_key(block.cell("table", rows[0]))
                # With no round numbers, neighbours with the same seven cards are seats of one round.
                here = number, table, mask, front, dealer
                self._repeats += len(rows)
                if here != self._last:
                    self._last, self._repeats = here, self._repeats - 1
                    taken.append(rows[0])
                    self.dealers.append(dealer)
                    self.places.append((block.cell(SHEET, rows[0]) or None, block.lines[rows[0]]))
        self.unread += [
            UnreadRow(block.cell(SHEET, row) or None, block.lines[row], reasons[row])
            for row in sorted(reasons)
        ]
        return dealt.dealer[:, taken]


def _unreadable(dealt: Dealt) -> dict[int, str]:
    """The rows whose dealer's hand can't be trusted, each with the reason."""
    dealer = dealt.dealer_bits
    twice = (np.bitwise_count(dealer) != 7) | (dealt.player_read & (dealer & dealt.player_bits != 0))
    reasons = dict.fromkeys(np.flatnonzero(twice).tolist(), "One of the dealer's cards is in the row twice.")
    for row, cells in dealt.bad_cells.items():
        for bad in reversed(cells):
            if bad.column in DEALER_CARDS:
                reasons[row] = str(bad.error.message)
    for column in dealt.block.columns:
        if column in ("outcome", "status") or column.startswith(UNSURE):
            voids = np.flatnonzero(dealt.values(column, is_void_outcome) == 1)
            reasons |= dict.fromkeys(voids.tolist(), "The hand is void.")
    return reasons | dealt.broken
