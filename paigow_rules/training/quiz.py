"""A written test for dealers: hard hands from every rule, and questions on pay."""

from __future__ import annotations

import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, cycle, islice, zip_longest
from random import Random

import numpy as np

from ..cards import JOKER, names
from ..engine.game import Game
from ..engine.hands import JOKER_SYMBOL, Array
from ..engine.splits import Split
from ..language import ENGLISH, Language
from ..problems import PaigowError
from ..proof.difference import differing_classes
from ..proof.second_splits import with_another_second_split
from ..ruleset.loading import Identity, LoadedRuleset
from ..wording.layout import layout_of
from ..wording.sentences import Sentences
from .drill import drill_rules, hands_among
from .pay_questions import PayQuestion, pay_questions

_TRIED = 40


@dataclass(frozen=True)
class HandQuestion:
    """`cards` are shuffled, and `text` is the manual's line for them.

    A hand is `at_an_edge` if one rank more or less would put it under another rule. A `second_split`
    is as right as the `answer`.
    """

    cards: tuple[str, ...]
    answer: Split
    text: str
    at_an_edge: bool
    second_split: Split | None = None


@dataclass(frozen=True)
class Quiz:
    """A test for dealers, with its key. `definitions` say, once, what the words in the answers mean.

    `left_out` is how many rules, or with `since` how many kinds of change, have no hand in it.
    """

    ruleset: Identity
    since: Identity | None
    seed: int
    hands: tuple[HandQuestion, ...]
    pays: tuple[PayQuestion, ...]
    left_out: int
    definitions: tuple[str, ...]


def make_quiz(
    ruleset: LoadedRuleset,
    since: LoadedRuleset | None,
    size: int | None,
    seed: int | None,
    language: Language = ENGLISH,
) -> Quiz:
    """With no `size`, there is one hand for each rule and each cell of a grid, or for each kind of change."""
    seed = secrets.randbelow(100_000) if seed is None else seed
    game, random, sentences = ruleset.game, Random(seed), Sentences(ruleset.game.ranking, language)
    topics = differing_classes(since.game, game) if since else _by_rule(game, random)
    if since and len(seconds := with_another_second_split(since.game, game)):
        topics.append(seconds)
    hands: list[HandQuestion] = []
    for classes in islice(cycle(topics), size or len(topics)):
        hands += _hard_hand(game, classes, random, {frozenset(hand.cards) for hand in hands}, sentences)
    random.shuffle(hands)
    pays = pay_questions(game, since.game if since else None, random, language)
    if since and not (hands or pays):
        message = (
            f"From {since.label} to {ruleset.label}, no hand or pay changes, so there is nothing to ask."
        )
        raise PaigowError("nothing-to-ask", message)
    left_out, definitions = max(len(topics) - len(hands), 0), tuple(sentences.definitions())
    old = since.identity if since else None
    return Quiz(ruleset.identity, old, seed, tuple(hands), tuple(pays), left_out, definitions)


def _by_rule(game: Game, random: Random) -> list[Array]:
    """Every written rule comes once before any grid comes twice."""
    cells = [random.sample(rules, len(rules)) for rules in drill_rules(game).values()]
    random.shuffle(cells)
    return [np.flatnonzero(game.by_class.rule == at) for at in chain(*zip_longest(*cells)) if at is not None]


def _hard_hand(
    game: Game, classes: Array, random: Random, asked: set[frozenset[str]], sentences: Sentences
) -> list[HandQuestion]:
    """The one with the most neighbours under another rule.

    None if those that were tried have all been asked.
    """
    tried = [hand for hand in hands_among(classes, _TRIED, random) if frozenset(names(hand)) not in asked]
    if not tried:
        return []
    near = [(at, other) for at, hand in enumerate(tried) for other in _neighbours(hand)]
    played = game.set_all([*tried, *(other for _, other in near)])
    edges = [0] * len(tried)
    for (at, _), other in zip(near, played[len(tried) :], strict=True):
        edges[at] += other.rule != played[at].rule
    best = edges.index(max(edges))
    shown = names(random.sample(tried[best], 7))
    words = sentences.paragraph(layout_of(game).all_lines_for(tried[best]))
    second = game.named_second_split(tried[best])
    return [HandQuestion(shown, game.named(played[best]), words, edges[best] > 0, second)]


def _neighbours(hand: list[int]) -> Iterator[list[int]]:
    """The hand with the cards of one rank moved a step, to a rank that it lacks."""
    held = sorted({card // 4 for card in hand if card != JOKER})
    for rank in held:
        for step in (-1, 1):
            if 0 <= rank + step < JOKER_SYMBOL and rank + step not in held:
                yield [card + 4 * step * (card // 4 == rank) for card in hand]
