"""Find what a dealer can learn: a two-pair chart, and a few rules of at most two conditions.

Each rule is the best of all such rules on the hands that those before it leave.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement
from math import prod
from typing import NamedTuple

import numpy as np

from ..cards import ACE, rank_letter
from ..dsl.vocabulary import quoted_if_needed
from ..engine.conditions import Facts
from ..engine.game import Game
from ..engine.hands import Array
from ..wording.kinds import run_categories
from .chart import TWO_PAIR, best_chart
from .search import Prospects, Suggestion, is_worth_having, plain_rule
from .vocabulary import HandKind, Measure, Play, can_play, distinct_plays, play_of

# A rule with a condition more must gain this much more.
_CONDITION_COST = 0.96
# A rule that must be learnt has to gain this many times the least that the full search accepts.
_WORTH_LEARNING = 10
_A_PAIR = ACE + 1
_FLOORS = {_A_PAIR: "pair of 2"} | {rank: f"{rank_letter(rank)} high" for rank in range(ACE, 9, -1)}
"""The fronts that a condition may ask for, by their top card."""


def suggest_simply(
    game: Game, facts: Facts, kinds: list[HandKind], prospects: Prospects, most: int
) -> list[Suggestion]:
    """The chart, if one gains, and at most `most` rules. Those for two pair come first, ahead of it."""
    names = ", ".join(map(quoted_if_needed, reversed(run_categories(game.ranking))))
    # Where they come to the same, dealers find these easier than "one pair or better".
    codes = [f"back is one of ({names})", f"back is one of ({names}) or back is one pair"] if names else []
    with_runs = [play for code in codes if (play := play_of(game, facts, code))]
    searches = {kind.code: _KindSearch(game, kind, with_runs, prospects) for kind in kinds}
    two_pair = searches[TWO_PAIR]

    def rules_beside(chart: Suggestion | None) -> list[Suggestion]:
        for search in searches.values():
            search.start(chart if search is two_pair else None)
        found = list[Suggestion]()
        while len(found) < most and (best := max(searches.values(), key=lambda search: search.score)).score:
            found.append(best.take())
        return found

    if first := best_chart(game, facts, two_pair.kind, prospects, two_pair.free):
        rules = rules_beside(first)
        # The chart is fitted again, to the hands that its exceptions leave it.
        chart = best_chart(game, facts, two_pair.kind, prospects, two_pair.free)
        if chart and is_worth_having(chart.gains @ two_pair.free):
            return [*two_pair.taken, chart, *(rule for rule in rules if rule not in two_pair.taken)]
    return rules_beside(None)


@dataclass(frozen=True, eq=False)
class _Question:
    """Something to ask about a hand. `answers` are by class, and `accepts` is by `[condition, answer]`."""

    answers: Array
    conditions: list[str]
    accepts: Array


class _Rule(NamedTuple):
    score: float
    play: Play
    conditions: list[tuple[_Question, int]]


class _KindSearch:
    def __init__(self, game: Game, kind: HandKind, with_runs: list[Play], prospects: Prospects) -> None:
        """The first of the plays `with_runs` keeps a run."""
        self.kind, classes, self._keeping_a_run = kind, kind.classes, with_runs[:1]
        plays = distinct_plays(with_runs + kind.plays, classes)
        self._gains = {play: prospects.unbeaten_gains(play.split[classes], classes) for play in plays}
        questions = [_about_a_measure(measure) for measure in kind.measures if measure.play is None]
        questions += [
            _about_a_back(game, play, classes, play in self._keeping_a_run)
            for play in plays
            if play.keeps_a_back
        ]
        self._questions = [question for question in questions if question.conditions]
        # Classes that give all the same answers are weighed together, as one group.
        self._group = np.zeros(len(classes), dtype=np.int64)
        for question in self._questions:
            keys = self._group * question.accepts.shape[1] + question.answers
            self._group = np.unique(keys, return_inverse=True)[1]
        members = np.unique(self._group, return_index=True)[1]
        self._answers = {question: question.answers[members] for question in self._questions}
        self.free = np.ones(len(classes), dtype=bool)

    def start(self, chart: Suggestion | None) -> None:
        """Forget the rules that were taken.

        A rule ahead of a chart must gain on it, and on the old way. It keeps a run: any other would only
        be one more row, said as a contradiction.
        """
        self.free, self.taken = np.ones_like(self.free), list[Suggestion]()
        self._charted = chart.gains if chart else 0
        self._plays = self._keeping_a_run if chart else list(self._gains)
        self._search()

    def take(self) -> Suggestion:
        assert self._best
        _, play, conditions = self._best
        fits, limits = np.ones_like(self.free), []
        for question, at in conditions:
            fits &= question.accepts[at, question.answers] != 0
            limits.append(question.conditions[at])
        fits &= self.free
        self.taken.append(plain_rule(self.kind, limits, play, fits, self._gains[play]))
        self.free &= ~fits
        self._search()
        return self.taken[-1]

    def _search(self) -> None:
        rules = (rule for play in self._plays for rule in self._rules(play))
        self._best = max(rules, key=lambda rule: rule.score, default=None)
        self.score = self._best.score if self._best else 0

    def _rules(self, play: Play) -> Iterator[_Rule]:
        """The best rule with this play for each choice of no question, one or two."""
        barred = self._gains[play] == -np.inf
        gains = np.where(barred, 0, self._gains[play])
        by_group = [
            np.bincount(self._group, amounts * self.free)
            for amounts in (gains - self._charted, gains, barred)
        ]
        if not is_worth_having(np.maximum(by_group[0], 0).sum()):
            return
        # Many groups gain nothing either way, and only matter where they bar the play.
        moving, barring = np.flatnonzero((by_group[0] != 0) | (by_group[1] != 0)), np.flatnonzero(by_group[2])
        for size in range(3):
            for questions in combinations(self._questions, size):
                added = self._totals(questions, by_group[0], moving)
                if not is_worth_having(added.max() / _WORTH_LEARNING):
                    continue
                gained = self._totals(questions, by_group[1], moving)
                bars = self._totals(questions, by_group[2], barring)
                is_enough = is_worth_having(np.minimum(added, gained) / _WORTH_LEARNING)
                scores = added * (is_enough & (bars == 0))
                if scores.any():
                    best = np.unravel_index(scores.argmax(), scores.shape)
                    conditions = list(zip(questions, map(int, best), strict=True))
                    yield _Rule(float(scores.max()) * _CONDITION_COST**size, play, conditions)

    def _totals(self, questions: tuple[_Question, ...], amounts: Array, groups: Array) -> Array:
        """The sum of some groups' amounts under each choice of one condition from each question."""
        cell, shape = np.zeros_like(groups), [question.accepts.shape[1] for question in questions]
        for question, size in zip(questions, shape, strict=True):
            cell = cell * size + self._answers[question].take(groups)
        totals = np.bincount(cell, amounts.take(groups), prod(shape)).reshape(shape)
        for question in questions:
            totals = np.tensordot(totals, question.accepts, (0, 1))
        return totals


