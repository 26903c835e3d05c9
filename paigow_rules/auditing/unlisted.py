"""Tell when a seat's total includes side bets, or envy, that the log does not list."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import lcm

import numpy as np

from ..engine.game import Game
from ..engine.hands import Array
from ..engine.settlement.charges import envy_earned
from ..engine.settlement.ledger import Seats, play
from ..engine.settlement.outcomes import SetHands
from ..engine.side_bet import MeterShare, SideBet
from ..engine.wager import MAIN
from ..logs.dealt import UNKNOWN
from ..problems import counted, listing
from .batches import Batch
from .expected import Due
from .side_checks import unseen_envy

_FEWEST_WINS = 3
"""So many totals must have a side bet's win on top, and they must outnumber those wrong in other ways."""
_MOST_BETS_TRIED, _DOLLAR = 200, 100

_Hit = tuple[SideBet, int, int]
"""A side bet, what a hand hit on it, and the envy that the round's other hands earned."""


class Totals:
    """A column of one batch, as `claim`s of what went back on the main bet, beside what could be in them.

    `excused` has the rows that unlisted side bets would explain, each with its pay on the main bet alone.
    """

    def __init__(self, batch: Batch, due: Due, claim: Array, usable: Array, *, is_net: bool) -> None:
        self.excused: dict[int, int] = {}
        self.titles: dict[str, None] = {}
        self._batch, self._due, self._claim, self._is_net = batch, due, claim, is_net
        self._wins = self._others = 0
        self._differs = usable & (claim != due.main.returned)

    def show_side_bets(self, *, is_known: bool = False) -> bool:
        """Whether the column includes side bets that are not listed. Once that `is_known`, one will do."""
        batch, due = self._batch, self._due
        if self._differs.sum() < (1 if is_known else _FEWEST_WINS):
            return False
        for game, rows, _ in due.groups:
            if bets := [bet for name, bet in game.side_bets.items() if name not in batch.side_bets]:
                self._look_at(game, bets, rows)
        return is_known or self._wins >= max(_FEWEST_WINS, self._others + 1)

    def _look_at(self, game: Game, bets: Sequence[SideBet], rows: Array) -> None:
        batch, due = self._batch, self._due
        pays = [due.main_if(outcome).returned for outcome in (due.as_set, due.recorded, due.by_way)]
        differs = self._differs & (self._claim != pays[1]) & (self._claim != pays[2])
        rows = rows[np.isin(batch.round[rows], batch.round[differs])]
        if not len(rows):
            return
        columns = _hits(game, bets, batch, rows)
        for at in np.flatnonzero(differs[rows]).tolist():
            row = int(rows[at])
            hits = tuple((bet, int(lines[at]), int(envy[at])) for bet, lines, envy in columns)
            extras = {int(self._claim[row] - pay[row]): int(pay[row]) for pay in pays}
            seen = _gains(hits, self._is_net)
            fitting = [extra for extra in extras if extra in seen]
            self._wins += bool(fitting and fitting[0] > 0)
            self._others += not fitting
            unseen = {envy for bet in bets for envy in unseen_envy(game, bet, batch, row)}
            fitting += [extra for extra in extras if any(extra - envy in seen for envy in unseen)]
            fitting += [extra for extra in extras if extra > 0 and _wins_a_meter(hits)]
            if fitting:
                self.excused[row] = extras[fitting[0]]
                self.titles |= dict.fromkeys(bet.title for bet in bets)

    def with_unseen_envy(self) -> dict[int, int]:
        """The rows whose listed side bet has no return, and whose extra is the envy of a missing seat."""
        batch, pay = self._batch, self._due.main.returned
        return {
            row: int(pay[row])
            for game, rows, _ in self._due.groups
            for name, (bets, paid) in batch.side_bets.items()
            if (bet := game.side_bets.get(name))
            for row in rows[
                (self._differs & (paid == UNKNOWN) & (bets >= max(bet.envy_from, 1)))[rows]
            ].tolist()
            if self._claim[row] - pay[row] in unseen_envy(game, bet, batch, row)
        }


def cause_words(titles: Iterable[str], hands: int) -> str:
    return (
        f"The amounts paid seem to include side bets that the log does not list ({listing(titles, 'or')}). "
        f"That would explain the pay of {counted(hands, 'hand')}, for which no dealer is charged. To have "
        "those checked, give each side bet's bet and return in columns of their own."
    )


def _hits(
    game: Game, bets: Sequence[SideBet], batch: Batch, rows: Array
) -> list[tuple[SideBet, Array, Array]]:
    """For each side bet: what each of the rows would hit, and the envy that it would get."""
    made = dict.fromkeys([MAIN, *(bet.id for bet in bets)], np.ones(len(rows), dtype=int))
    seats = Seats(batch.round[rows], made, batch.banks[rows], batch.co_bank[rows])
    player, dealer = (SetHands.of(game, cards[:, rows]) for cards in (batch.player, batch.dealer))
    lines = play(game, seats, player, dealer).lines
    return [
        (bet, lines[bet.id], seats.round_total(earned) - earned)
        for bet in bets
        for earned in [envy_earned(bet, lines[bet.id])]
    ]


@lru_cache(maxsize=64)
def _gains(hits: tuple[_Hit, ...], is_net: bool) -> frozenset[int]:
    """All that these hits could add to a total, with no bet on each or one of whole dollars in its limits."""
    sums = {0}
    for side_bet, hit, envy in hits:
        limits, step = side_bet.limits, lcm(side_bet.limits.step, _DOLLAR)
        amounts = {limits.minimum, *range(step, limits.maximum + 1, step)[:_MOST_BETS_TRIED]}
        gains = {
            side_bet.returned(hit, bet) + envy * (bet >= side_bet.envy_from) - bet * is_net
            for bet in amounts
            if limits.allows(bet)
        }
        sums |= {total + gain for total in sums for gain in gains}
    return frozenset(sums)


def _wins_a_meter(hits: Iterable[_Hit]) -> bool:
    return any(isinstance(line.pays, MeterShare) for bet, hit, _ in hits for line in bet.hit(hit).lines)
