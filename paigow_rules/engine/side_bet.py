"""The parts of a side bet, and what each line pays. Amounts are whole cents."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import floor
from typing import assert_never

import numpy as np

from ..dsl.tree import Subject, WagerCondition, subjects_of
from ..language import ENGLISH, Language
from ..money import dollars, rate_text
from ..problems import Place
from .hands import Array
from .wager import BetLimits

NO_LINE = -1
"""The number of the hit in which no line pays. One line alone has its index, and several a higher number."""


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
    """A hand that the bet does not look at is empty. A player's has its front first, if that matters."""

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
    group: str = ""


@dataclass(frozen=True)
class Hit:
    """The lines that pay one hand: none, one, or one from each of several groups."""

    lines: tuple[PayLine, ...]

    @property
    def name(self) -> str | None:
        return " + ".join(line.name for line in self.lines) or None

    @property
    def pays(self) -> str | None:
        return " + ".join(str(line.pays) for line in self.lines) or None

    @property
    def envy(self) -> int:
        """What each other player gets who has enough on the bet."""
        return sum(line.envy for line in self.lines)


@dataclass(frozen=True, eq=False)
class SideBet:
    """In each group the first line that fits pays, and those pays add up. With none, the bet loses.

    A bet that is `as_set` looks at the player's hand as it was set, and loses with a foul.
    """

    id: str
    title: str
    limits: BetLimits
    envy_from: int
    cap: int | None
    meters: Mapping[str, int]
    lines: tuple[PayLine, ...]
    place: Place
    as_set: bool = False
    table_cap: int | None = None
    """The game's. Here it cuts a round's only win; the ledger shares it among several."""

    @cached_property
    def subjects(self) -> frozenset[Subject]:
        return frozenset().union(*(subjects_of(line.when) for line in self.lines))

    @cached_property
    def groups(self) -> tuple[tuple[int, ...], ...]:
        """The indexes of each group's lines. Most bets have one group."""
        names = dict.fromkeys(line.group for line in self.lines)
        return tuple(tuple(at for at, line in enumerate(self.lines) if line.group == name) for name in names)

    @property
    def adds_up(self) -> bool:
        return len(self.groups) > 1

    def hits(self, fits: Array) -> Array:
        """The number of each hand's hit, from whether each line fits; shape (lines, ...)."""
        firsts = [
            np.where(own.any(axis=0), np.array(group)[own.argmax(axis=0)], NO_LINE)
            for group, own in ((group, fits[list(group)]) for group in self.groups)
        ]
        if not self.adds_up:
            return np.asarray(firsts[0])
        paying = np.array(firsts, dtype=np.int64)
        bits = ((paying != NO_LINE) << paying.clip(0)).sum(axis=0)
        return np.asarray(np.where(np.bitwise_count(bits) > 1, len(self.lines) + bits, paying.max(axis=0)))

    def hit_of(self, places: Sequence[int]) -> int:
        """The number of the hit in which the lines with these indexes pay, each of another group."""
        if len(places) < 2:
            return places[0] if places else NO_LINE
        return len(self.lines) + sum(1 << at for at in places)

    def places_of(self, hit: int) -> list[int]:
        """The indexes of the lines that pay in a hit."""
        if hit < len(self.lines):
            return [] if hit == NO_LINE else [hit]
        return [at for at in range(len(self.lines)) if hit - len(self.lines) >> at & 1]

    def hit(self, number: int) -> Hit:
        return Hit(tuple(self.lines[at] for at in self.places_of(number)))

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

    def envy(self, hit: int) -> int:
        return self.hit(hit).envy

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

    def is_capped(self, hit: int, bet: int) -> bool:
        """Whether the bet's own cap cuts what a hit wins."""
        return bool(self.cap and sum(self.prize(line.pays, bet) for line in self.hit(hit).lines) > self.cap)

    def returned(self, hit: int, bet: int) -> int:
        """All that goes back to the player, apart from envy. The stake comes back once at most."""
        pays = [line.pays for line in self.hit(hit).lines]
        if not (pays and bet):
            return 0
        prize = sum(self.prize(pay, bet) for pay in pays)
        stake = bet if any(isinstance(pay, Multiple) and pay.with_stake for pay in pays) else 0
        returned = stake + min(prize, self.cap or prize)
        return min(returned, bet + self.table_cap) if self.table_cap else returned
