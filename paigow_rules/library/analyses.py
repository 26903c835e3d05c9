"""The public functions that study whole rulesets. Each runs the use case that its command runs."""

from __future__ import annotations

import secrets
from collections.abc import Iterable, Mapping
from dataclasses import fields
from typing import TYPE_CHECKING, TypeVar

from ..counting.odds import Player
from ..engine.wager import MOST_SEATS
from ..improving.improvement import FULL_RULES, Beneficiary, Moved
from ..language import language_of
from ..money import Amount
from ..problems import PaigowError
from ..ruleset.loading import LoadedRuleset
from ..ruleset.lookup import Reference
from ..ruleset.versions import Moment
from ..training.quiz import make_quiz
from . import improving, results
from .arguments import list_of, mapping_of, whole_number
from .changes import Pricing, compare_rulesets, find_change
from .forecasts import WrittenPlan, forecast_table
from .public import Ruleset, loaded
from .results import Comparison, Diff, Forecast, Improvement, Quiz

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

_Result = TypeVar("_Result", bound="DataclassInstance")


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
    change = find_change(loaded(a), loaded(b), Pricing(_way(player), bets) if odds else None)
    prices = change.group_prices
    groups = tuple(
        _copy(results.Group, group, prices and prices.groups[at])
        for at, group in enumerate(change.diff.groups)
    )
    edits = tuple(_copy(results.RuleEdit, edit) for edit in change.edits)
    priced = {"odds": change.price, "settings_price": prices and prices.settings}
    return _copy(Diff, change.diff, change, groups=groups, edits=edits, **priced)


class _Default(int):
    """A default number that can be told from the same number when it is given."""


_USUAL_CHANGES = _Default(FULL_RULES)


def improve(
    ruleset: Ruleset | Reference,
    *,
    changes: int = _USUAL_CHANGES,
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
    most = None if changes is _USUAL_CHANGES else whole_number(changes, 1, 100, "The number of changes")
    aim = improving.Aim(for_, _way(player, at), most, simplify, simple)
    found = improving.improve(loaded(ruleset, at), aim)
    cuts, proposal = found.simplifications, found.proposal
    return _copy(
        Improvement,
        found,
        ruleset=found.old.identity,
        for_=found.side,
        house_edge=found.edge,
        new_house_edge=found.new_edge,
        leaks=tuple(_gain(results.RuleGain, leak, leak.moved) for leak in found.leaks),
        changes=tuple(_gain(results.ProposedRule, new, new.moved, rule=new.id) for new in found.changes),
        simplifications=cuts and tuple(_gain(results.Simplification, cut, cut.moved) for cut in cuts),
        proposal=proposal and proposal.ruleset.identity,
        yaml=proposal and improving.portable_text(found.old, proposal),
    )


def compare(
    rulesets: Iterable[Ruleset | Reference],
    *,
    player: Ruleset | Reference | None = None,
    bet: Amount | None = None,
    at: Moment = None,
) -> Comparison:
    """The edges of two or more rulesets, against the first one's way, the way of `player`, or "best"."""
    tables = []
    for ruleset in list_of(rulesets, "rulesets"):
        tables.append(loaded(ruleset, at))
    playing: Player = "best" if player == "best" else _way(player, at)
    found = compare_rulesets(tables, playing, bet)
    rows = (_copy(results.ComparedRuleset, row, ruleset=row.ruleset.identity) for row in found.entrants)
    return Comparison(found.bet, tuple(rows))


def forecast(
    ruleset: Ruleset | Reference,
    *,
    seats: int = MOST_SEATS,
    bets: Iterable[Amount] = (),
    side_bets: Mapping[str, Amount] | None = None,
    meters: Mapping[str, Amount] | None = None,
    rounds_an_hour: int = WrittenPlan.rounds_an_hour,
    shift_hours: int = WrittenPlan.shift_hours,
    shifts_a_month: int = WrittenPlan.shifts_a_month,
    seed: int = WrittenPlan.seed,
    player: Ruleset | Reference | None = None,
    at: Moment = None,
) -> Forecast:
    """Forecast a table's win. A bet is an amount, or text that adds its share of the hands: "25@60%"."""
    wagers = list_of(bets, "bets"), mapping_of(side_bets, "side_bets"), mapping_of(meters, "meters")
    plan = WrittenPlan(seats, *wagers, rounds_an_hour, shift_hours, shifts_a_month, seed)
    found = forecast_table(loaded(ruleset, at), plan, _way(player, at))
    periods = {
        of.name: _copy(results.Period, of, deviation=results.Deviation(of.deviation, of.deviation_interval))
        for of in found.periods
    }
    return _copy(Forecast, found, found.plan, ruleset=found.ruleset.identity, **periods)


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
    seed = secrets.randbelow(100_000) if seed is None else whole_number(seed, 0, None, "The seed")
    new, old = loaded(ruleset, at), None if since is None else loaded(since, at)
    found = make_quiz(new, old, size, seed, language_of(language))
    return _copy(Quiz, found, ruleset=found.ruleset.identity, since=found.since and found.since.identity)


def _way(player: Ruleset | Reference | None, at: Moment = None) -> LoadedRuleset | None:
    """The ruleset whose way the player follows, where best play can't be counted."""
    if player == "best":
        raise PaigowError(
            "usage", "Only odds and compare take the player 'best'. For a file, write './best'."
        )
    return None if player is None else loaded(player, at, stacklevel=4)


def _gain(result: type[_Result], source: object, moved: Moved, **given: object) -> _Result:
    return _copy(result, source, moved, points=moved.gain * 100, **given)


def _copy(result: type[_Result], *sources: object, **given: object) -> _Result:
    """Make a public result. A field that is not `given` comes from the first source that has its name."""
    for field in fields(result):
        for source in sources:
            if hasattr(source, field.name):
                given.setdefault(field.name, getattr(source, field.name))
    return result(**given)
