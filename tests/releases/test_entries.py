"""Approvals, withdrawals and backdating; what a release undoes; and folders with several rulesets."""

from pathlib import Path

import pytest
from releasing import A_COPY, COLUMNS, SIGNED, change, draft, files, let_out, on

from paigow_rules import PaigowError, audit, load, validate
from paigow_rules.editing.differences import Difference
from paigow_rules.library.releases.entries import withdraw
from paigow_rules.library.releases.outlook import in_words
from paigow_rules.library.releases.verifying import verify_folder
from paigow_rules.ruleset.shelf import Shelf

NORTH = Path("north")
APPROVAL = ("--authority", "The Board", "--reference", "B-2")
RAISED = "extends: base.yaml\ncopies: player\nwagers: {main: {maximum: 900}}"


def test_a_late_approval_is_an_entry(paigow, casino):
    before = files(NORTH)
    answer = paigow("approve", NORTH, "2.0.0", *APPROVAL, "--date", "2026-05-01", *SIGNED)
    assert answer.status == 0 and "took effect on 2026-04-01, before its approval" in answer.err
    assert all(data.startswith(before[name]) for name, data in files(NORTH).items())
    manual = paigow("show", NORTH).out
    assert "The Board, B-2, 2026-05-01" in manual and "It came after the version took effect." in manual
    listed = paigow("history", NORTH).out
    assert "4. north 2.0.0 approved by The Board" in listed and "not a login" in listed


def test_an_altered_version_can_not_be_approved(paigow, casino):
    change(NORTH / "north-2.0.0.yaml", "text: ", "text: Never. ")
    answer = paigow("approve", NORTH, "2.0.0", *APPROVAL, "--date", "2026-05-01", *SIGNED, "--json")
    assert answer.json["error"]["code"] == "altered"


@pytest.mark.parametrize(
    ("effective", "date", "code"),
    [("2025-01-01", "2026-01-01", "late"), ("2099-01-01", "2098-01-01", "future")],
)
def test_the_dates_of_an_approval_in_a_file(paigow, child, effective, date, code):
    fingerprint = load("atlantic-city").fingerprint
    approval = f"{{authority: A, reference: R, date: {date}, fingerprint: '{fingerprint}'}}"
    path = child(f"effective: {effective}\napproval: {approval}")
    result, manual = validate(path), paigow("show", path).out
    assert result.ok and [problem.code for problem in result.problems] == [f"{code}-approval"]
    assert f"[{code}-approval]" in manual and "Nothing shows that the casino's own wording" in manual


def test_a_withdrawal_never_changes_the_past(paigow, casino):
    with pytest.raises(PaigowError, match="never changes the past"):
        withdraw(Shelf(NORTH), "2.0.0", on("2026-06-01"), effective="2026-05-01")
    (effect,) = withdraw(Shelf(NORTH), "2.0.0", on("2026-06-01")).effects
    assert "north 1.0.0 is in force again" in effect
    days = ("2026-03-31", "2026-06-01 11:59", "2026-06-01 12:00")
    assert [load(NORTH, at=day).version for day in days] == ["1.0.0", "2.0.0", "1.0.0"]
    withdraw(Shelf(NORTH), "1.0.0", on("2026-06-01"), effective="2026-08-01")
    Path("log.csv").write_text(
        COLUMNS + "".join(f"2026-0{month}-10 20:00,{A_COPY}" for month in (3, 5, 7, 9))
    )
    findings = audit(NORTH, "log.csv").findings
    assert [(finding.line, finding.code) for finding in findings] == [(3, "wrong-pay"), (5, "no-version")]
    assert paigow("set", NORTH, "As Ah Kd Qc 9s 7d 3h", "--json").json["error"]["code"] == "all-withdrawn"
    assert "north 2.0.0 is withdrawn from" in paigow("show", NORTH / "north-2.0.0.yaml", "--card").out
    assert paigow("withdraw", NORTH, "2.0.0", *SIGNED, "--json").json["error"]["code"] == "withdrawn"


def test_a_scheduled_version_that_is_withdrawn_frees_its_time(paigow, casino):
    let_out(casino, "3.0.0", "2099-01-01", RAISED)
    assert "will never come into force" in paigow("withdraw", NORTH, "3.0.0", *SIGNED).out
    assert load(NORTH, at="2099-02-01").version == "2.0.0"
    let_out(casino, "3.1.0", "2099-01-01", RAISED)
    assert load(NORTH, at="2099-02-01").version == "3.1.0"


def test_backdating_shows_everywhere(paigow, casino):
    path = draft(casino, "1.5.0", "extends: base.yaml\nfoul: loses")
    answer = paigow("release", path, "--into", NORTH, "--effective", "2026-02-01", *SIGNED, "--json").json
    assert answer["backdated"] and "is backdated" in answer["warnings"][0]
    file = answer["file"]
    for command in [
        ("show", file),
        ("show", file, "--card"),
        ("quiz", file, "--hands", "1"),
        ("diff", NORTH, file),
        ("audit", NORTH, "log.csv"),
        ("verify", NORTH),
    ]:
        said = paigow(*command).out
        assert "was backdated" in said and "The pit asked for it" in said, command


