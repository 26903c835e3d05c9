"""The table that is to be forecast: who sits at it, what they bet, and for how long."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from ..engine.side_bet import SideBet


@dataclass(frozen=True)
class SidePlay:
    """Each seat makes this bet, in cents, in a `share` of the rounds."""

    side_bet: SideBet
    bet: int
    share: Fraction


@dataclass(frozen=True)
class Plan:
    """Each seat draws its bet afresh in each round. `bets` has the chance of each, in cents.

    `bettors` are all the `seats` but a player-dealer's. With no `stake`, a player-dealer covers every bet.
    """

    seats: int
    bettors: int
    stake: int | None
    bets: dict[int, Fraction]
    side_bets: tuple[SidePlay, ...]
    rounds_an_hour: int
    shift_hours: int
    shifts_a_month: int
    seed: int

    @property
    def periods(self) -> dict[str, int]:
        """The rounds in each."""
        shift = self.rounds_an_hour * self.shift_hours
        return {"shift": shift, "month": shift * self.shifts_a_month}
