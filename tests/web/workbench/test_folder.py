"""The casino's own files: what is listed, what may be written, and what never is."""

import codecs
import json

import pytest
from browsing import axe_faults, button
from drafting import API, confirm_notes, ended, opened, step
from playwright.sync_api import expect
from serving import refusal, until_killed
from support import HEAD, ROOT, edited, shipped_text

from paigow_rules import load, validate
from paigow_rules.web.guard import LARGEST_LOG

MAXIMUM = ["wagers", "main", "maximum"]
APPROVAL = {"authority": "The Board", "reference": "A-17", "date": "2026-06-01"}


def raise_maximum(client, key, to="777"):
    step(client, key, "set", path=MAXIMUM, value=to)
    return confirm_notes(client, key)


def standings(client):
    families = client.get(f"{API}/folder").json()["families"]
    return {file["key"]: file["standing"] for family in families for file in family["files"]}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.yaml")}


def test_which_version_is_in_force(client, versions):
    raise_maximum(client, "2026-03.yaml")
    step(client, "2026-03.yaml", "release", version="3.0.0", effective="2027-01-01 06:00")
    assert standings(client) == {
        "example-casino-3.0.0.yaml": "scheduled",
        "2026-03.yaml": "in force",
        "2026-01.yaml": "past",
    }
    assert validate(versions).ok and load(versions, at="2027-02-01").version == "3.0.0"
    (versions / "broken.yaml").write_text(HEAD + "extends: nothing\n")
    assert standings(client)["2026-03.yaml"] == "in force", "beside a history, an undated file is a draft"
    (versions / "broken.yaml").write_text(HEAD + "effective: 2026-05-01\nextends: nothing\n")
    assert set(standings(client).values()) == {"unknown", "broken"}


@pytest.mark.parametrize("key", ["2026-03.yaml", "2026-01.yaml"])
def test_a_version_that_came_into_force_is_never_written_over(client, versions, key):
    before = contents(versions)
    assert "in force" in raise_maximum(client, key)["protected"]
    assert refusal(step(client, key, "save")) == (409, "protected-file")
    step(client, key, "undo")
    assert step(client, key, "approve", approval=APPROVAL).is_success
    assert contents(versions) == before


def test_nor_is_one_that_is_approved_or_that_it_builds_on(client, folder):
    (folder / "base.yaml").write_text(f"{HEAD.replace('child', 'base')}extends: foxwoods\n")
    (folder / "ours.yaml").write_text(f"{HEAD}extends: base.yaml\n")
    assert step(client, "ours.yaml", "approve", approval=APPROVAL).is_success
    assert validate(folder / "ours.yaml", strict=True).ok
    before = contents(folder)
    for key in ("ours.yaml", "base.yaml"):
        assert "is approved" in raise_maximum(client, key)["protected"]
        assert refusal(step(client, key, "save")) == (409, "protected-file")
    new = step(client, "ours.yaml", "release", version="1.1.0", effective="2026-08-01").json()
    assert "approval" not in new["values"] and validate(folder / new["key"], strict=True).ok
    assert before.items() < contents(folder).items()


@pytest.mark.parametrize(
    "reference",
    [
        "extends:  # our shared rules\n  base.yaml",
        "extends: >-\n  base.yaml",
        'extends: "\\x62ase.yaml"',
        "extends: link.yaml",
        "extends: foxwoods\nhouse_way: {from: base.yaml}",
        "extends: base.yaml\ncopies: nobody",
        "extends: [link.yaml",
    ],
    ids=["comment", "folded", "escaped", "link", "way", "broken", "unreadable"],
)
def test_a_parent_is_protected_however_it_is_named(client, folder, reference):
    (folder / "base.yaml").write_text(f"{HEAD.replace('child', 'base')}extends: foxwoods\n")
    if "link" in reference:
        (folder / "link.yaml").symlink_to("base.yaml")
    (folder / "v1.yaml").write_text(f"{HEAD}effective: 2026-01-01\n{reference}\n")
    before, draft = contents(folder), raise_maximum(client, "base.yaml")
    assert draft["protected"].startswith("v1.yaml ")
    assert ("v1.yaml" in draft["built_on_by"]) == ("[" not in reference)
    assert refusal(step(client, "base.yaml", "save")) == (409, "protected-file")
    assert contents(folder) == before


def test_a_parent_is_protected_through_a_link_in_another_folder(client, folder):
    (folder / "base.yaml").write_text(f"{HEAD.replace('child', 'base')}extends: foxwoods\n")
    (folder / "pit").mkdir()
    (folder / "pit" / "link.yaml").symlink_to("../base.yaml")
    (folder / "pit" / "v1.yaml").write_text(f"{HEAD}effective: 2026-01-01\nextends: link.yaml\n")
    assert opened(client, "base.yaml")["protected"] == "pit/v1.yaml builds on this file, and is in force."


