"""Questions on pay and commission, answered by the engine."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random

from ..engine.game import Game
from ..engine.settlement.ledger import lone_bets
from ..engine.settlement.outcomes import WIN
from ..engine.settlement.views import push_words
from ..engine.side_bet import MeterShare
from ..engine.wager import BetLimits
from ..money import dollars

_MAIN_BETS, _LINES_A_BET = 3, 2
_SMALL_BETS = 120


@dataclass(frozen=True)
class PayQuestion:
    question: str
    answer: str


def pay_questions(game: Game, old: Game | None, random: Random) -> list[PayQuestion]:
    """With an `old` game, only those whose answer has changed."""
    bets = some_bets(game.wager.limits, random)
    chosen = _changed(_wins(game, bets), _wins(old, bets) if old else ())[:_MAIN_BETS]
    if game.wager.push_when or old:
        chosen += _changed([_pushes(game)], [_pushes(old)] if old else ())
    chosen += _changed([_copies(game)], [_copies(old)] if old else ())
    chosen += _changed([_limits(game)], [_limits(old)]) if old else []
    for name, side_bet in game.side_bets.items():
        bet = some_bets(side_bet.limits, random)[0]
        lines = _changed(_lines(game, name, bet), _lines(old, name, bet) if old else ())
        was_offered = old is not None and name in old.side_bets
        chosen += lines if was_offered else random.sample(lines, min(_LINES_A_BET, len(lines)))
    return chosen


def _changed(new: Iterable[PayQuestion], old: Iterable[PayQuestion]) -> list[PayQuestion]:
    known = set(old)
    return [question for question in new if question not in known]


def some_bets(limits: BetLimits, random: Random) -> list[int]:
    """Small ones, where rounding matters, in random order; in whole dollars where the step allows."""
    step = 100 if 100 % limits.step == 0 else limits.step
    bets = list(range(limits.minimum, limits.maximum + 1, step)[:_SMALL_BETS])
    return random.sample(bets, len(bets))


def _wins(game: Game, bets: list[int]) -> Iterator[PayQuestion]:
    ledger = lone_bets(game, bets, WIN)
    for bet, commission, returned in zip(
        bets, ledger.commission.tolist(), ledger.returned().tolist(), strict=True
    ):
        yield PayQuestion(
            f"A bet of {dollars(bet)} wins. What is the commission, and how much goes back in all?",
            f"{dollars(commission) if commission else 'No'} commission; {dollars(returned)} goes back, bet "
            "included.",
        )


def _pushes(game: Game) -> PayQuestion:
    answer = f"When {push_words(game)}." if game.wager.push_when else "Never."
    return PayQuestion("When does the main bet push, whatever the player holds?", answer)


def _copies(game: Game) -> PayQuestion:
    question = "The player's back wins, and the two fronts are exactly equal. What is the result?"
    return PayQuestion(question, "The player wins." if game.copies == "player" else "A push.")


def _limits(game: Game) -> PayQuestion:
    limits = game.wager.limits
    return PayQuestion(
        "What are the limits of the main bet?", f"{dollars(limits.minimum)} to {dollars(limits.maximum)}."
    )


def _lines(game: Game, name: str, bet: int) -> Iterator[PayQuestion]:
    if name not in game.side_bets:
        return
    side_bet = game.side_bets[name]
    for at, line in enumerate(side_bet.lines):
        meter = line.pays.meter if isinstance(line.pays, MeterShare) else None
        stands = f" The {meter} meter stands at {dollars(side_bet.meters[meter])}." if meter else ""
        envy = (
            f" Each other player with enough on the bet gets {dollars(line.envy)} in envy."
            if line.envy
            else ""
        )
        yield PayQuestion(
            f"A bet of {dollars(bet)} on {side_bet.title} hits “{line.name}”.{stands} How much goes back in "
            "all?",
            f"{dollars(side_bet.returned(at, bet))}, at {side_bet.pay_words(line.pays)}.{envy}",
        )
