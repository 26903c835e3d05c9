"""Void hands and misdeals. They are a normal outcome: the bets go back, and nothing else is checked."""

from __future__ import annotations

import numpy as np

from ..engine.hands import Array
from ..engine.settlement.outcomes import PUSH
from ..logs.columns import UNSURE
from ..logs.dealt import UNKNOWN, VOID
from ..logs.values import is_void_outcome, mentions_void
from .batches import Batch


def set_aside_voids(batch: Batch) -> None:
    """Mark the void hands.

    The word may stand for the outcome, or in place of cards or money. In the notes, or in another row of the
    round, it counts only if nothing shows that the hand was won or lost.
    """
    said = batch.outcome == VOID
    for row, cells in batch.bad_cells.items():
        said[row] |= any(is_void_outcome(batch.block.cell(bad.column, row)) for bad in cells)
    noted = batch.dealt.values("notes", mentions_void) == 1
    if not (said.any() or noted.any()):
        return
    bets_back = _bets_went_back(batch)
    undecided = bets_back & (batch.outcome == UNKNOWN)
    said |= noted & bets_back & np.isin(batch.outcome, (UNKNOWN, PUSH))
    whole = batch.in_any_row(said) & ~batch.in_any_row(~(said | undecided))
    batch.void = said | whole[batch.round]
    batch.void[list(batch.dealt.broken)] = False
    batch.void_with_money = batch.void & ~bets_back
    batch.outcome = np.where(batch.outcome == VOID, UNKNOWN, batch.outcome)
    for row in np.flatnonzero(batch.void).tolist():
        batch.bad_cells.pop(row, None)


def _bets_went_back(batch: Batch) -> Array:
    """Whether each row's money is what a void leaves: the bets returned, and nothing won or lost."""
    back = batch.commission <= 0
    bet = batch.bet.clip(0)
    all_bets = sum((bets.clip(0) for bets, _ in batch.side_bets.values()), bet)
    for name, paid in batch.amounts.items():
        is_the_stake = (paid == bet) | (paid == all_bets)
        if name.startswith(UNSURE):
            back &= (paid == UNKNOWN) | (paid == 0) | is_the_stake
        else:
            back &= (paid == UNKNOWN) | (is_the_stake if name == "returned" else paid == 0)
    for bets, paid in batch.side_bets.values():
        back &= (paid == UNKNOWN) | (paid == bets.clip(0))
    for envy in batch.envy.values():
        back &= envy <= 0
    return np.asarray(back)
