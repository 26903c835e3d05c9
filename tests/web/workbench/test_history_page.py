"""Releasing in the workbench: the timeline, what a draft would undo, backdating, and the folder's history."""

import json
import shutil

import pytest
from browsing import axe_faults, button, sign
from drafting import confirm_notes, opened, step
from playwright.sync_api import expect
from releasing import BASE, change, on, release
from serving import refusal
from support import HEAD, ROOT

from paigow_rules import load
from paigow_rules.library.releases.releasing import NewVersion
from paigow_rules.library.releases.verifying import verify_folder
from paigow_rules.ruleset.shelf import Shelf


def test_a_folder_and_its_drafts_from_before_histories_open_whole(client, folder):
    stored = ROOT / "tests" / "formats" / "workbench"
    shutil.copytree(stored / "drafts", folder / ".paigow", dirs_exist_ok=True)
    for path in stored.glob("*.yaml"):
        shutil.copy(path, folder)
    for path in (stored / "drafts").iterdir():
        kept = json.loads(path.read_bytes())
        assert opened(client, kept["key"])["text"] == kept["text"]

    key, before = "riverside-1.1.0.yaml", load(folder, at="2026-04-01").fingerprint
    assert step(client, key, "undo").json()["values"]["wagers"]["main"]["maximum"] == "700"
    confirm_notes(client, key)
    new = step(client, key, "release", version="1.2.0", effective="2026-08-01").json()
    assert "# Our own remark" in new["text"] and new["values"]["wagers"]["main"]["maximum"] == "700"
    found = verify_folder(Shelf(folder))
    assert found.ok and [entry.action for entry in found.entries] == ["adoption", "adoption", "release"]
    assert load(folder, at="2026-04-01").fingerprint == before
    assert opened(client, key)["text"] == (stored / key).read_text()


def test_a_scheduled_version_is_not_moved_into_the_past_by_saving_over_it(client, folder):
    (folder / "v1.yaml").write_text(f"{HEAD}effective: 2026-01-01\nextends: atlantic-city\n")
    text = "format: 1\nid: child\nversion: 2\neffective: 2027-06-01\nextends: v1.yaml\ncopies: player\n"
    (folder / "v2.yaml").write_text(text)
    draft = step(client, "v2.yaml", "set", path=["effective"], value="2026-02-01").json()
    assert "which has passed" in draft["protected"]
    assert refusal(step(client, "v2.yaml", "save")) == (409, "protected-file")
    assert (folder / "v2.yaml").read_text() == text


@pytest.mark.whole_deck
def test_nothing_is_undone_unseen(visit, folder, tmp_path):
    approval = {"authority": "The Board", "reference": "A-17", "date": "2025-12-01"}
    for version, effective, more in [("1.0.0", "2026-01-01", ""), ("2.0.0", "2026-10-01", "copies: player")]:
        (tmp_path / "draft.yaml").write_text(BASE + more)
        release(tmp_path / "draft.yaml", folder, NewVersion(version, effective, approval), on("2025-12-20"))
    page = visit("ruleset/base-1.0.0.yaml/game")
    page.get_by_label("Maximum, in dollars").first.fill("777")
    page.keyboard.press("Tab")
    expect(page.locator(".status")).to_contain_text("$777.00")
    page.get_by_role("link", name="Release", exact=True).click()
    expect(page.get_by_role("heading", name="Save as a new version")).to_be_visible()
    for left in range(page.locator(".doubted").count(), 0, -1):
        page.get_by_role("button", name="It still holds").first.click()
        expect(page.locator(".doubted")).to_have_count(left - 1)
    sign(page, "Higher limits")
    main, day = page.locator("main"), page.get_by_label("In force from")

    day.fill("2026-11-01")
    expect(main).to_contain_text("undoes what base 2.0.0, which was approved, had changed since base 1.0.0")
    before = sorted(folder.iterdir())
    button(page, "Save the new version").click()
    expect(page.get_by_label("I mean to undo this")).to_be_focused()
    assert sorted(folder.iterdir()) == before and axe_faults(page) == []

    day.fill("2026-06-01")
    page.get_by_label("I mean to backdate it").check()
    page.get_by_label("Carry the change into version 2.0.0").check()
    expect(page.get_by_role("list", name="Timeline").get_by_role("listitem").nth(1)).to_contain_text(
        "This draft"
    )
    button(page, "Save the new version").click()
    expect(main).to_contain_text("base 2.0.0 is withdrawn, and base 2.1.0 has its place")
    later = (folder / "base-2.1.0.yaml").read_text()
    assert load(folder, at="2026-10-02").version == "2.1.0" and "maximum: 777" in later
    assert "copies: player" in later and load(folder, at="2026-06-02").version == "1.1.0"

    page.get_by_text("Record an approval").click()
    late = {"Approved by": "The Board", "Reference": "A-18", "Date of approval": "2026-06-20"}
    for label, value in (late | {"Why it is recorded now": "It came late"}).items():
        page.get_by_label(label).fill(value)
    button(page, "Record the approval").click()
    expect(main).to_contain_text("took effect on 2026-06-01, before its approval of 2026-06-20")
    page.get_by_text("Who did what, when and why").click()
    expect(page.locator(".parts").last).to_contain_text("base 1.1.0 approved by The Board, A-18")
    expect(main).to_contain_text("Verified: nothing was altered")

    change(folder / "base-1.0.0.yaml", "Ours is short.", "Never split a full house.")
    page.reload()
    expect(main).to_contain_text("base 1.0.0 was altered after its release in entry 1")
    assert axe_faults(page) == []
    button(page, "Card").click()
    expect(page.frame_locator("iframe").locator("body")).to_contain_text("base 1.0.0 was altered")


def test_namesakes_can_be_told_apart(visit, folder):
    (folder / "east").mkdir()
    for name, id in (("a", "north"), ("b", "south"), ("east/a", "north"), ("c", "west")):
        title = "West" if id == "west" else "Ours"
        text = f"format: 1\nid: {id}\nversion: 1\ntitle: {title}\neffective: 2026-01-01\nextends: foxwoods"
        (folder / f"{name}.yaml").write_text(text)
    expect(visit("dispute").locator('option:is([value^="versions:"], [value^="file:"])')).to_have_text(
        [
            *("Ours, all versions (north)", "Ours, all versions (south)", "West, all versions"),
            *("Ours, all versions (east)", "Ours, version 1 (a.yaml)", "Ours, version 1 (b.yaml)"),
            *("West, version 1", "Ours, version 1 (east/a.yaml)"),
        ]
    )
