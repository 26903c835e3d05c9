"""How to read and check a log, and the same in words for its report."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from ..engine.wager import ShiftLimits
from ..logs.columns import IGNORE, plain
from ..money import Amount, dollars, parse_cents
from ..problems import quote
from ..ruleset.versions import Moment, moment_of
from ..times import DateOrder, show_time
from .exhibits import Exhibit


@dataclass(frozen=True)
class AuditOptions:
    """How to read and check a log. `columns` maps a heading to a column's name.

    `exhibits` is given each round that has a fault. `every_round` turns screening off, for tests.
    """

    at: Moment = None
    limits: ShiftLimits = field(default_factory=ShiftLimits)
    date_order: DateOrder | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    encoding: str | None = None
    meters: Mapping[str, Amount] = field(default_factory=dict)
    every_round: bool = False
    exhibits: Callable[[Exhibit], None] | None = None

    def in_words(self) -> tuple[str, ...]:
        """A phrase for each option that was given."""
        amounts = {f"the shift's {name}": amount for name, amount in vars(self.limits).items()}
        amounts |= {f"the meter {name}": amount for name, amount in self.meters.items()}
        phrases = [
            f"{what} is {dollars(parse_cents(amount, what))}"
            for what, amount in amounts.items()
            if amount is not None
        ]
        if self.at is not None:
            phrases.append(f"a round with no time is taken to be at {show_time(moment_of(self.at))}")
        if self.date_order:
            phrases.append(f"dates are {self.date_order}")
        if self.encoding:
            phrases.append(f"the encoding is {self.encoding}")
        for heading, name in self.columns.items():
            reading = "left out" if plain(name) == IGNORE else f"read as {name}"
            phrases.append(f"the column {quote(heading)} is {reading}")
        return tuple(phrases)
