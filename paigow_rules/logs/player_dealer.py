"""A card room's log, in which the hand that all play against is in the row of the seat that banks."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .blocks import BROKEN, Block
from .columns import DEALER_CARDS, PLAYER_CARDS
from .values import banker_key, is_void_outcome, seat_key

PLAYER_DEALER = "(player-dealer)"
"""A column that is not empty in a player-dealer's row, whose own cards are also in the dealer's columns."""

_CAME_BACK = re.compile(r"no action|(?:came|comes) back", re.IGNORECASE)


def with_player_dealers_hands(block: Block) -> Block:
    """The block with each player-dealer's hand in the dealer's columns too, by which rounds are known.

    "No action" beside bets that were played is a bet that the stake did not reach, and not a void.
    """
    if "banker" not in block.columns:
        return block
    for name in (*PLAYER_CARDS, *DEALER_CARDS, PLAYER_DEALER):
        block.writable(name)
    for rows in _neighbours(block):
        banker = next(filter(None, (banker_key(block.cell("banker", row)) for row in rows)), None)
        own = next((row for row in rows if seat_key(block.cell("seat", row)) == banker), None)
        if own is None:
            continue
        block[PLAYER_DEALER][own] = "y"
        for mine, theirs in zip(PLAYER_CARDS, DEALER_CARDS, strict=True):
            written = next(filter(None, (block[theirs][row] for row in rows)), "")
            block[mine][own] = block[mine][own] or written
            for row in rows:
                block[theirs][row] = block[theirs][row] or written or block[mine][own]
        outcomes = {row: block.cell("outcome", row) for row in rows if row != own}
        if any(cell and not is_void_outcome(cell) for cell in outcomes.values()):
            for row in (row for row, cell in outcomes.items() if _CAME_BACK.fullmatch(cell)):
                block.writable("outcome")[row] = "push"
    return block


def _neighbours(block: Block) -> Iterator[list[int]]:
    """Runs of rows with no seat twice, and no sign of another round."""
    rows: list[int] = []
    known: dict[str, str] = {}
    seats: set[str] = set()
    for row in range(len(block)):
        own = {name: cell for name in ("round", "table", "banker") if (cell := block.cell(name, row))}
        seat = seat_key(block.cell("seat", row))
        if seat in seats or any(known.get(name, cell) != cell for name, cell in own.items()):
            yield rows
            rows, known, seats = [], {}, set()
        if seat and not block.cell(BROKEN, row):
            rows.append(row)
            seats.add(seat)
        known |= own
    yield rows
