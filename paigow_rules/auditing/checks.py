"""The checks on a dealt round. Audits and disputes both use these."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from ..engine.game import Game
from ..engine.hands import arrange
from ..engine.house_way import Rule
from ..engine.interpreter import NONE
from ..engine.results import OUTCOMES, SetHands, resolve
from ..engine.splits import SetHand, foul_words
from ..engine.wager import Outcome, Wager
from ..logs.rounds import Dealt
from ..money import dollars
from ..problems import PaigowError

_NOUNS = {"win": "a win", "push": "a push", "lose": "a loss"}


@dataclass(frozen=True)
class Fault:
    """`overpaid` is what the fault gave the player beyond their due, in cents; None if it is unknown."""

    code: str
    message: str
    overpaid: int | None = None
    rule: Rule | None = None
    result_changed: bool | None = None


def examine(game: Game, rounds: Sequence[Dealt]) -> Iterator[list[Fault]]:
    """The faults of each round."""
    cards = np.array([dealt.cards for dealt in rounds], dtype=np.uint8).reshape(-1, 14).T
    player, dealer = SetHands.of(game, cards[:7]), SetHands.of(game, cards[7:])
    arranged, _ = arrange(np.ascontiguousarray(cards[7:]))
    decisions = game.decide(arranged)
    misset = (dealer.front != decisions.front) | (dealer.back != decisions.back) | (decisions.split == NONE)
    corrections = game.set_each(cards[7:, misset].T.tolist())
    as_set, by_way = (
        resolve(game, player, dealer),
        resolve(game, player, SetHands(decisions.front, decisions.back, dealer.cards)),
    )
    foul = as_set.foul & (~as_set.automatic_push | (game.foul == "refused"))
    columns = (foul, misset, as_set.outcome, by_way.outcome)
    terms = _Terms(game.wager)
    for dealt, foul, wrong, lay, due in zip(rounds, *(column.tolist() for column in columns), strict=True):
        right = next(corrections) if wrong else None
        if isinstance(right, PaigowError):
            raise right
        yield _faults(game, terms, dealt, foul, right, OUTCOMES[lay], OUTCOMES[due])


class _Terms:
    """A wager's answers, remembered: a log has few distinct bets."""

    def __init__(self, wager: Wager) -> None:
        self.pay = cache(wager.pay)
        self.fault = cache(wager.limits.fault)

    def gain(self, bet: int | None, paid_as: Outcome, due: Outcome) -> int | None:
        return None if bet is None else self.pay(bet, paid_as)[1] - self.pay(bet, due)[1]


def _faults(
    game: Game, terms: _Terms, dealt: Dealt, foul: bool, right: SetHand | None, lay: Outcome, due: Outcome
) -> list[Fault]:
    """`lay` is the result as the cards lay, and `due` the result by the house way.

    The money between what was due and what was paid is shared out in steps, so that none is counted
    twice: to the dealer's split, then to the outcome, then to the pay.
    """
    faults, bet = [], dealt.bet
    if bet is not None and (limit := terms.fault(bet)):
        faults.append(Fault("bet-limit", limit))

    paid_as = dealt.outcome or lay
    if bet is not None and dealt.returned is not None and terms.pay(bet, paid_as)[1] != dealt.returned:
        paid_as = next((o for o in (lay, due) if terms.pay(bet, o)[1] == dealt.returned), paid_as)
    # A mis-set hand that was settled by the house way all the same cost nothing.
    stood = due if paid_as == due else lay

    if right:
        faults.append(_misset(game, dealt, right, lay, due, stood, terms.gain(bet, stood, due)))
    if foul:
        return faults + _foul(game, terms, dealt)
    if dealt.outcome and dealt.outcome not in (lay, due):
        message = f"The round is recorded as {_NOUNS[dealt.outcome]}, and the cards make it {_NOUNS[lay]}."
        faults.append(Fault("wrong-outcome", message, terms.gain(bet, paid_as, stood)))
    if bet is not None and (pay := _pay(terms, dealt, bet, paid_as)):
        faults.append(pay)
    return faults


def _misset(
    game: Game, dealt: Dealt, right: SetHand, lay: Outcome, due: Outcome, stood: Outcome, overpaid: int | None
) -> Fault:
    played, rule = game.as_set(dealt.cards[7:9], dealt.cards[9:]), game.rules[right.rule]
    if lay == due:
        effect = f"The result is {_NOUNS[due]} either way."
    else:
        effect = f"That made {_NOUNS[due]} for the player into {_NOUNS[lay]}"
        effect += "." if stood == lay else f", but it was settled as {_NOUNS[due]}."
    fouled = ", a foul" if played.is_foul else ""
    message = (
        f"The dealer set {game.named(played)}{fouled}; rule '{rule.id}' plays {game.named(right)}. {effect}"
    )
    return Fault("dealer-foul" if fouled else "house-way", message, overpaid, rule, lay != due)


def _foul(game: Game, terms: _Terms, dealt: Dealt) -> list[Fault]:
    split = game.named(game.as_set(dealt.cards[:2], dealt.cards[2:7]))
    message = f"The player's split {split} is a foul: {foul_words(split)}."
    if game.foul == "refused":
        return [Fault("foul", f"{message} It should have been set again.")]
    overpaid = dealt.returned
    if overpaid is None and dealt.outcome:
        overpaid = terms.gain(dealt.bet, dealt.outcome, "lose")
    shown_lost = dealt.outcome == "lose" or (dealt.outcome is None and dealt.returned == 0)
    if shown_lost and not overpaid and not dealt.commission:
        return []
    return [
        Fault("foul", f"{message} A foul loses the bet, and the round is not recorded as lost.", overpaid)
    ]


def _pay(terms: _Terms, dealt: Dealt, bet: int, outcome: Outcome) -> Fault | None:
    commission, returned = terms.pay(bet, outcome)
    wrong = []
    if dealt.returned not in (None, returned):
        wrong.append(f"returns {dollars(returned)}, not {dollars(dealt.returned or 0)}")
    if dealt.commission not in (None, commission):
        wrong.append(f"has a commission of {dollars(commission)}, not {dollars(dealt.commission or 0)}")
    if not wrong:
        return None
    overpaid = commission - (dealt.commission or 0) if dealt.returned is None else dealt.returned - returned
    message = f"{_NOUNS[outcome].capitalize()} on {dollars(bet)} {', and '.join(wrong)}."
    return Fault("wrong-pay", message, overpaid)
