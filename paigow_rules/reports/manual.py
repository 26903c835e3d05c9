"""A manual's content, read off a ruleset. The manual, the card and their JSON are made from it."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, reduce
from importlib.metadata import version

from rich.cells import cell_len

from ..cards import names
from ..dsl.tree import Always, Condition, Term, WagerCondition, reachable
from ..dsl.words import Wording
from ..engine.classes import ALL_HANDS
from ..engine.game import Game
from ..engine.house_way import Clause, Grid
from ..engine.side_bet import PayLine, SideBet
from ..engine.splits import Split
from ..language import ENGLISH, Language
from ..library.odds import Edges
from ..money import to_decimal
from ..proof.census import hands_by_category, hands_by_rule
from ..proof.chart import ChartCell, QuadsCell, quads_chart, two_pair_chart
from ..ruleset.examples import Replay, replay_examples
from ..ruleset.history import Record
from ..ruleset.line_examples import replay_lines
from ..ruleset.loading import Approval, Identity, LoadedRuleset
from ..ruleset.nodes import Map
from ..ruleset.settings import Statement, category_statements, game_statements, side_bet_statement
from ..times import show_time
from ..wording.sentences import Sentences
from ..wording.writer import WrittenWay, write_way
from .builders.provenance import doubt_words

_CARD_LINES, _CARD_WIDTH = 80, 68
_FIRST_TOPICS = ("game.joker", "game.setting", "game.result", "game.copies")


@dataclass(frozen=True)
class Phrase:
    """A condition as its author wrote it, and as the program reads it."""

    written: str
    words: str


@dataclass(frozen=True)
class Topic:
    """One part of the game in words, with the author's note of what was assumed."""

    name: str
    words: str
    assumed: str | None


@dataclass(frozen=True)
class CategoryEntry(Topic):
    """A category of the ranking, and the number of hands whose best five cards are of it."""

    hands: int


@dataclass(frozen=True)
class GridRow:
    """A row of a grid: its heading, and each cell's play."""

    when: Phrase
    plays: tuple[Phrase, ...]


@dataclass(frozen=True)
class ShownExample:
    """An author's example as the rules set it, and why it does not hold, if it doesn't."""

    split: Split | None
    fault: str | None


@dataclass(frozen=True)
class RuleEntry:
    """A plain rule has one play; a grid has columns, rows, and the plays that its cells name.

    `also` is the second play that it permits.
    """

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
    also: Phrase | None


@dataclass(frozen=True)
class LineEntry:
    """A line of a pay table. `examples` are the player's cards and the dealer's; one may be empty."""

    name: str
    when: Phrase
    pays: str
    envy: Decimal
    examples: tuple[tuple[tuple[str, ...], tuple[str, ...]], ...]
    faults: tuple[str, ...]
    group: str | None


@dataclass(frozen=True)
class SideBetEntry:
    """A side bet, with its pay table and the terms that its lines use."""

    id: str
    title: str
    words: str
    assumed: str | None
    lines: tuple[LineEntry, ...]
    terms: dict[str, Phrase]


@dataclass(frozen=True)
class Manual:
    """All that a manual says. `edges` is None if not counted; `definitions` are of the words in `rules`."""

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
    quads_chart: list[list[QuadsCell]]
    doubts: tuple[str, ...]
    side_bets: tuple[SideBetEntry, ...]
    edges: Edges | None
    release: str
    language: Language
    game: Game
    definitions: tuple[str, ...]
    record: Record | None
    names_terms: bool
    """Whether some term was too long to spell out, so that a reader needs the list of terms."""

    @cached_property
    def way(self) -> WrittenWay:
        return write_way(self.game, self.language)

    @property
    def words(self) -> str:
        return plain_words(self.way)

    @property
    def fits_a_card(self) -> bool:
        """An estimate, in lines of the full sheet's two columns. A Chinese character is two letters wide."""
        texts = [written.words for kind in self.way.sections for written in kind.lines]
        texts += [" ".join(self.way.key), *(topic.words for topic in self.topics)]
        texts += [side_bet.words for side_bet in self.side_bets]
        pay_lines = sum(len(side_bet.lines) + 2 for side_bet in self.side_bets)
        return sum(cell_len(text) // _CARD_WIDTH + 1.1 for text in texts) + pay_lines <= _CARD_LINES


def manual(ruleset: LoadedRuleset, language: Language = ENGLISH, edges: Edges | None = None) -> Manual:
    """`edges` come from `count_edges`, which takes seconds. Without them the manual says that it has none."""
    game, document = ruleset.game, ruleset.document
    of_rules = Sentences(game.ranking, language)
    of_bets = Wording(language, game.ranking.names)
    by_rule, by_category = hands_by_rule(game), hands_by_category(game)
    replays = [replay for replay in replay_examples(ruleset) if not replay.lapsed]
    stated = category_statements(game.ranking, language)
    ranking = tuple(
        CategoryEntry(each.name, each.words, entry.word("assumed"), hands)
        for each, entry, hands in zip(stated, document.maps("ranking"), by_category.values(), strict=True)
    )
    used = game.way.conditions.union(reachable(game.wager.push_when) if game.wager.push_when else ())
    used_terms = [term for term in game.way.terms if term.part in used]
    if game.wager.push_when:
        # The statement of the push may name a long term, which this wording then knows of.
        of_bets.of(game.wager.push_when)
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
        _topics(game, document, language),
        {term.name: _phrase(term.part, of_bets) for term in used_terms},
        tuple(_rule(game, clause, of_rules.wording(None), replays, by_rule) for clause in game.way.clauses),
        two_pair_chart(game),
        quads_chart(game),
        tuple(doubt_words(problem, language) for problem in ruleset.doubts),
        _side_bets(ruleset, of_bets),
        edges,
        version("paigow-rules"),
        language,
        game,
        tuple(of_rules.definitions()),
        ruleset.record,
        bool(of_bets.named_terms),
    )


