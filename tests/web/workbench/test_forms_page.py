"""The workbench's forms, in Chromium: typing is never lost, and a pay table is typed as the felt has it."""

import re

import pytest
from browsing import axe_faults, button, press
from playwright.sync_api import expect
from support import HEAD

FELT = """Five aces 500 $250
Royal flush ... 200 to 1
Straight flush\t50
4 of a kind 25
Full house 5
Flush 4"""


@pytest.fixture
def ours(folder):
    (folder / "ours.yaml").write_text(f"{HEAD}extends: foxwoods\nnotes: [One, Two]\n")


def box(page, label):
    return page.get_by_label(label, exact=True)


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def type_on_while_it_is_sent(page, label, text, keys, following):
    """Change one box, and go on typing in the `following` one before and after the server answers."""
    held = []
    page.route("**/draft/set", lambda route: held.append(route), times=1)
    box(page, label).fill(text)
    with page.expect_request("**/draft/set"):
        press(page, *keys)
    press(page, "Control+a", "3")
    with page.expect_response("**/draft/review*"):
        held[0].continue_()
    press(page, "0")
    expect(box(page, following)).to_be_focused()
    expect(box(page, following)).to_have_value("30")
    with page.expect_response("**/draft/set"):
        press(page, "Tab")


@pytest.mark.whole_deck
def test_a_pay_table_from_the_felt_to_its_edge(visit, ours):
    page = visit("ruleset/ours.yaml/bets")
    edge, meaning = page.locator(".edge"), page.locator(".meaning")
    box(page, "Its title").fill("Bonus")
    box(page, "Its pay table").fill(FELT)
    button(page, "Add the side bet").click()
    box(page, "Hand").focus()
    for name, pay in (("three of a kind", "3"), ("straight", "2")):
        page.keyboard.insert_text(name)
        press(page, "Tab", pay, "Enter")
        expect(box(page, "Pays")).to_have_value("")
    # docs/side-bets.md has this table, written by hand.
    expect(edge).to_contain_text("House edge 7.2144%")
    expect(box(page, "Envy is earned from, in dollars")).to_be_visible()
    expect(box(page, "Pay of line 1 of Bonus")).to_have_value("500 to 1")
    expect(meaning.first).to_contain_text("That would pay 201,824 hands differently")
    expect(meaning.first.get_by_role("img")).to_be_visible()
    assert axe_faults(page) == []
    other_edge = re.search(r"would be ([\d.]+%)", meaning.first.inner_text())[1]
    meaning.first.get_by_role("button").click()
    expect(edge).to_contain_text(f"House edge {other_edge}")
    expect(box(page, "Hands of line 7 of Bonus")).to_have_value("best is three of a kind")

    type_on_while_it_is_sent(page, "Hands of line 4 of Bonus", "quads", ["Tab"], "Pay of line 4 of Bonus")
    page.set_viewport_size({"width": 375, "height": 800})
    expect(box(page, "Pay of line 4 of Bonus")).to_have_value("30 to 1")
    cut_off = "all => all.filter(box => box.scrollWidth > box.clientWidth || box.clientWidth < 100).length"
    assert page.locator(".editable input").evaluate_all(cut_off) == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    box(page, "Pay of line 8 of Bonus").focus()
    expect(edge).to_be_in_viewport()


@pytest.mark.whole_deck
def test_typing_outlives_a_redraw_a_lost_server_and_a_reload(visit, ours):
    page = visit("ruleset/ours.yaml/game")
    type_on_while_it_is_sent(page, "Note 1", "", ["Tab"], "Note 1")
    type_on_while_it_is_sent(
        page, "Pattern of hand 1", "groups  5 and groups 5", ["Shift+Tab"], "Name of hand 1"
    )
    box(page, "Name of hand 1").fill("five aces")
    box(page, "Rate, in percent").fill("0.5")
    press(page, "Enter")
    expect(page.locator(".status")).to_contain_text(" 0.5%")

    typed = {"Title": "Mine", "Maximum, in dollars": "777", "A new note": "Three"}
    page.route("**/api/**", lambda route: route.abort())
    for label, text in typed.items():
        box(page, label).fill(text)
        press(page, "Tab")
    expect(page.locator("[data-refused]")).to_have_count(3)
    follow(page, "House way")
    expect(page.locator("#unsent")).to_contain_text("Maximum, in dollars: 777")
    follow(page, "Game")
    page.unroute("**/api/**")
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    for label, text in typed.items():
        expect(box(page, label)).to_have_value(text)
    button(page, "Drop it: Maximum, in dollars").click()
    button(page, "Try again: Title").click()
    expect(page.locator("h1")).to_have_text("Mine")
    button(page, "Try again: A new note").click()
    expect(box(page, "Note 2")).to_have_value("Three")
    expect(page.locator("#unsent")).to_be_hidden()
    expect(box(page, "Maximum, in dollars")).not_to_have_value("777")

    follow(page, "House way")
    before = box(page, "keep").input_value()
    box(page, "A new term").fill("Keep")
    box(page, "It means").fill("back is flush")
    press(page, "Enter")
    expect(page.get_by_role("dialog")).to_contain_text(f'It now means "{before}"')
    button(page, "Cancel").click()
    expect(box(page, "keep")).to_have_value(before)
    button(page, "Add the term").click()
    button(page, "Replace").click()
    expect(box(page, "keep")).to_have_value("back is flush")


def test_an_answer_is_shown_only_under_the_inputs_that_it_is_about(visit, ours):
    """The counts are not the point here, so each job is answered at once."""
    rule = {"id": "new", "text": "New.", "when": "pairs = 3", "play": "any"}
    found = {"verdict": "", "share_words": {}, "definitions": [], "suggestions": [{"entry": rule}]}
    page, asked = visit("ruleset/ours.yaml/analyse/forecast"), []

    def answer(route):
        asked.append(route.request.post_data_json)
        route.fulfill(json={"id": "1", "state": "done", "answer": found})

    page.route(re.compile("/jobs/(forecast|compare|improve)$"), answer)
    button(page, "Forecast").click()
    expect(button(page, "Print")).to_be_visible()
    box(page, "Rounds an hour").fill("40")
    expect(page.locator("main")).to_contain_text("its answer is put away")
    expect(button(page, "Print")).to_have_count(0)

    follow(page, "Compare")
    page.get_by_role("combobox", name="Players").select_option(label="Follow each table's house way")
    button(page, "Compare").click()
    expect(button(page, "Print")).to_be_visible()
    assert asked[-1]["player"] == "own"

    follow(page, "Improve")
    button(page, "Find improvements").click()
    button(page, "Take it: suggestion 1").click()
    expect(page.locator("main")).to_contain_text("as it was before any suggestion was taken")
    expect(button(page, "Print")).to_be_visible()
    box(page, "New rules, at most").fill("2")
    expect(button(page, "Print")).to_have_count(0)
