"""Find the dealer's faults in a batch: screen it by column, then look closely at the suspect rounds."""

from __future__ import annotations

from collections.abc import Collection, Sequence

import numpy as np

from ..engine.game import Game
from ..engine.hands import Array
from ..engine.settlement.ledger import HOUSE
from ..logs.dealt import UNKNOWN
from .checks import RoundCheck, Steps
from .findings import Fault
from .side_checks import side_faults


def find_faults(
    games: Sequence[Game], steps: Steps, versions: Array, meters: Collection[str], *, every_round: bool
) -> dict[int, list[Fault]]:
    """The faults of each round that has any. `versions` has the index of each round's game.

    With `every_round`, none is screened out. That is slow, and must find the same.
    """
    played, faults = steps.played, {}
    suspect = played.playable & (_suspect_rows(steps) | every_round)
    for number in np.unique(played.round[suspect]).tolist():
        game = games[versions[number]]
        check = RoundCheck(game, steps, number)
        if found := check.faults() + side_faults(game, played, steps.due, check.rows, meters):
            faults[number] = found
    return faults


def _suspect_rows(steps: Steps) -> Array:
    played = steps.played
    needs_a_look = steps.due.foul | (played.banker != HOUSE) | played.is_unsure[played.round]
    return np.asarray(needs_a_look | disagreeing_rows(steps))


def disagreeing_rows(steps: Steps) -> Array:
    """The rows whose bets, splits, outcome or money are not what the rules allow or give."""
    played, due = steps.played, steps.due
    wrong = due.off_limits | np.isin(played.round, list(due.right_splits))
    pairs = [
        (played.outcome, due.main.outcome),
        (steps.returned, due.main.returned),
        (played.commission, due.main.commission),
        (np.where(played.bet == UNKNOWN, UNKNOWN, played.fee), due.main.fee),
    ]
    pairs += [(paid, due.side_bets[name].returned) for name, (_, paid) in played.side_bets.items()]
    for logged, expected in pairs:
        wrong |= (logged != UNKNOWN) & (logged != expected)
    return np.asarray(wrong)
