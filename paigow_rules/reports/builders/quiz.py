"""A test for dealers, and its key."""

from __future__ import annotations

from ...language import ENGLISH, Language
from ...ruleset.loading import LoadedRuleset
from ...training.quiz import HandQuestion, Quiz
from ..blocks import Blocks, Hand, Numbered, Paragraph, Report, Section, Span, Table, Text
from .names import distinct_names
from .parts import BLANK, footer, model_made, split_in
from .provenance import cautions, doubt_words, history_line


def quiz_report(
    ruleset: LoadedRuleset, since: LoadedRuleset | None, quiz: Quiz, language: Language = ENGLISH
) -> Report:
    """Give it the rulesets and the language that the quiz was made with."""
    say = language.say
    subtitle = say("quiz.version", version=ruleset.identity.version)
    if since:
        old, _ = distinct_names(since, ruleset, language)
        subtitle = say("quiz.version-since", version=ruleset.identity.version, old=old)
    alerts = _alerts(ruleset, since, language)
    return Report(
        [model_made(language), *alerts, *_questions(quiz, language), _key(ruleset, quiz, language)],
        title=ruleset.title,
        subtitle=subtitle,
        kind=say("quiz.kind", seed=quiz.seed),
        name=say("quiz.name", title=ruleset.title, seed=quiz.seed),
        language=language,
    )


def _alerts(ruleset: LoadedRuleset, since: LoadedRuleset | None, language: Language) -> Blocks:
    doubts = (*ruleset.doubts, *(since.doubts if since else ()))
    for words in dict.fromkeys(doubt_words(doubt, language) for doubt in doubts):
        yield Paragraph(words, "alert")
    yield from cautions(ruleset.record, language)


def _questions(quiz: Quiz, language: Language) -> Blocks:
    say, first_pay = language.say, len(quiz.hands) + 1
    score = say("quiz.score", total=len(quiz.hands) + len(quiz.pays))
    yield Table([say("paper.name"), say("paper.date"), score], [[BLANK, BLANK, BLANK]], "<<<", "sign")
    if quiz.hands:
        has_joker = any("Jk" in hand.cards for hand in quiz.hands)
        hands = Numbered([Hand(hand.cards) for hand in quiz.hands], style="questions")
        yield Section(say("quiz.hands"), [Paragraph(say("quiz.joker"), "soft") if has_joker else None, hands])
    if quiz.pays:
        yield Section(say("quiz.pays"), [Numbered([pay.question for pay in quiz.pays], first_pay, "written")])


def _key(ruleset: LoadedRuleset, quiz: Quiz, language: Language) -> Section:
    """The key is kept apart from the questions, so it too says that it is a translation."""
    notes = language.paragraph([language.say("quiz.suits"), *quiz.definitions])
    hands = [_answer(number, hand, language) for number, hand in enumerate(quiz.hands, 1)]
    blocks: Blocks = [
        Paragraph(notes, "soft") if quiz.hands else None,
        Table([], hands, "><<", "prose"),
        Numbered([pay.answer for pay in quiz.pays], len(hands) + 1) if quiz.pays else None,
        model_made(language),
        footer(quiz.ruleset),
        history_line(ruleset.record, language),
    ]
    return Section(language.say("quiz.key", seed=quiz.seed), blocks, "answers")


def _answer(number: int, hand: HandQuestion, language: Language) -> list[Text]:
    rule = Span(language.say("quiz.rule", rule=hand.answer.rule), "soft")
    second: Text = None
    if hand.second_split:
        second = [f" {language.say('quiz.or')} ", split_in(hand.second_split, language)]
    return [f"{number}.", [split_in(hand.answer, language), second], [hand.text, " ", rule]]
