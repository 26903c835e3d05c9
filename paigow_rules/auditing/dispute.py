"""Set a round as it should have been beside what happened at the table."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal

import numpy as np

from ..cards import written
from ..engine.game import Game
from ..engine.settlement.views import Round, settle
from ..engine.splits import SetHand
from ..engine.wager import MAIN
from ..logs.account import Account
from ..logs.blocks import Block
from ..logs.columns import CARDS
from ..logs.dealt import UNKNOWN, Dealt
from ..logs.grouping import STARTS
from ..logs.round_times import Times
from ..money import dollars, to_cents, to_decimal
from ..ruleset.loading import Identity
from .attribute_costs import Names, finding_of
from .batches import Batch
from .find_faults import Examiner
from .findings import Finding
from .pay_columns import PayColumns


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
    due = settle(game, player, game.set_hand(dealer.cards), bets)
    as_dealt = settle(game, player, dealer, bets)
    paid = to_cents(as_dealt.total_returned) if paid is None else paid
    on_side_bets = to_cents(due.total_returned) - to_cents(due.returned)

    # The audit's own checks run on a log of this one round.
    hands = map(written, (player.front, player.back, dealer.front, dealer.back))
    cells = dict(zip(CARDS, hands, strict=True)) | {"bet": str(to_decimal(bets[MAIN])), STARTS: "y"}
    batch = Batch(
        Dealt(Block([1], {name: [cell] for name, cell in cells.items()})), Times(np.array([UNKNOWN])), ()
    )
    net = {"net": np.array([paid - on_side_bets - bets[MAIN]])}
    examined = Examiner([game], PayColumns("", Account())).examine(batch, net, np.zeros(1, dtype=int))
    findings = []
    for fault in examined.faults.get(0, ()):
        if due.side_bets and fault.code == "wrong-pay" and fault.overpaid:
            right = dollars(paid - fault.overpaid[0])
            fault = fault._replace(message=f"The bets return {right} in all, not {dollars(paid)}.")
        findings.append(replace(finding_of(fault, batch, rules, Names(), Names()), line=None))
    return Dispute(
        due, as_dealt, to_decimal(paid), to_decimal(paid - to_cents(due.total_returned)), tuple(findings)
    )
