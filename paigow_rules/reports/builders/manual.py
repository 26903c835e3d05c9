"""The manual: a whole ruleset in words, for a regulator or the binder."""

from __future__ import annotations

import re

from ...language import Language
from ...money import dollars
from ..blocks import Bar, Blocks, Facts, Paragraph, Report, Section, Span, Table, Text
from ..figures import share
from ..manual import Manual, Phrase, SideBetEntry, Topic
from .manual_money import banking, house_edge
from .manual_way import fault, house_way, phrase, rules_appendix
from .parts import deal, identity, model_made, sign_off
from .provenance import approval_scope, cautions, history_facts

_LINEAGE = {
    "manual.extends": "Extends (?P<ruleset>.*)",
    "manual.way-from": "House way from (?P<ruleset>.*)",
    "manual.bet-from": "Side bet (?P<bet>.*?) from (?P<ruleset>.*)",
}


def manual_report(manual: Manual, *, code: bool = True) -> Report:
    """In the language of the manual. Without `code`, it has no conditions as they are typed."""
    language = manual.language
    return Report(
        _body(manual, code=code),
        title=manual.title,
        kind=language.say("manual.kind"),
        name=language.say("manual.name", title=manual.title),
        style="manual",
        language=language,
    )


def alerts(manual: Manual) -> Blocks:
    """What anyone who relies on these rules must be told."""
    say = manual.language.say
    if manual.approval and not manual.approval_holds:
        yield Paragraph(say("manual.approval-lapsed"), "alert")
    for doubt in manual.doubts:
        yield Paragraph(doubt, "alert")
    yield from cautions(manual.record, manual.language)
    if manual.uncovered:
        yield Paragraph(
            say("manual.uncovered", count=manual.uncovered, hands=f"{manual.uncovered:,}"), "alert"
        )


def _body(manual: Manual, *, code: bool) -> Blocks:
    language, say = manual.language, manual.language.say
    yield _about(manual)
    yield Paragraph(say("manual.own-words"), "soft")
    yield model_made(language)
    yield from alerts(manual)
    yield Section(say("manual.game"), [Facts([(t.name, _stated(t, language)) for t in manual.topics])])
    yield Section(say("manual.ranking"), _ranking(manual), "whole")
    if manual.game.banking != "none":
        yield Section(say("manual.bank"), [banking(manual)], "whole")
    if manual.side_bets:
        bets = [Section(b.title, _side_bet(b, manual, code=code), "boxed", b.id) for b in manual.side_bets]
        yield Section(say("manual.side-bets"), [Paragraph(say("manual.side-bet-rules")), *bets])
    yield Section(say("manual.edge"), house_edge(manual), "whole")
    yield Section(say("manual.way"), house_way(manual))
    yield sign_off(manual.ruleset, language)
    yield Section(say("manual.rules"), rules_appendix(manual, code=code), "appendix")
    if manual.terms and (code or manual.names_terms):
        terms = _terms(manual.terms, code=code)
        yield Section(say("manual.terms"), [terms], "whole" if manual.names_terms else "code")
    yield Section(say("manual.counts"), _counts(manual), "whole")


def _about(manual: Manual) -> Facts:
    say = manual.language.say
    facts = [
        (say("manual.ruleset"), identity(manual.ruleset)),
        (say("manual.release"), f"paigow-rules {manual.release}"),
        (say("manual.source"), manual.source),
        (say("manual.effective"), manual.effective),
    ]
    facts += [(say("manual.built-on"), _built_on(line, manual.language)) for line in manual.lineage]
    facts += [(say("manual.note"), note) for note in manual.notes]
    facts += history_facts(manual.record, manual.language)
    if approval := manual.approval:
        given = say("manual.approved", **vars(approval))
        scope = approval_scope(manual.record, manual.language, holds=bool(manual.approval_holds))
        facts.append((say("manual.approval"), [given, Span(approval.fingerprint, "fingerprint"), " ", scope]))
    return Facts(facts)


def _built_on(line: str, language: Language) -> str:
    """A line of a ruleset's lineage, which the loader writes in English."""
    line = re.sub(r" \(source: (.*)\)$", lambda found: language.say("manual.cited", source=found[1]), line)
    for key, pattern in _LINEAGE.items():
        if found := re.fullmatch(pattern, line):
            return language.say(key, **found.groupdict())
    return line


def _ranking(manual: Manual) -> Blocks:
    say = manual.language.say
    yield Paragraph(say("manual.ranking-rule"))
    rows: list[list[Text]] = [[entry.name, _stated(entry, manual.language)] for entry in manual.ranking]
    yield Table([say("manual.hand"), say("manual.pattern")], rows, "<<", "ranking")


def _side_bet(bet: SideBetEntry, manual: Manual, *, code: bool) -> Blocks:
    language, as_set = manual.language, manual.game.side_bets[bet.id].as_set
    rows: list[list[Text]] = []
    for line in bet.lines:
        examples: list[Text] = [[deal(*example, language, as_set=as_set), "  "] for example in line.examples]
        examples += [fault(cause, language) for cause in line.faults]
        envy = dollars(line.envy) if line.envy else None
        rows.append([line.name, line.group, line.pays, envy, phrase(line.when, code=code), examples])
    yield Paragraph(_stated(Topic(bet.title, bet.words, bet.assumed), language))
    head = [language.say(f"manual.{key}") for key in ("line", "group", "pays", "envy", "when", "example")]
    yield Table(head, rows, "<<>><<", "pays")
    if code or manual.names_terms:
        yield _terms(bet.terms, "" if manual.names_terms else "code", code=code)


def _counts(manual: Manual) -> Blocks:
    say = manual.language.say

    def table(heading: str, counts: list[tuple[str, int]]) -> Section:
        most = max([1, *(hands for _, hands in counts)])
        rows: list[list[Text]] = [
            [name, f"{hands:,}", share(hands, manual.hands), Bar(hands / most)] for name, hands in counts
        ]
        head = [heading, say("manual.hands"), say("manual.share"), ""]
        return Section("", [Table(head, rows, "<>><", "counts")])

    yield Paragraph(say("manual.counts-intro", hands=f"{manual.hands:,}"))
    by_category = table(say("manual.hand"), [(entry.name, entry.hands) for entry in manual.ranking])
    by_rule = table(say("manual.rule"), [(rule.id, rule.hands) for rule in manual.rules])
    yield Section("", [by_category, by_rule], "pair")


def _terms(terms: dict[str, Phrase], style: str = "", *, code: bool) -> Facts:
    return Facts([(name, phrase(meaning, code=code)) for name, meaning in terms.items()], style)


def _stated(topic: Topic, language: Language) -> Text:
    assumed = topic.assumed and Span(f" {language.say('manual.assumed', words=topic.assumed)}", "assumed")
    return [topic.words, assumed]
