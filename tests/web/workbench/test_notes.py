"""Which notes an edit puts in doubt, and that nothing is saved until each has been looked at."""

import json

import pytest
from drafting import API, confirm_notes, ended, opened, step
from serving import refusal
from support import HEAD, shipped_text

from paigow_rules import load

KEY = "ours.yaml"
UNREVIEWED = (422, "unreviewed-notes")
NEW = {"version": "2", "effective": "2027-01-01"}
TWO_PAIR = ["house_way", 9]
CELL = [*TWO_PAIR, "table", "rows", "high pair in J..K and low pair in 2..6", 1]
COMMISSION = ["wagers", "main", "commission"]
THE_WHOLE = {"source", "notes/0", "notes/1"}


@pytest.fixture
def ours(folder):
    (folder / KEY).write_text(shipped_text("trump-plaza"))
    return folder / KEY


def begin(client, ruleset):
    return client.post(f"{API}/drafts", json={"title": "Riverside", "ruleset": ruleset}).json()["key"]


def marked(client, key=KEY):
    return {"/".join(map(str, mark["path"])): mark for mark in opened(client, key)["marks"]}


def put(client, path, value, key=KEY):
    step(client, key, "set", path=path, value=value).raise_for_status()


def retype(client, old, new):
    text = opened(client, KEY)["text"]
    assert old in text
    step(client, KEY, "text", text=text.replace(old, new)).raise_for_status()


def paper(client, route, **body):
    job = ended(client, client.post(f"{API}/jobs/{route}", json=body).json())
    return client.get(f"{API}/jobs/{job['id']}/page").raise_for_status().text


@pytest.mark.whole_deck
def test_one_cell_of_trump_plaza_puts_its_rule_s_text_in_doubt(client, folder):
    key = begin(client, "shipped:trump-plaza")
    assert marked(client, key).keys() == {"source"}
    put(client, CELL, "keep", key)
    marks = marked(client, key)
    assert marks.keys() == {"house_way/9/text", "source"}
    assert "Keep low with high, and two medium pairs, behind a lone ace" in marks["house_way/9/text"]["words"]
    assert refusal(step(client, key, "release", **NEW)) == UNREVIEWED
    put(client, ["source"], "Riverside's procedures", key)
    assert refusal(step(client, key, "release", **NEW)) == UNREVIEWED and not list(folder.rglob("*.yaml"))
    put(client, [*TWO_PAIR, "text"], None, key)
    released = step(client, key, "release", **NEW).json()["key"]
    manual = paper(client, "papers/manual", ruleset=f"file:{released}")
    assert "procedures" in manual and "Keep low with high" not in manual and "Name your own" not in manual


def test_rounding_puts_the_note_on_commission_in_doubt(client):
    key = begin(client, "shipped:trump-plaza")
    put(client, [*COMMISSION, "unit"], "0.25", key)
    marks = marked(client, key)
    assert marks.keys() == {"wagers/main/commission/assumed", "source"}
    assert marks["wagers/main/commission/assumed"]["words"] == "Commission is exact to the cent."
    assert "to the nearest $0.25" in marks["wagers/main/commission/assumed"]["stated"]


@pytest.mark.parametrize(
    ("path", "value", "section"),
    [
        (["joker", "in_flush"], "ace", "joker"),
        (["ranking", 2, "wheel"], "lowest", "ranking/2"),
        (["wagers", "main", "step"], "0.5", "wagers/main"),
        (["wagers", "main", "pays"], "2 to 1", "wagers/main"),
        (["wagers", "fortune", "lines", 8, "pays"], "5 to 1", "wagers/fortune"),
    ],
)
def test_each_section_has_its_own_note(client, path, value, section):
    key = begin(client, "shipped:online-variant" if "fortune" not in path else "shipped:fortune")
    put(client, path, value, key)
    assert [place for place in marked(client, key) if "assumed" in place] == [f"{section}/assumed"]


def test_a_confirmation_lapses_when_the_rule_changes_again(client, ours):
    put(client, CELL, "keep")
    assert marked(client).keys() == {"house_way/9/text"} | THE_WHOLE
    assert refusal(step(client, KEY, "save")) == UNREVIEWED
    seal = marked(client)["house_way/9/text"]["seal"]
    assert confirm_notes(client, KEY)["marks"] == []
    put(client, [*CELL[:-1], 2], "keep")
    assert marked(client).keys() == {"house_way/9/text"} | THE_WHOLE
    step(client, KEY, "confirm-note", seal=seal)
    assert "house_way/9/text" in marked(client)
    assert ours.read_text() == shipped_text("trump-plaza")
    step(client, KEY, "undo")
    assert step(client, KEY, "save").is_success


