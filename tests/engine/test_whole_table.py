"""Several seats in one round: envy, a player who banks, the dealer's bet and a co-banker."""

import io
import json
import random
from decimal import Decimal

import naive
import pytest
from support import shipped

from paigow_rules import PaigowError, load

BANKER = "9c 9d Kh Qd 7s 4c 2d"
STRONG, WEAK, WEAKER = "As Ah Ks Kd Qs Qh 3c", "Tc 8d 6h 5s 3d 2c Jh", "Td 8c 6s 5h 3h 2s Js"
DEALER = "Th 8h 6c 5d 3s 2h Jc"
SEATS = [
    {"seat": 1, "cards": STRONG, "bet": 100},
    {"seat": 2, "cards": WEAK, "bet": 50},
    {"seat": 3, "cards": WEAKER, "bet": 80},
    {"seat": 4, "cards": BANKER},
]
BANKED = {"dealer": DEALER, "banker": 4, "dealer_bet": 25, "seats": SEATS}
FILE = """dealer: Kc Jd 9h 8c 5d 4s 2h
seats:
  - {seat: 1, cards: As Jk Qs Qh Qd 7s 2s, front: Qh Qd, bet: 100, side_bets: {fortune: 5}}
  - {seat: 2, cards: Th Td Tc Ts Ah 3c 9s, bet: 10, side_bets: {fortune: 4}}
  - {seat: 3, cards: 6c 6d 6h 6s Ad 3d 9c, bet: 10}
"""


def nets(table):
    return [str(net) for net in (*(seat.net for seat in table.seats), table.house_net)]


def test_the_banker_pays_commission_once_on_the_net_win(paigow, write):
    assert nets(shipped("foxwoods").settle_round(BANKED)) == ["95.00", "-50.00", "-80.00", "52.25", "-17.25"]
    shown = paigow("settle", "foxwoods", "--round", write("round.json", json.dumps(BANKED, indent="\t"))).out
    rows = [line.split("  ")[0] for line in shown.split("\n\n")[1].splitlines()[1:]]
    assert rows == ["Dealer", "Seat 1", "Seat 2", "Seat 3", "Seat 4", "House"]
    assert "the bank wins $55.00 net, less $2.75 commission" in shown


@pytest.mark.parametrize(
    ("bet", "expected"),
    [
        ("29.99", ["28.49", "-50.00", "-80.00", "47.50", "54.01"]),
        ("230.01", ["218.51", "-50.00", "-80.00", "-50.00", "-38.51"]),
    ],
)
def test_a_co_banker_has_half_and_an_odd_cent_falls_to_the_house(bet, expected):
    played = {"dealer": DEALER, "banker": 4, "co_bank": True, "seats": [SEATS[0] | {"bet": bet}, *SEATS[1:]]}
    assert nets(shipped("foxwoods").settle_round(played, step="0.01")) == expected


def test_the_banker_takes_copies_and_a_foul_is_set_again():
    copy = {"seat": 1, "cards": "9h 9s Ks Qh 7c 4d 2c", "bet": 10}
    fouled = SEATS[3] | {"front": "9c 9d"}
    seat, banker = shipped("atlantic-city").settle_round({**BANKED, "seats": [copy, fouled]}).seats
    assert (seat.outcome, banker.foul, banker.split.front) == ("lose", True, ("Kh", "Qd"))


def test_pushes_and_side_bets_go_by_the_bankers_cards(child):
    rules = load(child("banking: allowed", parent="ez-pai-gow"))
    seats = [SEATS[0] | {"side_bets": {"queens-dragon": 1}}, {"seat": 2, "cards": "Qc Tc 9d 7d 5c 3h 2d"}]
    table = rules.settle_round({"dealer": DEALER, "banker": 2, "dealer_bet": 25, "seats": seats})
    assert table.automatic_push and nets(table) == ["50.00", "0.00", "-50.00"]


