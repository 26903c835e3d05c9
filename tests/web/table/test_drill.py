"""The drill: its questions, its reasons, and the record that it keeps."""

import csv
import re
from random import Random

import pytest
from random_ways import child_of, random_way
from rigging import upload
from serving import refusal
from support import HEAD, WAYS, shipped

from paigow_rules.cards import parse_cards, written
from paigow_rules.engine.conditions import Facts
from paigow_rules.engine.hands import arrange_one
from paigow_rules.library import practice
from paigow_rules.ruleset.versions import load_ruleset
from paigow_rules.training.drill import draw_hand, drill_rules
from paigow_rules.training.exercises import Exercise, deal_exercise, settle_exercise
from paigow_rules.web.server import open_table
from paigow_rules.wording.writer import play_for_hand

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
        ("As Js 7d 6d 6c 4h 4d", "As 7d", "lower-front"),
        ("As Js 7d 6d 6c 4h 4d", "Js 7d", "breaks-rule"),
    ],
)
def test_a_wrong_split_gets_its_real_reason(client, cards, front, reason):
    body = {"cards": cards.split(), "front": front.split()}
    answer = client.post("/api/rulesets/foxwoods/drill", json=body).json()
    assert (answer["right"], answer["reason"]) == (reason is None, reason)
    assert cards != ACES or answer["house_way"]["back_name"] == "flush"


def test_a_split_is_judged_by_the_words_that_are_shown(client):
    body = {"cards": ["Kc", "8s", "8h", "8d", "8c", "4s", "4h"], "front": ["Kc", "4s"]}
    answer = client.post("/api/rulesets/foxwoods/drill", json=body).json()
    assert answer["reason"] == "breaks-rule"
    assert answer["house_way"]["words"] == "Four of a kind with a pair or trips: the spare pair in front."


def _fronts_to_try(game, hand, random):
    """Some fronts that fit the play of the hand's line, and some that don't, each with which it is."""
    arranged = arrange_one(hand)
    fits = int(Facts(game.ranking, arranged).holds(play_for_hand(game, hand).condition)[0])
    splits = list(enumerate(game.every_split(arranged[:, 0].tolist())))
    random.shuffle(splits)
    for wanted in (True, False):
        own = [split for at, split in splits if bool(fits >> at & 1) == wanted and not split.is_foul]
        yield from ((split, wanted) for split in own[: 3 if wanted else 1])


@pytest.mark.whole_deck
def test_a_split_keeps_to_the_rule_only_if_it_does_as_the_words_ask_and_they_call_for_a_better():
    random, seen = Random(20), set()
    games = [shipped(way)._ruleset.game for way in WAYS] + [random_way(3)._ruleset.game]
    for game in games:
        for hand in [parse_cards(ACES), *(draw_hand(game, rule, random) for rule in drill_rules(game))]:
            due = game.set_hand(hand)
            for split, fits in _fronts_to_try(game, hand, random):
                verdict = practice.mark(game, written(hand), written(split.front))
                words, case = practice.words_for_verdict(game, verdict), (written(hand), verdict)
                seen.add(verdict.reason)
                assert verdict.right == (split.worth == due.worth), case
                if verdict.right:
                    continue
                if verdict.reason == "breaks-rule":
                    assert not fits or "unless" in words, case
                    continue
                side = verdict.reason.removeprefix("lower-")
                assert fits and re.search(f"(best|better) {side}", words), case
                assert getattr(split, f"{side}_strength") < getattr(due, f"{side}_strength"), case
                if re.search(r": (the|a) (\w+ )?pair[\w ]* in front", words):
                    assert verdict.given.front_name == "one pair", case
                if "unless an ace can go in front" in words and verdict.given.front_name != "one pair":
                    assert verdict.given.front_ranks.startswith("A"), case
    assert seen == {None, "breaks-rule", "lower-front", "lower-back"}


@pytest.mark.parametrize(
    ("prefer", "cards", "front", "reason", "ending"),
    [
        ("front", ACES, "Ks Ts", "breaks-rule", "puts two in front."),
        ("front", ACES, "Jk As", "lower-back", "play the best front, then the best back."),
        ("back", "Jk As Kd Qc Jh Ts 2d", "Kd Qc", "lower-back", "play the best back."),
        ("back", "Jk As Kd Qc Jh Ts 2d", "Ts 2d", "lower-front", "play the best back, then the best front."),
    ],
)
def test_the_words_say_how_to_choose_among_the_splits_that_they_allow(prefer, cards, front, reason, ending):
    quads = "{id: quads, when: quad rank = A, play: front = A-A}"
    way = f"house_way: [{quads}, {{id: rest, when: any, play: any, prefer: {prefer}}}]"
    game = child_of("foxwoods", way)._ruleset.game
    verdict = practice.mark(game, cards, front)
    assert verdict.reason == reason and practice.words_for_verdict(game, verdict).endswith(ending)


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
