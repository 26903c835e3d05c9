"""The headings and cells of a rule's grid in a dealer's words, for a page that shows the grid itself."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from ..dsl.forms import conjuncts
from ..dsl.tree import Condition, shape_of
from ..engine.classes import hand_classes
from ..engine.conditions import Facts
from ..engine.game import Game
from ..engine.house_way import Clause, Grid
from .kinds import KINDS, HandKind, Play, kinds_of
from .lines import Hands
from .sentences import Sentences


@dataclass(frozen=True)
class WrittenGrid:
    """A heading that fits every hand is empty, and so is a cell that makes no rule."""

    columns: list[str]
    rows: list[str]
    cells: list[list[str]]


class _GridSentences(Sentences):
    """The parts of a sentence, each by itself."""

    def heading(self, kind: HandKind | None, condition: Condition) -> str:
        return self._case(kind, conjuncts(condition))

    def cell(self, kind: HandKind | None, play: Play) -> str:
        return self._play(kind, play, alone=False)


def write_grid(game: Game, clause: Clause, grid: Grid) -> WrittenGrid:
    """A play goes by the name that dealers have for it, if that sets all of its cells' hands alike."""
    rules: dict[str, list[int]] = defaultdict(list)
    for at, rule in enumerate(game.way.rules):
        if rule.clause is clause:
            rules[shape_of(rule.play)].append(at)
    classes = {shape: np.flatnonzero(np.isin(game.by_class.rule, own)) for shape, own in rules.items()}
    kinds = {
        KINDS[index]
        for own in classes.values()
        for index in np.unique(kinds_of(Facts(game.ranking, hand_classes().cards[:, own])))
    }
    kind = kinds.pop() if len(kinds) == 1 else None
    sentences, said = _GridSentences(game.ranking), {}
    for shape, own in classes.items():
        play = Play(game.way.rules[rules[shape][0]].play, clause.prefer_back)
        if kind and len(own):
            hands = Hands(game, own)
            play = next((named for named in kind.plays if hands.agreeing(named).all()), play)
        said[shape] = sentences.cell(kind, play)
    return WrittenGrid(
        [sentences.heading(kind, column) for column in grid.columns],
        [sentences.heading(kind, row) for row, _ in grid.rows],
        [[said[shape_of(cell.play)] if cell.play else "" for cell in cells] for _, cells in grid.rows],
    )
