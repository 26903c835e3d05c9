"""`paigow play` as a process: starting, being killed, and refusing to start."""

import socket
import sqlite3
from contextlib import closing

import pytest
from rigging import deal, play
from serving import until_killed

from paigow_rules import load


@pytest.mark.whole_deck
def test_a_killed_server_resumes_the_round_under_the_rules_it_was_dealt_by(child, tmp_path):
    path, data = child(), tmp_path / "data"
    dealt_by = load(path).fingerprint
    with until_killed("play", path, "--data", data) as client:
        before = deal(client, "10").json()
    child("wagers: {main: {minimum: 50, commission: none}}\nhouse_way: [{id: new, when: any, play: any}]")
    with until_killed("play", path, "--data", data) as client:
        state = client.get("/api/state").json()
        assert (state["round"], state["balance"]) == (before["round"] | {"other_rules": True}, "990.00")
        settled = client.post("/api/rounds/1/split", json={"house_way": True}).json()["round"]
        result = settled["result"]
        assert settled["table"]["ruleset"]["fingerprint"] == dealt_by and result["dealer"]["rule"] != "new"
        assert result["returned"] == {"win": "19.50", "push": "10.00", "lose": "0.00"}[result["outcome"]]
        assert play(client, "50").json()["round"]["result"]["dealer"]["rule"] == "new"
    assert [file.name for file in data.iterdir()] == ["table.sqlite"]


def test_a_busy_port_is_refused_before_any_data_is_made(paigow, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        code, message = paigow(
            "play", "--port", taken.getsockname()[1], "--data", tmp_path / "data", "--json"
        ).error
    assert code == "port-busy" and "--port" in message and not (tmp_path / "data").exists()


def sql(statement):
    def spoil(path):
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(statement)

    return spoil


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (sql("PRAGMA user_version = 99"), "newer-database"),
        (sql("PRAGMA application_id = 0"), "damaged-database"),
        (sql("DROP TABLE ledger"), "damaged-database"),
        (sql("UPDATE ledger SET amount = 1 WHERE kind = 'return'"), "damaged-database"),
        (sql("UPDATE rounds SET player = 'As'"), "damaged-database"),
        (sql("UPDATE rulesets SET yaml = replace(yaml, 'minimum: 5', 'minimum: 6')"), "damaged-database"),
        (lambda path: path.write_text("not a database"), "damaged-database"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged-database"),
        (
            lambda path: path.write_bytes(path.read_bytes()[:4096].ljust(path.stat().st_size, b"x")),
            "damaged-database",
        ),
    ],
    ids=range(9),
)
def test_a_damaged_or_newer_database_is_left_untouched(paigow, client, house, spoil, code):
    play(client)
    spoil(house.database.path)
    before = house.database.path.read_bytes()
    found, message = paigow("play", "foxwoods", "--port", "0", "--data", house.folder, "--json").error
    assert found == code and "untouched" in message
    assert house.database.path.read_bytes() == before and len(list(house.folder.iterdir())) == 1


def test_a_data_folder_that_is_a_file(paigow, write):
    assert (
        paigow("play", "--port", "0", "--data", write("notes", "x"), "--json").error[0] == "unwritable-file"
    )
