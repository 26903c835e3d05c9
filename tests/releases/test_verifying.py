"""Each thing in a released folder is altered in turn, and caught."""

import codecs
import shutil
from pathlib import Path

import pytest
from releasing import A_COPY, DEALT_BY_THE_BASE, SIGNED, change, files, let_out, on
from support import ROOT

from paigow_rules import load, validate
from paigow_rules.library.releases.entries import withdraw
from paigow_rules.library.releases.verifying import verify_folder
from paigow_rules.ruleset.history import HISTORY, RECEIPTS, read_history
from paigow_rules.ruleset.shelf import Shelf

NORTH = Path("north")
FIRST, SECOND = NORTH / "north-1.0.0.yaml", NORTH / "north-2.0.0.yaml"


def keep_entries(*numbers):
    preamble, *entries = (NORTH / HISTORY).read_text().rstrip().split("\n\n")
    (NORTH / HISTORY).write_text("\n\n".join([preamble, *(entries[number - 1] for number in numbers)]) + "\n")


def slip_in():
    (NORTH / "more.yaml").write_text(
        "format: 1\nid: north\nversion: 9\neffective: 2026-06-01\nextends: stones"
    )


ALTERATIONS = {
    "a word": (lambda: change(FIRST, "text: ", "text: Never split a full house. "), "altered", "north 1.0.0"),
    "a date": (lambda: change(SECOND, "2026-04-01", "2026-05-01"), "altered", "north 2.0.0"),
    "a rule": (lambda: change(SECOND, "copies: player", "copies: banker"), "altered", "north 2.0.0"),
    "an approval": (lambda: change(FIRST, "A-17", "A-18"), "altered", "north 1.0.0"),
    "a version gone": (SECOND.unlink, "removed", "north 2.0.0 was removed"),
    "a version renamed": (lambda: SECOND.rename(NORTH / "b.yaml"), "removed", "b.yaml has its contents"),
    "a version more": (slip_in, "slipped-in", "no release of it"),
    "an entry": (lambda: change(NORTH / HISTORY, "Ann Lee", "Bo"), "broken-history", "Entry 1 was altered"),
    "an entry gone": (lambda: keep_entries(1, 3), "broken-history", "Entry 2 was removed"),
    "an entry twice": (lambda: keep_entries(1, 2, 2, 3), "broken-history", "Entry 2 was slipped in"),
    "the end, with its file": (
        lambda: (keep_entries(1, 2), SECOND.unlink()),
        "broken-history",
        "entry 2 of 3",
    ),
    "the history gone": ((NORTH / HISTORY).unlink, "broken-history", "removed or emptied"),
    "the receipts gone": ((NORTH / RECEIPTS).unlink, "removed", "3 receipts"),
    "both gone": (lambda: [(NORTH / name).unlink() for name in (HISTORY, RECEIPTS)], "no-history", "removed"),
}


@pytest.mark.parametrize("name", ALTERATIONS)
def test_verify_and_the_audit_say_what_was_done(paigow, casino, name):
    alter, code, words = ALTERATIONS[name]
    alter()
    answer = paigow("verify", NORTH, "--json")
    first = answer.json["problems"][0]
    assert (answer.status, answer.json["ok"], first["code"]) == (1, False, code) and words in first["message"]
    audit = paigow("audit", NORTH, "log.csv", "--strict", "--json")
    assert audit.status == 1 and any(words in warning for warning in audit.json["warnings"])


@pytest.mark.parametrize(
    ("alter", "unchecked"),
    [
        (lambda: change(FIRST, "text: ", "text: Never. "), []),
        (lambda: change(FIRST, "copies: banker", "copies: player"), [2]),
        (lambda: change(SECOND, "effective: 2026-04-01", "effective: 2026-03-01"), [2, 3, 4]),
        (lambda: change(SECOND, "effective: 2026-04-01", "effective: 2026-06-01"), [3, 4]),
        (SECOND.unlink, [3, 4]),
        (slip_in, [4]),
    ],
    ids=["a word", "a rule", "an earlier date", "a later date", "removed", "slipped in"],
)
def test_no_alteration_turns_a_clean_round_into_a_dealers_error(paigow, casino, alter, unchecked):
    won = A_COPY.replace("10,10", "10,19.50")
    Path("log.csv").write_text(f"{DEALT_BY_THE_BASE}2026-05-10 20:00,{won}2026-06-10 20:00,{won}")
    alter()
    audit = paigow("audit", NORTH, "log.csv", "--json").json
    assert {each["code"] for each in audit["findings"]} <= {"no-version"}
    lines = [line for each in audit["findings"] for line in (each["line"], *each["other_lines"])]
    assert (sorted(lines), audit["by_dealer"][0]["errors"]) == (unchecked, 0)


def test_no_line_of_the_history_can_be_changed_or_removed(casino):
    withdraw(Shelf(NORTH), "2.0.0", on("2026-05-01"))
    for path in (NORTH / HISTORY, NORTH / RECEIPTS):
        lines = path.read_text().splitlines(keepends=True)
        for at in (at for at, line in enumerate(lines) if line.strip()):
            for instead in ("", lines[at][:-2] + "~\n", "~" + lines[at], lines[at] * 2):
                path.write_text("".join([*lines[:at], instead, *lines[at + 1 :]]))
                assert read_history(NORTH).faults, (lines[at], instead)
        path.write_text("".join(lines))
    assert not read_history(NORTH).faults


