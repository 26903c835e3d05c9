"""Make a block of whole rounds ready to be checked, by setting aside all that can't be."""

from __future__ import annotations

from collections.abc import Iterable

from .batches import Batch
from .log_faults import set_aside_unplayable
from .pay_columns import note_pay_without_a_bet, read_amounts
from .rounds.join_rows import WholeRounds
from .voids import set_aside_voids


def prepared(rounds: WholeRounds, side_bets: Iterable[str], *, every_round: bool = False) -> Batch:
    batch = Batch(rounds.dealt, rounds.times, side_bets)
    batch.is_unsure = rounds.unsure[batch.first]
    batch.has_every_seat[batch.round[rounds.unsure | rounds.may_lack_a_seat]] = False
    batch.amounts = read_amounts(batch)
    set_aside_voids(batch, batch.amounts)
    set_aside_unplayable(batch, every_round=every_round)
    note_pay_without_a_bet(batch)
    return batch
