"""Count all hands: by the best back that they hold, and by the rule that decides them."""

from __future__ import annotations

from ..engine.classes import hand_classes, totals
from ..engine.game import Game


def hands_by_category(game: Game) -> dict[str, int]:
    categories = game.ranking.categories
    counts = totals(game.ranking.category[game.by_class.best], hand_classes().weight, len(categories))
    return {category.name: int(count) for category, count in zip(categories, counts, strict=True)}


def hands_by_rule(game: Game) -> dict[str, int]:
    # Hands with no rule have index -1, and fall into the spare last place.
    counts = totals(game.by_class.rule, hand_classes().weight, len(game.way.rules) + 1)
    return {rule.id: int(count) for rule, count in zip(game.way.rules, counts[:-1], strict=True)}
