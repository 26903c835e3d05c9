"""The lines of a manual, and what they do to a set of hands. The interpreter answers every question."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..dsl import tree
from ..dsl.forms import as_choice, choice
from ..dsl.tree import Condition, Value, shape_of
from ..engine.classes import hand_classes
from ..engine.conditions import Facts
from ..engine.game import Game
from ..engine.hands import Array
from ..engine.house_way import HouseWay
from ..engine.interpreter import NONE, Decisions, decide_facts
from .kinds import KINDS, NO_RULE, PLAY_THE_RUN, HandKind, Play, kinds_of, run_categories


@dataclass(frozen=True, eq=False)
class Line:
    """One sentence of a manual: the hands of a kind that pass all the `tests`, and how they are set.

    Where `unless` is a floor under the front, the hand is split unless keeping it together reaches that.
    A permission gives a second split, beside the one of the line that decides the hand.
    """

    kind: HandKind
    tests: tuple[Condition, ...]
    play: Play
    unless: tree.FrontCompare | None = None
    is_exception: bool = False
    is_permission: bool = False

    @property
    def keeps_when(self) -> Condition | None:
        """The condition under which `unless` keeps the hand together."""
        return self.unless and tree.CanPlay(tree.AllOf((self.kind.plays[0].condition, self.unless)))


def length_of(lines: Sequence[Line]) -> int:
    """A measure of how much there is to learn."""
    return sum(
        2 + 2 * line.is_exception + sum(1 + len(tree.reachable(test)) // 6 for test in line.tests)
        for line in lines
    )


class Hands:
    """Some classes of hands, and how a game's way sets them. Each answer is a truth for each class."""

    def __init__(self, game: Game, classes: Array, run_lines: Sequence[Line] = ()) -> None:
        self.game, self.classes, self._run_lines = game, classes, run_lines
        self.facts = Facts(game.ranking, hand_classes().cards[:, classes])
        self.weight, self.rule = hand_classes().weight[classes], game.by_class.rule[classes]
        self.has_run: Condition = tree.CanPlay(tree.CategoryIn("back", run_categories(game.ranking)))
        self._right = game.by_class.right[classes]
        self._agreeing: dict[tuple[str, bool], Array] = {}
        self._occurring: dict[Value, list[int]] = {}

    @cached_property
    def kind(self) -> HandKind | None:
        """The kind of hand that they all are, if they are of one."""
        kinds = np.unique(kinds_of(self.facts))
        return KINDS[kinds[0]] if len(kinds) == 1 else None

    def named_play(self) -> Play | None:
        """The play that sets them all as the way does, among those that their kind has a name for."""
        return (
            next((play for play in self.kind.plays if self.agreeing(play).all()), None) if self.kind else None
        )

    def passing(self, tests: Iterable[Condition]) -> Array:
        passed = np.ones(len(self.classes), dtype=bool)
        for test in tests:
            passed &= self.facts.holds(test) != 0
        return passed

    def played(self, play: Play) -> Decisions:
        return decide_facts(self.facts, HouseWay.of_play(play.condition, play.prefer_back))

    def agreeing(self, play: Play) -> Array:
        """The hands that this play sets as the way does."""
        if play is NO_RULE:
            return np.asarray(self.rule == NONE)
        if play is PLAY_THE_RUN:
            return np.asarray(self.follow(self._run_lines)[1] & self.passing([self.has_run]))
        key = shape_of(play.condition), play.prefer_back
        if key not in self._agreeing:
            self._agreeing[key] = (self.played(play).right == self._right) & (self.rule != NONE)
        return self._agreeing[key]

    def follow(self, lines: Sequence[Line]) -> tuple[Array, Array]:
        """The first line that fits each hand, or NONE; and whether it sets the hand as the way does."""
        first, agrees = np.full(len(self.classes), NONE, dtype=np.int16), np.zeros(len(self.classes), bool)
        for index, line in enumerate(lines):
            fits, right = self.passing(line.tests) & (first == NONE), self.agreeing(line.play)
            if keeps := line.keeps_when:
                right = np.where(self.passing([keeps]), self.agreeing(line.kind.plays[0]), right)
            first[fits] = index
            agrees |= fits & right
        return first, agrees

    def occurring(self, value: Value) -> list[int]:
        """The numbers that a value takes among these hands. A rank that some hand lacks is 0."""
        if value not in self._occurring:
            self._occurring[value] = np.flatnonzero(np.bincount(self.facts.value(value))).tolist()
        return self._occurring[value]

    def test(self, atom: Condition, holds: bool) -> Condition:
        """That a condition holds or fails; for a rank or a count, as the numbers that it may then be."""
        chosen = as_choice(atom)
        if chosen is None:
            return atom if holds else tree.Not(atom)
        occurring = self.occurring(chosen.value)
        if holds:
            return chosen
        if tree.kind_of(chosen.value) == "rank" and 0 in occurring:
            return tree.Not(chosen)
        return choice(chosen.value, set(occurring) - set(chosen.numbers))
