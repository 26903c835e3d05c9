"""Hands with which a laboratory can check another program's house way.

They are found by getting the way wrong on purpose. For each mistake, the interpreter says which hands it
would change, and the commonest of those is listed.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby

import numpy as np

from ..cards import JOKER, names
from ..counting.pairs.deals import Progress
from ..dsl import tree
from ..dsl.tree import AllOf, Condition
from ..dsl.words import Wording
from ..engine.classes import hand_classes
from ..engine.conditions import Facts
from ..engine.game import Game
from ..engine.hands import Array
from ..engine.house_way import Clause, Rule
from ..engine.interpreter import NONE, decide_facts
from ..engine.splits import Split
from .boundaries import Move, moves_in

_FIRST_TRIED = 200
_WHEEL = AllOf(tuple(map(tree.HasRank, (14, 2, 3, 4, 5))))


@dataclass(frozen=True)
class LabHand:
    """A hand as the way sets it, any `other_fronts` that are just as right, and what it `tests`."""

    cards: tuple[str, ...]
    split: Split
    other_fronts: tuple[tuple[str, ...], ...]
    tests: tuple[str, ...]


@dataclass(frozen=True)
class _Mistake:
    """A way that has gone wrong: its `rules` from some point on, and the classes that it may change."""

    rules: Sequence[Clause]
    classes: Array


def lab_hands(game: Game, progress: Progress | None = None) -> list[LabHand]:
    """In the order of the rules that decide them."""
    search = _Search(game)
    by_clause = groupby(range(len(game.way.rules)), lambda at: game.way.rules[at].clause)
    for done, (clause, indexes) in enumerate(by_clause, 1):
        search.try_clause(clause, list(indexes))
        if progress:
            progress(done / len(game.way.clauses))
    chosen = sorted(search.reasons, key=lambda found: (search.decided.rule[found], found))
    hands = hand_classes().cards[::-1, chosen].T.tolist()
    listed = []
    for found, hand, played, second in zip(
        chosen, hands, game.set_all(hands), game.second.set_all(hands), strict=True
    ):
        alike = [
            other.front for other in game.every_split(hand) if other.worth in (played.worth, second.worth)
        ]
        others = tuple(names(front) for front in alike if set(front) != set(played.front))
        listed.append(LabHand(names(hand), game.named(played), others, _tidied(search.reasons[found])))
    return listed


class _Search:
    def __init__(self, game: Game) -> None:
        self.game, self.decided, self.classes = game, game.complete_by_class(), hand_classes()
        self.rules = [replace(rule.clause, when=rule.when, play=rule.play) for rule in game.way.rules]
        """Each rule and each cell as a clause of its own, so that one can go wrong alone."""
        self.reasons: dict[int, dict[str, None]] = {}
        self.everything = self._facts(np.arange(len(self.decided.rule)))
        # What is worked out here is not worked out again in each copy.
        self.everything.holds(tree.CanPlay(_WHEEL))
        self.matches = {clause: self._holds(clause.when) for clause in game.way.clauses}
        self.is_a_wheel = self._holds(_WHEEL)

    def try_clause(self, clause: Clause, indexes: Sequence[int]) -> None:
        """`indexes` are those of its rules: one, or one for each cell of its grid."""
        self._try_when(clause, indexes)
        in_clause = np.flatnonzero((self.decided.rule >= indexes[0]) & self.matches[clause])
        facts = self._facts(in_clause)
        plays = {tree.shape_of(rule.play): rule.play for rule in (self.game.way.rules[at] for at in indexes)}
        for at in indexes:
            self._try_headings(at, facts, in_clause)
            if (own := np.flatnonzero(self.decided.rule == at)).size:
                self._list_kinds(own)
                self._try_play(at, own, list(plays.values()))
        self._try_order(clause, indexes)

    def _try_when(self, clause: Clause, indexes: Sequence[int]) -> None:
        first, after = indexes[0], indexes[-1] + 1
        facts, rules = self.everything.scratch(), self.game.way.rules[first:after]
        was, reached = facts.holds(clause.when), self.decided.rule >= first

        def mistake(when: Condition) -> _Mistake:
            wrong = [self._with_when(at, AllOf((when, *rule.cell))) for at, rule in enumerate(rules, first)]
            moved = reached & (facts.scratch().holds(when) != was)
            return _Mistake([*wrong, *self.rules[after:]], np.flatnonzero(moved))

        self._try_moves(clause.id, clause.when, mistake, lists_either_way=True)

    def _try_headings(self, at: int, facts: Facts, classes: Array) -> None:
        rule = self.game.way.rules[at]
        was, reached = facts.holds(rule.when), self.decided.rule[classes] >= at

        def mistake(others: Sequence[Condition], heading: Condition) -> _Mistake:
            when = AllOf((rule.clause.when, heading, *others))
            moved = reached & (facts.scratch().holds(when) != was)
            return _Mistake([self._with_when(at, when), *self.rules[at + 1 :]], classes[moved])

        for position, heading in enumerate(rule.cell):
            others = [other for place, other in enumerate(rule.cell) if place != position]
            self._try_moves(rule.id, heading, partial(mistake, others), lists_either_way=True)

    def _try_play(self, at: int, own: Array, plays: Sequence[Condition]) -> None:
        rule, clause, facts = self.game.way.rules[at], self.rules[at], self._facts(own)
        was = facts.holds(rule.play) & facts.legal

        def mistake(play: Condition) -> _Mistake:
            allowed = facts.scratch().holds(play) & facts.legal
            moved = (allowed & ~was != 0) | (allowed & self.decided.right[own] == 0)
            return _Mistake([replace(clause, when=tree.Always(), play=play)], own[moved])

        self._try_moves(rule.id, rule.play, mistake, lists_either_way=False)
        for play in plays:
            self._list(self._changed_by(mistake(play)), f"{rule.id}: not another cell's play")
        turned = _Mistake([replace(clause, when=tree.Always(), prefer_back=not clause.prefer_back)], own)
        self._list(self._changed_by(turned), _preference(rule))

    def _try_order(self, clause: Clause, indexes: Sequence[int]) -> None:
        """A hand for each later rule that would take some of this one's hands, were it first."""
        own = (self.decided.rule >= indexes[0]) & (self.decided.rule <= indexes[-1])
        later = range(indexes[-1] + 1, len(self.rules))
        for other, places in groupby(later, lambda at: self.game.way.rules[at].clause):
            rules = [*(self.rules[at] for at in places), *self.rules[indexes[0] : later.start]]
            mistake = _Mistake(rules, np.flatnonzero(own & self.matches[other]))
            self._list(self._changed_by(mistake), f"{clause.id} comes before {other.id}")

    def _try_moves(
        self, name: str, root: Condition, mistake: Callable[[Condition], _Mistake], *, lists_either_way: bool
    ) -> None:
        def with_step(put: Callable[[Condition], Condition], step: Condition) -> _Mistake:
            return mistake(put(step))

        for move, put in moves_in(root, self.game.ranking):
            self._try_move(name, move, partial(with_step, put), lists_either_way)

    def _try_move(
        self, name: str, move: Move, mistake: Callable[[Condition], _Mistake], lists_either_way: bool
    ) -> None:
        """List a hand that the least step which changes any split would change.

        With `lists_either_way`, a hand just across the boundary is listed even if its split would stay.
        """
        if not move.steps:
            return
        nearest = mistake(move.steps[0])
        changed = self._changed_by(nearest)
        if changed is not None:
            self._list(changed, _side(name, move, is_next_to_it=True))
            return
        if lists_either_way and move.of_an_edge and nearest.classes.size:
            self._list(self.classes.largest(nearest.classes), _side(name, move, is_next_to_it=True))

        def changed_at(step: Condition) -> int | None:
            return self._changed_by(mistake(step))

        if len(move.steps) > 1 and changed_at(move.steps[-1]) is not None:
            least = bisect_left(move.steps, True, 1, key=lambda step: changed_at(step) is not None)
            self._list(changed_at(move.steps[least]), _side(name, move, is_next_to_it=False))

    def _list_kinds(self, own: Array) -> None:
        """A rule's hands of each best category, with and without the joker, and with A-2-3-4-5."""
        categories = self.game.ranking.categories
        category = self.game.ranking.category[self.decided.best[own]]
        has_joker = self.classes.cards[6, own] == JOKER
        for index in np.unique(category):
            for chosen, words in ((~has_joker, "no joker"), (has_joker, "the joker")):
                if (found := own[chosen & (category == index)]).size:
                    self._list(self.classes.largest(found), f"{categories[index].name}, with {words}")
        if (wheels := own[self.is_a_wheel[own]]).size:
            self._list(self.classes.largest(wheels), "A-2-3-4-5")

    def _changed_by(self, mistake: _Mistake) -> int | None:
        """A common class that a mistake sets wrongly, or failing that one which it can't set at all."""
        way = replace(self.game.way, clauses=tuple(mistake.rules))
        by_weight = mistake.classes[np.argsort(-self.classes.weight[mistake.classes], kind="stable")]
        for tried in (by_weight[:_FIRST_TRIED], by_weight[_FIRST_TRIED:]):
            if tried.size:
                wrong = decide_facts(self._facts(tried), way)
                differs = wrong.right & self.decided.right[tried] == 0
                for found in (tried[differs & (wrong.split != NONE)], tried[differs]):
                    if found.size:
                        return int(found[0])
        return None

    def _list(self, found: int | None, reason: str) -> None:
        if found is not None:
            self.reasons.setdefault(found, {})[reason] = None

    def _with_when(self, at: int, when: Condition) -> Clause:
        return replace(self.rules[at], when=when)

    def _facts(self, classes: Array) -> Facts:
        return Facts(self.game.ranking, self.classes.cards[:, classes])

    def _holds(self, condition: Condition) -> Array:
        return np.asarray(self.everything.scratch().holds(condition) != 0)


def _tidied(reasons: Collection[str]) -> tuple[str, ...]:
    """A hand that is just inside a test needn't be said to be inside it too."""
    return tuple(
        reason for reason in reasons if reason.replace(": ", ": just ", 1) not in {*reasons} - {reason}
    )


def _side(name: str, move: Move, *, is_next_to_it: bool) -> str:
    side = "outside" if move.widens else "inside"
    nearness = "just " if move.of_an_edge and is_next_to_it else ""
    return f"{name}: {nearness}{side} '{move.test.source or Wording().of(move.test)}'"


def _preference(rule: Rule) -> str:
    return f"{rule.id}: the best {'back' if rule.clause.prefer_back else 'front'} comes first"
