"""A table's forecast: its expected win, and how far luck can move that."""

from __future__ import annotations

from decimal import Decimal

from ...engine.wager import MAIN
from ...forecasting.estimates import Estimate
from ...forecasting.forecast import Forecast, PeriodForecast
from ...language import ENGLISH
from ...money import dollars
from ...problems import counted
from ...ruleset.loading import LoadedRuleset
from ..blocks import Blocks, Column, Histogram, Paragraph, Report, Section, Table, Tiles
from ..figures import counted_split_words, percent, player_words
from .card_room import card_room_section
from .parts import footer

_SMALLEST_SHOWN = 0.0001


def forecast_report(ruleset: LoadedRuleset, forecast: Forecast) -> Report:
    title = ruleset.title
    return Report(
        _body(ruleset, forecast), title=title, kind="Pai Gow Poker forecast", name=f"{title}: forecast"
    )


def _body(ruleset: LoadedRuleset, forecast: Forecast) -> Blocks:
    tiles, periods = [], {"shift": forecast.shift, "month": forecast.month}
    for name, period in periods.items():
        tiles.append((_whole_dollars(period.expected), f"expected win a {name}"))
        if _can_lose(forecast):
            tiles.append((_chance(period.losing.value), f"chance of a losing {name}"))
    yield Paragraph(_setting(forecast))
    for side_bet in ruleset.game.side_bets.values():
        if side_bet.as_set and any(bet.wager == side_bet.id for bet in forecast.bets):
            yield Paragraph(
                f"Nobody sets for {side_bet.title}. Against players who do, it wins less than this."
            )
    yield Tiles(tiles)
    yield Paragraph(ENGLISH.paragraph([_method(forecast), counted_split_words(ruleset.game)]), "soft")
    spreads = Section("", map(_spread, periods, periods.values()), "pair")
    is_steady = not forecast.shift.deviation.value
    yield Section(
        "The table's win", [None if is_steady else spreads, _periods(forecast, is_steady=is_steady)]
    )
    yield Section("By bet", _bets(forecast), "whole")
    yield card_room_section(forecast.card_room)
    if forecast.bankers:
        yield Section("When a player banks", _bankers(forecast), "whole")
    yield footer(forecast.ruleset)


def _can_lose(forecast: Forecast) -> bool:
    """A house that never banks has money at risk on side bets alone."""
    return not forecast.card_room or any(bet.wager != MAIN for bet in forecast.bets)


def _spread(name: str, period: PeriodForecast) -> Histogram:
    low, high, tallest = period.bars[0].low, period.bars[-1].high, max(bar.chance for bar in period.bars)
    columns = []
    for bar in period.bars:
        words = f"{_whole_dollars(bar.low)} to {_whole_dollars(bar.high)}: {_chance(bar.chance)}"
        columns.append(Column(bar.chance / tallest, "loss" if bar.high <= 0 else "win", words))
    left, right = map(_chance, period.off_chart)
    return Histogram(
        f"A {name}",
        columns,
        float((period.expected - low) / (high - low)),
        (_whole_dollars(low), _whole_dollars(high)),
        f"The chance of each win in a {name}. The table below has its figures.",
        f"Red is a loss, and the line is the expected win. Not drawn: {left} to the left, and {right} to "
        "the right.",
    )


def _whole_dollars(amount: Decimal) -> str:
    """Simulated amounts are not good to the cent."""
    return dollars(amount if abs(amount) < 100 else amount.to_integral_value()).removesuffix(".00")


def _chance(value: float) -> str:
    if value < _SMALLEST_SHOWN:
        return "under 0.01%"
    return "over 99.99%" if value > 1 - _SMALLEST_SHOWN else f"{value:.2%}"


def _plays(forecast: Forecast) -> str:
    return player_words(forecast.player, opponent="player-dealer" if forecast.card_room else "dealer")


def _setting(forecast: Forecast) -> str:
    banks = "the house banks every round"
    if forecast.card_room:
        banks = "one seat is the player-dealer's. The house never banks the main bet"
    return (
        f"{counted(forecast.seats, 'seat')}, {counted(forecast.rounds_an_hour, 'round')} an hour, "
        f"{counted(forecast.shift_hours, 'hour')} a shift and {counted(forecast.shifts_a_month, 'shift')} "
        f"a month. Each player {_plays(forecast)}, and {banks}."
    )


