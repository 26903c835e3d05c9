"""The ledger's transfers, held against a plain settling that shares none of its code."""

import random
from collections import Counter
from decimal import Decimal

import naive
import numpy as np
import pytest

from paigow_rules import load
from paigow_rules.engine.settlement.ledger import BANK, HOUSE, Ledger, Seats, lone_bets
from paigow_rules.engine.settlement.outcomes import LOSE, WIN
from paigow_rules.ruleset.versions import load_ruleset

RULES = """wagers:
  main: {step: 0.01, pays: 7 to 6, commission: {rate: 5%, unit: 0.25, round: up}}
  colour:
    minimum: 1
    maximum: 10
    envy_from: 5
    lines: [{name: reds, when: red cards >= 5, pays: 3 to 1, envy: 2}]
"""


def commission(won):
    return min(-(-won // 500) * 25, won) if won > 0 else 0


def plainly_settled(hands, bets, side_bets, bank):
    """What each party gains at each step, in cents. Hand 0 and bet 0 are the dealer's."""
    banker, splits = bank.get("banker"), [naive.house_way(hand, "atlantic-city") for hand in hands]
    reds = {seat: sum(card[1] in "hd" for card in hands[seat]) >= 5 for seat in side_bets}

    def gain(seat):
        outcome = naive.outcome(splits[seat], splits[banker or 0])
        return {"win": bets[seat] * 7 // 6, "push": 0, "lose": -bets[seat]}[outcome]

    def after_the_main_bet(seat, won):
        if commission(won):
            yield seat, "house", -commission(won), "commission"
        yield seat, "house", side_bets[seat] * (3 if reds[seat] else -1), "bet"
        if side_bets[seat] >= 500 and (others := sum(reds.values()) - reds[seat]):
            yield seat, "house", 200 * others, "envy"

    if bets[0]:
        yield "house", "bank", gain(0), "dealer's bet"
    players = [seat for seat in side_bets if seat != banker]
    for seat in players:
        yield seat, "bank" if banker else "house", gain(seat), "bet"
        yield from after_the_main_bet(seat, gain(seat))
    if banker:
        won = -sum(map(gain, [0, *players]))
        share = int(Decimal(won) / 2) if "co_bank" in bank else won
        yield banker, "bank", share, "banker's share"
        if "co_bank" in bank:
            yield "house", "bank", won - share, "house's share"
        yield from after_the_main_bet(banker, share)


def test_transfers_add_up_to_nothing_and_agree_with_a_plain_settling(child):
    rules, chance, reasons = load(child(RULES, parent="atlantic-city")), random.Random(19), set()
    for _ in range(120):
        deck, count = chance.sample(naive.DECK, 49), chance.randint(1, 6)
        hands, banker = [deck[7 * at : 7 * at + 7] for at in range(count + 1)], chance.randint(1, count)
        bank = chance.choice(
            [{}, {"banker": banker, "dealer_bet": "7.77"}, {"banker": banker, "co_bank": True}]
        )
        bets = [777 if "dealer_bet" in bank else 0, *(chance.randint(500, 30000) for _ in range(count))]
        side_bets = {seat: chance.choice([100, 500]) for seat in range(1, count + 1)}
        seats = [
            {"seat": seat, "cards": hands[seat], "side_bets": {"colour": side_bet // 100}}
            | ({} if seat == bank.get("banker") else {"bet": Decimal(bets[seat]) / 100})
            for seat, side_bet in side_bets.items()
        ]
        table = rules.settle_round({"dealer": hands[0], "seats": seats} | bank)

        assert [(paid.payer, paid.payee, paid.amount * 100, paid.reason) for paid in table.transfers] == [
            (*((party, other) if cents < 0 else (other, party)), abs(cents), reason)
            for party, other, cents, reason in plainly_settled(hands, bets, side_bets, bank)
        ]
        gained = Counter()
        for paid in table.transfers:
            gained.update({paid.payer: -paid.amount, paid.payee: paid.amount})
            assert paid.bank_net == (gained["bank"] if bank else None)
            reasons.add(paid.reason)
        assert gained == Counter({"house": table.house_net} | {seat.seat: seat.net for seat in table.seats})
        assert gained["bank"] == 0 == table.house_net + sum(seat.net for seat in table.seats)
    assert len(reasons) == 6


def test_many_rounds_are_paid_one_after_another_however_their_rows_lie():
    banks = np.array([True, False, False, False])
    seats = Seats(
        np.array([1, 0, 1, 0]), {"main": np.array([500, 1000, 2000, 4000])}, banks, np.zeros(4, bool)
    )
    paid = Ledger(load_ruleset("foxwoods").game, seats, np.array([WIN, LOSE, LOSE, LOSE]), {}).transfers()
    assert list(zip(paid.round, paid.payer, paid.payee, paid.cents, strict=True)) == [
        (0, 1, HOUSE, 1000),
        (0, 3, HOUSE, 4000),
        (1, BANK, HOUSE, 500),
        (1, 2, BANK, 2000),
        (1, BANK, 0, 1500),
        (1, 0, HOUSE, 75),
    ]


def test_a_sum_too_large_for_64_bits_stays_exact(child):
    game = load_ruleset(child("wagers: {main: {pays: 1000 to 1, commission: none}}")).game
    assert lone_bets(game, [10**17], WIN).returned().tolist() == [1001 * 10**17]


@pytest.mark.parametrize(("copies", "outcome"), [("banker", "lose"), ("player", "push")])
def test_a_bankers_copies_follow_the_ruleset(child, copies, outcome):
    seats = [{"seat": 1, "cards": "Kh Qh 8c 8d 9s 6c 3d"}]
    written = {"dealer": "Ks Qs 5c 5d 9h 7c 2d", "banker": 1, "dealer_bet": 100, "seats": seats}
    assert load(child(f"copies: {copies}", parent="foxwoods")).settle_round(written).dealer_outcome == outcome
