"""Settle one round, and put its result into names and dollars."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

import numpy as np

from ..dsl.tree import Dealer
from ..dsl.words import Wording
from ..money import to_decimal
from ..problems import PaigowError
from .game import Game
from .results import OUTCOMES, SetHands, resolve
from .side_bet import NO_LINE, SideBet
from .splits import SetHand, Split, foul_words
from .wager import MAIN, Outcome

Comparison = Literal["player", "dealer", "copy"]


@dataclass(frozen=True)
class SideResult:
    """`line` and `pays` are None where the bet lost. `capped` says that the cap cut what it won.

    `envy` comes on top of `returned`. It is None where the other seats are not known.
    """

    id: str
    title: str
    bet: Decimal
    line: str | None
    pays: str | None
    capped: bool
    returned: Decimal
    envy: Decimal | None = None


@dataclass(frozen=True)
class Round:
    """A settled round. `front` and `back` say whose hand is higher; `returned` includes the bet.

    `bet`, `outcome` and `returned` are the main bet's. `push_reason` is why it pushed automatically.
    """

    player: Split
    dealer: Split
    front: Comparison
    back: Comparison
    foul: bool
    outcome: Outcome
    bet: Decimal
    commission: Decimal
    returned: Decimal
    automatic_push: bool
    push_reason: str | None
    side_bets: tuple[SideResult, ...]
    total_returned: Decimal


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
        front=whose_is_higher(player.front_strength, dealer.front_strength),
        back=whose_is_higher(player.back_strength, dealer.back_strength),
        foul=bool(results.foul[0]),
        outcome=OUTCOMES[results.outcome[0]],
        bet=to_decimal(bets[MAIN]),
        commission=to_decimal(main.commission[0]),
        returned=to_decimal(main.returned[0]),
        automatic_push=bool(results.automatic_push[0]),
        push_reason=push_words(game) if results.automatic_push[0] else None,
        side_bets=tuple(
            side_result(game.side_bets[name], bet, int(results.payments[name].line[0]))
            for name, bet in bets.items()
            if name != MAIN
        ),
        total_returned=to_decimal(sum(paid.returned[0] for paid in results.payments.values())),
    )


def push_words(game: Game, holder: str = "dealer") -> str | None:
    """When the main bet pushes automatically."""
    when = game.wager.push_when
    if isinstance(when, Dealer):
        return f"in the {holder}'s hand {Wording().of(when.part)}"
    return Wording().of(when) if when else None


def side_result(side_bet: SideBet, bet: int, index: int) -> SideResult:
    line = None if index == NO_LINE else side_bet.lines[index]
    return SideResult(
        side_bet.id,
        side_bet.title,
        to_decimal(bet),
        line.name if line else None,
        str(line.pays) if line else None,
        capped=bool(line and side_bet.cap and side_bet.prize(line.pays, bet) > side_bet.cap),
        returned=to_decimal(side_bet.returned(index, bet)),
    )


def whose_is_higher(player: int, dealer: int) -> Comparison:
    return "copy" if player == dealer else "player" if player > dealer else "dealer"
