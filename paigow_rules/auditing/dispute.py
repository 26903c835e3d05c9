"""Set a round as it should have been beside what happened at the table."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from ..engine.game import Game
from ..engine.settling import Round, settle
from ..engine.splits import SetHand
from ..engine.wager import MAIN
from ..logs.rounds import Dealt
from ..money import to_cents, to_decimal
from ..ruleset.loading import Identity
from .checks import examine
from .findings import Finding


@dataclass(frozen=True)
class Dispute:
    """`difference` is what was paid less what was due: positive if the player got too much."""

    due: Round
    as_dealt: Round
    paid: Decimal
    difference: Decimal
    findings: tuple[Finding, ...]


def dispute(
    game: Game, rules: Identity, player: SetHand, dealer: SetHand, bets: Mapping[str, int], paid: int | None
) -> Dispute:
    """`dealer` is as it was set at the table. With no `paid`, the pay is taken to have fitted that."""
    due, as_dealt = (
        settle(game, player, game.set_hand(dealer.cards), bets),
        settle(game, player, dealer, bets),
    )
    paid = to_cents(as_dealt.total_returned) if paid is None else paid
    # One sum was paid for all the bets, so any error in it is laid to the main bet.
    on_main = paid - to_cents(due.total_returned) + to_cents(due.returned)
    faults = next(examine(game, [Dealt(player.cards + dealer.cards, bets[MAIN], returned=on_main)]))
    findings = tuple(Finding.of(fault, rules) for fault in faults)
    return Dispute(due, as_dealt, to_decimal(paid), to_decimal(paid - to_cents(due.total_returned)), findings)
