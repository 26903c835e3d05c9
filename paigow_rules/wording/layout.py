"""Lay a house way out as a manual does: by kind of hand, with each kind's exceptions beside its rule.

The lines are found from what the way does to every class of hands, and are then followed over those same
classes. Where that shows them to be wrong or too many, the kind keeps the way's own rules, one to a line.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..dsl import tree
from ..dsl.forms import choice, conjuncts, possible_numbers
from ..dsl.tree import Condition, shape_of
from ..engine.cache import Latest
from ..engine.classes import hand_classes
from ..engine.conditions import Facts
from ..engine.game import Game
from ..engine.hands import Array
from ..engine.house_way import Clause, Rule
from ..engine.interpreter import NONE
from ..engine.splits import Split
from .exceptions import Source, atoms_of, with_exceptions
from .kinds import KINDS, NO_RULE, PLAY_THE_RUN, RUNS, HandKind, Play, kinds_of, run_categories
from .lines import Hands, Line, length_of
from .main_lines import main_lines
from .permissions import Permission, permissions_of

# Beyond these, in one kind of hand, the search would take more time and memory than it is worth.
_MOST_NODES, _MOST_PLAYS = 1500, 24
_MOST_CANDIDATES = 400


class _Part(NamedTuple):
    """The lines of one kind of hand. For each of its `classes`, `deciding` indexes the line that fits it.

    Where that line says to play the run, `run_line` indexes the line under RUNS that then fits.
    """

    lines: list[Line]
    classes: Array
    deciding: Array
    run_line: Array


class Layout:
    """A way as the lines of a manual. Each kind of hand is worked out when it is first asked about."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._parts: dict[HandKind, _Part] = {}

    @property
    def lines(self) -> list[Line]:
        """In the order in which they are tried, kind by kind: exceptions first."""
        return [line for kind in KINDS for line in self._lines(kind)]

    def sections(self) -> dict[HandKind, list[Line]]:
        """The lines as a manual prints them: each kind's main lines, its exceptions, and its permissions."""
        found = {kind: sorted(self._lines(kind), key=lambda line: line.is_exception) for kind in KINDS}
        for line in self._permitted:
            found[line.kind].append(line)
        return {kind: own for kind, own in found.items() if own}

    def permissions_for(self, classes: Array) -> list[Line]:
        """The lines that give a second split to some classes, given as indexes."""
        return [line for line, own in self._permitted.items() if np.isin(classes, own).any()]

    def lines_for(self, hand: Sequence[int]) -> list[Line]:
        """The line that decides seven cards, and any line for runs that it sends them to."""
        return self.lines_of_classes(hand_classes().of_hand(hand))

    def all_lines_for(self, hand: Sequence[int]) -> list[Line]:
        """The same, and any line that permits them a second split."""
        return self.lines_for(hand) + self.permissions_for(hand_classes().of_hand(hand))

    def lines_of_classes(self, classes: Array) -> list[Line]:
        """The lines that decide some classes, given as indexes or as a mask."""
        chosen = np.flatnonzero(classes) if classes.dtype == bool else classes
        kinds, found, sent = self._kinds[chosen], list[Line](), set[int]()
        for index in np.unique(kinds).tolist():
            part = self._part(KINDS[index])
            places = np.searchsorted(part.classes, chosen[kinds == index])
            found += [part.lines[at] for at in np.unique(part.deciding[places]).tolist()]
            sent.update(np.unique(part.run_line[places]).tolist())
        return found + [self._runs[0][at] for at in sorted(sent - {NONE})]

    def lines_of_rule(self, rule: Rule | Clause) -> list[Line]:
        """The lines under which the hands fall that a rule, a grid or one of its cells decides."""
        own = [at for at, other in enumerate(self.game.way.rules) if rule in (other, other.clause)]
        return self.lines_of_classes(np.isin(self.game.by_class.rule, own))

    def classes_of(self, line: Line) -> Array:
        """A mask of the classes that a line decides."""
        chosen = np.zeros(len(self._kinds), dtype=bool)
        if line.is_permission:
            chosen[self._permitted[line]] = True
            return chosen
        index = self._lines(line.kind).index(line)
        for kind in KINDS if line.kind is RUNS else [line.kind]:
            part = self._part(kind)
            chosen[part.classes] = (part.run_line if line.kind is RUNS else part.deciding) == index
        return chosen

    def rules_of(self, line: Line) -> list[Rule]:
        """The rules and cells that decide a line's hands."""
        return [rule for rule, _ in self.game.by_rule(self.classes_of(line))]

    def examples_of(self, line: Line) -> list[Split]:
        """A plain hand for a main line; for an exception, one that the main lines would set another way.

        A line that says "unless" has an example of each play. One that sets no hand has none. A permission
        has the second split of a hand.
        """
        splits = (self.game.second if line.is_permission else self.game).by_class.split
        classes = np.flatnonzero(self.classes_of(line) & (splits != NONE))
        if not len(classes):
            return []
        # The seed is fixed, so that the same rules always make the same manual.
        hands = Hands(self.game, np.random.default_rng(0).permutation(classes)[:_MOST_CANDIDATES])
        if line.is_exception:
            telling = ~hands.follow([main for main in self._lines(line.kind) if not main.is_exception])[1]
        else:
            telling = hands.passing([] if line.kind is RUNS else [tree.Not(hands.has_run)])
        merit = 1 + 2 * telling + hands.passing([tree.Not(tree.HasJoker())])
        kept = hands.passing([line.keeps_when] if line.keeps_when else [])
        chosen = [hands.classes[(merit * case).argmax()] for case in (~kept, kept) if case.any()]
        return [self.game.split_of_class(at, splits[at]) for at in chosen]

    @cached_property
    def _kinds(self) -> Array:
        return kinds_of(Facts(self.game.ranking, hand_classes().cards))

    @cached_property
    def _permitted(self) -> dict[Line, Array]:
        """Each permission, and the classes to which it gives a second split."""
        found: list[Permission] = []
        for at in np.unique(self._kinds[self.game.has_second_split]).tolist():
            found += permissions_of(KINDS[at], Hands(self.game, np.flatnonzero(self._kinds == at)))
        return dict(found)

    @cached_property
    def _runs(self) -> tuple[list[Line], list[int]]:
        """The lines under RUNS, and the rules that they stand for. One line alone is said in its place."""
        rules = _run_rules(self.game, self._kinds)
        if len(rules) < 2:
            return [], []
        hands = Hands(self.game, np.flatnonzero(np.isin(self.game.by_class.rule, rules)))
        lines = _found_lines(RUNS, hands, []) or []
        return (lines, rules) if len(lines) > 1 else ([], [])

    def _lines(self, kind: HandKind) -> list[Line]:
        return self._runs[0] if kind is RUNS else self._part(kind).lines

    def _part(self, kind: HandKind) -> _Part:
        if kind not in self._parts:
            # Threads may share a layout, and must all get the same lines.
            self._parts.setdefault(kind, self._lay_out(kind))
        return self._parts[kind]

    def _lay_out(self, kind: HandKind) -> _Part:
        classes, (run_lines, run_rules) = np.flatnonzero(self._kinds == KINDS.index(kind)), self._runs
        run_line = np.full(len(classes), NONE, dtype=np.int16)
        if not len(classes):
            return _Part([], classes, run_line, run_line)
        hands = Hands(self.game, classes, run_lines)
        lines = _found_lines(kind, hands, run_rules)
        if lines is None:
            lines, deciding = _written_lines(kind, hands)
            return _Part(lines, classes, deciding, run_line)
        deciding = hands.follow(lines)[0]
        sent = np.array([line.play is PLAY_THE_RUN for line in lines])[deciding]
        if sent.any():
            run_line[sent] = hands.follow(run_lines)[0][sent]
        return _Part(lines, classes, deciding, run_line)


