"""Rounds, money and history, through the routes."""

import json
import random
import re
import sqlite3
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from rigging import deal, play, upload
from serving import refusal
from support import (
    COUNTS,
    HEAD,
    JACKS_AND_FOURS,
    LOSER,
    ROOT,
    SHIPPED,
    WAYS,
    WINNER,
    edited,
    shipped,
    shipped_text,
)

from paigow_rules import audit
from paigow_rules.cards import written
from paigow_rules.web.table import rounds

OWN = HEAD + "extends: atlantic-city\n"


def test_a_round(client, house):
    assert deal(client).json()["balance"] == "990.00"
    state = client.post("/api/rounds/1/split", json={"front": ["Qh", "Qd"]}).json()
    result = state["round"]["result"]
    assert (result["outcome"], result["commission"], result["returned"], result["net"]) == (
        "win",
        "0.50",
        "19.50",
        "9.50",
    )
    assert result["dealer"]["text"].startswith("With no pair") and state["balance"] == "1009.50"
    assert house.query("SELECT kind, amount FROM ledger") == [
        ("bankroll", 100000),
        ("bet", -1000),
        ("return", 1950),
    ]


def test_the_dealers_cards_stay_on_the_server_until_the_split_is_final(client, house):
    house.player, house.dealer = "Ac Ad Ks Qs 9d 6h 3c", LOSER
    answers = [deal(client), client.post("/api/rounds/1/split", json={"front": ["Ac", "Ad"]})]
    paths = ("state", "history", "rounds/1/hint", "rulesets", "rulesets/saved-1/log")
    answers += [client.get(f"/api/{path}") for path in paths]
    cards = re.compile(rf"\b({'|'.join(LOSER.split())})\b")
    assert not any(cards.search(answer.text) for answer in answers)
    assert len(set(cards.findall(client.post("/api/rounds/1/split", json={"house_way": True}).text))) == 7


def test_the_shuffle_draws_on_the_operating_system(monkeypatch):
    hands = [rounds.shuffle() for _ in range(400)]
    assert all(sorted(hand) == list(range(53)) for hand in hands) and len({hand[0] for hand in hands}) > 45

    def from_seed():
        monkeypatch.setattr(random, "_urandom", random.Random(1).randbytes)
        return rounds.shuffle()

    assert from_seed() == from_seed(), "os.urandom alone decides the cards"


def test_repeated_and_racing_requests_deal_and_pay_once(client, house):
    def eight_at_once(path, body):
        with ThreadPoolExecutor(8) as pool:
            return {
                response.status_code
                for response in pool.map(lambda _: client.post(path, json=body), range(8))
            }

    assert eight_at_once("/api/rounds/1/deal", {"bet": "10"}) == {200}
    assert refusal(client.post("/api/rounds/1/deal", json={"bet": "20"})) == (409, "out-of-step")
    assert refusal(client.post("/api/rounds/2/deal", json={"bet": "10"})) == (409, "out-of-step")
    assert eight_at_once("/api/rounds/1/split", {"house_way": True}) == {200}
    assert refusal(client.post("/api/rounds/1/split", json={"front": ["Qh", "Qd"]})) == (409, "out-of-step")
    assert client.post("/api/rounds/1/deal", json={"bet": "10"}).json()["balance"] == "1009.50"
    assert house.deals == 1


def test_a_step_that_fails_half_way_changes_nothing(client, house, monkeypatch):
    def disk_full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    deal(client)
    before = client.get("/api/state").json()
    with monkeypatch.context() as patch:
        patch.setattr(rounds, "_post", disk_full)
        assert refusal(client.post("/api/rounds/1/split", json={"house_way": True})) == (
            503,
            "database-failed",
        )
    assert client.get("/api/state").json() == before


def test_a_foul_is_refused_or_played_knowingly(client, house):
    house.player = "Ac Ad Ks Qs 9d 6h 3c"
    foul = {"front": ["Ac", "Ad"]}
    assert refusal(play(client, **foul, accept_foul=True)) == (422, "foul")
    assert refusal(client.post("/api/table", json={"ruleset": "foxwoods"})) == (409, "out-of-step")
    client.post("/api/rounds/1/split", json={"house_way": True})
    client.post("/api/table", json={"ruleset": "foxwoods"})
    assert refusal(play(client, **foul)) == (422, "foul")
    result = client.post("/api/rounds/2/split", json=foul | {"accept_foul": True}).json()["round"]["result"]
    assert (result["foul"], result["outcome"]) == (True, "lose")


