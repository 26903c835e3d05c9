"""Steps that the table's browser tests share."""

from browsing import button, press
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}


def expect_bet(page, amount):
    expect(page.locator("#bet-amount")).to_have_text(amount)


def expect_phase(page, phase):
    expect(page.locator("main")).to_have_attribute("data-phase", phase)


def deal_ten(page):
    press(page, "Shift+ArrowUp", "Enter")
    expect_phase(page, "setting")


def from_game_menu(page, name):
    page.locator("#game-menu summary").click()
    button(page, name).click()


def sit_at(page, key):
    page.request.post(f"{page.url}api/table", data={"ruleset": key})
    page.reload()
    expect_phase(page, "betting")


def expect_message(page, words):
    expect(page.locator("#message")).to_contain_text(words)
