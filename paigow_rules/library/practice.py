"""A dealer's drill: ask a question, and mark the answer with its reason."""

from __future__ import annotations

import secrets
from dataclasses import dataclass
from typing import Literal

from ..cards import Cards, parse_hand, written
from ..engine.conditions import Facts
from ..engine.game import Game
from ..engine.hands import arrange_one
from ..engine.settlement.views import Table
from ..engine.splits import SetHand, Split
from ..logs.values import outcome_of, signed_cents
from ..money import dollars, to_decimal
from ..problems import PaigowError, quote
from ..training.drill import draw_hand
from ..training.exercises import Exercise, ExerciseKind, deal_exercise, settle_exercise
from .rounds import chosen_split

WhyWrong = Literal["foul", "breaks-rule", "lower-front", "lower-back"]
"""The last two are for a split that keeps to the rule, where another that does so is better."""

_ASKED = {
    "outcome": "What is the result?",
    "commission": "What is the commission?",
    "pay": "How much goes back, with the bet?",
    "side": "How much goes back on the side bet?",
    "bank": "What does the banker net?",
}


@dataclass(frozen=True)
class Verdict:
    """A dealer's split beside the house way's, with the reason if it is wrong."""

    given: Split
    house_way: Split
    reason: WhyWrong | None

    @property
    def right(self) -> bool:
        return self.reason is None


@dataclass(frozen=True)
class Marked:
    """A marked answer. `given` and `answer` are two cards, an outcome or an amount, in a fixed spelling."""

    right: bool
    given: str
    answer: str
    why: Verdict | Table


def ask(game: Game, kind: ExerciseKind, rule: str | None = None) -> Exercise:
    random = secrets.SystemRandom()
    if kind == "set":
        return Exercise(kind, [written(draw_hand(game, rule, random))])
    return deal_exercise(game, kind, random)


def mark(game: Game, cards: Cards, front: Cards) -> Verdict:
    hand = parse_hand(cards)
    given, due = chosen_split(game, hand, front, "The front"), game.set_hand(hand)
    return Verdict(game.named(given), game.named(due), _reason(game, given, due))


def _reason(game: Game, given: SetHand, due: SetHand) -> WhyWrong | None:
    if given.worth == due.worth:
        return None
    if given.is_foul:
        return "foul"
    rule, arranged = game.rules[due.rule], arrange_one(due.cards)
    fits = int(Facts(game.ranking, arranged).holds(rule.play)[0])
    splits = game.every_split(arranged[:, 0].tolist())
    if not any(fits >> at & 1 and split.worth == given.worth for at, split in enumerate(splits)):
        return "breaks-rule"
    if rule.clause.prefer_back:
        return "lower-back" if given.back_strength != due.back_strength else "lower-front"
    return "lower-front" if given.front_strength != due.front_strength else "lower-back"


def mark_exercise(game: Game, exercise: Exercise, given: str) -> Marked:
    if exercise.kind == "set":
        verdict = mark(game, exercise.hands[0], given)
        return Marked(
            verdict.right, " ".join(verdict.given.front), " ".join(verdict.house_way.front), verdict
        )
    table = settle_exercise(game, exercise)
    seat = table.seats[0]
    if exercise.kind == "outcome":
        if (outcome := outcome_of(given)) is None:
            raise PaigowError("bad-request", f"{quote(given)} is not win, push or lose.")
        return Marked(outcome == seat.outcome, outcome, seat.outcome, table)
    due = {
        "commission": seat.commission,
        "pay": seat.returned,
        "side": sum(side.returned for side in seat.side_bets),
        "bank": seat.main_net,
    }[exercise.kind]
    amount = to_decimal(signed_cents(given, "The answer"))
    return Marked(amount == due, str(amount), str(due), table)


def question_words(game: Game, exercise: Exercise) -> str:
    if exercise.kind == "set":
        return f"Set {exercise.hands[0]}."
    table = settle_exercise(game, exercise)
    parts = [f"Dealer: {table.dealer}" + (f", {dollars(table.dealer_bet)}" if table.dealer_bet else "")]
    for seat in table.seats:
        stake = dollars(seat.bet) if seat.bet else "co-banks" if table.co_bank else "banks"
        sides = "".join(f", {dollars(side.bet)} on {side.title}" for side in seat.side_bets)
        parts.append(f"Seat {seat.seat}: {seat.split}, {stake}{sides}")
    return ". ".join([*parts, _ASKED[exercise.kind]])
