"""`play: as two-pair` takes another rule's play or grid. In a rule about quads, they stand for both pairs."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import fields, replace
from typing import Any

from ..dsl import tree
from ..dsl.everyday import OwnWords
from ..engine.house_way import Clause, Grid, GridCell

_QUAD_RANK = tree.GroupRank(4, 0)


def played_like(clause: Clause, model: Clause, names: OwnWords) -> Clause:
    about_quads = any(
        value in (_QUAD_RANK, tree.GroupCount(4))
        for node in tree.reachable(clause.when)
        for value in vars(node).values()
    )
    read: Callable[[Any], Any] = _QuadsAsPairs(names) if about_quads else lambda node: node
    if isinstance(model.play, Grid):
        rows = tuple(
            (read(heading), tuple(GridCell(cell.play and read(cell.play), clause.place) for cell in cells))
            for heading, cells in model.play.rows
        )
        play = Grid(tuple(map(read, model.play.columns)), rows)
    else:
        play = read(model.play)
    return replace(clause, play=play, prefer_back=model.prefer_back or clause.prefer_back, like=model.id)


class _QuadsAsPairs:
    """Rewrites a condition: each pair's rank is that of the quads, and two pair in back is the quads."""

    def __init__(self, names: OwnWords) -> None:
        self._categories = names.categories or ()
        self._two_pair, self._quads = names.category("two pair"), names.category("four of a kind")
        self._known: dict[Any, Any] = {}

    def __call__(self, node: Any) -> Any:
        if isinstance(node, tuple):
            return tuple(map(self, node))
        if isinstance(node, tree.GroupRank):
            return _QUAD_RANK if node.size == 2 else node
        if isinstance(node, tree.CategoryIn) and node.side == "back":
            return replace(node, categories=self._with_quads(node.categories))
        if not hasattr(node, "source"):
            return node
        key = (node, node.source)
        if key not in self._known:
            self._known[key] = replace(node, **{f.name: self(getattr(node, f.name)) for f in fields(node)})
        return self._known[key]

    def _with_quads(self, names: tuple[str, ...]) -> tuple[str, ...]:
        chosen = {self._categories.index(name) for name in names}
        if self._quads is not None and self._two_pair in chosen:
            chosen = {self._quads if at == self._two_pair else at for at in chosen}
        return tuple(self._categories[at] for at in sorted(chosen))
