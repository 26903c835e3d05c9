"""A change on disk under a draft is shown and merged, and no release undoes it unseen."""

import shutil

import pytest
from drafting import API, opened, step
from playwright.sync_api import expect
from support import HEAD

KEY = "ours.yaml"
OURS = f"{HEAD}extends: foxwoods\nwagers:\n  main:\n    minimum: 5\n    maximum: 500\n"
RELEASE = {"version": "2", "effective": "2026-08-01", "by": "Ann", "reason": "Limits"}


@pytest.fixture
def ours(client, folder):
    """A file whose draft has raised the maximum to 777."""
    (folder / KEY).write_text(OURS)
    step(client, KEY, "set", path=["wagers", "main", "maximum"], value="777").raise_for_status()
    return folder / KEY


def code_of(answer):
    return answer.json()["error"]["code"]


def test_a_change_is_listed_and_merged_before_any_release(client, ours):
    ours.write_text(theirs := OURS.replace("minimum: 5", "minimum: 10  # From the pit."))
    change = opened(client, KEY)["moved_on"]
    assert change["differences"][0] == {"place": "Main bet, minimum", "before": "5", "after": "10"}
    assert code_of(step(client, KEY, "release", **RELEASE)) == "unmerged-change"
    assert code_of(step(client, KEY, "save")) == "protected-file" and ours.read_text() == theirs
    merged = step(client, KEY, "merge", digest=change["digest"], choices={}).json()
    assert (merged["text"], merged["moved_on"]) == (theirs.replace("500", "777"), None)
    assert step(client, KEY, "undo").json()["text"] == theirs
    assert not opened(client, KEY)["can_undo"]
    step(client, KEY, "redo")
    step(client, KEY, "save").raise_for_status()
    assert ours.read_text() == merged["text"]


def test_nothing_is_merged_that_was_not_seen_or_chosen(client, ours):
    ours.write_text(OURS.replace("500", "600"))
    seen = opened(client, KEY)["moved_on"]["digest"]
    assert code_of(step(client, KEY, "merge", digest=seen, choices={})) == "unmerged-change"
    ours.write_text(OURS.replace("500", "650"))
    chosen = {"wagers/main/maximum": "mine"}
    assert code_of(step(client, KEY, "merge", digest=seen, choices=chosen)) == "out-of-step"
    assert "777" in opened(client, KEY)["text"]


def test_a_change_that_is_left_out_is_listed_among_the_drafts_own(client, ours):
    ours.write_text(OURS.replace("minimum: 5", "minimum: 10"))
    step(client, KEY, "leave-out", digest=opened(client, KEY)["moved_on"]["digest"]).raise_for_status()
    (topic,) = client.get(f"{API}/draft/review", params={"key": KEY}).json()["diff"]["topics"]
    assert "$5.00 to $777.00" in topic["now"]


def test_a_file_that_is_broken_or_gone_leaves_the_draft_whole(client, ours):
    ours.write_text("id: [ours")
    assert "keeps it from being read" in opened(client, KEY)["moved_on"]["obstacle"]
    ours.unlink()
    assert opened(client, KEY)["moved_on"]["digest"] is None
    assert "777" in step(client, KEY, "release", **RELEASE).json()["text"]


def test_a_parents_change_is_shown_until_it_is_seen(client, folder):
    (parent := folder / "parent.yaml").write_text(OURS.replace("id: child", "id: parent"))
    (folder / KEY).write_text(f"{HEAD}extends: parent.yaml\n")
    step(client, KEY, "set", path=["foul"], value="refused").raise_for_status()
    parent.write_text(parent.read_text().replace("500", "900"))
    (change,) = step(client, KEY, "set", path=["copies"], value="player").json()["changed_parents"]
    assert (change["name"], change["differences"][0]["after"]) == ("parent.yaml", "900")
    assert code_of(step(client, KEY, "release", **RELEASE)) == "unmerged-change"
    assert step(client, KEY, "parents-seen").json()["changed_parents"] == []
    parent.write_text(parent.read_text().replace("900", "950"))
    assert opened(client, KEY)["changed_parents"][0]["differences"][0]["before"] == "900"


def test_the_user_chooses_where_the_two_collide(client, ours, visit):
    ours.write_text(OURS.replace("500", "600").replace("minimum: 5", "minimum: 10"))
    page = visit(f"ruleset/{KEY}/game")
    merge = page.get_by_role("button", name="Merge into my draft")
    expect(merge).to_be_disabled()
    page.get_by_label("Main bet, maximum: your draft's, 777").check()
    merge.click()
    expect(page.locator(".on-disk")).to_have_count(0)
    assert opened(client, KEY)["text"] == OURS.replace("500", "777").replace("minimum: 5", "minimum: 10")


def test_a_conflict_copy_of_a_draft_is_named_and_not_taken_for_the_draft(client, folder, ours):
    (kept,) = folder.glob(".paigow/**/draft-*.json")
    shutil.copy(kept, kept.with_stem(f"{kept.stem}-PITBOSS"))
    step(client, KEY, "discard").raise_for_status()
    found = client.get(f"{API}/folder").json()
    assert found["drafts"] == [] and f"conflict copy of the draft of {KEY}" in found["faults"][0]


def test_a_conflict_copy_is_named_on_the_first_page(client, versions):
    shutil.copy(versions / "2026-03.yaml", versions / "2026-03 (Ann's conflicted copy 2026-06-30).yaml")
    (family,) = client.get(f"{API}/folder").json()["families"]
    assert "conflict copy that Dropbox" in family["faults"][0]
