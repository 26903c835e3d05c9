"""What swapping one ruleset for another is worth."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate, pairwise

import numpy as np

from ...engine.hands import SPLIT_BITS, Array
from ...engine.wager import Wager
from ...money import to_cents, to_decimal
from ...ruleset.loading import Identity, LoadedRuleset
from ..odds import Odds, borrow, edge_after_fees, odds, way_followed
from ..pairs.deals import Progress, part_of
from ..side_bets.odds import SideOdds, least_edge, usual_bets
from ..splits.split_values import Matchup, win_and_loss

# Rounding bites hardest on small bets, and on those just above a multiple of $5.
_TYPICAL_BETS = (5_00, 6_00, 10_00, 11_00, 15_00, 25_00, 50_00, 100_00)


@dataclass(frozen=True)
class ChangeAtBet:
    """The two house edges, `a` and `b`, with pay and commission rounded as they are at one bet."""

    bet: Decimal
    a: Fraction
    b: Fraction
    points: Fraction
    per_million: Decimal


@dataclass(frozen=True)
class SideEdgeChange:
    """The edges of one side bet, each at its own minimum. One is None where that ruleset lacks the bet.

    `by_bet` is empty where the change is the same at the usual bets that both take.
    """

    id: str
    a: SideOdds | None
    b: SideOdds | None
    points: Fraction | None
    per_million: Decimal | None
    by_bet: tuple[ChangeAtBet, ...]


def is_moved(side: SideEdgeChange) -> bool:
    """Whether a side bet is added, removed, or worth something else at some bet or in envy."""
    return (
        not (side.a and side.b) or bool(side.points or side.by_bet) or side.a.envy_worth != side.b.envy_worth
    )


@dataclass(frozen=True)
class EdgeChange:
    """What swapping ruleset A for B does to the house edge, against one player's way.

    `by_bet` has the bets that were asked for and, where the two round or charge differently, typical ones.
    """

    player: Identity | None
    a: Odds
    b: Odds
    points: Fraction
    per_million: Decimal
    by_bet: tuple[ChangeAtBet, ...]
    side_bets: tuple[SideEdgeChange, ...]


def edge_change(
    a: LoadedRuleset,
    b: LoadedRuleset,
    player: LoadedRuleset | None = None,
    bets: Sequence[int] = (),
    progress: Progress | None = None,
) -> EdgeChange:
    """Count both rulesets against one player: by default A's way, or in a face-up game the best split."""
    before, after = (
        odds(ruleset, way_followed(ruleset, player, a), bets, part_of(progress, at, 2))
        for at, ruleset in enumerate((a, b))
    )
    return change_between(a, b, before, after, bets)


def change_between(
    a: LoadedRuleset, b: LoadedRuleset, before: Odds, after: Odds, bets: Sequence[int] = ()
) -> EdgeChange:
    """Price a swap from the odds of its two rulesets, which have been counted already."""
    wagers = a.game.wager, b.game.wager

    def at_bet(bet: int) -> ChangeAtBet:
        old, new = (
            edge_after_fees(wager, (counted.lose, counted.push, counted.win), bet)
            for wager, counted in zip(wagers, (before, after), strict=True)
        )
        return _change_at(bet, old, new)

    change = after.house_edge - before.house_edge
    shown = {*bets, *(_typical_bets(*wagers) if _rounding_differs(*wagers) else ())}
    if wagers[0].fees != wagers[1].fees:
        shown |= {*_typical_bets(*wagers), *(bet for wager in wagers for bet in wager.bets_by_fee)}
    by_bet = tuple(map(at_bet, sorted(shown)))
    old_bets, new_bets = ({side.id: side for side in counted.side_bets} for counted in (before, after))
    side_bets = tuple(
        _side_change(a, b, name, old_bets.get(name), new_bets.get(name)) for name in old_bets | new_bets
    )
    followed = before.player or after.player
    return EdgeChange(followed, before, after, change * 100, per_million(change), by_bet, side_bets)