def test_a_rewritten_note_is_doubted_again_if_its_rule_moves_on_or_back(client, ours):
    put(client, CELL, "keep")
    put(client, [*TWO_PAIR, "text"], "Ours.")
    assert marked(client).keys() == THE_WHOLE
    step(client, KEY, "undo")
    assert "house_way/9/text" in marked(client)
    step(client, KEY, "redo")
    put(client, CELL, "split")
    assert marked(client).keys() == {"house_way/9/text"}


def test_a_changed_term_counts_and_a_comment_does_not(client, ours):
    retype(client, "foul: loses", "foul: loses  # as at a live table")
    assert marked(client) == {}
    retype(client, "split: front is pair of low pair", "split: front is one pair and back is one pair")
    assert marked(client).keys() == {"house_way/9/text"} | THE_WHOLE


def test_a_new_rule_puts_in_doubt_the_inherited_rule_whose_hands_it_takes(client, folder):
    (folder / KEY).write_text(f"{HEAD}extends: trump-plaza\n")
    rule = {"id": "new", "text": "Ours.", "when": "pairs = 2 and has joker", "play": "keep"}
    step(client, KEY, "take", rule=rule, after=["three-pair"])
    assert [mark["about"] for mark in marked(client).values()] == ["Rule 11, two-pair"]
    put(client, ["house_way", 10, "text"], None)
    assert marked(client) == {}


def test_a_swapped_way_brings_its_own_notes(client, ours):
    step(client, KEY, "swap", ruleset="shipped:online-variant")
    assert marked(client).keys() == THE_WHOLE


def test_an_inherited_note_can_be_dropped(client, folder):
    (folder / KEY).write_text(f"{HEAD}extends: fortune\n")
    put(client, ["wagers", "fortune", "lines", 8, "pays"], "5 to 1")
    assert marked(client).keys() == {"wagers/fortune/assumed"}
    fingerprint = client.get(f"{API}/draft/review", params={"key": KEY}).json()["ruleset"]["fingerprint"]
    put(client, ["wagers", "fortune", "assumed"], None)
    assert step(client, KEY, "save").is_success and load(folder / KEY).fingerprint == fingerprint


def test_the_instruction_that_earlier_releases_wrote_is_never_saved_or_approved(client, folder, paigow):
    assert paigow("new", folder / "new.yaml", "--from", "foxwoods").status == 0
    assert "\nsource: Copied from foxwoods 1.0.0.\n" in (folder / "new.yaml").read_text()
    source = "source: Copied from foxwoods 1.0.0. Name your own manual here."
    (folder / KEY).write_text(f"{HEAD}{source}\nextends: foxwoods\n")
    approval = {"authority": "The Board", "reference": "A-17", "date": "2026-06-01"}
    assert refusal(step(client, KEY, "approve", approval=approval)) == UNREVIEWED
    assert refusal(step(client, KEY, "release", **NEW)) == UNREVIEWED
    seal = marked(client)["source"]["seal"]
    assert refusal(step(client, KEY, "confirm-note", seal=seal)) == (422, "bad-value")


def test_a_draft_that_the_last_release_stored_opens_with_its_marks(client, folder, ours):
    put(client, CELL, "keep")
    (stored,) = (folder / ".paigow").rglob("draft-*.json")
    old = json.loads(stored.read_text())
    del old["vouched"]
    stored.write_text(json.dumps(old))
    assert marked(client).keys() == {"house_way/9/text"} | THE_WHOLE


def test_papers_call_what_a_draft_began_from_by_its_own_name(client):
    key = begin(client, "shipped:foxwoods")
    put(client, ["wagers", "main", "maximum"], "777", key)
    body = {"ruleset": f"draft:{key}", "since": f"saved:{key}"}
    job = ended(client, client.post(f"{API}/jobs/diff", json=body | {"priced": False}).json())
    assert job["answer"]["a"] == {
        "id": "foxwoods",
        "version": "1.0.0",
        "fingerprint": load("foxwoods").fingerprint,
    }
    report = client.get(f"{API}/jobs/{job['id']}/page").text
    assert "Foxwoods 1.0.0" in report and "Riverside 1.0.0" not in report.replace("1.0.0-draft", "")
