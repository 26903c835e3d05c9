"""A ruleset as a manual: the content that the terminal, the page and the table's Rules all show."""

from __future__ import annotations

from dataclasses import dataclass

from ..analysis.census import hands_by_category, hands_by_rule
from ..analysis.chart import ChartCell, two_pair_chart
from ..cards import rank_word
from ..dsl.tree import Always, Condition
from ..dsl.words import Wording
from ..engine.classes import ALL_HANDS
from ..engine.game import Game, Split
from ..engine.house_way import Clause, Grid
from ..money import dollars
from ..problems import listing
from ..ruleset.examples import Replay, replay_examples
from ..ruleset.fingerprint import percent
from ..ruleset.nodes import Map
from ..ruleset.rulebook import Approval, Identity, Rulebook
from ..times import show_time

SIGN_OFF = ("Prepared by", "Checked by", "Approved by")

_WHEEL = {
    "lowest": "A-2-3-4-5 is the lowest",
    "second": "A-2-3-4-5 ranks just below A-K-Q-J-10",
    "highest": "A-2-3-4-5 is the highest",
}
_ROUNDING = {"up": "up to", "down": "down to", "nearest": "to the nearest"}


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


def manual(rulebook: Rulebook) -> Manual:
    game, document, wording = rulebook.game, rulebook.document, Wording()
    by_rule, by_category = hands_by_rule(game), hands_by_category(game.ranking)
    replays = [replay for replay in replay_examples(rulebook) if not replay.lapsed]
    ranking = tuple(
        CategoryEntry(
            category.name,
            ("any other five cards" if category.pattern == Always() else wording.of(category.pattern))
            + (f"; {_WHEEL[category.wheel]}" if game.ranking.holds_wheel(index) else ""),
            entry.word("assumed"),
            by_category[category.name],
        )
        for index, (category, entry) in enumerate(
            zip(game.ranking.categories, document.maps("ranking"), strict=True)
        )
    )
    used_terms = [term for term in game.way.terms if term.part in game.way.conditions]
    return Manual(
        rulebook.identity,
        rulebook.title,
        rulebook.source,
        show_time(rulebook.effective) if rulebook.effective else None,
        rulebook.lineage,
        tuple(note.value for note in document.texts("notes")),
        rulebook.approval,
        rulebook.approval_holds,
        ALL_HANDS,
        ALL_HANDS - sum(by_rule.values()),
        ranking,
        _topics(game, document),
        {term.name: _phrase(term.part, wording) for term in used_terms},
        tuple(_rule(game, clause, wording, replays, by_rule) for clause in game.way.clauses),
        two_pair_chart(game),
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
    wager, main = game.wager, document.map("wagers").map("main")
    limits = f"{dollars(wager.minimum)} to {dollars(wager.maximum)}, in steps of {dollars(wager.step)}."
    commission = "None."
    if charge := wager.commission:
        rounding = f"rounded {_ROUNDING[charge.rounding]} {dollars(charge.unit)}"
        commission = f"{percent(charge.rate)} of the winnings, {rounding}."
    foul = "is refused, and the player sets again" if game.foul == "refused" else "loses the bet"
    return (
        Topic("Joker", _joker_words(game), document.map("joker").word("assumed")),
        Topic(
            "Setting",
            "Seven cards are split into a five-card back and a two-card front. The back must outrank the "
            f"front; otherwise the split is a foul, which {foul}.",
        ),
        Topic(
            "Result",
            f"The player wins by taking both hands, and is paid {wager.pays.numerator} to "
            f"{wager.pays.denominator}. One hand each is a push. Otherwise the bet is lost.",
        ),
        Topic("Copies", f"An exact tie in either hand goes to the {game.copies}."),
        Topic("Limits", limits, main.word("assumed")),
        Topic("Commission", commission, main.map("commission").word("assumed")),
    )


def _joker_words(game: Game) -> str:
    joker = game.ranking.joker
    own = f"counts as {_a_card(joker.counts_as)}"
    if len(joker.completes) == len(game.ranking.categories):
        back = "In back it is fully wild."
    elif joker.completes:
        made = listing(reversed(joker.completes))
        back = f"It completes a {made}, as whichever card ranks the hand highest, and otherwise {own}."
    else:
        back = f"It {own}."
    flush = "an ace, even beside an ace" if joker.doubles_ace else "the highest card that the flush lacks"
    front = f"is {_a_card(joker.in_front)}" if joker.in_front else "pairs the other card"
    return f"{back} {f'In a flush it is {flush}. ' if joker.completes else ''}In front it {front}."


def _a_card(rank: int) -> str:
    return f"{'an' if rank in (8, 14) else 'a'} {rank_word(rank)}"
