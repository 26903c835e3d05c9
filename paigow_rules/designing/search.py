"""Search the round pays for tables that give back about so much, and are like the table as it is.

The search is a knapsack: it climbs each ladder, and keeps the most familiar table for each return so far.
Its sums are floats and only steer it. Every figure that is shown is counted exactly afterwards.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from ..engine.hands import Array
from ..engine.side_bet import Pay, SideBet
from .ladders import Ladder, worth

_STEP = 0.00005
"""Returns are told apart to this fraction of the bet."""
_BEYOND = 0.25
"""How far above the wanted return the search looks."""
_COST_OF_A_CHANGE = 0.25
_GAP_THAT_COSTS_ONE = 0.0015
_ALIKE = 0.004
"""Two tables are alike if their lines' returns differ by less than this in all."""
_MOST_TRIED = 400

Pays = tuple[Pay, ...]


class Search:
    """`chances` has each line's chance of paying, and `returned` is the present table's exact return."""

    def __init__(
        self,
        side_bet: SideBet,
        chances: Sequence[Fraction],
        returned: Fraction,
        ladders: Sequence[Ladder],
        wanted: Fraction,
    ) -> None:
        self._side_bet, self._chances = side_bet, chances
        self._rungs = [rung for ladder in ladders for rung in ladder]
        self._lowest = {ladder[0].at for ladder in ladders}
        # Where lines add up, their own returns count the stake more than once.
        surplus = self._returns([line.pays for line in side_bet.lines]).sum() - float(returned)
        self._goal = (float(wanted) + surplus) / _STEP
        self._shifts = [
            np.array([round(self._return(rung.at, pay) / _STEP) for pay in rung.pays]) for rung in self._rungs
        ]
        size = max(round(self._goal), sum(int(shifts[0]) for shifts in self._shifts)) + round(_BEYOND / _STEP)
        self._costs: list[Array] = []
        """For each rung: the least cost by `[its pay, the return so far]`."""
        for place, rung in enumerate(self._rungs):
            below = (
                np.minimum.accumulate(self._costs[-1])
                if place
                else np.where(np.arange(size), np.inf, 0)[None]
            )
            costs = np.full((int((self._shifts[place] < size).sum()), size), np.inf, dtype=np.float32)
            for at, shift in enumerate(self._shifts[place][: len(costs)].tolist()):
                allowed = below[: self._allowed_below(place, at)]
                costs[at, shift:] = allowed[-1, : size - shift] + self._cost(rung.at, rung.pays[at])
            self._costs.append(costs)
        self._least = self._costs[-1].min(axis=0)

    def near(self) -> Iterator[Pays]:
        """Tables that differ from each other, the best first: close to the return, and with few changes."""
        gaps = (np.arange(len(self._least)) - self._goal) * _STEP
        scores = self._least + (gaps / _GAP_THAT_COSTS_ONE) ** 2
        given: list[Array] = []
        for end in np.argsort(scores, kind="stable")[: min(_MOST_TRIED, int(np.isfinite(scores).sum()))]:
            pays = self._table(int(end))
            returns = self._returns(pays)
            if all(abs(returns - other).sum() >= _ALIKE for other in given):
                given.append(returns)
                yield pays

    def either_side(self) -> list[Pays]:
        """The nearest table that gives back less than is wanted, and the nearest that gives back more."""
        ends = np.flatnonzero(np.isfinite(self._least))
        return [self._table(end) for end in (*ends[ends <= self._goal][-1:], *ends[ends > self._goal][:1])]

    def _table(self, end: int) -> Pays:
        chosen, allowed = {}, len(self._costs[-1])
        for place, rung in reversed(list(enumerate(self._rungs))):
            at = int(self._costs[place][:allowed, end].argmin())
            chosen[rung.at], allowed = rung.pays[at], self._allowed_below(place, at)
            end -= self._shifts[place][at]
        return tuple(chosen[at] for at in sorted(chosen))

    def _allowed_below(self, place: int, at: int) -> int:
        """How many of the pays of the rung before can go with one pay of this rung."""
        own, before = self._rungs[place], self._rungs[place - 1]
        if own.at in self._lowest:
            return len(before.pays)
        return int(np.searchsorted(before.worths, own.worths[at], side="right"))

    def _return(self, at: int, pay: Pay) -> float:
        bet, alone = self._side_bet.limits.minimum, (replace(self._side_bet.lines[at], pays=pay),)
        return float(self._chances[at]) * replace(self._side_bet, lines=alone).returned(0, bet) / bet

    def _returns(self, pays: Sequence[Pay]) -> Array:
        return np.array([self._return(at, pay) for at, pay in enumerate(pays)])

    def _cost(self, at: int, pay: Pay) -> float:
        """How unfamiliar a pay is. Where all lines pay alike, the table takes its shape from their rarity."""
        side_bet, chance = self._side_bet, float(self._chances[at])
        now = side_bet.lines[at].pays
        if chance and len({line.pays for line in side_bet.lines}) == 1:
            share = chance**0.4 / sum(float(other) ** 0.4 for other in self._chances)
            return float(np.log(worth(side_bet, pay) / side_bet.limits.minimum * chance / share) ** 2)
        ratio = (1 + worth(side_bet, pay)) / (1 + worth(side_bet, now))
        return 0 if pay == now else _COST_OF_A_CHANGE + float(np.log(ratio) ** 2)
