"""A simulation runs in batches, each forecast on its own. Their spread gives a figure its interval."""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

import numpy as np

BATCHES = 10
_T_95 = 2.262
"""Student's t, for that many."""


class Estimate(NamedTuple):
    """With its 95% interval, which is None if nothing was simulated."""

    value: float
    interval: tuple[float, float] | None


def estimate(values: Sequence[float], floor: float = -np.inf, roof: float = np.inf) -> Estimate:
    if len(values) == 1:
        return Estimate(values[0], None)
    mean, margin = fmean(values), _T_95 * stdev(values) / sqrt(len(values))
    return Estimate(mean, (max(mean - margin, floor), min(mean + margin, roof)))
