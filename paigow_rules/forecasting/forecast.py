"""Forecast a table's win. Averages are exact. What depends on how the seats move together is simulated."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from decimal import Decimal
from fractions import Fraction
from math import sqrt
from statistics import fmean

import numpy as np

from ..counting.card_room import CardRoomOdds
from ..counting.odds import borrow, count_main, way_followed
from ..counting.pairs.deals import Progress
from ..engine.classes import ALL_DEALS
from ..engine.game import Game
from ..engine.hands import Array
from ..engine.settlement.ledger import lone_bets
from ..engine.settlement.outcomes import LOSE, PUSH, WIN
from ..money import to_decimal
from ..ruleset.loading import Identity, LoadedRuleset
from .bankers import BankerEdge, bank_commissions, banker_edges
from .card_room import CardRoom, cover
from .dealing import SimulatedRounds
from .estimates import BATCHES, Estimate, estimate
from .expectation import BetForecast, Expectation, nearest_cent
from .periods import Chances, Period
from .plan import Plan

_ROUNDS_A_BATCH = 20_000
_PERCENTILES, _BARS, _TAIL = (1, 5, 50, 95, 99), 60, 0.002


@dataclass(frozen=True)
class Bar:
    low: Decimal
    high: Decimal
    chance: float


@dataclass(frozen=True)
class PeriodForecast:
    """`wagered` is exact, and so is `expected` but for any `simulated_part` of it.

    `bars` leave out the far tails, which hold `off_chart`.
    """

    rounds: int
    wagered: Decimal
    expected: Decimal
    deviation: Estimate[Decimal]
    losing: Estimate[float]
    percentiles: dict[int, Decimal]
    bars: tuple[Bar, ...]
    off_chart: tuple[float, float] = field(kw_only=True)
    simulated_part: Estimate[Decimal] | None = None


@dataclass(frozen=True)
class Forecast:
    """A table's win over a shift and a month. Averages are exact; a figure with an interval is simulated.

    `player` is None for players who see the dealer's hand. `bankers` is at the commonest bet, `bank_bet`.
    Where the house never banks, the win includes the player-dealers' `bank_fees` for a month, and
    `card_room` takes the place of `bankers`.
    """

    ruleset: Identity
    player: Identity | None
    seats: int
    rounds_an_hour: int
    shift_hours: int
    shifts_a_month: int
    seed: int
    simulated_rounds: int
    bets: tuple[BetForecast, ...]
    shift: PeriodForecast
    month: PeriodForecast
    bank_bet: Decimal
    bankers: tuple[BankerEdge, ...]
    bank_fees: Decimal | None = None
    card_room: CardRoomOdds | None = None


def forecast(
    ruleset: LoadedRuleset, plan: Plan, player: LoadedRuleset | None = None, progress: Progress | None = None
) -> Forecast:
    way = way_followed(ruleset, player)
    playing = borrow(way, ruleset) if way else None
    game = replace(ruleset.game, side_bets={side.side_bet.id: side.side_bet for side in plan.side_bets})
    playing = game if playing is ruleset.game else playing
    outcomes = count_main(game, playing, progress=progress).outcomes[None]
    exact = Expectation(game, playing, plan, outcomes, BATCHES * _ROUNDS_A_BATCH)
    bank_bet = max(plan.bets, key=plan.bets.__getitem__)

    def batch(seed: np.random.SeedSequence) -> tuple[list[Period], list[float], float]:
        chance = np.random.default_rng(seed)
        rounds = SimulatedRounds(game, playing, _ROUNDS_A_BATCH, chance)
        one_round, uncounted = alone, 0.0
        if one_round is None:
            wins, uncounted = rounds.house_wins(plan, exact.jackpot_lines)
            one_round = Chances.of_sample(wins, exact.before_jackpots + uncounted)
        periods = [Period(one_round, exact.jackpots, length, chance) for length in plan.periods.values()]
        return periods, bank_commissions(rounds, bank_bet), uncounted

    alone = _one_seat(game, plan, outcomes) if plan.seats == 1 and not plan.side_bets else None
    with ThreadPoolExecutor(2) as pool:
        periods, commissions, uncounted = zip(
            *pool.map(batch, np.random.SeedSequence(plan.seed).spawn(BATCHES)), strict=True
        )
    is_partly_simulated = (game.table_cap and plan.side_bets) or (game.is_card_room and game.wager.commission)
    shift, month = (
        _summary(rounds, batches[:1] if alone else batches, exact, uncounted if is_partly_simulated else ())
        for rounds, *batches in zip(plan.periods.values(), *periods, strict=True)
    )
    bank_fees = card_room = None
    if game.is_card_room:
        bank_fees = to_decimal(game.wager.bank.fee * month.rounds)
        stake = plan.stake or cover(game, max(plan.bets), plan.bettors)
        room = CardRoom(game, playing, outcomes, plan.seats, plan.seed)
        card_room = room.odds(list(plan.bets), [stake] if game.wager.bank.has_stake else [])
    return Forecast(
        ruleset.identity,
        way.identity if way else None,
        plan.seats,
        plan.rounds_an_hour,
        plan.shift_hours,
        plan.shifts_a_month,
        plan.seed,
        BATCHES * _ROUNDS_A_BATCH,
        tuple(exact.bets),
        shift,
        month,
        to_decimal(bank_bet),
        banker_edges(game, playing or game, bank_bet, np.array(commissions)),
        bank_fees,
        card_room,
    )


def _one_seat(game: Game, plan: Plan, outcomes: Sequence[int]) -> Chances:
    """One bet against the dealer needs no simulation."""
    cases = sorted(
        (won, float(share * count / ALL_DEALS))
        for bet, share in plan.bets.items()
        for won, count in zip(
            lone_bets(game, bet, [LOSE, PUSH, WIN]).house_net.tolist(), outcomes, strict=True
        )
    )
    return Chances(*map(np.array, zip(*cases, strict=True)))


def _summary(
    rounds: int, batches: Sequence[Period], exact: Expectation, uncounted: Sequence[float]
) -> PeriodForecast:
    """`uncounted` has each batch's average of what no count gives, if the game has any such win."""

    def below(amounts: Array) -> Array:
        return np.asarray(np.mean([period.below(amounts) for period in batches], axis=0))

    shares = np.array([*_PERCENTILES, _TAIL * 100, 100 - _TAIL * 100]) / 100
    low, high = (
        np.full(len(shares), end(p.extent[at] for p in batches)) for at, end in enumerate((min, max))
    )
    while (high - low > 1).any():
        middle = (low + high) // 2
        under = below(middle) < shares
        low, high = np.where(under, middle, low), np.where(under, high, middle)
    # Bars are a whole number of the grid's steps wide, so that none catches more of its points than another.
    step = int(batches[0].ordinary.amounts[1] - batches[0].ordinary.amounts[0])
    width = max(-((low[-2] - low[-1]) // (_BARS * step)), 1) * step
    edges = np.arange(low[-2] // width, low[-1] // width + 2) * width
    reached, dollars = below(edges).tolist(), list(map(to_decimal, edges.tolist()))
    return PeriodForecast(
        rounds,
        nearest_cent(rounds * exact.wagered),
        nearest_cent(rounds * (exact.won + Fraction(fmean(uncounted or [0])))),
        _in_dollars([sqrt(period.variance) for period in batches]),
        estimate([float(period.below(np.array([0]))[0]) for period in batches], 0, 1),
        {share: to_decimal(amount) for share, amount in zip(_PERCENTILES, low.tolist(), strict=False)},
        tuple(map(Bar, dollars, dollars[1:], np.diff(reached).tolist())),
        off_chart=(reached[0], max(1 - reached[-1], 0)),
        simulated_part=_in_dollars([rounds * cents for cents in uncounted]) if uncounted else None,
    )


def _in_dollars(cents: Sequence[float]) -> Estimate[Decimal]:
    value, ends = estimate(cents, 0)
    return Estimate(nearest_cent(value), ends and (nearest_cent(ends[0]), nearest_cent(ends[1])))
