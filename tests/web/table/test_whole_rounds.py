"""Face Up, pushes, side bets, other seats and banking, through the table's routes."""

import os
import re
import sqlite3
from decimal import Decimal
from random import Random

import pytest
from rigging import QUADS, deal, finish, sit, upload
from serving import refusal
from support import HEAD, LOSER, SHIPPED, WINNER, shipped

from paigow_rules import PaigowError, audit, load
from paigow_rules.cards import NAMES
from paigow_rules.web.server import open_table
from paigow_rules.web.table import rounds
from paigow_rules.web.table.stakes import WrittenStakes

SIDES = {"fortune": "5", "progressive": "5"}
# Against WINNER: seat 2 pushes $10 with its quads, and seat 3 loses $5.
TWO_SEATS = f"{QUADS} Ks Jh 8d 7h 6c 4c 2d"
ODD_PAYS = f"""{HEAD}extends: fortune
copies: player
wagers:
  main:
    pays: 3 to 2
    commission: {{rate: 5%, unit: 0.25, round: up}}
    push_when: dealer (has joker)
  fortune: {{cap: 20}}
  ace-high: {{from: face-up}}
"""


def cards_in(answer):
    return set(re.findall(rf"\b({'|'.join(NAMES)})\b", answer.text))


def test_side_bets_and_envy_are_paid(client, house):
    house.others = TWO_SEATS
    sit(client, "fortune")
    assert deal(client, side_bets=SIDES, other_seats=2).json()["balance"] == "980.00"
    state = finish(client).json()
    result = state["round"]["result"]
    assert [(side["line"], side["returned"], side["envy"]) for side in result["side_bets"]] == [
        ("full house", "30.00", "5.00"),
        ("full house", "20.00", "0.00"),
    ]
    assert (result["returned"], result["total_returned"], result["net"]) == ("19.50", "74.50", "54.50")
    assert (
        state["balance"] == "1054.50" and client.get("/api/history").json()["rulesets"][0]["net"] == "54.50"
    )


@pytest.mark.parametrize(
    ("bank", "bet", "held", "steps"),
    [
        ("bank", "20", "35.00", "dealer -20.00, seat 0.00, seat -5.00, bank 25.00, commission 23.75"),
        ("co-bank", "0", "7.50", "seat 0.00, seat -5.00, bank 5.00, half 2.50, commission 2.37"),
    ],
)
def test_a_banked_round_step_by_step(client, house, bank, bet, held, steps):
    house.others = TWO_SEATS
    sit(client, "foxwoods")
    assert deal(client, bet, other_seats=2, bank=bank).json()["round"]["at_stake"] == held
    state = finish(client).json()
    paid = state["round"]["result"]["payout"]["steps"]
    assert ", ".join(f"{step['kind']} {step['net']}" for step in paid) == steps
    assert Decimal(state["balance"]) == 1000 + Decimal(steps.split()[-1])
    assert [step["bank_net"] for step in paid if step["kind"] == "seat"][-1] == re.search(
        r"bank (\S+),", steps
    )[1]


def test_a_bank_that_loses_every_bet_loses_just_its_cover(client, house):
    house.player, house.dealer, house.others = LOSER, WINNER, "Ah Ad Kh Kd Tc Td 6s"
    sit(client, "foxwoods")
    assert deal(client, "20", other_seats=1, bank="bank").json()["balance"] == "970.00"
    assert finish(client).json()["balance"] == "970.00"


def test_a_banker_never_fouls_and_a_co_banker_keeps_to_the_way(client, house):
    house.player = "Kd Qd 9c 9d 7h 4c 2c"
    sit(client, "foxwoods")
    deal(client, bank="bank")
    assert refusal(finish(client, front=["9c", "9d"], accept_foul=True)) == (422, "foul")
    assert finish(client, front=["7h", "4c"]).json()["round"]["result"]["player"]["front"] == ["7h", "4c"]
    deal(client, "0", other_seats=1, bank="co-bank")
    assert refusal(finish(client, front=["7h", "4c"])) == (422, "co-banker-sets")
    assert finish(client, front=["Kd", "Qd"]).is_success


