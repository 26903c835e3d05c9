"""Check one round's main bets against the ledger. Audits and disputes both use this.

The money between what was due and what was paid is shared out in steps, so that none is counted twice:
to the dealer's split, then to the outcome, then to the pay.
"""

from __future__ import annotations

import numpy as np

from ..engine.game import Game
from ..engine.hands import Array
from ..engine.settlement.ledger import HOUSE
from ..engine.settlement.outcomes import LOSE
from ..engine.settlement.views import push_words
from ..engine.splits import SetHand, foul_words
from ..logs.dealt import UNKNOWN
from ..money import dollars
from ..problems import listing
from ..wording.writer import words_for_hand
from .batches import Played, known
from .expected import Due, MainDue
from .findings import Fault

NOUNS = ("a loss", "a push", "a win")


def misset_words(game: Game, setter: str, as_set: SetHand, right: SetHand) -> str:
    foul = ", a foul" if as_set.is_foul else ""
    return f"The {setter} set {game.named(as_set)}{foul}; rule '{right.rule}' plays {game.named(right)}."


class Steps:
    """The main bets of a batch, settled at each step from what was due to what the log says was `returned`.

    `by_way` has the house way's splits. `stood` has the outcome that the cards were given, `paid_as` the one
    that the money went by, and `recorded` the one that was written down.
    """

    def __init__(self, played: Played, due: Due, returned: Array) -> None:
        self.played, self.due, self.returned = played, due, returned
        recorded = np.where((played.outcome == UNKNOWN) | played.banks, due.as_set, played.outcome)
        self.recorded, self.by_way = due.main_if(recorded), due.main_if(due.by_way)
        fits = [
            (returned == step.returned) & ~played.banks for step in (self.recorded, due.main, self.by_way)
        ]
        paid_as = np.select(fits, [recorded, due.as_set, due.by_way], recorded)
        # A mis-set hand that was settled by the house way all the same cost nothing.
        stood = np.where(paid_as == due.by_way, due.by_way, due.as_set)
        self.paid_as, self.stood = due.main_if(paid_as), due.main_if(stood)