_layouts = Latest[Layout](8)


def layout_of(game: Game) -> Layout:
    """A whole one takes a few tenths of a second, and is kept for the latest few ways."""
    return _layouts.get((game.ranking, game.way), lambda: Layout(game))


def _run_rules(game: Game, kinds: Array) -> list[int]:
    """The rules that always leave a run in back, in more than one kind of hand."""
    decisions = game.by_class
    in_back = game.ranking.is_among(decisions.back, run_categories(game.ranking)) & (decisions.split != NONE)
    always = np.setdiff1d(decisions.rule[in_back], decisions.rule[~in_back]).tolist()
    return [rule for rule in always if len(np.unique(kinds[decisions.rule == rule])) > 1]


def _deciding_rules(hands: Hands) -> dict[int, Rule]:
    return {at: hands.game.way.rules[at] for at in np.unique(hands.rule).tolist() if at != NONE}


def _written_lines(kind: HandKind, hands: Hands) -> tuple[list[Line], Array]:
    """The way's own rules, with the last for the main line; and the index of each hand's line."""
    rules = _deciding_rules(hands)
    lines = [
        Line(kind, tuple(conjuncts(rule.when)), Play(rule.play, rule.clause.prefer_back), is_exception=True)
        for rule in rules.values()
    ]
    if (hands.rule == NONE).any():
        lines.append(Line(kind, (), NO_RULE))
    lines[-1] = Line(kind, (), lines[-1].play)
    return lines, np.where(hands.rule == NONE, len(lines) - 1, np.searchsorted(list(rules), hands.rule))


