"""Sort all hands into kinds, by how they answer some conditions on one hand."""

from __future__ import annotations

import hashlib
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ...dsl import tree
from ...dsl.tree import WagerCondition, reachable, shape_of, subjects_of
from ...engine.cache import Latest
from ...engine.classes import hand_classes, totals
from ...engine.conditions import Facts
from ...engine.game import Game
from ...engine.hands import Array
from ...engine.interpreter import in_batches
from ...engine.wager_conditions import SuitedFacts
from .suit_variants import Variants, suit_variants

_MOST_ANSWERS = 1 << 22
"""Variants are taken in batches that keep this many answers in memory, over all the nodes."""


class Query(NamedTuple):
    """A condition, and the game whose ranking and house way give it its meaning."""

    game: Game
    when: WagerCondition


@dataclass(frozen=True)
class Kinds:
    """`truth` is (queries, kinds). `cards` is (7, kinds): a typical hand of each.

    `of_class` is the kind of each class that can be dealt; it is None where suits divide a class.
    """

    truth: Array
    hands: Array
    cards: Array
    of_class: Array | None


_remembered = Latest[Kinds](16)
"""By what was asked. An edit of a pay, or of the house way, seldom changes that."""


def kinds_of(queries: Sequence[Query], dealt: Array) -> Kinds:
    """`dealt` lists the classes of the deck. The split that a query speaks of is the house way's."""
    meanings = [_meaning(query, dealt) for query in queries]
    distinct = dict(zip(meanings, queries, strict=True))
    kinds = _remembered.get(
        (tuple(distinct), _digest(dealt)), lambda: _sorted(list(distinct.values()), dealt)
    )
    rows = {meaning: row for row, meaning in enumerate(distinct)}
    return replace(kinds, truth=kinds.truth[[rows[meaning] for meaning in meanings]])


def _meaning(query: Query, dealt: Array) -> Hashable:
    game, when = query
    way = _digest(_split(game, [when], dealt)) if "split" in subjects_of(when) else None
    return game.ranking.shape, shape_of(when), way


def _digest(values: Array) -> bytes:
    return hashlib.sha256(values.tobytes()).digest()


def _sorted(queries: Sequence[Query], dealt: Array) -> Kinds:
    classes = hand_classes()
    may, must = _bounds(queries, dealt)
    certain = (may == must).all(axis=0)
    if certain.all():
        return _merged(may, classes.weight[dealt], classes.cards[:, dealt])
    nodes = reachable(*(query.when for query in queries))
    variants = suit_variants(
        dealt[~certain],
        _MOST_ANSWERS // max(len(nodes), 16),
        fronts=tree.FrontSuited() in nodes,
        colours=any(isinstance(node, tree.ColourCount | tree.ColourCompare) for node in nodes),
    )
    parts = [_merged(_answers(queries, batch), batch.hands, batch.cards) for batch in variants]
    parts.append(_merged(may[:, certain], classes.weight[dealt[certain]], classes.cards[:, dealt[certain]]))
    truth, hands, cards = (
        np.hstack(arrays) for arrays in zip(*((p.truth, p.hands, p.cards) for p in parts), strict=True)
    )
    return replace(_merged(truth, hands, cards), of_class=None)


def _bounds(queries: Sequence[Query], dealt: Array) -> Array:
    """Whether each query may hold for some hand of each class, and whether it must hold for all."""
    bounds = np.empty((2, len(queries), len(dealt)), dtype=bool)
    for game in dict.fromkeys(query.game for query in queries):
        own = {at: query.when for at, query in enumerate(queries) if query.game is game}
        split = _split(game, list(own.values()), dealt)

        def answer(
            facts: Facts, batch: slice, own: dict[int, WagerCondition] = own, split: Array = split
        ) -> None:
            unsuited = SuitedFacts(facts, None)
            for bound, may in enumerate((True, False)):
                for at, when in own.items():
                    bounds[bound, at, batch] = unsuited.asker(split[batch], may=may)(when)

        in_batches(game.ranking, reachable(*own.values()), hand_classes().cards[:, dealt], answer)
    return bounds


def _answers(queries: Sequence[Query], variants: Variants) -> Array:
    cards = hand_classes().cards[:, variants.classes]
    askers = {
        game: SuitedFacts(Facts(game.ranking, cards), variants.suits, variants.columns).asker(
            _split(game, [query.when for query in queries if query.game is game], variants.classes)
        )
        for game in dict.fromkeys(query.game for query in queries)
    }
    return np.array([askers[game](when) for game, when in queries])


def _split(game: Game, conditions: list[WagerCondition], classes: Array) -> Array:
    """The house way's, which is not worked out unless it is asked about."""
    asked = any("split" in subjects_of(when) for when in conditions)
    return game.complete_by_class().split[classes] if asked else np.zeros(len(classes), dtype=np.int8)


def _merged(truth: Array, hands: Array, cards: Array) -> Kinds:
    """Join the columns that have the same truths."""
    kind = np.zeros(len(hands), dtype=np.intp)
    for row in truth:
        kind = 2 * kind + row
        kind = (np.cumsum(np.bincount(kind) > 0) - 1).take(kind)
    size = int(kind.max(initial=-1)) + 1
    largest, typical = np.zeros(size, dtype=np.int64), np.zeros(size, dtype=np.intp)
    np.maximum.at(largest, kind, hands)
    candidates = np.flatnonzero(hands == largest.take(kind))[::-1]
    typical[kind[candidates]] = candidates
    return Kinds(truth[:, typical], totals(kind, hands, size), cards[:, typical], kind)