def test_every_paper_says_so(paigow, casino):
    head = read_history(NORTH).head
    papers = [
        ("show", FIRST),
        ("show", FIRST, "--card"),
        ("quiz", FIRST, "--hands", "1"),
        ("diff", SECOND, FIRST),
    ]
    assert all(head[:39] in paigow(*paper).out for paper in papers)
    assert "for the whole version, with its wording" in paigow(*papers[0]).out
    ALTERATIONS["a word"][0]()
    for paper in papers:
        assert "north 1.0.0 was altered" in paigow(*paper).out
    paigow("show", FIRST, "--pocket", "--language", "vi", "--html", "card.html")
    assert "đã bị sửa" in Path("card.html").read_text(encoding="utf-8")
    manual = paigow("show", NORTH, "--at", "2026-02-01", "--json").json
    assert (manual["approval_holds"], manual["history"]["altered"]) == (False, True)
    assert not validate(FIRST).ok and not validate(NORTH).ok


def test_other_line_ends_are_no_alteration(casino):
    for path in NORTH.iterdir():
        path.write_bytes(codecs.BOM_UTF8 + path.read_bytes().replace(b"\n", b"\r\n"))
    before = (NORTH / HISTORY).read_bytes()
    let_out(casino, "3.0.0", "2099-01-01", "extends: base.yaml")
    result, after = verify_folder(Shelf(NORTH)), (NORTH / HISTORY).read_bytes()
    assert result.ok and ["other line ends" in note for note in result.notes] == [True, True]
    assert after.startswith(before) and after.count(b"\n") == after.count(b"\r\n")


def test_a_paper_catches_a_whole_new_history(paigow, casino):
    printed = read_history(NORTH).head[:39]
    let_out(casino, "3.0.0", "2099-01-01", "extends: base.yaml")
    assert "that of entry 3" in paigow("verify", NORTH, "--head", printed).out
    shutil.rmtree(NORTH)
    let_out(casino, "1.0.0", "2026-01-01", "extends: foxwoods", now="2025-12-20")
    assert [paigow("verify", NORTH, *more).status for more in ((), ("--head", printed))] == [0, 1]


@pytest.mark.parametrize(("name", "code"), [("an entry", "broken-history"), ("both gone", "no-history")])
def test_no_release_covers_up_a_broken_history(paigow, casino, name, code):
    ALTERATIONS[name][0]()
    before = files(NORTH)
    answer = paigow("release", "base.yaml", "--into", NORTH, "--effective", "now", *SIGNED, "--json")
    assert (answer.json["error"]["code"], files(NORTH)) == (code, before)


def test_a_draft_beside_the_history_is_no_version(casino):
    shutil.copy("base.yaml", NORTH)
    assert (
        verify_folder(Shelf(NORTH)).ok and load(NORTH).version == "2.0.0" and validate(NORTH, strict=True).ok
    )


def test_a_folder_from_before_histories_is_adopted_in_one_step(paigow, casino):
    old = shutil.copytree(ROOT / "examples" / "versions", casino / "old")
    (old / "base.yaml").write_text("# Ours\nformat: 1\nid: base\nversion: 1\nextends: atlantic-city\n")
    change(old / "2026-01.yaml", "extends: atlantic-city", "extends: base.yaml")
    before, fingerprint = files(old), load(old).fingerprint
    assert paigow("verify", old, "--json").json["problems"][0]["code"] == "no-history"
    unchecked = paigow("verify", "old")
    said = " ".join(unchecked.out.split())
    assert unchecked.status == 1 and "Nothing could be checked" in said and "paigow adopt FOLDER --by" in said
    assert not any(word in said for word in ("error", "fault", "altered", "removed", "slipped"))
    assert [paigow("adopt", old, *SIGNED).status for _ in range(2)] == [0, 2]
    assert before.items() < files(old).items() and load(old).fingerprint == fingerprint
    change(old / "base.yaml", "# Ours", "# The group's")
    assert verify_folder(Shelf(old)).ok and validate(old, strict=True).ok

    base = (old / "base.yaml").read_text()
    for edit, words in [("copies: player", "other rules"), ("joker: {assumed: Nothing}", "other words")]:
        (old / "base.yaml").write_text(base + edit)
        problems = verify_folder(Shelf(old)).problems
        assert len(problems) == 2 and all(
            words in each.message and "base.yaml" in each.message for each in problems
        )
        assert words in paigow("show", old / "2026-01.yaml", "--card").out
    (old / "base.yaml").unlink()
    assert "can no longer be read" in verify_folder(Shelf(old)).problems[0].message


def test_the_stored_history_still_verifies():
    result = verify_folder(Shelf(ROOT / "tests" / "formats" / "history"))
    assert result.ok and {entry.action for entry in result.entries} == {
        "adoption",
        "release",
        "approval",
        "withdrawal",
    }
