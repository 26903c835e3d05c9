"""The house way in a manual: by kind of hand for a dealer, and rule by rule in an appendix."""

from __future__ import annotations

from ...engine.house_way import Clause, Rule
from ...language import ENGLISH, Language
from ...wording.layout import Layout, layout_of
from ...wording.writer import WrittenLine
from ..blocks import Blocks, Facts, Paragraph, Section, Span, Table, Text
from ..manual import Manual, Phrase, RuleEntry
from .charts import pairs_blocks, quads_blocks
from .parts import split_in


def house_way(manual: Manual) -> Blocks:
    language, say = manual.language, manual.language.say
    yield Paragraph(say("manual.way-intro"))
    yield Paragraph(language.paragraph(manual.way.key), "definitions")
    quoted_under: dict[str, str] = {}
    layout = layout_of(manual.game)
    for section in manual.way.sections:
        rules = {written: layout.rules_of(written.line) for written in section.lines}
        lines = Section("", [_line(layout, written, own, language) for written, own in rules.items()])
        clauses = dict.fromkeys(rule.clause for own in rules.values() for rule in own)
        quotes = _own_wording(section.title, list(clauses), quoted_under, language)
        yield Section(section.title, [Section("", [lines, quotes], "beside")], "boxed")
        first = say("manual.charts-first") if manual.game.way.has_permissions else ""
        computed = Paragraph(language.paragraph([say("manual.computed"), first]), "soft")
        kind = section.lines[0].line.kind
        if kind.name == "two-pair":
            chart = pairs_blocks(manual.two_pair_chart, language)
            yield Section(say("manual.two-pair-chart"), [computed, *chart], "boxed")
        elif kind.name == "quads-pair":
            chart = quads_blocks(manual.quads_chart, language)
            yield Section(say("manual.quads-chart"), [computed, *chart], "boxed")


def _line(layout: Layout, written: WrittenLine, rules: list[Rule], language: Language) -> Section:
    line = written.line
    examples = [Paragraph(split_in(split, language), "under") for split in layout.examples_of(line)]
    words = Paragraph(written.words, "exception" if line.is_exception else "strong")
    names = Paragraph(Span(", ".join(rule.id for rule in rules), "ids"), "under") if rules else None
    style = "way-line indented" if line.is_exception else "way-line"
    return Section("", [Section("", [words, names]), Section("", examples)], style)


def _own_wording(
    kind: str, clauses: list[Clause], quoted_under: dict[str, str], language: Language
) -> Section | None:
    """A rule that decides several kinds of hand is quoted under the first, which `quoted_under` records."""
    quotes = []
    for clause in clauses:
        if clause.text or clause.reading:
            first = quoted_under.setdefault(clause.id, kind)
            see = language.say("manual.as-under", kind=first)
            words = _quoted(clause.text, clause.reading, language) if first == kind else see
            quotes.append(Paragraph([Span(clause.id, "ids"), "  ", words]))
    return Section(language.say("manual.own-wording"), quotes, "own") if quotes else None


def _quoted(text: str, reading: str | None, language: Language) -> Text:
    return [text, reading and f" {language.say('manual.reading', words=reading)}"]


def rules_appendix(manual: Manual, *, code: bool) -> Blocks:
    language = manual.language
    intro = language.say("manual.rules-intro", card=language.card(manual.game.ranking.joker.counts_as))
    yield Paragraph(language.paragraph([intro, *manual.definitions]))
    for number, rule in enumerate(manual.rules, 1):
        yield Section(f"{number}. {rule.id}", _rule(rule, language, code=code), "boxed rule")


def _rule(rule: RuleEntry, language: Language, *, code: bool) -> Blocks:
    say = language.say

    def shown(condition: Phrase) -> Text:
        return phrase(condition, code=code)

    def heading(key: str, number: int, condition: Phrase) -> Text:
        return [Span(say(key, number=number), "strong"), shown(condition)]

    yield Facts(
        [
            (say("manual.when"), shown(rule.when)),
            (say("manual.play"), None if rule.rows else list(map(shown, rule.plays))),
            (say("manual.prefer"), say("manual.prefer-back") if rule.prefer == "back" else None),
            (say("manual.also"), shown(rule.also) if rule.also else None),
        ]
    )
    columns = [heading("manual.column", number, when) for number, when in enumerate(rule.columns, 1)]
    rows: list[list[Text]] = [
        [heading("manual.row", number, row.when), *map(shown, row.plays)]
        for number, row in enumerate(rule.rows, 1)
    ]
    yield Table([say("manual.first-that-fit"), *columns], rows, "<" * (len(columns) + 1), "grid")
    examples = [
        Paragraph(
            fault(each.fault, language) if each.fault else each.split and split_in(each.split, language)
        )
        for each in rule.examples
    ]
    yield Section("", examples, "examples")
    if not rule.hands and (rule.text or rule.reading):
        # It decides no hand, and so stands beside no kind of hand.
        yield Section(
            say("manual.own-wording"), [Paragraph(_quoted(rule.text, rule.reading, language))], "own"
        )


def phrase(condition: Phrase, *, code: bool) -> Text:
    return [condition.words, Span(condition.written, "code") if code else None]


def fault(cause: str, language: Language) -> Span:
    """That an example does not hold. The cause exists in English alone, so a translation leaves it out."""
    words = language.say("manual.example-fails")
    return Span(f"{words} {language.sentence(cause)}" if language == ENGLISH else words, "alert")
