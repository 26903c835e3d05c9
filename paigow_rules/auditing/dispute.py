"""Rule on a disputed round: set what was due beside what happened at the table.

Every amount is read off the ledger. The round is settled as it should have been, and again after each
mistake in the setting of the cards, so that each mistake has its own cost and none is counted twice.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import combinations
from typing import NamedTuple

from ..engine.game import Game
from ..engine.settlement.views import Bank, Round, Seat, Table, settle_table
from ..engine.splits import SetHand, foul_words
from ..engine.wager import MAIN
from ..money import dollars, to_cents, to_decimal
from ..problems import listing
from ..ruleset.loading import Identity
from ..wording.writer import words_for_hand
from .findings import Finding, costs_of, debt_words

UNNUMBERED = 0
"""The number of a lone seat whose place at the table was not given."""

_HOUSE = "the house"
_NOUNS = {"lose": "a loss", "push": "a push", "win": "a win"}


@dataclass(frozen=True)
class DealtRound:
    """A round as it lay on the table. A hand that has a `rule` was not seen, and is set by the house way.

    `paid` has the cents that went back to a seat on all its bets, where that is known. For a banker it has
    the net gain. `meters` names those whose values were given.
    """

    game: Game
    seats: Sequence[Seat]
    dealer: SetHand
    bank: Bank | None
    paid: Mapping[int, int]
    meters: frozenset[str]

    def settled(self) -> Table:
        return settle_table(self.game, self.seats, self.dealer, self.bank)

    def banks(self, seat: int) -> bool:
        return self.bank is not None and self.bank.seat == seat

    @property
    def has_dealers_hand(self) -> bool:
        """Not where a seat is the player-dealer. `dealer` is then a copy of that seat's hand."""
        return not (self.game.is_card_room and self.bank)

    def name_of(self, seat: int) -> str:
        return "the player" if len(self.seats) == 1 and self.bank is None else f"seat {seat}"


@dataclass(frozen=True)
class Account:
    """What one seat was `due` and `paid`, bets included; for a banker, the net gain.

    `difference` is what was paid less what was due: positive if the player got too much.
    """

    seat: int
    due: Decimal
    paid: Decimal
    difference: Decimal


@dataclass(frozen=True)
class Ruling:
    """A whole table as it was `dealt`, and as it was `right` to set it, each with its settlement."""

    dealt: DealtRound
    right: DealtRound
    as_dealt: Table
    due: Table
    accounts: tuple[Account, ...]
    findings: tuple[Finding, ...]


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


class _Mistake(NamedTuple):
    """A hand that was set wrongly. `seat` is None for the dealer's."""

    seat: int | None
    as_set: SetHand
    right: SetHand


def rule_on(dealt: DealtRound, rules: Identity) -> Ruling:
    """A seat whose pay is not known is taken to have been paid as the cards lay."""
    mistakes = list(_mistakes(dealt))
    stages = [dealt]
    for mistake in reversed(mistakes):
        stages.insert(0, _with_hand(stages[0], mistake.seat, mistake.right))
    tables = [stage.settled() for stage in stages]
    judge = _Judge(dealt, rules, tables)
    findings = (
        *judge.limits(),
        *(judge.setting(mistake, stage) for stage, mistake in enumerate(mistakes, 1)),
        *judge.pay(),
    )
    return Ruling(dealt, stages[0], tables[-1], tables[0], tuple(judge.accounts()), findings)


def owed_words(dealt: DealtRound, overpaid: Mapping[int, int], too_much: str = "owes the house") -> str:
    """Who owes what. Where a player banks, the money is not all the house's, so no payer is named."""
    with_the_house = not (dealt.bank or dealt.game.is_card_room)
    debts = [
        debt_words(dealt.name_of(seat), cents, with_the_house=with_the_house, too_much=too_much)
        for seat, cents in overpaid.items()
        if cents
    ]
    return " ".join(debts) or "Nothing is owed."


