"""A whole game: the ranking, the house way and the wager, applied to hands and rounds."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from ..cards import JOKER, names, parse_cards, written
from ..problems import PaigowError
from .classes import hand_classes
from .hands import Array, arrange_one, split_of
from .house_way import HouseWay, Rule
from .interpreter import NONE, Decisions, decide
from .ranking import Ranking
from .wager import Wager


@dataclass(frozen=True)
class Split:
    """Seven cards as a front and a back.

    The names are the ranking's categories, and the ranks are what the cards play as, such as
    `A-K-9-7-5`. `rule` is the id of the deciding rule, or None if a person chose the split.
    """

    front: tuple[str, ...]
    back: tuple[str, ...]
    front_name: str
    back_name: str
    front_ranks: str
    back_ranks: str
    rule: str | None = None

    def __str__(self) -> str:
        return f"{' '.join(self.front)} / {' '.join(self.back)}"


@dataclass(frozen=True, eq=False)
class Game:
    ranking: Ranking
    way: HouseWay
    wager: Wager
    copies: Literal["banker", "player"]
    foul: Literal["refused", "loses"]

    def decide(self, cards: Array) -> Decisions:
        return decide(self.ranking, self.way, cards)

    @cached_property
    def by_class(self) -> Decisions:
        """What the interpreter decides for each class of hands."""
        return self.decide(hand_classes().cards)

    def complete_by_class(self) -> Decisions:
        """The same, for work that needs a split for every hand."""
        unplayed = self.by_class.split == NONE
        if unplayed.any():
            self.set_hand(hand_classes().typical(unplayed))
        return self.by_class

    @cached_property
    def rules(self) -> dict[str | None, Rule]:
        return {rule.id: rule for rule in self.way.rules}

    def set_hand(self, hand: Sequence[int]) -> Split:
        cards = arrange_one(hand)
        decisions = self.decide(cards)
        return self.decided(cards[:, 0].tolist(), int(decisions.rule[0]), int(decisions.split[0]))

    def decided(self, arranged: Sequence[int], rule: int, split: int) -> Split:
        """One of the interpreter's decisions as a `Split`, or as the error that it stands for."""
        hand = written(arranged[::-1])
        if rule == NONE:
            message = f"No rule of the house way covers {hand}. 'paigow validate' finds all such hands."
            raise PaigowError("uncovered-hands", message)
        deciding = self.way.rules[rule]
        if split == NONE:
            raise PaigowError(
                "impossible-play",
                f"Rule '{deciding.id}' ({deciding.place.file}:{deciding.place.line}) matches {hand}, "
                f"but no legal split fits its play, '{deciding.play.source}'.",
            )
        return self.describe(*split_of(arranged, split), deciding.id)

    def describe(self, front: Sequence[int], back: Sequence[int], rule: str | None = None) -> Split:
        ranking = self.ranking
        low, high = ranking.strength(front), ranking.strength(back)
        return Split(
            _in_order(front, ranking.ranks(low)),
            _in_order(back, ranking.ranks(high)),
            ranking.name(low),
            ranking.name(high),
            ranking.spell(low),
            ranking.spell(high),
            rule,
        )

    def split_with(self, hand: Sequence[int], front: Sequence[int], label: str) -> Split:
        """The split that someone chose, which may be a foul."""
        if strangers := [card for card in front if card not in hand]:
            message = f"{label} has {written(strangers)}, which is not in the hand {written(hand)}."
            raise PaigowError("front-not-in-hand", message)
        return self.describe(front, [card for card in hand if card not in front])

    def strengths(self, split: Split) -> tuple[int, int]:
        return self.ranking.strength(parse_cards(split.front)), self.ranking.strength(parse_cards(split.back))


def _in_order(cards: Sequence[int], ranks: Sequence[int]) -> tuple[str, ...]:
    """Cards in the order of the ranks that they play as; the joker takes the rank left over."""
    left = sorted(cards, reverse=True)
    ordered = []
    for rank in ranks:
        ordered.append(next((card for card in left if card // 4 + 2 == rank), JOKER))
        left.remove(ordered[-1])
    return names(ordered)
