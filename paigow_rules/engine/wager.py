"""Limits, pay, commission and fees. Amounts are whole cents."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from ..dsl.tree import WagerCondition
from ..money import Amount, dollars, parse_cents
from ..problems import PaigowError

Outcome = Literal["win", "push", "lose"]
Rounding = Literal["up", "down", "nearest"]

MAIN = "main"
"""The id of the bet on the player's hand against the dealer's."""

MOST_HANDS = 7
"""53 cards make seven hands. One is the dealer's, unless the house never banks."""
MOST_SEATS = MOST_HANDS - 1


@dataclass(frozen=True)
class Commission:
    """What the house keeps of a win. A player who makes the side bet `waived_with` pays none."""

    rate: Fraction
    unit: int
    rounding: Rounding
    waived_with: str | None = None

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
class BankRules:
    """How a player's stake limits the bank, and the `fee` for banking one round."""

    limit: Literal["action", "net", "none"] = "none"
    fee: int = 0

    @property
    def has_stake(self) -> bool:
        return self.limit != "none"


@dataclass(frozen=True)
class Wager:
    """The main bet. `fees` has each size of bet at which the fee changes, in order, with its fee."""

    limits: BetLimits
    pays: Fraction
    commission: Commission | None
    push_when: WagerCondition | None
    fees: tuple[tuple[int, int], ...] = ()
    bank: BankRules = BankRules()

    def fee_on(self, bet: int) -> int:
        return next((fee for least, fee in reversed(self.fees) if bet >= least), 0)

    @property
    def bets_by_fee(self) -> list[int]:
        """The smallest bet that the table takes at each fee."""
        step = self.limits.step
        sizes = {self.limits.minimum, *(-(-least // step) * step for least, _ in self.fees)}
        return sorted(bet for bet in sizes if bet == self.limits.minimum or self.limits.allows(bet))

    def winnings(self, bet: int) -> int:
        """What a win pays before commission. A fraction of a cent is not paid."""
        return self.pays.numerator * bet // self.pays.denominator

    def commission_on(self, winnings: int) -> int:
        return self.commission.on(winnings) if self.commission else 0

    @property
    def waived(self) -> Wager:
        """The wager of a player who makes the side bet that waives commission, if there is one."""
        return replace(self, commission=None) if self.commission and self.commission.waived_with else self

    @property
    def kept(self) -> Fraction:
        """The share of winnings that is left after unrounded commission."""
        return 1 - (self.commission.rate if self.commission else Fraction(0))
