"""Find the lines that say where a way permits a second split. Each is true of every hand of its kind."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..dsl import tree
from ..dsl.forms import conjuncts, merged
from ..dsl.tree import Condition, reachable, subjects_of
from ..engine.hands import Array
from ..engine.house_way import Clause
from ..engine.interpreter import NONE
from .kinds import HandKind, Play
from .lines import Hands, Line, length_of


class Permission(NamedTuple):
    """A line, and the classes to which it gives a second split."""

    line: Line
    classes: Array


def permissions_of(kind: HandKind, hands: Hands) -> list[Permission]:
    """For all the hands of one kind: a line for each rule that gives some of them a second split."""
    game, found = hands.game, []
    has_second = game.has_second_split[hands.classes]
    for clause in game.way.clauses:
        if clause.also and (own := has_second & game.decided_by(clause)[hands.classes]).any():
            line = min(_true_lines(kind, hands, clause, clause.also, own), key=lambda at: length_of([at]))
            found.append(Permission(line, hands.classes[own]))
    return found


def _true_lines(kind: HandKind, hands: Hands, clause: Clause, also: Condition, own: Array) -> Iterator[Line]:
    """Lines that permit the second split of each of the `own` hands, and nothing that the way does not.

    The last has the rule's own play, which is always true. Those with a named play come first.
    """
    parts = conjuncts(also)
    about_the_split = [part for part in parts if "split" in subjects_of(part)]
    tests = [*_deciding_tests(hands, clause), *(part for part in parts if part not in about_the_split)]
    shorter = [tree.Not(hands.has_run), *(tree.Not(other.when) for other in _earlier(hands, clause))]
    tests += [test for test in shorter if hands.passing([test])[own].all()]
    second = hands.game.second.by_class.right[hands.classes]
    for play in (*kind.plays, Play(tree.AllOf(tuple(about_the_split) or (tree.Always(),)))):
        played = hands.played(play)
        wrong = (played.split != NONE) & (played.right != second)
        if (played.right == second)[own].all() and not (wrong & hands.passing(tests)).any():
            needed = tests
            for test in sorted(tests, key=lambda node: -len(reachable(node))):
                fewer = [other for other in needed if other is not test]
                needed = needed if (wrong & hands.passing(fewer)).any() else fewer
            line = Line(kind, (), play, is_permission=True)
            yield replace(line, tests=tuple(merged(_plainly(hands, test) for test in needed)))


def _earlier(hands: Hands, clause: Clause) -> list[Clause]:
    """The written rules before one that decide any of these hands."""
    clauses = hands.game.way.clauses
    places = np.unique(hands.game.clause_by_class[hands.classes]).tolist()
    return [clauses[at] for at in places if at < clauses.index(clause)]


def _deciding_tests(hands: Hands, clause: Clause) -> list[Condition]:
    """Tests that, among these hands, are all passed only by those that a written rule decides."""
    rules, earlier = hands.game.way.rules, _earlier(hands, clause)
    cells = [tree.AllOf(rule.cell) for rule in rules if rule.clause is clause and rule.cell]
    return [
        *conjuncts(clause.when),
        *([tree.AnyOf(tuple(cells))] if cells else []),
        *(tree.Not(rule.when) for rule in rules if rule.clause in earlier),
    ]


def _plainly(hands: Hands, test: Condition) -> Condition:
    """A failed condition, without its parts that hold for every hand of the kind."""
    if not isinstance(test, tree.Not):
        return test
    parts = [part for part in conjuncts(test.part) if not hands.passing([part]).all()]
    return hands.test(parts[0], holds=False) if len(parts) == 1 else tree.Not(tree.AllOf(tuple(parts)))
