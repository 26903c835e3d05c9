"""A dealer's drill: draw a hand, and mark the answer."""

from __future__ import annotations

import secrets
from dataclasses import dataclass

from ..cards import Cards, names, parse_hand
from ..engine.game import Game
from ..engine.splits import Split
from ..training.drill import draw_hand, drill_rules
from .rounds import chosen_split


@dataclass(frozen=True)
class Question:
    """`rules` are the ids of all that can be drilled."""

    cards: tuple[str, ...]
    rules: tuple[str, ...]


@dataclass(frozen=True)
class Verdict:
    right: bool
    house_way: Split


def ask(game: Game, rule: str | None) -> Question:
    return Question(names(draw_hand(game, rule, secrets.SystemRandom())), tuple(drill_rules(game)))


def mark(game: Game, cards: Cards, front: Cards) -> Verdict:
    hand = parse_hand(cards)
    given, due = chosen_split(game, hand, front, "The front"), game.set_hand(hand)
    return Verdict(given.worth == due.worth, game.named(due))