def shares_by_payer(ruling: Ruling, account: Account) -> dict[str, int]:
    """Where a player banks: the cents that a seat was overpaid, or was short, by whose money they are."""
    dealt = ruling.dealt
    bank = f"the bank of seat {dealt.bank.seat}" if dealt.bank else "the player-dealer"
    lay, due = (next(s for s in t.seats if s.seat == account.seat) for t in (ruling.as_dealt, ruling.due))
    if dealt.banks(account.seat):
        # What no other seat owes the bank, or is owed by it, is between the banker and the house.
        others = [shares_by_payer(ruling, other) for other in ruling.accounts if other != account]
        bank = bank if any(payer != _HOUSE for shares in others for payer in shares) else _HOUSE
    cents, by_the_cards = to_cents(account.difference), to_cents(lay.main_net - due.main_net)
    sides = [to_cents(part or Decimal()) for bet in due.side_bets for part in (bet.returned, bet.envy)]
    side_pays = {sum(parts) for count in range(len(sides) + 1) for parts in combinations(sides, count)}
    if bank == _HOUSE or not (due.side_bets and cents):
        return {bank: cents} if cents else {}
    for main in (by_the_cards, 0):
        if main - cents in side_pays:
            return {payer: share for payer, share in ((bank, main), (_HOUSE, cents - main)) if share}
    bet, main_due = to_cents(due.bet or Decimal()), to_cents(due.returned)
    if main_due + cents in (0, bet, 2 * bet):
        return {bank: cents}
    return {f"{bank} for any part on the main bet, and the house for any part on a side bet": cents}


def gap_words(cents: int) -> str:
    """How far a pay is above or below what it should be."""
    return f"{dollars(abs(cents))} too {'much' if cents > 0 else 'little'}"


def _mistakes(dealt: DealtRound) -> Iterator[_Mistake]:
    """The dealer, a co-banker and a player-dealer must follow the house way. A foul may be set again."""
    game = dealt.game
    hands: dict[int | None, SetHand] = {None: dealt.dealer} if dealt.has_dealers_hand else {}
    hands |= {seat.number: seat.hand for seat in dealt.seats}
    for seat, hand in hands.items():
        if seat is None or (dealt.bank and (dealt.bank.co_bank or game.is_card_room) and dealt.banks(seat)):
            is_wrong = not game.permits(hand)
        else:
            is_wrong = hand.is_foul and game.foul == "refused" and not dealt.banks(seat)
        if is_wrong:
            yield _Mistake(seat, hand, game.set_hand(hand.cards))


def _with_hand(dealt: DealtRound, seat: int | None, hand: SetHand) -> DealtRound:
    if seat is None:
        return replace(dealt, dealer=hand)
    return replace(dealt, seats=[replace(s, hand=hand) if s.number == seat else s for s in dealt.seats])


