"""A ruling in the workbench, in Chromium."""

import pytest
from browsing import axe_faults, button, downloaded, press
from playwright.sync_api import expect


def fill(holder, values):
    for label, value in values.items():
        holder.get_by_label(label, exact=True).fill(value)


@pytest.mark.whole_deck
def test_a_ruling_is_a_paper_that_survives_a_reload_and_grows_to_a_table(visit, paigow, write, tmp_path):
    page = visit("dispute")
    verdict, paper = page.locator("#verdict"), page.frame_locator("iframe").locator("main")
    expect(page.get_by_role("combobox", name="The rules")).to_have_value("")
    page.get_by_role("combobox", name="The rules").select_option("shipped:fortune")
    fill(page, {"When it was dealt": "2026-06-01T21:30", "Table": "7", "Dealer": "Ana"})
    fill(page, {"The bet, in dollars": "20000", "Progressive, in dollars": "5"})
    fill(page, {"Handed back, in dollars": "20000"})
    for card in ("4 of diamonds", "3 of diamonds"):
        button(page, card).click()
    fill(page, {"The player's back": "9d 8d 7d 6d 5d", "The dealer's front": "Js 9h"})
    fill(page, {"The dealer's back": "Kc 8c 5s 4s 2x"})
    button(page, "Settle it").click()
    expect(verdict).to_contain_text("The dealer's back has not been read")
    expect(page.get_by_label("The dealer's back")).to_have_value("Kc 8c 5s 4s 2x")
    fill(page, {"The dealer's back": "Kc 8c 5s 4s 2h"})
    button(page, "Settle it").click()
    expect(verdict).to_contain_text("needs what that meter showed")
    assert "--" not in verdict.inner_text()
    fill(page, {"Meter mega, in dollars": "123,456"})
    press(page, "Enter")
    expect(verdict).to_have_text("The house owes the player $123,456.00.")

    page.reload()
    expect(paper).to_contain_text("A bet of $20,000.00 is above the maximum")
    saved = downloaded(page, page.get_by_role("link", name="Save as a file"), tmp_path)
    seat = "seat: 1, cards: 9d 8d 7d 6d 5d 4d 3d, front: 4d 3d, bet: 20000, paid: 20000"
    dealer = "dealer: Js 9h Kc 8c 5s 4s 2h, dealer_front: Js 9h"
    file = write("round.yaml", f"{{{dealer}, seats: [{{{seat}, side_bets: {{progressive: 5}}}}]}}")
    occasion = ("--at", "2026-06-01 21:30", "--table", 7, "--dealer-id", "Ana", "--meter", "mega=123456")
    paigow("settle", "fortune", "--round", file, *occasion, "--html", tmp_path / "written.html")
    assert saved.name == "Ruling, 2026-06-01, table 7.html"
    assert saved.read_text() == (tmp_path / "written.html").read_text()

    button(page, "Add a seat").click()
    expect(page.locator("#ruling")).to_be_empty()
    page.get_by_role("combobox", name="Who banked").select_option(label="Seat 2")
    second = page.get_by_role("group", name="Seat 2")
    fill(second, {"Fortune Bonus, in dollars": "5", "The banker's net, in dollars": "-5"})
    fill(page, {"Seat 2's front": "As Ah", "Seat 2's back": "Qc Jc 7h 6s 2c"})
    button(page, "Settle it").click()
    expect(paper).to_contain_text("envy for the natural seven-card straight flush of seat 1")
    expect(paper).to_contain_text("A banker's foul is set again by the house way.")
    expect(verdict).to_have_text(
        "Seat 1 is owed $123,456.00 by the house. Seat 2 is owed $5,000.00 by the house."
    )
    assert axe_faults(page) == []

    fill(page, {"The dealer's back": "half typed"})
    button(page, "Clear").click()
    expect(page.locator("#ruling")).to_be_empty()
    expect(page.locator(".deck [aria-pressed=true]")).to_have_count(0)
    left = page.locator("main :is(input, textarea, select)").evaluate_all("all => all.map(box => box.value)")
    assert set(left) == {"", "1"} and left.count("1") == 1
