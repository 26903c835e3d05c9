"""Find the dealer's faults in a batch: screen it by column, then look closely at the suspect rounds."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..engine.game import Game
from ..engine.hands import Array
from ..engine.splits import SetHand
from .batches import HOUSE, Batch
from .checks import RoundCheck
from .expected import Due, suspect_rounds
from .findings import Fault
from .pay_columns import PayColumns
from .side_checks import side_faults


class Examined(NamedTuple):
    """`faults` is by round. `returned` is by row, as the log has it."""

    faults: dict[int, list[Fault]]
    due: Due
    returned: Array


@dataclass(frozen=True)
class Examiner:
    """With `every_round`, nothing is screened out. That is slow, and must find the same."""

    games: Sequence[Game]
    pay_columns: PayColumns
    meters: Collection[str] = ()
    every_round: bool = False

    def examine(self, batch: Batch, amounts: dict[str, Array], versions: Array) -> Examined:
        """`versions` has the index of each round's game."""
        due = Due(batch, self.games, versions)
        returned = self.pay_columns.returned(batch, due, amounts)
        numbers = (
            np.unique(batch.round[batch.playable])
            if self.every_round
            else suspect_rounds(batch, due, returned)
        )
        right, faults = self._right_splits(batch, due, versions), {}
        for number in numbers.tolist():
            game = self.games[versions[number]]
            check = RoundCheck(game, batch, due, returned, number)
            found = check.faults(right.get(number, {})) + side_faults(
                game, batch, due, check.rows, self.meters
            )
            if found:
                faults[number] = found
        return Examined(faults, due, returned)

    def _right_splits(self, batch: Batch, due: Due, versions: Array) -> dict[int, dict[int, SetHand]]:
        """By round, as `RoundCheck.faults` takes them. The interpreter sets them all in one go."""
        dealers, bankers = np.flatnonzero(due.dealer_misset), np.flatnonzero(due.banker_misset & batch.banks)
        hands = {(int(batch.round[row]), HOUSE): batch.dealt.dealer[:, row].tolist() for row in dealers}
        hands |= {(int(batch.round[row]), int(row)): batch.dealt.player[:, row].tolist() for row in bankers}
        right: dict[int, dict[int, SetHand]] = {}
        for version, game in enumerate(self.games):
            keys = [key for key in hands if versions[key[0]] == version]
            splits = game.set_all([hands[key] for key in keys]) if keys else []
            for (number, whose), split in zip(keys, splits, strict=True):
                right.setdefault(number, {})[whose] = split
        return right
