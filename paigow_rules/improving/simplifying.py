"""The ways in which a house way could be made shorter: a rule or a condition less, or a smaller grid."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

import numpy as np

from ..dsl import tree
from ..engine.conditions import Facts
from ..engine.game import Game
from ..engine.hands import Array
from ..engine.house_way import Clause, Grid, GridCell
from ..engine.interpreter import NONE, decide
from ..wording.rules import say_rule
from ..wording.sentences import Sentences

Shortening = Literal["drop rule", "drop condition", "merge rows", "merge columns"]


@dataclass(frozen=True, eq=False)
class Cut:
    """`classes` are those that it sets differently, and `split` is how.

    The two directions of one merge have the same `number`.
    """

    rule: str
    kind: Shortening
    text: str
    number: int
    classes: Array
    split: Array


def cuts_of(game: Game, facts: Facts, words: Sentences) -> Iterator[Cut]:
    """Those that still leave a split for every hand. `facts` is about every class.

    A rule that permits a second split is left alone, since no price says what that is worth.
    """
    way, now = game.way, game.by_class
    clause_of = game.clause_by_class
    for at, clause in enumerate(way.clauses):
        for kind, number, text, shorter in () if clause.also else _shorter(game, clause, words):
            reached = (facts.holds((shorter or clause).when) != 0) & (clause_of > at)
            classes = np.flatnonzero(reached | (clause_of == at))
            clauses = (*way.clauses[:at], *filter(None, [shorter]), *way.clauses[at + 1 :])
            decided = decide(game.ranking, replace(way, clauses=clauses), facts.cards[:, classes])
            if (decided.split != NONE).all():
                moved = decided.right & now.right[classes] == 0
                yield Cut(clause.id, kind, text, number, classes[moved], decided.split[moved])


def _shorter(
    game: Game, clause: Clause, words: Sentences
) -> Iterator[tuple[Shortening, int, str, Clause | None]]:
    say = words.wording(None).of
    text = f"Drop the rule '{clause.id}', and leave its hands to the rules below it. It says:"
    yield "drop rule", 0, f"{text} {say_rule(words, game, clause)}", None
    parts = clause.when.parts if isinstance(clause.when, tree.AllOf) else ()
    for at, part in enumerate(parts):
        # A count of pairs, say, is what the rule is about, and not an exception to it.
        if not (isinstance(part, tree.Compare) and isinstance(part.left, tree.GroupCount)):
            text = f"In the rule '{clause.id}', drop the condition that {say(part)}."
            yield "drop condition", at, text, replace(clause, when=tree.AllOf(parts[:at] + parts[at + 1 :]))
    if isinstance(grid := clause.play, Grid):
        headings, rows = zip(*grid.rows, strict=True)

        def with_cells(cells: _Lines) -> Clause:
            return replace(clause, play=replace(grid, rows=tuple(zip(headings, cells, strict=True))))

        for at, text, merged in _merges(clause.id, "row", headings, rows, say):
            yield "merge rows", at, text, with_cells(merged)
        for at, text, merged in _merges(clause.id, "column", grid.columns, _turned(rows), say):
            yield "merge columns", at, text, with_cells(_turned(merged))


_Lines = tuple[tuple[GridCell, ...], ...]


def _merges(
    rule: str,
    noun: str,
    headings: tuple[tree.Condition, ...],
    lines: _Lines,
    say: Callable[[tree.Condition], str],
) -> Iterator[tuple[int, str, _Lines]]:
    names = [
        f"the {noun} for all other hands" if heading == tree.Always() else f"the {noun} where {say(heading)}"
        for heading in headings
    ]
    for first, second in pairwise(range(len(lines))):
        for lost, kept in ((first, second), (second, first)):
            cells = zip(lines[lost], lines[kept], strict=True)
            line = tuple(other if own.play and other.play else own for own, other in cells)
            text = f"In the rule '{rule}', play {names[lost]} as {names[kept]}."
            yield first, text, (*lines[:lost], line, *lines[lost + 1 :])


def _turned(lines: _Lines) -> _Lines:
    return tuple(zip(*lines, strict=True))
