"""The parts of a side bet, and what each line pays. Amounts are whole cents."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import floor
from typing import assert_never

from ..dsl.tree import Subject, WagerCondition, subjects_of
from ..language import ENGLISH, Language
from ..money import dollars, rate_text
from ..problems import Place
from .wager import BetLimits

NO_LINE = -1


@dataclass(frozen=True)
class Multiple:
    """`3 to 1` or `push`, where the stake comes back as well; or `4 for 1`, where it does not."""

    times: Fraction
    with_stake: bool

    def __str__(self) -> str:
        joint = "to" if self.with_stake else "for"
        return f"{self.times.numerator} {joint} {self.times.denominator}" if self.times else "push"

    def words(self, language: Language) -> str:
        key = "game.pay-to" if self.with_stake else "game.pay-for"
        win, stake = self.times.as_integer_ratio()
        return language.say(key if win else "game.pay-push", win=win, stake=stake)


@dataclass(frozen=True)
class FixedSum:
    cents: int

    def __str__(self) -> str:
        return dollars(self.cents)

    def words(self, language: Language) -> str:
        return dollars(self.cents)


@dataclass(frozen=True)
class MeterShare:
    share: Fraction
    meter: str

    def __str__(self) -> str:
        return f"{rate_text(self.share)} of {self.meter}"

    def words(self, language: Language) -> str:
        return language.say("game.pay-meter", share=rate_text(self.share), meter=self.meter)


Pay = Multiple | FixedSum | MeterShare
"""Its `str` goes into fingerprints, and so may never change. Its `words` are for papers."""


@dataclass(frozen=True)
class LineExample:
    """A hand that the bet does not look at is empty."""

    player: tuple[int, ...]
    dealer: tuple[int, ...]
    place: Place


@dataclass(frozen=True, eq=False)
class PayLine:
    name: str
    when: WagerCondition
    pays: Pay
    envy: int
    examples: tuple[LineExample, ...]
    place: Place


@dataclass(frozen=True, eq=False)
class SideBet:
    """The first line that fits pays. With none, the bet loses."""

    id: str
    title: str
    limits: BetLimits
    envy_from: int
    cap: int | None
    meters: Mapping[str, int]
    lines: tuple[PayLine, ...]
    place: Place

    @cached_property
    def subjects(self) -> frozenset[Subject]:
        return frozenset().union(*(subjects_of(line.when) for line in self.lines))

    @property
    def is_on_both_hands(self) -> bool:
        return {"cards", "dealer"} <= self.subjects

    @property
    def has_envy(self) -> bool:
        return any(line.envy for line in self.lines)

    def with_meters(self, meters: Mapping[str, int]) -> SideBet:
        return replace(self, meters={name: meters.get(name, value) for name, value in self.meters.items()})

    def pay_words(self, pay: Pay, language: Language = ENGLISH) -> str:
        """A share of a meter comes with the sum that it is now."""
        if isinstance(pay, MeterShare):
            return language.say("common.noted", words=pay.words(language), note=dollars(self.prize(pay, 0)))
        return pay.words(language)

    def envy(self, line: int) -> int:
        """What a line gives each other player who has enough on the bet. `line` is an index, or NO_LINE."""
        return 0 if line == NO_LINE else self.lines[line].envy

    def prize(self, pay: Pay, bet: int) -> int:
        """Before the cap. A fraction of a cent is not paid."""
        match pay:
            case Multiple(times):
                return floor(times * bet)
            case FixedSum(cents):
                return cents
            case MeterShare(share, meter):
                return floor(share * self.meters[meter])
        assert_never(pay)

    def returned(self, line: int, bet: int) -> int:
        """All that goes back to the player, apart from envy. `line` is an index, or NO_LINE."""
        if line == NO_LINE or not bet:
            return 0
        pay = self.lines[line].pays
        prize = self.prize(pay, bet)
        stake = bet if isinstance(pay, Multiple) and pay.with_stake else 0
        return stake + min(prize, self.cap or prize)
