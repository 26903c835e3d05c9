"""What changes from one ruleset to another, and what that is worth."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..counting.deals import Progress
from ..counting.pricing import EdgeChange, edge_change
from ..money import Amount
from ..proof.difference import Diff, diff
from ..ruleset.loading import LoadedRuleset


@dataclass(frozen=True)
class Pricing:
    """How to price a change: against whose way (A's, by default), and at which bets."""

    player: LoadedRuleset | None = None
    bets: Sequence[Amount] = ()
    progress: Progress | None = None


@dataclass(frozen=True)
class Change:
    a: LoadedRuleset
    b: LoadedRuleset
    diff: Diff
    price: EdgeChange | None


def find_change(a: LoadedRuleset, b: LoadedRuleset, pricing: Pricing | None = None) -> Change:
    if pricing is None:
        return Change(a, b, diff(a, b), None)
    bets = [a.game.wager.limits.accept(bet) for bet in pricing.bets]
    for bet in pricing.bets:
        b.game.wager.limits.accept(bet)
    return Change(a, b, diff(a, b), edge_change(a, b, pricing.player, bets, pricing.progress))
