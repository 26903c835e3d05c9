"""What changes from one ruleset to another, and what that is worth."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from ..counting.odds import Player
from ..counting.pairs.deals import Progress, part_of
from ..counting.prices.changes import EdgeChange, GroupPrices, edge_change, group_prices
from ..counting.prices.comparison import SideBySide, compare
from ..engine.hands import Array
from ..engine.splits import Split
from ..money import Amount
from ..problems import Message, PaigowError, Remedy, prefixed
from ..proof.difference import Diff, diff, differing_classes
from ..proof.edits import Edit, way_edits
from ..proof.rewording import WordingChange, wording_changes
from ..ruleset.loading import LoadedRuleset
from ..training.drill import hands_among

_EXAMPLES = 2


@dataclass(frozen=True)
class Pricing:
    """How to price a change: against whose way (A's, by default), and at which bets."""

    player: LoadedRuleset | None = None
    bets: Sequence[Amount] = ()
    progress: Progress | None = None


@dataclass(frozen=True)
class Change:
    """A swap from `a` to `b`. `classes` has the classes of hands in each group of the `diff`."""

    a: LoadedRuleset
    b: LoadedRuleset
    diff: Diff
    classes: Sequence[Array]
    price: EdgeChange | None = None
    group_prices: GroupPrices | None = None

    @cached_property
    def edits(self) -> list[Edit]:
        return way_edits(self.a.game.way, self.b.game.way, self.diff.groups)

    @cached_property
    def wording(self) -> tuple[WordingChange, ...]:
        return wording_changes(self.a, self.b)

    @cached_property
    def examples(self) -> list[list[tuple[Split, Split]]]:
        """For each group, a few hands as they come up at the table, set the old way and the new."""
        games, random, found = (self.a.game, self.b.game), Random(0), []
        for classes in self.classes:
            hands = list(dict.fromkeys(map(tuple, hands_among(classes, _EXAMPLES, random))))
            old, new = (map(game.named, game.set_all(hands)) for game in games)
            found.append(list(zip(old, new, strict=True)))
        return found


def find_change(a: LoadedRuleset, b: LoadedRuleset, pricing: Pricing | None = None) -> Change:
    """Compare two rulesets and, with a `pricing`, price the swap."""
    classes = differing_classes(a.game, b.game)
    found = diff(a, b, classes)
    if pricing is None:
        return Change(a, b, found, classes)
    bets = [a.game.wager.limits.accept(bet) for bet in pricing.bets]
    for bet in pricing.bets:
        b.game.wager.limits.accept(bet)
    price = edge_change(a, b, pricing.player, bets, part_of(pricing.progress, 0, 2))
    by_group = group_prices(a, b, pricing.player, classes, price, part_of(pricing.progress, 1, 2))
    return Change(a, b, found, classes, price, by_group)


def compare_rulesets(
    rulesets: Sequence[LoadedRuleset], player: Player, bet: Amount | None, progress: Progress | None = None
) -> SideBySide:
    """The edges of several rulesets against one player, at a bet that all of them take."""
    if len(rulesets) < 2:
        remedy = Remedy("Count one", "paigow odds")
        raise PaigowError("usage", Message("Name two rulesets or more to compare.", remedy))
    cents = None
    for ruleset in rulesets:
        try:
            cents = None if bet is None else ruleset.game.wager.limits.accept(bet)
        except PaigowError as error:
            raise PaigowError(error.code, prefixed(f"{ruleset.label}: ", error.message)) from None
    return compare(rulesets, player, cents, progress)
