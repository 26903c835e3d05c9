"""Join neighbouring rows into rounds, and spread the cells that a round has only once over its seats."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from ..engine.hands import Array
from .account import Account, Reason
from .blocks import ALONE, BROKEN, DITTO, SHEET, Block
from .columns import DEALER_CARDS, OF_THE_ROUND
from .values import name_key

BATCH = 1 << 13
STARTS = "(starts)"
"""A column that is not empty in the first row of each round."""

BORROWS = "(borrows)"
"""A column that is not empty where only its place in the log says which dealer's hand a row faced."""

_ADDED = {ALONE, BORROWS, SHEET, STARTS}
_NOT_A_HANDS = {*OF_THE_ROUND, "seat", "status", "notes", *_ADDED}


def in_rounds(blocks: Iterable[Block], account: Account, *, trust_order: bool = True) -> Iterator[Block]:
    """Large blocks, in which each row should be a hand, and neighbours of one round are marked as such.

    Without `trust_order`, no row is taken into a round only because it stands under it.
    """
    waiting: list[Block] = []
    for block in blocks:
        waiting.append(block)
        if sum(map(len, waiting)) >= BATCH:
            batch = _marked(Block.join(waiting), trust_order)
            last = _start_of_last_round(batch) or len(batch)
            waiting = [batch.pick(slice(last, None))]
            yield _hands(batch.pick(slice(last)), account)
    if any(waiting):
        yield _hands(_marked(Block.join(waiting), trust_order), account)


def _start_of_last_round(block: Block) -> int:
    """The last round may go on in the next block, so it is kept for that."""
    backs = block["dealer_back"]
    return int(np.flatnonzero(block.filled(STARTS) & np.append(True, backs[1:] != backs[:-1]))[-1])


def _marked(block: Block, trust_order: bool) -> Block:
    if not trust_order:
        dittoed = _is_dittoed(block)
        for name in block.columns.keys() & OF_THE_ROUND:
            block[name][dittoed] = ""
    ids, has_id = block["round"], block.filled("round")
    differ = has_id.all() and (ids[1:] != ids[:-1]).all()
    each_its_own = differ if has_id.any() else "seat" not in block.columns
    if each_its_own and block.filled("dealer_front").all() and DITTO not in block["dealer_front"]:
        block.mark(STARTS, np.ones(len(block), dtype=bool))
    else:
        block.mark(STARTS, list(_starts(block, trust_order)))
    return block


def _is_dittoed(block: Block) -> Array:
    return np.asarray((block["dealer_front"] == DITTO) | (block["dealer_back"] == DITTO))


def _starts(block: Block, trust_order: bool) -> Iterator[bool]:
    names = ("round", "table", "time", "seat", *DEALER_CARDS, SHEET, BROKEN)
    own_id = own_table = own_time = own_dealer = ""
    own_sheet, seats = None, set[str]()
    for id_, table, time, seat, front, back, sheet, broken in block.rows(*names):
        dealer = f"{front}|{back}" if (front or back) and DITTO not in (front, back) else ""
        elsewhere = table and own_table and table != own_table and name_key(table) != name_key(own_table)
        if broken or elsewhere or sheet != own_sheet:
            goes_on = False
        elif DITTO in (front, back):
            goes_on = True
        elif id_:
            goes_on = id_ == own_id
        elif not trust_order:
            goes_on = False
        elif not dealer:
            goes_on = time in ("", own_time) or (bool(seat) and seat not in seats)
        elif not own_dealer:
            goes_on = bool(own_id)
        else:
            goes_on = bool(seat) and seat not in seats and dealer == own_dealer
        if not goes_on:
            own_id, own_table, own_time, own_dealer, own_sheet, seats = id_, table, time, dealer, sheet, set()
        own_table, own_time, own_dealer = own_table or table, own_time or time, own_dealer or dealer
        seats.add(seat)
        yield not goes_on


def _hands(block: Block, account: Account) -> Block:
    has_fronts = block.filled("dealer_front" if block.filled(ALONE).all() else "player_front").all()
    is_in_full = block.filled(STARTS).all() or not has_gaps(block)
    if is_in_full and has_fronts and not _is_dittoed(block).any():
        return block
    is_unplaced = ~(block.filled("dealer_back") | block.filled("round"))
    block.mark(BORROWS, is_unplaced | (block["dealer_back"] == DITTO))
    filled = np.sum([block.filled(name) for name in block.columns.keys() - _ADDED], axis=0)
    is_hand = np.any([block.filled(name) for name in {BROKEN, *block.columns} - _NOT_A_HANDS], axis=0)
    spread(block, np.array(list(_deals(block))))
    rounds, hands = np.cumsum(block.filled(STARTS)), defaultdict[int, list[int]](list)
    for row in np.argsort(~is_hand, kind="stable").tolist():
        if is_hand[row] or not _is_spare(block, row, hands[rounds[row]], filled[row]):
            is_hand[row] = True
            hands[rounds[row]].append(row)
        else:
            reason: Reason = "remark" if filled[row] <= 1 and not block.cell("seat", row) else "no hand"
            account.pass_over(reason, block.cell(SHEET, row), block.lines[row])
            _hand_on_notes(block, row, hands[rounds[row]])
    block = block.pick(is_hand)
    block.mark(STARTS, np.diff(rounds[is_hand], prepend=0) != 0)
    return block


def _deals(block: Block) -> Iterator[bool]:
    """Whether each row starts a deal. Under one number, another time with other dealer's cards may."""
    first: list[str] = []
    for starts, *own in block.rows(STARTS, "time", "dealer_back"):
        is_new = bool(starts) or all(a and b not in ("", DITTO, a) for a, b in zip(first, own, strict=True))
        first = own if is_new else first
        yield is_new


def has_gaps(block: Block) -> bool:
    """Whether a column that is about the whole round is filled in some rows, and not in others."""
    return any(0 < block.filled(name).sum() < len(block) for name in OF_THE_ROUND)


def spread(block: Block, starts: Array) -> None:
    """In each column that is about the whole round, copy a round's first filled cell into its gaps."""
    rows, rounds = np.arange(len(block)), np.cumsum(starts) - 1
    for name in block.columns.keys() & OF_THE_ROUND:
        is_gap = (block[name] == "") | (block[name] == DITTO)
        source = np.minimum.reduceat(np.where(is_gap, len(block), rows), rows[starts])[rounds]
        block.columns[name] = block[name][np.where(is_gap & (source < len(block)), source, rows)]


def _is_spare(block: Block, row: int, hands: list[int], filled: int) -> bool:
    """Whether a row with no hand says nothing that the round's hands don't.

    A round with no hands is a fault.
    """
    if hands:
        return all(block.cell(name, row) == block.cell(name, hands[0]) for name in DEALER_CARDS)
    return filled <= 1 and not any(block.cell(name, row) for name in DEALER_CARDS)


def _hand_on_notes(block: Block, row: int, hands: list[int]) -> None:
    """A note may run on into the rows below its hand."""
    if hands and block.cell("notes", row):
        notes, owner = block.writable("notes"), max((hand for hand in hands if hand < row), default=hands[0])
        notes[owner] = f"{notes[owner]}\n{notes[row]}".strip()
