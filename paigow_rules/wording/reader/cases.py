"""Give a case its meaning: which hands "two pair, the higher 7s to 10s, with an ace" are."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

from ...cards import ACE, RANKS, rank_letter
from .parsing import Phrase, Unreadable
from .statements import BELOW_A_RUN, among, any_of
from .things import Thing, thing_of, things_in
from .tokens import Word
from .wishes import Wish, back_of, front_of, wish_of

Bands = Mapping[str, tuple[int, ...]]

TESTS = ("holds", "lacks", "ranked", "they_are", "can_do", "regardless", "improves", "choice")
_PAIR_VALUES = {"high": "high pair", "middle": "second pair", "low": "low pair"}
_CHIEF_GROUP = {
    "one-pair": "high pair",
    "trips": "high trips",
    "quads": "quad rank",
    "quads-pair": "quad rank",
}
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


class Mismatch(Unreadable):
    """A case is about another kind of hand than its heading."""


@dataclass(frozen=True)
class Scope:
    """Some hands of one kind; or, with no `kind`, of any that is below a run.

    `run` has the categories that they hold. `ranks` has what is known of each value, for a play that names a
    rank. `wishes` and `improves` wait for the play, which gives them their meaning.
    """

    kind: str | None = None
    when: tuple[str, ...] = ()
    run: str | None = None
    ranks: tuple[tuple[str, tuple[int, ...]], ...] = ()
    is_optional: bool = False
    names_the_spare: bool = False
    ignores_runs: bool = False
    by_higher_pair: bool = False
    has_choice: bool = False
    wishes: tuple[tuple[Wish, ...], ...] = ()
    improves: bool = False

    def asking(self, *tests: str) -> Scope:
        return replace(self, when=tuple(dict.fromkeys([*self.when, *tests])))

    def ranked(self, value: str, ranks: Iterable[int]) -> Scope:
        chosen = tuple(ranks)
        return replace(self.asking(among(value, chosen)), ranks=(*self.ranks, (value, chosen)))

    def by_kind(self) -> list[Scope]:
        """Itself; or for a run beside nothing that is named, one scope for each kind below a run."""
        if self.kind:
            return [self]
        if not self.run:
            raise Unreadable("It does not say which kind of hand it is about.")
        return [replace(self, kind=kind, is_optional=True) for kind in BELOW_A_RUN]


class Setting(NamedTuple):
    """Where a case stands. One that `follows` a word such as "with" adds to its heading's hand."""

    bands: Bands
    follows: bool


def narrowed(scopes: list[Scope], case: Phrase, setting: Setting) -> list[Scope]:
    """The hands of `scopes` that fit a case. "Or" binds tightly, unless that makes no sense."""
    setting = setting._replace(follows=setting.follows or case.words[0].kind in ("WITH", "ALSO"))
    try:
        return _narrowed_by_any(scopes, _choices(case, tightly=True), setting)
    except Mismatch:
        raise
    except Unreadable:
        return _narrowed_by_any(scopes, _choices(case, tightly=False), setting)


def names_a_hand(case: Phrase) -> bool:
    """Whether a case could start a part of the manual, as "two pair" could and "with an ace" could not."""
    things = [thing for test in case.inside("holds", "ranked") for thing in things_in(test)[:1]]
    lesser = ("", "pair") if len(case.words) > 2 else ("",)
    return any(
        thing.sort == "run" or (_group_of(thing) not in lesser and not thing.which) for thing in things
    )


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
                    with suppress(Mismatch):
                        fitting.append(_with_tests(kind, tests, setting))
            except Mismatch:
                continue
            except Unreadable:
                if not scope.is_optional:
                    raise
        if not fitting:
            raise Mismatch("It is about another kind of hand than its heading.")
        found += fitting
    if len(found) > _MOST_CHOICES * 3:
        raise Unreadable("It has too many alternatives to follow.")
    return list(dict.fromkeys(found))


