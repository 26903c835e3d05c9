"""The edits that lead from one house way to another, and the hands that each of them moves."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Literal

from ..engine.house_way import Clause, Grid, HouseWay
from ..ruleset.spelling import Digests
from .difference import Group

Kind = Literal["added", "removed", "changed", "moved", "unedited"]
Part = Literal["when", "play", "prefer", "grid", "cells"]


@dataclass(frozen=True)
class Edit:
    """What was done to one rule: `old` is None if it was added, and `new` if it was removed.

    Both are None for the hands that no edit moves, but a new ranking or joker does. `cells` are rows and
    columns, from 1. `groups` index those of the diff, and only an edit that has some has a `number`.
    """

    old: Clause | None
    new: Clause | None
    parts: tuple[Part, ...] = ()
    cells: tuple[tuple[int, int], ...] = ()
    moved: bool = False
    groups: tuple[int, ...] = ()
    number: int | None = None

    @property
    def rule(self) -> str | None:
        clause = self.new or self.old
        return clause.id if clause else None

    @property
    def kind(self) -> Kind:
        if self.old and self.new:
            return "changed" if self.parts else "moved"
        if self.new:
            return "added"
        return "removed" if self.old else "unedited"

    @property
    def keeps_old_text(self) -> bool:
        """Whether the rule changed, and its author's wording did not."""
        if not (self.old and self.new and self.parts and self.new.text):
            return False
        return self.old.text.split() == self.new.text.split()


def way_edits(a: HouseWay, b: HouseWay, groups: Sequence[Group]) -> list[Edit]:
    """First those that move hands, numbered in the order of B's rules, with removals last; then the rest."""
    was, digests = counterparts(a, b), Digests()
    moved, kept = _moved(a, was), set(was.values())
    edits = []
    for new in b.clauses:
        if new not in was:
            edits.append(Edit(None, new))
            continue
        parts, cells = _differences(was[new], new, digests)
        if parts or new in moved:
            edits.append(Edit(was[new], new, parts, cells, new in moved))
    edits += [Edit(old, None) for old in a.clauses if old not in kept]
    causes = _causes(a, b, was, edits, groups)
    numbered: list[Edit] = []
    for edit in (*edits, Edit(None, None)):
        if own := tuple(at for at, cause in enumerate(causes) if cause == edit):
            numbered.append(replace(edit, groups=own, number=len(numbered) + 1))
    return numbered + [edit for edit in edits if edit not in causes]


def counterparts(a: HouseWay, b: HouseWay) -> dict[Clause, Clause]:
    """For each rule of B that A has too, A's. It has the same id, or else is the same in all but its id."""
    digests, spare = Digests(), {old.id: old for old in a.clauses}
    found = {new: spare.pop(new.id) for new in b.clauses if new.id in spare}
    for new in b.clauses:
        if new not in found:
            same = (old for old in spare.values() if not _differences(old, new, digests)[0])
            if renamed := next(same, None):
                found[new] = spare.pop(renamed.id)
    return {new: found[new] for new in b.clauses if new in found}


def _moved(a: HouseWay, was: dict[Clause, Clause]) -> set[Clause]:
    """The rules of B that are out of A's order. The longest stretches are taken to have stayed."""
    now, old_order = list(was), list(was.values())
    matcher = SequenceMatcher(None, a.clauses, old_order, autojunk=False)
    stayed = {new for _, start, size in matcher.get_matching_blocks() for new in now[start : start + size]}
    return set(now) - stayed


def _differences(
    old: Clause, new: Clause, digests: Digests
) -> tuple[tuple[Part, ...], tuple[tuple[int, int], ...]]:
    """The parts that differ, and the cells, where both are grids with the same headings."""
    parts: list[Part] = [] if digests.of(old.when) == digests.of(new.when) else ["when"]
    cells: tuple[tuple[int, int], ...] = ()
    if isinstance(old.play, Grid) and isinstance(new.play, Grid):
        if _headings(old.play, digests) == _headings(new.play, digests):
            before, after = _cells(old.play, digests), _cells(new.play, digests)
            cells = tuple(place for place in after if before[place] != after[place])
            parts += ["cells"] if cells else []
        else:
            parts.append("grid")
    elif (
        isinstance(old.play, Grid)
        or isinstance(new.play, Grid)
        or digests.of(old.play) != digests.of(new.play)
    ):
        parts.append("play")
    if old.prefer_back != new.prefer_back:
        parts.append("prefer")
    return tuple(parts), cells


def _headings(grid: Grid, digests: Digests) -> tuple[list[str], list[str]]:
    return [digests.of(row) for row, _ in grid.rows], list(map(digests.of, grid.columns))


def _cells(grid: Grid, digests: Digests) -> dict[tuple[int, int], str | None]:
    return {
        (down, across): digests.of(cell.play) if cell.play else None
        for down, (_, cells) in enumerate(grid.rows, 1)
        for across, cell in enumerate(cells, 1)
    }


def _causes(
    a: HouseWay, b: HouseWay, was: dict[Clause, Clause], edits: list[Edit], groups: Sequence[Group]
) -> list[Edit]:
    """For each group, the edit that takes its hands from one rule to the other."""
    old_rules, new_rules = ({rule.id: rule.clause for rule in way.rules} for way in (a, b))
    edit_of = {clause: edit for edit in edits for clause in (edit.old, edit.new) if clause}
    becomes = {old: new for new, old in was.items()}

    def changed(clause: Clause) -> Edit:
        edit = edit_of.get(clause)
        return edit if edit and edit.parts else Edit(None, None)

    def cause(giver: Clause, taker: Clause) -> Edit:
        if taker not in was:
            return edit_of[taker]
        if a.clauses.index(was[taker]) <= a.clauses.index(giver):
            # The taker had its turn under A as well, so it is the taker that is different.
            return changed(taker)
        if giver not in becomes:
            return edit_of[giver]
        if b.clauses.index(becomes[giver]) < b.clauses.index(taker):
            # The giver still comes first, and lets the hands pass.
            return changed(giver)
        return edit_of[taker] if taker in edit_of and edit_of[taker].moved else edit_of[giver]

    return [cause(old_rules[group.a_rule], new_rules[group.b_rule]) for group in groups]
