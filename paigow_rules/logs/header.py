"""Find the header among a sheet's first rows."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from ..problems import Message, PaigowError, Remedy, listing
from .columns import CARDS, DEALER_CARDS, IGNORE, Naming, found_words

HEADER_WITHIN = 100


@dataclass(frozen=True)
class Header:
    """`names` has the column of each heading, or None. `rows` is 2 where a row above groups the headings."""

    headings: list[str]
    names: list[str | None]
    rows: int = 1

    @property
    def width(self) -> int:
        return len(self.headings)


class HeaderSearch:
    """Tries each row in turn, and remembers the nearest miss."""

    def __init__(self, log: str, naming: Naming) -> None:
        self.log, self.naming = log, naming
        self.needed = DEALER_CARDS if naming.for_setting else CARDS
        self._nearest: tuple[tuple[int, int], str, list[str], list[str]] = ((0, 1), "", [], [])

    def attempt(self, cells: list[str], above: Sequence[str], where: str) -> Header | None:
        """`above` is the row before, which may say Player and Dealer over Low and High."""
        alone = Header(cells, self.naming.of(cells))
        tried = alone, self._grouped(cells, above)
        fitting = [header for header in tried if set(CARDS) <= set(header.names)]
        fitting += [header for header in tried if self.naming.is_dealer_alone(header.names)]
        if fitting:
            header = fitting[0]
            for name in header.names:
                if name and name != IGNORE and header.names.count(name) > 1:
                    raise PaigowError("bad-log", f"{where}: the header has two columns for '{name}'.")
            return header
        likeness = sum(name in self.naming.names for name in alone.names), sum(map(bool, cells))
        if likeness > self._nearest[0] and (likeness[0] or not self._nearest[1]):
            self._nearest = likeness, where, cells, [name for name in self.needed if name not in alone.names]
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
        (known, _), where, headings, missing = self._nearest
        if known:
            cause = f"{where}: the header lacks {listing(missing, 'and')}."
        else:
            cause = f"{self.log} has no header in its first {HEADER_WITHIN} rows. "
            cause += f"It needs the columns {listing(self.needed, 'and')}."
            if not where:
                return PaigowError("bad-log", cause)
            cause += f" The first full row is at {where}."
        remedy = Remedy("Say which is which", "--column", (f"Low={self.needed[0]}",))
        return PaigowError("bad-log", Message(f"{cause} {found_words(headings)}", remedy))
