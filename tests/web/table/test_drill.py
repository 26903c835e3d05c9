"""The drill: its questions, its reasons, and the record that it keeps."""

import csv
from random import Random

import pytest
from rigging import upload
from serving import refusal
from support import HEAD, shipped

from paigow_rules.library import practice
from paigow_rules.ruleset.versions import load_ruleset
from paigow_rules.training.exercises import Exercise, deal_exercise, settle_exercise
from paigow_rules.web.server import open_table

ACES = "Jk As Ah Ad Ks Ts 6s"


@pytest.mark.parametrize(
    ("cards", "front", "reason"),
    [
        (ACES, "Ah Ad", None),
        (ACES, "Jk As", "lower-back"),
        (ACES, "Ks Ts", "breaks-rule"),
        ("Kd Qd 9c 9d 7h 4c 2c", "9c 9d", "foul"),
        ("Kd Qd 9c 8d 7h 6c 5c", "Kd Qd", None),
        ("Kd Td 9c 8d 7h 6c 5c", "Kd 5c", "lower-front"),
    ],
)
def test_a_wrong_split_gets_its_real_reason(client, cards, front, reason):
    body = {"cards": cards.split(), "front": front.split()}
    answer = client.post("/api/rulesets/foxwoods/drill", json=body).json()
    assert (answer["right"], answer["reason"]) == (reason is None, reason)
    assert cards != ACES or answer["house_way"]["back_name"] == "flush"


def test_rare_cases_come_up():
    random, game = Random(1), load_ruleset("ez-pai-gow").game
    tables = [settle_exercise(game, deal_exercise(game, "outcome", random)) for _ in range(20)]
    assert {table.seats[0].outcome for table in tables} == {"win", "push", "lose"}
    assert any(table.automatic_push for table in tables)
    assert any(table.dealer.front_ranks == table.seats[0].split.front_ranks for table in tables)
    game = load_ruleset("fortune").game
    lines = {
        settle_exercise(game, deal_exercise(game, "side", random)).seats[0].side_bets[0].line
        for _ in range(40)
    }
    assert {None, "four of a kind", "seven-card straight flush"} < lines
    assert all(
        settle_exercise(game, deal_exercise(game, "commission", random)).seats[0].commission for _ in range(5)
    )


WIN = (["As Jk Qs Qh Qd 7s 2s"], "Kc Jd 9h 8c 5d 4s 2h", [3700])


@pytest.mark.parametrize(
    ("exercise", "right", "wrong"),
    [
        (Exercise("outcome", *WIN), "win", "push"),
        (Exercise("commission", *WIN), "$1.85", "1.75"),
        (Exercise("pay", *WIN), "72,15", "35.15"),
        (Exercise("side", *WIN, {"progressive": 500}), "20", "25"),
        (Exercise("bank", [WIN[1], "Ah Ad Kh Kd Tc Td 6s"], WIN[0][0], [1000, 2500]), "−$35", "35"),
        (
            Exercise("bank", [*WIN[0], "Ks Jh 8d 7h 6c 4c 2d"], WIN[1], [0, 2500], co_bank=True),
            "+11.87",
            "23.75",
        ),
    ],
)
def test_pays_are_marked(exercise, right, wrong):
    game = load_ruleset("fortune").game
    assert [practice.mark_exercise(game, exercise, given).right for given in (right, wrong)] == [True, False]


def test_only_what_the_game_has_is_asked(client):
    assert client.get("/api/rulesets/face-up/exercises").json()["kinds"] == ["set", "outcome", "pay", "side"]
    assert refusal(client.post("/api/rulesets/face-up/exercises", json={"kind": "bank"})) == (
        422,
        "nothing-to-ask",
    )


def test_the_score_and_mistakes_are_kept_tried_again_and_exported(client, house):
    text = HEAD + "extends: fortune\nwagers: {fortune: {title: '=1+1'}, progressive: none}"
    route = f"/api/rulesets/{upload(client, text).json()['table']['key']}/exercises"

    def answer(asked, given):
        return client.post(f"{route}/{asked['number']}", json={"answer": given})

    side, hand = (client.post(route, json={"kind": kind}).json() for kind in ("side", "set"))
    assert "line" not in str(side) and refusal(answer(side, "lots")) == (422, "bad-amount")
    wrong = answer(side, "0.01").json()
    assert answer(side, wrong["answer"]).json() == wrong
    front = " ".join(shipped("fortune").set_hand(hand["cards"]).front)
    assert answer(hand, front).json()["right"]
    open_table(house.folder, None)
    score = client.get(route).json()["score"]
    assert (score["right"], score["total"], [m["number"] for m in score["mistakes"]]) == (
        1,
        2,
        [side["number"]],
    )
    rows = list(csv.DictReader(client.get(f"{route}/sheet").content.decode("utf-8-sig").splitlines()))
    assert [(row["kind"], row["given"], row["to_try_again"], row["score"]) for row in rows] == [
        ("side", "0.01", "yes", "0 of 1"),
        ("set", front, "no", "1 of 2"),
    ]
    assert rows[0]["question"].startswith("Dealer: ") and "on =1+1" in rows[0]["question"]
    again = client.post(route, json={"again": side["number"]}).json()
    assert again | {"number": side["number"]} == side
    assert answer(again, wrong["answer"]).json()["score"] == {
        "right": 2,
        "total": 3,
        "mistake_count": 0,
        "mistakes": [],
    }
    assert client.get("/api/rulesets/fortune/exercises").json()["score"]["total"] == 0
    assert client.post(f"{route}/clear", json={}).json()["score"]["total"] == 0
