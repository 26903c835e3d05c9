"""Join neighbouring rows into rounds, and spread the cells that a round has only once over its seats."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import pairwise

from .account import Account
from .blocks import ALONE, BROKEN, DITTO, SHEET, Block
from .columns import DEALER_CARDS, OF_THE_ROUND
from .values import name_key

BATCH = 1 << 13
STARTS = "(starts)"
"""A column that is not empty in the first row of each round."""

BORROWS = "(borrows)"
"""A column that is not empty where only its place in the log says which dealer's hand a row faced."""

_ADDED = (ALONE, BORROWS, SHEET, STARTS)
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
    row, backs = len(block) - 1, block["dealer_back"]
    while row and (not block[STARTS][row] or backs[row] == backs[row - 1]):
        row -= 1
    return row


def _marked(block: Block, trust_order: bool) -> Block:
    if not trust_order:
        _without_dittoed_rounds(block)
    ids, fronts = block["round"], block["dealer_front"]
    each_its_own = len(set(ids)) == len(ids) and all(ids) if any(ids) else "seat" not in block.columns
    if each_its_own and all(fronts) and DITTO not in fronts:
        block.columns[STARTS] = ["y"] * len(block)
    else:
        block.columns[STARTS] = ["y" if starts else "" for starts in _starts(block, trust_order)]
    return block


def _without_dittoed_rounds(block: Block) -> None:
    """Empty the round's cells in each row that has a ditto mark for the dealer's cards."""
    rows = [row for name in DEALER_CARDS for row, cell in enumerate(block[name]) if cell == DITTO]
    for name in block.columns.keys() & OF_THE_ROUND:
        for row in rows:
            block[name][row] = ""


def _starts(block: Block, trust_order: bool) -> Iterator[bool]:
    names = ("round", "table", "time", "seat", *DEALER_CARDS, SHEET, BROKEN)
    own_id = own_table = own_time = own_dealer = ""
    own_sheet, seats = None, set[str]()
    for id_, table, time, seat, front, back, sheet, broken in zip(
        *(block[name] for name in names), strict=True
    ):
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
    fronts = block["dealer_front" if all(block[ALONE]) else "player_front"]
    shared = [cells for name, cells in block.columns.items() if name in OF_THE_ROUND]
    is_in_full = all(block[STARTS]) or all(all(cells) or not any(cells) for cells in shared)
    if is_in_full and all(fronts) and not any(DITTO in block[name] for name in DEALER_CARDS):
        return block
    block.columns[BORROWS] = [
        "y" if back == DITTO or not (back or number) else ""
        for back, number in zip(block["dealer_back"], block["round"], strict=True)
    ]
    of_a_hand = [cells for name, cells in block.columns.items() if name not in _NOT_A_HANDS]
    is_hand = list(map(any, zip(*of_a_hand, strict=True))) or [False] * len(block)
    starts = [row for row, starts in enumerate(block[STARTS]) if starts]
    kept: list[int] = []
    for rows in (range(*ends) for ends in pairwise([*starts, len(block)])):
        hands = [row for row in rows if is_hand[row]]
        others = [row for row in rows if not is_hand[row]]
        filled = {
            row: sum(bool(block.cell(n, row)) for n in block.columns if n not in _ADDED) for row in others
        }
        for deal in _deals(block, rows) if len(rows) > 1 else ():
            for cells in shared:
                spread(cells, deal)
        for row in others:
            if _is_spare(block, row, hands, filled[row]):
                is_remark = filled[row] <= 1 and not block.cell("seat", row)
                account.pass_over(
                    "remark" if is_remark else "no hand", block.cell(SHEET, row), block.lines[row]
                )
                _hand_on_notes(block, row, hands)
            else:
                hands.append(row)
        for row in hands:
            block.columns[STARTS][row] = "y" if row == min(hands) else ""
        kept += sorted(hands)
    return block.pick(kept) if len(kept) < len(block) else block


def _deals(block: Block, rows: range) -> Iterator[range]:
    """A row with another time and other dealer's cards may be a new round under the same number."""
    start = rows.start
    for row in rows[1:]:
        pairs = [(block.cell(name, start), block.cell(name, row)) for name in ("time", "dealer_back")]
        if all(first and own not in ("", DITTO, first) for first, own in pairs):
            yield range(start, row)
            start = row
    yield range(start, rows.stop)


def spread(cells: list[str], rows: range) -> None:
    """Copy the first cell that is filled, among some rows, into those that are not."""
    if first := next((cells[row] for row in rows if cells[row] not in ("", DITTO)), ""):
        for row in rows:
            if cells[row] in ("", DITTO):
                cells[row] = first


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
        notes, owner = block["notes"], max((hand for hand in hands if hand < row), default=hands[0])
        notes[owner] = f"{notes[owner]}\n{notes[row]}".strip()