def _choices(case: Phrase, *, tightly: bool) -> list[list[Phrase]]:
    """A case as lists of tests, of which one list must hold."""
    tests, joints = list[Phrase](), list[set[str]]()
    joint: set[str] = set()
    for part in case.parts:
        if isinstance(part, Phrase) and part.rule in TESTS:
            tests, joints, joint = [*tests, part], [*joints, joint], set()
        elif isinstance(part, Phrase) and part.rule == "joint":
            joint = {word.kind for word in part.words}
    # In "no pair, one pair or trips", the commas mean "or".
    for at in reversed(range(1, len(tests))):
        is_list = all(_is_plain_kind(test) for test in tests[at - 1 : at + 1])
        if (
            is_list
            and (
                "OR" in joints[at]
                or (
                    joints[at] <= {"COMMA", "WITH"}
                    and "COMMA" in joints[at]
                    and joints[at + 1 : at + 2] == [{"OR"}]
                )
            )
        ) or (joints[at] == {"OR", "WITH"} and "WITH" in joints[at - 1]):
            joints[at] = {"OR"}
    alternatives: list[list[list[Phrase]]] = []
    for at, (test, joint) in enumerate(zip(tests, joints, strict=True)):
        is_next_pair = (
            not tightly and joint == {"COMMA"} and len(alternatives[-1]) == 2 and len(tests) % 2 == 0
        )
        if not alternatives or is_next_pair or ("OR" in joint and not (tightly and joint == {"OR"})):
            alternatives.append([[test]])
        elif "OR" in joint:
            alternatives[-1][-1].append(test)
        elif joint == {"COMMA"} and {"COMMA", "OR"} in joints[at:] and not _is_plain_kind(tests[at - 1]):
            raise Unreadable("It is not clear whether the commas in its list mean “and” or “or”.")
        else:
            alternatives[-1].append([test])
    if sum(len(group) > 1 for groups in alternatives for group in groups) > 3:
        raise Unreadable("It has too many alternatives to follow.")
    return [list(chosen) for groups in alternatives for chosen in product(*map(_with_lacks_shared, groups))]


def _with_lacks_shared(group: list[Phrase]) -> list[Phrase]:
    if len(group) > 1 and group[0].rule == "lacks":
        raise Unreadable("It is not clear how far “no” reaches.")
    return group


def _is_plain_kind(test: Phrase) -> bool:
    return test.rule == "holds" and [word.kind for word in test.words] in (
        ["KIND"],
        ["TRIPS"],
        ["QUADS"],
        ["PAIR"],
    )


def _group_of(thing: Thing) -> str:
    """The group or kind that a thing is, if it is one."""
    if thing.sort == "some":
        return (
            thing.name
            if thing.ranks and thing.ranks.is_plural and thing.name in ("pair", "trips", "quads")
            else ""
        )
    if thing.sort == "group" and thing.name == "pair" and thing.count > 1:
        return {2: "two-pair", 3: "three-pair"}.get(thing.count, "")
    return thing.name if thing.sort == "group" else ""


def _kinds(scope: Scope, tests: list[Phrase], setting: Setting) -> list[Scope]:
    """The scope with the kind of hand that its groups make."""
    scopes, named = [scope], set[str]()
    for test in tests:
        for thing in things_in(test)[:1] if test.rule in ("holds", "ranked") else ():
            group = _group_of(thing)
            if (
                thing.sort == "some"
                and thing.name == "pair"
                and not thing.ranks
                and scope.kind == "full-house"
            ):
                group = "two-pair"
            if test.rule == "ranked" and group == "one-pair":
                group = "pair"
            if group:
                is_more = (
                    thing.is_other
                    or (group in named and not thing.which)
                    or (group == "pair" and thing.band != "" and group in named)
                )
                may_grow = setting.follows or bool(named) or group == "two-trips"
                scopes = [grown for one in scopes for grown in _with_group(one, group, is_more, may_grow)]
                named.add(group)
    return scopes