def test_a_player_who_runs_out_starts_a_new_bankroll(client, house):
    house.player, house.dealer = LOSER, WINNER
    assert refusal(client.post("/api/bankroll", json={})) == (409, "not-out")
    for bet in ("300", "300", "300"):
        play(client, bet)
    assert refusal(deal(client, "101")) == (422, "no-funds")
    assert play(client, "97").json()["run_out"]
    assert client.post("/api/bankroll", json={}).json()["balance"] == "1000.00"
    assert refusal(client.post("/api/bankroll", json={})) == (409, "not-out")
    assert house.query("SELECT sum(amount) FROM ledger") == [(100000,)]


def test_limits_and_pay_come_from_a_players_own_file(client):
    text = OWN + "title: Mine\nwagers: {main: {minimum: 25, maximum: 900, step: 5, commission: none}}"
    table = upload(client, text.encode("utf-16")).json()["table"]
    assert (table["title"], table["commission"], table["chips"]) == (
        "Mine",
        None,
        ["5.00", "25.00", "100.00", "500.00"],
    )
    assert refusal(deal(client, "10")) == (422, "bet-refused")
    assert play(client, "500").json()["balance"] == "1500.00"
    assert [entry["title"] for entry in client.get("/api/rulesets").json()["rulesets"]][:2] == [
        "Mine",
        "Atlantic City",
    ]
    assert "$25.00 to $900.00" in client.get(f"/api/rulesets/{table['key']}/manual").text


@pytest.mark.parametrize(
    ("text", "code", "words"),
    [
        (OWN + "copies: me", "bad-ruleset", "mine.yaml:5:9"),
        (HEAD + "extends: pyproject.yaml", "bad-ruleset", "--flat"),
        (OWN + "house_way: {remove: [no-pair]}", "uncovered-hands", "No rule"),
    ],
)
def test_a_file_that_cannot_be_played_is_refused(client, text, code, words):
    answer = upload(client, text)
    assert refusal(answer) == (422, code) and words in answer.json()["error"]["message"]
    assert client.get("/api/state").json()["table"]["key"] == "atlantic-city"


def test_the_hint_is_the_exact_advice(client):
    client.post("/api/table", json={"ruleset": "foxwoods"})
    deal(client)
    best, expected = client.get("/api/rounds/1/hint").json()["splits"][0], COUNTS["advice"][0]["splits"][0]
    assert (" ".join(best["front"]), best["win"]) == (expected["front"], expected["win"])


def test_check_a_hand_under_every_ruleset(client):
    splits = client.post("/api/check", json={"cards": JACKS_AND_FOURS.split()}).json()["splits"]
    assert {split["ruleset"]["id"]: split["rule"] for split in splits} == {
        name: shipped(name).set_hand(JACKS_AND_FOURS).rule for name in SHIPPED
    }


def test_the_drill_brings_up_rare_rules_and_accepts_an_equal_split(client):
    drawn = [client.get("/api/rulesets/foxwoods/drill").json()["cards"] for _ in range(150)]
    seen = Counter(shipped("foxwoods").set_hand(cards).rule.partition("[")[0] for cards in drawn)
    assert len(seen) >= 12
    cards = client.get("/api/rulesets/foxwoods/drill?rule=five-aces-kings").json()["cards"]
    assert sorted(card[0] for card in cards) == list("AAAAJKK")

    def answer(*front):
        body = {"cards": ["Ac", "Ad", "Ah", "Qs", "9d", "6c", "3h"], "front": front}
        return client.post("/api/rulesets/foxwoods/drill", json=body).json()

    assert answer("Ah", "Qs")["right"] and answer("Qs", "Ad")["right"]
    assert not answer("Qs", "9d")["right"] and answer("Qs", "9d")["house_way"]["rule"] == "three-aces"


def test_history_is_exported_by_ruleset_as_logs_that_pass_the_audit(client, house, write):
    dealer = random.Random(3)
    for choose in ("atlantic-city", "foxwoods", None):
        client.post("/api/table", json={"ruleset": choose}) if choose else upload(
            client, OWN + "copies: player"
        )
        for _ in range(12):
            cards = dealer.sample(range(53), 14)
            house.player, house.dealer = written(cards[:7]), written(cards[7:])
            if play(client, "11", front=house.player.split()[:2], accept_foul=True).is_error:
                client.post(f"/api/rounds/{house.deals}/split", json={"house_way": True})
    groups = client.get("/api/history").json()["rulesets"]
    assert [group["ruleset"]["id"] for group in groups] == ["child", "foxwoods", "atlantic-city"]
    for group in groups:
        log, rules = (client.get(f"/api/rulesets/{group['key']}/{kind}").text for kind in ("log", "yaml"))
        name = group["ruleset"]["id"]
        result = audit(name if name in WAYS else write("rules.yaml", rules), write("log.csv", log))
        assert (result.rounds, result.findings, result.warnings) == (12, (), ())


