"""A filing holds what it says, and `verify` finds each thing that is done to one."""

import csv
import hashlib
import io
import json
import shutil
import zipfile
from datetime import UTC, datetime
from functools import cache

import pytest
from fastapi.testclient import TestClient
from releasing import short_way
from support import HEAD

from paigow_rules import load
from paigow_rules.cli.app import run
from paigow_rules.library.filings import archive, checking, filing
from paigow_rules.reports import filing as papers
from paigow_rules.ruleset.lookup import RulesetText
from paigow_rules.ruleset.versions import load_ruleset
from paigow_rules.web.server import create_app, open_table
from paigow_rules.web.workbench.jobs import Job
from paigow_rules.web.workbench.state import WorkbenchState

PAPERS = [
    "README.txt",
    "manual.html",
    "card.html",
    "odds.html",
    "changes.html",
    "test-hands.csv",
    "figures.json",
]
GIVEN = ["ruleset.yaml", "previous.yaml", "history.txt"]


@pytest.fixture(scope="module", autouse=True)
def the_same_work_is_done_once():
    """Every ruleset here has one way, and most zips have one basis."""
    way = RulesetText("base.yaml", short_way().encode())
    hands = cache(lambda find=filing.lab_hands: find(load_ruleset(way).game))
    worked = cache(filing.work_out)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(filing, "lab_hands", lambda *_: hands())
        for module in (checking, papers):
            patch.setattr(module, "work_out", lambda basis, _: worked(basis))
        yield


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """Two released versions in `north`, and the filing of the second."""
    home = tmp_path_factory.mktemp("filing")
    (home / "base.yaml").write_text(short_way())
    for version, maximum, day in (("1.0.0", 300, "2090-01-01"), ("1.1.0", 800, "2090-06-01")):
        draft = home / "draft.yaml"
        head = HEAD.replace("1.0.0", version)
        draft.write_text(f"{head}extends: base.yaml\nwagers: {{main: {{maximum: {maximum}}}}}\n")
        signed = ["--effective", day, "--by", "Ann Lee", "--reason", "Higher limits"]
        assert run(["release", str(draft), "--into", str(home / "north"), *signed]) == 0
    assert run(["package", str(home / "north" / "child-1.1.0.yaml"), "--out", str(home / "filing.zip")]) == 0
    return home


@pytest.fixture(scope="module")
def edge(home):
    return f"{float(load(home / 'base.yaml').odds().house_edge):.4%}"


def parts_in(path):
    with zipfile.ZipFile(path) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


@pytest.fixture
def parts(home):
    return parts_in(home / "filing.zip")


@pytest.fixture
def zipped(tmp_path):
    """A zip of some parts. A careful forger `mends` the manifest."""

    def call(parts, *, mends=False):
        if mends:
            files = {
                n: f"sha256:{hashlib.sha256(d).hexdigest()}" for n, d in parts.items() if n != "manifest.json"
            }
            parts["manifest.json"] = json.dumps(json.loads(parts["manifest.json"]) | {"files": files})
        with zipfile.ZipFile(tmp_path / "other.zip", "w") as made:
            for name, data in parts.items():
                made.writestr(name, data)
        return tmp_path / "other.zip"

    return call


@pytest.fixture
def faults(paigow, zipped):
    """What `verify` finds in a zip of some parts."""

    def call(parts, *, mends=False):
        answer = paigow("verify", zipped(parts, mends=mends), "--json")
        found = {
            (problem["code"], problem["file"]): problem["message"] for problem in answer.json["problems"]
        }
        assert (answer.status, answer.json["ok"]) == ((1, False) if found else (0, True))
        return found

    return call


def alter(parts, name, old, new):
    assert old.encode() in parts[name]
    parts[name] = parts[name].replace(old.encode(), new.encode(), 1)


def test_a_filing_holds_its_parts_and_verifies_even_zipped_again_in_a_folder(home, parts, faults, edge):
    assert list(parts) == [*PAPERS, *GIVEN, "manifest.json"]
    assert parts["ruleset.yaml"] == (home / "north" / "child-1.1.0.yaml").read_bytes()
    assert parts["previous.yaml"] == (home / "north" / "child-1.0.0.yaml").read_bytes()
    read_me = " ".join(parts["README.txt"].decode().split())
    assert "The history holds" in read_me and "Ann Lee" in read_me and edge in read_me
    assert all(str(home).encode() not in data for data in parts.values())
    assert faults({f"filing/{name}": data for name, data in parts.items()}) == {}


