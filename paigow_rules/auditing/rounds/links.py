"""Decide which runs of rows are one round.

They are if they share the table, the dealer's cards, and the time or the round's number. They also are if
they share the table, the number, the time and the dealer, and then they disagree about the cards.

With less to go by, the same seven cards for the dealer are still strong evidence, unless something tells the
rows apart. Where the evidence is neither strong nor absent, the rounds are called unsure.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import comb, sqrt

import numpy as np

from ...engine.hands import Array
from ...logs.dealt import UNKNOWN
from .marks import DAY, LONGEST_ROUND, Marks, key_of, repeats

Pairs = tuple[Array, Array]

_SURELY_ONE, _LIKELY_ONE = 59, 120
"""The most seconds between two seats' rows."""
_FEW_ROWS = 2000
"""In a log of this size, it is about 1 in 100 that the dealer has the same seven cards twice."""
_CARDS_KEPT_IN_A_SLIP = 5
_SEATS_APART = (1, 2, 3)


def cards_and_time(marks: Marks) -> Array:
    return key_of(marks.cards, marks.clock, marks.table, where=(marks.cards != 0) & marks.has_time)


def _cards_and_number(marks: Marks) -> Array:
    return key_of(marks.cards, marks.number, marks.table, where=(marks.cards != 0) & marks.numbered)


def number_and_time(marks: Marks) -> Array:
    has_both = marks.numbered & marks.has_time & marks.has_day
    return key_of(marks.number, marks.clock, marks.table, marks.dealer, marks.sheet, where=has_both)


SURE_KEYS = (cards_and_time, _cards_and_number, number_and_time)
"""Runs that share any one of these are one round."""


def rounds_of(marks: Marks, rows_in_the_log: int) -> tuple[Array, Array]:
    """By run: the first run of its round, and whether it is unsure which rows that round has."""
    if marks.cards.all() and not len(repeats([marks.cards, marks.place])):
        # Every link needs one of these in common. In most logs no two runs have either.
        return np.arange(len(marks.rows)), np.zeros(len(marks.rows), dtype=bool)
    links = [*(_of_one_deal(marks, sharing(key(marks))) for key in SURE_KEYS), *_miscopied(marks)]
    first = connected(len(marks.rows), links)
    first = connected(len(first), [_without_cards(marks, first)], first)

    leaders = np.flatnonzero((first == np.arange(len(first))) & (marks.cards != 0) & ~marks.is_alone)
    whole = marks._replace(players=_all_of(marks.players, first))
    a, b = (leaders[side] for side in same_cards(whole.take(leaders)))
    kin = Kinship(whole.take(a), whole.take(b))
    is_close = (abs(b - a) <= marks.rows[a]) | (rows_in_the_log < _FEW_ROWS)
    sure = kin.likely & np.where(kin.timed, kin.gap <= _SURELY_ONE, is_close)
    joins = sure | (kin.likely & (kin.timed | beyond_chance(int(kin.likely.sum()), len(first))))
    joined = connected(len(first), [(a[joins], b[joins])], first)

    # Neighbours in a chain may each fit, while its ends have a card in common.
    cards = np.bincount(joined[leaders], np.bitwise_count(whole.players[leaders]), len(first))
    clashes = (cards > np.bitwise_count(_all_of(marks.players, joined)))[joined]
    first = np.where(clashes, first, joined)
    doubts = kin.possible & (~sure | clashes[a])
    return first, np.isin(first, first[np.concatenate([a[doubts], b[doubts]])])


