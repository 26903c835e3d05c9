"""The headings and cells of a rule's grid in a dealer's words, for a page that shows the grid itself."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from ..dsl.forms import conjuncts
from ..dsl.tree import shape_of
from ..engine.game import Game
from ..engine.house_way import Clause, Grid
from .kinds import Play
from .lines import Hands
from .sentences import Sentences


@dataclass(frozen=True)
class WrittenGrid:
    """A heading that fits every hand is empty, and so is a cell that makes no rule."""

    columns: list[str]
    rows: list[str]
    cells: list[list[str]]


def write_grid(game: Game, clause: Clause, grid: Grid, sentences: Sentences | None = None) -> WrittenGrid:
    """A play goes by the name that dealers have for it, if that sets all of its cells' hands alike."""
    # Each distinct play of the grid, with the indexes of the rules that have it.
    plays: dict[str, list[int]] = defaultdict(list)
    for at, rule in enumerate(game.way.rules):
        if rule.clause is clause:
            plays[shape_of(rule.play)].append(at)
    kind = Hands(game, np.flatnonzero(game.decided_by(clause))).kind
    sentences, said = sentences or Sentences(game.ranking), {}
    for shape, own in plays.items():
        hands = Hands(game, np.flatnonzero(np.isin(game.by_class.rule, own)))
        written = Play(game.way.rules[own[0]].play, clause.prefer_back)
        said[shape] = sentences.play(kind, (kind and hands.named_play()) or written, alone=False)
    return WrittenGrid(
        [sentences.holding(kind, conjuncts(column)) for column in grid.columns],
        [sentences.holding(kind, conjuncts(row)) for row, _ in grid.rows],
        [[said[shape_of(cell.play)] if cell.play else "" for cell in cells] for _, cells in grid.rows],
    )
