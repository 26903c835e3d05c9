"""Put a pay table's lines in order of merit, and list the round pays that each may take."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from ..engine.side_bet import FixedSum, MeterShare, Multiple, Pay, SideBet
from ..problems import PaigowError, quote

_LEADS = (10, 15, 20, 25, 30, 40, 50, 60, 70, 75, 80, 90)
ROUND = (*range(1, 10), 12, *(lead * 10**zeros for zeros in range(5) for lead in _LEADS), 1_000_000)
LESS_ROUND = (*range(1, 10), *(lead * 10**zeros for zeros in range(5) for lead in range(10, 100)), 1_000_000)
"""For a line that comes up so often that the round pays are too far apart."""


@dataclass(frozen=True)
class Rung:
    """The line `at` an index, and the `pays` that it may take, in rising order of their `worths`."""

    at: int
    pays: tuple[Pay, ...]
    worths: tuple[int, ...]


Ladder = list[Rung]
"""The lines of one group, from the worst hand up. None may be worth less than the one before."""


def worth(side_bet: SideBet, pay: Pay) -> int:
    """What a pay gives back on the minimum bet, before any cap."""
    bet = side_bet.limits.minimum
    return side_bet.prize(pay, bet) + (bet if isinstance(pay, Multiple) and pay.with_stake else 0)


def best_first(side_bet: SideBet, chances: Sequence[Fraction]) -> list[list[int]]:
    """Each group's lines as they are listed, but a line rises above those that are commoner and pay less."""
    worths, orders = [worth(side_bet, line.pays) for line in side_bet.lines], []
    for group in side_bet.groups:
        order: list[int] = []
        for at in group:
            place = len(order)
            while place and chances[at] < chances[order[place - 1]] and worths[at] > worths[order[place - 1]]:
                place -= 1
            order.insert(place, at)
        orders.append(order)
    return orders


def is_fixed(pay: Pay) -> bool:
    """A push and a share of a meter have no number to change."""
    return isinstance(pay, MeterShare) or (isinstance(pay, Multiple) and not pay.times)


def is_within(side_bet: SideBet, pay: Pay, top: Pay | None) -> bool:
    """A top prize in dollars bounds what the maximum bet wins. A multiple bounds what the minimum does."""
    bet = side_bet.limits.maximum if isinstance(top, FixedSum) else side_bet.limits.minimum
    prize = side_bet.prize(pay, bet)
    if isinstance(top, FixedSum) and side_bet.cap:
        prize = min(prize, side_bet.cap)
    return top is None or isinstance(pay, MeterShare) or prize <= side_bet.prize(top, bet)


def rung(
    side_bet: SideBet, at: int, held: Mapping[int, Pay], top: Pay | None, numbers: Sequence[int]
) -> Rung:
    """A line that is not `held` keeps its kind of pay, and may also keep the pay that it has."""
    line = side_bet.lines[at]
    pays = [held[at]] if at in held else [line.pays, *_of_its_kind(side_bet, line.pays, numbers)]
    worths = {pay: worth(side_bet, pay) for pay in pays if is_within(side_bet, pay, top)}
    if not worths:
        cause = f"is held at {held[at]}" if at in held else "has no pay so small"
        raise PaigowError("no-design", f"The top prize is {top}, and {quote(line.name)} {cause}.")
    rising = sorted(worths, key=worths.__getitem__)
    return Rung(at, tuple(rising), tuple(worths[pay] for pay in rising))


def _of_its_kind(side_bet: SideBet, model: Pay, numbers: Sequence[int]) -> Iterator[Pay]:
    """Each wins something on top of the minimum bet."""
    for number in numbers:
        pay = (
            replace(model, times=Fraction(number)) if isinstance(model, Multiple) else FixedSum(100 * number)
        )
        if worth(side_bet, pay) > side_bet.limits.minimum:
            yield pay


def trimmed(side_bet: SideBet, ladder: Ladder) -> Ladder:
    """The same without the pays that the rungs above and below rule out."""
    rungs = list(ladder)
    for place in range(1, len(ladder)):
        below, own = rungs[place - 1], rungs[place]
        if own.worths[-1] < below.worths[0]:
            worse = max(ladder[:place], key=lambda other: other.worths[0])
            better, lower = (quote(side_bet.lines[each.at].name) for each in (own, worse))
            raise PaigowError(
                "no-design",
                f"A better hand may not pay less, but {better} can pay {own.pays[-1]} at most, and {lower} "
                f"pays {worse.pays[0]} at least. Hold fewer pays, or allow a higher top prize.",
            )
        rungs[place] = _between(own, below.worths[0], own.worths[-1])
    for place in reversed(range(len(rungs) - 1)):
        rungs[place] = _between(rungs[place], 0, rungs[place + 1].worths[-1])
    return rungs


def _between(own: Rung, least: int, most: int) -> Rung:
    kept = [at for at, value in enumerate(own.worths) if least <= value <= most]
    return Rung(own.at, own.pays[kept[0] : kept[-1] + 1], own.worths[kept[0] : kept[-1] + 1])
