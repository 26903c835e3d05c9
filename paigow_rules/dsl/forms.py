"""Take a checked condition apart, so that conditions that mean the same can be said in the same words."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from ..cards import RANKS
from . import tree
from .comparisons import APPLY, MIRRORED
from .tree import Among, Condition, Expression, Node, Value

NEVER: Condition = tree.Not(tree.Always())

_LARGEST_OPENED_TERM = 40


def bare(node: Node) -> Node:
    """A condition without the names of terms around it."""
    found: Any = node
    while isinstance(found, tree.Term):
        found = found.part
    return found  # type: ignore[no-any-return]


def conjuncts(node: Node) -> list[Node]:
    """The conditions that must all hold. A long term stays whole, so that it can go by its name."""
    found: Any = node
    if isinstance(found, tree.Term) and len(tree.reachable(found)) <= _LARGEST_OPENED_TERM:
        return conjuncts(found.part)
    if isinstance(found, tree.AllOf):
        return list(dict.fromkeys(inner for part in dict.fromkeys(found.parts) for inner in conjuncts(part)))
    return [] if found == tree.Always() else [node]


def rewriter(change: Callable[[Condition], Condition]) -> Callable[[Condition], Condition]:
    """A function that copies conditions, with each node as `change` gives it. Shared parts stay shared."""
    copies: dict[Condition, Condition] = {}

    def copy(node: Condition) -> Condition:
        if (changed := change(node)) is not node or isinstance(node, tree.HandLeaf):
            return changed
        if node not in copies:
            if isinstance(node, tree.AllOf | tree.AnyOf):
                copies[node] = replace(node, parts=tuple(map(copy, node.parts)))
            else:
                copies[node] = replace(node, part=copy(node.part))
        return copies[node]

    return copy


def possible_numbers(value: Value) -> range:
    return RANKS if tree.kind_of(value) == "rank" else range(8)


def as_choice(node: Expression) -> Among | None:
    """A comparison with fixed ranks or counts, as the list of those that fit it.

    >>> as_choice(tree.Compare(tree.GroupRank(2, 0), ">", tree.Constant("rank", 12))).numbers
    (13, 14)
    """
    match bare(node):
        case tree.Compare(value, sign, tree.Constant(_, number)):
            return choice(value, (n for n in possible_numbers(value) if APPLY[sign](n, number)))
        case tree.Compare(tree.Constant() as constant, sign, value):
            return as_choice(tree.Compare(value, MIRRORED.get(sign, sign), constant))
        case Among(value, numbers, negated):
            return choice(value, (n for n in possible_numbers(value) if (n in numbers) != negated))
    return None


def choice(value: Value, numbers: Iterable[int]) -> Among:
    return Among(value, tuple(sorted(numbers)), False)


def back_categories(node: Expression) -> frozenset[str] | None:
    """The categories that a condition lets the back be, if that is all that it says."""
    leaves = [part for part in tree.reachable(node) if not isinstance(part, tree.Term | tree.AnyOf)]
    backs = [leaf for leaf in leaves if isinstance(leaf, tree.CategoryIn) and leaf.side == "back"]
    if len(backs) < len(leaves):
        return None
    return frozenset(name for leaf in backs for name in leaf.categories)


def only_back(node: Expression) -> frozenset[str] | None:
    """The same for a whole play, which may be a list of just one condition."""
    parts = conjuncts(node)
    return back_categories(parts[0]) if len(parts) == 1 else None


def subject_of(test: Expression) -> Value | str:
    """The same for two lists of one rank or count, and for any other two conditions that are the same."""
    return test.value if isinstance(test, Among) else tree.shape_of(test)


def merged(tests: Iterable[Condition]) -> list[Condition]:
    """Conditions that must all hold, with one for each rank or count, and none twice."""
    wanted: dict[Value, set[int]] = {}
    barred: dict[Value, set[int]] = {}
    found: dict[Value | str, Condition] = {}
    for test in tests:
        if chosen := as_choice(test):
            wanted[chosen.value] = wanted.get(chosen.value, set(chosen.numbers)) & set(chosen.numbers)
        elif isinstance(test, tree.Not) and (chosen := as_choice(test.part)):
            barred.setdefault(chosen.value, set()).update(chosen.numbers)
        found[subject_of(chosen or test)] = test
    for value in wanted | barred:
        if value in wanted:
            found[value] = choice(value, wanted[value] - barred.get(value, set()))
        else:
            found[value] = tree.Not(choice(value, barred[value]))
    return list(found.values())
