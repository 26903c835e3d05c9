"""Tell a habit of all dealers from one dealer's slip, by who departs from a rule and how often."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import exp, lgamma, log
from typing import Literal

Verdict = Literal["habit", "some dealers", "slip", "scattered", "too few", "no dealers"]

FEWEST = 3
"""The fewest departures that make a habit, and the fewest hands of other dealers that show up a slip."""
LEAST_SHARE = Fraction(1, 5)
"""Of a rule's hands, the share that a habit takes at least. Slips by everyone stay under it."""
CHANCE = 0.01
"""A dealer keeps to a rule if departing so seldom would be less likely than this, at the others' rate."""
_HIGHEST_RATE = 0.9
"""Even a habit is missed now and then, so one hand by the book proves nothing."""


@dataclass(frozen=True)
class DealerCount:
    """Of the `hands` that a dealer had under one rule, how many `departed` from it."""

    name: str
    hands: int
    departed: int


def verdict_on(dealers: Sequence[DealerCount]) -> Verdict:
    """`dealers` are all the named ones who had a hand under the rule."""
    departing = [dealer for dealer in dealers if dealer.departed]
    hands, departed = sum(dealer.hands for dealer in dealers), sum(dealer.departed for dealer in dealers)
    if not departing:
        return "no dealers"
    if len(departing) == 1:
        return "slip" if hands - departing[0].hands >= FEWEST else "too few"
    if any(_keeps_to_it(dealer, hands, departed) for dealer in dealers):
        return "some dealers"
    if departed < LEAST_SHARE * hands:
        return "scattered"
    return "habit" if departed >= FEWEST and 2 * len(departing) > len(dealers) else "too few"


def _keeps_to_it(dealer: DealerCount, hands: int, departed: int) -> bool:
    rate = min((departed - dealer.departed) / (hands - dealer.hands), _HIGHEST_RATE)
    if dealer.departed >= rate * dealer.hands / 2:
        return False
    return sum(_binomial(dealer.hands, times, rate) for times in range(dealer.departed + 1)) < CHANCE


def _binomial(tries: int, times: int, rate: float) -> float:
    ways = lgamma(tries + 1) - lgamma(times + 1) - lgamma(tries - times + 1)
    return exp(ways + times * log(rate) + (tries - times) * log(1 - rate))
