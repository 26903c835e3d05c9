"""Compare a player's split with the dealer's, and settle the bet."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Literal

from ..money import to_decimal
from ..problems import PaigowError
from .game import Game, Split
from .wager import Outcome

Comparison = Literal["player", "dealer", "copy"]

OUTCOMES: tuple[Outcome, ...] = ("lose", "push", "win")


@dataclass(frozen=True)
class Round:
    """A settled round. `front` and `back` say whose hand is higher; `returned` includes the bet."""

    player: Split
    dealer: Split
    front: Comparison
    back: Comparison
    foul: bool
    outcome: Outcome
    bet: Decimal
    commission: Decimal
    returned: Decimal


def hands_won(game: Game, player: tuple[Any, Any], dealer: tuple[Any, Any]) -> Any:
    """An index into OUTCOMES, from each side's (front, back) strengths: numbers, or arrays of them.

    A player's foul wins no hand.
    """
    margin = 0 if game.copies == "player" else 1
    won = sum(mine >= theirs + margin for mine, theirs in zip(player, dealer, strict=True))
    return won * (player[1] > player[0])


def is_foul(game: Game, split: Split) -> bool:
    front, back = game.strengths(split)
    return back <= front


def foul_words(split: Split) -> str:
    return (
        f"the front, {split.front_name} {split.front_ranks}, "
        f"outranks the back, {split.back_name} {split.back_ranks}"
    )


def refuse_foul(game: Game, player: Split) -> None:
    if game.foul == "refused" and is_foul(game, player):
        raise PaigowError("foul", f"That split is a foul: {foul_words(player)}. Set the hand again.")


def settle(game: Game, player: Split, dealer: Split, bet: int) -> Round:
    mine, theirs = game.strengths(player), game.strengths(dealer)
    outcome = OUTCOMES[hands_won(game, mine, theirs)]
    commission, returned = game.wager.pay(bet, outcome)
    front, back = map(_higher, mine, theirs)
    money = map(to_decimal, (bet, commission, returned))
    return Round(player, dealer, front, back, is_foul(game, player), outcome, *money)


def _higher(player: int, dealer: int) -> Comparison:
    return "copy" if player == dealer else "player" if player > dealer else "dealer"
