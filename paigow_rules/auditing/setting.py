"""Check how the dealer set, in rows that have the dealer's hand and nothing else."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from ..engine.game import Game
from ..engine.hands import Array
from ..engine.settlement.outcomes import SetHands
from ..wording.writer import words_for_hand
from .batches import Batch
from .checks import misset_words
from .findings import Fault


def misset_rows(games: Sequence[Game], batch: Batch, versions: Array) -> list[int]:
    """The rows with the dealer's hand alone in which it breaks the house way."""
    of_rows, wrong = versions[batch.round], []
    for version in np.unique(of_rows[batch.setting_only]).tolist():
        game, rows = games[version], np.flatnonzero(batch.setting_only & (of_rows == version))
        dealt = batch.dealer[:, rows]
        wrong += rows[~SetHands.of(game, dealt).follow_the_way(game, game.decide_many(dealt))].tolist()
    return wrong


def setting_faults(games: Sequence[Game], batch: Batch, versions: Array) -> dict[int, list[Fault]]:
    """The mis-set hands, by round. What one cost is not known, since no player's hand is."""
    faults: dict[int, list[Fault]] = {}
    for version, group in groupby(
        misset_rows(games, batch, versions), lambda row: versions[batch.round[row]]
    ):
        game, rows = games[version], list(group)
        hands = batch.dealer[:, rows].T.tolist()
        for row, cards, right in zip(rows, hands, game.set_all(hands), strict=True):
            as_set = game.as_set(cards[:2], cards[2:])
            fault = Fault(
                row,
                "dealer-foul" if as_set.is_foul else "house-way",
                misset_words(game, "dealer", as_set, right),
                None,
                game.rules[right.rule],
                rule_words=words_for_hand(game, cards),
            )
            faults.setdefault(int(batch.round[row]), [fault])
    return faults
