"""The sentences and tables of a game's odds, which the terminal and the page both show."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING

from ..money import dollars
from .figures import percent, player_words

if TYPE_CHECKING:
    from ..counting.odds import Odds
    from ..counting.side_bets.odds import EdgeAtBet, SideOdds

BANKING = "The player banks, alone against the dealer, and takes the copies."


def setting(odds: Odds) -> str:
    return (
        f"Exact over all deals, against a player who {player_words(odds.player, best_play=odds.best_play)}."
    )


def rounding(odds: Odds) -> str:
    return f"rounded as at a bet of {dollars(odds.bet)}" if odds.bet else "unrounded"


def counts(odds: Odds) -> dict[str, int]:
    named = {
        "Player wins": odds.win,
        "Pushes": odds.push,
        "  of which automatic": odds.automatic_pushes or None,
        "Player loses": odds.lose,
        "All deals": odds.deals,
        "Front copies": odds.front_copies,
        "Back copies": odds.back_copies,
    }
    return {name: count for name, count in named.items() if count is not None}


def bet_rows(edges: Sequence[EdgeAtBet]) -> list[list[str]]:
    return [["Bet", "House edge"], *([dollars(at.bet), percent(at.house_edge)] for at in edges)]


def line_rows(odds: SideOdds) -> list[list[str]]:
    rows = [
        [
            line.name,
            line.pays,
            f"{line.deals if line.hands is None else line.hands:,}",
            f"{float(line.probability):.8f}",
            percent(line.share_of_return),
        ]
        for line in odds.lines
    ]
    return [
        ["Line", "Pays", "Deals" if odds.lines[0].hands is None else "Hands", "Probability", "Return"],
        *rows,
    ]


def side_facts(odds: SideOdds) -> dict[str, str]:
    facts = {
        "House edge": percent(odds.house_edge) + ", without envy" * bool(odds.envy_from),
        "Average return": _average(odds.bet, 1 - odds.house_edge),
        "Hit rate": percent(odds.hit_rate),
        "Standard deviation": f"{odds.deviation:.4f} bets",
    }
    if odds.envy_from:
        facts["Envy"] = (
            f"each other player is worth {_average(odds.envy_from, odds.envy_worth)}, "
            f"or {percent(odds.envy_worth)} of a bet of {dollars(odds.envy_from)}"
        )
    for meter in odds.meters:
        fair = (
            "never breaks even" if meter.break_even is None else f"breaks even at {dollars(meter.break_even)}"
        )
        facts[f"Meter {meter.name}"] = f"{dollars(meter.value)}; {fair}, with the rest as they are"
    if odds.cap:
        facts["Cap"] = f"one bet wins {dollars(odds.cap)} at most"
    return facts


def _average(bet: Decimal, fraction: Fraction) -> str:
    whole, millionths = divmod(round(Fraction(bet) * fraction * 10**6), 10**6)
    return f"${whole:,}.{millionths:06}"