def test_a_name_in_a_comment_protects_nothing(client, folder):
    (folder / "base.yaml").write_text(f"{HEAD.replace('child', 'base')}extends: foxwoods\n")
    (folder / "v1.yaml").write_text(f"{HEAD}effective: 2026-01-01\nextends: stones  # extends: base.yaml\n")
    assert opened(client, "base.yaml")["protected"] is None


IN_BIG5 = f"{HEAD}source: 莊家規則\nextends: foxwoods\n".encode("big5")


def test_a_file_that_is_not_unicode_is_saved_only_once_its_reading_is_confirmed(client, folder):
    (path := folder / "ours.yaml").write_bytes(IN_BIG5)
    unconfirmed = (422, "unconfirmed-encoding")
    assert refusal(step(client, "ours.yaml", "approve", approval=APPROVAL)) == unconfirmed
    assert raise_maximum(client, "ours.yaml")["read_as"]["sample"] == "'莊家規則'"
    assert refusal(step(client, "ours.yaml", "save")) == unconfirmed
    assert refusal(step(client, "ours.yaml", "release", version="2", effective="2027-01-01")) == unconfirmed
    assert refusal(step(client, "ours.yaml", "encoding", encoding="utf-8")) == (422, "bad-encoding")
    assert contents(folder) == {path: IN_BIG5}
    step(client, "ours.yaml", "confirm-encoding")
    assert step(client, "ours.yaml", "save").json()["read_as"] is None
    assert "source: 莊家規則" in path.read_text(encoding="utf-8")


def test_a_draft_that_an_earlier_release_garbled_can_be_read_again(client, folder):
    (path := folder / "ours.yaml").write_bytes(IN_BIG5)
    raise_maximum(client, "ours.yaml")
    (stored,) = (folder / ".paigow").rglob("draft-*.json")
    saved = IN_BIG5.decode("cp1252", "replace")
    old = {"key": "ours.yaml", "text": f"{saved}copies: player\n", "saved": saved, "origin": None, "redo": []}
    stored.write_text(json.dumps(old | {"undo": [saved], "digest": json.loads(stored.read_text())["digest"]}))
    draft = opened(client, "ours.yaml")
    assert (draft["text"], draft["read_as"]["encoding"]) == (old["text"], "Windows-1252")
    step(client, "ours.yaml", "encoding", encoding="Big5")
    assert not step(client, "ours.yaml", "undo").json()["changed"]
    for route in ("redo", "confirm-encoding"):
        assert step(client, "ours.yaml", route).is_success
    confirm_notes(client, "ours.yaml")
    assert step(client, "ours.yaml", "save").is_success
    assert path.read_text(encoding="utf-8") == IN_BIG5.decode("big5") + "copies: player\n"


def test_the_page_asks_before_it_saves_a_file_that_is_not_unicode(visit, folder):
    (path := folder / "ours.yaml").write_bytes(f"{HEAD}source: Иванов\nextends: foxwoods\n".encode("cp1251"))
    page = visit("ruleset/ours.yaml/game")
    page.get_by_label("Maximum, in dollars").first.fill("777")
    page.get_by_role("link", name="Release", exact=True).click()
    question = page.get_by_text("This file is not saved as Unicode")
    expect(question).not_to_contain_text("Иванов")
    expect(page.get_by_role("button", name="Save")).to_have_count(0)
    assert axe_faults(page) == []
    page.get_by_role("combobox", name="Encoding").select_option("Windows-1251")
    expect(question).to_contain_text("read as Windows-1251, which gives 'Иванов'")
    button(page, "The text is right").click()
    page.get_by_role("button", name="It still holds").click()
    button(page, "Save over this file").click()
    expect(page.get_by_role("alert")).to_contain_text("Saved over")
    assert all(part in path.read_text(encoding="utf-8") for part in ("source: Иванов", "maximum: 777"))


def test_a_problem_names_a_cell_by_row_and_column_and_no_command(client, folder):
    grid = "{columns: [any], rows: {any: [any], has A: [any]}}"
    (folder / "ours.yaml").write_text(
        f"{HEAD}extends: foxwoods\nhouse_way: [{{id: a, when: any, table: {grid}}}]"
    )
    review = client.get(f"{API}/draft/review", params={"key": "ours.yaml"}).json()
    messages = {problem["code"]: problem["message"] for problem in review["problems"]}
    assert messages["no-example"] == "Rule 'a' has no example."
    assert messages["hidden-rule"].startswith("Rule 'a' (row 2, column 1) never decides.")
    assert messages["hidden-rule"].endswith("hidden by 'a' (row 1, column 1).")


def test_a_saved_file_keeps_its_comments_marks_and_line_endings(client, folder):
    text = edited("online-variant", "maximum: 500", "maximum: 500  # 上限")
    (path := folder / "ours.yaml").write_bytes(old := codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode())
    raise_maximum(client, "ours.yaml")
    assert not step(client, "ours.yaml", "save").json()["changed"]
    assert path.read_bytes() == old.replace(b"maximum: 500", b"maximum: 777")