def plain_words(way: WrittenWay) -> str:
    """A whole way as plain text. A translation ends by saying that it is model-made."""
    return str(way) if way.language == ENGLISH else f"{way}\n\n{way.language.say('common.model-made')}"


def _phrase(condition: WagerCondition, wording: Wording, always: str = "always") -> Phrase:
    """`always` is the phrase for a condition that always holds, in this place."""
    words = wording.language.say(f"manual.{always}") if condition == Always() else wording.of(condition)
    return Phrase(condition.source, words)


def _rule(
    game: Game, clause: Clause, wording: Wording, replays: list[Replay], hands: dict[str, int]
) -> RuleEntry:
    rules = [rule for rule in game.way.rules if rule.clause is clause]
    grid = clause.play if isinstance(clause.play, Grid) else Grid((), ())
    no_play = wording.language.say("manual.no-play")

    def heading(condition: Condition) -> Phrase:
        return _phrase(condition, wording, "any-other-hand")

    def play(condition: Condition | None) -> Phrase:
        return _phrase(condition, wording, "any-split") if condition else Phrase("n/a", no_play)

    return RuleEntry(
        clause.id,
        clause.text,
        clause.reading,
        heading(clause.when),
        tuple(dict.fromkeys(play(rule.play) for rule in rules)),
        "back" if clause.prefer_back else "front",
        tuple(map(heading, grid.columns)),
        tuple(GridRow(heading(row), tuple(play(cell.play) for cell in cells)) for row, cells in grid.rows),
        tuple(ShownExample(replay.split, replay.fault) for replay in replays if replay.clause is clause),
        sum(hands[rule.id] for rule in rules),
        play(clause.also) if clause.also else None,
    )


def _side_bets(ruleset: LoadedRuleset, wording: Wording) -> tuple[SideBetEntry, ...]:
    language, replays = wording.language, [replay for replay in replay_lines(ruleset) if not replay.lapsed]

    def line_entry(line: PayLine) -> LineEntry:
        own = [replay for replay in replays if replay.line is line]
        return LineEntry(
            language.category(line.name),
            _phrase(line.when, wording, "any-other-hand"),
            line.pays.words(language),
            to_decimal(line.envy),
            tuple((names(r.example.player), names(r.example.dealer)) for r in own if not r.fault),
            tuple(r.fault for r in own if r.fault),
            language.category(line.group) or None,
        )

    def entry(side_bet: SideBet) -> SideBetEntry:
        topic = _topic(side_bet_statement(side_bet, language), ruleset.document)
        nodes = reachable(*(line.when for line in side_bet.lines))
        terms = {node.name: _phrase(node.part, wording) for node in nodes if isinstance(node, Term)}
        lines = tuple(map(line_entry, side_bet.lines))
        return SideBetEntry(side_bet.id, topic.name, topic.words, topic.assumed, lines, terms)

    return tuple(map(entry, ruleset.game.side_bets.values()))


def _topics(game: Game, document: Map, language: Language) -> tuple[Topic, ...]:
    topics = {each.name: _topic(each, document) for each in game_statements(game, language) if each.words}
    return tuple(topics[name] for name in dict.fromkeys([*map(language.say, _FIRST_TOPICS), *topics]))


def _topic(stated: Statement, document: Map) -> Topic:
    assumed = reduce(Map.map, stated.section, document).word("assumed") if stated.section else None
    return Topic(stated.name, stated.words, assumed)