class _Judge:
    """Makes the findings. `tables` has the round as it was due, and then with each mistake added in turn."""

    def __init__(self, dealt: DealtRound, rules: Identity, tables: Sequence[Table]) -> None:
        self.dealt, self.game, self.rules, self.tables = dealt, dealt.game, rules, tables
        self.totals = {
            seat.number: [to_cents(table.seats[at].in_all) for table in tables]
            for at, seat in enumerate(dealt.seats)
        }
        self.paid = {seat: dealt.paid.get(seat, totals[-1]) for seat, totals in self.totals.items()}
        # The stage that each seat's money went by. A mistake after that one cost the seat nothing.
        self.stood = {
            seat: totals.index(self.paid[seat]) if self.paid[seat] in totals else len(totals) - 1
            for seat, totals in self.totals.items()
        }

    def accounts(self) -> Iterator[Account]:
        for seat, (due, *_) in self.totals.items():
            paid = self.paid[seat]
            yield Account(seat, to_decimal(due), to_decimal(paid), to_decimal(paid - due))

    def limits(self) -> Iterator[Finding]:
        stands = "It is settled as it was made."
        main, bank = self.game.wager.limits, self.dealt.bank
        if bank and bank.dealer_bet > main.maximum:
            above = f"The dealer's bet of {dollars(bank.dealer_bet)} is above the maximum"
            yield self._finding("bet-limit", f"{above} of {dollars(main.maximum)}. {stands}", None, {})
        for seat in self.dealt.seats:
            where = f"Seat {seat.number}: " if len(self.dealt.seats) > 1 else ""
            for name, cents in seat.bets.items():
                side_bet = None if name == MAIN else self.game.side_bets[name]
                if fault := side_bet.limits.fault(cents, side_bet.title) if side_bet else main.fault(cents):
                    yield self._finding("bet-limit", f"{where}{fault} {stands}", seat.number, {})

    def setting(self, mistake: _Mistake, stage: int) -> Finding:
        seat, as_set, right = mistake
        gains = {number: totals[stage] - totals[stage - 1] for number, totals in self.totals.items()}
        overpaid = {number: cents for number, cents in gains.items() if stage <= self.stood[number]}
        effects = [self._effect(at, stage, cents) for at, cents in enumerate(gains.values()) if cents]
        effect = " ".join(effects) or "No player's result changed."
        lay, should = self.game.named(as_set), self.game.named(right)
        if seat is not None and not self.dealt.banks(seat):
            foul = f"{self.dealt.name_of(seat).capitalize()} set {lay}, a foul: {foul_words(lay)}."
            message = f"{foul} It should have been set again, and the house way plays {should}. {effect}"
            return self._finding("foul", message, seat, overpaid)
        role = "player-dealer" if self.game.is_card_room else "dealer" if seat is None else "co-banker"
        setter = f"The {role}" if seat is None else f"The {role}, in seat {seat},"
        foul = ", a foul" if as_set.is_foul else ""
        message = f"{setter} set {lay}{foul}; the house way plays {should}. {effect}"
        found = self._finding("dealer-foul" if as_set.is_foul else "house-way", message, seat, overpaid)
        words = words_for_hand(self.game, right.cards)
        return replace(found, rule=right.rule, rule_text=words, result_changed=bool(effects))

    def _effect(self, at: int, stage: int, gain: int) -> str:
        """What one mistake did to one seat, which would `gain` so many cents by it."""
        before, after = self.tables[stage - 1].seats[at], self.tables[stage].seats[at]
        name = self.dealt.name_of(after.seat)
        if self.dealt.banks(after.seat):
            change = f"That changed what the bank of {name} nets"
        elif before.outcome == after.outcome:
            change = f"That changed how far the stake reached for {name}"
        else:
            change = f"That made {_NOUNS[before.outcome]} for {name} into {_NOUNS[after.outcome]}"
        if stage > self.stood[after.seat]:
            return f"{change}, but the pay did not go by it."
        return f"{change}, which is {dollars(abs(gain))} {'better' if gain > 0 else 'worse'} for {name}."

    def pay(self) -> Iterator[Finding]:
        for result in self.tables[-1].seats:
            seat, name = result.seat, self.dealt.name_of(result.seat).capitalize()
            paid, totals = self.paid[seat], self.totals[seat]
            if not (extra := paid - totals[self.stood[seat]]):
                continue
            got = "was left with a net of" if self.dealt.banks(seat) else "was handed"
            message = f"{name} {got} {dollars(paid)}, which is {gap_words(extra)}"
            if totals[0] != totals[-1]:
                message += (
                    f" even as the cards lay. With the cards set rightly, it is {gap_words(paid - totals[0])}"
                )
            message += "."
            parts = {f"the envy on {bet.title}": bet.envy for bet in result.side_bets}
            parts |= {f"the pay on {bet.title}": bet.returned for bet in result.side_bets}
            if left_out := [part for part, amount in parts.items() if amount == to_decimal(-extra)]:
                message += f" That is the amount of {listing(left_out, 'or')}."
            is_lost_foul = result.foul and self.game.foul == "loses" and not self.dealt.banks(seat)
            if is_lost_foul and extra > 0 and result.outcome == "lose":
                yield self._finding("foul", f"{message} A foul loses the main bet.", seat, {seat: extra})
            else:
                yield self._finding("wrong-pay", message, seat, {seat: extra})

    def _finding(self, code: str, message: str, seat: int | None, overpaid: Mapping[int, int]) -> Finding:
        found = Finding(None, code, message, *costs_of(overpaid.values()), ruleset=self.rules)
        return replace(found, seat=str(seat) if seat else None, settlement=owed_words(self.dealt, overpaid))
