"""Decks small enough to deal out in full."""

from functools import cache, cached_property
from itertools import combinations

import naive
import numpy as np

from paigow_rules.engine.classes import hand_classes
from paigow_rules.engine.hands import arrange


class SmallDeck:
    """Some ranks in all four suits, and the joker. `cards` is every hand, arranged; shape (7, hands)."""

    def __init__(self, ranks):
        deck = [at for at, card in enumerate(naive.DECK) if card[0] in ranks or card == "Jk"]
        self.cards, in_flush = arrange(np.array(list(combinations(deck, 7)), dtype=np.uint8).T.copy())
        self.masks = (np.int64(1) << self.cards.astype(np.int64)).sum(axis=0)
        self.classes = np.zeros(len(hand_classes().weight), dtype=bool)
        self.classes[hand_classes().of(self.cards, in_flush)] = True

    def deals(self):
        """One hand for all its renamings of suits: its index, their number, and the hands left to deal."""
        return ((at, times, left.astype(np.intp)) for at, times, left in self._deals)

    @cached_property
    def _deals(self):
        suits = np.stack([self.masks >> suit & int("0001" * 13, 2) for suit in range(4)], axis=1)
        shapes = np.column_stack([np.sort(suits, axis=1), self.masks >> 52])
        _, firsts, repeats = np.unique(shapes, axis=0, return_index=True, return_counts=True)
        left = (np.flatnonzero(self.masks & self.masks[at] == 0).astype(np.int32) for at in firsts)
        return list(zip(firsts, repeats, left, strict=True))


small_deck = cache(SmallDeck)
