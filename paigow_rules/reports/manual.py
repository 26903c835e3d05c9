"""A manual's content, read off a ruleset. The manual, the pocket card and their JSON are made from it."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal
from functools import reduce

from ..cards import a_card, names
from ..dsl.tree import Always, Condition, Term, WagerCondition, reachable
from ..dsl.words import Wording
from ..engine.classes import ALL_HANDS
from ..engine.game import Game
from ..engine.house_way import Clause, Grid
from ..engine.side_bet import PayLine, SideBet
from ..engine.splits import Split
from ..language import ENGLISH, Language
from ..money import to_decimal
from ..problems import in_one_line
from ..proof.census import hands_by_category, hands_by_rule
from ..proof.chart import ChartCell, two_pair_chart
from ..ruleset.examples import Replay, replay_examples
from ..ruleset.line_examples import replay_lines
from ..ruleset.loading import Approval, Identity, LoadedRuleset
from ..ruleset.nodes import Map
from ..ruleset.settings import Statement, category_statements, game_statements, side_bet_statement
from ..times import show_time

_CARD_LINES = 90
_FIRST_TOPICS = ("Joker", "Setting", "Result", "Copies")


@dataclass(frozen=True)
class Phrase:
    """A condition as its author wrote it, and as the program reads it."""

    written: str
    words: str


@dataclass(frozen=True)
class Topic:
    name: str
    words: str
    assumed: str | None


@dataclass(frozen=True)
class CategoryEntry(Topic):
    hands: int

    @property
    def wheel(self) -> str:
        """The place of A-2-3-4-5, in a category that has it."""
        return self.words.partition("; ")[2]


@dataclass(frozen=True)
class GridRow:
    when: Phrase
    plays: tuple[str, ...]
    words: tuple[str, ...]


@dataclass(frozen=True)
class ShownExample:
    split: Split | None
    fault: str | None


@dataclass(frozen=True)
class RuleEntry:
    """A plain rule has one play; a grid has columns, rows, and the plays that its cells name."""

    id: str
    text: str
    reading: str | None
    when: Phrase
    plays: tuple[Phrase, ...]
    prefer: str
    columns: tuple[Phrase, ...]
    rows: tuple[GridRow, ...]
    examples: tuple[ShownExample, ...]
    hands: int

    @property
    def summary(self) -> str:
        """The author's text, or where there is none, all that the rule does."""
        cases = [
            f"if {row.when.words} and {column.words}, {play}"
            for row in self.rows
            for column, play in zip(self.columns, row.words, strict=True)
        ]
        plays = "; ".join(cases or [play.words for play in self.plays])
        order = " Take the best back first." if self.prefer == "back" else ""
        return self.text or f"When {self.when.words}: {plays}.{order}"


@dataclass(frozen=True)
class LineEntry:
    """`examples` are the player's cards and the dealer's, of which one may be empty."""

    name: str
    when: Phrase
    pays: str
    envy: Decimal
    examples: tuple[tuple[tuple[str, ...], tuple[str, ...]], ...]
    faults: tuple[str, ...]


@dataclass(frozen=True)
class SideBetEntry:
    id: str
    title: str
    words: str
    assumed: str | None
    lines: tuple[LineEntry, ...]
    terms: dict[str, Phrase]


