"""A dealer's drill: ask a question, and mark the answer with its reason."""

from __future__ import annotations

import secrets
from dataclasses import dataclass
from typing import Literal

from ..cards import Cards, parse_hand, written
from ..dsl.tree import AllOf, Condition
from ..engine.conditions import Facts
from ..engine.game import Game
from ..engine.hands import arrange_one
from ..engine.house_way import Clause, Grid
from ..engine.settlement.views import Table
from ..engine.splits import SetHand, Split
from ..language import ENGLISH, Language
from ..logs.values import outcome_of, signed_cents
from ..money import dollars, to_decimal
from ..problems import PaigowError, quote
from ..training.drill import draw_hand, drill_rules
from ..training.exercises import Exercise, ExerciseKind, deal_exercise, settle_exercise
from ..wording.kinds import RUNS, Play
from ..wording.layout import layout_of
from ..wording.rules import words_of_rule
from ..wording.sentences import Sentences
from ..wording.writer import play_for_hand, words_for_hand
from .rounds import chosen_split

WhyWrong = Literal["foul", "breaks-rule", "lower-front", "lower-back"]
"""The last two are for a split that does as the manual's line asks, where a better one does so too."""

_ASKED = {
    "outcome": "What is the result?",
    "commission": "What is the commission?",
    "pay": "How much goes back, with the bet?",
    "side": "How much goes back on the side bet?",
    "bank": "What does the {banker} net?",
    "fee": "What is the collection?",
}


@dataclass(frozen=True)
class Verdict:
    """A dealer's split beside the house way's, and any second that it permits, with the reason if wrong."""

    given: Split
    house_way: Split
    reason: WhyWrong | None
    second_split: Split | None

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


@dataclass(frozen=True)
class RuleToPractise:
    """A rule that a drill offers. Its `label`, for a list, is its `words`, or a chart's name alone."""

    id: str
    words: str
    label: str


def rules_to_practise(game: Game, language: Language = ENGLISH) -> list[RuleToPractise]:
    found = []
    for name, (first, *_) in drill_rules(game).items():
        clause = game.way.rules[first].clause
        words = words_of_rule(game, clause, language)
        label = _chart_label(game, clause, language) if isinstance(clause.play, Grid) else words
        found.append(RuleToPractise(name, words, label))
    return found


def _chart_label(game: Game, clause: Clause, language: Language) -> str:
    kinds = dict.fromkeys(line.kind for line in layout_of(game).lines_of_rule(clause))
    titles = [Sentences(game.ranking, language).title(kind) for kind in kinds if kind is not RUNS]
    return language.sentence(language.say("drill.chart", kinds=language.listing(titles)))


def ask(game: Game, kind: ExerciseKind, rule: str | None = None) -> Exercise:
    random = secrets.SystemRandom()
    if kind == "set":
        return Exercise(kind, [written(draw_hand(game, rule, random))])
    return deal_exercise(game, kind, random)


def mark(game: Game, cards: Cards, front: Cards) -> Verdict:
    hand = parse_hand(cards)
    given, due = chosen_split(game, hand, front, "The front"), game.set_hand(hand)
    return Verdict(
        game.named(given), game.named(due), _reason(game, given, due), game.named_second_split(hand)
    )


def _reason(game: Game, given: SetHand, due: SetHand) -> WhyWrong | None:
    """A split is judged by the words that the dealer is shown, and not by the rule as its author made it."""
    if game.permits(given):
        return None
    if given.is_foul:
        return "foul"
    play, arranged = play_for_hand(game, due.cards), arrange_one(due.cards)
    fits = int(Facts(game.ranking, arranged).holds(_asked_of(game, due, play))[0])
    splits = game.every_split(arranged[:, 0].tolist())
    chosen = next(at for at, split in enumerate(splits) if set(split.front) == set(given.front))
    if not fits >> chosen & 1:
        return "breaks-rule"
    if play.prefer_back:
        return "lower-back" if given.back_strength != due.back_strength else "lower-front"
    return "lower-front" if given.front_strength != due.front_strength else "lower-back"


def _asked_of(game: Game, hand: SetHand, play: Play) -> Condition:
    """Under "split, unless an ace can go in front", a hand that is kept together needs that ace in front."""
    line = layout_of(game).lines_for(hand.cards)[-1]
    return AllOf((play.condition, line.unless)) if line.unless and play != line.play else play.condition


def words_for_verdict(game: Game, verdict: Verdict, language: Language = ENGLISH) -> str:
    """The manual's line for the hand; and how to choose among its splits, if the line left that unsaid."""
    hand = parse_hand([*verdict.house_way.front, *verdict.house_way.back])
    words, play = words_for_hand(game, hand, language), play_for_hand(game, hand)
    first_choice = "lower-back" if play.prefer_back else "lower-front"
    is_said = verdict.reason == first_choice and not play.fixes_the_front
    if is_said or verdict.reason not in ("lower-front", "lower-back"):
        return words
    choice = language.say("drill.back-then-front" if play.prefer_back else "way.define-ties")
    return language.paragraph([words, choice])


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
        "bank": seat.net,
        "fee": seat.fee,
    }[exercise.kind]
    amount = to_decimal(signed_cents(given, "The answer"))
    return Marked(amount == due, str(amount), str(due), table)


def question_words(game: Game, exercise: Exercise) -> str:
    if exercise.kind == "set":
        return f"Set {exercise.hands[0]}."
    table = settle_exercise(game, exercise)
    parts = [f"Dealer: {table.dealer}" + (f", {dollars(table.dealer_bet)}" if table.dealer_bet else "")]
    if game.is_card_room and table.banker:
        parts = []
    if table.stake:
        parts.append(
            f"Stake: {dollars(table.stake)}" + (f", from seat {table.action}" if table.action else "")
        )
    for seat in table.seats:
        stake = dollars(seat.bet) if seat.bet else "co-banks" if table.co_bank else "banks"
        sides = "".join(f", {dollars(side.bet)} on {side.title}" for side in seat.side_bets)
        parts.append(f"Seat {seat.seat}: {seat.split}, {stake}{sides}")
    return ". ".join([*parts, _ASKED[exercise.kind].format(banker=game.banker)])
