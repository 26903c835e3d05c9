"""One rule of a way in words, as its author made it. The rules before it may take some of its hands."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..cards import JOKER
from ..dsl import tree
from ..dsl.forms import as_choice, back_categories, bare, conjuncts, merged
from ..dsl.tree import Condition
from ..engine.conditions import Facts
from ..engine.game import Game
from ..engine.hands import arrange, arrange_one
from ..engine.house_way import Clause, Grid, Rule
from ..engine.ranking import Ranking
from ..language import ENGLISH, Language
from .exceptions import reasons_for
from .kinds import KINDS, HandKind, Play, kinds_of
from .layout import layout_of
from .lines import Hands, Line
from .sentences import Sentences


def words_of_rule(
    game: Game, rule: Rule | Clause, language: Language = ENGLISH, *, define: bool = False
) -> str:
    """One rule as a paragraph, which may end by defining its words."""
    sentences = Sentences(game.ranking, language)
    said = say_rule(sentences, game, rule)
    return language.paragraph([said, *sentences.definitions()]) if define else said


def say_rule(sentences: Sentences, game: Game, rule: Rule | Clause) -> str:
    """A plain rule as one sentence. A grid, or a cell of one, as the manual's lines for its hands.

    The manual's lines for any second split follow.
    """
    clause = rule if isinstance(rule, Clause) else rule.clause
    permitted = (
        layout_of(game).permissions_for(np.flatnonzero(game.decided_by(clause))) if clause.also else []
    )
    if isinstance(clause.play, Grid) and (lines := layout_of(game).lines_of_rule(rule)):
        return sentences.paragraph(lines + permitted)
    said = []
    for at, own in enumerate(game.way.rules):
        if rule in (own, own.clause):
            hands = Hands(game, np.flatnonzero(game.by_class.rule == at))
            said.append(_sentence(sentences, own, hands.kind, conjuncts(own.when), hands.named_play()))
    return sentences.language.paragraph([*said, sentences.paragraph(permitted)])


def words_of_deciding_rule(game: Game, hand: Sequence[int], rule: Rule, language: Language = ENGLISH) -> str:
    """As much of a rule as decides one hand. It counts nothing, and so is quick."""
    facts, sentences = Facts(game.ranking, arrange_one(hand)), Sentences(game.ranking, language)

    def holds(node: Condition) -> bool:
        return bool(facts.holds(node)[0])

    tests = [atom if holds(atom) else tree.Not(atom) for atom in reasons_for(rule.when, holds)]
    said = _sentence(sentences, rule, KINDS[kinds_of(facts)[0]], tests)
    return language.paragraph([said, *sentences.definitions()])


def _sentence(
    sentences: Sentences, rule: Rule, kind: HandKind | None, tests: list[Condition], named: Play | None = None
) -> str:
    """`named` is a play with a name of its own that comes to the same as the rule's."""
    play, tests = (
        Play(rule.play, rule.clause.prefer_back),
        _without_implied(merged(tests + _earlier_cases(rule))),
    )
    if kind is None:
        return sentences.of_any_kind(tests, play)
    same = (own for own in kind.plays if set(conjuncts(own.condition)) == set(conjuncts(rule.play)))
    tests = [test for test in tests if not _comes_with(kind, test, sentences.ranking)]
    return sentences.whole(Line(kind, tuple(tests), named or next(same, play), is_exception=True))


def _without_implied(tests: list[Condition]) -> list[Condition]:
    """Where a front can't be had, no better front can be had with the same back, and that goes unsaid."""

    def out_of_reach(test: Condition) -> tuple[frozenset[str] | None, tuple[bool, int, int]] | None:
        if isinstance(test, tree.Not) and isinstance(wish := bare(test.part), tree.CanPlay):
            match conjuncts(wish.part):
                case [back, tree.FrontCompare(">=", tree.Constant(_, high), tree.Constant(_, low))]:
                    return back_categories(back), (high == low, high, low)
        return None

    fronts = {test: found for test in tests if (found := out_of_reach(test)) and found[0]}
    implied = {
        test
        for test, (back, front) in fronts.items()
        if any(back == other and lower < front for other, lower in fronts.values())
    }
    return [test for test in tests if test not in implied]


def _earlier_cases(rule: Rule) -> list[Condition]:
    """For a cell, that no column before its own fits; and no row, if its own row is `otherwise`."""
    grid = rule.clause.play
    if not isinstance(grid, Grid):
        return []
    row, column = rule.cell
    down = next(at for at, (heading, _) in enumerate(grid.rows) if heading is row)
    across = next(at for at, heading in enumerate(grid.columns) if heading is column)
    earlier = [
        heading for heading, cell in zip(grid.columns[:across], grid.rows[down][1], strict=False) if cell.play
    ]
    if row == tree.Always():
        earlier += [heading for heading, cells in grid.rows[:down] if cells[across].play]
    return [tree.Not(heading) for heading in earlier]


def _comes_with(kind: HandKind, test: Condition, ranking: Ranking) -> bool:
    """Whether a test is only about how many groups there are, and every hand of a kind passes it."""
    leaves = [as_choice(node) for node in tree.reachable(test) if not tree.parts_of(node)]
    if not all(leaf and isinstance(leaf.value, tree.GroupCount) for leaf in leaves):
        return False
    samples = np.array([_sample(sizes, ranking.joker.counts_as) for sizes in kind.groups], dtype=np.uint8)
    return bool(Facts(ranking, arrange(samples.T)[0]).holds(test).all())


def _sample(sizes: tuple[int, ...], joker_rank: int) -> list[int]:
    """A hand with these groups. The largest has the joker's rank, so that it can be five."""
    groups = [*sizes, *[1] * (7 - sum(sizes))]
    ranks = [(joker_rank - 2 + at) % 13 for at in range(len(groups))]
    return [
        JOKER if suit == 4 else 4 * rank + suit
        for rank, size in zip(ranks, groups, strict=True)
        for suit in range(size)
    ]