def test_a_draft_that_would_undo_a_later_version_is_warned_of(paigow, casino):
    let_out(casino, "3.0.0", "2099-01-01", RAISED)
    copy, before = Path("copy.yaml"), files(NORTH)
    copy.write_text((NORTH / "north-2.0.0.yaml").read_text().replace("foul: refused", "foul: loses"))
    when = ("--effective", "2099-06-01", "--version", "4.0.0", "--dry-run", "--json")
    for path in (copy, draft(casino, "4", "extends: base.yaml\ncopies: player\nfoul: loses")):
        answer = paigow("release", path, "--into", NORTH, *when, *SIGNED).json
        assert answer["follows"]["version"] == "3.0.0" and answer["changes"][0]["after"] == "loses"
        assert answer["undone"][0] == {"place": "Main bet, maximum", "before": "900", "after": "300"}
        assert answer["changes"][0] not in answer["undone"]
        assert "This undoes what north 3.0.0 had changed since north 2.0.0" in answer["warnings"][0]
    assert files(NORTH) == before


def test_a_change_is_carried_into_a_later_version(paigow, casino):
    let_out(casino, "3.0.0", "2099-01-01", RAISED)
    command = ("release", "draft.yaml", "--into", NORTH, "--effective", "2098-01-01", *SIGNED, "--json")
    before = files(NORTH)
    draft(casino, "2.1.0", RAISED.replace("900", "700"))
    refusal = paigow(*command, "--carry", "all").json["error"]
    assert "Both change the same thing: Main bet, maximum" in refusal["message"] and files(NORTH) == before

    draft(casino, "2.1.0", "extends: base.yaml\ncopies: player\nfoul: loses")
    assert "north 3.0.0 takes effect at 2099-01-01, and undoes this" in paigow(*command, "--dry-run").err
    answer = paigow(*command, "--carry", "3.0.0").json
    assert [entry["action"] for entry in answer["entries"]] == ["release", "withdrawal", "release"]
    both = load(draft(casino, "9", f"{RAISED}\nfoul: loses")).fingerprint
    assert load(NORTH, at="2099-02-01").fingerprint == both and "warnings" not in answer
    assert verify_folder(Shelf(NORTH)).ok and validate(NORTH, strict=True).ok


def test_a_change_that_is_brought_forward_is_named_once(casino):
    let_out(casino, "3.0.0", "2099-01-01", RAISED)
    let_out(casino, "4.0.0", "2099-06-01", RAISED)
    assert let_out(casino, "2.1.0", "2098-01-01", RAISED).warnings == (
        "This brings forward what north 3.0.0 changes only from 2099-01-01: "
        "Main bet, maximum: from '300' to '900'. "
        "Main bet, what was assumed: from 'Bets are in whole dollars.' "
        "to 'Bets are in whole dollars. The maximum is not assumed.'.",
    )


def test_a_change_in_words_shows_what_differs():
    start = "With no spare pair, keep four 2s to 6s together, and keep four 7s to 10s behind a lone"
    changes = [
        ("Text", f"{start} king", f"{start} ace"),
        ("Title", "North", "nothing"),
        ("Fee", "nothing", "1"),
    ]
    assert in_words([Difference(*change) for change in changes]) == (
        "Text: from '…four 7s to 10s behind a lone king' to '…four 7s to 10s behind a lone ace'. "
        "Title: 'North' is taken out. Fee: '1' is added."
    )


def test_an_id_is_never_passed_over(paigow, casino):
    one, hand = "north/north-1.0.0.yaml", "As Ah Kd Qc 9s 7d 3h"
    for command in (("set", one, hand), ("validate", one), ("audit", one, "log.csv"), ("diff", one, one)):
        code, message = paigow(*command, "--id", "east", "--json").error
        assert code == "unknown-id" and "is north 1.0.0" in message
    assert paigow("set", one, hand, "--id", "north").status == 0
    # Beside a folder, the id is the folder's.
    assert paigow("diff", "base.yaml", NORTH, "--id", "north").status == 1
    assert paigow("validate", "base.yaml", NORTH, "--id", "north").status == 0


@pytest.mark.parametrize("effective", ["2026-03-01", "2026-04-01"], ids=["between", "at the same time"])
def test_a_folder_with_two_rulesets(paigow, casino, effective):
    released = let_out(casino, "1.0.0", effective, "extends: base.yaml\ncopies: player", "2026-02-01", "east")
    assert "also holds the versions of north" in released.warnings[0]
    hand = "As Ah Kd Qc 9s 7d 3h"
    assert "[several-ids]" in paigow("set", NORTH, hand).err
    assert paigow("set", NORTH, hand, "--id", "east", "--json").json["ruleset"]["id"] == "east"
    assert paigow("set", NORTH, hand, "--id", "west", "--json").json["error"]["code"] == "unknown-id"
    assert [validate(NORTH, strict=True, id=id).ok for id in (None, "north")] == [False, True]
    assert load(NORTH, id="north").version == "2.0.0" and audit(NORTH, "log.csv", id="north").ok
    unchosen = paigow("audit", NORTH, "log.csv", "--json")
    assert unchosen.status == 1 and [finding["code"] for finding in unchosen.json["findings"]] == [
        "no-version"
    ]
    assert paigow("audit", NORTH, "log.csv").out.startswith("east or north")
    assert [dealer["findings"] for dealer in unchosen.json["by_dealer"]] == [0]
    assert paigow("withdraw", NORTH, "1.0.0", *SIGNED, "--json").json["error"]["code"] == "several-ids"
