"""The checked tree. Every name in it is resolved, and every comparison is well typed.

Each scope of the language has its own type, at the foot of this file. Code that reads a tree matches
on all the nodes of one scope and ends in `assert_never`, so mypy names each place that a new node misses.
"""

from __future__ import annotations

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic, Literal, TypeAlias, TypeVar, assert_never, cast

Side = Literal["front", "back"]
Operator = Literal["=", "!=", "<", "<=", ">", ">="]
Kind = Literal["rank", "count"]
Colour = Literal["red", "black"]
Subject = Literal["cards", "split", "suits", "dealer"]
"""What a condition speaks of: the hand that it is asked of, how that is set, suits, or the dealer's hand."""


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


@dataclass(frozen=True)
class BestTop:
    """The leading rank of the best five cards."""


Value = Constant | GroupCount | GroupRank | RankCount | SplitRank | BestTop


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
class RankSum(_Leaf):
    """Two ranks of the seven cards, added with jack to ace as 11 to 14, against a number."""

    first: GroupRank
    second: GroupRank
    operator: Operator
    total: int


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
class BestIn(_Leaf):
    """The category of the best five cards."""

    categories: tuple[str, ...]


@dataclass(frozen=True)
class HasCategory(_Leaf):
    """Some five cards are of exactly this category."""

    category: str


@dataclass(frozen=True)
class HasRank(_Leaf):
    rank: int


@dataclass(frozen=True)
class HasSuitedSequence(_Leaf):
    length: int


@dataclass(frozen=True)
class FrontSuited(_Leaf):
    pass


@dataclass(frozen=True)
class ColourCount(_Leaf):
    """The number of cards of one colour is among `counts`."""

    colour: Colour
    counts: tuple[int, ...]


@dataclass(frozen=True)
class ColourCompare(_Leaf):
    """The number of red cards against that of black ones."""

    operator: Operator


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


_Part = TypeVar("_Part", covariant=True)


@dataclass(frozen=True, eq=False)
class _Branch:
    """Branches compare by identity: terms share them, and a deep comparison could take for ever."""

    source: str = field(default="", kw_only=True)

    @cached_property
    def subjects(self) -> frozenset[Subject]:
        inner = frozenset[Subject]().union(*map(subjects_of, parts_of(cast("Expression", self))))
        if isinstance(self, Dealer):
            return inner & {"suits"} | {"dealer"}
        return inner - {"split"} | {"cards"} if isinstance(self, CanPlay) else inner

    @cached_property
    def shape(self) -> str:
        inner = [type(self).__name__, *map(shape_of, parts_of(cast("Expression", self)))]
        return hashlib.sha256(repr(inner).encode()).hexdigest()


@dataclass(frozen=True, eq=False)
class Not(_Branch, Generic[_Part]):
    part: _Part


@dataclass(frozen=True, eq=False)
class AllOf(_Branch, Generic[_Part]):
    parts: tuple[_Part, ...]


@dataclass(frozen=True, eq=False)
class AnyOf(_Branch, Generic[_Part]):
    parts: tuple[_Part, ...]


@dataclass(frozen=True, eq=False)
class CanPlay(_Branch, Generic[_Part]):
    part: _Part


@dataclass(frozen=True, eq=False)
class Term(_Branch, Generic[_Part]):
    name: str
    part: _Part = field(repr=False)


@dataclass(frozen=True, eq=False)
class Dealer(_Branch):
    """About the dealer's cards, as the house way sets them."""

    part: WagerCondition


PatternLeaf = Groups | Suited | InSequence
HandLeaf = (
    Always | HasJoker | JokerIn | Compare | Among | CategoryIn | FrontCompare
    | BestIn | HasCategory | HasRank | HasSuitedSequence | RankSum
)  # fmt: skip
SuitLeaf = FrontSuited | ColourCount | ColourCompare

Pattern: TypeAlias = "Always | PatternLeaf | Not[Pattern] | AllOf[Pattern] | AnyOf[Pattern]"
"""About five cards: what defines a category."""

Condition: TypeAlias = (
    "HandLeaf | Not[Condition] | AllOf[Condition] | AnyOf[Condition] | CanPlay[Condition] | Term[Condition]"
)
"""About seven cards and their splits: what a house way is made of."""

WagerCondition: TypeAlias = """(
    HandLeaf | SuitLeaf | Dealer | Not[WagerCondition] | AllOf[WagerCondition] | AnyOf[WagerCondition]
    | CanPlay[WagerCondition] | Term[WagerCondition]
)"""
"""All that, and suits and the dealer's hand too: what side bets and automatic pushes are made of."""

Expression: TypeAlias = "Pattern | WagerCondition"
"""Of any scope."""


Node = TypeVar("Node", bound=Expression)


def parts_of(node: Node) -> tuple[Node, ...]:
    """A node's parts, which are of the same scope."""
    if isinstance(node, _Leaf):
        return ()
    return node.parts if isinstance(node, AllOf | AnyOf) else (node.part,)  # type: ignore[return-value]


def shape_of(node: Expression) -> str:
    """The same for two nodes that were read from the same words. It is for caches, and may change."""
    return node.shape if isinstance(node, _Branch) else repr(node)


def subjects_of(node: Expression) -> frozenset[Subject]:
    match node:
        case _Branch():
            return node.subjects
        case Always() | Groups() | Suited() | InSequence():
            return frozenset()
        case Compare(SplitRank()) | Compare(right=SplitRank()) | Among(SplitRank()):
            return frozenset({"cards", "split"})
        case JokerIn() | CategoryIn() | FrontCompare():
            return frozenset({"cards", "split"})
        case Compare() | Among() | HasJoker() | BestIn() | HasCategory() | HasRank() | HasSuitedSequence():
            return frozenset({"cards"})
        case RankSum():
            return frozenset({"cards"})
        case FrontSuited():
            return frozenset({"cards", "split", "suits"})
        case ColourCount() | ColourCompare():
            return frozenset({"cards", "suits"})
    assert_never(node)


def reachable(*roots: Node, parts: Callable[[Node], tuple[Node, ...]] = parts_of) -> list[Node]:
    """Every node under these, once, in the order in which they are written. `parts` says which to enter."""
    seen: dict[Node, None] = {}
    waiting = list(reversed(roots))
    while waiting:
        node = waiting.pop()
        if node not in seen:
            seen[node] = None
            waiting.extend(reversed(parts(node)))
    return list(seen)
