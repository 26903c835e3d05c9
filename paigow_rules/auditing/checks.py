"""Check one round's splits and main bets against the ledger.

The money between what was due and what was paid is shared out in steps, so that none is counted twice:
to the dealer's split, then to the outcome, then to the pay.
"""

from __future__ import annotations

import numpy as np

from ..engine.hands import Array
from ..engine.settlement.ledger import HOUSE
from ..engine.settlement.outcomes import LOSE, PUSH
from ..engine.settlement.views import push_words
from ..engine.splits import SetHand, foul_words
from ..logs.dealt import UNKNOWN
from ..money import dollars
from ..problems import listing
from ..wording.writer import words_for_hand
from .batches import Batch, known
from .expected import Due, MainDue
from .findings import Fault

NOUNS = ("a loss", "a push", "a win")


class Steps:
    """The main bets of a batch, settled at each step from what was due to what the log says was `returned`.

    `by_way` has the house way's splits. `stood` has the outcome that the cards were given, `paid_as` the one
    that the money went by, and `recorded` the one that was written down.
    """

    def __init__(self, batch: Batch, due: Due, returned: Array) -> None:
        self.batch, self.due, self.returned = batch, due, returned
        self.recorded, self.by_way = due.main_if(due.recorded), due.main_if(due.by_way)
        fits = [(returned == step.returned) & ~batch.banks for step in (self.recorded, due.main, self.by_way)]
        paid_as = np.select(fits, [due.recorded, due.as_set, due.by_way], due.recorded)
        # A mis-set hand that was settled by the house way all the same cost nothing.
        stood = np.where(paid_as == due.by_way, due.by_way, due.as_set)
        self.paid_as, self.stood = due.main_if(paid_as), due.main_if(stood)