def _found_lines(kind: HandKind, hands: Hands, run_rules: list[int]) -> list[Line] | None:
    """The fewest lines that were found to set these hands as the way does, if any were."""
    rules = _deciding_rules(hands)
    nodes = tree.reachable(*(part for rule in rules.values() for part in (rule.when, rule.play)))
    if len(nodes) > _MOST_NODES or len({shape_of(rule.play) for rule in rules.values()}) > _MOST_PLAYS:
        return None
    sources = _sources(kind, hands, rules, run_rules)
    plays = sorted(dict.fromkeys(source.play for source in sources), key=lambda play: play not in kind.plays)
    for play in plays:
        if hands.agreeing(play).all():
            return [Line(kind, (), play)]
    atoms = list({shape_of(a): a for rule in rules.values() for a in atoms_of(rule.when)}.values())
    found = []
    for counted in _ordinary_hands(kind, hands, rules):
        for main in main_lines(kind, hands, plays, counted):
            for lines in with_exceptions(hands, main, sources, atoms):
                found.append([_with_open_ends(line, hands) for line in lines])
    return min((lines for lines in found if hands.follow(lines)[1].all()), key=length_of, default=None)


def _ordinary_hands(kind: HandKind, hands: Hands, rules: dict[int, Rule]) -> list[Array]:
    """The hands to fit main lines to: those with no run; and for a chart, those of its chief rule alone."""
    ordinary = hands.passing([] if kind is RUNS else [tree.Not(hands.has_run)])
    by_clause: dict[Clause, Array] = {}
    for at, rule in rules.items():
        by_clause[rule.clause] = by_clause.get(rule.clause, False) | (ordinary & (hands.rule == at))
    chief = max(by_clause.values(), key=lambda chosen: int(hands.weight @ chosen), default=ordinary)
    return [ordinary, chief] if kind.chart and (chief != ordinary).any() else [ordinary]


def _sources(kind: HandKind, hands: Hands, rules: dict[int, Rule], run_rules: list[int]) -> list[Source]:
    """What decides these hands, in order. Plays that come to the same on a rule's hands are one play."""
    sources, known = [], list(kind.plays)
    last_run_rule = max(set(rules) & set(run_rules), default=None)
    for at, rule in rules.items():
        if at == last_run_rule:
            sources.append(Source(hands.has_run, PLAY_THE_RUN, np.isin(hands.rule, run_rules)))
        elif at not in run_rules:
            decided, own = hands.rule == at, Play(_needed_parts(rule.play, hands), rule.clause.prefer_back)
            named = next((play for play in kind.plays if hands.agreeing(play)[decided].all()), None)
            same = (play for play in known if shape_of(play.condition) == shape_of(own.condition))
            known.append(named or next((p for p in same if p.prefer_back == own.prefer_back), own))
            sources.append(Source(rule.when, known[-1], decided))
    if (hands.rule == NONE).any():
        sources.append(Source(tree.Always(), NO_RULE, hands.rule == NONE))
    return sources


def _needed_parts(play: Condition, hands: Hands) -> Condition:
    """A play without the parts that every legal split of these hands fits."""
    legal = hands.facts.legal
    return tree.AllOf(
        tuple(part for part in conjuncts(play) if (hands.facts.holds(part) & legal != legal).any())
        or (tree.Always(),)
    )


def _with_open_ends(line: Line, hands: Hands) -> Line:
    """A stretch that reaches the last number that occurs is opened, so that it reads "or better"."""

    def opened(test: Condition) -> Condition:
        if not isinstance(test, tree.Among):
            return test
        possible = possible_numbers(test.value)
        occurring = [number for number in hands.occurring(test.value) if number in possible]
        numbers = [number for number in test.numbers if number in occurring]
        if len(numbers) < 2:
            return choice(test.value, numbers)
        below = possible[: possible.index(numbers[0])] if numbers[0] == occurring[0] else []
        above = possible[possible.index(numbers[-1]) + 1 :] if numbers[-1] == occurring[-1] else []
        return choice(test.value, {*below, *test.numbers, *above})

    return replace(line, tests=tuple(map(opened, line.tests)))
