"""Files from each released format version open, whole, in this release."""

import sqlite3
from contextlib import closing
from datetime import datetime

from fastapi.testclient import TestClient
from support import ROOT

from paigow_rules import audit, load
from paigow_rules.web.server import create_app, open_table

ONE, TWO, THREE = (ROOT / "tests" / "formats" / number for number in "123")


def test_a_format_1_ruleset_keeps_its_fingerprint():
    expected = "sha256-v1:6b7924597abe16f946ea51455f9a550e06e44d9a2ea482912e67be67516e36cc"
    assert load(ONE / "ruleset.yaml").fingerprint == expected


def test_a_format_1_log_still_passes():
    result = audit(ONE / "ruleset.yaml", ONE / "rounds.csv")
    assert (result.rounds, result.findings, result.warnings) == (4, (), ())


def test_a_format_1_database_keeps_its_money_history_limit_and_open_round(tmp_path):
    with closing(sqlite3.connect(tmp_path / "table.sqlite")) as connection:
        connection.executescript((ONE / "table.sql").read_text())
    app = create_app(open_table(tmp_path, None)[0], 8753, lambda: datetime.fromisoformat("2027-02-01T00:00Z"))
    client = TestClient(app, base_url="http://127.0.0.1:8753")
    state = client.get("/api/state").json()
    assert (state["balance"], state["limit"]["maximum"]) == ("1010.90", "50.00")
    assert " ".join(state["round"]["cards"]) == "Ac Kd 9c 8d 7s 7h 4h"
    assert client.get("/api/rulesets/saved-1/log").text.split() == (ONE / "rounds.csv").read_text().split()
    assert client.post("/api/rounds/5/split", json={"house_way": True}).json()["balance"] == "1023.40"
    assert client.post("/api/limit", json={"maximum": "60", "pin": "4821"}).status_code == 200


def test_a_format_2_database_keeps_its_side_bets_seats_drill_and_open_bank(tmp_path):
    with closing(sqlite3.connect(tmp_path / "table.sqlite")) as connection:
        connection.executescript((TWO / "table.sql").read_text())
    client = TestClient(create_app(open_table(tmp_path, None)[0], 8753), base_url="http://127.0.0.1:8753")
    state = client.get("/api/state").json()
    assert (state["balance"], state["round"]["bank"], state["round"]["at_stake"]) == (
        "1009.50",
        "bank",
        "45.00",
    )
    assert client.get("/api/rulesets/saved-1/log").text.split() == (TWO / "rounds.csv").read_text().split()
    assert client.get("/api/rulesets/saved-1/exercises").json()["score"]["mistake_count"] == 1
    assert client.post("/api/rulesets/saved-1/exercises", json={"again": 1}).json()["kind"] == "bank"
    assert client.post("/api/rounds/2/split", json={"house_way": True}).json()["balance"] == "1123.25"


def test_a_format_3_database_keeps_its_fees_dice_and_open_stake(tmp_path):
    with closing(sqlite3.connect(tmp_path / "table.sqlite")) as connection:
        connection.executescript((THREE / "table.sql").read_text())
    client = TestClient(create_app(open_table(tmp_path, None)[0], 8753), base_url="http://127.0.0.1:8753")
    state = client.get("/api/state").json()
    assert (state["balance"], state["round"]["stake"], state["round"]["dice"]) == (
        "1061.00",
        "15.00",
        [3, 3, 4],
    )
    assert client.get("/api/rulesets/saved-1/log").text.split() == (THREE / "rounds.csv").read_text().split()
    assert client.post("/api/rounds/2/split", json={"house_way": True}).json()["balance"] == "1081.00"