def _method(forecast: Forecast) -> str:
    rounds = f"{forecast.simulated_rounds:,} simulated rounds, with the seed {forecast.seed}"
    if not forecast.shift.losing.interval:
        return (
            "The table's figures come from exact counts. A banker's edge that has a range comes from "
            f"{rounds}."
        )
    exact = "Edges and expected wins are exact"
    if forecast.month.simulated_part:
        exact = (
            "Expected wins are exact but for the part shown as simulated: a card room's commission, or what "
            "the table cap saves by being shared"
        )
    elif forecast.card_room:
        exact = "Expected wins are exact"
    if not _can_lose(forecast):
        is_steady = not forecast.shift.deviation.value
        spread = "Every round wins the same." if is_steady else f"The spread comes from {rounds}."
        return f"The house has nothing at risk, so it can't lose. {exact}. {spread}"
    return (
        f"{exact}. The spread and the chances come from {rounds}; the ranges in "
        "brackets are 95% intervals. Lines too rare to simulate are added at their exact rates, as if they "
        "fell independently of the other bets, and meters stand still."
    )


def _periods(forecast: Forecast, *, is_steady: bool) -> Table:
    """A win that is steady, as equal fees are, has no percentiles to show."""
    periods = forecast.shift, forecast.month
    rows = {
        "Rounds": [f"{period.rounds:,}" for period in periods],
        "Wagered": [dollars(period.wagered) for period in periods],
        "Expected win": [dollars(period.expected) for period in periods],
        "  of which simulated": [_deviation(p.simulated_part) for p in periods if p.simulated_part],
        "Standard deviation": ["$0" if is_steady else _deviation(period.deviation) for period in periods],
        "Chance of a loss": [_losing(period.losing) for period in periods if _can_lose(forecast)],
    }
    for share in () if is_steady else periods[0].percentiles:
        side = "below" if share < 50 else "above"
        label = "Half are below" if share == 50 else f"1 in {100 // min(share, 100 - share)} is {side}"
        rows[label] = [_whole_dollars(period.percentiles[share]) for period in periods]
    return Table(["", "A shift", "A month"], [[label, *cells] for label, cells in rows.items() if cells])


def _deviation(estimate: Estimate[Decimal]) -> str:
    ends = " to ".join(map(_whole_dollars, estimate.interval or ()))
    return _whole_dollars(estimate.value) + (f" ({ends})" if ends else "")


def _losing(estimate: Estimate[float]) -> str:
    ends = list(dict.fromkeys(map(_chance, estimate.interval or ())))
    return _chance(estimate.value) + (f" ({' to '.join(ends)})" if len(ends) > 1 else "")


def _bets(forecast: Forecast) -> Blocks:
    yield Paragraph(
        f"Edges are against a player who {_plays(forecast)}. "
        "They have any fee, commission rounded at each bet, and envy at this number of seats. "
        "The loss an hour, for comps, is that of a player who makes the bet in every round.",
        "soft",
    )
    if forecast.card_room:
        words = (
            "On the main bet, the edge is what a player loses to the player-dealer and the house together, "
            "against a stake that covers it. The win is the house's part alone."
        )
        yield Paragraph(words, "soft")
    rows = []
    for bet in forecast.bets:
        yields = percent(bet.house_edge), dollars(bet.hourly_loss), dollars(bet.a_month)
        rows.append([bet.wager, dollars(bet.bet), f"{float(bet.share):.1%}", *yields])
    if forecast.bank_fees:
        rows.append(["the bank's fee", "", "", "", "", dollars(forecast.bank_fees)])
    edge = "Edge" if forecast.card_room else "House edge"
    yield Table(["Bet", "Amount", "Share of hands", edge, "A player's loss an hour", "Win a month"], rows)


def _bankers(forecast: Forecast) -> Blocks:
    yield Paragraph(
        "The banker's average loss as a share of all bets against the bank, when the dealer and each other "
        f"seat bet {dollars(forecast.bank_bet)}. The banker, like every player, "
        f"{player_words(forecast.player or forecast.ruleset)}. "
        "The bank covers them all. Below zero, the banker has the "
        "advantage.",
        "soft",
    )
    rows = []
    for banker in forecast.bankers:
        value, interval = banker.edge
        rows.append([str(banker.seats), percent(value), " to ".join(map(percent, interval or ())) or "exact"])
    yield Table(["Seats, with the banker's", "Edge against the banker", "95% interval"], rows)
