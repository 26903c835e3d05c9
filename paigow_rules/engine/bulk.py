"""Set millions of hands, by looking each up among the classes that the interpreter has decided."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from ..cards import JOKER, check_one_deck, names
from ..problems import PaigowError
from .classes import hand_classes
from .game import Game
from .hands import BACKS, FRONTS, Array, arrange
from .interpreter import NONE

_BATCH = 1 << 15
_ORDERS = np.array([(*front[::-1], *back[::-1]) for front, back in zip(FRONTS, BACKS, strict=True)]).T


@dataclass(frozen=True)
class Splits:
    """Many hands, set. `front` is (hands, 2) and `back` (hands, 5); `rule` indexes `rule_ids`.

    Strengths are on one scale for fronts and backs, where higher wins, and compare only under one ranking.
    Categories index `category_names`, which has the best first.
    """

    front: Array
    back: Array
    rule: Array
    rule_ids: tuple[str, ...]
    front_strength: Array
    back_strength: Array
    front_category: Array
    back_category: Array
    category_names: tuple[str, ...]


@dataclass(frozen=True)
class WeightedHands:
    """`hands` is (classes, 7), in card numbers. `weights` is how many hands each class has."""

    hands: Array
    weights: Array


def weighted_hands() -> WeightedHands:
    """Copies, so that nothing done to them can change a later count."""
    return WeightedHands(hand_classes().cards[::-1].T.astype(np.int64), hand_classes().weight.copy())


def names_of_numbers(numbers: Iterable[int]) -> tuple[str, ...]:
    given = list(numbers) if isinstance(numbers, Iterable) else [numbers]
    for number in given:
        if isinstance(number, bool) or not (isinstance(number, Integral) and 0 <= int(number) <= JOKER):
            raise PaigowError("bad-card", f"{number!r} is not a card's number; cards are 0 to {JOKER}.")
    return names(given)


def set_hands(game: Game, hands: ArrayLike) -> Splits:
    numbers = _card_numbers(hands)
    classes, decisions = hand_classes(), game.by_class
    ordered = np.empty((7, len(numbers)), dtype=np.uint8)
    rules, fronts, backs = np.empty((3, len(numbers)), dtype=np.int16)
    orders = _ORDERS.astype(np.int32)
    for start in range(0, len(numbers), _BATCH):
        batch = slice(start, start + _BATCH)
        cards, in_flush = arrange(numbers[batch].T.astype(np.uint8, order="C"))
        count = cards.shape[1]
        for row in np.flatnonzero((cards[1:] == cards[:-1]).any(axis=0))[:1]:
            check_one_deck({f"Row {start + row}": cards[:, row].tolist()})
        found = classes.of(cards, in_flush)
        split, rules[batch] = decisions.split.take(found), decisions.rule.take(found)
        fronts[batch], backs[batch] = decisions.front.take(found), decisions.back.take(found)
        for row in np.flatnonzero(split == NONE)[:1]:
            game.set_hand(cards[:, row].tolist())
        ordered[:, batch] = cards.take(
            (orders * count).take(split, axis=1) + np.arange(count, dtype=np.int32)
        )
    category = game.ranking.category.astype(np.int16)
    return Splits(
        ordered[:2].T,
        ordered[2:].T,
        rules,
        tuple(rule.id for rule in game.way.rules),
        fronts,
        backs,
        category[fronts],
        category[backs],
        game.ranking.names,
    )


def _card_numbers(hands: ArrayLike) -> Array:
    shape = PaigowError("card-count", "The hands must be an integer array with seven cards in each row.")
    try:
        numbers = np.asarray(hands)
    except ValueError:
        raise shape from None
    if numbers.ndim != 2 or numbers.shape[1] != 7 or numbers.dtype.kind not in "iu":
        raise shape
    if numbers.size and (numbers.min() < 0 or numbers.max() > JOKER):
        row, column = np.argwhere((numbers < 0) | (numbers > JOKER))[0]
        raise PaigowError("bad-card", f"Row {row} has card {numbers[row, column]}; cards are 0 to {JOKER}.")
    return numbers
