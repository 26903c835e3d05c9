"""The record that the kernels count with: some hands of one class, and how they are set.

An entry's *key* is one integer, so that sorting by it puts entries in order of back. From the top it holds:

back    The strength of the back.
front   The place of the front among the FRONT_PLACES, from the lowest.
groups  A *state* for each symbol, from the joker down: WITH_FLUSH_CARD if the hand has that rank in its
        flush suit, plus the number of its other cards of the rank.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ...engine.hands import SYMBOLS, Array

FRONT_PLACES = 91
WITH_FLUSH_CARD = 5
STATE_BITS = 3
STATES = 1 << STATE_BITS
FRONT_SHIFT = SYMBOLS * STATE_BITS
FRONT_BITS = 7
BACK_SHIFT = FRONT_SHIFT + FRONT_BITS

PAIRED = np.dtype([("key", np.int64), ("player", np.int32), ("dealer", np.int32)])
"""An entry with a weight for each side. Two ways set most hands alike, so one list serves both."""


class Entries(NamedTuple):
    """Keys in order, and how many hands each stands for. A correction's weight may be negative."""

    keys: Array
    weights: Array


def groups_of(cards: Array, in_flush: Array | bool) -> Array:
    """The groups of each hand, as a key has them."""
    states = np.broadcast_to(np.where(in_flush, WITH_FLUSH_CARD, 1), cards.shape)
    return np.asarray(sum(s << (card >> 2) * STATE_BITS for s, card in zip(states, cards, strict=True)))


def without_suits(keys: Array) -> Array:
    """The keys of some flushes, with each card of the flush suit as one more of its rank."""
    return np.asarray(keys & ~sum(WITH_FLUSH_CARD - 1 << symbol * STATE_BITS for symbol in range(SYMBOLS)))


def keys_of(back: Array, front: Array, groups: Array) -> Array:
    return np.asarray((back.astype(np.int64) << FRONT_BITS | front) << FRONT_SHIFT | groups)


def joined(keys: Array, weights: Array) -> Entries:
    """Put entries in order, and join those that have one key."""
    order = np.argsort(keys)
    keys, weights = keys.take(order), weights.take(order)
    del order
    starts = np.flatnonzero(np.append(True, keys[1:] != keys[:-1])[: len(keys)])
    totals = np.add.reduceat(weights, starts, dtype=np.int32)
    return Entries(keys.take(starts)[totals != 0], totals[totals != 0])


def paired(player: Entries, dealer: Entries) -> Array:
    """Both sides in one list. A key that both have stands twice, until the kernel joins it."""
    entries = np.zeros(len(player.keys) + len(dealer.keys), dtype=PAIRED)
    entries["key"] = np.concatenate([player.keys, dealer.keys])
    entries["player"][: len(player.keys)] = player.weights
    entries["dealer"][len(player.keys) :] = dealer.weights
    return entries.take(np.argsort(entries["key"], kind="stable"))
