"""The boundaries of a condition, each as the wrong conditions that moving it would give."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement, takewhile
from typing import Any

from ..cards import ACE, RANKS
from ..dsl import tree
from ..dsl.comparisons import APPLY
from ..dsl.forms import NEVER, possible_numbers
from ..dsl.tree import AllOf, Always, AnyOf, Condition, Constant, Not, Operator
from ..engine.ranking import Ranking

_SUMS = range(4, 2 * ACE + 1)
_WIDER: dict[Operator, tuple[Operator, ...]] = {"<": ("<=",), ">": (">=",), "=": ("<=", ">=")}
_NARROWER: dict[Operator, tuple[Operator, ...]] = {"<=": ("<",), ">=": (">",), "!=": ("<", ">")}


@dataclass(frozen=True)
class Move:
    """One way to get a `test` wrong. `steps` are what it becomes, each further off than the last.

    A move that `widens` makes it hold for more, so the hands that it changes lie outside the test. One that
    is not `of_an_edge` ignores the test altogether.
    """

    test: tree.HandLeaf
    steps: Sequence[Condition]
    widens: bool
    of_an_edge: bool = True


def moves_in(root: Condition, ranking: Ranking) -> Iterator[tuple[Move, Callable[[Condition], Condition]]]:
    """Each move of each test in a condition, with a function that puts a step in that test's place."""
    top = AllOf((root,))
    for branch in tree.reachable(top):
        part: Any
        for position, part in enumerate(tree.parts_of(branch)):
            if not tree.parts_of(part) and part != Always():
                put = _putting(top, branch, position)
                yield from ((move, put) for move in _moves_of(part, ranking))


def _putting(top: Condition, branch: tree.Expression, position: int) -> Callable[[Condition], Condition]:
    def put(step: Condition) -> Condition:
        done: dict[Any, Any] = {}

        def rebuilt(node: Any) -> Any:
            if node not in done:
                old = tree.parts_of(node)
                new = [step if node is branch and at == position else rebuilt(p) for at, p in enumerate(old)]
                done[node] = node if tuple(new) == old else _with_parts(node, new)
            return done[node]

        moved: Condition = rebuilt(top)
        return moved

    return put


def _with_parts(node: Any, parts: Sequence[Condition]) -> Any:
    return (
        replace(node, parts=tuple(parts)) if isinstance(node, AllOf | AnyOf) else replace(node, part=parts[0])
    )


def _moves_of(test: tree.HandLeaf, ranking: Ranking) -> Iterator[Move]:
    match test:
        case tree.Compare(value, sign, Constant(_, number)):
            yield from _of_a_value(test, value, lambda found: APPLY[sign](found, number))
        case tree.Compare(Constant(_, number), sign, value):
            yield from _of_a_value(test, value, lambda found: APPLY[sign](number, found))
        case tree.Among(value, numbers, negated):
            yield from _of_a_value(test, value, lambda found: (found in numbers) != negated)
        case tree.RankSum():
            yield from _of_a_sum(test)
        case tree.FrontCompare(sign, Constant(_, high), Constant(_, low)):
            yield from _of_a_front(test, sign, ranking.fronts[high - 2, low - 2], ranking)
        case tree.Compare(operator=sign) | tree.FrontCompare(operator=sign):
            yield from (Move(test, [replace(test, operator=other)], True) for other in _WIDER.get(sign, ()))
            yield from (
                Move(test, [replace(test, operator=other)], False) for other in _NARROWER.get(sign, ())
            )
        case tree.CategoryIn() | tree.BestIn():
            yield from _of_categories(test, ranking)
        case tree.HasSuitedSequence(length):
            yield Move(test, [tree.HasSuitedSequence(fewer) for fewer in range(length - 1, 4, -1)], True)
            yield Move(test, [tree.HasSuitedSequence(more) for more in range(length + 1, 8)], False)
    yield Move(test, [Always()], widens=True, of_an_edge=False)
    yield Move(test, [NEVER], widens=False, of_an_edge=False)


def _of_a_value(test: tree.HandLeaf, value: tree.Value, holds: Callable[[int], bool]) -> Iterator[Move]:
    scale = possible_numbers(value)

    def between(low: int, high: int) -> Condition:
        return tree.Among(value, tuple(scale[low : high + 1]), False)

    return _along(test, list(map(holds, scale)), between)


def _of_a_sum(test: tree.RankSum) -> Iterator[Move]:
    def between(low: int, high: int) -> Condition:
        least, most = _SUMS[low], _SUMS[high]
        return AllOf((replace(test, operator=">=", total=least), replace(test, operator="<=", total=most)))

    return _along(test, [APPLY[test.operator](total, test.total) for total in _SUMS], between)


def _of_a_front(test: tree.HandLeaf, sign: Operator, target: int, ranking: Ranking) -> Iterator[Move]:
    fronts = sorted(
        (ranking.fronts[high - 2, low - 2], high, low)
        for low, high in combinations_with_replacement(RANKS, 2)
    )

    def limit(sign: Operator, at: int) -> Condition:
        _, high, low = fronts[at]
        return tree.FrontCompare(sign, Constant("rank", high), Constant("rank", low))

    inside = [APPLY[sign](strength, target) for strength, _, _ in fronts]
    return _along(test, inside, lambda low, high: AllOf((limit(">=", low), limit("<=", high))))


def _of_categories(test: tree.CategoryIn | tree.BestIn, ranking: Ranking) -> Iterator[Move]:
    """A list of categories has edges in the ranking, and may also lose any one of its members."""
    names = tuple(category.name for category in ranking.categories)
    inside = [name in test.categories for name in names]
    yield from _along(test, inside, lambda low, high: replace(test, categories=names[low : high + 1]))
    for name in test.categories[1:-1]:
        others = tuple(other for other in test.categories if other != name)
        yield Move(test, [replace(test, categories=others)], widens=False)


def _along(
    test: tree.HandLeaf, inside: Sequence[bool], between: Callable[[int, int], Condition]
) -> Iterator[Move]:
    """Both moves of each edge on a scale. `between` makes the condition for a stretch of that scale."""

    def move(start: int, onwards: range) -> Move:
        reached = takewhile(lambda at: inside[at] == inside[start], onwards)
        stretches = [between(min(start, at), max(start, at)) for at in reached]
        if inside[start]:
            return Move(test, [AllOf((test, Not(stretch))) for stretch in stretches], widens=False)
        return Move(test, [AnyOf((test, stretch)) for stretch in stretches], widens=True)

    for edge in range(1, len(inside)):
        if inside[edge - 1] != inside[edge]:
            yield move(edge - 1, range(edge - 1, -1, -1))
            yield move(edge, range(edge, len(inside)))
