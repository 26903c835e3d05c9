"""One hand that has been set: as numbers for the engine, and as names for people."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..cards import JOKER, names
from .hands import is_legal
from .ranking import Ranking


class SetHand(NamedTuple):
    """`rule` is the id of the deciding rule, or None if a person chose the split."""

    front: Sequence[int]
    back: Sequence[int]
    front_strength: int
    back_strength: int
    rule: str | None = None

    @property
    def cards(self) -> list[int]:
        return [*self.front, *self.back]

    @property
    def worth(self) -> tuple[int, int]:
        """Two splits of the same worth are equally right."""
        return self.front_strength, self.back_strength

    @property
    def is_foul(self) -> bool:
        return not is_legal(*self.worth)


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


def named(ranking: Ranking, hand: SetHand) -> Split:
    front, back = ranking.value_of(hand.front_strength), ranking.value_of(hand.back_strength)
    cards = _in_order(hand.front, front.ranks), _in_order(hand.back, back.ranks)
    return Split(*cards, front.name, back.name, front.spelt, back.spelt, hand.rule)


def foul_words(split: Split) -> str:
    return (
        f"the front, {split.front_name} {split.front_ranks}, "
        f"outranks the back, {split.back_name} {split.back_ranks}"
    )


def _in_order(cards: Sequence[int], ranks: Sequence[int]) -> tuple[str, ...]:
    """Cards in the order of the ranks that they play as; the joker takes the rank left over."""
    left: dict[int, list[int]] = {}
    for card in sorted(cards):
        left.setdefault(card // 4 + 2, []).append(card)
    return names([left[rank].pop() if left.get(rank) else JOKER for rank in ranks])
