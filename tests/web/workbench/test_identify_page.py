"""Identifying and auditing a log of the dealer's hands alone, in Chromium."""

import pytest
from browsing import button
from playwright.sync_api import expect

LOG = """Dealer,Dealer low,Dealer high
Ann,Kd Qc,As 9d 7c 4h 2s
Bo,3c 2d,Ks Qd 9c 7h 5d
Bo,4c 4d,Qs Qd 9s 8d 2h
"""


@pytest.mark.whole_deck
def test_a_log_is_identified_and_then_audited(visit, versions, write):
    page = visit("audit")
    page.get_by_role("link", name="Which way was dealt?").click()
    expect(page.locator("main")).to_contain_text("Tries the shipped ways")
    page.locator("input[type=file]").set_input_files(write("hands.csv", LOG))
    expect(page.get_by_role("columnheader", name="Read as")).to_be_visible()
    button(page, "Find the ways that fit").click()
    report = page.frame_locator("iframe").locator("body")
    expect(report).to_contain_text("No known way fits better than example-casino")
    expect(report).to_contain_text("It sets 2 of 3 hands")

    page.get_by_role("link", name="Check a log").click()
    page.get_by_role("combobox", name="Check it against").select_option("versions:.")
    button(page, "Audit the log").click()
    expect(page.locator("main")).to_contain_text("only its setting was checked")
    button(page, "Open finding 1").click()
    expect(page.locator("main")).to_contain_text("The rule:")