def _with_group(scope: Scope, group: str, is_more: bool, may_grow: bool) -> list[Scope]:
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
    pairs: list[tuple[int, ...]] = []
    for at, test in enumerate(tests):
        things, follows = things_in(test) if test.rule != "can_do" else [], setting.follows or at > 0
        match test.rule:
            case "can_do":
                scope = _wishing(scope, wish_of(test))
            case "improves":
                if test.first("BACK", "HIGH"):
                    raise Unreadable("It compares backs, and only fronts are understood.")
                scope = replace(scope, improves=True)
            case "choice":
                run = test.first("RUN")
                scope = replace(
                    _with_run(scope, run.value) if run and not scope.run else scope, has_choice=True
                )
            case "regardless":
                scope = replace(scope, ignores_runs=True)
            case "lacks":
                scope = _lacking(scope, things[0], setting)
            case "they_are":
                scope = _holding(
                    scope,
                    Thing("group", "pair" if scope.kind == "full-house" else "", ranks=test.first("RANKS")),
                    pairs,
                    setting,
                    follows,
                )
            case "ranked":
                scope = _holding(scope, _as_ranked(things[0], test, setting), pairs, setting, follows)
            case _:
                scope = _holding(scope, things[0], pairs, setting, follows)
    return _with_pairs(scope, pairs)


def _wishing(scope: Scope, wish: Wish) -> Scope:
    asks_for_a_pair = wish.front and "pair" in wish.front and "< pair" not in wish.front
    if asks_for_a_pair and scope.kind == "quads-pair":
        scope = replace(scope, names_the_spare=True)
    return replace(scope, wishes=(*scope.wishes, (wish,)))


def _with_run(scope: Scope, run: str) -> Scope:
    narrower = run if scope.run in (None, "any") or run == scope.run else scope.run if run == "any" else "any"
    return replace(scope.asking(f"can play ({back_of(run)})"), run=narrower)


def _as_ranked(thing: Thing, test: Phrase, setting: Setting) -> Thing:
    """ "The higher pair is 7s to 10s" as one thing."""
    ranks, band = test.own("RANKS", "TWOCARDS"), test.parts[-1]
    if ranks is None:
        assert isinstance(band, Phrase)
        ranks = Word("RANKS", "", ranks=_band(thing_of(Phrase("band_alone", (band,))).band, setting))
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
    if thing.sort == "some" and (thing.is_other or thing.count == 1):
        return Thing("group", "pair", ranks=ranks)
    if thing.sort not in ("group", "them"):
        raise Unreadable("It gives ranks to something that has none.")
    name = "pair" if thing.name == "one-pair" else thing.name
    return replace(thing, sort="group", name=name, band="", ranks=ranks._replace(is_plural=True))


def _band(name: str, setting: Setting) -> tuple[int, ...]:
    if name not in setting.bands:
        raise Unreadable(f"The manual does not say which ranks are {name}.")
    return setting.bands[name]


