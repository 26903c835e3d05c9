"""`play: as two-pair` takes another rule's play or grid. In a rule about quads, they stand for both pairs."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import Any

from ..dsl import tree
from ..dsl.everyday import OwnWords
from ..dsl.forms import rewriter
from ..engine.house_way import Clause, Grid, GridCell

_QUAD_RANK = tree.GroupRank(4, 0)


def played_like(clause: Clause, model: Clause, names: OwnWords) -> Clause:
    about_quads = any(
        value in (_QUAD_RANK, tree.GroupCount(4))
        for node in tree.reachable(clause.when)
        for value in vars(node).values()
    )
    read = rewriter(partial(_with_quads_as_pairs, names)) if about_quads else lambda node: node
    play: tree.Condition | Grid
    if isinstance(model.play, Grid):
        rows = tuple(
            (read(heading), tuple(GridCell(cell.play and read(cell.play), clause.place) for cell in cells))
            for heading, cells in model.play.rows
        )
        play = Grid(tuple(map(read, model.play.columns)), rows)
    else:
        play = read(model.play)
    prefer_back, also = (
        model.prefer_back or clause.prefer_back,
        clause.also or (model.also and read(model.also)),
    )
    return replace(clause, play=play, prefer_back=prefer_back, like=model.id, also=also)


def _with_quads_as_pairs(names: OwnWords, node: tree.Condition) -> tree.Condition:
    """Each pair's rank becomes that of the quads, and two pair in back becomes the quads."""
    if isinstance(node, tree.CategoryIn) and node.side == "back":
        known = names.categories or ()
        two_pair, quads = names.category("two pair"), names.category("four of a kind")
        chosen = {known.index(name) for name in node.categories}
        if quads is not None and two_pair in chosen:
            chosen = chosen - {two_pair} | {quads}
        return replace(node, categories=tuple(known[at] for at in sorted(chosen)))
    pairs: dict[str, Any] = {
        name: _QUAD_RANK
        for name, value in vars(node).items()
        if isinstance(value, tree.GroupRank) and value.size == 2
    }
    return replace(node, **pairs) if pairs else node
