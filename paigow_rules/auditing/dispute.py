"""Set a round as it should have been beside what happened at the table."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from ..engine.game import Game
from ..engine.settlement.outcomes import OUTCOMES
from ..engine.settlement.views import Round, settle
from ..engine.splits import SetHand
from ..engine.wager import MAIN
from ..money import dollars, to_cents, to_decimal
from ..ruleset.loading import Identity
from .attribute_costs import Spellings, finding_of
from .batches import Played
from .checks import NOUNS, RoundCheck, Steps
from .expected import Due
from .findings import Finding


@dataclass(frozen=True)
class Dispute:
    """One round as it was due and as it was dealt.

    `difference` is what was paid less what was due: positive if the player got too much.
    """

    due: Round
    as_dealt: Round
    paid: Decimal
    difference: Decimal
    findings: tuple[Finding, ...]


def dispute(
    game: Game, rules: Identity, player: SetHand, dealer: SetHand, bets: Mapping[str, int], paid: int | None
) -> Dispute:
    """Check one round, with the `dealer`'s hand as it was set at the table.

    `paid` is on all the bets. With none, the pay is taken to have fitted the hands as they were set.
    """
    due = settle(game, player, game.set_hand(dealer.cards), bets)
    as_dealt = settle(game, player, dealer, bets)
    paid = to_cents(as_dealt.total_returned) if paid is None else paid
    on_side_bets = to_cents(due.total_returned) - to_cents(due.returned)

    mine, theirs = (np.array([hand.cards], dtype=np.uint8).T for hand in (player, dealer))
    played = Played(mine, theirs, np.array([bets[MAIN]]), starts=np.array([True]))
    steps = Steps(played, Due(played, [game], np.array([0])), np.array([paid - on_side_bets]))
    findings = []
    for fault in RoundCheck(game, steps, 0).faults():
        if due.side_bets and fault.code == "wrong-pay" and fault.overpaid:
            fault = fault._replace(message=_pay_words(due, steps.paid_as.outcome[0], paid, fault.overpaid[0]))
        findings.append(finding_of(fault, played, rules, Spellings(), Spellings()))
    difference = paid - to_cents(due.total_returned)
    return Dispute(due, as_dealt, to_decimal(paid), to_decimal(difference), tuple(findings))


def _pay_words(due: Round, paid_as: int, paid: int, overpaid: int) -> str:
    """A wrong pay on several bets. It gives a total only if that is the one that is due."""
    if OUTCOMES[paid_as] == due.outcome:
        return f"The bets return {dollars(due.total_returned)} in all, not {dollars(paid)}."
    wrong = f"{dollars(abs(overpaid))} too {'much' if overpaid > 0 else 'little'}"
    return f"Even with the main bet taken as {NOUNS[paid_as]}, {wrong} was paid."
