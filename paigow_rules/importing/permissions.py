"""Give the rules of an imported way the second splits that its manual permits."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..engine.game import Game
from ..engine.hands import Array
from ..engine.interpreter import NONE
from ..ruleset.nodes import Plain
from ..wording.reader.lines import Manual
from ..wording.reader.own_words import Permission
from ..wording.reader.statements import KIND_TESTS, Branch, Deck
from .readings import LineReading


def permissions_in(manual: Manual) -> list[Permission]:
    return [
        Permission(one.line, one.text, KIND_TESTS[one.kind], (*one.scope, *branch.when, branch.play))
        for line in manual.lines
        for one in line.permissions
        for branch in one.branches
        if branch.play
    ]


def with_permissions(
    rules: Sequence[Plain], permissions: Sequence[Permission], deck: Deck, game: Game
) -> list[Plain]:
    """`game` has the way of the `rules`. Each takes the permissions that give its hands a second split."""
    changing = {permission: _changing(permission, deck, game) for permission in permissions}
    found: list[Plain] = []
    for rule, clause in zip(rules, game.way.clauses, strict=True):
        assert isinstance(rule, dict)
        decided, plays = game.decided_by(clause), []
        for permission in (own for own in permissions if (changing[own] & decided).any()):
            kind = [test for test in permission.kind if not deck.facts.holds(deck.node(test))[decided].all()]
            plays.append(_all_of([*kind, *permission.also]))
        found.append(rule | {"also": " or ".join(plays)} if plays else rule)
    return found


def with_their_readings(
    readings: Iterable[LineReading], permissions: Sequence[Permission]
) -> tuple[LineReading, ...]:
    own = [LineReading(read.number, read.text, "read", read.text, False, ()) for read in permissions]
    return tuple(sorted([*readings, *own], key=lambda reading: reading.line))


def _changing(permission: Permission, deck: Deck, game: Game) -> Array:
    """Whether a permission gives each class a split other than the way's."""
    played = deck.played(Branch((), _all_of([*permission.kind, *permission.also])))
    changing: Array = (played.split != NONE) & (played.right != game.by_class.right)
    return changing


def _all_of(conditions: Sequence[str]) -> str:
    return " and ".join(f"({part})" if " or " in part else part for part in conditions)