def test_envy_needs_a_large_enough_bet_and_another_players_hand(paigow, write):
    answer = paigow("settle", "fortune", "--round", write("round.yaml", FILE), "--json").json
    first, second, third = answer["seats"]
    assert [(s["line"], s["returned"], s["envy"]) for s in first["side_bets"] + second["side_bets"]] == [
        *(("full house", "30.00", "10.00"), ("four of a kind", "104.00", "0.00"))
    ]
    assert (first["net"], third["side_bets"]) == ("130.00", [])
    quads = FILE.replace("Kc Jd 9h 8c 5d 4s 2h", "Kc Kd Kh Ks 5d 4s 2h")
    assert shipped("fortune").settle_round(io.StringIO(quads)).seats[0].side_bets[0].envy == 10


def test_every_rounds_money_adds_up_to_nothing(child):
    rules = load(
        child(
            "wagers:\n  main: {step: 0.01, pays: 7 to 6}\n  fortune: {from: fortune}", parent="atlantic-city"
        )
    )
    chance, kinds = random.Random(1), set()
    for _ in range(150):
        deck, count = chance.sample(naive.DECK, 49), chance.randint(1, 6)
        hands = [deck[7 * at : 7 * at + 7] for at in range(7)]
        bank = chance.choice([{}, {"banker": count, "dealer_bet": "7.77"}, {"banker": 1, "co_bank": True}])
        seats = [
            {"seat": n, "cards": hands[n], "side_bets": {"fortune": chance.choice([1, 5])}}
            | ({} if n == bank.get("banker") else {"bet": Decimal(chance.randint(500, 30000)) / 100})
            for n in range(1, count + 1)
        ]
        table = rules.settle_round({"dealer": hands[0], "seats": seats} | bank)
        assert sum(seat.net for seat in table.seats) + table.house_net == 0
        against = naive.house_way(hands[bank.get("banker", 0)], "atlantic-city")
        for seat in (seat for seat in table.seats if seat.bet):
            assert seat.outcome == naive.outcome(naive.house_way(hands[seat.seat], "atlantic-city"), against)
        kinds.add((table.co_bank, table.dealer_outcome))
    assert len(kinds) == 5


@pytest.mark.parametrize(
    ("old", "new", "code", "words"),
    [
        (
            "Ad 3d 9c",
            "Ad 3d 2h",
            "duplicate-card",
            "round.yaml:5:22: The dealer's hand and seat 3 both have 2h",
        ),
        ("bet: 100", "bet: 1000", "bet-refused", "round.yaml:3:63"),
        ("bet: 100", "bets: 100", "bad-round", "Did you mean 'bet'?"),
        (", bet: 10}", "}", "bad-round", "round.yaml:5:5: Seat 3 needs a 'bet'"),
        ("seat: 3", "seat: 2", "bad-round", "Seat 2 is given twice"),
        ("seat: 3", "seat: 7", "bad-round", "from 1 to 6"),
        ("fortune: 4", "luck: 4", "unknown-wager", "round.yaml:4:"),
        ("seats:", "banker: 5\nseats:", "bad-round", "round.yaml:2:9: Seat 5 banks"),
        ("seats:", "dealer_bet: 5\nseats:", "bad-round", "need a 'banker'"),
        ("seats:", "banker: 1\nco_bank: true\nseats:", "bad-round", "sets by the house way"),
        ("seats:", "banker: 2\nco_bank: yes\ndealer_bet: 5\nseats:", "bad-round", "the dealer has no bet"),
        ("dealer: Kc", "dealer: [Kc", "bad-round", "not valid YAML"),
        (FILE, "- a", "bad-round", "A round needs"),
        ("As Jk Qs Qh Qd 7s 2s", "{a: b}", "bad-card", "round.yaml:3:"),
    ],
)
def test_a_round_that_is_refused(paigow, write, old, new, code, words):
    found, message = paigow(
        "settle", "fortune", "--round", write("round.yaml", FILE.replace(old, new)), "--json"
    ).error
    assert found == code and words in message


def test_what_a_game_or_a_command_does_not_allow(paigow, write):
    with pytest.raises(PaigowError, match="banker: In this game no player may bank"):
        shipped("face-up").settle_round(BANKED)
    assert (
        paigow("settle", "fortune", "--round", write("a.yaml", FILE), "--bet", "5", "--json").error[0]
        == "usage"
    )
    assert (
        "its 'bet' is not played"
        in paigow("settle", "fortune", "--round", write("b.yaml", f"banker: 3\n{FILE}")).err
    )
