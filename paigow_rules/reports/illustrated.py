"""The written way as a manual illustrates it: each line with example hands, and the rules behind it."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ..dsl.tree import HasJoker, Not
from ..engine.classes import hand_classes
from ..engine.game import Game
from ..engine.house_way import Clause, Rule
from ..engine.interpreter import NONE
from ..engine.splits import SetHand, Split
from ..wording.kinds import RUNS
from ..wording.layout import layout_of
from ..wording.lines import Hands, Line
from ..wording.writer import Section, WrittenWay

_MOST_CANDIDATES = 400


@dataclass(frozen=True)
class IllustratedLine:
    """A line that says "unless" has an example of each play. One that sets no hand has none."""

    words: str
    is_exception: bool
    examples: tuple[Split, ...]
    rules: tuple[Rule, ...]


@dataclass(frozen=True)
class IllustratedKind:
    """`name` is that of the kind of hand in the code, and `title` is for a reader."""

    name: str
    title: str
    lines: tuple[IllustratedLine, ...]

    @property
    def clauses(self) -> list[Clause]:
        return list(dict.fromkeys(rule.clause for line in self.lines for rule in line.rules))


def illustrate(game: Game, way: WrittenWay) -> list[IllustratedKind]:
    return [_kind(game, section) for section in way.sections]


def _kind(game: Game, section: Section) -> IllustratedKind:
    main = [written.line for written in section.lines if not written.line.is_exception]
    lines = tuple(
        IllustratedLine(
            written.words,
            written.line.is_exception,
            _examples(game, written.line, main),
            tuple(layout_of(game).rules_of(written.line)),
        )
        for written in section.lines
    )
    return IllustratedKind(section.lines[0].line.kind.name, section.title, lines)


def _examples(game: Game, line: Line, main: list[Line]) -> tuple[Split, ...]:
    """Plain hands for a main line; for an exception, one that the main lines would set another way."""
    classes = np.flatnonzero(layout_of(game).classes_of(line) & (game.by_class.split != NONE))
    if not len(classes):
        return ()
    # The seed is fixed, so that the same rules always make the same manual.
    hands = Hands(game, np.random.default_rng(0).permutation(classes)[:_MOST_CANDIDATES])
    if line.is_exception:
        telling = ~hands.follow(main)[1]
    else:
        telling = hands.passing([] if line.kind is RUNS else [Not(hands.has_run)])
    merit = 1 + 2 * telling + hands.passing([Not(HasJoker())])
    kept = hands.passing([line.keeps_when] if line.keeps_when else [])
    chosen = [hands.classes[(merit * case).argmax()] for case in (~kept, kept) if case.any()]
    played = game.set_each(hand_classes().cards[:, chosen].T.tolist())
    return tuple(game.named(hand) for hand in played if isinstance(hand, SetHand))