def test_the_workbench_makes_the_same_zip(home, tmp_path, monkeypatch):
    made, data = [], tmp_path / "data"
    workbench = WorkbenchState(home, data, lambda: datetime.now(UTC))
    monkeypatch.setattr(workbench.jobs, "start", lambda work, _: made.append(work(None)) or Job("1"))
    app = create_app(open_table(data, None)[0], 8754, workbench=workbench)
    with TestClient(app, base_url="http://127.0.0.1:8754") as client:
        client.post("/api/workbench/filings", json={"key": "north/child-1.1.0.yaml"}).raise_for_status()
        monkeypatch.setattr(workbench.jobs, "finished", lambda _: made[0])
        assert client.get("/api/workbench/jobs/1/file").content == (home / "filing.zip").read_bytes()


def test_the_test_hands_are_what_set_gives(paigow, write, parts):
    rows = list(csv.DictReader(io.StringIO(parts["test-hands.csv"].decode())))
    hands = write("hands.txt", "\n".join(row["hand"] for row in rows))
    answer = paigow("set", write("filed.yaml", parts["ruleset.yaml"]), "--batch", hands, "--json")
    played = [json.loads(line) for line in answer.out.splitlines()]
    assert [(" ".join(p["front"]), " ".join(p["back"]), p["rule"]) for p in played] == [
        (row["front"], row["back"], row["rule"]) for row in rows
    ]
    assert {row["rule"] for row in rows} == set(json.loads(parts["figures.json"])["hands_by_rule"])


def test_each_part_that_is_altered_removed_or_slipped_in_is_named(parts, faults):
    names = [*PAPERS, *GIVEN]
    altered = parts | {name: parts[name] + b" " for name in names} | {"extra.pdf": b""}
    assert set(faults(altered)) == {*(("altered", name) for name in names), ("slipped-in", "extra.pdf")}
    assert set(faults({"manifest.json": parts["manifest.json"]})) == {("removed", name) for name in names}
    assert set(faults(parts | {"manifest.json": b'{"files": 1}'})) == {("altered", "manifest.json")}
    del parts["manifest.json"]
    assert set(faults(parts)) == {("removed", "manifest.json")}


def test_a_paper_that_is_altered_along_with_its_digest_is_caught(parts, faults, edge):
    for name in ("README.txt", "manual.html", "odds.html"):
        alter(parts, name, edge, "1.7247%")
    alter(parts, "card.html", "$800.00", "$900.00")
    alter(parts, "changes.html", "$300.00", "$700.00")
    alter(parts, "figures.json", '"win": ', '"win": 1')
    parts["test-hands.csv"] = parts["test-hands.csv"].rsplit(b"\r\n", 2)[0] + b"\r\n"
    found = faults(parts, mends=True)
    assert set(found) == {("altered", name) for name in PAPERS}
    assert "1.7247%" in found["altered", "odds.html"] and edge in found["altered", "odds.html"]


def test_a_manifest_that_is_rewritten_hides_nothing(parts, faults):
    del parts["card.html"]
    parts["approval.html"] = b"Approved"
    alter(parts, "manifest.json", '"version": "1.1.0"', '"version": "9"')
    due = {("removed", "card.html"), ("slipped-in", "approval.html"), ("altered", "manifest.json")}
    assert set(faults(parts, mends=True)) == due


def test_rules_and_entries_that_are_altered_along_with_their_digests_are_caught(parts, faults):
    alter(parts, "ruleset.yaml", "2090-06-01", "2090-05-01")
    alter(parts, "previous.yaml", "# Built on", "# Made on")
    alter(parts, "history.txt", "Ann Lee", "Bob Lee")
    due = {("altered", "ruleset.yaml"), ("altered", "previous.yaml"), ("broken-history", "history.txt")}
    assert due <= set(faults(parts, mends=True))


def test_another_builds_filing_verifies_unless_a_paper_differs(parts, faults, monkeypatch):
    monkeypatch.setattr(checking, "this_program", lambda: "paigow-rules 2.0.0")
    assert faults(parts) == {}
    alter(parts, "card.html", "$800.00", "$900.00")
    assert set(faults(parts, mends=True)) == {("not-reproduced", "card.html")}


