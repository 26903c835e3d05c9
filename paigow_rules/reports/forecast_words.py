"""The sentences and tables of a forecast, which the terminal and the page both show."""

from __future__ import annotations

from decimal import Decimal
from typing import TYPE_CHECKING

from ..money import dollars
from ..problems import counted
from .figures import percent, player_words

if TYPE_CHECKING:
    from ..forecasting.estimates import Estimate
    from ..forecasting.forecast import Forecast

_SMALLEST_SHOWN = 0.0001


def whole_dollars(amount: Decimal) -> str:
    """Simulated amounts are not good to the cent."""
    return dollars(amount if abs(amount) < 100 else amount.to_integral_value()).removesuffix(".00")


def chance(value: float) -> str:
    if value < _SMALLEST_SHOWN:
        return "under 0.01%"
    return "over 99.99%" if value > 1 - _SMALLEST_SHOWN else f"{value:.2%}"


def setting(forecast: Forecast) -> str:
    plan = forecast.plan
    return (
        f"{counted(plan.seats, 'seat')}, {counted(plan.rounds_an_hour, 'round')} an hour, "
        f"{counted(plan.shift_hours, 'hour')} a shift and {counted(plan.shifts_a_month, 'shift')} a month. "
        f"Each player {player_words(forecast.player)}, and the house banks every round."
    )


def method(forecast: Forecast) -> str:
    rounds = f"{forecast.simulated_rounds:,} simulated rounds, with the seed {forecast.plan.seed}"
    if not forecast.periods[0].losing.interval:
        return (
            "The table's figures come from exact counts. A banker's edge that has a range comes from "
            f"{rounds}."
        )
    return (
        f"Edges and expected wins are exact. The spread and the chances come from {rounds}; the ranges in "
        "brackets are 95% intervals. Lines too rare to simulate are added at their exact rates, as if they "
        "fell "
        "independently of the other bets, and meters stand still."
    )


def period_rows(forecast: Forecast) -> list[list[str]]:
    periods = forecast.periods
    deviations = [
        whole_dollars(p.deviation)
        + (f" ({' to '.join(map(whole_dollars, p.deviation_interval))})" if p.deviation_interval else "")
        for p in periods
    ]
    rows = {
        "": [f"A {period.name}" for period in periods],
        "Rounds": [f"{period.rounds:,}" for period in periods],
        "Wagered": [dollars(period.wagered) for period in periods],
        "Expected win": [dollars(period.expected) for period in periods],
        "Standard deviation": deviations,
        "Chance of a loss": [_losing(period.losing) for period in periods],
    }
    for share in periods[0].percentiles:
        side = "Half are below" if share == 50 else f"1 in {100 // min(share, 100 - share)} is "
        label = side + ("" if share == 50 else "below" if share < 50 else "above")
        rows[label] = [whole_dollars(period.percentiles[share]) for period in periods]
    return [[label, *cells] for label, cells in rows.items()]


def _losing(estimate: Estimate) -> str:
    ends = list(dict.fromkeys(map(chance, estimate.interval or ())))
    return chance(estimate.value) + (f" ({' to '.join(ends)})" if len(ends) > 1 else "")


def bet_rows(forecast: Forecast) -> list[list[str]]:
    return [
        ["Bet", "Amount", "Share of hands", "House edge", "A player's loss an hour", "Win a month"],
        *(
            [
                *(bet.wager, dollars(bet.bet), f"{float(bet.share):.1%}", percent(bet.house_edge)),
                *(dollars(bet.hourly_loss), dollars(bet.a_month)),
            ]
            for bet in forecast.bets
        ),
    ]


BETS_NOTE = (
    "Edges have commission rounded at each bet, and envy at this number of seats. "
    "The loss an hour, for comps, is that of a player who makes the bet in every round."
)


def banker_note(forecast: Forecast) -> str:
    return (
        "The banker's average loss as a share of all bets against the bank, when the dealer and each other "
        "seat "
        f"bet {dollars(forecast.bank_bet)}. Below zero, the banker has the advantage."
    )


def banker_rows(forecast: Forecast) -> list[list[str]]:
    rows = [["Seats, with the banker's", "Edge against the banker", "95% interval"]]
    for banker in forecast.bankers:
        value, interval = banker.edge
        rows.append([str(banker.seats), percent(value), " to ".join(map(percent, interval or ())) or "exact"])
    return rows
