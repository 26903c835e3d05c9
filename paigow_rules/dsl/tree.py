"""The checked tree. Every name in it is resolved, and every comparison is well typed."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

Side = Literal["front", "back"]
Operator = Literal["=", "!=", "<", "<=", ">", ">="]
Kind = Literal["rank", "count"]


@dataclass(frozen=True)
class Constant:
    kind: Kind
    number: int


@dataclass(frozen=True)
class GroupCount:
    """How many ranks the seven cards hold exactly `size` times."""

    size: int


@dataclass(frozen=True)
class GroupRank:
    """The rank of a group of exactly `size`: the highest at `position` 0, the lowest at -1."""

    size: int
    position: int


@dataclass(frozen=True)
class RankCount:
    """How many of the seven cards have one rank."""

    rank: int


@dataclass(frozen=True)
class SplitRank:
    side: Side
    end: Literal["top", "bottom"]


Value = Constant | GroupCount | GroupRank | RankCount | SplitRank


def kind_of(value: Value) -> Kind:
    if isinstance(value, Constant):
        return value.kind
    return "count" if isinstance(value, GroupCount | RankCount) else "rank"


@dataclass(frozen=True)
class _Leaf:
    """Leaves that mean the same are equal, however they were written."""

    source: str = field(default="", compare=False, kw_only=True)


@dataclass(frozen=True)
class Always(_Leaf):
    pass


@dataclass(frozen=True)
class HasJoker(_Leaf):
    pass


@dataclass(frozen=True)
class JokerIn(_Leaf):
    side: Side


@dataclass(frozen=True)
class Compare(_Leaf):
    left: Value
    operator: Operator
    right: Value


@dataclass(frozen=True)
class Among(_Leaf):
    value: Value
    numbers: tuple[int, ...]
    negated: bool


@dataclass(frozen=True)
class CategoryIn(_Leaf):
    """`categories` are names, in the order of the ranking."""

    side: Side
    categories: tuple[str, ...]


@dataclass(frozen=True)
class FrontCompare(_Leaf):
    """The front against two ranks, which are the same for a pair."""

    operator: Operator
    high: Value
    low: Value


@dataclass(frozen=True)
class Groups(_Leaf):
    sizes: tuple[int, ...]


@dataclass(frozen=True)
class Suited(_Leaf):
    pass


@dataclass(frozen=True)
class InSequence(_Leaf):
    """Five ranks in a row; those that end in `top`, if it is given (5 for A-2-3-4-5)."""

    top: int | None


@dataclass(frozen=True, eq=False)
class _Branch:
    """Branches compare by identity: terms share them, and a deep comparison could take for ever."""

    source: str = field(default="", kw_only=True)


@dataclass(frozen=True, eq=False)
class Not(_Branch):
    part: Condition


@dataclass(frozen=True, eq=False)
class AllOf(_Branch):
    parts: tuple[Condition, ...]


@dataclass(frozen=True, eq=False)
class AnyOf(_Branch):
    parts: tuple[Condition, ...]


@dataclass(frozen=True, eq=False)
class CanPlay(_Branch):
    part: Condition


@dataclass(frozen=True, eq=False)
class Term(_Branch):
    name: str
    part: Condition = field(repr=False)


Condition = (
    Always
    | HasJoker
    | JokerIn
    | Compare
    | Among
    | CategoryIn
    | FrontCompare
    | Groups
    | Suited
    | InSequence
    | Not
    | AllOf
    | AnyOf
    | CanPlay
    | Term
)


def parts_of(condition: Condition) -> tuple[Condition, ...]:
    if isinstance(condition, AllOf | AnyOf):
        return condition.parts
    return (condition.part,) if isinstance(condition, Not | CanPlay | Term) else ()


def reachable(*conditions: Condition) -> list[Condition]:
    """Every node under these conditions, once."""
    seen: dict[Condition, None] = {}
    waiting = list(reversed(conditions))
    while waiting:
        node = waiting.pop()
        if node not in seen:
            seen[node] = None
            waiting.extend(reversed(parts_of(node)))
    return list(seen)
