"""Which shipped house way a new one is most like, and where the two differ."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from ..dsl import tree
from ..engine.classes import hand_classes
from ..engine.conditions import Facts
from ..engine.game import Game
from ..engine.hands import Array
from ..engine.interpreter import NONE, decide_facts
from ..ruleset.loading import LoadedRuleset, load_one
from ..ruleset.lookup import shipped
from ..wording.layout import layout_of
from ..wording.reader.statements import SAMPLE_STRIDE, is_rare, sample_of_classes
from ..wording.sentences import Sentences

_MOST_DIFFERENCES = 6


@dataclass(frozen=True)
class Difference:
    """Some hands that the two ways set differently: the new way's line for them, and the shipped way's."""

    hands: int
    yours: str
    theirs: str


@dataclass(frozen=True)
class Nearest:
    """The shipped way that is most like a new one. The largest `differences` come first.

    `hands` are set differently, among those that the new way sets at all.
    """

    id: str
    title: str
    hands: int
    differences: tuple[Difference, ...]


@cache
def shipped_ways() -> dict[str, LoadedRuleset]:
    """The shipped rulesets that have a house way of their own."""
    own = {
        name: path
        for name, path in shipped().items()
        if b"\nhouse_way:\n" in path.read_bytes().replace(b"\r", b"")
    }
    return {name: load_one(path) for name, path in own.items()}


def shipped_way(name: str, game: Game) -> Game | None:
    """A game with a shipped way in place of its own, if its ranking has the hands that the way names."""
    way, known = shipped_ways()[name].game.way, {category.name for category in game.ranking.categories}
    named = {
        name
        for node in way.conditions
        if isinstance(node, tree.CategoryIn | tree.BestIn)
        for name in node.categories
    }
    return replace(game, way=way) if named <= known else None


class Comparison:
    """A new way beside the shipped ones, on a sample of the hands that it sets."""

    def __init__(self, game: Game) -> None:
        self._game, self._is_set = game, game.by_class.split != NONE
        self._sample = sample_of_classes()[self._is_set[sample_of_classes()]]
        self._ways = {name: found for name in shipped_ways() if (found := shipped_way(name, game))}
        facts = Facts(game.ranking, hand_classes().cards[:, self._sample])
        self._differs = {
            name: decide_facts(facts, other.way).right & game.by_class.right[self._sample] == 0
            for name, other in self._ways.items()
            if len(self._sample)
        }

    def unusual(self) -> Array:
        """Some classes that it sets as no shipped way does."""
        differs = [*self._differs.values()]
        return np.asarray(self._sample[np.logical_and.reduce(differs)] if differs else self._sample[:0])

    def nearest(self) -> Nearest | None:
        """The nearest way, if this one sets any hand yet."""
        if not self._differs:
            return None
        right, weight, cards = self._game.by_class.right, hand_classes().weight, hand_classes().cards
        scaled = weight[self._sample] * np.where(is_rare(cards[:, self._sample]), 1, SAMPLE_STRIDE)
        guesses = {name: int(scaled @ hands) for name, hands in self._differs.items()}
        # Those that the sample can hardly tell from the best are counted in full.
        close = [name for name, guess in guesses.items() if guess <= 1.5 * min(guesses.values())]
        differing = {name: self._is_set & (self._ways[name].by_class.right & right == 0) for name in close}
        best = min(close, key=lambda name: int(weight @ differing[name]))
        differences = _differences(self._game, self._ways[best], np.flatnonzero(differing[best]))
        return Nearest(best, shipped_ways()[best].title, int(weight @ differing[best]), differences)


def _differences(ours: Game, theirs: Game, classes: Array) -> tuple[Difference, ...]:
    pairs = ours.by_class.rule[classes].astype(np.int32) << 16 | theirs.by_class.rule[classes]
    hands: dict[tuple[str, ...], int] = {}
    for pair in np.unique(pairs):
        group = classes[pairs == pair]
        typical = np.array([hand_classes().largest(group)])
        words = tuple(
            Sentences(game.ranking).paragraph(layout_of(game).lines_of_classes(typical))
            for game in (ours, theirs)
        )
        hands[words] = hands.get(words, 0) + int(hand_classes().weight[group].sum())
    largest = sorted(hands, key=lambda words: -hands[words])[:_MOST_DIFFERENCES]
    return tuple(Difference(hands[words], *words) for words in largest)
