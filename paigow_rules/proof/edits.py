"""The edits that lead from one house way to another, and the hands that each of them moves."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Literal

from ..engine.game import Game
from ..engine.house_way import Clause, Grid, HouseWay
from ..ruleset.spelling import digest

Kind = Literal["added", "removed", "changed", "moved", "unedited"]
Part = Literal["when", "play", "prefer", "also", "grid", "cells"]


@dataclass(frozen=True)
class Edit:
    """What was done to one rule, which goes by its id in B unless it was removed.

    The hands that no edit moves, but a new ranking or joker does, are "unedited". `cells` are rows and
    columns, from 1. `groups` index those of the diff, and only an edit that has some has a `number`.
    `keeps_old_text` says that the rule changed, and its author's wording did not.
    """

    kind: Kind
    rule: str | None
    parts: tuple[Part, ...] = ()
    cells: tuple[tuple[int, int], ...] = ()
    moved: bool = False
    keeps_old_text: bool = False
    groups: tuple[int, ...] = ()
    number: int | None = None


_UNEDITED = Edit("unedited", None)


def way_edits(a: Game, b: Game, groups: Sequence[tuple[str, str]]) -> tuple[Edit, ...]:
    """First those that move hands, numbered in the order of B's rules, with removals last; then the rest.

    Each of the `groups` of hands is given as the ids of the rules that decide it in A and in B.
    """
    was = counterparts(a.way, b.way)
    moved, edit_of = _moved(a.way, was), dict[Clause, Edit]()
    for new in b.way.clauses:
        if (old := was.get(new)) is None:
            edit_of[new] = Edit("added", new.id)
            continue
        parts, cells = _differences(old, new)
        if parts or new in moved:
            kind: Kind = "changed" if parts else "moved"
            keeps_text = bool(parts and new.text) and old.text.split() == new.text.split()
            edit_of[old] = edit_of[new] = Edit(kind, new.id, parts, cells, new in moved, keeps_text)
    edit_of |= {old: Edit("removed", old.id) for old in a.way.clauses if old not in was.values()}
    edits, causes = dict.fromkeys(edit_of.values()), _causes(a, b, was, edit_of, groups)
    numbered: list[Edit] = []
    for edit in (*edits, _UNEDITED):
        if own := tuple(at for at, cause in enumerate(causes) if cause == edit):
            numbered.append(replace(edit, groups=own, number=len(numbered) + 1))
    return (*numbered, *(edit for edit in edits if edit not in causes))


def counterparts(a: HouseWay, b: HouseWay) -> dict[Clause, Clause]:
    """For each rule of B that A has too, A's. It has the same id, or else is the same in all but its id."""
    spare = {old.id: old for old in a.clauses}
    found = {new: spare.pop(new.id) for new in b.clauses if new.id in spare}
    for new in b.clauses:
        if new not in found:
            same = (old for old in spare.values() if not _differences(old, new)[0])
            if renamed := next(same, None):
                found[new] = spare.pop(renamed.id)
    return {new: found[new] for new in b.clauses if new in found}


def _moved(a: HouseWay, was: dict[Clause, Clause]) -> set[Clause]:
    """The rules of B that are out of A's order. The longest stretches are taken to have stayed."""
    now, old_order = list(was), list(was.values())
    matcher = SequenceMatcher(None, a.clauses, old_order, autojunk=False)
    stayed = {new for _, start, size in matcher.get_matching_blocks() for new in now[start : start + size]}
    return set(now) - stayed


def _differences(old: Clause, new: Clause) -> tuple[tuple[Part, ...], tuple[tuple[int, int], ...]]:
    """The parts that differ, and the cells, where both are grids with the same headings."""
    parts: list[Part] = [] if digest(old.when) == digest(new.when) else ["when"]
    cells: tuple[tuple[int, int], ...] = ()
    if isinstance(old.play, Grid) and isinstance(new.play, Grid):
        if _headings(old.play) == _headings(new.play):
            before, after = _cells(old.play), _cells(new.play)
            cells = tuple(place for place in after if before[place] != after[place])
            parts += ["cells"] if cells else []
        else:
            parts.append("grid")
    elif isinstance(old.play, Grid) or isinstance(new.play, Grid) or digest(old.play) != digest(new.play):
        parts.append("play")
    if old.prefer_back != new.prefer_back:
        parts.append("prefer")
    if (old.also and digest(old.also)) != (new.also and digest(new.also)):
        parts.append("also")
    return tuple(parts), cells


def _headings(grid: Grid) -> tuple[list[str], list[str]]:
    return [digest(row) for row, _ in grid.rows], list(map(digest, grid.columns))


def _cells(grid: Grid) -> dict[tuple[int, int], str | None]:
    return {
        (down, across): digest(cell.play) if cell.play else None
        for down, (_, cells) in enumerate(grid.rows, 1)
        for across, cell in enumerate(cells, 1)
    }


def _causes(
    a: Game,
    b: Game,
    was: dict[Clause, Clause],
    edit_of: dict[Clause, Edit],
    groups: Sequence[tuple[str, str]],
) -> list[Edit]:
    """For each group, the edit that takes its hands from one rule to the other."""
    becomes = {old: new for new, old in was.items()}

    def changed(clause: Clause) -> Edit:
        edit = edit_of.get(clause)
        return edit if edit and edit.parts else _UNEDITED

    def cause(giver: Clause, taker: Clause) -> Edit:
        if taker not in was:
            return edit_of[taker]
        if a.way.clauses.index(was[taker]) <= a.way.clauses.index(giver):
            # The taker had its turn under A as well, so it is the taker that is different.
            return changed(taker)
        if giver not in becomes:
            return edit_of[giver]
        if b.way.clauses.index(becomes[giver]) < b.way.clauses.index(taker):
            # The giver still comes first, and lets the hands pass.
            return changed(giver)
        return edit_of[taker] if taker in edit_of and edit_of[taker].moved else edit_of[giver]

    return [cause(a.rules[giver].clause, b.rules[taker].clause) for giver, taker in groups]