@pytest.mark.parametrize(
    ("key", "bet", "stakes", "code"),
    [
        ("face-up", "10", {"bank": "bank"}, "no-banking"),
        ("fortune", "0", {"bank": "bank"}, "nobody-to-bank"),
        ("fortune", "10", {"bank": "co-bank", "other_seats": 1}, "bet-refused"),
        ("fortune", "501", {"bank": "bank"}, "bet-refused"),
        ("fortune", "0", {"side_bets": SIDES}, "bet-refused"),
        ("fortune", "10", {"side_bets": {"progressive": "4"}}, "bet-refused"),
        ("foxwoods", "10", {"side_bets": SIDES}, "unknown-wager"),
        ("fortune", "10", {"other_seats": 6}, "bad-request"),
        ("fortune", "41", {"side_bets": SIDES}, "personal-limit"),
        ("fortune", "11", {"bank": "bank", "other_seats": 3}, "personal-limit"),
    ],
)
def test_stakes_that_are_refused(client, house, key, bet, stakes, code):
    house.query("UPDATE player SET maximum = 5000")
    sit(client, key)
    assert refusal(deal(client, bet, **stakes)) == (422, code) and house.deals == 0
    assert deal(client, "50").is_success


def test_a_banker_has_no_bet_on_both_hands(client):
    upload(client, ODD_PAYS)
    assert refusal(deal(client, bank="bank", side_bets={"ace-high": "5"})) == (422, "bet-refused")


def test_a_repeat_deals_once_only_if_every_bet_is_the_same(client, house):
    sit(client, "fortune")
    body = {"bet": "10", "side_bets": SIDES, "other_seats": 2, "bank": "bank"}
    assert [client.post("/api/rounds/1/deal", json=body).json()["repeated"] for _ in range(2)] == [
        False,
        True,
    ]
    for other in ({"side_bets": {}}, {"other_seats": 1}, {"bank": None}):
        assert refusal(client.post("/api/rounds/1/deal", json=body | other)) == (409, "out-of-step")
    assert house.deals == 1


@pytest.mark.parametrize(
    ("key", "stakes", "seen"),
    [
        ("ez-pai-gow", {"side_bets": {"insurance": "5"}}, WINNER),
        ("fortune", {"bank": "bank", "side_bets": SIDES}, WINNER),
        ("face-up", {"side_bets": {"ace-high": "5"}}, f"{WINNER} {LOSER}"),
    ],
)
def test_no_card_leaves_the_server_before_its_time(client, key, stakes, seen):
    sit(client, key)
    answers = [deal(client, other_seats=5, **stakes)]
    answers += [
        client.get(f"/api/{path}") for path in ("state", "history", "rounds/1/hint", "rulesets/saved-1/log")
    ]
    assert set().union(*map(cards_in, answers)) == set(seen.split())
    assert len(cards_in(finish(client))) == 49


def test_the_hint_follows_the_game(client):
    for key, stakes, asked in (
        ("face-up", {}, {"dealer": LOSER}),
        ("foxwoods", {"bank": "bank"}, {"banking": True}),
    ):
        sit(client, key)
        number = deal(client, **stakes).json()["round"]["number"]
        hint = client.get(f"/api/rounds/{number}/hint").json()
        assert [split["ev"] for split in hint["splits"]] == [
            float(split.ev) for split in shipped(key).advise(WINNER, **asked).splits
        ]
        finish(client)


