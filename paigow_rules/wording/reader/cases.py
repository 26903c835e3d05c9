"""Give a case its meaning: which hands "two pair, the higher 7s to 10s, with an ace" are."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from ...cards import ACE, RANKS
from .alternatives import choices_of
from .holdings import NamedPair, band_named, group_of, holding, lacking, wishing, with_pairs, with_run
from .lexicon import Word
from .parsing import Phrase, Unreadable
from .scopes import Mismatch, Scope, Setting
from .things import Thing, thing_of, things_in
from .wishes import points_to_runs, wish_of

_OTHER_RUN = {"straight": "flush", "flush": "straight"}
_MOST_CHOICES = 24

# The kinds that a group makes alone. A second one is taken only where the play makes sense for it.
_ALONE = {
    "pair": ("one-pair",),
    "full-house": ("full-house", "trips-two-pairs"),
    "quads": ("quads", "quads-pair"),
}
# The groups that each kind has already, and the kind that one more group turns it into.
_HELD = {
    "one-pair": {"pair"},
    "two-pair": {"pair"},
    "three-pair": {"pair"},
    "two-trips": {"trips"},
    "full-house": {"pair", "one-pair", "trips"},
    "trips-two-pairs": {"pair", "two-pair", "trips", "full-house"},
    "quads-pair": {"quads", "pair", "one-pair", "trips"},
    "five-of-a-kind": {"pair", "one-pair"},
}
_TWO_OF_THEM = {"full-house": "two-pair", "trips": "two-trips"}
_GROWS = {
    ("one-pair", "pair"): "two-pair",
    ("one-pair", "trips"): "full-house",
    ("two-pair", "trips"): "trips-two-pairs",
    ("trips", "pair"): "full-house",
    ("trips", "one-pair"): "full-house",
    ("trips", "two-pair"): "trips-two-pairs",
    ("trips", "trips"): "two-trips",
    ("trips", "two-trips"): "two-trips",
    ("trips", "quads"): "quads-pair",
    ("full-house", "pair"): "trips-two-pairs",
    ("full-house", "two-pair"): "trips-two-pairs",
}


def narrowed(scopes: list[Scope], case: Phrase, setting: Setting) -> list[Scope]:
    """The hands of `scopes` that fit a case. "Or" binds tightly, unless that makes no sense."""
    setting = setting._replace(follows=setting.follows or case.words[0].kind in ("WITH", "ALSO"))
    try:
        return _narrowed_by_any(scopes, choices_of(case, tightly=True), setting)
    except Mismatch:
        raise
    except Unreadable:
        return _narrowed_by_any(scopes, choices_of(case, tightly=False), setting)


def names_a_hand(case: Phrase) -> bool:
    """Whether a case could start a part of the manual, as "two pair" could and "with an ace" could not."""
    things = [thing for test in case.inside("holds", "ranked") for thing in things_in(test)[:1]]
    lesser = ("", "pair") if len(case.words) > 2 else ("",)
    if things and things[0].sort in ("ranks", "some") and not group_of(things[0]):
        return False
    return any(thing.sort == "run" or (group_of(thing) not in lesser and not thing.which) for thing in things)


def narrowed_by_things(scopes: list[Scope], things: list[Phrase], setting: Setting) -> list[Scope]:
    """The same for the cards that a play speaks of, as in "never split a full house with a pair of 2s"."""
    return _narrowed_by_any(scopes, [[Phrase("holds", (thing,)) for thing in things]], setting)


def _narrowed_by_any(scopes: list[Scope], choices: list[list[Phrase]], setting: Setting) -> list[Scope]:
    found = []
    for tests in choices:
        fitting = []
        for scope in scopes:
            try:
                for kind in _kinds(scope, tests, setting):
                    with suppress(Unreadable if kind.is_optional else Mismatch):
                        fitting.append(_with_tests(kind, tests, setting))
            except Mismatch:
                continue
            except Unreadable:
                if not scope.is_optional:
                    raise
        if not (fitting or setting.some_kinds):
            raise Mismatch("It is about another kind of hand than its heading.")
        found += fitting
    if len(found) > _MOST_CHOICES * 3:
        raise Unreadable("It has too many alternatives to follow.")
    return list(dict.fromkeys(found))


def _kinds(scope: Scope, tests: list[Phrase], setting: Setting) -> list[Scope]:
    """The scope with the kind of hand that its groups make."""
    scopes, named = [scope], set[str]()
    for at, test in enumerate(tests):
        for thing in _things(test, scope, setting)[:1] if test.rule in ("holds", "ranked") else ():
            group = group_of(thing)
            if thing.sort == "some" and thing.count == 2 and not (thing.ranks or thing.is_other):
                group = _TWO_OF_THEM.get(scope.kind or "", group)
            if test.rule == "ranked" and group == "one-pair":
                group = "pair"
            if group:
                is_more = (
                    thing.is_other
                    or (group in named and not thing.which)
                    or (group == "pair" and thing.band != "" and group in named)
                )
                may_grow = setting.follows or at > 0 or group == "two-trips"
                scopes = [grown for one in scopes for grown in _with_group(one, group, is_more, may_grow)]
                named.add(group)
    return scopes


def _things(test: Phrase, scope: Scope, setting: Setting) -> list[Thing]:
    """Once four of a kind has its ranks, "with 7s or better" is about a pair beside it."""
    own = set(dict(scope.ranks).get("quad rank", ()))
    return [
        Thing("group", "pair", ranks=word)
        if own
        and setting.follows
        and thing.sort == "ranks"
        and (word := thing.ranks)
        and word.is_plural
        and not set(word.ranks) < own
        else thing
        for thing in things_in(test)
    ]


def _with_group(scope: Scope, group: str, is_more: bool, may_grow: bool) -> list[Scope]:
    if scope.kind is None and is_more and not scope.run:
        raise Mismatch
    if scope.kind is None:
        kinds = _ALONE.get(group, (group,))
        return [replace(scope, kind=kind, is_optional=at > 0) for at, kind in enumerate(kinds)]
    is_spare = group in ("pair", "one-pair", "trips")
    if scope.kind == "quads" and (is_spare or group == "no-pair"):
        return [] if is_spare else [scope]
    if scope.kind == "quads-pair" and (is_spare or group == "no-pair"):
        if not may_grow:
            raise Mismatch
        return [replace(scope, is_optional=False, names_the_spare=True)] if is_spare else []
    grown = _GROWS.get((scope.kind, group))
    is_held = group == scope.kind or group in _HELD.get(scope.kind, ())
    if is_held and not (is_more and grown):
        return [scope.asking("pairs = 1") if scope.kind == "five-of-a-kind" and is_spare else scope]
    if grown is None or not may_grow:
        raise Mismatch
    return [replace(scope, kind=grown, is_optional=False)]


def _with_tests(scope: Scope, tests: list[Phrase], setting: Setting) -> Scope:
    pairs: list[NamedPair] = []
    for at, test in enumerate(tests):
        things, follows = (
            _things(test, scope, setting) if test.rule != "can_do" else [],
            setting.follows or at > 0,
        )
        if not scope.run and points_to_runs(test.words):
            raise Unreadable("It is not clear what “them” refers to.")
        if scope.improves and test.rule == "holds":
            raise Unreadable("It is not clear what the better front must be.")
        match test.rule:
            case "can_do":
                scope = wishing(scope, wish_of(test))
            case "improves":
                if test.first("BACK", "HIGH"):
                    raise Unreadable("It compares backs, and only fronts are understood.")
                scope = replace(scope, improves=True)
            case "choice":
                scope = replace(_with_a_choice(scope, test.first("RUN")), has_choice=True)
            case "regardless":
                scope = replace(scope, ignores_runs=True)
            case "lacks":
                scope = lacking(scope, things[0], setting)
            case "they_are":
                scope = holding(
                    scope,
                    Thing("group", "pair" if scope.kind == "full-house" else "", ranks=test.first("RANKS")),
                    pairs,
                    setting,
                    follows,
                )
            case "ranked":
                if scope.kind == "two-pair" and test.words[0].text.startswith(("only", "just", "exactly")):
                    raise Unreadable("It is not clear what the other pair may be.")
                scope = holding(scope, _as_ranked(things[0], test, setting), pairs, setting, follows)
                if pairs and (things[0].is_plural or test.own("BOTH")):
                    pairs[-1] = pairs[-1]._replace(alone="both")
            case _:
                scope = holding(scope, things[0], pairs, setting, follows)
                if pairs and things[0].is_plural and things[0].band:
                    pairs[-1] = pairs[-1]._replace(alone="both")
    return with_pairs(scope, pairs)


def _with_a_choice(scope: Scope, run: Word | None) -> Scope:
    """ "A six-card straight" says nothing of the hands that could play a flush instead, nor the reverse."""
    if run is None or (scope.run and run.value not in _OTHER_RUN):
        return scope
    scope = with_run(scope, run.value)
    other = Thing("run", _OTHER_RUN.get(run.value, ""))
    return lacking(scope, other, Setting({}, True)) if other.name else scope


def _as_ranked(thing: Thing, test: Phrase, setting: Setting) -> Thing:
    """ "The higher pair is 7s to 10s" as one thing."""
    ranks, band = test.own("RANKS", "TWOCARDS"), test.parts[-1]
    if ranks is None:
        assert isinstance(band, Phrase)
        ranks = Word("RANKS", "", ranks=band_named(thing_of(Phrase("band_alone", (band,))).band, setting))
    if test.own("NEVER"):
        ranks = ranks._replace(ranks=tuple(rank for rank in RANKS if rank not in ranks.ranks), value="")
    if thing.ranks or not ranks.ranks:
        raise Unreadable("It gives ranks twice.")
    if thing.sort == "lone" and ranks.kind == "TWOCARDS":
        return Thing("two cards", "lone", ranks=ranks)
    if thing.sort == "lone" and ranks.is_plural and thing.count == 2:
        return Thing("group", "pair", ranks=ranks)
    if thing.sort == "lone" and (thing.count == 2 or not thing.which or ranks.ranks[-1] == ACE):
        return Thing("ranks", "lone", ranks=ranks)
    if thing.sort == "some" and thing.name == "both":
        return Thing("group", "pair", count=2, ranks=ranks)
    if thing.sort == "some" and thing.count == 1 and ranks.after_a and not ranks.is_plural:
        return Thing("ranks", "lone", ranks=ranks)
    if thing.sort == "some" and (thing.is_other or thing.count == 1):
        return Thing("group", "pair", ranks=ranks)
    if thing.sort not in ("group", "them"):
        raise Unreadable("It gives ranks to something that has none.")
    name = "pair" if thing.name == "one-pair" else thing.name
    return replace(thing, sort="group", name=name, band="", ranks=ranks._replace(is_plural=True))
