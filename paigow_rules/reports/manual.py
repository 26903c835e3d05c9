"""A ruleset as a manual: the content that the terminal, the page and the table's Rules all show."""

from __future__ import annotations

from dataclasses import dataclass
from functools import reduce

from ..dsl.tree import Always, Condition
from ..dsl.words import Wording
from ..engine.classes import ALL_HANDS
from ..engine.game import Game
from ..engine.house_way import Clause, Grid
from ..engine.splits import Split
from ..problems import in_one_line
from ..proof.census import hands_by_category, hands_by_rule
from ..proof.chart import ChartCell, two_pair_chart
from ..ruleset.examples import Replay, replay_examples
from ..ruleset.loading import Approval, Identity, LoadedRuleset
from ..ruleset.nodes import Map
from ..ruleset.settings import category_statements, game_statements
from ..times import show_time

SIGN_OFF = ("Prepared by", "Checked by", "Approved by")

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
    assumed: str | None = None


@dataclass(frozen=True)
class CategoryEntry:
    name: str
    words: str
    assumed: str | None
    hands: int


@dataclass(frozen=True)
class GridRow:
    when: Phrase
    plays: tuple[str, ...]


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


def manual(ruleset: LoadedRuleset) -> Manual:
    game, document, wording = ruleset.game, ruleset.document, Wording()
    by_rule, by_category = hands_by_rule(game), hands_by_category(game)
    replays = [replay for replay in replay_examples(ruleset) if not replay.lapsed]
    ranking = tuple(
        CategoryEntry(stated.name, stated.words, entry.word("assumed"), by_category[stated.name])
        for stated, entry in zip(category_statements(game.ranking), document.maps("ranking"), strict=True)
    )
    used_terms = [term for term in game.way.terms if term.part in game.way.conditions]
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
    )


def _phrase(condition: Condition, wording: Wording, always: str = "always") -> Phrase:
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
            GridRow(heading(row), tuple(cell.play.source if cell.play else "n/a" for cell in cells))
            for row, cells in grid.rows
        ),
        tuple(ShownExample(replay.split, replay.fault) for replay in replays if replay.clause is clause),
        sum(hands[rule.id] for rule in rules),
    )


def _topics(game: Game, document: Map) -> tuple[Topic, ...]:
    topics = {
        stated.name: Topic(
            stated.name,
            stated.words,
            reduce(Map.map, stated.section, document).word("assumed") if stated.section else None,
        )
        for stated in game_statements(game)
    }
    return tuple(topics[name] for name in dict.fromkeys([*_FIRST_TOPICS, *topics]))
