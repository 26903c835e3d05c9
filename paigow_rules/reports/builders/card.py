"""The dealer's card: the way, its charts and the pays, on one sheet or at a size for a pocket.

It teaches generated words alone. Nothing that an author wrote about a rule is on it.
"""

from __future__ import annotations

from ...language import Language
from ...money import dollars
from ...ruleset.settings import wheel_words
from ..blocks import Blocks, Paragraph, Report, Section, Table
from ..manual import Manual, SideBetEntry
from .charts import pairs_blocks, quads_blocks
from .manual import alerts
from .parts import footer, labelled, model_made
from .provenance import history_line

TOO_LONG = "These rules are long, and their card may not fit on one sheet."
TOO_LONG_FOR_A_POCKET = "These rules are long, and their pocket card may need more than four sides."


def card_report(manual: Manual, *, pocket: bool = False) -> Report:
    """In the language of the manual. A `pocket` card has the same words, flowing from side to side."""
    language, say = manual.language, manual.language.say
    version = "manual.version-from" if manual.effective else "manual.version"
    return Report(
        [
            model_made(language),
            *alerts(manual),
            Section("", _columns(manual), "columns"),
            Section("", [footer(manual.ruleset), history_line(manual.record, language)], "foot"),
        ],
        [Paragraph(say("manual.cut-and-fold"), "on-screen")] if pocket else [],
        title=manual.title,
        subtitle=say(version, version=manual.ruleset.version, time=manual.effective),
        name=say("manual.pocket-name" if pocket else "manual.card-name", title=manual.title),
        style="dealers-card pocket" if pocket else "dealers-card",
        language=language,
    )


def _columns(manual: Manual) -> Blocks:
    language, say = manual.language, manual.language.say
    for kind in manual.way.sections:
        lines = [Paragraph(each.words, "exception" if each.line.is_exception else "") for each in kind.lines]
        yield Section("", lines, "kind-of-hand")
    charts = say("manual.charts-first") if manual.game.way.has_permissions else ""
    yield Paragraph(language.paragraph([*manual.way.key, charts]), "definitions")
    yield Section(say("manual.two-pair-chart"), pairs_blocks(manual.two_pair_chart, language), "whole")
    yield Section(say("manual.quads-chart"), quads_blocks(manual.quads_chart, language), "whole")
    topics = [(say("manual.best-first"), _ranking(manual)), *((t.name, t.words) for t in manual.topics)]
    game = [Paragraph(labelled(name, words, language)) for name, words in topics]
    yield Section(say("manual.game"), game, "game")
    for bet in manual.side_bets:
        yield Section(bet.title, [Paragraph(bet.words, "soft"), _pays(bet, language)], "whole")


def _ranking(manual: Manual) -> str:
    language, names = manual.language, []
    for index, entry in enumerate(manual.ranking):
        wheel = wheel_words(manual.game.ranking, index, language)
        names.append(language.say("common.noted", words=entry.name, note=wheel) if wheel else entry.name)
    return language.say("common.sentence", words=language.say("common.comma").join(names))


def _pays(bet: SideBetEntry, language: Language) -> Table:
    rows = []
    for line in bet.lines:
        envy = language.say("manual.envy-of", amount=dollars(line.envy)) if line.envy else ""
        rows.append([line.name, line.group, line.pays, envy])
    return Table([], rows, "<<", "lines")