def _holding(
    scope: Scope, thing: Thing, pairs: list[tuple[int, ...]], setting: Setting, follows: bool
) -> Scope:
    """`pairs` gathers the ranks of pairs that are not said to be the higher or the lower."""
    word = thing.ranks
    if thing.sort == "run":
        return _with_run(scope, thing.name)
    if thing.sort == "joker":
        return scope.asking("has joker")
    if scope.run and (thing.sort == "them" or (thing.sort == "some" and thing.count == 1 and not word)):
        return scope
    if thing.name == "both" and word:
        thing = Thing("group", "pair", count=2, ranks=word)
    if thing.sort == "two cards" and word:
        if scope.kind in ("quads", "quads-pair", "two-pair") and not (follows or word.value or thing.name):
            word = word._replace(ranks=tuple(range(word.ranks[1], word.ranks[0] + 1)), is_plural=True)
            return _holding(scope, Thing("ranks", ranks=word), pairs, setting, follows)
        if word.ranks[0] == word.ranks[1]:
            return _with_ranks(scope, Thing("group", "pair"), word.ranks[:1], pairs)
        if word.value:
            return _wishing(scope, Wish(front_of([thing], "AND")))
        return _lone(_lone(scope, word.ranks[:1]), word.ranks[1:])
    if thing.sort == "ranks" and word and _is_lone(thing, word, follows):
        if word.value == "up" and scope.kind == "quads-pair":
            return scope
        return _lone(scope, word.ranks, word.value)
    if (
        thing.sort == "some"
        and not word
        and (thing.is_other or not thing.count or scope.kind == "trips-two-pairs")
    ):
        return (
            _with_ranks(scope, Thing("group", "pair"), tuple(RANKS), pairs)
            if scope.kind == "two-pair"
            else scope
        )
    if (
        thing.sort == "some"
        and not word
        and _CHIEF_GROUP.get(scope.kind or "") == "quad rank"
        and thing.count == 4
    ):
        return scope
    if thing.sort not in ("group", "ranks") and not _group_of(thing):
        raise Unreadable("It is not clear which hands it is about.")
    if thing.band and not word:
        return _with_ranks(scope, replace(thing, which=""), _band(thing.band, setting), pairs)
    if word and word.kind == "RANKS" and word.value == "slash" and scope.kind == "two-pair":
        raise Unreadable("The stroke could mean “and” or “or”.")
    if word:
        return _with_ranks(scope, thing, word.ranks, pairs)
    if thing.name == "pair" and thing.which == "low" and thing.is_other and pairs:
        # "7s to 10s with any lower pair".
        pairs.append(tuple(RANKS))
        return scope.ranked("high pair", [rank for rank in pairs[0] if rank])
    if thing.name == "pair" and scope.kind == "two-pair" and not thing.count:
        return (
            _with_ranks(scope, replace(thing, which=""), tuple(RANKS), pairs)
            if thing.is_other or not thing.which
            else _by_higher(scope, thing)
        )
    if thing.which and not thing.is_other:
        raise Unreadable("It is not clear which hands it is about.")
    return scope


def _by_higher(scope: Scope, thing: Thing) -> Scope:
    if thing.which != "high":
        raise Unreadable("It is not clear which hands it is about.")
    return replace(scope, by_higher_pair=True)


def _is_lone(thing: Thing, word: Word, follows: bool) -> bool:
    """ "With an ace" is a lone card, and "aces" or "7 to 10" a group."""
    if thing.name == "lone":
        return True
    return not word.is_plural and word.value not in ("range", "down") and (word.after_a or follows)


def _lone_test(ranks: tuple[int, ...]) -> str:
    if ranks == tuple(RANKS[-len(ranks) :]):
        return among("top single", ranks)
    return " and ".join(any_of([f"count of {rank_letter(rank)} = 1"] for rank in ranks))


def _lone(scope: Scope, ranks: tuple[int, ...], form: str = "") -> Scope:
    known = dict(scope.ranks)
    if form == "slash" and scope.kind == "full-house" and len(ranks) == 2:
        return _lone(_lone(scope, ranks[1:]), ranks[:1])
    if form == "slash":
        raise Unreadable("The stroke could mean “and” or “or”.")
    if known.get("top single") == (ACE,) and ranks[-1] >= ACE - 1 and ranks[0] < ACE:
        return scope.ranked("second single", [rank for rank in ranks if rank < ACE])
    if ranks == tuple(RANKS[-len(ranks) :]):
        return scope.ranked("top single", ranks)
    return replace(scope.asking(_lone_test(ranks)), ranks=(*scope.ranks, ("lone", ranks)))