class Kinship:
    """Whether pairs of runs with the same dealer's cards are `possible`, or `likely`, to be one round."""

    def __init__(self, a: Marks, b: Marks) -> None:
        self.timed = a.has_time & b.has_time
        self.gap = np.where(self.timed, abs(a.clock - b.clock), 0)
        same_day = (a.clock == UNKNOWN) | (b.clock == UNKNOWN) | (a.clock // DAY == b.clock // DAY)
        alike = (
            _agree(a.table, b.table)
            & _agree(a.dealer, b.dealer)
            & ((a.seat != b.seat) | (a.seat == UNKNOWN))
            & np.where(self.timed, self.gap <= LONGEST_ROUND, same_day)
        )
        one_deck, numbered = (a.players & b.players) == 0, a.numbered & b.numbered
        # Some logs number each seat's hand, and not the round.
        at_once = self.timed & (self.gap <= _SURELY_ONE)
        self.likely = alike & one_deck & np.where(numbered, at_once, self.gap <= _LIKELY_ONE)
        self.possible = alike & (~numbered | (one_deck & (at_once | ~self.timed)))


def same_cards(marks: Marks) -> Pairs:
    """Each run with the next in time that has the same dealer's cards."""
    order = np.lexsort((marks.clock, marks.cards))
    same = marks.cards[order[1:]] == marks.cards[order[:-1]]
    return order[:-1][same], order[1:][same]


def beyond_chance(pairs: int, runs: int) -> bool:
    """Whether far more pairs of runs have the same dealer's cards than separate deals would give."""
    expected = comb(runs, 2) / comb(53, 7)
    return pairs > expected + 10 * sqrt(expected)


def sharing(keys: Array, apart: int = 1) -> Pairs:
    """Each run with the next that has the same key, or with the one that is further `apart`."""
    runs = np.flatnonzero(keys)
    runs = runs[np.argsort(keys[runs], kind="stable")]
    same = keys[runs[apart:]] == keys[runs[:-apart]]
    return runs[:-apart][same], runs[apart:][same]


def connected(size: int, links: Iterable[Pairs], first: Array | None = None) -> Array:
    """For each run, the first that a chain of links leads to. `first` has what earlier links gave."""
    a, b = map(np.concatenate, zip(*links, strict=True))
    first = np.arange(size) if first is None else first.copy()
    while (first[a] != first[b]).any():
        np.minimum.at(first, np.maximum(first[a], first[b]), np.minimum(first[a], first[b]))
        while (first[first] != first).any():
            first = first[first]
    return first


def _of_one_deal(marks: Marks, pairs: Pairs) -> Pairs:
    """The pairs, less those that have two numbers and can't be two seats, having a card in common."""
    a, b = pairs
    two_numbers = ~_agree(marks.number[a], marks.number[b])
    apart = two_numbers & (((marks.players[a] & marks.players[b]) != 0) | marks.is_alone[a])
    return a[~apart], b[~apart]


def _miscopied(marks: Marks) -> Iterator[Pairs]:
    """Runs at one place whose dealer's cards differ by a slip of the pen. That is a fault of the log."""
    for apart in _SEATS_APART:
        a, b = sharing(marks.place * ~marks.is_alone, apart)
        if not len(a):
            return
        alike = np.bitwise_count(marks.cards[a] & marks.cards[b]) >= _CARDS_KEPT_IN_A_SLIP
        alike &= (marks.players[a] & marks.players[b]) == 0
        yield a[alike], b[alike]


def _without_cards(marks: Marks, first: Array) -> Pairs:
    """Each run that lacks the dealer's cards, with the only round that has its number, or else its time."""
    keys, has_key = np.where(marks.numbered, marks.number, marks.clock), marks.numbered | marks.has_time
    lacking = np.flatnonzero(has_key & (marks.cards == 0))
    by_key: dict[int, list[int]] = defaultdict(list)
    for run in np.flatnonzero((marks.cards != 0) & np.isin(keys, keys[lacking])).tolist():
        by_key[keys[run]].append(run)
    days = np.where(marks.clock == UNKNOWN, UNKNOWN, marks.clock // DAY)
    links = []
    for run in lacking.tolist():
        others = np.array(by_key[keys[run]], dtype=int)
        fits = _agree(marks.table[others], marks.table[run]) & _agree(days[others], days[run])
        fits &= _agree(marks.dealer[others], marks.dealer[run])
        if len(rounds := set(first[others[fits]].tolist())) == 1:
            links.append((run, rounds.pop()))
    a, b = np.array(links, dtype=int).reshape(-1, 2).T
    return a, b


def _agree(a: Array, b: Array) -> Array:
    return np.asarray((a == b) | (a == UNKNOWN) | (b == UNKNOWN))


def _all_of(cards: Array, first: Array) -> Array:
    """At the first run of each round: the cards of all its runs."""
    found = np.zeros_like(cards)
    np.bitwise_or.at(found, first, cards)
    return found
