"""Count all hands: by the best back that they hold, and by the rule that decides them."""

from __future__ import annotations

import numpy as np

from ..engine.classes import hand_classes
from ..engine.game import Game
from ..engine.hands import Array
from ..engine.ranking import Ranking

_BATCH = 1 << 15


def totals(keys: Array, weights: Array, size: int) -> Array:
    """The sum of the weights of each key, in whole numbers."""
    sums = np.zeros(size, dtype=np.int64)
    np.add.at(sums, keys, weights)
    return sums


def best_categories(ranking: Ranking, cards: Array) -> Array:
    """The category of the best five of each arranged hand."""
    batches = (cards[:, start : start + _BATCH] for start in range(0, cards.shape[1], _BATCH))
    best = np.concatenate([ranking.strengths(batch)[1].max(axis=0) for batch in batches])
    return np.asarray(ranking.category[best])


def hands_by_category(ranking: Ranking) -> dict[str, int]:
    classes = hand_classes()
    counts = totals(best_categories(ranking, classes.cards), classes.weight, len(ranking.categories))
    return {category.name: int(count) for category, count in zip(ranking.categories, counts, strict=True)}


def hands_by_rule(game: Game) -> dict[str, int]:
    # Hands with no rule have index -1, and fall into the spare last place.
    counts = totals(game.by_class.rule, hand_classes().weight, len(game.way.rules) + 1)
    return {rule.id: int(count) for rule, count in zip(game.way.rules, counts[:-1], strict=True)}
