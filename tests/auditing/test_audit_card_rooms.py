"""Audits of rounds with fees, a stake, a table cap and a waiver. The first round is the worked example."""

import csv
import io

import pytest
from support import bet_of

from paigow_rules import audit
from paigow_rules.reports.builders.audit import cost_words, totals_tables

HEADINGS = "seat,player_front,player_back,bet,outcome,fee,in_action,net,round,banker,stake,action"
ROUND = """1,Kc Jd,Qs Qh 8c 5d 2h,,,2,,18,1,1,100,3
2,9h 7c,Ts 6d 4s 3h 2c,50,no action,1,0,-1,1,1,100,3
3,Th 8d,Js 6c 5h 3s 2d,60,lose,1,60,-61,1,1,100,3
5,9c 8s,Kh Kd 6h 4d 3c,25,push,1,25,-1,1,1,100,3
7,7s 7h,As Ah Ad 9d 4c,70,win,1,40,39,1,1,100,3"""


def checked(changes=None, without=(), rules="california"):
    rows = list(csv.DictReader([HEADINGS, *ROUND.splitlines()]))
    rows = [row | (changes or {}).get(int(row["seat"]), {}) for row in rows]
    text = io.StringIO()
    log = csv.DictWriter(text, [name for name in rows[0] if name not in without], extrasaction="ignore")
    log.writeheader()
    log.writerows(rows)
    return audit(rules, io.StringIO(text.getvalue()))


def found(result):
    return [(f.code, f.seat, f.cost_to_house, f.cost_to_player) for f in result.findings]


@pytest.mark.parametrize(
    ("changes", "findings"),
    [
        ({}, []),
        ({2: {"outcome": "lose"}}, []),
        ({7: {"player_front": "As Ah", "player_back": "7s 7h Ad 9d 4c"}}, []),
        ({3: {"fee": "2", "net": "-62"}}, [("wrong-fee", "3", 0, 1)]),
        ({1: {"fee": "0", "net": "20"}}, [("wrong-fee", "1", 2, 0)]),
        (
            {7: {"in_action": "70", "net": "69"}, 1: {"net": "-12"}},
            [("wrong-pay", "1", 0, 30), ("wrong-pay", "7", 30, 0)],
        ),
        ({3: {"stake": "90"}}, [("round-mismatch", None, None, None)]),
    ],
)
def test_a_card_rooms_round(changes, findings):
    result = checked(changes)
    assert found(result) == findings
    assert findings or result.not_checked == ()


def test_one_finding_is_spoken_of_as_one():
    assert cost_words(checked({1: {"net": "-12"}})).startswith("It left seats")


def test_money_that_went_to_the_wrong_seat_is_no_cost_to_the_house():
    result = checked({7: {"in_action": "70", "net": "69"}, 1: {"net": "-12"}})
    assert cost_words(result) == "They left seats overpaid by $30.00 and underpaid by $30.00."
    _, _, table = next(totals_tables(result))
    assert table.head[2:4] == ["Sum overpaid", "Sum underpaid"]


def test_the_player_dealers_hand_is_held_to_the_house_way():
    result = checked({1: {"player_front": "Kc 8c", "player_back": "Qs Qh Jd 5d 2h"}})
    assert found(result) == [("house-way", None, 0, 0)]


@pytest.mark.parametrize("column", ["stake", "action"])
def test_no_dealer_is_blamed_for_a_stake_that_the_log_lacks(column):
    result = checked(without=[column])
    assert (
        result.findings == () and "5 hands had no stake or order of settling to check." in result.not_checked
    )
    assert ("wrong-pay", "7", 10, 0) in found(checked({7: {"net": "79"}}, [column]))


def test_a_shared_cap_and_a_waiver(child):
    bet = bet_of([("has A", "4 to 1")])
    rules = child(f"table_cap: 30\n{bet}  main: {{commission: {{waived_with: mine}}}}", parent="foxwoods")
    dealer = "Jd 9h,Kc 8c 5d 4s 2h"
    head = "round,seat,dealer_front,dealer_back,player_front,player_back,bet,returned"
    seats = [f"1,1,{dealer},As Jk,Qs Qh Qd 7s 2s,100,200", f"1,2,{dealer},Kh Kd,Ah Ad 6c 3c 2d,100,200"]

    def audited(*paid):
        rows = [f"{head},mine_bet,mine_returned", *map(",".join, zip(seats, paid, strict=True))]
        return found(audit(rules, io.StringIO("\n".join(rows))))

    assert audited("10,30", "5,15") == []
    assert audited("10,40", "5,15") == [("wrong-side-pay", "1", 10, 0)]
    unseen = audit(rules, io.StringIO("\n".join([head, *seats])))
    assert unseen.findings == () and unseen.unchecked == 2
