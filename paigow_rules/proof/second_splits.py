"""Check the second splits that a way permits, and compare those of two ways."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..cards import written
from ..dsl import tree
from ..dsl.forms import only_back
from ..engine.classes import hand_classes
from ..engine.game import Game
from ..engine.hands import Array
from ..engine.splits import Split
from ..problems import Problems


@dataclass(frozen=True)
class SecondSplitChange:
    """The hands of one pair of rules whose second splits differ. A split is None where there is no second."""

    a_rule: str
    b_rule: str
    hands: int
    example: str
    a_split: Split | None
    b_split: Split | None


def check_permissions(game: Game, problems: Problems) -> None:
    for clause in game.way.clauses:
        if clause.also and not (game.has_second_split & game.decided_by(clause)).any():
            message = (
                f"Rule '{clause.id}' permits no second split: for every hand that it decides, "
                f"'{clause.also.source}' can't be played, or is the split that it plays already."
            )
            problems.add("idle-permission", message, clause.place, "warning", rule=clause.id)


def hints_on_or(game: Game, file: str) -> list[str]:
    """Point from `play: A or B`, which reads like a dealer's choice, to the key that gives one.

    Only the rules that are written in one `file` are looked at.
    """
    choices = {
        rule.clause.id: rule.play.source
        for rule in game.way.rules
        if rule.place.file == file and isinstance(rule.play, tree.AnyOf)
        if not (rule.clause.also or only_back(rule.play))
    }
    return [
        f"Rule '{rule}' plays '{play}'. Of those splits only one is right, and an audit reports the other. "
        "To let the dealer choose, write one under 'play' and the other under 'also'."
        for rule, play in choices.items()
    ]


def with_another_second_split(a: Game, b: Game) -> Array:
    """The indexes of the classes whose second split is new, gone or changed."""
    changed = a.second.by_class.right & b.second.by_class.right == 0
    return np.flatnonzero((a.has_second_split != b.has_second_split) | (a.has_second_split & changed))


def second_split_changes(a: Game, b: Game) -> tuple[SecondSplitChange, ...]:
    """With the group of the most hands first."""
    changes, classes = [], with_another_second_split(a, b)
    pairs = np.array([a.clause_by_class[classes], b.clause_by_class[classes]]).T
    for pair in np.unique(pairs, axis=0):
        chosen = classes[(pairs == pair).all(axis=1)]
        hand = hand_classes().typical(chosen)
        rules = a.way.clauses[pair[0]].id, b.way.clauses[pair[1]].id
        splits = a.named_second_split(hand), b.named_second_split(hand)
        changes.append(SecondSplitChange(*rules, hand_classes().hands_in(chosen), written(hand), *splits))
    return tuple(sorted(changes, key=lambda change: -change.hands))
