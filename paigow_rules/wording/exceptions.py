"""Find the exceptions of a kind of hand: lines for the hands that its main lines set wrongly.

Each starts as the reasons for which one rule decides one such hand. Tests from the other rules are added
until the line would set no hand wrongly, and then whatever it doesn't need is dropped.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ..dsl import tree
from ..dsl.forms import choice, merged, subject_of
from ..dsl.tree import Among, Condition
from ..engine.hands import Array
from .kinds import Play
from .lines import Hands, Line

_MOST_EXCEPTIONS, _FEW_TESTS = 40, 3
_JOINTS = tree.AllOf, tree.AnyOf, tree.Not, tree.Term


class Source(NamedTuple):
    """A rule of the way, or all the rules for runs: its condition, its play, and the hands it decides."""

    when: Condition
    play: Play
    decided: Array


def with_exceptions(
    hands: Hands, main: list[Line], sources: Sequence[Source], atoms: list[Condition]
) -> Iterator[list[Line]]:
    """Ways to finish a kind: each has the exceptions in order, and then the main lines.

    `atoms` must tell apart any two hands that different rules decide.
    """
    wrong = ~hands.follow(main)[1]
    lines = _covering_lines(hands, main, sources, atoms, wrong)
    if lines:
        yield lines
    # "Play the run, but not with these" can be shorter as a line for "these" that repeats the main line.
    exceptions = [line for line in lines or () if line.is_exception]
    if not lines or len(exceptions) > len({line.play for line in exceptions}):
        with_runs = wrong | hands.passing([hands.has_run])
        yield from filter(None, [_covering_lines(hands, main, sources, atoms, with_runs)])


def _covering_lines(
    hands: Hands, main: list[Line], sources: Sequence[Source], atoms: list[Condition], needed: Array
) -> list[Line] | None:
    """With an exception for every `needed` hand; or None, if that would take too many."""
    kind, found = main[0].kind, list[Line]()
    unclaimed = np.ones(len(hands.classes), dtype=bool)
    for source in sources:
        while (wanted := source.decided & needed & unclaimed).any():
            tests = _tests_for(hands, source, wanted, unclaimed, atoms)
            if not tests:
                return _tidied(hands, [*found, Line(kind, (), source.play)])
            if len(found) == _MOST_EXCEPTIONS:
                return None
            found.append(Line(kind, tests, source.play, is_exception=True))
            unclaimed &= ~hands.passing(tests)
    return _tidied(hands, found + main)


def atoms_of(node: Condition) -> list[Condition]:
    """The conditions that `and`, `or` and `not` join."""
    nodes = tree.reachable(node, parts=_joined_parts)
    return [part for part in nodes if not isinstance(part, (*_JOINTS, tree.Always))]


def _joined_parts(node: Condition) -> tuple[Condition, ...]:
    return tree.parts_of(node) if isinstance(node, _JOINTS) else ()


def _tests_for(
    hands: Hands, source: Source, wanted: Array, unclaimed: Array, atoms: list[Condition]
) -> tuple[Condition, ...]:
    """The tests of a line that takes in the commonest of the `wanted` hands, and sets no hand wrongly."""
    hand = int((hands.weight * wanted).argmax())
    harmed = unclaimed & ~hands.agreeing(source.play)

    def holds(node: Condition) -> bool:
        return bool(hands.facts.holds(node)[hand])

    own = [hands.test(atom, holds(atom)) for atom in reasons_for(source.when, holds)]
    others, added = [hands.test(atom, holds(atom)) for atom in atoms], list[Condition]()
    while ((taken := hands.passing(own + added)) & harmed).any():
        added.append(
            max(others, key=lambda test: _merit(hands.passing([test]), taken & wanted, taken & harmed))
        )
    for test in list(added):
        if not (hands.passing(other for other in own + added if other is not test) & harmed).any():
            added.remove(test)
    tests = merged(own + added)
    # What a rule asks a hand to hold stays, even if it changes no split, unless every hand here holds it.
    for test in list(tests):
        rest = [other for other in tests if other is not test]
        barred = harmed if isinstance(test, tree.Not) else unclaimed
        if not (hands.passing(rest) & ~hands.passing([test]) & barred).any():
            tests = rest
    return tuple(tests)


def _merit(passing: Array, wanted: Array, harmed: Array) -> int:
    """How well a test keeps the wanted hands and turns the harmed ones away."""
    return int(np.count_nonzero(passing & wanted)) * int(np.count_nonzero(~passing & harmed))


def reasons_for(when: Condition, holds: Callable[[Condition], bool]) -> list[Condition]:
    """Atoms that are enough to make a condition true, or false, as it is of one hand."""

    def deciding_parts(node: Condition) -> tuple[Condition, ...]:
        if not isinstance(node, tree.AllOf | tree.AnyOf):
            return _joined_parts(node)
        deciding = tuple(part for part in node.parts if holds(part) == holds(node))
        needs_all = holds(node) == isinstance(node, tree.AllOf)
        return deciding if needs_all else deciding[:1]

    seen = set(tree.reachable(when, parts=deciding_parts))
    return [atom for atom in atoms_of(when) if atom in seen]


def _tidied(hands: Hands, lines: list[Line]) -> list[Line]:
    """Fold exceptions that play alike, and drop those that are not needed, so long as no split changes."""
    while shorter := next((fewer for fewer in _shorter(lines) if hands.follow(fewer)[1].all()), None):
        lines = shorter
    for at, line in enumerate(lines):
        if line.is_exception and len(line.tests) > _FEW_TESTS:
            lines[at] = _plainest(hands, lines, line)
    return lines


def _plainest(hands: Hands, lines: list[Line], line: Line) -> Line:
    """A long line with one test fewer, if narrowing another of its tests lets the rest still be right."""
    for dropped in line.tests:
        rest = tuple(test for test in line.tests if test is not dropped)
        if not isinstance(dropped, Among):
            continue
        harmed = hands.passing(rest) & ~hands.agreeing(line.play)
        for test in rest:
            if isinstance(test, Among):
                numbers = set(test.numbers) - set(hands.facts.value(test.value)[harmed].tolist())
                tests = tuple(choice(test.value, numbers) if other is test else other for other in rest)
                plainer = replace(line, tests=tests)
                if hands.follow([plainer if other is line else other for other in lines])[1].all():
                    return plainer
    return line


def _shorter(lines: list[Line]) -> Iterator[list[Line]]:
    exceptions = [line for line in lines if line.is_exception]
    for at, first in enumerate(exceptions):
        yield [line for line in lines if line is not first]
        for second in exceptions[at + 1 :]:
            if second.play != first.play:
                break
            if tests := _joined(first.tests, second.tests):
                both = replace(first, tests=tests)
                yield [both if line is first else line for line in lines if line is not second]


def _joined(first: tuple[Condition, ...], second: tuple[Condition, ...]) -> tuple[Condition, ...]:
    """The narrowest tests that take in the hands of two lines."""
    others, shared = {subject_of(test): test for test in second}, list[Condition]()
    for test in first:
        other = others.get(subject_of(test))
        if isinstance(test, Among) and isinstance(other, Among):
            shared.append(choice(test.value, {*test.numbers, *other.numbers}))
        elif other is not None:
            shared.append(test)
    return tuple(shared)
