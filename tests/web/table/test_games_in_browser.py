"""Each game, banking and the drill, in Chromium."""

import re

import pytest
from browsing import axe_faults, button, downloaded, press
from playwright.sync_api import expect
from rigging import QUADS
from support import HEAD, MARKUP
from table_steps import deal_ten, expect_message, expect_phase, from_game_menu, sit_at

from paigow_rules import audit
from paigow_rules.cards import parse_cards


def expect_all(locator, *texts):
    for text in texts:
        expect(locator).to_contain_text(text)


@pytest.mark.whole_deck
def test_face_up(house, page):
    sit_at(page, "face-up")
    expect(page.locator("#role")).to_have_count(0)
    deal_ten(page)
    expect(page.get_by_role("img", name="Front: Jack of diamonds")).to_be_visible()
    expect(page.locator("#dealer-rule")).to_contain_text("No pair: the second and third highest")
    assert axe_faults(page) == []
    button(page, "Hint").click()
    expect(page.locator("dialog tbody tr").first).to_contain_text("Win+100.00%")
    page.locator("dialog tbody button").first.click()
    press(page, "Enter")
    expect(page.locator("#verdict h2")).to_have_text("You win $10.00")

    house.dealer = "Ad Qc Th 8d 5c 3h 2c"
    press(page, "0", "ArrowLeft", "ArrowUp", "Enter")
    expect_phase(page, "setting")
    press(page, "h")
    expect_all(
        page.locator("#verdict"), "You win $5.00", "pushes, because", "is ace-high", "Ace-High Bonus +$5.00"
    )


@pytest.mark.parametrize(
    ("key", "dealer", "said"),
    [
        ("ez-pai-gow", "Qc Th 9d 7c 5c 3h 2c", "is queen-high"),
        ("commission-free", "Kd Kc 9h 7c 5d 3c 2h", "The main bet pushes, because"),
        ("emperors-challenge", "Kc Jd 9h 8c 5d 4s 2h", "Emperor's Challenge +$5.00"),
    ],
)
def test_the_other_games(house, page, key, dealer, said):
    house.dealer = dealer
    sit_at(page, key)
    page.locator("#bet-circle").click()
    for circle in page.locator(".spot:not(#bet-circle)").all():
        circle.click()
    expect(page.locator(".pay-table")).to_have_count(page.locator(".spot").count() - 1)
    button(page, "Deal").click()
    button(page, "House Way").click()
    expect(page.locator("#verdict")).to_contain_text(said)


@pytest.mark.whole_deck
def test_fortune_with_meters_envy_and_the_personal_limit(house, page, tmp_path):
    house.others = QUADS
    house.query("UPDATE player SET maximum = 2000")
    sit_at(page, "fortune")
    expect_all(page.locator(".pay-table").last, "mega $500,000", "100% of mega")
    page.get_by_label("Other players").first.select_option("5")
    press(page, "Shift+ArrowUp")
    page.get_by_role("button", name="Progressive").click()
    page.get_by_role("button", name="Fortune Bonus").click()
    press(page, *["ArrowUp"] * 5)
    expect_message(page, "Your personal maximum is $20")
    expect(page.locator("#at-stake")).to_have_text("$20")
    assert axe_faults(page) == []
    press(page, "Enter")
    expect(page.locator("#others .backs")).to_have_count(5)
    press(page, "h")
    expect_all(page.locator("#verdict"), "Fortune Bonus +$25.00, envy +$5.00", "Progressive +$15.00")
    expect(page.locator(".hit")).to_have_text([re.compile("full house")] * 2)
    expect(page.locator("#others .small-split")).to_have_count(5)
    from_game_menu(page, "History")
    expect_all(page.locator("dialog"), "Fortune Bonus · full house", "envy $5.00", "Other players: 5")
    assert axe_faults(page) == []
    found = audit("fortune", downloaded(page, page.get_by_role("link", name="Export the log"), tmp_path))
    assert (found.ok, found.rounds, found.hands) == (True, 1, 6)


