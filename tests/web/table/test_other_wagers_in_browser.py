"""A bet whose lines add up on the hand as set, and a second split, at the table and in the drill."""

import pytest
from browsing import axe_faults, button, press
from playwright.sync_api import expect
from rigging import upload
from support import JACKS_AND_FOURS, ROOT
from table_steps import expect_phase, sit_at

from paigow_rules.cards import parse_cards

BET = """wagers:
  both:
    title: Both
    looks_at: hand as set
    minimum: 1
    maximum: 10
    lines:
      - {name: flush behind, group: back, when: back is flush, pays: 4 to 1}
      - {name: pair in front, group: front, when: pair in front, pays: 1 to 1}
"""


@pytest.mark.whole_deck
def test_the_table_and_the_drill(house, client, page, monkeypatch):
    key = upload(client, (ROOT / "examples/second-split.yaml").read_text() + BET).json()["table"]["key"]
    (checked,) = [
        split
        for split in client.post("/api/check", json={"cards": JACKS_AND_FOURS.split()}).json()["splits"]
        if "may also be set as Ah 9c" in split["words"]
    ]
    assert checked["ruleset"]["id"] == "second-split"
    house.player, house.dealer = "3d 3h Ac Jc 9c 6c 2c", "9d 8s 7h 5d 4s 3s 2h"
    sit_at(page, key)
    press(page, "ArrowUp", "ArrowRight", "ArrowUp", "Enter")
    expect_phase(page, "setting")
    press(page, "h")
    expect(page.locator(".pay-table .hit th")).to_have_text(["flush behind", "pair in front"])
    button(page, "Payout").click()
    button(page, "Show all").click()
    expect(page.locator("dialog")).to_contain_text("pays 4 to 1 + 1 to 1. On $1.00, $6.00 goes back.")
    press(page, "Escape")
    assert axe_faults(page) == []

    monkeypatch.setattr("paigow_rules.library.practice.draw_hand", lambda *_: parse_cards(JACKS_AND_FOURS))
    button(page, "Dealer drill").click()
    for card in ("Ah", "9c"):
        page.locator(f"dialog [data-card='{card}']").click()
    button(page, "Done").click()
    expect(page.locator("dialog")).to_contain_text("1 right of 1")
    expect(page.locator("dialog")).to_contain_text("Also allowed:")
