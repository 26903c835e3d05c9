"""What changes from one ruleset to another, and what that is worth."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from ..counting.odds import Player
from ..counting.pairs.deals import Progress, part_of
from ..counting.prices.changes import edge_change, group_prices
from ..counting.prices.comparison import Comparison, compare
from ..engine.hands import Array
from ..engine.splits import Split
from ..money import Amount
from ..problems import Message, PaigowError, Remedy, prefixed
from ..proof.difference import Diff, diff, differing_classes
from ..proof.edits import way_edits
from ..proof.rewording import wording_changes
from ..ruleset.loading import LoadedRuleset
from ..training.drill import hands_among

_EXAMPLES = 2


@dataclass(frozen=True)
class Change:
    """A swap from `a` to `b`. `classes` has the classes of hands in each group of the `diff`."""

    a: LoadedRuleset
    b: LoadedRuleset
    diff: Diff
    classes: Sequence[Array]

    def priced(
        self,
        player: LoadedRuleset | None = None,
        bets: Sequence[Amount] = (),
        progress: Progress | None = None,
    ) -> Change:
        """The same with its price, against the way of `player` (A's, by default), and at some bets."""
        a, b = self.a, self.b
        cents = [a.game.wager.limits.accept(bet) for bet in bets]
        for bet in bets:
            b.game.wager.limits.accept(bet)
        whole = edge_change(a, b, player, cents, part_of(progress, 0, 2))
        *parts, rest = group_prices(a, b, player, self.classes, whole, part_of(progress, 1, 2))
        groups = (replace(group, **vars(part)) for group, part in zip(self.diff.groups, parts, strict=True))
        return replace(self, diff=replace(self.diff, groups=tuple(groups), odds=whole, settings_price=rest))

    @cached_property
    def examples(self) -> list[list[tuple[Split, Split]]]:
        """For each group, a few hands as they come up at the table, set the old way and the new."""
        games, random, found = (self.a.game, self.b.game), Random(0), []
        for classes in self.classes:
            hands = list(dict.fromkeys(map(tuple, hands_among(classes, _EXAMPLES, random))))
            old, new = (map(game.named, game.set_all(hands)) for game in games)
            found.append(list(zip(old, new, strict=True)))
        return found


def find_change(a: LoadedRuleset, b: LoadedRuleset) -> Change:
    """Compare two rulesets, down to the edits of their rules and their wording."""
    classes = differing_classes(a.game, b.game)
    found = diff(a, b, classes)
    edits = way_edits(a.game, b.game, [(group.a_rule, group.b_rule) for group in found.groups])
    return Change(a, b, replace(found, edits=edits, wording=wording_changes(a, b)), classes)


def compare_rulesets(
    rulesets: Sequence[LoadedRuleset],
    player: Player,
    own_ways: bool,
    bet: Amount | None,
    progress: Progress | None,
) -> Comparison:
    """The edges of several rulesets, at a bet that all of them take."""
    if own_ways and player is not None:
        message = "Choose one player for all the tables, or each table's own way, but not both."
        raise PaigowError("usage", message)
    if len(rulesets) < 2:
        remedy = Remedy("Count one", "paigow odds")
        raise PaigowError("usage", Message("Name two rulesets or more to compare.", remedy))
    cents = None
    for ruleset in rulesets:
        try:
            cents = None if bet is None else ruleset.game.wager.limits.accept(bet)
        except PaigowError as error:
            raise PaigowError(error.code, prefixed(f"{ruleset.label}: ", error.message)) from None
    return compare(rulesets, player, cents, progress, own_ways=own_ways)