def _with_ranks(scope: Scope, thing: Thing, ranks: tuple[int, ...], pairs: list[tuple[int, ...]]) -> Scope:
    group, kind = _group_of(thing), scope.kind or ""
    is_of_both = kind == "two-pair" and (group == "two-pair" or thing.count == 2) and thing.sort != "some"
    if is_of_both and (thing.count == 2 or ranks[0] == RANKS[0]):
        return scope.ranked("high pair", ranks).ranked("low pair", ranks)
    if kind in ("two-pair", "three-pair", "trips-two-pairs") and thing.which and group in ("pair", ""):
        return scope.ranked(_PAIR_VALUES[thing.which], ranks)
    if kind == "two-pair":
        # "A pair of 2s" is either pair. Bare ranks are those of the higher, where that is all they can be.
        is_bare = group != "pair" and thing.sort != "some" and not thing.band
        pairs.append(ranks if not is_bare else (0, *ranks))
        return scope
    if group in ("pair", "one-pair") and kind in ("one-pair", "full-house", "five-of-a-kind"):
        return scope.ranked("high pair", ranks)
    if group in ("pair", "trips") and kind == "quads-pair":
        spare = [[among("high trips", ranks)]] + [[among("high pair", ranks)]] * (group == "pair")
        return replace(scope.asking(*any_of(spare)), ranks=(*scope.ranks, ("high pair", ranks)))
    if group == "trips" and kind in ("trips", "full-house", "trips-two-pairs"):
        return scope.ranked("high trips", ranks)
    if group in ("", "quads") and kind in _CHIEF_GROUP and not thing.which:
        return scope.ranked(_CHIEF_GROUP[kind], ranks)
    if not group and kind == "five-of-a-kind" and ranks != (ACE,):
        return scope.ranked("high pair", ranks)
    if scope.kind is None:
        raise Mismatch("It does not say which kind of hand it is about.")
    raise Unreadable("It is not clear which cards have those ranks.")


def _with_pairs(scope: Scope, pairs: list[tuple[int, ...]]) -> Scope:
    """Two pairs that are named in either order. A 0 before some ranks marks them as bare."""
    if not pairs:
        return scope
    if len(pairs) > 2:
        raise Unreadable("It names more than two pairs.")
    is_bare, (first, *others) = pairs[0][0] == 0, [set(ranks) - {0} for ranks in pairs]
    if not others and dict(scope.ranks).keys() & {"high pair"} and is_bare:
        return scope.ranked("low pair", sorted(first))
    if not others and is_bare:
        if not (scope.by_higher_pair or ACE in first or RANKS[0] in first or RANKS[1] in first):
            raise Unreadable("It does not say whether those are the ranks of the higher pair, or of both.")
        return scope.ranked("high pair", sorted(first))
    second = others[0] if others else set(RANKS)
    orders = list(_orders(first, second))
    if not orders:
        raise Unreadable("No hand has those two pairs.")
    if len(orders) > 1 and first != second:
        return scope.asking(
            *any_of([among("high pair", high), among("low pair", low)] for high, low in orders)
        )
    high, low = orders[0]
    scope = scope if len(high) == len(RANKS) else scope.ranked("high pair", high)
    return scope if len(low) == len(RANKS) else scope.ranked("low pair", low)


def _orders(first: set[int], second: set[int]) -> Iterator[tuple[list[int], list[int]]]:
    """Which of two sets of ranks can be the higher pair's. An order that adds no hand is left out."""
    hands = [{(a, b) for a in high for b in low if a > b} for high, low in ((first, second), (second, first))]
    if hands[0] and not hands[0] < hands[1]:
        yield sorted(first), sorted(second)
    if not hands[1] <= hands[0]:
        yield sorted(second), sorted(first)


def _lacking(scope: Scope, thing: Thing, setting: Setting) -> Scope:
    if thing.sort == "run":
        return scope.asking(f"not can play ({back_of(thing.name)})")
    if thing.sort == "joker":
        return scope.asking("not has joker")
    if thing.sort == "ranks" and thing.ranks and _is_lone(thing, thing.ranks, True):
        if thing.ranks.value == "up" and scope.kind == "quads-pair":
            raise Mismatch
        return scope.asking(f"not {_lone_test(thing.ranks.ranks)}")
    if _group_of(thing) in ("pair", "trips") and not thing.ranks and scope.kind in ("quads", "quads-pair"):
        if scope.kind == "quads-pair":
            raise Mismatch
        return scope
    if (
        _group_of(thing) == "pair"
        and thing.ranks
        and scope.kind in ("one-pair", "two-pair", "full-house", "five-of-a-kind")
    ):
        ranks = thing.ranks.ranks
        return scope.asking(f"not {among('high pair', ranks)}", f"not {among('low pair', ranks)}")
    raise Unreadable("It is not clear what the hand lacks.")
