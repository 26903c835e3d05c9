"""Find the header among a sheet's first rows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from ..problems import Message, PaigowError, Remedy, listing, quote
from .columns import CARDS, DEALER_CARDS, IGNORE, Naming, found_words, labels_of
from .values import is_cards

HEADER_WITHIN = 100
_WIDEST = 50


@dataclass(frozen=True)
class Header:
    """`names` has the column of each heading, or None.

    `rows` is 2 where a row above groups the headings, and 0 where a log starts with its first round.
    """

    headings: list[str]
    names: list[str | None]
    rows: int = 1

    @property
    def width(self) -> int:
        return len(self.headings)


def header_of(cells: list[str], naming: Naming) -> Header:
    """A row taken as the header. One that holds hands is a round, so its columns have no headings."""
    if sum(map(is_cards, cells[:_WIDEST])) < 2:
        return Header(cells, naming.of(cells))
    blank = [""] * len(cells)
    return Header(blank, naming.of(blank), rows=0)


class HeaderSearch:
    """Tries each row in turn, and remembers the nearest miss."""

    def __init__(self, log: str, naming: Naming) -> None:
        self.log, self.naming = log, naming
        self.needed = DEALER_CARDS if naming.for_setting else CARDS
        self._nearest: tuple[tuple[int, int], str, Header] = ((0, 1), "", Header([], []))
        self._first_round: tuple[str, list[str]] | None = None

    def attempt(self, cells: list[str], above: Sequence[str], where: str) -> Header | None:
        """`above` is the row before, which may say Player and Dealer over Low and High."""
        alone = header_of(cells, self.naming)
        if not alone.rows:
            self._first_round = self._first_round or (where, cells)
        elif sum(bool(cell.strip()) for cell in cells) < 2:
            return None
        tried = [alone, self._grouped(cells, above)] if alone.rows else [alone]
        fitting = [header for header in tried if set(CARDS) <= set(header.names)]
        fitting += [
            header for header in tried if {*self.naming.cards_needed(header.names)} <= {*header.names}
        ]
        if fitting:
            _refuse_twins(fitting[0], where)
            return fitting[0]
        likeness = sum(name in self.naming.names for name in alone.names), sum(map(bool, alone.headings))
        if likeness > self._nearest[0] and (likeness[0] or not self._nearest[1]):
            self._nearest = likeness, where, alone
        return None

    def _grouped(self, cells: list[str], above: Sequence[str]) -> Header:
        pairs = list(zip_longest(above, cells, fillvalue=""))
        headings, group, is_of_cards = [], "", False
        for upper, lower in pairs:
            if upper.strip():
                group, is_of_cards = upper.strip(), False
            name = self.naming.of([f"{group} {lower}"])[0] if lower.strip() else None
            is_of_cards |= name in CARDS
            # A Bet to the right of the Dealer's Low and High is not the dealer's bet.
            belongs = name and (name in CARDS or not is_of_cards)
            headings.append(f"{group} {lower}" if belongs else lower.strip() or upper)
        return Header(headings, self.naming.of(headings), rows=2)

    def failure(self) -> PaigowError:
        (known, _), where, header = self._nearest
        missing = [name for name in self.needed if name not in header.names]
        free = [
            label for label, name in zip(labels_of(header.headings), header.names, strict=True) if not name
        ]
        repeated = [label for label in free if label.endswith(" (2)")]
        example = (repeated or free or ["Low"])[0]
        no_header = f"{self.log} has no header in its first {HEADER_WITHIN} rows. "
        no_header += f"It needs the columns {listing(self.needed, 'and')}."
        if known:
            cause = f"{where}: the header lacks {listing(missing, 'and')}. {found_words(header.headings)}"
        elif self._first_round and not where:
            where, cells = self._first_round
            labels = zip(labels_of([""] * len(cells)), cells, strict=True)
            hands = [label for label, cell in labels if is_cards(cell)]
            cause, example = (
                f"{no_header} The row at {where} is a round, with cards in {listing(hands, 'and')}.",
                hands[0],
            )
        elif where:
            cause = f"{no_header} The first full row is at {where}. {found_words(header.headings)}"
        else:
            return PaigowError("bad-log", no_header)
        remedy = Remedy("Say which is which", "--column", (f"{example}={missing[0]}",))
        return PaigowError("bad-log", Message(cause, remedy))


def _refuse_twins(header: Header, where: str) -> None:
    """Refuse a header in which two columns stand for the same thing."""
    for name in header.names:
        if name and name != IGNORE and header.names.count(name) > 1:
            labels = zip(labels_of(header.headings), header.names, strict=True)
            first, second, *_ = (label for label, own in labels if own == name)
            cause = f"{where}: the header has two columns for '{name}': {quote(first)} and {quote(second)}."
            remedy = Remedy("Leave one out", "--column", (f"{second}={IGNORE}",))
            raise PaigowError("bad-log", Message(cause, remedy))