@dataclass(frozen=True)
class Price:
    """What one part of a change is worth to the house: in points of edge, and for each $1,000,000 bet."""

    points: Fraction
    per_million: Decimal


def group_prices(
    a: LoadedRuleset,
    b: LoadedRuleset,
    player: LoadedRuleset | None,
    groups: Sequence[Array],
    whole: EdgeChange,
    progress: Progress | None = None,
) -> list[Price]:
    """Divide the `whole` price among `groups`, the sets of classes that the two ways set differently.

    Each group is priced at A's table. One more price follows theirs: what B's other settings add.
    """
    gains: list[Fraction] = []
    if groups:
        way, moved = way_followed(a, player), np.concatenate(groups)
        old, new = a.game.by_class.split, b.game.by_class.split
        asked = np.zeros(len(old), dtype=np.uint32)
        asked[moved] = SPLIT_BITS[old[moved]] | SPLIT_BITS[new[moved]]
        bet = None if whole.a.bet is None else to_cents(whole.a.bet)
        values = Matchup(a.game, "dealer", borrow(way, a) if way else None).split_values(asked, progress, bet)
        gains = [values.gain(new[group], group) - values.gain(old[group], group) for group in groups]
    gains.append(whole.points / 100 - sum(gains))
    return [Price(gain * 100, cash) for gain, cash in zip(gains, shares_per_million(gains), strict=True)]


def _change_at(bet: int, old: Fraction, new: Fraction) -> ChangeAtBet:
    return ChangeAtBet(to_decimal(bet), old, new, (new - old) * 100, per_million(new - old))


def _side_change(
    a: LoadedRuleset, b: LoadedRuleset, name: str, old: SideOdds | None, new: SideOdds | None
) -> SideEdgeChange:
    if not (old and new):
        return SideEdgeChange(name, old, new, None, None, ())
    sides = [(ruleset.game, ruleset.game.side_bets[name]) for ruleset in (a, b)]
    usual = sorted({bet for _, side_bet in sides for bet in usual_bets(side_bet)})
    by_bet = [
        _change_at(bet, least_edge(*sides[0], bet), least_edge(*sides[1], bet))
        for bet in usual
        if not any(side_bet.limits.fault(bet) for _, side_bet in sides)
    ]
    change = new.house_edge - old.house_edge
    varies = any(at.points != change * 100 for at in by_bet)
    return SideEdgeChange(name, old, new, change * 100, per_million(change), tuple(by_bet) if varies else ())


def per_million(edge: Fraction) -> Decimal:
    """Dollars for each $1,000,000 wagered."""
    return to_decimal(round(edge * 1_000_000_00))


def shares_per_million(edges: Sequence[Fraction]) -> list[Decimal]:
    """Dollars per $1,000,000 for the parts of a whole, each within a cent, that add up to the whole's."""
    return [
        after - before for before, after in pairwise(map(per_million, accumulate(edges, initial=Fraction())))
    ]


def _rounding_differs(a: Wager, b: Wager) -> bool:
    """Whether, at some bet, rounding moves what a win pays by another amount under B than under A."""

    def rounded_off(wager: Wager, bet: int) -> Fraction:
        return win_and_loss(wager, "player", bet)[0] - win_and_loss(wager, "player")[0]

    old, new = (wager.commission and (wager.commission.unit, wager.commission.rounding) for wager in (a, b))
    other_rule = bool(old and new) and old != new
    return other_rule or any(rounded_off(a, bet) != rounded_off(b, bet) for bet in _typical_bets(a, b))


def _typical_bets(a: Wager, b: Wager) -> list[int]:
    """The smallest and the usual bets that both tables take; or, if there are none, those that B takes."""
    smallest = [wager.limits.minimum + steps * wager.limits.step for wager in (a, b) for steps in (0, 1)]
    under_b = [bet for bet in sorted({*smallest, *_TYPICAL_BETS}) if not b.limits.fault(bet)]
    return [bet for bet in under_b if not a.limits.fault(bet)] or under_b
