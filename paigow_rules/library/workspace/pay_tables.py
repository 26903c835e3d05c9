"""The odds of a draft's pay tables, and the hands for which a line's name could mean something else.

They are counted apart from the main game, so an error elsewhere in the draft does not hide them.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from ...counting.side_bets.odds import SideOdds, chances_in, side_edge, side_odds, tally_of
from ...counting.side_bets.tally import Hands
from ...dsl.vocabulary import normal
from ...editing.outline import Outline, outline_of, value_at
from ...engine.game import Game
from ...engine.hands import Array
from ...engine.side_bet import NO_LINE, PayLine, SideBet
from ...problems import PaigowError, Problems, quote
from ...ruleset.build_side_bets import build_side_bets, side_bet_entries
from ...ruleset.build_way import checker_for
from ...ruleset.lookup import RulesetText
from .folder import read_once
from .pay_lines import PayLines


@dataclass(frozen=True)
class OtherMeaning:
    """Another condition for the line `at` a position, and how many hands or deals it pays differently.

    The `example` is paid by the line `now`, and would be by the line `then`; None is a loss.
    """

    at: int
    when: str
    reading: str
    differing: int
    unit: str
    example: Hands | None
    now: PayLine | None
    then: PayLine | None
    house_edge: Fraction


@dataclass(frozen=True)
class PayTable:
    """A side bet's `odds`, or else `why_not`."""

    odds: SideOdds | None
    other_meanings: tuple[OtherMeaning, ...] = ()
    why_not: str | None = None


def pay_tables(source: RulesetText, began_from: RulesetText) -> dict[str, PayTable]:
    """Each side bet of a draft, by its id."""
    outline = outline_of(source)
    if outline is None:
        return {}
    tables = {}
    for key, _ in side_bet_entries(outline.document):
        try:
            game, side_bet = _built(outline, began_from, key.value)
            odds = side_odds(game, side_bet)
            tables[key.value] = PayTable(odds, tuple(_other_meanings(outline, game, side_bet)))
        except PaigowError as error:
            tables[key.value] = PayTable(None, why_not=error.message)
    return tables


def draft_bet(source: RulesetText, began_from: RulesetText, name: str) -> tuple[Game, SideBet]:
    """One side bet of a draft, and the game to count it in."""
    outline = outline_of(source)
    if outline is None or name not in [key.value for key, _ in side_bet_entries(outline.document)]:
        raise PaigowError("unknown-wager", f"The draft has no side bet {quote(name)} that can be read.")
    return _built(outline, began_from, name)


def _built(outline: Outline, began_from: RulesetText, name: str) -> tuple[Game, SideBet]:
    """While the draft has errors, the saved game serves if it is the same in all that the bet looks at."""
    draft, problems = read_once(outline.source)
    if draft:
        return draft.game, draft.game.side_bets[name]
    places = [outline.path_of(problem) or () for problem in problems if problem.severity == "error"]
    if any(list(place[:2]) == ["wagers", name] for place in places):
        raise PaigowError("bad-ruleset", "Its edge is counted once the errors in this bet are mended.")
    saved, before = read_once(began_from)[0], outline_of(began_from)
    if saved and before:
        categories = [category.name for category in saved.game.ranking.categories]
        checker = checker_for([outline.document], categories, Problems())
        if side_bet := build_side_bets(outline.document, checker).get(name):
            needed = [
                "ranking",
                "joker",
                *(["house_way", "terms"] if side_bet.subjects & {"dealer", "split"} else []),
            ]
            if all(outline.values.get(part) == before.values.get(part) for part in needed):
                return saved.game, side_bet
    raise PaigowError("bad-ruleset", "Its edge is counted once the draft's errors are mended.")


def _other_meanings(outline: Outline, game: Game, side_bet: SideBet) -> Iterator[OtherMeaning]:
    """Only those that would pay some hand differently in this table, and no two that would pay alike.

    They are offered for bets that pay one line, on the seven cards.
    """
    if side_bet.adds_up or side_bet.as_set:
        return
    reader, lines = PayLines(outline, side_bet.id), side_bet.lines
    others = []
    for at, line in enumerate(lines):
        written = normal(str(value_at(outline.values, ["wagers", side_bet.id, "lines", at, "when"])))
        found = reader.meanings(line.name)
        if written in map(normal, found) or written == normal(line.name):
            others += [(at, when) for when in found if normal(when) != written]
    conditions = [(at, when, node) for at, when in others if (node := reader.book.line(when))]
    if not conditions:
        return

    def line_at(at: int) -> PayLine | None:
        return None if at == NO_LINE else lines[at]

    tried = [replace(lines[at], when=node) for at, _, node in conditions]
    counted = tally_of(game, replace(side_bet, lines=(*lines, *tried)))
    truth, bet = counted.truth[: len(lines)], side_bet.limits.minimum
    # NO_LINE is -1, so a loss comes last.
    worths = np.array([*([side_bet.returned(at, bet), line.envy] for at, line in enumerate(lines)), [0, 0]])
    now = side_bet.hits(truth)
    seen: list[Array] = [worths[now]]
    for (at, when, _), fits in zip(conditions, counted.truth[len(lines) :], strict=True):
        changed = np.array([*truth[:at], fits, *truth[at + 1 :]])
        then = side_bet.hits(changed)
        if not all(((worths[then] != other).any(axis=-1) & (counted.deals > 0)).any() for other in seen):
            continue
        seen.append(worths[then])
        differs = (worths[then] != worths[now]).any(axis=-1)
        case = (counted.deals * differs).argmax()
        yield OtherMeaning(
            at,
            when,
            str(reader.book.reading("line", when)),
            counted.count(differs),
            counted.unit,
            counted.example(differs),
            now=line_at(now.flat[case]),
            then=line_at(then.flat[case]),
            house_edge=side_edge(side_bet, chances_in(side_bet, replace(counted, truth=changed)), bet),
        )
