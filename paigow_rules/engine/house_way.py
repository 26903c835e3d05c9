"""The parts of a house way."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

from ..dsl.tree import AllOf, Always, CanPlay, Condition, Expression, Term, WagerCondition, reachable
from ..problems import NOWHERE, Place


@dataclass(frozen=True)
class Example:
    """`front` is what the author expects: cards, or ranks alone."""

    hand: tuple[int, ...]
    front_cards: tuple[int, ...]
    front_ranks: tuple[int, ...]
    back: str | None
    place: Place


@dataclass(frozen=True)
class GridCell:
    """`play` is None in a cell that the grid marks as not applicable."""

    play: Condition | None
    place: Place


@dataclass(frozen=True)
class Grid:
    columns: tuple[Condition, ...]
    rows: tuple[tuple[Condition, tuple[GridCell, ...]], ...]


@dataclass(frozen=True, eq=False)
class Clause:
    """One entry of `house_way`, as its author wrote it: a single rule, or a grid of them."""

    id: str
    text: str
    reading: str | None
    when: Condition
    play: Condition | Grid
    prefer_back: bool
    examples: tuple[Example, ...]
    place: Place
    like: str | None = None
    """The id of the clause whose play this one takes."""
    also: Condition | None = None
    """Permits a second split: of the legal ones that fit, that with the best front, then the best back."""


@dataclass(frozen=True, eq=False)
class Rule:
    """What the interpreter runs: a clause, or one cell of a clause's grid."""

    id: str
    clause: Clause
    when: Condition
    play: Condition
    place: Place
    cell: tuple[Condition, ...] = ()
    """The row and column, for a cell of a grid."""


@dataclass(frozen=True, eq=False)
class HouseWay:
    clauses: tuple[Clause, ...]
    terms: tuple[Term[WagerCondition], ...]
    place: Place

    @staticmethod
    def of_play(play: Condition, prefer_back: bool) -> HouseWay:
        """The way that sets every hand by one play."""
        return HouseWay((Clause("", "", None, Always(), play, prefer_back, (), NOWHERE),), (), NOWHERE)

    @cached_property
    def rules(self) -> tuple[Rule, ...]:
        return tuple(rule for clause in self.clauses for rule in _rules_of(clause))

    @property
    def has_permissions(self) -> bool:
        return any(clause.also for clause in self.clauses)

    def second(self) -> HouseWay:
        """The way that takes the second split wherever one is permitted. Its rules keep their ids."""
        clauses = []
        for rule in self.rules:
            first = replace(rule.clause, id=rule.id, when=rule.when, play=rule.play, also=None)
            if also := rule.clause.also:
                when = AllOf((rule.when, CanPlay(also)))
                clauses.append(replace(first, when=when, play=also, prefer_back=False))
            clauses.append(first)
        return replace(self, clauses=tuple(clauses))

    @cached_property
    def conditions(self) -> frozenset[Expression]:
        """Every node that the rules use."""
        return frozenset(reachable(*(part for rule in self.rules for part in (rule.when, rule.play))))


def _rules_of(clause: Clause) -> list[Rule]:
    if not isinstance(clause.play, Grid):
        return [Rule(clause.id, clause, clause.when, clause.play, clause.place)]
    return [
        Rule(
            f"{clause.id}[{down},{across}]",
            clause,
            AllOf((clause.when, row, column)),
            cell.play,
            cell.place,
            (row, column),
        )
        for down, (row, cells) in enumerate(clause.play.rows, 1)
        for across, (column, cell) in enumerate(zip(clause.play.columns, cells, strict=True), 1)
        if cell.play is not None
    ]
