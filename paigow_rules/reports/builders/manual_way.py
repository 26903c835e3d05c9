"""The house way in a manual: by kind of hand for a dealer, and rule by rule in an appendix."""

from __future__ import annotations

from ...language import ENGLISH, Language
from ..blocks import Blocks, Facts, Paragraph, Section, Span, Table, Text
from ..illustrated import IllustratedKind, IllustratedLine, illustrate
from ..manual import Manual, Phrase, RuleEntry
from .charts import chart_key, chart_table, quads_key, quads_table
from .parts import split_in


def house_way(manual: Manual) -> Blocks:
    language, say = manual.language, manual.language.say
    yield Paragraph(say("manual.way-intro"))
    yield Paragraph(language.paragraph(manual.way.key), "definitions")
    quoted_under: dict[str, str] = {}
    for kind in illustrate(manual.game, manual.way):
        lines = Section("", [_line(line, language) for line in kind.lines])
        own = _own_wording(kind, quoted_under, language)
        yield Section(kind.title, [Section("", [lines, own], "beside")], "boxed")
        computed = Paragraph(say("manual.computed"), "soft")
        if kind.name == "two-pair":
            pairs = manual.two_pair_chart
            chart: Blocks = [computed, chart_table(pairs, language=language), chart_key(pairs, language)]
            yield Section(say("manual.two-pair-chart"), chart, "boxed")
        elif kind.name == "quads-pair":
            quads = manual.quads_chart
            chart = [computed, quads_table(quads, language), quads_key(quads, language)]
            yield Section(say("manual.quads-chart"), chart, "boxed")


def _line(line: IllustratedLine, language: Language) -> Section:
    examples = [Paragraph(split_in(split, language), "under") for split in line.examples]
    words = Paragraph(line.words, "exception" if line.is_exception else "strong")
    names = Paragraph(Span(", ".join(rule.id for rule in line.rules), "ids"), "under") if line.rules else None
    style = "way-line indented" if line.is_exception else "way-line"
    return Section("", [Section("", [words, names]), Section("", examples)], style)


def _own_wording(kind: IllustratedKind, quoted_under: dict[str, str], language: Language) -> Section | None:
    """A rule that decides several kinds of hand is quoted under the first, which `quoted_under` records."""
    quotes = []
    for clause in kind.clauses:
        if clause.text or clause.reading:
            first = quoted_under.setdefault(clause.id, kind.title)
            see = language.say("manual.as-under", kind=first)
            words = _quoted(clause.text, clause.reading, language) if first == kind.title else see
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
        ]
    )
    columns = [heading("manual.column", number, when) for number, when in enumerate(rule.columns, 1)]
    rows: list[list[Text]] = [
        [heading("manual.row", number, row.when), *map(shown, map(Phrase, row.plays, row.words))]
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
