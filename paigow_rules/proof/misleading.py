"""Warn of conditions that are valid, but seldom mean what their author had in mind."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from ..cards import written
from ..dsl import tree
from ..dsl.forms import NEVER, bare, rewriter
from ..dsl.tree import Condition
from ..dsl.vocabulary import quoted_if_needed
from ..engine.classes import hand_classes
from ..engine.game import Game
from ..engine.hands import Array
from ..engine.house_way import Clause
from ..engine.interpreter import NONE, in_batches
from ..engine.ranking import Ranking
from ..problems import Problems, counted


def check_wordings(game: Game, problems: Problems) -> None:
    """Each condition is warned of once for a written rule, even if several cells of its grid use it."""
    warned: set[tuple[Clause, Condition]] = set()
    plain, both = _runs(game.ranking)
    for at, rule in enumerate(game.way.rules):
        for node in tree.reachable(rule.when, rule.play):
            if (rule.clause, node) in warned:
                continue
            if _asks_for_a_front_alone(node):
                is_warned = _always_true(game, at, node, problems)
            else:
                is_warned = _joins_only(node, plain, both) and _leaves_out(game, at, node, both, problems)
            if is_warned:
                warned.add((rule.clause, node))


def _with(whole: Condition, old: Condition, new: Condition) -> Condition:
    """A condition with one of its parts replaced, wherever that occurs."""
    return rewriter(lambda node: new if node == old else node)(whole)


def _legal_splits(game: Game, classes: Array, *conditions: Condition) -> list[Array]:
    """For each condition, the legal splits of some classes that fit it."""
    batches = in_batches(
        game.ranking,
        game.way.conditions,
        hand_classes().cards[:, classes],
        lambda facts, _: [facts.holds(condition) & facts.legal for condition in conditions],
    )
    return [np.concatenate(parts) for parts in zip(*batches, strict=True)]


def _reaching(game: Game, at: int) -> Array:
    """Which classes no earlier rule takes."""
    return np.asarray((game.by_class.rule >= at) | (game.by_class.rule == NONE))


def _asks_for_a_front_alone(node: Condition) -> bool:
    match bare(node.part) if isinstance(node, tree.CanPlay) else None:
        case tree.FrontCompare(">=" | ">") | tree.CategoryIn("front"):
            return True
    return False


def _always_true(game: Game, at: int, node: Condition, problems: Problems) -> bool:
    rule = game.way.rules[at]
    if_true, if_false = (_with(rule.when, node, answer) for answer in (tree.Always(), NEVER))
    holds, first, second = _legal_splits(game, np.flatnonzero(_reaching(game, at)), node, if_true, if_false)
    asked = first != second
    if not (asked.any() and holds[asked].all()):
        return False
    message = (
        f"In rule '{rule.id}', '{node.source}' is true of every hand that it is asked of, because it may "
        "break up the back to make that front. Say what must stay in back too, as in "
        "'can play (back is four of a kind and front >= pair of 7)', or leave it out."
    )
    problems.add("always-true", message, rule.place, "warning", rule=rule.id)
    return True


def _runs(ranking: Ranking) -> tuple[set[str], tuple[str, ...]]:
    """The categories that need one suit or a sequence; and those that need both, the lowest first."""
    needs = {
        category.name: {type(node) for node in tree.reachable(category.pattern)}
        & {tree.Suited, tree.InSequence}
        for category in reversed(ranking.categories)
    }
    plain = {name for name, needed in needs.items() if len(needed) == 1}
    return plain, tuple(name for name, needed in needs.items() if len(needed) == 2)


def _choices(node: Condition) -> list[tree.BestIn | tree.CategoryIn]:
    """The tests of a category that a condition joins with `or`."""
    parts = node.parts if isinstance(node, tree.AnyOf) else (node,)
    return [part for part in parts if isinstance(part, tree.BestIn | tree.CategoryIn)]


def _joins_only(node: Condition, plain: set[str], both: tuple[str, ...]) -> bool:
    """Whether it says "straight or flush". A list in brackets is taken to be meant as it stands."""
    named = {name for choice in _choices(node) for name in choice.categories}
    says_or = "or" in node.source.casefold().split()
    return says_or and len(plain) > 1 and bool(both) and plain <= named and named.isdisjoint(both)


def _leaves_out(game: Game, at: int, node: Condition, both: tuple[str, ...], problems: Problems) -> bool:
    rule = game.way.rules[at]
    wider = tree.AnyOf((node, replace(_choices(node)[0], categories=both)))
    classes = np.flatnonzero(_reaching(game, at) & game.ranking.is_among(game.by_class.best, both))
    widened = (_with(part, node, wider) for part in (rule.when, rule.play))
    when, play, new_when, new_play = _legal_splits(game, classes, rule.when, rule.play, *widened)
    # The classes that the wider rule would match otherwise, or allow other splits.
    left_out = classes[(when != new_when) | ((when != 0) & (play != new_play))]
    if not left_out.size:
        return False
    hands, hand = hand_classes().hands_in(left_out), written(hand_classes().typical(left_out))
    message = (
        f"In rule '{rule.id}', '{node.source}' leaves out a {both[0]}, which matters for "
        f"{counted(hands, 'hand')}, such as {hand}. To take those in, add "
        f"'or {' or '.join(map(quoted_if_needed, both))}'."
    )
    problems.add("run-left-out", message, rule.place, "warning", rule=rule.id, hand=hand, hands=hands)
    return True
