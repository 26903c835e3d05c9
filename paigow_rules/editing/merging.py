"""Merge two rulesets that were both made from a third, and name each place where they collide.

The merge is of values and not of lines, so two cells of one row merge, and a rule that moved is still
itself. The result is not proved: two edits that are each sound may be unsound together.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from ..ruleset.nodes import Plain
from .comments import carry_comments
from .differences import is_only_a_holder, readable_values
from .parts import Trail, have_one_shape, is_ordered, order_place, parts_of, place_words, value_words
from .rewriting import rewrite, same

Choice = Literal["mine", "theirs"]

_WAY = "house_way"


@dataclass(frozen=True)
class Collision:
    """A part that both changed, and differently. A choice names it by `key`; the rest is in users' words."""

    key: str
    place: str
    base: str
    mine: str
    theirs: str


@dataclass(frozen=True)
class Merged:
    """The merged text. At each collision that is still `undecided`, it has theirs."""

    text: str
    collisions: tuple[Collision, ...]
    undecided: tuple[Collision, ...]


def merge_rulesets(base: str, mine: str, theirs: str, choices: Mapping[str, Choice] | None = None) -> Merged:
    """Their text, with the changes that lead from the base to mine. The comments of both are kept."""
    merger = _Merger(choices or {})
    values: Any = merger.merged(readable_values(base), readable_values(mine), readable_values(theirs), ())
    text = mine if theirs == base else carry_comments(base, mine, rewrite(theirs, values))
    undecided = tuple(found for found in merger.collisions if found.key not in merger.choices)
    return Merged(text, tuple(merger.collisions), undecided)


class _Merger:
    def __init__(self, choices: Mapping[str, Choice]) -> None:
        self.choices = choices
        self.collisions: list[Collision] = []

    def merged(self, base: Plain, mine: Plain, theirs: Plain, trail: Trail) -> Plain:
        """The merged value. None stands for a part that is not there."""
        if same(mine, base) or same(mine, theirs):
            return theirs
        if same(theirs, base):
            return mine
        values, present = [base, mine, theirs], mine or theirs
        is_a_holder = bool(trail) and is_only_a_holder(present, trail)
        if is_a_holder:
            values = [type(present)() if value is None else value for value in values]
        if not have_one_shape(values, trail):
            words = map(value_words, (base, mine, theirs))
            return mine if self._takes_mine("/".join(trail), place_words(trail), *words) else theirs
        if trail == (_WAY,) and isinstance(present, dict):
            values = self._without_edits_of_removed_rules(*values)
        parts = self._merged_parts([parts_of(value, trail) or {} for value in values], present, trail)
        if is_a_holder and not parts:
            return None
        return parts if isinstance(present, dict) else list(parts.values())

    def _merged_parts(self, sides: Sequence[dict[str, Plain]], like: Plain, trail: Trail) -> dict[str, Plain]:
        base, mine, theirs = sides
        parts = {
            name: self.merged(base.get(name), mine.get(name), theirs.get(name), (*trail, name))
            for name in theirs | mine
        }
        was, ours, others = ([n for n in side if n in base and n in mine and n in theirs] for side in sides)
        follows_mine = ours != was
        if follows_mine and others not in (was, ours) and is_ordered(like, trail):
            words = (", ".join(names) for names in (was, ours, others))
            follows_mine = self._takes_mine(f"{'/'.join(trail)}#order", order_place(trail), *words)
        order = _woven(list(mine), list(theirs)) if follows_mine else _woven(list(theirs), list(mine))
        return {name: parts[name] for name in order if parts[name] is not None}

    def _without_edits_of_removed_rules(self, base: Any, mine: Any, theirs: Any) -> list[Plain]:
        """Settle each inherited rule that one side took out and the other replaced: two lists say that."""
        sides = {"mine": dict(mine), "theirs": dict(theirs)}
        for remover, editor in (("mine", "theirs"), ("theirs", "mine")):
            was, edited = (_listed(edits, "replace") for edits in (base, sides[editor]))
            for name in _listed(sides[remover], "remove"):
                if name in _listed(base, "remove") or name in was or name not in edited:
                    continue
                words = {remover: value_words(None), editor: value_words(edited[name])}
                place = place_words((_WAY, name))
                is_mine = self._takes_mine(f"{_WAY}/{name}", place, "as inherited", **words)
                loser = "theirs" if is_mine else "mine"
                key = "remove" if loser == remover else "replace"
                kept = [item for other, item in _listed(sides[loser], key).items() if other != name]
                sides[loser][key] = kept or None
        return [base, sides["mine"], sides["theirs"]]

    def _takes_mine(self, key: str, place: str, base: str, mine: str, theirs: str) -> bool:
        self.collisions.append(Collision(key, place, base, mine, theirs))
        return self.choices.get(key) == "mine"


def _listed(edits: Mapping[str, Plain], key: str) -> dict[str, Plain]:
    return parts_of(edits.get(key), (_WAY, key)) or {}


def _woven(leading: list[str], other: list[str]) -> list[str]:
    """The leading order, with each name that only the other has put ahead of what follows it there."""
    order, following = list(leading), len(leading)
    for name in reversed(other):
        if name not in order:
            order.insert(following, name)
        following = order.index(name)
    return order
