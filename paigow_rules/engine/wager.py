"""Limits, pay and commission. Amounts are whole cents."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from ..dsl.tree import WagerCondition
from ..money import Amount, dollars, parse_cents
from ..problems import PaigowError

Outcome = Literal["win", "push", "lose"]
Rounding = Literal["up", "down", "nearest"]

MAIN = "main"
"""The id of the bet on the player's hand against the dealer's."""

MOST_SEATS = 6
"""53 cards make seven hands, and one is the dealer's."""


@dataclass(frozen=True)
class Commission:
    rate: Fraction
    unit: int
    rounding: Rounding

    def on(self, winnings: int) -> int:
        units, over = self.rate.numerator * winnings, self.rate.denominator * self.unit
        extra = {"up": over - 1, "down": 0, "nearest": over // 2}[self.rounding]
        return min((units + extra) // over * self.unit, winnings)


@dataclass(frozen=True)
class ShiftLimits:
    """A table's limits for one shift. What is None stays as the ruleset has it."""

    minimum: Amount | None = None
    maximum: Amount | None = None
    step: Amount | None = None


@dataclass(frozen=True)
class BetLimits:
    minimum: int
    maximum: int
    step: int

    def for_shift(self, shift: ShiftLimits) -> BetLimits:
        minimum = self.minimum if shift.minimum is None else parse_cents(shift.minimum, "The minimum")
        maximum = self.maximum if shift.maximum is None else parse_cents(shift.maximum, "The maximum")
        step = self.step if shift.step is None else parse_cents(shift.step, "The step")
        if not (minimum and step):
            raise PaigowError("bad-limits", "The minimum and the step must be more than $0.")
        if minimum > maximum:
            message = f"The minimum, {dollars(minimum)}, is above the maximum, {dollars(maximum)}."
            raise PaigowError("bad-limits", message)
        return BetLimits(minimum, maximum, step)

    def allows(self, bet: int) -> bool:
        return self.minimum <= bet <= self.maximum and not bet % self.step

    def fault(self, bet: int, on: str = "") -> str | None:
        """Why a bet is outside the limits, if it is. `on` names a side bet."""
        if self.allows(bet):
            return None
        subject = f"A bet of {dollars(bet)}{on and f' on {on}'}"
        if bet < self.minimum:
            return f"{subject} is below the minimum of {dollars(self.minimum)}."
        if bet > self.maximum:
            return f"{subject} is above the maximum of {dollars(self.maximum)}."
        return f"{subject} is not a multiple of the step, {dollars(self.step)}."

    def accept(self, bet: Amount, on: str = "") -> int:
        cents = parse_cents(bet, f"The bet{on and f' on {on}'}")
        if fault := self.fault(cents, on):
            raise PaigowError("bet-refused", fault)
        return cents


@dataclass(frozen=True)
class Wager:
    """The main bet."""

    limits: BetLimits
    pays: Fraction
    commission: Commission | None
    push_when: WagerCondition | None

    def winnings(self, bet: int) -> int:
        """What a win pays before commission. A fraction of a cent is not paid."""
        return self.pays.numerator * bet // self.pays.denominator

    def commission_on(self, winnings: int) -> int:
        return self.commission.on(winnings) if self.commission else 0

    @property
    def kept(self) -> Fraction:
        """The share of winnings that is left after unrounded commission."""
        return 1 - (self.commission.rate if self.commission else Fraction(0))