class RoundCheck:
    """The faults in the main bets of the round with this `number`."""

    def __init__(self, game: Game, steps: Steps, number: int) -> None:
        self.game, self.steps, self.number = game, steps, number
        self.played, self.due = steps.played, steps.due
        self.rows = [row for row in self.played.rows_of(number) if self.played.playable[row]]
        self.banker = int(self.played.banker[self.rows[0]])
        self.seats = [row for row in self.rows if row != self.banker]

    def faults(self) -> list[Fault]:
        """Those of the limits, then of the splits, then of the pay."""
        limits = [
            Fault(row, "bet-limit", fault)
            for row in self.seats
            if self.due.off_limits[row]
            and (bet := known(self.played.bet[row])) is not None
            and (fault := self.game.wager.limits.fault(bet))
        ]
        paying = [fault for row in self.seats for fault in self._seat_faults(row)]
        bank_gain: int | None = 0
        if self.banker != HOUSE:
            bank_gain, paying = self._with_the_bank(self.banker, paying)
            if self.game.banking == "none":
                message = "A player banked this round, and in this game no player may."
                limits.append(Fault(self.banker, "no-banking", message, of_the_round=True))
        right = self.due.right_splits.get(self.number, {})
        return [*limits, *(self._misset(whose, split, bank_gain) for whose, split in right.items()), *paying]

    def _gain(self, row: int, got: MainDue, due: MainDue) -> dict[int, int] | None:
        """What a seat gained from one step to the next; None if its bet is not known."""
        return None if self.played.bet[row] == UNKNOWN else {row: int(got.returned[row] - due.returned[row])}

    def _misset(self, whose: int, right: SetHand, bank_gain: int | None) -> Fault:
        game, played, steps, first = self.game, self.played, self.steps, self.rows[0]
        cards = (played.dealer[:, first] if whose == HOUSE else played.player[:, whose]).tolist()
        as_set, rule = game.as_set(cards[:2], cards[2:]), game.rules[right.rule]
        # Where a player banks, the dealer's hand plays against the banker alone.
        against_bank = self.banker != HOUSE and whose == HOUSE
        seats = [] if against_bank else self.seats
        gains = [self._gain(row, steps.stood, steps.by_way) for row in seats]
        changed = [row for row in seats if self.due.as_set[row] != self.due.by_way[row]]
        if self.banker != HOUSE and not (against_bank and played.co_bank[first]):
            gains.append(None if bank_gain is None else {self.banker: bank_gain})
            if against_bank and self.due.as_set[self.banker] != self.due.by_way[self.banker]:
                changed.append(self.banker)
        if changed:
            effect = f"That made {listing(map(self._effect, changed), 'and')}."
        elif len(seats) == 1:
            effect = f"The result is {NOUNS[self.due.by_way[seats[0]]]} either way."
        else:
            effect = "No result changed."
        if not played.has_every_seat[self.number] and len(self.rows) < len(played.rows_of(self.number)):
            effect += " A seat that is void, or can't be read, is left out."
        overpaid = {row: cents for gain in gains for row, cents in (gain or {}).items()}
        setter = "dealer" if whose == HOUSE else "co-banker"
        return Fault(
            first if whose == HOUSE else whose,
            "dealer-foul" if as_set.is_foul else "house-way",
            f"{misset_words(game, setter, as_set, right)} {effect}",
            None if None in gains else overpaid,
            rule,
            result_changed=bool(changed),
            of_the_round=len(self.rows) > 1,
            rule_words=words_for_hand(game, cards),
        )

    def _effect(self, row: int) -> str:
        as_set, by_way = NOUNS[self.due.as_set[row]], NOUNS[self.due.by_way[row]]
        if row == self.banker:
            return f"{by_way} for the dealer's bet into {as_set}"
        settled = (
            "" if NOUNS[self.steps.stood.outcome[row]] == as_set else f" (but it was settled as {by_way})"
        )
        return f"{by_way} for {self.played.seat_words(row)} into {as_set}{settled}"

    def _seat_faults(self, row: int) -> list[Fault]:
        due, steps, outcome, faults = self.due, self.steps, known(self.played.outcome[row]), []
        if due.foul[row] and (self.game.foul == "refused" or not due.pushed[row]):
            return self._foul(row)
        if outcome is not None and outcome not in (due.as_set[row], due.by_way[row]):
            why = f": it is automatic, because {push_words(self.game)}" if due.pushed[row] else ""
            message = (
                f"The round is recorded as {NOUNS[outcome]}, and the cards make it {NOUNS[due.as_set[row]]}"
            )
            faults.append(
                Fault(row, "wrong-outcome", f"{message}{why}.", self._gain(row, steps.paid_as, steps.stood))
            )
        if (bet := known(self.played.bet[row])) is not None:
            subject = f"{NOUNS[steps.paid_as.outcome[row]].capitalize()} on {dollars(bet)}"
            faults += self._wrong_pay(row, subject, "returns", known(steps.returned[row]), steps.paid_as)
        return faults

    def _foul(self, row: int) -> list[Fault]:
        cards = self.played.player[:, row].tolist()
        split = self.game.named(self.game.as_set(cards[:2], cards[2:]))
        message = f"The player's split {split} is a foul: {foul_words(split)}."
        if self.game.foul == "refused":
            return [Fault(row, "foul", f"{message} It should have been set again.")]
        returned, outcome = known(self.steps.returned[row]), known(self.played.outcome[row])
        overpaid = None if returned is None else {row: returned}
        if overpaid is None and outcome is not None:
            overpaid = self._gain(row, self.steps.recorded, self.due.main)
        shown_lost = outcome == LOSE or (outcome is None and returned == 0)
        if shown_lost and not any((overpaid or {}).values()) and not known(self.played.commission[row]):
            return []
        message += " A foul loses the bet, and the round is not recorded as lost."
        return [Fault(row, "foul", message, overpaid)]

    def _with_the_bank(self, row: int, faults: list[Fault]) -> tuple[int | None, list[Fault]]:
        """What a mis-set hand gave the banker, and the seats' faults with the banker's own."""
        played, steps = self.played, self.steps
        if not played.has_every_seat[self.number] or UNKNOWN in played.bet[self.seats]:
            played.partly_checked[row] = True
            return None, faults
        returned, outcome = known(steps.returned[row]), known(played.outcome[row])
        net = None if returned is None else returned - (known(played.bet[row]) or 0)
        stood = steps.by_way if net == steps.by_way.returned[row] else steps.stood
        settled = steps.paid_as if net == steps.paid_as.returned[row] else stood
        won, carried = int(settled.bank_won[row]), int(settled.returned[row] - stood.returned[row])
        # A wrong result at a seat, carried through to the bank, is one mistake.
        for at, fault in enumerate(faults if won != stood.bank_won[row] else ()):
            if fault.overpaid and fault.code in ("wrong-outcome", "foul"):
                faults[at] = fault._replace(overpaid={**fault.overpaid, row: carried})
                break
        result = f"The bank {'won' if won >= 0 else 'lost'} {dollars(abs(won))}"
        own = self._wrong_pay(row, f"{result}, so the banker", "nets", net, settled)
        if outcome is not None and outcome != settled.outcome[row]:
            message = f"The banker is recorded with {NOUNS[outcome]}. {result}."
            own.insert(0, Fault(row, "wrong-outcome", message, {row: 0}))
        may_hide_a_dealers_bet = "dealer_bet" not in played.block.columns or row in played.bad_cells
        if own and may_hide_a_dealers_bet and not played.co_bank[row]:
            played.partly_checked[row] = True
            return None, faults
        return int(stood.returned[row] - steps.by_way.returned[row]), faults + own

    def _wrong_pay(self, row: int, subject: str, verb: str, paid: int | None, due: MainDue) -> list[Fault]:
        """A fault if what was `paid`, or the logged commission, is not what was due."""
        returned, commission = int(due.returned[row]), int(due.commission[row])
        taken, wrong = known(self.played.commission[row]), []
        if paid is not None and paid != returned:
            wrong.append(f"{verb} {dollars(returned)}, not {dollars(paid)}")
        if taken is not None and taken != commission:
            wrong.append(f"has a commission of {dollars(commission)}, not {dollars(taken)}")
        if not wrong:
            return []
        overpaid = commission - (taken or 0) if paid is None else paid - returned
        return [Fault(row, "wrong-pay", f"{subject} {', and '.join(wrong)}.", {row: overpaid})]
