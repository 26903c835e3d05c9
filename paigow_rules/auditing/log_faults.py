"""The faults of a log itself: what can't be read, impossible cards, and rows that disagree."""

from __future__ import annotations

import re
from collections.abc import Iterator

import numpy as np

from ..cards import check_one_deck, written
from ..logs.columns import CARDS, DEALER_CARDS, OF_THE_ROUND
from ..logs.dealt import UNKNOWN, BadCell
from ..logs.player_dealer import PLAYER_DEALER
from ..logs.values import banker_key, name_key, seat_key
from ..problems import PaigowError, prefixed, quote
from .batches import Batch
from .findings import Fault
from .voids import set_aside_voids

_ABOUT_THE_DEALER = {
    "dealer_id": "the dealer",
    "banker": "the banker",
    "fingerprint": "the rules",
    "action": "the first seat",
}
_PARTICULARS = re.compile(r"'[^']*'(?!\w)|: [\w ]+\.$|\d+")


def set_aside_unplayable(batch: Batch, *, every_round: bool = False) -> None:
    """Set aside the rows that can't be played. Only odd rounds get a close look, unless `every_round`."""
    set_aside_voids(batch)
    dealt, firsts = batch.dealt, batch.first[batch.round]
    player, dealer, front = dealt.player_bits * ~dealt.alone, dealt.dealer_bits, dealt.dealer_front_bits
    odd = ~((dealt.player_read | dealt.alone) & dealt.dealer_read)
    odd |= (dealer != dealer[firsts]) | (front != front[firsts])
    odd |= batch.void
    odd[[*dealt.broken, *dealt.bad_cells]] = True
    odd |= batch.dealer_bet != batch.dealer_bet[firsts]
    for name in _ABOUT_THE_DEALER if len(batch.first) < len(dealt) else ():
        odd |= batch.block[name] != batch.block[name][firsts]
    odd |= dealt.values("banker", lambda cell: bool(banker_key(cell))) == 1
    cards = np.bitwise_count(np.bitwise_or.reduceat(player | dealer, batch.first))
    hands = np.bincount(batch.round) + ~dealt.alone[batch.first]
    suspect = batch.in_any_row(odd) | (cards != 7 * hands)
    for number in np.flatnonzero(suspect | every_round).tolist():
        _check_round(batch, number)
    paid = np.any([batch.commission > 0, *(column != UNKNOWN for column in batch.amounts.values())], axis=0)
    for row in np.flatnonzero(paid & (batch.bet == UNKNOWN) & batch.playable & ~batch.banks).tolist():
        message = "It has an amount paid but no bet, so the pay can't be checked."
        batch.bad_cells[row].append(BadCell("bet", PaigowError("bad-amount", message)))


def set_aside_misread(batch: Batch) -> None:
    """Leave every round unchecked, with one fault in place of any others: the columns can't be trusted."""
    message = "The columns seem not to hold what their headings say, so the round is not checked."
    batch.bad_cells.clear()
    batch.faults.clear()
    batch.set_aside_all(np.ones(len(batch.first), dtype=bool), "misread-columns", message, message)


def note_unreadable_cells(batch: Batch) -> None:
    """One fault for each row with a cell that can't be read; once, for a cell that the whole round shares."""
    block, dealt = batch.block, batch.dealt
    for row, reason in dealt.broken.items():
        batch.faults.append(
            Fault(row, "unreadable-row", f"The row can't be read. {reason}", cause=_kind_of(reason))
        )
    for row, bad_cells in dealt.bad_cells.items():
        batch.partly_checked[row] = True
        first = batch.first[batch.round[row]]
        own = [
            bad
            for bad in bad_cells
            if row == first
            or bad.column not in OF_THE_ROUND
            or block.cell(bad.column, row) != block.cell(bad.column, first)
        ]
        if own and row not in dealt.broken:
            batch.faults.append(_unreadable(batch, row, own[0]))


def _unreadable(batch: Batch, row: int, bad: BadCell) -> Fault:
    message, of_the_round = bad.error.message, bad.column in OF_THE_ROUND
    if not any(batch.block.cell(column, row) for column in CARDS):
        message = "It has no cards."
    elif bad.error.code in ("card-count", "duplicate-card"):
        cause = (bad.column, "empty") if not batch.block.cell(bad.column, row) else None
        return Fault(row, "impossible-cards", message, of_the_round=of_the_round, cause=cause)
    cause = ("cards", bad.error.code) if bad.column in CARDS else (bad.column, _kind_of(message))
    message = prefixed("The row can't be read. ", message)
    return Fault(row, "unreadable-row", message, of_the_round=of_the_round, cause=cause)


def _kind_of(message: str) -> str:
    return _PARTICULARS.sub("", message)


