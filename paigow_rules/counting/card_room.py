"""What a round is worth where the house never banks: to the house, a player and the player-dealer."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal


@dataclass(frozen=True)
class CardRoomRow:
    """An average round in which every player makes the same `bet`. With no `stake`, the bank covers all.

    `house_take` is the fees and any commission. The edges are average losses after fees, so one below zero
    is an advantage: a player's as a fraction of the bet, and the player-dealer's of all the bets together.
    `in_action` is the share of the bets that the stake reaches. `margin` is None where the row is exact.
    Otherwise it is simulated, and each edge is within `margin` of the truth, 19 times in 20.
    """

    bet: Decimal
    stake: Decimal | None
    house_take: Decimal
    player_edge: float
    banker_edge: float
    in_action: float
    margin: float | None


@dataclass(frozen=True)
class CardRoomOdds:
    """`seats` includes the player-dealer's. `simulated_rounds` is 0 where every row is exact."""

    seats: int
    simulated_rounds: int
    rows: tuple[CardRoomRow, ...]
