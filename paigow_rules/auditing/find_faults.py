"""Find the dealer's faults in a batch: screen it by column, then look closely at the suspect rounds."""

from __future__ import annotations

from collections.abc import Collection
from itertools import groupby

import numpy as np

from ..engine.hands import Array
from ..engine.settlement.ledger import HOUSE
from ..logs.dealt import UNKNOWN
from .checks import RoundCheck, Steps
from .findings import Fault
from .side_checks import SideCheck


def find_faults(steps: Steps, meters: Collection[str], *, every_round: bool) -> dict[int, list[Fault]]:
    """The faults of each round that has any. Only the `meters` that are named have a known value.

    With `every_round`, none is screened out. That is slow, and must find the same.
    """
    batch, faults = steps.batch, {}
    checked = batch.playable | batch.setting_only
    needs_a_look = steps.due.foul | (batch.banker != HOUSE) | batch.is_unsure[batch.round] | every_round
    suspect = batch.in_any_row(checked & (needs_a_look | disagreeing_rows(steps)))[batch.round]
    for number, rows in groupby(np.flatnonzero(checked & suspect).tolist(), batch.round.item):
        check = RoundCheck(steps, number, list(rows))
        sides = [SideCheck(check, name, meters) for name in batch.side_bets]
        found = check.faults() + [fault for row in check.rows for side in sides for fault in side.faults(row)]
        if found:
            faults[number] = found
    return faults


def disagreeing_rows(steps: Steps) -> Array:
    """The rows whose bets, splits, outcome or money are not what the rules allow or give."""
    batch, due = steps.batch, steps.due
    wrong = due.off_limits | np.isin(batch.round, list(due.right_splits))
    pairs = [
        (batch.outcome, due.main.outcome),
        (steps.returned, due.main.returned),
        (batch.commission, due.main.commission),
        (np.where(batch.bet == UNKNOWN, UNKNOWN, batch.fee), due.main.fee),
    ]
    pairs += [(paid, due.side_bets[name].returned) for name, (_, paid) in batch.side_bets.items()]
    for logged, expected in pairs:
        wrong |= (logged != UNKNOWN) & (logged != expected)
    return np.asarray(wrong)
