"""From the win of one round to the win of many. Amounts are in cents, and only the chances are floats."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np

from ..engine.hands import Array

_GRID = 1 << 16
_PERIODS_DRAWN = 50_000


class Jackpot(NamedTuple):
    """A payment too rare to be simulated. `rate` is how many a round has, on average."""

    rate: float
    cost: int


@dataclass(frozen=True)
class Chances:
    """The `amounts` are in order."""

    amounts: Array
    chances: Array

    @staticmethod
    def of_sample(wins: Array, true_mean: float) -> Chances:
        """Weighted to have the mean that is known exactly. Over a month, a small error there would tell."""
        amounts, counts = np.unique(wins, return_counts=True)
        drawn = Chances(amounts, counts / len(wins))
        tilt = (true_mean - drawn.mean) / (drawn.variance or 1)
        weights = drawn.chances * np.maximum(1 + tilt * (amounts - drawn.mean), 0)
        return Chances(amounts, weights / weights.sum())

    @property
    def mean(self) -> float:
        return float(self.amounts @ self.chances)

    @property
    def variance(self) -> float:
        return float((self.amounts - self.mean) ** 2 @ self.chances)

    def over(self, rounds: int) -> Chances:
        """The sum of so many rounds, by a Fourier transform on an even grid of amounts.

        Where the grid is too coarse for an amount, its chance is shared between the points on either side.
        """
        reach = 10 * sqrt(self.variance * rounds) + 4 * float(np.ptp(self.amounts))
        unit = int(np.gcd.reduce(self.amounts)) or 1
        step = unit * max(ceil(2 * reach / _GRID / unit), 1)
        points, beyond = np.divmod(self.amounts, step)
        one = np.bincount(points % _GRID, self.chances * (1 - beyond / step), _GRID)
        one += np.bincount((points + 1) % _GRID, self.chances * beyond / step, _GRID)
        many = np.maximum(np.fft.irfft(np.fft.rfft(one) ** rounds), 0)
        covered = round(self.mean * rounds / step) + np.arange(-_GRID // 2, _GRID // 2)
        return Chances(covered * step, many[covered % _GRID] / many.sum())

    def below(self, amounts: Array) -> Array:
        return np.append(0, np.cumsum(self.chances))[np.searchsorted(self.amounts, amounts)]


class Period:
    """The ordinary win of some rounds, less the jackpots that fall in them."""

    def __init__(
        self, one_round: Chances, jackpots: Sequence[Jackpot], rounds: int, chance: np.random.Generator
    ) -> None:
        self.ordinary = one_round.over(rounds)
        self.variance = rounds * (one_round.variance + sum(rate * cost**2 for rate, cost in jackpots))
        paid = np.zeros(_PERIODS_DRAWN, dtype=np.int64)
        for rate, cost in jackpots:
            paid += cost * chance.poisson(rate * rounds, _PERIODS_DRAWN)
        self._paid, counts = np.unique(paid, return_counts=True)
        self._shares = counts / _PERIODS_DRAWN

    def below(self, amounts: Array) -> Array:
        """The chance of winning less than each amount."""
        return np.asarray(self.ordinary.below(amounts[:, None] + self._paid) @ self._shares)

    @property
    def extent(self) -> tuple[int, int]:
        return int(self.ordinary.amounts[0] - self._paid[-1]), int(self.ordinary.amounts[-1])
