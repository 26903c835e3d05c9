"""Draw practice hands rule by rule, so that a rule of six hands comes up as often as any other."""

from __future__ import annotations

from random import Random

import numpy as np

from ..cards import JOKER
from ..engine.classes import hand_classes
from ..engine.game import Game
from ..engine.hands import Array, in_flush_suit
from ..problems import PaigowError, quote


def drill_rules(game: Game) -> dict[str, list[int]]:
    """The indexes of the rules that decide some hand, by the id under which they were written."""
    found: dict[str, list[int]] = {}
    for index in np.flatnonzero(np.bincount(game.complete_by_class().rule)).tolist():
        found.setdefault(game.way.rules[index].clause.id, []).append(index)
    return found


def draw_hand(game: Game, clause: str | None, random: Random) -> list[int]:
    """A hand that one written rule decides, or any. Each cell of a grid is as likely as the next."""
    rules = drill_rules(game)
    if clause is not None and clause not in rules:
        raise PaigowError("unknown-rule", f"No rule {quote(clause)} decides a hand here.")
    rule = random.choice(rules[clause or random.choice(list(rules))])
    return hands_among(np.flatnonzero(game.by_class.rule == rule), 1, random)[0]


def hands_among(members: Array, count: int, random: Random) -> list[list[int]]:
    """Hands of some classes, each as likely as it is to be dealt."""
    classes = hand_classes()
    ends = np.cumsum(classes.weight[members])
    drawn = np.searchsorted(ends, [random.randrange(int(ends[-1])) for _ in range(count)], side="right")
    return [
        _with_any_suits(classes.cards[:, at].tolist(), classes.in_flush[:, at].tolist(), random)
        for at in members[drawn]
    ]


def _with_any_suits(cards: list[int], in_flush: list[bool], random: Random) -> list[int]:
    """Another hand of the same class."""
    while True:
        flush_suit = random.randrange(4)
        others = [suit for suit in range(4) if suit != flush_suit or not any(in_flush)]
        spare = {card // 4: random.sample(others, len(others)) for card in cards}
        hand = [
            card if card == JOKER else card // 4 * 4 + (flush_suit if suited else spare[card // 4].pop())
            for card, suited in zip(cards, in_flush, strict=True)
        ]
        if in_flush_suit(np.array(hand, dtype=np.uint8)[:, None]).any() == any(in_flush):
            return sorted(hand, reverse=True)
