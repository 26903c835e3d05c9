"""Limits, pay and commission. Amounts are whole cents."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil, floor
from typing import Literal

from ..money import Amount, dollars, parse_cents
from ..problems import PaigowError

Outcome = Literal["win", "push", "lose"]
Rounding = Literal["up", "down", "nearest"]

MAIN = "main"
"""The id of the bet on the player's hand against the dealer's."""


@dataclass(frozen=True)
class Commission:
    rate: Fraction
    unit: int
    rounding: Rounding

    def on(self, winnings: int) -> int:
        units = self.rate * winnings / self.unit
        whole = {"up": ceil(units), "down": floor(units), "nearest": floor(units + Fraction(1, 2))}
        return min(whole[self.rounding] * self.unit, winnings)


@dataclass(frozen=True)
class Limits:
    """A table's limits for one shift. What is None stays as the ruleset has it."""

    minimum: Amount | None = None
    maximum: Amount | None = None
    step: Amount | None = None


@dataclass(frozen=True)
class Wager:
    minimum: int
    maximum: int
    step: int
    pays: Fraction
    commission: Commission | None

    def with_limits(self, limits: Limits) -> Wager:
        minimum, maximum, step = limits.minimum, limits.maximum, limits.step
        wager = replace(
            self,
            minimum=self.minimum if minimum is None else parse_cents(minimum, "The minimum"),
            maximum=self.maximum if maximum is None else parse_cents(maximum, "The maximum"),
            step=self.step if step is None else parse_cents(step, "The step"),
        )
        if not (wager.minimum and wager.step):
            raise PaigowError("bad-limits", "The minimum and the step must be more than $0.")
        if wager.minimum > wager.maximum:
            message = (
                f"The minimum, {dollars(wager.minimum)}, is above the maximum, {dollars(wager.maximum)}."
            )
            raise PaigowError("bad-limits", message)
        return wager

    def fault(self, bet: int) -> str | None:
        """Why a bet is outside the limits, if it is."""
        if bet < self.minimum:
            return f"A bet of {dollars(bet)} is below the minimum of {dollars(self.minimum)}."
        if bet > self.maximum:
            return f"A bet of {dollars(bet)} is above the maximum of {dollars(self.maximum)}."
        if bet % self.step:
            return f"A bet of {dollars(bet)} is not a multiple of the step, {dollars(self.step)}."
        return None

    def accept(self, bet: Amount) -> int:
        cents = parse_cents(bet, "The bet")
        if fault := self.fault(cents):
            raise PaigowError("bet-refused", fault)
        return cents

    def winnings(self, bet: int) -> int:
        """What a win pays before commission. A fraction of a cent is not paid."""
        return floor(self.pays * bet)

    def commission_on(self, winnings: int) -> int:
        return self.commission.on(winnings) if self.commission else 0

    def pay(self, bet: int, outcome: Outcome) -> tuple[int, int]:
        """The commission, and all that goes back to the player."""
        if outcome != "win":
            return 0, bet if outcome == "push" else 0
        winnings = self.winnings(bet)
        commission = self.commission_on(winnings)
        return commission, bet + winnings - commission

    @property
    def kept(self) -> Fraction:
        """The share of winnings that is left after unrounded commission."""
        return 1 - (self.commission.rate if self.commission else Fraction(0))
