"""The manual: a whole ruleset in words, for a regulator or the binder."""

from __future__ import annotations

from ...money import dollars
from ...problems import counted
from ..blocks import Bar, Blocks, Facts, Paragraph, Report, Section, Span, Table, Text
from ..figures import share
from ..manual import Manual, Phrase, RuleEntry, SideBetEntry
from .charts import chart_key, chart_table
from .parts import deal, identity, sign_off

_SIDE_BET_RULES = (
    "A side bet looks at all seven cards, however they are set, and the house always banks it. The first "
    "line that fits pays; with none, the bet loses. The stake comes back with a pay of “to 1” and with a "
    "push, and not with any other."
)


def manual_report(manual: Manual) -> Report:
    name = f"{manual.title}: Pai Gow Poker rules"
    return Report(_body(manual), title=manual.title, kind="Pai Gow Poker rules and house way", name=name)


def alerts(manual: Manual) -> Blocks:
    """What anyone who relies on these rules must be told."""
    if manual.approval and not manual.approval_holds:
        yield Paragraph("The rules have changed since this approval, which does not cover them.", "alert")
    for doubt in manual.doubts:
        yield Paragraph(doubt, "alert")
    if manual.uncovered:
        yield Paragraph(f"No rule covers {counted(manual.uncovered, 'hand')}.", "alert")


def _body(manual: Manual) -> Blocks:
    facts = [
        ("Ruleset", identity(manual.ruleset)),
        ("Source", manual.source),
        ("Effective", manual.effective),
    ]
    facts += [("Built on", line) for line in manual.lineage] + [("Note", note) for note in manual.notes]
    if approval := manual.approval:
        given = f"{approval.authority}, {approval.reference}, {approval.date}, for "
        facts.append(("Approval", [given, Span(approval.fingerprint, "fingerprint")]))
    yield Facts(facts)
    yield from alerts(manual)
    yield Section("The game", [Facts([(t.name, [t.words, _assumed(t.assumed)]) for t in manual.topics])])
    yield Section("Ranking, best first", _ranking(manual))
    if manual.side_bets:
        bets = [Section(bet.title, _side_bet(bet, manual), "boxed", bet.id) for bet in manual.side_bets]
        yield Section("Side bets", [Paragraph(_SIDE_BET_RULES), *bets])
    chart = manual.two_pair_chart
    source = Paragraph("Computed from the rules below, over every hand with exactly two pairs.")
    yield Section("Two-pair chart", [source, chart_table(chart), chart_key(chart)], "whole")
    yield Section("House way", _house_way(manual))
    if manual.terms:
        yield Section("Terms", [_terms(manual.terms)], "whole" if manual.names_terms else "code")
    yield sign_off(manual.ruleset)


def _ranking(manual: Manual) -> Blocks:
    most = max(category.hands for category in manual.ranking)
    yield Paragraph(
        "Within a category the ranks decide, down to the fifth card. Suits never decide. "
        f"Each count is of the best five cards of seven, in all {manual.hands:,} hands."
    )
    rows: list[list[Text]] = [
        [c.name, f"{c.hands:,}", Bar(c.hands / most), [c.words, _assumed(c.assumed)]] for c in manual.ranking
    ]
    yield Table(["Hand", "Count", "", "Five cards in which"], rows, "<><<", "ranking")


def _side_bet(bet: SideBetEntry, manual: Manual) -> Blocks:
    rows: list[list[Text]] = []
    for line in bet.lines:
        examples = [[deal(*example), "  "] for example in line.examples]
        envy = dollars(line.envy) if line.envy else None
        rows.append([line.name, line.pays, envy, _phrase(line.when), [*examples, *map(_fault, line.faults)]])
    yield Paragraph([bet.words, _assumed(bet.assumed)])
    yield Table(["Line", "Pays", "Envy", "When", "Example"], rows, "<>><<", "pays")
    yield _terms(bet.terms, "" if manual.names_terms else "code")


def _house_way(manual: Manual) -> Blocks:
    yield Paragraph(
        "The first rule that fits decides. Of the legal splits that fit its play, the dealer takes the best "
        "front, then the best back. A lone card is one with no other of its rank; in pairs, trips and quads "
        f"the joker counts as {manual.joker_counts_as}. An audit cites a rule by its name, and a cell of a "
        "grid by its row and column in brackets."
    )
    for number, rule in enumerate(manual.rules, 1):
        decides = f"decides {counted(rule.hands, 'hand')} ({share(rule.hands, manual.hands)})"
        yield Section(f"{number}. {rule.id}", _rule(rule), "boxed", decides)


def _rule(rule: RuleEntry) -> Blocks:
    reading = rule.reading and Span(f" Reading: {rule.reading}", "assumed")
    exactly = [
        ("When", _phrase(rule.when)),
        *(("or" if at else "Play so that", _phrase(play)) for at, play in enumerate(rule.plays)),
        ("", "as the grid below says" if len(rule.plays) > 1 else None),
        ("Prefer", "the best back, then the best front" if rule.prefer == "back" else None),
    ]
    written = Section("As written", [Paragraph([rule.text or "(none)", reading])], "side")
    yield Section("", [written, Section("Exactly", [Facts(exactly)], "side program")], "pair")
    columns = [[Span(f"Column {n}: ", "strong"), _phrase(when)] for n, when in enumerate(rule.columns, 1)]
    rows: list[list[Text]] = [
        [[Span(f"Row {n}: ", "strong"), _phrase(row.when)], *map(_phrase, map(Phrase, row.plays, row.words))]
        for n, row in enumerate(rule.rows, 1)
    ]
    yield Table(["First row and column that fit", *columns], rows, "<" * (len(columns) + 1), "grid")
    examples = [Paragraph(_fault(shown.fault) if shown.fault else shown.split) for shown in rule.examples]
    yield Section("", examples, "examples")


def _terms(terms: dict[str, Phrase], style: str = "") -> Facts:
    return Facts([(name, _phrase(meaning)) for name, meaning in terms.items()], style)


def _phrase(phrase: Phrase) -> Text:
    return [phrase.words, Span(phrase.written, "code")]


def _assumed(assumption: str | None) -> Text:
    return assumption and Span(f" Assumed: {assumption}", "assumed")


def _fault(fault: str) -> Span:
    return Span(f"An example does not hold: {fault}.", "alert")
