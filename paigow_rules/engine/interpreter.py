"""The one interpreter: it applies a house way to an array of hands. One hand is an array of one."""

from __future__ import annotations

from collections.abc import Callable, Sized
from dataclasses import dataclass, fields
from typing import TypeVar

import numpy as np

from .conditions import Facts
from .hands import EVERY_SPLIT, Array, pack, unpack
from .house_way import HouseWay
from .ranking import Ranking

NONE = -1

_LARGEST_BATCH = 1 << 15
_BATCH_BYTES = 1 << 26
_THREADS = 2

_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Decisions:
    """One entry a hand. `rule` is NONE where no rule matches; `split` is NONE where none is played."""

    rule: Array
    split: Array
    front: Array
    back: Array
    right: Array
    """A bit for each split that is worth the same as the chosen one."""
    better: Array
    """A bit for each legal split that is no worse in either hand, and better in one."""
    best: Array
    """The strength of the best five cards."""


def decide(ranking: Ranking, way: HouseWay, cards: Array) -> Decisions:
    """Set arranged hands by the house way."""
    parts = in_batches(ranking, way.conditions, cards, lambda facts, _: decide_facts(facts, way))
    return Decisions(*(np.concatenate([getattr(part, f.name) for part in parts]) for f in fields(Decisions)))


def in_batches(
    ranking: Ranking, conditions: Sized, cards: Array, work: Callable[[Facts, slice], _Result]
) -> list[_Result]:
    """Work on hands in batches small enough that the answers to all the conditions fit in memory.

    All but the last are a multiple of 64 hands, so their answers can be packed into bits and joined.
    """
    size = max(64, min(_LARGEST_BATCH, _BATCH_BYTES // (4 * len(conditions) + 1) // 64 * 64))
    batches = [slice(start, start + size) for start in range(0, max(cards.shape[1], 1), size)]

    def run(batch: slice) -> _Result:
        return work(Facts(ranking, cards[:, batch]), batch)

    if len(batches) == 1:
        return [run(batches[0])]
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(_THREADS) as pool:
        return list(pool.map(run, batches))


def decide_facts(facts: Facts, way: HouseWay) -> Decisions:
    count = facts.cards.shape[1]
    deciding = np.full(count, NONE, dtype=np.int16)
    allowed = np.zeros(count, dtype=np.uint32)
    undecided = np.full(count, EVERY_SPLIT)
    for index, rule in enumerate(way.rules):
        matched = facts.holds(rule.when) & undecided
        if matched.any():
            deciding[matched != 0] = index
            allowed |= facts.holds(rule.play) & matched
            undecided ^= matched
            if not undecided.any():
                break
    allowed &= facts.legal

    # The best front, then the best back, or the other way round; then the first such split.
    prefer_back = np.array([*(rule.clause.prefer_back for rule in way.rules), False])[deciding]
    first, second = facts.fronts, facts.backs
    if prefer_back.any():
        first, second = np.where(prefer_back, second, first), np.where(prefer_back, first, second)
    fits = unpack(allowed)
    for strengths in (first, second):
        fits &= strengths == (strengths * fits).max(axis=0)
    best, played = pack(fits), allowed != 0
    split = np.bitwise_count((best & -best) - 1) * played
    chosen = split.astype(np.intp) * count + np.arange(count)
    front, back = facts.fronts.take(chosen), facts.backs.take(chosen)

    right = pack((facts.fronts == front) & (facts.backs == back))
    better = pack((facts.fronts >= front) & (facts.backs >= back)) & facts.legal & ~right
    split = np.where(played, split.astype(np.int8), np.int8(NONE))
    return Decisions(deciding, split, front, back, right * played, better * played, facts.best)