@pytest.mark.parametrize(
    ("path", "body", "expected"),
    [
        ("rounds/1/deal", '{"bet": 10.0}', (422, "bad-request")),
        ("rounds/1/deal", '{"bet": "10", "cards": []}', (422, "bad-request")),
        ("rounds/1/deal", '{"bet": "-10"}', (422, "bad-amount")),
        ("rounds/1/deal", '{"bet": "\\ud800"}', (422, "bad-amount")),
        ("rounds/1/deal", '{"bet": "301"}', (422, "bet-refused")),
        ("rounds/1/deal", '{"bet": "10", "ruleset": "foxwoods"}', (409, "out-of-step")),
        ("rounds/1/deal", "{", (422, "bad-request")),
        ("rounds/1/deal", "[" * 100_000, (400, "bad-request")),
        ("rounds/99999999999999999999/deal", '{"bet": "10"}', (422, "bad-request")),
        ("rounds/1/split", '{"house_way": true}', (404, "not-found")),
        ("rounds/1/split", "{}", (422, "bad-request")),
        ("table", '{"ruleset": "../pyproject.toml"}', (404, "not-found")),
        ("check", '{"cards": ["As"]}', (422, "card-count")),
        ("state", "{}", (405, "bad-request")),
        ("nothing", "{}", (404, "not-found")),
        ("rulesets", "#" * (2**20 + 1), (413, "too-large")),
    ],
    ids=range(16),
)
def test_a_bad_request(client, house, path, body, expected):
    assert (
        refusal(client.post(f"/api/{path}", content=body, headers={"Content-Type": "application/json"}))
        == expected
    )
    assert house.deals == 0


def test_a_front_that_is_not_two_of_the_players_cards(client):
    deal(client)
    for front, code in (
        (["Kc", "As"], "front-not-in-hand"),
        (["As", "As"], "duplicate-card"),
        ([], "card-count"),
    ):
        assert refusal(client.post("/api/rounds/1/split", json={"front": front})) == (422, code)


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ({"Host": "elsewhere.example:8753"}, (403, "wrong-host")),
        ({"Host": "127.0.0.1:8754"}, (403, "wrong-host")),
        ({"Origin": "http://elsewhere.example"}, (403, "wrong-origin")),
        ({"Origin": "http://127.0.0.1:8754"}, (403, "wrong-origin")),
        ({"Origin": "null"}, (403, "wrong-origin")),
        ({"Sec-Fetch-Site": "cross-site"}, (403, "wrong-origin")),
        ({"Content-Type": "text/plain"}, (415, "wrong-type")),
    ],
)
def test_another_site_cannot_drive_the_table(client, house, headers, expected):
    assert refusal(client.post("/api/rounds/1/deal", json={"bet": "10"}, headers=headers)) == expected
    assert house.deals == 0 and "frame-ancestors 'none'" in client.get("/").headers["Content-Security-Policy"]


def test_every_language_has_every_text_with_the_same_blanks():
    def blanks(path):
        return {
            key: sorted(re.findall(r"\{\w+\}", text)) for key, text in json.loads(path.read_bytes()).items()
        }

    english, *others = map(blanks, sorted((ROOT / "paigow_rules/web/table/static/lang").iterdir()))
    assert others == [english, english]


LAPSED = f"approval: {{authority: A, reference: R, date: 2026-01-01, fingerprint: 'sha256-v1:{'0' * 64}'}}\n"


@pytest.mark.parametrize(
    "spoilt",
    [
        edited(
            "trump-plaza",
            "pairs = 3\n    play: front is pair of high",
            "pairs = 3\n    play: front is pair of low",
        ),
        shipped_text("trump-plaza") + LAPSED,
    ],
    ids=["example-fails", "approval-mismatch"],
)
def test_a_file_that_validate_rejects_never_takes_the_place_of_a_good_copy(paigow, client, write, spoilt):
    good = upload(client, shipped_text("trump-plaza").replace("title: Trump", "title: Our")).json()["table"]
    path = write("mine.yaml", spoilt)
    expected = [p | {"file": "mine.yaml"} for p in paigow("validate", path, "--json").json["problems"]]
    answer = upload(client, spoilt)
    assert refusal(answer) == (422, "bad-ruleset") and answer.json()["problems"] == expected
    assert client.get("/api/rulesets").json()["rulesets"][0] == good
    assert (
        paigow("play", path, "--port", "0", "--data", path.parent / "new", "--json").error[0] == "bad-ruleset"
    )


def test_an_upload_brings_back_its_warnings(client):
    (warning,) = upload(client, f"{HEAD}extends: foxwoods\nwagers: {{main: {{commission: }}}}").json()[
        "warnings"
    ]
    assert warning.startswith("mine.yaml:5:") and warning.endswith("[empty-value]")
