"""Stakes, fees, caps and fouls: a worked round, random rounds against a plain settling, and refusals."""

import random
from collections import Counter
from decimal import Decimal
from itertools import combinations

import naive
import pytest
from support import LOSER, ROOT, WINNER, marked, shipped

from paigow_rules import PaigowError, diff, load
from paigow_rules.engine.settlement.ledger import seat_by_dice
from paigow_rules.ruleset.versions import load_ruleset

EXAMPLE = ROOT / "examples" / "card-room-round.yaml"
TWO_SEATS = [{"seat": 1, "cards": LOSER}, {"seat": 2, "cards": WINNER, "bet": 50}]
RULES = """foul: house way
banking: {banking}
bank: {{limit: {limit}, fee: 2}}
table_cap: 20
wagers:
  main:
    step: 0.01
    pays: 7 to 6
    fee: {{10: 1, 101: 2.5}}
    commission: {{rate: 5%, unit: 0.25, round: up, waived_with: reds}}
  reds: {{minimum: 1, maximum: 10, lines: [{{name: reds, when: red cards >= 4, pays: 2 to 1, envy: 3}}]}}
  blacks: {{minimum: 1, maximum: 10, lines: [{{name: blacks, when: black cards >= 4, pays: 3 to 2}}]}}
"""


def test_the_worked_round(paigow):
    table = paigow("settle", "california", "--round", EXAMPLE, "--json").json
    assert [(seat["seat"], seat["fee"], seat["in_action"], seat["net"]) for seat in table["seats"]] == [
        (1, "2.00", None, "18.00"),
        (2, "1.00", "0.00", "-1.00"),
        (3, "1.00", "60.00", "-61.00"),
        (5, "1.00", "25.00", "-1.00"),
        (7, "1.00", "40.00", "39.00"),
    ]
    assert (table["house_net"], table["stake"], table["action"]) == ("6.00", "100.00", 3)
    said = paigow("settle", "california", "--round", EXAMPLE).out
    assert said.index("$70.00 wins, with $40.00 in action") < said.index("$50.00 comes back")


def test_the_lowest_straight_pushes_in_california_alone():
    hands = "As 2d 3h 4c 5s Kd Qc", "Kh Qs Jd Tc 9h 3c 2c"
    played = shipped("california").settle(*hands, 10)
    assert (played.outcome, played.fee, played.total_returned) == ("push", 1, 10)
    assert shipped("stones").settle(*hands, 10).outcome == "win"


def test_the_dice_count_the_player_dealer_as_1_8_and_15():
    game = load_ruleset("california").game
    assert [seat_by_dice(game, 5, total) for total in (3, 4, 8, 15, 18)] == [7, 1, 5, 5, 1]


