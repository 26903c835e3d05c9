"""A card room in the workbench, in Chromium: its forms, and a ruling on one of its rounds."""

import pytest
from browsing import axe_faults, button, press
from playwright.sync_api import expect
from support import HEAD


@pytest.mark.whole_deck
def test_the_forms_make_a_card_room_and_rule_on_its_round(visit, folder):
    (folder / "ours.yaml").write_text(f"{HEAD}extends: california\n")
    page = visit("ruleset/ours.yaml/game")
    status, fee = page.locator(".status"), page.get_by_label("Fee on each bet, in dollars", exact=True)
    expect(fee).to_have_value("1 from 10; 2 from 101")
    fee.fill("one from 10")
    press(page, "Enter")
    expect(status).to_contain_text("is not an amount of money")
    fee.fill("0.50 from 10; 3 from 200")
    press(page, "Enter")
    expect(status).to_contain_text("$0.50 on bets from $10.00 and $3.00 on bets from $200.00.")
    page.get_by_role("combobox", name="A banker's stake").select_option("net")
    expect(status).to_contain_text("running net win or loss")
    assert axe_faults(page) == []

    page.get_by_role("link", name="Dispute", exact=True).click()
    page.get_by_role("combobox", name="The rules").select_option("shipped:california")
    button(page, "Add a seat").click()
    page.get_by_role("combobox", name="Who banked").select_option(label="Seat 2")
    page.get_by_role("combobox", name="Settled first").select_option("7")
    expect(page.get_by_label("The dealer's front")).to_have_count(0)
    for label, value in {
        "The bet, in dollars": "50",
        "Handed back, in dollars": "100",
        "The player-dealer's stake, in dollars": "30",
        "Seat 1's front": "7s 7h",
        "Seat 1's back": "As Ah Ad 9d 4c",
        "Seat 2's front": "Kc Jd",
        "Seat 2's back": "Qs Qh 8c 5d 2h",
    }.items():
        page.get_by_label(label, exact=True).fill(value)
    button(page, "Settle it").click()
    expect(page.locator("#verdict")).to_have_text(
        "Seat 1 was overpaid by $20.00, which goes back to the bank of seat 2."
    )
    expect(page.frame_locator("iframe").locator("main")).to_contain_text("with $30.00 in action")