def _about_a_measure(measure: Measure) -> _Question:
    """Any range of a rank; or whether the hand holds the joker."""
    known, answers = np.unique(measure.values, return_inverse=True)
    occurring = known.astype(int).tolist()
    ranges = [ends for ends in combinations_with_replacement(occurring, 2) if ends != (known[0], known[-1])]
    conditions = [measure.limits(occurring, low, high)[0] for low, high in ranges]
    return _Question(answers, conditions, np.array([(known >= a) & (known <= b) for a, b in ranges], float))


def _about_a_back(game: Game, play: Play, classes: Array, is_run: bool) -> _Question:
    """That a back can be kept, perhaps with some front. Only of a run may a rule ask that there is none."""

    def top_card(front: int) -> int:
        high, low = game.ranking.value_of(front - 1).ranks
        return _A_PAIR if high == low else high

    fronts, place = np.unique(play.front[classes], return_inverse=True)
    tops = np.array([top_card(front) if front else 0 for front in fronts.tolist()])
    known, answer = np.unique(tops, return_inverse=True)
    options = {can_play(play): known > 0}
    options |= {can_play(play, front): known >= top for top, front in _FLOORS.items()}
    if is_run:
        options[f"not {can_play(play)}"] = known == 0
    telling = {code: accepted for code, accepted in options.items() if accepted.any() and not accepted.all()}
    return _Question(answer[place], list(telling), np.array(list(telling.values()), float))
