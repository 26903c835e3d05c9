"""The close look at one round's main bets. Audits and disputes both use it.

The money between what was due and what was paid is shared out in steps, so that none is counted twice:
to the dealer's split, then to the outcome, then to the pay.
"""

from __future__ import annotations

from typing import NamedTuple

from ..engine.game import Game
from ..engine.hands import Array
from ..engine.settlement.charges import BankResult, bank_result
from ..engine.settlement.outcomes import OUTCOMES
from ..engine.settlement.views import push_words
from ..engine.splits import SetHand, foul_words
from ..engine.wager import Outcome
from ..logs.dealt import UNKNOWN
from ..logs.values import seat_key
from ..money import dollars
from ..problems import listing
from .batches import HOUSE, Batch
from .expected import Due
from .findings import Fault

_NOUNS = {"win": "a win", "push": "a push", "lose": "a loss"}


class _Hand(NamedTuple):
    """One row.

    `paid_as` is the outcome that its money went by, and `stood` the one that its cards were given.
    """

    row: int
    bet: int | None
    outcome: Outcome | None
    commission: int | None
    returned: int | None
    lay: Outcome
    by_way: Outcome
    paid_as: Outcome
    stood: Outcome


def known(amount: object) -> int | None:
    return None if amount == UNKNOWN else int(amount)  # type: ignore[call-overload]


def seat_words(batch: Batch, row: int) -> str:
    """How a message names the player of a row."""
    seat = batch.block.cell("seat", row)
    if batch.banker[row] == row:
        return "the banker"
    if len(batch.rows_of(batch.round[row])) == 1:
        return "the player"
    return (
        f"seat {seat_key(seat)}" if seat_key(seat).isdecimal() else seat
    ) or f"the player on line {batch.block.lines[row]}"


