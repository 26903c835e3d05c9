"""Narrow a scope to the hands that hold or lack something: "a pair of 2s", "an ace", "a flush"."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

from ...cards import ACE, RANKS, rank_letter
from .lexicon import Word
from .parsing import Unreadable
from .scopes import Mismatch, Scope, Setting
from .statements import among, any_of
from .things import Thing
from .wishes import Wish, back_of, front_of

_PAIR_VALUES = {"high": "high pair", "middle": "second pair", "low": "low pair"}
_CHIEF_GROUP = {
    "one-pair": "high pair",
    "trips": "high trips",
    "quads": "quad rank",
    "quads-pair": "quad rank",
}


class NamedPair(NamedTuple):
    """Ranks for one of two pairs. If no others are named, they are those of `alone`."""

    ranks: tuple[int, ...]
    alone: Literal["either", "higher", "both", "other"] = "either"


def group_of(thing: Thing) -> str:
    """The group or kind that a thing is, if it is one."""
    if thing.sort == "some":
        return (
            thing.name
            if thing.ranks and thing.ranks.is_plural and thing.name in ("pair", "trips", "quads")
            else ""
        )
    if thing.sort == "group" and thing.name == "pair" and thing.count > 1:
        return {2: "two-pair", 3: "three-pair"}.get(thing.count, "")
    if thing.sort == "group" and thing.name == "trips" and thing.count == 2:
        return "two-trips"
    return thing.name if thing.sort == "group" else ""


def wishing(scope: Scope, wish: Wish) -> Scope:
    if wish.is_intact and (scope.run or wish.back):
        raise Unreadable("It is not clear what stays in back.")
    asks_for_a_pair = wish.front and "pair" in wish.front and "< pair" not in wish.front
    if asks_for_a_pair and scope.kind == "quads-pair":
        scope = replace(scope, names_the_spare=True)
    return replace(scope, wishes=(*scope.wishes, (wish,)))


def with_run(scope: Scope, run: str) -> Scope:
    narrower = run if scope.run in (None, "any") or run == scope.run else scope.run if run == "any" else "any"
    return replace(scope.asking(f"can play ({back_of(run)})"), run=narrower)


def band_named(name: str, setting: Setting) -> tuple[int, ...]:
    if name not in setting.bands:
        raise Unreadable(f"The manual does not say which ranks are {name}.")
    return setting.bands[name]


def holding(scope: Scope, thing: Thing, pairs: list[NamedPair], setting: Setting, follows: bool) -> Scope:
    """`pairs` gathers the ranks of pairs that are not said to be the higher or the lower."""
    word = thing.ranks
    if thing.sort == "run":
        return with_run(scope, thing.name)
    if thing.sort == "joker":
        return scope.asking("has joker")
    if scope.run and (thing.sort == "them" or (thing.sort == "some" and thing.count == 1 and not word)):
        return scope
    if thing.name == "both" and word:
        thing = Thing("group", "pair", count=2, ranks=word)
    if thing.sort == "two cards" and word:
        if scope.kind in ("quads", "quads-pair", "two-pair") and not (follows or word.value or thing.name):
            word = word._replace(ranks=tuple(range(word.ranks[1], word.ranks[0] + 1)), is_plural=True)
            return holding(scope, Thing("ranks", ranks=word), pairs, setting, follows)
        if word.ranks[0] == word.ranks[1]:
            return _with_ranks(scope, Thing("group", "pair"), word.ranks[:1], pairs)
        if word.value:
            return wishing(scope, Wish(front_of([thing], "AND")))
        return _lone(_lone(scope, word.ranks[:1]), word.ranks[1:])
    if thing.sort == "ranks" and word and word.after_a and word.value == "down" and not word.is_plural:
        raise Unreadable("It is not clear which card must be that low.")
    if thing.sort == "ranks" and word and _is_lone(thing, word, follows):
        if word.value == "up" and scope.kind == "quads-pair":
            return scope
        return _lone(scope, word.ranks, word.value)
    if (
        thing.sort == "some"
        and not word
        and (thing.is_other or not thing.count or scope.kind in ("trips-two-pairs", "two-trips"))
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
    if thing.sort not in ("group", "ranks") and not group_of(thing):
        raise Unreadable("It is not clear which hands it is about.")
    if thing.band and not word:
        return _with_ranks(scope, replace(thing, which=""), band_named(thing.band, setting), pairs)
    if word and word.kind == "RANKS" and word.value == "slash" and scope.kind == "two-pair":
        raise Unreadable("The stroke could mean “and” or “or”.")
    if word:
        return _with_ranks(scope, thing, word.ranks, pairs)
    if thing.name == "pair" and thing.which == "low" and thing.is_other and pairs:
        # "7s to 10s with any lower pair".
        pairs.append(NamedPair(tuple(RANKS)))
        return scope.ranked("high pair", pairs[0].ranks)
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
    is_too_low = word.value == "up" and word.ranks[0] <= 10 and not word.after_a
    return not (word.is_plural or word.value in ("range", "down") or is_too_low) and (word.after_a or follows)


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
    if len(ranks) > 1 and scope.kind in ("two-pair", "quads"):
        raise Unreadable("It is not clear which cards have those ranks.")
    return replace(scope.asking(_lone_test(ranks)), ranks=(*scope.ranks, ("lone", ranks)))


def _with_ranks(scope: Scope, thing: Thing, ranks: tuple[int, ...], pairs: list[NamedPair]) -> Scope:
    group, kind = group_of(thing), scope.kind or ""
    is_of_both = kind == "two-pair" and (group == "two-pair" or thing.count == 2) and thing.sort != "some"
    if is_of_both and (thing.count == 2 or ranks[0] == RANKS[0]):
        pairs += [NamedPair(ranks)] * 2
        return scope
    if kind == "two-pair" and thing.which == "middle":
        thing = replace(thing, which="")
    if kind in ("two-pair", "three-pair", "trips-two-pairs") and thing.which and group in ("pair", ""):
        return scope.ranked(_PAIR_VALUES[thing.which], ranks)
    if kind == "two-pair":
        # "A pair of 2s" is either pair. Bare ranks are those of the higher, where that is all they can be.
        is_bare = (group != "pair" or thing.is_plural) and thing.sort != "some" and not thing.band
        pairs.append(NamedPair(ranks, "higher" if is_bare else "other" if thing.is_other else "either"))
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
    if not group and (
        (kind == "five-of-a-kind" and ranks != (ACE,)) or (kind, ranks) == ("full-house", (2,))
    ):
        return scope.ranked("high pair", ranks)
    if scope.kind is None:
        raise Mismatch("It does not say which kind of hand it is about.")
    raise Unreadable("It is not clear which cards have those ranks.")


def with_pairs(scope: Scope, pairs: list[NamedPair]) -> Scope:
    """Two pairs that are named in either order."""
    if not pairs:
        return scope
    if len(pairs) > 2:
        raise Unreadable("It names more than two pairs.")
    is_bare, (first, *others) = pairs[0].alone == "higher", [set(pair.ranks) for pair in pairs]
    higher = set(dict(scope.ranks).get("high pair", ()))
    # Once the higher pair is named, another is the lower, unless it picks some of the higher's ranks.
    if (
        not others
        and higher
        and pairs[0].alone != "both"
        and (pairs[0].alone != "either" or not first < higher)
    ):
        return scope.ranked("low pair", sorted(first))
    if not others and is_bare:
        if not (scope.by_higher_pair or first & {*RANKS[:2], *RANKS[-2:]}):
            raise Unreadable("It does not say whether those are the ranks of the higher pair, or of both.")
        return replace(scope.ranked("high pair", sorted(first)), by_higher_pair=True)
    second = others[0] if others else first if pairs[0].alone == "both" else set(RANKS)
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


def lacking(scope: Scope, thing: Thing, setting: Setting) -> Scope:
    if thing.sort == "run":
        # A straight flush is a straight, and is a flush.
        runs = (
            f"{thing.name},straight flush,royal flush" if thing.name in ("straight", "flush") else thing.name
        )
        return scope.asking(f"not can play ({back_of(runs)})")
    if scope.run and not scope.kind and group_of(thing) in ("two-pair", "three-pair", "full-house"):
        return scope
    if thing.sort == "joker":
        return scope.asking("not has joker")
    if thing.sort == "ranks" and thing.ranks and _is_lone(thing, thing.ranks, True):
        if thing.ranks.value == "up" and scope.kind == "quads-pair":
            raise Mismatch
        return scope.asking(f"not {_lone_test(thing.ranks.ranks)}")
    if group_of(thing) in ("pair", "trips") and not thing.ranks and scope.kind in ("quads", "quads-pair"):
        if scope.kind == "quads-pair":
            raise Mismatch
        return scope
    if (
        group_of(thing) == "pair"
        and thing.ranks
        and scope.kind in ("one-pair", "two-pair", "full-house", "five-of-a-kind")
    ):
        ranks = thing.ranks.ranks
        return scope.asking(f"not {among('high pair', ranks)}", f"not {among('low pair', ranks)}")
    raise Unreadable("It is not clear what the hand lacks.")
