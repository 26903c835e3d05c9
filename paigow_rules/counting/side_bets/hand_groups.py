"""Sort all hands into groups, within which every hand gives the same answers to some conditions."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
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
from ..kept import key_of, recall_or_count
from .suit_variants import Variants, suit_variants

_MOST_ANSWERS = 1 << 22
"""Variants are taken in batches that keep this many answers in memory, over all the nodes."""


class Query(NamedTuple):
    """A condition, and the game whose ranking and house way give it its meaning."""

    game: Game
    when: WagerCondition


class HandGroups(NamedTuple):
    """Groups of hands: their `truth` by `[query, group]`, their numbers of `hands`, and the `cards` of one.

    `of_class` is the group of each class that can be dealt; it is None where suits divide a class.
    """

    truth: Array
    hands: Array
    cards: Array
    of_class: Array | None = None


_recent = Latest[HandGroups](16)
"""Recent groupings, by what was asked. An edit of a pay, or of the house way, seldom changes that."""


def group_hands(queries: Sequence[Query], dealt: Array) -> HandGroups:
    """Group the hands of the `dealt` classes. The split that a query speaks of is the house way's."""
    meanings = [_meaning(query, dealt) for query in queries]
    distinct = dict(zip(meanings, queries, strict=True))
    key = key_of("hand groups", *distinct, dealt)
    groups = _recent.get(key, lambda: _recalled_or_grouped(key, list(distinct.values()), dealt))
    rows = {meaning: row for row, meaning in enumerate(distinct)}
    return groups._replace(truth=groups.truth[[rows[meaning] for meaning in meanings]])


def _meaning(query: Query, dealt: Array) -> Hashable:
    """A key that is equal for two queries only if every hand answers them alike."""
    game, when = query
    way = key_of(_house_splits(game, [when], dealt)) if "split" in subjects_of(when) else None
    return game.ranking.shape, shape_of(when), way


def _recalled_or_grouped(key: str, queries: Sequence[Query], dealt: Array) -> HandGroups:
    def count() -> list[Array]:
        return [array for array in _grouped(queries, dealt) if array is not None]

    return HandGroups(*recall_or_count(key, count)) if queries else _grouped(queries, dealt)


def _grouped(queries: Sequence[Query], dealt: Array) -> HandGroups:
    """Group whole classes where suits can't change an answer, and the rest by their suit variants."""
    classes = hand_classes()
    may, must = _bounds(queries, dealt)
    certain = (may == must).all(axis=0)
    if certain.all():
        return merged_groups(may, classes.weight[dealt], classes.cards[:, dealt])
    nodes = reachable(*(query.when for query in queries))
    variants = suit_variants(
        dealt[~certain],
        _MOST_ANSWERS // max(len(nodes), 16),
        fronts=tree.FrontSuited() in nodes,
        colours=any(isinstance(node, tree.ColourCount | tree.ColourCompare) for node in nodes),
    )
    parts = [merged_groups(_answers(queries, batch), batch.hands, batch.cards) for batch in variants]
    parts.append(
        merged_groups(may[:, certain], classes.weight[dealt[certain]], classes.cards[:, dealt[certain]])
    )
    truths, hands, cards, _ = zip(*parts, strict=True)
    return merged_groups(*map(np.hstack, (truths, hands, cards)))._replace(of_class=None)


def _bounds(queries: Sequence[Query], dealt: Array) -> Array:
    """Whether each query may hold for some hand of each class, and whether it must hold for all."""
    bounds = np.empty((2, len(queries), len(dealt)), dtype=bool)
    for game in dict.fromkeys(query.game for query in queries):
        own = {at: query.when for at, query in enumerate(queries) if query.game is game}
        split = _house_splits(game, list(own.values()), dealt)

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
            _house_splits(game, [query.when for query in queries if query.game is game], variants.classes)
        )
        for game in dict.fromkeys(query.game for query in queries)
    }
    return np.array([askers[game](when) for game, when in queries])


def _house_splits(game: Game, conditions: list[WagerCondition], classes: Array) -> Array:
    """The house way's split of each class; or zeros, to save the work, if no condition asks about it."""
    asked = any("split" in subjects_of(when) for when in conditions)
    return game.complete_by_class().split[classes] if asked else np.zeros(len(classes), dtype=np.int8)


def merged_groups(truth: Array, hands: Array, cards: Array) -> HandGroups:
    """Join the columns that have the same truths."""
    group = np.zeros(len(hands), dtype=np.intp)
    for row in truth:
        group = 2 * group + row
        group = (np.cumsum(np.bincount(group) > 0) - 1).take(group)
    size = int(group.max(initial=-1)) + 1
    largest, typical = np.zeros(size, dtype=np.int64), np.zeros(size, dtype=np.intp)
    np.maximum.at(largest, group, hands)
    candidates = np.flatnonzero(hands == largest.take(group))[::-1]
    typical[group[candidates]] = candidates
    return HandGroups(truth[:, typical], totals(group, hands, size), cards[:, typical], group)
