"""The public functions that study whole rulesets. Each runs the use case that its command runs."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from ..counting.odds import Player
from ..counting.prices.comparison import Comparison
from ..forecasting.forecast import Forecast
from ..improving import improvement
from ..improving.improvement import Aim, Beneficiary, Improvement
from ..language import language_of
from ..money import Amount
from ..problems import PaigowError
from ..proof.difference import Diff
from ..ruleset.loading import LoadedRuleset
from ..ruleset.lookup import Reference
from ..ruleset.versions import Moment
from ..training.quiz import Quiz, make_quiz
from .arguments import list_of, mapping_of, whole_number
from .changes import compare_rulesets, find_change
from .forecasts import WrittenPlan, forecast_table
from .public import Ruleset, loaded


def diff(
    a: Ruleset | Reference,
    b: Ruleset | Reference,
    *,
    odds: bool = False,
    player: Ruleset | Reference | None = None,
    bets: Iterable[Amount] = (),
) -> Diff:
    """The settings that differ, and the hands that are set differently. `odds` prices the swap from A to B.

    >>> diff("trump-plaza", "claridge").differing
    29520
    """
    bets = list_of(bets, "bets")
    if not odds and (player is not None or bets):
        raise PaigowError("usage", "'player' and 'bets' go with odds=True.")
    change = find_change(loaded(a), loaded(b))
    return change.priced(_way(player), bets).diff if odds else change.diff


def improve(
    ruleset: Ruleset | Reference,
    *,
    changes: int | None = None,
    simple: bool = False,
    simplify: bool = False,
    for_: Beneficiary = "house",
    player: Ruleset | Reference | None = None,
    at: Moment = None,
) -> Improvement:
    """Find where a house way gives money away, and propose at most `changes` new rules, or ten.

    With `simple`, propose a two-pair chart and rules of at most two conditions: four, or `changes`.
    """
    if for_ not in ("house", "player"):
        raise PaigowError("usage", f"'for_' is 'house' or 'player', not {for_!r}.")
    most = None if changes is None else whole_number(changes, 1, 100, "The number of changes")
    found, _ = improvement.improve(loaded(ruleset, at), Aim(for_, _way(player, at), most, simplify, simple))
    return found


def compare(
    rulesets: Iterable[Ruleset | Reference],
    *,
    player: Ruleset | Reference | None = None,
    bet: Amount | None = None,
    at: Moment = None,
    own_ways: bool = False,
) -> Comparison:
    """The edges of two or more rulesets, against the first one's way, the way of `player`, or "best".

    With `own_ways`, the player at each table follows that table's house way.
    """
    tables = []
    for ruleset in list_of(rulesets, "rulesets"):
        tables.append(loaded(ruleset, at))
    playing: Player = "best" if player == "best" else _way(player, at)
    return compare_rulesets(tables, playing, own_ways, bet, None)


def forecast(
    ruleset: Ruleset | Reference,
    *,
    seats: int | None = None,
    bets: Iterable[Amount] = (),
    side_bets: Mapping[str, Amount] | None = None,
    meters: Mapping[str, Amount] | None = None,
    rounds_an_hour: int = WrittenPlan.rounds_an_hour,
    shift_hours: int = WrittenPlan.shift_hours,
    shifts_a_month: int = WrittenPlan.shifts_a_month,
    seed: int = WrittenPlan.seed,
    stake: Amount | None = None,
    player: Ruleset | Reference | None = None,
    at: Moment = None,
) -> Forecast:
    """Forecast a table's win. A bet is an amount, or text that adds its share of the hands: "25@60%"."""
    wagers = list_of(bets, "bets"), mapping_of(side_bets, "side_bets"), mapping_of(meters, "meters")
    plan = WrittenPlan(seats, *wagers, rounds_an_hour, shift_hours, shifts_a_month, seed, stake)
    return forecast_table(loaded(ruleset, at), plan, _way(player, at))


def quiz(
    ruleset: Ruleset | Reference,
    *,
    hands: int | None = None,
    since: Ruleset | Reference | None = None,
    seed: int | None = None,
    language: str = "en",
    at: Moment = None,
) -> Quiz:
    """A test for dealers: a hand for each rule, or for each change `since` other rules, and some pays."""
    size = None if hands is None else whole_number(hands, 1, 200, "The number of hands")
    seed = None if seed is None else whole_number(seed, 0, None, "The seed")
    new, old = loaded(ruleset, at), None if since is None else loaded(since, at)
    return make_quiz(new, old, size, seed, language_of(language))


def _way(player: Ruleset | Reference | None, at: Moment = None) -> LoadedRuleset | None:
    """The ruleset whose way the player follows, where best play can't be counted."""
    if player == "best":
        raise PaigowError(
            "usage", "Only odds and compare take the player 'best'. For a file, write './best'."
        )
    return None if player is None else loaded(player, at, stacklevel=4)