class RoundCheck:
    """The faults in the main bets of the round with this `number`."""

    def __init__(self, steps: Steps, number: int, rows: list[int]) -> None:
        """`rows` are those of the round that can be checked."""
        self.steps, self.batch, self.due, self.number, self.rows = steps, steps.batch, steps.due, number, rows
        self.game = self.due.games[self.due.versions[number]]
        self.banker = int(self.batch.banker[self.rows[0]])
        self.seats = [row for row in self.rows if row != self.banker]

    def faults(self) -> list[Fault]:
        """Those of the limits, then of the splits, then of the pay."""
        right = self.due.right_splits.get(self.number, {})
        if not self.batch.playable[self.rows[0]]:
            # With the dealer's hand alone, what a mistake cost is not known.
            return [self._misset(whose, split) for whose, split in right.items()]
        limits = [
            Fault(row, "bet-limit", fault)
            for row in self.seats
            if self.due.off_limits[row]
            and (bet := known(self.batch.bet[row])) is not None
            and (fault := self.game.wager.limits.fault(bet))
        ]
        paying = [fault for row in self.seats for fault in self._seat_faults(row)]
        bank_gain: int | None = 0
        if self.banker != HOUSE:
            bank_gain, paying = self._with_the_bank(self.banker, paying)
        if message := self._banking_fault():
            row = self.rows[0] if self.banker == HOUSE else self.banker
            limits.append(Fault(row, "no-banking", message, of_the_round=True))
        if len(self.rows) > self.game.seats:
            message = f"The round has {len(self.rows)} seats, and the table has {self.game.seats}."
            limits.append(Fault(self.rows[0], "bet-limit", message, of_the_round=True))
        limits += filter(None, map(self._wrong_fee, self.rows))
        splits = [
            self._priced(self._misset(whose, split), whose, bank_gain) for whose, split in right.items()
        ]
        return [*limits, *splits, *paying]

    def _banking_fault(self) -> str | None:
        game, batch = self.game, self.batch
        if self.banker == HOUSE:
            is_said = game.is_card_room and "banker" in batch.block.columns
            return "No player banked this round, and in this game the house never does." if is_said else None
        if game.banking == "none":
            return "A player banked this round, and in this game no player may."
        if batch.co_bank[self.banker] and not game.allows_co_banking:
            return "A player co-banked with the house, and in this game none may."
        if game.is_card_room and batch.dealer_bet[self.banker] > 0:
            return "The dealer bet against the bank, and in this game the house never plays."
        return None

    def _wrong_fee(self, row: int) -> Fault | None:
        taken, due = int(self.batch.fee[row]), int(self.due.main.fee[row])
        if taken in (UNKNOWN, due) or (self.batch.bet[row] == UNKNOWN and row != self.banker):
            return None
        what = "for banking" if row == self.banker else f"on {dollars(int(self.batch.bet[row]))}"
        return Fault(
            row, "wrong-fee", f"The fee {what} is {dollars(due)}, not {dollars(taken)}.", {row: due - taken}
        )

    def _gain(self, row: int, got: MainDue, due: MainDue) -> dict[int, int] | None:
        """What a seat gained from one step to the next; None if its bet, or the stake, is not known."""
        gain = int(got.returned[row] - due.returned[row])
        return (
            None if self.batch.bet[row] == UNKNOWN or (gain and self.due.reach_unknown[row]) else {row: gain}
        )

    def _misset(self, whose: int, right: SetHand) -> Fault:
        game, row = self.game, self.rows[0] if whose == HOUSE else whose
        cards = (self.batch.dealer if whose == HOUSE else self.batch.player)[:, row].tolist()
        as_set = game.as_set(cards[:2], cards[2:])
        setter = "dealer" if whose == HOUSE or game.is_card_room else "co-banker"
        code, foul = ("dealer-foul", ", a foul") if as_set.is_foul else ("house-way", "")
        message = (
            f"The {setter} set {game.named(as_set)}{foul}; rule '{right.rule}' plays {game.named(right)}."
        )
        return Fault(row, code, message, rule=right.rule, rule_words=words_for_hand(game, cards))

    def _priced(self, misset: Fault, whose: int, bank_gain: int | None) -> Fault:
        """The fault of a mis-set hand, with what it changed and cost."""
        batch, steps, first = self.batch, self.steps, self.rows[0]
        # Where a player banks, the dealer's hand plays against the banker alone.
        against_bank = self.banker != HOUSE and whose == HOUSE
        seats = [] if against_bank else self.seats
        gains = [self._gain(row, steps.stood, steps.by_way) for row in seats]
        changed = [row for row in seats if self.due.as_set[row] != self.due.by_way[row]]
        if self.banker != HOUSE and not (against_bank and batch.co_bank[first]):
            gains.append(None if bank_gain is None else {self.banker: bank_gain})
            if against_bank and self.due.as_set[self.banker] != self.due.by_way[self.banker]:
                changed.append(self.banker)
        if changed:
            effect = f"That made {listing(map(self._effect, changed), 'and')}."
        elif len(seats) == 1:
            effect = f"The result is {NOUNS[self.due.by_way[seats[0]]]} either way."
        else:
            effect = "No result changed."
        if not batch.has_every_seat[self.number] and len(self.rows) < len(batch.rows_of(self.number)):
            effect += " A seat that is void, or can't be read, is left out."
        overpaid = {row: cents for gain in gains for row, cents in (gain or {}).items()}
        return misset._replace(
            message=f"{misset.message} {effect}",
            overpaid=None if None in gains else overpaid,
            result_changed=bool(changed),
            of_the_round=len(self.rows) > 1,
        )

    def _effect(self, row: int) -> str:
        as_set, by_way = NOUNS[self.due.as_set[row]], NOUNS[self.due.by_way[row]]
        if row == self.banker:
            return f"{by_way} for the dealer's bet into {as_set}"
        settled = (
            "" if NOUNS[self.steps.stood.outcome[row]] == as_set else f" (but it was settled as {by_way})"
        )
        return f"{by_way} for {self.batch.seat_words(row)} into {as_set}{settled}"

    def _seat_faults(self, row: int) -> list[Fault]:
        due, steps, outcome, faults = self.due, self.steps, known(self.batch.outcome[row]), []
        if due.foul[row] and (self.game.foul == "refused" or not due.pushed[row]):
            return self._foul(row)
        may_have_come_back = due.reach_unknown[row] or (
            self.batch.bet[row] > 0 and not steps.recorded.in_action[row]
        )
        if outcome == PUSH and may_have_come_back:
            outcome = None
        if outcome is not None and outcome not in (due.as_set[row], due.by_way[row]):
            why = f": it is automatic, because {push_words(self.game)}" if due.pushed[row] else ""
            message = (
                f"The round is recorded as {NOUNS[outcome]}, and the cards make it {NOUNS[due.as_set[row]]}"
            )
            faults.append(
                Fault(row, "wrong-outcome", f"{message}{why}.", self._gain(row, steps.paid_as, steps.stood))
            )
        if (bet := known(self.batch.bet[row])) is not None:
            subject = f"{NOUNS[steps.paid_as.outcome[row]].capitalize()} on {dollars(bet)}"
            if (reached := int(steps.paid_as.in_action[row])) != bet:
                subject += f", of which the stake reaches {dollars(reached) if reached else 'none'},"
            faults += self._wrong_pay(row, subject, "returns", known(steps.returned[row]), steps.paid_as)
        return faults

    def _foul(self, row: int) -> list[Fault]:
        cards = self.batch.player[:, row].tolist()
        split = self.game.named(self.game.as_set(cards[:2], cards[2:]))
        message = f"The player's split {split} is a foul: {foul_words(split)}."
        if self.game.foul == "refused":
            return [Fault(row, "foul", f"{message} It should have been set again.")]
        returned, outcome = known(self.steps.returned[row]), known(self.batch.outcome[row])
        overpaid = None if returned is None else {row: returned}
        is_players_bank = self.banker != HOUSE or self.game.is_card_room
        if returned is not None and is_players_bank and self.game.wager.bank.has_stake:
            # The part of the bet that the stake did not reach comes back.
            unreached = self.batch.bet[row] if self.due.reach_unknown[row] else self.due.main.returned[row]
            overpaid = {row: max(returned - int(unreached), 0)}
        if overpaid is None and outcome is not None:
            overpaid = self._gain(row, self.steps.recorded, self.due.main)
        shown_lost = outcome == LOSE or (outcome is None and returned == 0)
        if shown_lost and not any((overpaid or {}).values()) and not known(self.batch.commission[row]):
            return []
        message += " A foul loses the bet, and the round is not recorded as lost."
        return [Fault(row, "foul", message, overpaid)]

    def _with_the_bank(self, row: int, faults: list[Fault]) -> tuple[int | None, list[Fault]]:
        """What a mis-set hand gave the banker, and the seats' faults with the banker's own."""
        batch, steps = self.batch, self.steps
        is_cut_unseen = self.due.reach_unknown[row] and any(batch.partly_checked[self.seats])
        if not batch.has_every_seat[self.number] or UNKNOWN in batch.bet[self.seats] or is_cut_unseen:
            batch.partly_checked[row] = True
            return None, faults
        returned, outcome = known(steps.returned[row]), known(batch.outcome[row])
        net = None if returned is None else returned - (known(batch.bet[row]) or 0)
        stood = steps.by_way if net == steps.by_way.returned[row] else steps.stood
        settled = steps.paid_as if net == steps.paid_as.returned[row] else stood
        won, carried = int(settled.bank_won[row]), int(settled.returned[row] - stood.returned[row])
        # A wrong result at a seat, carried through to the bank, is one mistake.
        for at, fault in enumerate(faults if won != stood.bank_won[row] else ()):
            if fault.overpaid and fault.code in ("wrong-outcome", "foul"):
                faults[at] = fault._replace(overpaid={**fault.overpaid, row: carried})
                break
        result = f"The bank {'won' if won >= 0 else 'lost'} {dollars(abs(won))}"
        own = self._wrong_pay(
            row,
            f"{result}, so the {self.game.banker}",
            "nets, fee aside," if settled.fee[row] else "nets",
            net,
            settled,
        )
        if outcome is not None and outcome != settled.outcome[row]:
            message = f"The {self.game.banker} is recorded with {NOUNS[outcome]}. {result}."
            own.insert(0, Fault(row, "wrong-outcome", message, {row: 0}))
        may_hide_a_dealers_bet = "dealer_bet" not in batch.block.columns or row in batch.bad_cells
        may_hide_a_dealers_bet &= not (batch.co_bank[row] or self.game.is_card_room)
        if own and (may_hide_a_dealers_bet or self.due.reach_unknown[row]):
            batch.partly_checked[row] = True
            return None, faults
        return int(stood.returned[row] - steps.by_way.returned[row]), faults + own

    def _wrong_pay(self, row: int, subject: str, verb: str, paid: int | None, due: MainDue) -> list[Fault]:
        """A fault if what was `paid`, or the logged commission, is not what was due."""
        returned, commission = int(due.returned[row]), int(due.commission[row])
        taken, wrong = known(self.batch.commission[row]), []
        if paid is not None and paid != returned:
            wrong.append(f"{verb} {dollars(returned)}, not {dollars(paid)}")
        if taken is not None and taken != commission:
            wrong.append(f"has a commission of {dollars(commission)}, not {dollars(taken)}")
        logged, reached = known(self.batch.in_action[row]), int(due.in_action[row])
        is_settled = row != self.banker and due.outcome[row] != PUSH and not self.due.reach_unknown[row]
        if is_settled and logged not in (None, reached):
            wrong.append(f"has {dollars(reached)} in action, not {dollars(logged or 0)}")
        if not wrong:
            return []
        if self._may_be_right(row, paid, taken, returned, commission):
            self.batch.partly_checked[row] = True
            return []
        overpaid = (0 if taken is None else commission - taken) if paid is None else paid - returned
        return [Fault(row, "wrong-pay", f"{subject} {', and '.join(wrong)}.", {row: overpaid})]

    def _may_be_right(
        self, row: int, paid: int | None, taken: int | None, returned: int, commission: int
    ) -> bool:
        """Whether what the log lacks could explain a pay: a spent stake, or a bet that waives commission."""
        if self.due.may_be_waived[row] and commission and not taken and paid in (None, returned + commission):
            return True
        if not self.due.reach_unknown[row] or row == self.banker or (taken or 0) > commission:
            return False
        least, most = sorted((int(self.batch.bet[row]), returned))
        return paid is None or least <= paid <= most
