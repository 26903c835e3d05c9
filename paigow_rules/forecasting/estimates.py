"""A simulation runs in batches, each forecast on its own. Their spread gives a figure its interval."""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev
from typing import Generic, NamedTuple, TypeVar

import numpy as np

BATCHES = 10
_T_95 = 2.262
"""Student's t, for that many."""


_Number = TypeVar("_Number")


class Estimate(NamedTuple, Generic[_Number]):
    """A figure with its 95% interval, which is None if nothing was simulated."""

    value: _Number
    interval: tuple[_Number, _Number] | None


def estimate(values: Sequence[float], floor: float = -np.inf, roof: float = np.inf) -> Estimate[float]:
    if len(values) == 1:
        return Estimate(values[0], None)
    mean, margin = fmean(values), _T_95 * stdev(values) / sqrt(len(values))
    return Estimate(mean, (max(mean - margin, floor), min(mean + margin, roof)))
