"""The casino's own files: what is listed, what may be written, and what never is."""

import codecs
import os
import subprocess
import sys
import time

import pytest
from serving import refusal, until_killed
from support import HEAD, ROOT, edited, shipped_text

from paigow_rules import diff, load, validate
from paigow_rules.web.guard import LARGEST_LOG

API = "/api/workbench"
MAXIMUM = ["wagers", "main", "maximum"]
APPROVAL = {"authority": "The Board", "reference": "A-17", "date": "2026-06-01"}


def opened(client, key):
    return client.get(f"{API}/draft", params={"key": key}).json()


def step(client, key, route, **body):
    return client.post(
        f"{API}/draft/{route}", json={"key": key, "revision": opened(client, key)["revision"]} | body
    )


def raise_maximum(client, key, to="777"):
    return step(client, key, "set", path=MAXIMUM, value=to).json()


def standings(client):
    families = client.get(f"{API}/folder").json()["families"]
    return {file["key"]: file["standing"] for family in families for file in family["files"]}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*.yaml")}


def ended(client, job):
    while job["state"] in ("waiting", "running"):
        time.sleep(0.05)
        job = client.get(f"{API}/jobs/{job['id']}").json()
    return job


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
    assert set(standings(client).values()) == {"unknown", "broken"}


@pytest.mark.parametrize("key", ["2026-03.yaml", "2026-01.yaml"])
def test_a_version_that_came_into_force_is_never_written_over(client, versions, key):
    before = contents(versions)
    assert "in force" in raise_maximum(client, key)["protected"]
    assert refusal(step(client, key, "save")) == (409, "protected-file")
    step(client, key, "undo")
    assert refusal(step(client, key, "approve", approval=APPROVAL)) == (409, "protected-file")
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


def test_a_file_that_changed_on_disk_keeps_its_change_and_so_does_the_draft(client, folder):
    (path := folder / "ours.yaml").write_text(f"{HEAD}extends: foxwoods\n")
    raise_maximum(client, "ours.yaml")
    path.write_text(theirs := f"{HEAD}extends: stones\n")
    assert opened(client, "ours.yaml")["moved_on"]
    assert refusal(step(client, "ours.yaml", "save")) == (409, "protected-file")
    new = step(client, "ours.yaml", "release", version="2", effective="2026-08-01").json()
    assert path.read_text() == theirs == opened(client, "ours.yaml")["text"]
    assert diff("foxwoods", folder / new["key"]).differing == 0 and "777" in new["text"]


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


def test_a_draft_and_its_undo_survive_a_killed_server(versions):
    with until_killed("workbench", versions) as client:
        first, second = (raise_maximum(client, "2026-03.yaml", amount) for amount in ("400", "777"))
    with until_killed("workbench", versions) as client:
        assert opened(client, "2026-03.yaml") == second
        assert step(client, "2026-03.yaml", "undo").json()["text"] == first["text"]
        assert step(client, "2026-03.yaml", "redo").json()["text"] == second["text"]


def test_long_work_holds_up_nothing_and_can_be_cancelled(client, folder):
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


@pytest.mark.skipif(sys.platform == "win32", reason="it runs a shell script")
def test_the_shortcut_opens_its_own_folder(client, folder):
    launcher = folder / client.post(f"{API}/launcher", json={}).json()["name"]
    environment = os.environ | {"BROWSER": "true"}
    with subprocess.Popen([launcher], cwd="/", env=environment, stdout=subprocess.PIPE, text=True) as process:
        said = [process.stdout.readline() for _ in range(2)]
        process.kill()
    assert str(folder) in said[1]