@pytest.mark.parametrize("key", [*SHIPPED[-5:], "foxwoods", None])
def test_any_mix_of_rounds_pays_as_settle_does_and_audits_clean(client, house, write, key):
    house.player = house.dealer = ""
    table = sit(client, key)["table"] if key else upload(client, ODD_PAYS).json()["table"]
    rules, choose = (
        load(write("rules.yaml", client.get(f"/api/rulesets/{table['key']}/yaml").text)),
        Random(key),
    )
    balance, hands = Decimal(1000), 0
    for _ in range(20):
        bank = choose.choice([None, "bank", "co-bank"]) if table["banking"] == "allowed" else None
        others = choose.randint(bank == "co-bank", 5)
        bet = "0" if bank == "co-bank" else choose.choice(["7", "13", *["0"] * bool(bank and others)])
        offered = [side for side in table["side_bets"] if not (bank and side["on_both_hands"])]
        sides = {side["id"]: "5" for side in offered if choose.random() < 0.7}
        dealt = deal(client, bet, side_bets=sides, other_seats=others, bank=bank).json()["round"]
        front = None if bank else choose.choice(dealt["splits"])["front"]
        state = finish(client, **({"front": front, "accept_foul": True} if front else {})).json()
        past = client.get("/api/history").json()["rounds"][0]
        own = {"seat": 1, "cards": dealt["cards"], "side_bets": sides} | (
            {} if bank else {"bet": bet, "front": front}
        )
        seats = [{"seat": s["seat"], "cards": s["front"] + s["back"], "bet": s["bet"]} for s in past["seats"]]
        written = {"dealer": past["dealer_front"] + past["dealer_back"], "seats": [own, *seats]}
        written |= {"banker": 1, "co_bank": bank == "co-bank"} if bank else {}
        written |= {"dealer_bet": bet} if bank and bet != "0" else {}
        net = rules.settle_round(written).seats[0].net
        balance, hands = balance + net, hands + 1 + others
        assert (Decimal(state["balance"]), Decimal(past["net"])) == (balance, net)
    found = audit(rules, write("log.csv", client.get(f"/api/rulesets/{table['key']}/log").text))
    assert (found.findings, found.warnings, found.not_checked, found.rounds, found.hands) == (
        (),
        (),
        (),
        20,
        hands,
    )
    assert open_table(house.folder, None)[0].notices == []


def test_the_audit_does_read_the_logs_banker_and_envy(client, house, write):
    house.others = TWO_SEATS
    sit(client, "fortune")
    deal(client, "20", side_bets=SIDES, other_seats=2, bank="bank")
    finish(client)
    log = client.get("/api/rulesets/fortune/log").text.replace(",68.75", ",70.00").replace(",35.00", ",30.00")
    assert {finding.code for finding in audit("fortune", write("log.csv", log)).findings} == {
        "wrong-pay",
        "wrong-side-pay",
    }


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it kills a copy of this process")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_kill_at_every_statement_of_a_banked_round_loses_no_cent(client, house):
    def killed_at(statement, work):
        """Whether the work got so far. The small cache makes SQLite write to the file before it commits."""
        if child := os.fork():
            return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 9
        try:
            with house.database.transaction() as db:
                db.execute("PRAGMA cache_size = 1")
                left = iter(range(statement, -1, -1))
                db.set_trace_callback(lambda _: next(left) or os._exit(9))
                work(db)
        finally:
            os._exit(0)

    house.others = TWO_SEATS
    sit(client, "fortune")
    asked = WrittenStakes(bet="20", side_bets=SIDES, other_seats=2, bank="bank")
    steps = [
        (lambda db: rounds.deal(db, 1, asked, house.now(), house.draw), "955.00"),
        (lambda db: rounds.finish(db, 1, None, False, house.now()), "1068.75"),
    ]
    for work, balance in steps:
        before, kills = client.get("/api/state").json(), 0
        while killed_at(kills, work):
            open_table(house.folder, None)
            assert client.get("/api/state").json() == before
            kills += 1
        # Killed after the commit and before its answer, a page sends the step again.
        killed_at(10**6, work)
        open_table(house.folder, None)
        assert kills > 10 and client.get("/api/state").json()["balance"] == balance


@pytest.mark.parametrize(
    "change", ["UPDATE side_bets SET envy = 0", "DELETE FROM side_bets", "UPDATE seats SET cards = 'As'"]
)
def test_a_spoilt_side_bet_or_seat_is_damage(client, house, change):
    house.others = TWO_SEATS
    sit(client, "fortune")
    deal(client, side_bets=SIDES, other_seats=2)
    finish(client)
    with sqlite3.connect(house.database.path) as db:
        db.execute(change)
    with pytest.raises(PaigowError, match="is damaged"):
        open_table(house.folder, None)
