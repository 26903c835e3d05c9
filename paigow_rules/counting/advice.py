"""Advice on one hand: the exact value of each split, against every hand that the dealer can then hold."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache

import numpy as np

from ..cards import JOKER, Cards, parse_deal, parse_hand
from ..engine.classes import CHOOSE, IN_FLUSH, group_states, hand_classes, totals
from ..engine.game import Game
from ..engine.hands import JOKER_SYMBOL, SYMBOLS, Array, arrange_one
from ..engine.settlement.outcomes import OUTCOMES, SetHands, pushing_classes, resolve
from ..engine.splits import Split
from ..engine.wager import Outcome
from .odds import house_edge, role_of

_STATES = 2 * IN_FLUSH

# A class is weighed as a product over three blocks of ranks, each of which has few distinct states.
_BLOCKS = (range(5), range(5, 9), range(9, 14))


@dataclass(frozen=True)
class Option:
    """One legal split. `ev` is its expected gain as a fraction of the bet, with unrounded commission."""

    front: tuple[str, ...]
    back: tuple[str, ...]
    front_name: str
    back_name: str
    win: int
    push: int
    lose: int
    ev: Fraction
    house_way: bool

    @property
    def outcome(self) -> Outcome | None:
        """The one result of this split, if it has only one."""
        possible = [
            name for name, count in zip(OUTCOMES, (self.lose, self.push, self.win), strict=True) if count
        ]
        return possible[0] if len(possible) == 1 else None


@dataclass(frozen=True)
class Advice:
    """Every legal split of a hand, best first. `house_way_cost` is the value that the house way gives up.

    Against a known `dealer` there is one dealer's hand, so each split has a 1 in one of its three counts.
    """

    dealer_hands: int
    splits: tuple[Option, ...]
    rule: str
    house_way_cost: Fraction
    dealer: Split | None
    automatic_pushes: int


def advise(game: Game, cards: Cards, dealer: Cards | None = None, *, banking: bool = False) -> Advice:
    """Rate every legal split of a hand, against the `dealer`'s cards if they are seen.

    With `banking`, the player banks alone against the dealer.
    """
    hand, shown = (parse_hand(cards), None) if dealer is None else parse_deal(cards, dealer)
    role, seen = role_of(game, banking=banking), game.set_hand(shown) if shown else None
    if seen:
        theirs = SetHands.of(game, np.array([seen.cards], dtype=np.uint8).T)
        weights = np.ones(1, dtype=np.int64)
    else:
        theirs, weights = _dealer_hands(game).against(hand)

    by_house_way = game.set_hand(hand)
    pushes = None
    if banking:
        own = SetHands.of(game, np.array([by_house_way.cards], dtype=np.uint8).T)
        pushes = resolve(game, own, own).automatic_push
    options = []
    for played in game.every_split(arrange_one(hand)[:, 0].tolist()):
        if played.is_foul:
            continue
        front, back = np.array(played.worth, dtype=np.int16)
        mine = SetHands(front, back, pushes=pushes)
        # Against a banker it is the dealer's hand that is settled, and its wins are this hand's losses.
        results = resolve(game, theirs, mine) if banking else resolve(game, mine, theirs)
        counts = totals(results.outcome, weights, 3).tolist()
        lose, push, win = counts = counts[::-1] if banking else counts
        split, ev = game.named(played), -house_edge(game.wager, counts, None, role)
        hands = (split.front, split.back, split.front_name, split.back_name)
        options.append(Option(*hands, win, push, lose, ev, set(played.front) == set(by_house_way.front)))
    options.sort(key=lambda option: (-option.ev, not option.house_way))
    cost = options[0].ev - next(option.ev for option in options if option.house_way)
    return Advice(
        int(weights.sum()),
        tuple(options),
        by_house_way.rule or "",
        cost,
        seen and game.named(seen),
        int(weights[results.automatic_push].sum()),
    )


class _DealerHands:
    """The dealer's possible hands, grouped by the front and back that the house way gives them."""

    def __init__(self, game: Game) -> None:
        classes, decisions = hand_classes(), game.complete_by_class()
        shape = (2, len(game.ranking.category), len(game.ranking.category))
        keys = np.ravel_multi_index((pushing_classes(game), decisions.back, decisions.front), shape)
        results, result = np.unique(keys, return_inverse=True)
        self.pushes, self.backs, self.fronts = np.array(np.unravel_index(results, shape), dtype=np.int16)
        # Each pattern of ranks is counted whole; then the flushes that are set differently are moved.
        flushes = np.flatnonzero(result != result[classes.pattern])
        self._plain = result[: classes.patterns]
        self._moved_from, self._moved_to = result[classes.pattern[flushes]], result[flushes]
        self._patterns = [(states, index[: classes.patterns]) for states, index in _block_states()]
        self._flushes = [(states, index[flushes]) for states, index in _block_states()]

    def against(self, hand: Sequence[int]) -> tuple[SetHands, Array]:
        """The dealer's splits that are still possible once `hand` is out, and the number of hands of each."""
        weights = self._weights(hand)
        held = np.flatnonzero(weights)
        return SetHands(self.fronts[held], self.backs[held], pushes=self.pushes[held] != 0), weights[held]

    def _weights(self, hand: Sequence[int]) -> Array:
        left = np.ones((JOKER_SYMBOL + 1, 4), dtype=np.int64)
        left.flat[[*hand, JOKER + 1, JOKER + 2, JOKER + 3]] = 0
        of_rank = left.sum(axis=1)

        # ways[symbol, state, suit], with states as `group_states` gives them.
        plain = np.hstack([CHOOSE[of_rank], np.zeros_like(CHOOSE[of_rank])])[:, :, None]
        others = CHOOSE[of_rank[:, None] - left].transpose(0, 2, 1)
        suited = np.concatenate([others, others * left[:, None, :]], axis=1)
        suited[JOKER_SYMBOL] = plain[JOKER_SYMBOL]

        moved, size = _hands_left(self._flushes, suited), len(self.fronts)
        weights = totals(self._plain, _hands_left(self._patterns, plain), size)
        return np.asarray(
            weights + totals(self._moved_to, moved, size) - totals(self._moved_from, moved, size)
        )


_dealer_hands = lru_cache(maxsize=8)(_DealerHands)


def _hands_left(blocks: list[tuple[Array, Array]], ways: Array) -> Array:
    """How many hands of each class are left, summed over the suits of `ways`."""
    product = np.ones((len(blocks[0][1]), ways.shape[2]), dtype=np.int16)
    for symbols, (states, index) in zip(_BLOCKS, blocks, strict=True):
        factors = ways[np.array(symbols)[:, None], states].prod(axis=0).astype(np.int16)
        product *= factors.take(index, axis=0)
    return np.asarray(sum(product.T.astype(np.int64)))


@cache
def _block_states() -> list[tuple[Array, Array]]:
    """For each block of ranks: the distinct states of its ranks, and the index of each class's state."""
    classes = hand_classes()
    states = group_states(classes.cards, classes.in_flush)
    # The states of a class are the digits of one number, in base _STATES, with a place for each symbol.
    places = _STATES ** np.arange(SYMBOLS, dtype=np.int64)
    digits = sum(state * places.take(card // 4) for state, card in zip(states, classes.cards, strict=True))
    found = []
    for block in _BLOCKS:
        keys = digits // places[block.start] % places[len(block)]
        seen = np.bincount(keys) > 0
        distinct = np.flatnonzero(seen) // places[: len(block), None] % _STATES
        found.append((distinct, (np.cumsum(seen) - 1)[keys]))
    return found