def plain_nets(written, splits, limit):
    """Each seat's gain in cents, bet by bet as a dealer would work it out. Seat 0 is the dealer."""
    seats, banker = {seat["seat"]: seat for seat in written["seats"]}, written["banker"]
    bets = {n: int(seat["bet"] * 100) for n, seat in seats.items() if n != banker}
    order = [n for n in [*range(written["action"], 8), *range(1, written["action"])] if n in bets]
    if "dealer_bet" in written:
        bets[0], order = written["dealer_bet"] * 100, [0, *order]
    stake, gains, used = int(written.get("stake", 10**6) * 100), Counter(), 0
    for n in order:
        gain = {"win": bets[n] * 7 // 6, "push": 0, "lose": -bets[n]}[
            naive.outcome(splits[n], splits[banker])
        ]
        if limit == "action":
            gain = max(min(gain, stake - used), used - stake)
        else:
            gain = gains[banker] - max(min(gains[banker] - gain, stake), -stake)
        used += abs(gain)
        gains.update({n: gain, banker: -gain})

    def holds(n, suits):
        return sum(card[1] in suits for card in seats[n]["cards"]) >= 4

    nets, wins = Counter(), {}
    for n, seat in seats.items():
        sides = {name: bet * 100 for name, bet in seat["side_bets"].items()}
        commission = min(-(-gains[n] // 500) * 25, gains[n]) if gains[n] > 0 and "reds" not in sides else 0
        fee = 200 if n == banker else 250 if bets[n] >= 10100 else 100 if bets[n] >= 1000 else 0
        nets[n] = gains[n] - commission - fee
        for name, bet in sides.items():
            if holds(n, "hd" if name == "reds" else "cs"):
                wins[n, name] = bet * 2 if name == "reds" else bet * 3 // 2
            else:
                nets[n] -= bet
        if "reds" in sides:
            nets[n] += 300 * sum(holds(other, "hd") for other in seats if other != n)
    for (n, _), won in wins.items():
        nets[n] += min(won, won * 2000 // sum(wins.values()))
    return dict(nets)


def a_foul(hand):
    for front in combinations(hand, 2):
        low, high = naive.values(front, [card for card in hand if card not in front], "atlantic-city")
        if low > high:
            return list(front)
    return None


@pytest.mark.parametrize(
    ("banking", "limit"),
    [("required", "action"), ("required", "net"), ("required", "none"), ("allowed", "action")],
)
def test_random_rounds_agree_with_a_plain_settling(child, banking, limit):
    rules, chance, met = load(child(RULES.format(banking=banking, limit=limit))), random.Random(24), Counter()
    most = 7 if banking == "required" else 6
    for _ in range(50):
        deck, numbers = (
            chance.sample(naive.DECK, 53),
            chance.sample(range(1, most + 1), chance.randint(2, most)),
        )
        hands = {n: deck[7 * at : 7 * at + 7] for at, n in enumerate(numbers if most == 7 else [*numbers, 0])}
        written = {"banker": numbers[0], "action": chance.randint(1, most), "seats": []}
        written |= {} if most == 7 else {"dealer": hands[0], "dealer_bet": 20}
        written |= {} if limit == "none" else {"stake": Decimal(chance.randint(1, 30000)) / 100}
        for n in numbers:
            sides = {name: chance.randint(1, 10) for name in ("reds", "blacks") if chance.random() < 0.4}
            seat = {"seat": n, "cards": hands[n], "side_bets": sides}
            if n != numbers[0]:
                seat["bet"] = (
                    Decimal(chance.choice([999, 1000, 10099, 10100, chance.randint(500, 30000)])) / 100
                )
                seat["front"] = a_foul(hands[n]) if chance.random() < 0.3 else None
            written["seats"].append(seat)
        table = rules.settle_round(written)

        splits = {n: naive.house_way(hand, "atlantic-city") for n, hand in hands.items()}
        assert {seat.seat: seat.net * 100 for seat in table.seats} == plain_nets(written, splits, limit)
        gained = Counter()
        for paid in table.transfers:
            gained.update({paid.payer: -paid.amount, paid.payee: paid.amount})
            assert abs(paid.bank_net) <= written.get("stake", 10**6)
        assert gained == Counter({"house": table.house_net} | {seat.seat: seat.net for seat in table.seats})
        assert gained["bank"] == 0 == table.house_net + sum(seat.net for seat in table.seats)
        assert abs(table.bank_won) <= written.get("stake", 10**6)
        for seat in table.seats:
            met.update(foul=seat.foul, cut=bool(seat.came_back), capped=any(s.capped for s in seat.side_bets))
    assert met["foul"] and met["capped"] and bool(met["cut"]) == (limit != "none")


@pytest.mark.parametrize(
    ("rules", "more", "said"),
    [
        ("california", {}, "needs 'banker' and 'seats'"),
        ("california", {"banker": 1}, "The player-dealer needs a 'stake'"),
        ("california", {"banker": 1, "stake": 0}, "The stake must be more than"),
        ("california", {"banker": 1, "stake": 30, "action": 8}, "action: A seat is a number from 1 to 7"),
        ("california", {"banker": 1, "stake": 30, "dealer_bet": 10}, "the dealer has no bet"),
        ("california", {"banker": 1, "stake": 30, "co_bank": True}, "nobody co-banks"),
        ("california", {"banker": 1, "stake": 30, "seats": TWO_SEATS[:1]}, "needs another seat"),
        (
            "california",
            {"banker": 1, "stake": 30, "seats": [TWO_SEATS[0] | {"front": "4s 2h"}, TWO_SEATS[1]]},
            "The player-dealer's hand is set by the house way",
        ),
        (
            "stones",
            {"banker": 1, "stake": 30, "dealer": "Ah Ad Ac 3s 3d 6h 7c"},
            "stake: In this game a banker covers",
        ),
        ("stones", {"stake": 30, "dealer": "Ah Ad Ac 3s 3d 6h 7c"}, "need a 'banker'"),
    ],
)
def test_a_round_that_is_refused(rules, more, said):
    with pytest.raises(PaigowError, match=said):
        shipped(rules).settle_round({"seats": TWO_SEATS} | more)


def test_a_stake_that_runs_out_with_no_first_seat_is_warned_of():
    with pytest.warns(UserWarning, match="taken to be the one after the player-dealer"):
        table = shipped("california").settle_round({"banker": 1, "stake": 30, "seats": TWO_SEATS})
    assert [seat.net for seat in table.seats] == [-32, 29]


def test_a_ruling_on_a_card_rooms_round(paigow, write):
    # The last bet was collected though the stake was gone, and the player-dealer kept it.
    text = EXAMPLE.read_text().replace("bet: 50", "bet: 50, paid: 0").replace("5d 2h}", "5d 2h, net: 68}")
    ruling = paigow("settle", "california", "--round", write("round.yaml", text), "--json").json
    assert [(one["due"], one["difference"]) for one in ruling["accounts"]] == [
        ("18.00", "50.00"),
        ("50.00", "-50.00"),
        ("0.00", "0.00"),
        ("25.00", "0.00"),
        ("110.00", "0.00"),
    ]
    misset = EXAMPLE.read_text().replace("5d 2h}", "5d 2h, front: 5d 2h, net: 18}")
    said = " ".join(paigow("settle", "california", "--round", write("round.yaml", misset)).out.split())
    assert "The player-dealer, in seat 1, set 5d 2h" in said and "The dealer set" not in said


@pytest.mark.parametrize(
    ("body", "code", "underlined"),
    [
        ("seats: 7", "bad-value", "7"),
        ("seats: 8", "bad-value", "8"),
        ("seats: 1\nbanking: required", "bad-value", "1"),
        ("table_cap: 0", "bad-value", "0"),
        ("wagers: {main: {fee: {ten: 1}}}", "bad-value", "ten"),
        ("wagers: {main: {fee: {10: 1, $10: 2}}}", "duplicate-key", "$10"),
        ("wagers: {main: {commission: {waived_with: fortune}}}", "unknown-wager", "fortune"),
        ("bank: {fee: 2}\nbanking: none", "bad-value", "bank"),
    ],
)
def test_a_ruleset_that_is_refused(child, body, code, underlined):
    assert marked(child(body)) == [(code, 5, underlined)]


def test_a_schedule_of_fees_is_replaced_whole_and_defaults_leave_a_fingerprint_alone(child):
    changed = diff("california", child("wagers: {main: {fee: {5: 0.5, 50: 0.5}}}", parent="california"))
    assert [(s.setting, s.a, s.b) for s in changed.settings] == [
        ("wagers.main.fee", "1.00 from 10.00, 2.00 from 101.00", "0.50 from 5.00")
    ]
    usual = "seats: 6\nbank: {limit: none, fee: 0}\ntable_cap: none\nwagers: {main: {fee: none}}"
    assert load(child(usual)).fingerprint == shipped("atlantic-city").fingerprint
