"""Tell when a pay may include side bets, or envy, that the log does not list. Such a pay is no finding."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence, Set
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

UNSEEN_ENVY = "an extra pay that equals the envy for a seat that the log may leave out"
UNLISTED_BET = "a pay that may include a side bet which the log does not list apart"

_FEWEST_WINS = 3
_MOST_BETS_TRIED, _DOLLAR = 200, 100

_Hits = tuple[tuple[SideBet, int, int], ...]
"""Some side bets, each with what a hand hit on it, and the envy that the round's other hands earned."""


class Totals:
    """A column of one batch, as a `claim` of what went back on each main bet, beside what could be in it.

    `excused` has the rows that unlisted side bets would explain, each with its pay on the main bet alone.
    `titles` names those bets.
    """

    def __init__(self, batch: Batch, due: Due, claim: Array, usable: Array, *, is_net: bool) -> None:
        self.excused: dict[int, int] = {}
        self.titles: dict[str, None] = {}
        self._wins = self._others = 0
        groups = [
            (game, rows, bets)
            for game, rows, _ in due.groups
            if (bets := [bet for name, bet in game.side_bets.items() if name not in batch.side_bets])
        ]
        if not groups:
            return
        pays = _main_pays(batch, due)
        differs = usable & np.all([claim != pay for pay in pays], axis=0)
        for game, rows, bets in groups:
            for row, hits in _hits(game, bets, batch, rows, differs):
                extras = {int(claim[row] - pay[row]): int(pay[row]) for pay in pays}
                envy = {envy for bet in bets for envy in unseen_envy(game, bet, batch, row)}
                self._explain(row, extras, hits, _gains(hits, is_net), envy)
                self.titles |= dict.fromkeys(bet.title for bet in bets)

    def _explain(
        self, row: int, extras: dict[int, int], hits: _Hits, gains: Set[int], envy: Set[int]
    ) -> None:
        """`extras` has each amount by which a row may be off, with the main bet's pay if it is."""
        fitting = [extra for extra in extras if extra in gains]
        fitting += [extra for extra in extras if extra > 0 and _wins_a_meter(hits)]
        self._wins += bool(fitting and fitting[0] > 0)
        self._others += not fitting
        fitting += [extra for extra in extras if any(extra - cents in gains for cents in envy)]
        if fitting:
            self.excused[row] = extras[fitting[0]]

    @property
    def show_side_bets(self) -> bool:
        """Whether several totals have a side bet's win on top, and outnumber those wrong in other ways."""
        return self._wins >= max(_FEWEST_WINS, self._others + 1)

    @property
    def suggest_side_bets(self) -> bool:
        """Whether any total has such a win on top, and no more are wrong in other ways.

        A lost stake suggests nothing, since any shortfall of a few dollars is the size of one.
        """
        return self._wins >= max(1, self._others)


def _main_pays(batch: Batch, due: Due) -> list[Array]:
    """What each main bet may have been paid: by any of its outcomes, or less the logged commission."""
    as_set, recorded, by_way = map(due.main_if, (due.as_set, due.recorded, due.by_way))
    overcharged = np.where(batch.commission == UNKNOWN, 0, batch.commission - recorded.commission)
    return [as_set.returned, recorded.returned, by_way.returned, recorded.returned - overcharged]


def unseen_envy(game: Game, side_bet: SideBet, batch: Batch, row: int, seats: int = 1) -> Set[int]:
    """Each sum of envy that so many `seats`, left out of a row's round, could have earned.

    One seat excuses a pay. Several with such hands in one round are so rare that they are only mentioned.
    """
    return _envy_from(side_bet, min(seats, game.seats - len(batch.rows_of(batch.round[row]))))


@lru_cache(maxsize=64)
def _envy_from(side_bet: SideBet, seats: int) -> frozenset[int]:
    sums = {0}
    for group in side_bet.groups * seats:
        sums |= {total + side_bet.lines[at].envy for total in sums for at in group}
    return frozenset(sums - {0})


def with_unseen_envy(batch: Batch, due: Due, extra: Array) -> Iterator[int]:
    """The rows whose listed side bet has no return, and whose `extra` pay is envy from a missing seat."""
    for game, rows, _ in due.groups:
        for name in batch.side_bets.keys() & game.side_bets:
            (bets, paid), bet = batch.side_bets[name], game.side_bets[name]
            may_get_envy = (extra > 0) & (paid == UNKNOWN) & (bets >= max(bet.envy_from, 1))
            for row in rows[may_get_envy[rows]].tolist():
                if extra[row] in unseen_envy(game, bet, batch, row):
                    yield row


def cause_words(titles: Iterable[str], hands: int) -> str:
    return (
        f"The amounts paid seem to include side bets that the log does not list ({listing(titles, 'or')}). "
        f"That would explain the pay of {counted(hands, 'hand')}, for which no dealer is charged. To have "
        "those checked, give each side bet's bet and return in columns of their own."
    )


def _hits(
    game: Game, bets: Sequence[SideBet], batch: Batch, rows: Array, wanted: Array
) -> Iterator[tuple[int, _Hits]]:
    """Each of the `rows` that is `wanted`, with what it would hit."""
    rows = rows[batch.in_any_row(wanted)[batch.round[rows]]]
    if not len(rows):
        return
    made = dict.fromkeys([MAIN, *(bet.id for bet in bets)], np.ones(len(rows), dtype=int))
    seats = Seats(batch.round[rows], made, batch.banks[rows], batch.co_bank[rows])
    player, dealer = (SetHands.of(game, cards[:, rows]) for cards in (batch.player, batch.dealer))
    lines = play(game, seats, player, dealer).lines
    earned = {bet: envy_earned(bet, lines[bet.id]) for bet in bets}
    envy = {bet: seats.round_total(own) - own for bet, own in earned.items()}
    for at in np.flatnonzero(wanted[rows]).tolist():
        yield int(rows[at]), tuple((bet, int(lines[bet.id][at]), int(envy[bet][at])) for bet in bets)


@lru_cache(maxsize=64)
def _gains(hits: _Hits, is_net: bool) -> frozenset[int]:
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


def _wins_a_meter(hits: _Hits) -> bool:
    return any(isinstance(line.pays, MeterShare) for bet, hit, _ in hits for line in bet.hit(hit).lines)
