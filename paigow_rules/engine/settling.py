"""Settle one round, and put its result into names and dollars."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

import numpy as np

from ..money import to_decimal
from ..problems import PaigowError
from .game import Game
from .results import OUTCOMES, SetHands, resolve
from .splits import SetHand, Split, foul_words
from .wager import MAIN, Outcome

Comparison = Literal["player", "dealer", "copy"]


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


def refuse_foul(game: Game, player: SetHand) -> None:
    if game.foul == "refused" and player.is_foul:
        message = f"That split is a foul: {foul_words(game.named(player))}. Set the hand again."
        raise PaigowError("foul", message)


def settle(game: Game, player: SetHand, dealer: SetHand, bets: Mapping[str, int]) -> Round:
    mine, theirs = (SetHands.of(game, np.array([hand.cards], dtype=np.uint8).T) for hand in (player, dealer))
    results = resolve(game, mine, theirs, {wager: [cents] for wager, cents in bets.items()})
    main = results.payments[MAIN]
    return Round(
        game.named(player),
        game.named(dealer),
        front=_higher(player.front_strength, dealer.front_strength),
        back=_higher(player.back_strength, dealer.back_strength),
        foul=bool(results.foul[0]),
        outcome=OUTCOMES[results.outcome[0]],
        bet=to_decimal(bets[MAIN]),
        commission=to_decimal(main.commission[0]),
        returned=to_decimal(main.returned[0]),
    )


def _higher(player: int, dealer: int) -> Comparison:
    return "copy" if player == dealer else "player" if player > dealer else "dealer"
