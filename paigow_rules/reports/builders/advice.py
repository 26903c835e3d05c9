"""Advice on one hand: every legal split, by its expected value."""

from __future__ import annotations

from ...counting.advice import Advice
from ...engine.settlement.views import push_words
from ...problems import Message, Remedy
from ...ruleset.loading import LoadedRuleset
from ..blocks import Blocks, Hand, Paragraph, Report, Span, Table, Text
from ..figures import banking_words, counted_split_words, percent
from .parts import footer


def advice_report(ruleset: LoadedRuleset, advice: Advice, *, banking: bool) -> Report:
    cost = advice.house_way_cost
    worth = f"costs {percent(cost)} of the bet here" if cost else "is the best play here"
    verdict = Paragraph(f"The house way (rule {advice.rule}) {worth}.", "lead")
    return Report(_body(ruleset, advice, banking), [verdict, footer(ruleset.identity)])


def _body(ruleset: LoadedRuleset, advice: Advice, banking: bool) -> Blocks:
    if advice.dealer:
        yield Paragraph([f"The {ruleset.game.opponent} plays ", advice.dealer])
        if advice.automatic_pushes:
            yield Paragraph(f"The bet pushes however it is set, because {push_words(ruleset.game)}.")
    rows: list[list[Text]] = []
    for option in advice.splits:
        counts = [f"{count:,}" for count in (option.win, option.push, option.lose)]
        shown = [str(option.outcome)] if advice.dealer else counts
        value, mark = f"{float(option.ev):+.2%}", Span("house way", "warning") if option.house_way else None
        rows.append([Hand(option.front), Hand(option.back), option.back_name, *shown, value, mark])
    results = ["Result"] if advice.dealer else ["Win", "Push", "Lose"]
    yield Table(["Front", "Back", "", *results, "Value", ""], rows, "<<<")
    if not advice.dealer:
        hands = f"the {advice.dealer_hands:,} hands the {ruleset.game.opponent} can hold"
        yield Paragraph(f"Counts are of {hands}. Value is a share of the bet.")
        yield Paragraph(counted_split_words(ruleset.game))
        if ruleset.game.dealer_hand == "face up":
            unseen = f"This takes the {ruleset.game.opponent}'s hand to be unseen. In this game it is shown."
            yield Paragraph(Message(unseen, Remedy("Give it", "--dealer")))
    if ruleset.game.wager.bank.fee if banking else ruleset.game.wager.fees:
        yield Paragraph("Values leave out the fee, which is paid however the hand is set.")
    if banking:
        yield Paragraph(banking_words(ruleset.game))
