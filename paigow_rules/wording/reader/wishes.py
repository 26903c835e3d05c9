"""Give a meaning to what a hand can do: "an ace can go in front", "the straight can be kept"."""

from __future__ import annotations

from typing import NamedTuple

from ...cards import ACE, RANKS, rank_letter
from .lexicon import Word
from .parsing import Phrase, Unreadable
from .statements import among
from .things import Thing, things_in

ANY_PAIR = "front >= pair of 2"


class Wish(NamedTuple):
    """Conditions on a split that some split must fit, or none. With no `back`, the play supplies it.

    One that `is_intact` says that the hand's own groups stay in back. One that `improves` asks for a
    better front than the hand would otherwise have.
    """

    front: str | None
    back: str | None = None
    holds: bool = True
    is_intact: bool = False
    improves: bool = False


def back_of(run: str) -> str:
    """The condition that the back is a run, or is one of the categories in a list."""
    if run == "any":
        return "run"
    return f"back is one of ({run.replace(',', ', ')})" if "," in run else f"back is {run}"


def points_to_runs(words: list[Word]) -> bool:
    """Whether some words name runs only as "one of these", which needs a heading to mean that."""
    runs = [word for word in words if word.kind == "RUN"]
    return bool(runs) and all(word.text.endswith(("them", "these", "those")) for word in runs)


def is_front(phrase: Phrase) -> bool:
    return phrase.inside("side")[0].words[0].kind in ("FRONT", "LOW")


def wish_of(test: Phrase) -> Wish:
    (wish,) = test.inside("wish")
    run, holds = wish.own("RUN"), wish.first("CANNOT") is None
    back, wanted = back_of(run.value) if run else None, wish.inside("wanted")
    if not wanted:
        return Wish(None, back, holds)
    things, is_intact = things_in(wanted[0]), bool(wish.inside("intact"))
    if is_front(wish):
        front = front_of(things, "OR" if wanted[0].own("OR") else "AND")
        return Wish(front, back, holds, is_intact, wish.first("IMPROVES") is not None)
    if len(things) == 1 and things[0].sort == "run" and not back:
        return Wish(None, back_of(things[0].name), holds)
    raise Unreadable("It is not clear what must stay in back.")


def front_of(things: list[Thing], joint: str) -> str:
    """The condition on a front that holds these things, or one of them."""
    if len(things) == 1:
        return _front_with(things[0])
    if joint == "OR":
        first, second = sorted(map(_front_with, things), key=lambda front: front == ANY_PAIR)
        if second == ANY_PAIR and first.startswith(("front top >= ", "front top = A")):
            return f"front >= {first[-1]} high"
        return f"({first} or {second})"
    words = [
        thing.ranks for thing in things if thing.sort == "ranks" and thing.ranks and not thing.ranks.is_plural
    ]
    if len(words) < 2:
        raise Unreadable("The front that it asks for is not understood.")
    top, bottom = sorted(words, key=lambda word: -word.ranks[0])
    if len(top.ranks) == 1 and (
        bottom.value == "up" or (top.ranks == (ACE,) and bottom.ranks[-1] == ACE - 1)
    ):
        floor = f"front >= {rank_letter(top.ranks[0])}-{rank_letter(bottom.ranks[0])}"
        return floor if bottom.value == "up" else f"{floor} and front < pair of 2"
    return f"{among('front top', top.ranks)} and {among('front bottom', bottom.ranks)}"


def _front_with(thing: Thing) -> str:
    word = thing.ranks
    is_pair = thing.name in ("pair", "one-pair") and thing.sort in ("group", "some") and not thing.which
    is_pair &= thing.sort == "some" or thing.count < 2
    if is_pair and not word:
        return ANY_PAIR
    if word is None or not (is_pair or thing.sort in ("ranks", "two cards")):
        raise Unreadable("The front that it asks for is not understood.")
    lowest, is_floor = rank_letter(word.ranks[0]), word.ranks == tuple(RANKS[-len(word.ranks) :])
    if word.kind == "TWOCARDS":
        return f"front {'>=' if word.value else '='} {lowest}-{rank_letter(word.ranks[1])}"
    if is_pair or word.is_plural:
        if len(word.ranks) == 1 and not is_floor:
            return f"front is pair of {lowest}"
        return (
            f"front >= pair of {lowest}" if is_floor else f"{ANY_PAIR} and {among('front top', word.ranks)}"
        )
    if word.value == "down":
        return among("front top", word.ranks) + " and front < pair of 2"
    if word.value == "slash":
        if word.ranks != (ACE - 1, ACE):
            raise Unreadable("The stroke could mean “and” or “or”.")
        return "front = A/K"
    if word.value == "up":
        return f"front >= {lowest} high"
    if is_floor or word.value == "high":
        return among("front top", word.ranks)
    return f"({among('front top', word.ranks)} or {among('front bottom', word.ranks)})"