def test_another_builds_filing_says_what_was_reproduced(paigow, parts, zipped, monkeypatch):
    monkeypatch.setattr(checking, "this_program", lambda: "paigow-rules 2.0.0")

    def verified():
        answer = paigow("verify", zipped(parts, mends=True))
        return answer.status, " ".join(answer.out.split())

    alter(parts, "manual.html", "<style>", "<style>h1 { margin: 1em }\n")
    alter(parts, "odds.html", "<h1", "\n<h1 id=top")
    figures = json.loads(parts["figures.json"])
    del figures["odds"]["win"]
    parts["figures.json"] = json.dumps(figures).encode()
    status, said = verified()
    assert status == 0 and "only the layout of manual.html and odds.html could not be compared" in said
    assert "the odds and house edges, the change and its price and the test hands" in said

    alter(parts, "card.html", "Two pair", "Any pair")
    status, said = verified()
    assert status == 1 and "Partly verified" in said and "the odds and house edges" in said
    assert "Its figures are what the rules give, but its words differ" in said and "Any pair" in said

    figures["odds"]["win"] = 1
    parts["figures.json"] = json.dumps(figures).encode()
    status, said = verified()
    assert status == 1 and "Not verified: 2 faults" in said and "the odds and house edges" not in said


def test_rules_that_fail_the_proof_are_caught(parts, faults):
    alter(parts, "ruleset.yaml", "front: K K", "front: A A")
    assert ("example-fails", "ruleset.yaml") in faults(parts, mends=True)


def test_a_filing_says_that_there_is_no_history(paigow, home, tmp_path, faults):
    made = paigow("package", home / "base.yaml", "--out", tmp_path / "f.zip", "--json").json
    assert made["since"] is None and "no history" in made["warnings"][0]
    assert b"HAS NO HISTORY" in parts_in(made["file"])["README.txt"]
    checked = paigow("verify", made["file"], "--json")
    assert (checked.status, checked.json["digest"]) == (0, made["digest"])
    assert "no history" in checked.json["notes"][0]
    parts = parts_in(made["file"])
    parts["ruleset.yaml"] += b"# Approved.\n"
    assert "ruleset.yaml" in faults(parts, mends=True)["altered", "figures.json"]


def test_a_filing_says_that_the_history_fails(paigow, home, tmp_path):
    north = shutil.copytree(home / "north", tmp_path / "north")
    (north / "child-1.0.0.yaml").unlink()
    made = paigow(
        "package", north, "--at", "2091-01-01", "--since", home / "base.yaml", "--out", tmp_path / "f.zip"
    )
    assert made.status == 0 and "The history fails" in made.err
    parts = parts_in(tmp_path / "f.zip")
    assert b"HISTORY FAILS" in parts["README.txt"] and b"child 1.0.0 was removed" in parts["manual.html"]
    checked = paigow("verify", tmp_path / "f.zip", "--json")
    assert (checked.status, [problem["code"] for problem in checked.json["problems"]]) == (1, ["removed"])


def test_what_is_no_filing_gets_a_clear_error(paigow, write, home, tmp_path, monkeypatch):
    whole = (home / "filing.zip").read_bytes()
    with zipfile.ZipFile(tmp_path / "photos.zip", "w") as other:
        other.writestr("photo.jpg", bytes(2000), zipfile.ZIP_DEFLATED)
    for data in (b"", whole[:-300], whole[:500] + bytes(50) + whole[550:]):
        assert paigow("verify", write("broken.zip", data), "--json").error[0] == "bad-filing"
    assert "is not a filing" in paigow("verify", tmp_path / "photos.zip", "--json").error[1]
    shutil.unpack_archive(home / "filing.zip", tmp_path / "opened")
    assert "was unzipped" in paigow("verify", tmp_path / "opened", "--json").error[1]
    for name, code in (("photos.zip", "file-exists"), ("filing.pdf", "usage")):
        assert paigow("package", "atlantic-city", "--out", tmp_path / name, "--json").error[0] == code
    monkeypatch.setattr(archive, "LARGEST", 1000)
    for path in (tmp_path / "photos.zip", home / "filing.zip"):
        assert paigow("verify", path, "--json").error[0] == "too-large"
