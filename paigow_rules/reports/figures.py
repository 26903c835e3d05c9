"""Numbers and stock sentences that several reports, and the workbench, share."""

from __future__ import annotations

from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING

from ..money import dollars

if TYPE_CHECKING:
    from ..counting.prices.changes import EdgeChange, Price, SideEdgeChange
    from ..engine.game import Game
    from ..engine.settlement.views import SideResult
    from ..proof.pay_tables import PayTableChange
    from ..ruleset.loading import Identity


def percent(fraction: Fraction | float) -> str:
    return f"{float(fraction) * 100:.4f}%"


def share(part: int, whole: int) -> str:
    """A percentage that never rounds a few hands down to nothing.

    >>> share(1128, 154143080), share(4, 154143080)
    ('0.0007%', '<0.0001%')
    """
    return "<0.0001%" if 0 < part * 1_000_000 < whole else percent(part / whole)


def signed(amount: Decimal) -> str:
    return f"+{dollars(amount)}" if amount > 0 else dollars(amount)


def price_words(price: Price | EdgeChange) -> str:
    """What a change is worth per $1,000,000. Never $0.00 for what is only small."""
    return signed(price.per_million) if price.per_million or not price.points else "under $0.01"


def edge_change_words(change: EdgeChange) -> str:
    """The price of a change, and how far rounding can move it."""
    subject = "main bet's edge" if change.side_bets else "house edge"
    worths = [at.per_million for at in change.by_bet]
    depends_on_bet = any(worth != change.per_million for worth in worths)
    if change.points:
        edge, house = ("rises", "gains") if change.points > 0 else ("falls", "loses")
        effect = (
            f"{edge} by {abs(float(change.points)):.6f} points: "
            f"the house {house} {dollars(abs(change.per_million))} per $1,000,000 wagered"
        )
    else:
        effect = "is the same" if depends_on_bet else "does not change"
    if not depends_on_bet:
        return f"The {subject} {effect}."
    lead = f"At a bet of {dollars(change.a.bet)}" if change.a.bet else "Before rounding"
    return (
        f"{lead}, the {subject} {effect}. With rounding, the change is worth from {signed(min(worths))} "
        f"to {signed(max(worths))} per $1,000,000 to the house, at the bets shown."
    )


def rounding_words(bet: Decimal | None) -> str:
    return f"at a bet of {dollars(bet)}" if bet else "with unrounded commission"


def banking_words(game: Game) -> str:
    taker = "and" if game.copies == "banker" else "who"
    return f"The player banks, alone against the dealer, {taker} takes the copies."


def player_words(player: Identity | None, *, best_play: bool = False) -> str:
    if player:
        return f"follows {player.id} {player.version}"
    return (
        "takes the best split of every hand"
        if best_play
        else "sees the dealer's hand and takes the best split"
    )


def players_words(change: EdgeChange, names: tuple[str, str]) -> str:
    a, b = player_words(change.a.player), player_words(change.b.player)
    return f"a player who {a}" if a == b else f"a player who under {names[0]} {a}, and under {names[1]} {b}"


def side_change_words(change: SideEdgeChange, names: tuple[str, str]) -> str:
    a, b = change.a, change.b
    if a and b and change.per_million is not None:
        words = (
            f"The edge is {percent(a.house_edge)} under {names[0]} and {percent(b.house_edge)} under "
            f"{names[1]}, "
            f"at the minimum bet: {signed(change.per_million)} for the house per $1,000,000 wagered."
        )
        if a.envy_worth != b.envy_worth:
            envy = f"{percent(a.envy_worth)} under {names[0]} and {percent(b.envy_worth)} under {names[1]}"
            words += f" That leaves out envy, where each other player takes off {envy}."
        return f"{words} It is not the same at every bet." if change.by_bet else words
    offered = [(name, odds) for name, odds in zip(names, (a, b), strict=True) if odds]
    return " ".join(
        f"Only {name} offers it, with an edge of {percent(odds.house_edge)}." for name, odds in offered
    )


def pay_table_words(change: PayTableChange) -> str:
    if change.differing is None or change.total is None:
        return (
            "The two can't be compared exactly: together they look at both hands, and at suits or at "
            "too many kinds of hand. They are taken to differ."
        )
    portion = share(change.differing, change.total)
    return f"{change.differing:,} of {change.total:,} {change.unit}s are paid differently ({portion})."


def side_words(side: SideResult) -> str:
    if side.line is None:
        return "loses"
    pay = "a push" if side.pays == "push" else f"pays {side.pays}"
    return f"{side.line}, {pay}{', cut to the cap' if side.capped else ''}"