def _check_round(batch: Batch, number: int) -> None:
    dealt, rows = batch.dealt, batch.rows_of(number)
    # One cell that can't be read casts doubt on its whole row: it may have slipped, or say that play stopped.
    seats = [row for row in rows if not (batch.void[row] or row in dealt.broken or row in dealt.bad_cells)]
    batch.has_every_seat[number] &= len(seats) == len(rows)
    batch.playable[rows.start : rows.stop] = [row in seats for row in rows]
    if not seats:
        return
    fault = _mismatch(batch, seats)
    if fault is None:
        seats = _without_repeats(batch, seats)
        fault = _shared_card(batch, seats) or _find_banker(batch, number, seats)
    if fault:
        batch.set_aside(number, fault)


def _mismatch(batch: Batch, seats: list[int]) -> Fault | None:
    """A fault if the rows of one round disagree about something that they share."""
    block, dealt, first = batch.block, batch.dealt, seats[0]

    def facts(row: int) -> Iterator[tuple[str, tuple[str, ...], object]]:
        """What a row says about its round, in which columns."""
        yield "the dealer's cards", DEALER_CARDS, (dealt.dealer_bits[row], dealt.dealer_front_bits[row])
        yield "the dealer's bet", ("dealer_bet",), batch.dealer_bet[row]
        yield "the stake", ("stake",), batch.stake_of_bank[row]
        for name, what in _ABOUT_THE_DEALER.items():
            yield what, (name,), (banker_key if name == "banker" else name_key)(block.cell(name, row))

    agreed = set(facts(first))
    for row in seats[1:]:
        for what, columns, _ in (fact for fact in facts(row) if fact not in agreed):
            old, new = (
                quote(" / ".join(block.cell(column, at) for column in columns)) for at in (first, row)
            )
            message = (
                f"The rows of this round disagree about {what}: {old} on line {block.lines[first]}, and "
                f"{new} here."
            )
            return Fault(row, "round-mismatch", f"{message} The round is not checked.", of_the_round=True)
    return None


def _without_repeats(batch: Batch, seats: list[int]) -> list[int]:
    """The seats, less each row that has the seat and all seven cards of an earlier one."""
    first: dict[tuple[str, int], int] = {}
    repeats = []
    for row in seats:
        key = seat_key(batch.block.cell("seat", row)), batch.dealt.player_bits[row]
        if first.setdefault(key, row) != row:
            repeats.append((row, first[key]))
            batch.playable[row] = False
    if repeats:
        (row, earlier), more = repeats[0], tuple(row for row, _ in repeats[1:])
        message = (
            f"This round is in the log already, with the same cards, on line {batch.block.lines[earlier]}. "
            "Either it was paid twice, or it was written down twice."
        )
        batch.faults.append(Fault(row, "repeated-round", message, of_the_round=bool(more), more_rows=more))
    return list(first.values())


def _shared_card(batch: Batch, seats: list[int]) -> Fault | None:
    """A fault if a card was dealt twice in one round."""
    dealer = batch.dealt.dealer[:, seats[0]].tolist()
    holders: dict[int, int] = {}
    for row in seats:
        player = [] if batch.dealt.alone[row] else batch.dealt.player[:, row].tolist()
        hands = {"player's front": player[:2], "player's back": player[2:]}
        if not (
            batch.block.cell(PLAYER_DEALER, row) and {*player[:2]} == {*dealer[:2]} and {*player} == {*dealer}
        ):
            hands |= {"dealer's front": dealer[:2], "dealer's back": dealer[2:]}
        try:
            check_one_deck({f"The {name}": cards for name, cards in hands.items()})
        except PaigowError as error:
            return Fault(row, "impossible-cards", error.message)
        if shared := [card for card in player if card in holders]:
            other = holders[shared[0]]
            cards = written(card for card in shared if holders[card] == other)
            message = (
                f"This seat and the one on line {batch.block.lines[other]} both have {cards}, in one round."
            )
            return Fault(row, "impossible-cards", f"{message} The deck has only one of each.")
        holders |= dict.fromkeys(player, row)
    return None


def _find_banker(batch: Batch, number: int, seats: list[int]) -> Fault | None:
    rows, cell = batch.rows_of(number), batch.block.cell("banker", seats[0])
    if batch.dealt.alone[seats[0]] or not (banker := banker_key(cell)):
        return None
    found = [row for row in seats if seat_key(batch.block.cell("seat", row)) == banker]
    if not found and any(batch.void[row] for row in rows):
        batch.set_aside(number)
        return None
    if len(found) != 1:
        message = f"The banker is {quote(cell)}, and the round does not have one readable row for that seat."
        return Fault(
            seats[0], "unreadable-row", f"{message} It is not checked.", of_the_round=True, cause="banker"
        )
    batch.banker[rows.start : rows.stop] = found[0]
    if len(seats) == 1 and batch.dealer_bet[found[0]] <= 0:
        # Nobody banks against an empty table, so the round's other rows are missing.
        batch.has_every_seat[number] = False
    return None