@dataclass(frozen=True)
class Manual:
    ruleset: Identity
    title: str
    source: str | None
    effective: str | None
    lineage: tuple[str, ...]
    notes: tuple[str, ...]
    approval: Approval | None
    approval_holds: bool | None
    hands: int
    uncovered: int
    ranking: tuple[CategoryEntry, ...]
    topics: tuple[Topic, ...]
    terms: dict[str, Phrase]
    rules: tuple[RuleEntry, ...]
    two_pair_chart: list[list[ChartCell]]
    doubts: tuple[str, ...]
    side_bets: tuple[SideBetEntry, ...]
    joker_counts_as: str
    language: Language
    names_terms: bool
    """Whether some term was too long to spell out, so that a reader needs the list of terms."""

    @property
    def fits_a_card(self) -> bool:
        """An estimate, in lines of a card's two columns."""
        texts = [rule.summary for rule in self.rules] + [topic.words for topic in self.topics]
        texts += [side_bet.words for side_bet in self.side_bets]
        pay_lines = sum(len(side_bet.lines) + 2 for side_bet in self.side_bets)
        return sum(len(text) // 65 + 1.3 for text in texts) + pay_lines <= _CARD_LINES


def manual(ruleset: LoadedRuleset, language: Language = ENGLISH) -> Manual:
    game, document, wording = ruleset.game, ruleset.document, Wording()
    by_rule, by_category = hands_by_rule(game), hands_by_category(game)
    replays = [replay for replay in replay_examples(ruleset) if not replay.lapsed]
    ranking = tuple(
        CategoryEntry(stated.name, stated.words, entry.word("assumed"), by_category[stated.name])
        for stated, entry in zip(category_statements(game.ranking), document.maps("ranking"), strict=True)
    )
    used = game.way.conditions.union(reachable(game.wager.push_when) if game.wager.push_when else ())
    used_terms = [term for term in game.way.terms if term.part in used]
    return Manual(
        ruleset.identity,
        ruleset.title,
        ruleset.source,
        show_time(ruleset.effective) if ruleset.effective else None,
        ruleset.lineage,
        tuple(note.value for note in document.texts("notes")),
        ruleset.approval,
        ruleset.approval_holds,
        ALL_HANDS,
        ALL_HANDS - sum(by_rule.values()),
        ranking,
        _topics(game, document),
        {term.name: _phrase(term.part, wording) for term in used_terms},
        tuple(_rule(game, clause, wording, replays, by_rule) for clause in game.way.clauses),
        two_pair_chart(game),
        tuple(map(in_one_line, ruleset.doubts)),
        _side_bets(ruleset, wording),
        a_card(game.ranking.joker.counts_as),
        language,
        bool(wording.named_terms),
    )


def _phrase(condition: WagerCondition, wording: Wording, always: str = "always") -> Phrase:
    """`always` is how a condition that always holds reads in this place."""
    return Phrase(condition.source, always if condition == Always() else wording.of(condition))


def _rule(
    game: Game, clause: Clause, wording: Wording, replays: list[Replay], hands: dict[str, int]
) -> RuleEntry:
    rules = [rule for rule in game.way.rules if rule.clause is clause]
    grid = clause.play if isinstance(clause.play, Grid) else Grid((), ())

    def heading(condition: Condition) -> Phrase:
        return _phrase(condition, wording, "any other hand")

    return RuleEntry(
        clause.id,
        clause.text,
        clause.reading,
        heading(clause.when),
        tuple(dict.fromkeys(_phrase(rule.play, wording, "any legal split") for rule in rules)),
        "back" if clause.prefer_back else "front",
        tuple(map(heading, grid.columns)),
        tuple(
            GridRow(
                heading(row),
                tuple(cell.play.source if cell.play else "n/a" for cell in cells),
                tuple(
                    _phrase(cell.play, wording, "any legal split").words if cell.play else "does not apply"
                    for cell in cells
                ),
            )
            for row, cells in grid.rows
        ),
        tuple(ShownExample(replay.split, replay.fault) for replay in replays if replay.clause is clause),
        sum(hands[rule.id] for rule in rules),
    )


def _side_bets(ruleset: LoadedRuleset, wording: Wording) -> tuple[SideBetEntry, ...]:
    replays = [replay for replay in replay_lines(ruleset) if not replay.lapsed]

    def line_entry(line: PayLine) -> LineEntry:
        own = [replay for replay in replays if replay.line is line]
        examples = tuple((names(r.example.player), names(r.example.dealer)) for r in own if not r.fault)
        when, faults = _phrase(line.when, wording, "any other hand"), tuple(r.fault for r in own if r.fault)
        return LineEntry(line.name, when, str(line.pays), to_decimal(line.envy), examples, faults)

    def entry(side_bet: SideBet) -> SideBetEntry:
        topic = _topic(side_bet_statement(side_bet), ruleset.document)
        nodes = reachable(*(line.when for line in side_bet.lines))
        terms = {node.name: _phrase(node.part, wording) for node in nodes if isinstance(node, Term)}
        lines = tuple(map(line_entry, side_bet.lines))
        return SideBetEntry(side_bet.id, topic.name, topic.words, topic.assumed, lines, terms)

    return tuple(map(entry, ruleset.game.side_bets.values()))


def _topics(game: Game, document: Map) -> tuple[Topic, ...]:
    topics = {stated.name: _topic(stated, document) for stated in game_statements(game) if stated.words}
    return tuple(topics[name] for name in dict.fromkeys([*_FIRST_TOPICS, *topics]))


def _topic(stated: Statement, document: Map) -> Topic:
    assumed = reduce(Map.map, stated.section, document).word("assumed") if stated.section else None
    return Topic(stated.name, stated.words, assumed)
