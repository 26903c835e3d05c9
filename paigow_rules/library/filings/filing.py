"""Work out all that a filing states: the proof, the odds, the change and the test hands."""

from __future__ import annotations

from dataclasses import dataclass

from ...counting.odds import Odds
from ...counting.pairs.deals import Progress, part_of
from ...problems import Problem
from ...proof.lab_hands import LabHand, lab_hands
from ...ruleset.history import History
from ...ruleset.loading import LoadedRuleset
from ...ruleset.tampering import TAMPERING
from ..changes import Change, find_change
from ..odds import Edges, count_edges, count_odds
from ..validation import proof_of, require_valid
from .basis import Basis, load_basis


@dataclass(frozen=True)
class Filing:
    """All that a filing states. `faults` say why its history fails, and `warnings` are the proof's."""

    basis: Basis
    ruleset: LoadedRuleset
    history: History
    faults: tuple[Problem, ...]
    warnings: tuple[Problem, ...]
    odds: Odds
    edges: Edges
    change: Change | None
    hands: list[LabHand]


def work_out(basis: Basis, progress: Progress | None = None) -> Filing:
    """This takes seconds. Rules that are not proved are refused."""
    ruleset, previous, history = load_basis(basis)
    odds = count_odds(require_valid(ruleset), progress=part_of(progress, 0, 3))
    change = find_change(previous, ruleset).priced(progress=part_of(progress, 1, 3)) if previous else None
    hands = lab_hands(ruleset.game, part_of(progress, 2, 3))
    faults = tuple(doubt for doubt in ruleset.doubts if doubt.code in TAMPERING)
    warnings = tuple(problem for problem in proof_of(ruleset, ruleset.doubts) if problem not in faults)
    return Filing(basis, ruleset, history, faults, warnings, odds, count_edges(ruleset), change, hands)
