"""A test for dealers, and its key."""

from __future__ import annotations

from ...language import ENGLISH, Language
from ...training.quiz import Quiz
from ..blocks import Blocks, Hand, Numbered, Paragraph, Report, Section, Span, Table, Text
from .parts import BLANK, footer


def quiz_report(quiz: Quiz, language: Language = ENGLISH) -> Report:
    ruleset, since = quiz.ruleset, quiz.since
    scope = f": what has changed since {since.title} {since.identity.version}" if since else ""
    return Report(
        _body(quiz),
        title=ruleset.title,
        subtitle=f"Version {ruleset.identity.version}{scope}",
        kind=f"Pai Gow Poker dealer's test {quiz.seed}",
        name=f"{ruleset.title}: test {quiz.seed}",
        language=language.tag,
    )


def _body(quiz: Quiz) -> Blocks:
    first_pay, total = len(quiz.hands) + 1, len(quiz.hands) + len(quiz.pays)
    yield Table(["Name", "Date", f"Score, out of {total}"], [[BLANK, BLANK, BLANK]], "<<<", "sign")
    if quiz.hands:
        hands = Numbered([Hand(hand.cards) for hand in quiz.hands], style="questions")
        yield Section("Ring the two cards that go in front", [hands])
    if quiz.pays:
        yield Section("Pay and commission", [Numbered([p.question for p in quiz.pays], first_pay, "written")])
    answers: list[Text] = [
        [hand.answer, Span(f"  {hand.text} (Rule {hand.answer.rule})", "reason")] for hand in quiz.hands
    ]
    suits = Paragraph("A split with the same ranks and an equal back, in other suits, is right too.", "soft")
    key = Numbered([*answers, *(pay.answer for pay in quiz.pays)])
    yield Section(f"Key to test {quiz.seed}", [suits, key, footer(quiz.ruleset.identity)], "answers")