@pytest.mark.whole_deck
def test_a_bank_is_paid_step_by_step(house, page):
    house.others = f"{QUADS} Ks Jh 8d 7h 6c 4c 2d"
    sit_at(page, "foxwoods")
    page.locator("#role").select_option("bank")
    press(page, "Enter")
    expect_message(page, "A bank needs a bet to play against")
    page.locator("#otherSeats").select_option("2")
    press(page, "Shift+ArrowUp")
    expect(page.locator("#at-stake")).to_have_text("$25")
    press(page, "Enter")
    expect(page.locator("#balance")).to_have_text("$975.00")
    press(page, "h")
    steps = page.locator("dialog li:visible")
    for count, said in enumerate(
        [
            "$10.00 loses.The bank so far: +$10.00",
            "Front: lower · Back: higher$10.00 pushes",
            "The bank so far: +$15.00",
            "The bank's net+$15.00",
            "on the net win of $15.00: $0.75",
            "Your result, on all your bets+$14.25",
        ],
        1,
    ):
        expect(steps).to_have_count(count)
        expect(steps.last).to_contain_text(said)
        assert count != 3 or axe_faults(page) == []
        press(page, "Enter")
    expect(page.get_by_role("dialog")).to_have_count(0)
    press(page, "Enter")
    expect_phase(page, "betting")
    assert house.deals == 1

    page.locator("#role").select_option("co-bank")
    expect(page.locator("#at-stake")).to_have_text("$7.50")
    press(page, "Enter")
    expect_message(page, "A co-banker must set by the house way")
    press(page, "Enter")
    button(page, "Show all").click()
    expect_all(page.locator("dialog"), "The co-banker's half+$2.50", "+$2.37")


def test_a_side_bets_own_text_stays_text(page, write):
    line = f"{{name: '{MARKUP}', when: has joker, pays: 4 for 1, examples: [Jk As Ah Ad Ks Ts 6s]}}"
    bet = f"{{title: '{MARKUP}', minimum: 2, maximum: 9, lines: [{line}]}}"
    text = f"{HEAD}extends: foxwoods\nwagers: {{b: {bet}}}"
    button(page, "Rulesets").click()
    page.locator("input[type=file]").set_input_files(write("mine.yaml", text))
    expect(page.locator(".pay-table")).to_contain_text(f"{MARKUP}$2 – $9{MARKUP}4 for 1")
    press(page, "ArrowUp", "ArrowRight", "ArrowUp", "Shift+ArrowUp")
    expect_message(page, f"Bets on {MARKUP} are $2 to $9")


@pytest.mark.whole_deck
def test_the_drill_names_the_better_back_and_keeps_the_mistake(page, monkeypatch, tmp_path):
    monkeypatch.setattr(
        "paigow_rules.library.practice.draw_hand", lambda *_: parse_cards("Jk As Ah Ad Ks Ts 6s")
    )
    sit_at(page, "foxwoods")
    dialog = page.locator("dialog")
    button(page, "Dealer drill").click()
    dialog.locator("[data-card=Jk]").click()
    press(page, "2", "Enter")
    expect_all(
        dialog,
        "0 right of 1",
        "keeps to the rule",
        "a better back: flush A-K-Q-10-6, where yours is one pair",
    )
    assert axe_faults(page) == []
    page.reload()
    button(page, "Dealer drill").click()
    dialog.get_by_text("Mistakes to try again: 1").click()
    sheet = downloaded(page, dialog.get_by_role("link"), tmp_path).read_text()
    assert "Set Jk As Ah Ad Ks Ts 6s.,As Jk,Ah Ad,no,yes,0 of 1" in sheet
    with page.expect_response("**/exercises"):
        button(page, "Try again").click()
    expect(dialog.locator("#dialog-body")).to_be_focused()
    press(page, "3", "4", "Enter")
    expect_all(dialog, "Right.", "1 right of 2")
    expect(dialog).not_to_contain_text("Mistakes to try again")
    button(page, "Start afresh").click()
    button(page, "Confirm").click()
    expect(dialog).to_contain_text("0 right of 0")


@pytest.mark.whole_deck
def test_the_drill_asks_for_results_and_pays(page):
    sit_at(page, "fortune")
    dialog = page.locator("dialog")
    button(page, "Dealer drill").click()
    asked = {
        "commission": "What is the commission?",
        "pay": "with the bet?",
        "side": "Pay table",
        "bank": "banker net",
    }
    for total, (kind, question) in enumerate(asked.items(), 1):
        page.get_by_label("What to practise").select_option(kind)
        expect(dialog).to_contain_text(question)
        expect(page.get_by_label("Your answer")).to_be_focused()
        press(page, *"9999.99", "Enter")
        expect_all(dialog, f"0 right of {total}", "Not right. The answer:")
    expect(dialog).to_contain_text("The bank's net")
    assert axe_faults(page) == []
    page.get_by_label("What to practise").select_option("outcome")
    expect(dialog).to_contain_text("win, push or lose?")
    press(page, "2")
    expect_all(dialog, "right of 5", "Front: ")
    page.get_by_label("What to practise").select_option("mistakes")
    expect(dialog).to_contain_text(asked["commission"])
