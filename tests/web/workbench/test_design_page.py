"""A pay table to order, a line in a group of its own and a second split, in Chromium."""

import pytest
from browsing import axe_faults, button, press
from playwright.sync_api import expect
from support import HEAD


@pytest.mark.whole_deck
def test_a_table_is_ordered_taken_and_undone(visit, folder):
    (folder / "ours.yaml").write_text(f"{HEAD}extends: foxwoods\nwagers: {{fortune: {{from: fortune}}}}\n")
    page = visit("ruleset/ours.yaml/bets")
    design, edge = page.locator(".design"), page.locator(".edge")
    button(page, "Design a pay table…").click()
    page.get_by_label("Wanted edge").fill("90")
    press(page, "Enter")
    expect(design).to_contain_text("from 0% to 61.6111% can be reached")
    page.get_by_label("Wanted edge").fill("6")
    design.get_by_label("full house", exact=True).check()
    button(page, "Offer tables").click()
    expect(design.get_by_role("row", name="full house").get_by_role("cell")).to_have_text(["5 to 1"] * 5)
    assert axe_faults(page) == []
    second = design.get_by_role("row", name="House edge").get_by_role("cell").nth(2).inner_text()
    button(page, "Use table 2").click()
    expect(edge).to_contain_text(f"House edge {second}")
    button(page, "Undo").click()
    expect(edge).to_contain_text("House edge 7.7656%")

    page.get_by_label("Group of line 11 of Fortune Bonus").fill("runs")
    press(page, "Tab")
    # The 201,824 hands with both trips and a straight now win 2 more.
    expect(edge).to_contain_text("House edge 7.5037%")

    page.get_by_role("link", name="House way", exact=True).click()
    button(page, "Change rule 9").click()
    page.get_by_label("Also allowed").first.fill("keep and top single = A")
    press(page, "Tab")
    expect(page.get_by_text("What is also allowed differs for 3,888,000 hands")).to_be_visible()
    expect(page.get_by_role("heading", name="Also allowed for two pair, with a lone ace")).to_be_visible()