class RoundCheck:
    def __init__(self, game: Game, batch: Batch, due: Due, returned: Array, number: int) -> None:
        self.game, self.batch, self.due, self.number = game, batch, due, number
        self.rows = [row for row in batch.rows_of(number) if batch.playable[row]]
        hands = [self._hand(row, known(returned[row])) for row in self.rows]
        self.seats = [hand for hand in hands if hand.row != batch.banker[hand.row]]
        self.banker = next((hand for hand in hands if hand.row == batch.banker[hand.row]), None)

    def faults(self, right: dict[int, SetHand]) -> list[Fault]:
        """`right` has the house way's split of each mis-set hand: by its row, or HOUSE for the dealer's."""
        limits = [
            Fault(seat.row, "bet-limit", fault)
            for seat in self.seats
            if seat.bet is not None and (fault := self.game.wager.limits.fault(seat.bet))
        ]
        paying = [fault for seat in self.seats for fault in self._seat_faults(seat)]
        bank_gain: int | None = 0
        if self.banker:
            bank_gain, paying = self._with_the_bank(self.banker, paying)
            if self.game.banking == "none":
                message = "A player banked this round, and in this game no player may."
                limits.append(Fault(self.banker.row, "no-banking", message, of_the_round=True))
        return [*limits, *(self._misset(whose, split, bank_gain) for whose, split in right.items()), *paying]

    def _hand(self, row: int, returned: int | None) -> _Hand:
        batch = self.batch
        bet, recorded = known(batch.bet[row]), known(batch.outcome[row])
        lay, by_way = OUTCOMES[self.due.lay[row]], OUTCOMES[self.due.by_way[row]]
        outcome = None if recorded is None else OUTCOMES[recorded]
        paid_as = outcome or lay
        if bet is not None and returned is not None:
            paid_as = next((o for o in (paid_as, lay, by_way) if self._returns(bet, o) == returned), paid_as)
        # A mis-set hand that was settled by the house way all the same cost nothing.
        stood = by_way if paid_as == by_way else lay
        return _Hand(row, bet, outcome, known(batch.commission[row]), returned, lay, by_way, paid_as, stood)

    def _returns(self, bet: int, outcome: Outcome) -> int:
        return self.game.wager.pay(bet, outcome)[1]

    def _gain(self, seat: _Hand, paid_as: Outcome, due: Outcome) -> dict[int, int] | None:
        if seat.bet is None:
            return None
        return {seat.row: self._returns(seat.bet, paid_as) - self._returns(seat.bet, due)}

    def _misset(self, whose: int, right: SetHand, bank_gain: int | None) -> Fault:
        game, first = self.game, self.rows[0]
        cards = (
            self.batch.dealt.dealer[:, first] if whose == HOUSE else self.batch.dealt.player[:, whose]
        ).tolist()
        played, rule = game.as_set(cards[:2], cards[2:]), game.rules[right.rule]
        # Where a player banks, the dealer's hand plays against the banker alone.
        seats = [] if self.banker and whose == HOUSE else self.seats
        gains = [self._gain(seat, seat.stood, seat.by_way) for seat in seats]
        effects = [
            self._effect(seat, seat_words(self.batch, seat.row)) for seat in seats if seat.lay != seat.by_way
        ]
        if self.banker and (whose != HOUSE or not self.batch.co_bank[first]):
            gains.append(None if bank_gain is None else {self.banker.row: bank_gain})
            if whose == HOUSE and self.banker.lay != self.banker.by_way:
                effects.append(self._effect(self.banker._replace(stood=self.banker.lay), "the dealer's bet"))
        if effects:
            effect = f"That made {listing(effects, 'and')}."
        else:
            effect = (
                f"The result is {_NOUNS[seats[0].by_way]} either way."
                if len(seats) == 1
                else "No result changed."
            )
        if not self.batch.has_every_seat[self.number] and len(self.rows) < len(
            self.batch.rows_of(self.number)
        ):
            effect += " A seat that can't be read is left out."
        overpaid = {row: cents for gain in gains for row, cents in (gain or {}).items()}
        setter, fouled = "dealer" if whose == HOUSE else "co-banker", ", a foul" * played.is_foul
        return Fault(
            first if whose == HOUSE else whose,
            "dealer-foul" if fouled else "house-way",
            f"The {setter} set {game.named(played)}{fouled}; rule '{rule.id}' plays {game.named(right)}. "
            f"{effect}",
            None if None in gains else overpaid,
            rule,
            result_changed=bool(effects),
            of_the_round=len(self.rows) > 1,
        )

    def _effect(self, seat: _Hand, name: str) -> str:
        settled = "" if seat.stood == seat.lay else f" (but it was settled as {_NOUNS[seat.by_way]})"
        return f"{_NOUNS[seat.by_way]} for {name} into {_NOUNS[seat.lay]}{settled}"

    def _seat_faults(self, seat: _Hand) -> list[Fault]:
        pushed, faults = self.due.pushed[seat.row], []
        if self.due.foul[seat.row] and (self.game.foul == "refused" or not pushed):
            return self._foul(seat)
        if seat.outcome and seat.outcome not in (seat.lay, seat.by_way):
            why = f": it is automatic, because {push_words(self.game)}" if pushed else ""
            message = (
                f"The round is recorded as {_NOUNS[seat.outcome]}, and the cards make it "
                f"{_NOUNS[seat.lay]}{why}."
            )
            faults.append(
                Fault(seat.row, "wrong-outcome", message, self._gain(seat, seat.paid_as, seat.stood))
            )
        if seat.bet is not None:
            subject = f"{_NOUNS[seat.paid_as].capitalize()} on {dollars(seat.bet)}"
            faults += _wrong_pay(seat, subject, "returns", *self.game.wager.pay(seat.bet, seat.paid_as))
        return faults

    def _foul(self, seat: _Hand) -> list[Fault]:
        cards = self.batch.dealt.player[:, seat.row].tolist()
        split = self.game.named(self.game.as_set(cards[:2], cards[2:]))
        message = f"The player's split {split} is a foul: {foul_words(split)}."
        if self.game.foul == "refused":
            return [Fault(seat.row, "foul", f"{message} It should have been set again.")]
        overpaid = None if seat.returned is None else {seat.row: seat.returned}
        if overpaid is None and seat.outcome:
            overpaid = self._gain(seat, seat.outcome, "lose")
        shown_lost = seat.outcome == "lose" or (seat.outcome is None and seat.returned == 0)
        if shown_lost and not any((overpaid or {}).values()) and not seat.commission:
            return []
        message += " A foul loses the bet, and the round is not recorded as lost."
        return [Fault(seat.row, "foul", message, overpaid)]

    def _with_the_bank(self, banker: _Hand, faults: list[Fault]) -> tuple[int | None, list[Fault]]:
        """What a mis-set hand gave the banker, and the seats' faults with the banker's own."""
        batch, co_bank = self.batch, bool(self.batch.co_bank[banker.row])
        if not batch.has_every_seat[self.number] or any(seat.bet is None for seat in self.seats):
            batch.partly_checked[banker.row] = True
            return None, faults

        def bank(seats: list[Outcome], dealer: Outcome) -> BankResult:
            bets = [*(seat.bet or 0 for seat in self.seats), known(batch.dealer_bet[banker.row]) or 0]
            return bank_result(self.game.wager, zip(bets, [*seats, dealer], strict=True), co_bank=co_bank)

        by_way = bank([seat.by_way for seat in self.seats], banker.by_way)
        stood = bank([seat.stood for seat in self.seats], banker.lay)
        as_paid = bank([seat.paid_as for seat in self.seats], banker.lay)
        net = None if banker.returned is None else banker.returned - (banker.bet or 0)
        stood = by_way if net == by_way.net else stood
        settled = as_paid if net == as_paid.net else stood
        # A wrong result at a seat, carried through to the bank, is one mistake.
        for at, fault in enumerate(faults if settled != stood else ()):
            if fault.overpaid and fault.code in ("wrong-outcome", "foul"):
                faults[at] = fault._replace(overpaid={**fault.overpaid, banker.row: settled.net - stood.net})
                break
        result = f"The bank {'won' if settled.won >= 0 else 'lost'} {dollars(abs(settled.won))}"
        own = _wrong_pay(
            banker._replace(returned=net), f"{result}, so the banker", "nets", settled.commission, settled.net
        )
        if banker.outcome not in (None, settled.outcome):
            message = f"The banker is recorded with {_NOUNS[banker.outcome or 'push']}. {result}."
            own.insert(0, Fault(banker.row, "wrong-outcome", message, {banker.row: 0}))
        if (
            own
            and not co_bank
            and ("dealer_bet" not in batch.block.columns or banker.row in batch.dealt.bad_cells)
        ):
            # The dealer may have had a bet that the log does not show.
            batch.partly_checked[banker.row] = True
            return None, faults
        return stood.net - by_way.net, faults + own


def _wrong_pay(hand: _Hand, subject: str, verb: str, commission: int, returned: int) -> list[Fault]:
    wrong = []
    if hand.returned not in (None, returned):
        wrong.append(f"{verb} {dollars(returned)}, not {dollars(hand.returned or 0)}")
    if hand.commission not in (None, commission):
        wrong.append(f"has a commission of {dollars(commission)}, not {dollars(hand.commission or 0)}")
    overpaid = commission - (hand.commission or 0) if hand.returned is None else hand.returned - returned
    return [Fault(hand.row, "wrong-pay", f"{subject} {', and '.join(wrong)}.", {hand.row: overpaid})] * bool(
        wrong
    )
