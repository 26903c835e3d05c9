"""A whole game: the ranking, the house way and the wager, applied to hands and rounds."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from ..cards import JOKER, Cards, names, parse_cards, parse_hand, written
from ..problems import PaigowError
from .classes import hand_classes
from .hands import FRONTS, Array, arrange, split_of
from .house_way import HouseWay, Rule
from .interpreter import NONE, Decisions, decide
from .ranking import Ranking
from .wager import Limits, Wager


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

    def with_limits(self, limits: Limits) -> Game:
        return replace(self, wager=self.wager.with_limits(limits))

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
        (result,) = self.set_each([hand])
        if isinstance(result, PaigowError):
            raise result
        return result

    def set_each(self, hands: Sequence[Sequence[int]]) -> Iterator[Split | PaigowError]:
        """The split of each hand, or the reason that the house way has none."""
        cards, _ = arrange(np.array(hands, dtype=np.uint8).reshape(-1, 7).T)
        decided = self.decide(cards)
        columns = (cards.T, decided.rule, decided.split, decided.front, decided.back)
        for hand, rule, split, low, high in zip(*(column.tolist() for column in columns), strict=True):
            if split == NONE:
                yield self._unplayed(written(hand[::-1]), rule)
            else:
                yield self._split(*split_of(hand, split), low, high, self.way.rules[rule].id)

    def _unplayed(self, hand: str, rule: int) -> PaigowError:
        if rule == NONE:
            message = f"No rule of the house way covers {hand}. 'paigow validate' finds all such hands."
            return PaigowError("uncovered-hands", message)
        deciding = self.way.rules[rule]
        return PaigowError(
            "impossible-play",
            f"Rule '{deciding.id}' ({deciding.place.file}:{deciding.place.line}) matches {hand}, "
            f"but no legal split fits its play, '{deciding.play.source}'.",
        )

    def describe(self, front: Sequence[int], back: Sequence[int], rule: str | None = None) -> Split:
        return self._split(front, back, self.ranking.strength(front), self.ranking.strength(back), rule)

    def _split(
        self, front: Sequence[int], back: Sequence[int], low: int, high: int, rule: str | None
    ) -> Split:
        first, second = self.ranking.reading(low), self.ranking.reading(high)
        cards = _in_order(front, first.ranks), _in_order(back, second.ranks)
        return Split(*cards, first.name, second.name, first.spelt, second.spelt, rule)

    def every_split(self, hand: Sequence[int]) -> list[Split]:
        """All 21, fouls included, in an order that follows that of the cards."""
        return [self.describe(*split_of(hand, position)) for position in range(len(FRONTS))]

    def split_with(self, hand: Sequence[int], chosen: Cards, label: str) -> Split:
        """The split with the front that someone chose, which may be a foul."""
        front = parse_hand(chosen, 2, label)
        if strangers := [card for card in front if card not in hand]:
            message = f"{label} has {written(strangers)}, which is not in the hand {written(hand)}."
            raise PaigowError("front-not-in-hand", message)
        return self.describe(front, [card for card in hand if card not in front])

    def strengths(self, split: Split) -> tuple[int, int]:
        return self.ranking.strength(parse_cards(split.front)), self.ranking.strength(parse_cards(split.back))


def _in_order(cards: Sequence[int], ranks: Sequence[int]) -> tuple[str, ...]:
    """Cards in the order of the ranks that they play as; the joker takes the rank left over."""
    left: dict[int, list[int]] = {}
    for card in sorted(cards):
        left.setdefault(card // 4 + 2, []).append(card)
    return names([left[rank].pop() if left.get(rank) else JOKER for rank in ranks])