@pytest.mark.parametrize(
    ("maximum", "new", "code"),
    [
        ("lots", {}, "bad-ruleset"),
        ("777", {"version": "2.0.0"}, "file-exists"),
        ("777", {"version": "../3"}, "bad-value"),
        ("777", {"effective": "soon"}, "bad-time"),
        ("777", {"effective": "2026-03-16 06:00 America/New_York"}, "same-effective"),
        ("777", {"approval": APPROVAL | {"reference": " "}}, "bad-value"),
    ],
)
def test_a_refused_release_writes_nothing_and_keeps_the_draft(client, versions, maximum, new, code):
    before, draft = contents(versions), raise_maximum(client, "2026-03.yaml", maximum)
    refused = step(client, "2026-03.yaml", "release", **{"version": "3", "effective": "2027-01-01"} | new)
    assert refusal(refused) == (422, code)
    assert contents(versions) == before and opened(client, "2026-03.yaml") == draft


def test_a_second_ruleset_gets_a_folder_of_its_own(client, versions):
    key = client.post(
        f"{API}/drafts", json={"title": "../High limit", "ruleset": "file:2026-03.yaml"}
    ).json()["key"]
    confirm_notes(client, key)
    new = step(client, key, "release", version="1", effective="2026-02-01").json()
    assert new["key"] == "high-limit/high-limit-1.yaml" and standings(client)[new["key"]] == "in force"
    assert load(versions).id == "example-casino" and load(versions / "high-limit").title == "../High limit"


def test_nothing_outside_the_folder_is_opened_or_written(client, folder, write):
    outside = write("outside.yaml", text := f"{HEAD}extends: foxwoods\n")
    for key in ("../outside.yaml", str(outside), ".paigow/table.sqlite", "a\0.yaml"):
        assert refusal(client.get(f"{API}/draft", params={"key": key})) == (404, "not-found")
        assert refusal(client.post(f"{API}/jobs/odds", json={"ruleset": f"file:{key}"})) == (404, "not-found")
    (folder / "link.yaml").symlink_to(outside)
    raise_maximum(client, "link.yaml")
    assert (
        refusal(step(client, "link.yaml", "save")) == (409, "protected-file") and outside.read_text() == text
    )


def test_an_edit_from_a_stale_tab_is_refused(client, versions):
    stale = {"key": "2026-03.yaml", "revision": opened(client, "2026-03.yaml")["revision"], "text": "id: x"}
    draft = raise_maximum(client, "2026-03.yaml")
    assert refusal(client.post(f"{API}/draft/text", json=stale)) == (409, "out-of-step")
    assert opened(client, "2026-03.yaml") == draft


@pytest.mark.whole_deck
def test_a_draft_and_its_undo_survive_a_killed_server(versions):
    with until_killed("workbench", versions) as client:
        first, second = (raise_maximum(client, "2026-03.yaml", amount) for amount in ("400", "777"))
    with until_killed("workbench", versions) as client:
        assert opened(client, "2026-03.yaml") == second
        assert step(client, "2026-03.yaml", "undo").json()["text"] == first["text"]
        assert step(client, "2026-03.yaml", "redo").json()["text"] == second["text"]


def test_long_work_holds_up_nothing_and_can_be_cancelled(client, folder, nothing_kept):
    (folder / "ours.yaml").write_text(shipped_text("foxwoods"))
    job = client.post(f"{API}/jobs/improve", json={"ruleset": "file:ours.yaml", "changes": 10}).json()
    assert raise_maximum(client, "ours.yaml")["changed"]
    assert client.post("/api/rounds/1/deal", json={"bet": "10"}).json()["balance"] == "990.00"
    assert client.get(f"{API}/jobs/{job['id']}").json()["state"] == "running"
    assert client.post(f"{API}/jobs/{job['id']}/cancel", json={}).json()["state"] == "cancelled"
    failed = ended(
        client, client.post(f"{API}/jobs/odds", json={"ruleset": "draft:ours.yaml", "bets": ["778"]}).json()
    )
    assert failed["error"]["code"] == "bet-refused" and "$777.00" in failed["error"]["message"]
    assert client.get(f"{API}/jobs/{job['id']}").json()["state"] == "cancelled"


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ({"Host": "casino.example"}, (403, "wrong-host")),
        ({"Origin": "http://casino.example"}, (403, "wrong-origin")),
        ({"Content-Type": "text/plain"}, (415, "wrong-type")),
        ({"Content-Length": str(LARGEST_LOG + 1)}, (413, "too-large")),
    ],
)
def test_the_guard_stands_before_the_workbench_too(client, headers, expected):
    sent = {"Content-Type": "application/octet-stream"} | headers
    assert refusal(client.post(f"{API}/logs?name=a.csv", content=b"x", headers=sent)) == expected


def test_the_limit_fits_a_million_of_the_examples_widest_rows():
    rows = (ROOT / "examples" / "simulated-rounds.csv").read_bytes().splitlines(keepends=True)
    assert max(map(len, rows)) * 1_000_000 < LARGEST_LOG
