"""From a pasted manual to a released version, in Chromium; and the files that are refused on the way."""

from datetime import datetime

import pytest
from browsing import axe_faults, button, press, sign
from playwright.sync_api import expect
from support import MARKUP, shipped_text

from paigow_rules import load, validate
from paigow_rules.editing.spans import values_in
from paigow_rules.library.workspace.draft_store import FROM_A_MANUAL, DraftStore
from paigow_rules.library.workspace.folder import Folder
from paigow_rules.problems import PaigowError
from paigow_rules.web.workbench.manual_tasks import text_of_file

VAGUE = "Three pair: put the nicest pair in front."
MANUAL = f"""House way {MARKUP}

One pair: the pair goes in the five-card hand.
Two pair: always split. Smile at the guest.
{VAGUE}
Three of a kind: keep them together.
Straight or flush: play it in the five-card hand.
Four of a kind: always split.
"""
SLOW = {"timeout": 90_000}


def card(page, at):
    return page.get_by_role("group", name="The hand to set").get_by_role("button").nth(at)


@pytest.mark.whole_deck
def test_from_pasted_text_to_a_released_version(visit, folder):
    page = visit()
    page.get_by_label("The house way, in English").fill(MANUAL)
    page.get_by_label("The casino's name").fill("Riverside")
    button(page, "Read it").click()
    lines, question = page.locator(".readings tbody tr"), page.locator("#question")
    expect(lines.locator(".tag")).to_contain_text(
        ["Passed over", "Read", "Read: check it", "Unread", *["Read"] * 3], **SLOW
    )
    expect(lines.nth(2).locator(".note.warn")).to_contain_text("Passed over: “Smile at the guest”.")
    expect(page.get_by_label("Ranking and wagers as in")).to_have_value("shipped:trump-plaza")
    button(page, "Go to the questions").click()
    expect(question).to_be_in_viewport()
    expect(lines.first).to_contain_text(MARKUP)
    expect(lines.nth(2).get_by_role("img")).to_have_count(2)
    expect(page.get_by_text("The nearest shipped way is")).to_be_visible()

    # The most frequent gap is no pair. Its lowest two cards are a legal front, but that of no usual play.
    expect(question).to_contain_text("No pair")
    card(page, 5).click()
    card(page, 6).click()
    button(page, "Set it this way").click()
    expect(question).to_contain_text("No usual play sets that front", **SLOW)

    # By the keys, its highest two are a foul. The third then sends the first back.
    card(page, 0).focus()
    for key in ("ArrowUp", "ArrowRight", "Space"):
        press(page, key)
    expect(question).to_contain_text("That is a foul")
    expect(button(page, "Set it this way")).to_be_disabled()
    assert axe_faults(page) == []
    for key in ("ArrowRight", "ArrowUp"):
        press(page, key)
    button(page, "Set it this way").click()
    expect(question).not_to_contain_text("No pair.")

    # The unread line is retyped, a line above it is added, and the answer stays with its question.
    button(page, "Correct line 5").click()
    page.keyboard.insert_text("\nThree pair: the highest pair goes in front.")
    expect(button(page, "Make it a draft")).to_be_disabled()
    button(page, "Read it again").click()
    expect(lines.locator(".tag")).to_contain_text(["Passed over", *["Read"] * 6], **SLOW)
    button(page, "Take it for all the rest").click()
    expect(page.locator("#manual-verdict")).to_contain_text("Proved", **SLOW)
    button(page, "Make it a draft").click()

    expect(page.locator("#verdict")).to_have_text("Proved", **SLOW)
    page.get_by_role("link", name="Release", exact=True).click()
    page.get_by_role("button", name="It still holds").click()
    expect(page.locator(".doubted")).to_have_count(0)
    page.get_by_label("In force from").fill("2026-09-01")
    sign(page)
    button(page, "Save the new version").click()
    expect(page.get_by_role("alert")).to_contain_text("Saved as")
    assert validate(folder).ok and load(folder, at="2026-09-02").title == "Riverside"
    (file,) = folder.rglob("*.yaml")
    rules = {rule["id"]: str(rule) for rule in values_in(file.read_text())["house_way"]}
    assert "Assumed" in rules["full-house"] and "Assumed" not in rules["no-pair"]
    assert "the highest pair goes in front" in rules["three-pair"]


@pytest.mark.whole_deck
def test_a_file_fills_the_box_and_a_bad_one_leaves_it(visit):
    def choose(name, data):
        page.get_by_label("Choose a file").set_input_files({"name": name, "mimeType": "", "buffer": data})

    page = visit()
    box = page.get_by_label("The house way, in English")
    choose("way.txt", MANUAL.replace("\n", "\r\n").encode("utf-16"))
    expect(box).to_have_value(MANUAL.strip(), **SLOW)
    choose("way.pdf", b"Not a PDF")
    button(page, "Replace it").click()
    expect(page.locator(".note.bad")).to_contain_text("way.pdf is damaged", **SLOW)
    expect(box).to_have_value(MANUAL.strip())

    box.fill("x" * 40_001)
    page.get_by_label("The casino's name").fill("Riverside")
    button(page, "Read it").click()
    expect(page.locator("#manual-progress")).to_contain_text("40,000 characters", **SLOW)
    page.reload()
    expect(box).to_have_value("x" * 40_001)


@pytest.mark.parametrize(
    ("name", "data", "code"),
    [("a.txt", b" \n", "no-text"), ("a.doc", b"x", "unreadable-file"), ("a.md", b"x" * 200_001, "too-large")],
    ids=["empty", "old Word", "long"],
)
def test_a_file_that_gives_no_manual(name, data, code):
    with pytest.raises(PaigowError) as refusal:
        text_of_file(name, data, print)
    assert refusal.value.code == code


def test_a_file_past_the_limit_is_not_taken(client):
    headers = {"Content-Type": "application/octet-stream"}
    sent = client.post(
        "/api/workbench/manuals/file?name=a.pdf", content=bytes(10 * 2**20 + 1), headers=headers
    )
    assert (sent.status_code, sent.json()["error"]["message"]) == (413, "A manual may be 10 MB at most.")


def test_an_imported_draft_has_an_id_of_its_own_and_can_be_compared_with_its_first_reading(folder, tmp_path):
    drafts = DraftStore(Folder(folder), tmp_path, datetime.now)
    keys = [drafts.begin_with("Ours", shipped_text("foxwoods"), FROM_A_MANUAL).key for _ in range(2)]
    assert keys == ["ours", "ours-2"]
    assert drafts.load("saved:ours-2").title == "Foxwoods, as first read"
