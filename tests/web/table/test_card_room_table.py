"""A card room at the table: its money through the routes, and one walk through it in Chromium."""

import io

from browsing import axe_faults, button, press
from playwright.sync_api import expect
from rigging import deal, finish, sit
from table_steps import deal_ten, expect_message, expect_phase, sit_at

from paigow_rules import audit
from paigow_rules.web.server import open_table

PAIR = "Qs Qh Kc Jd 8c 5d 2h"
LOSES, PUSHES, WINS = "Js Th 8d 6c 5h 3s 2d", "Kh Kd 9c 8s 6h 4d 3c", "As Ah Ad 7s 7h 9d 4c"


def test_playing_and_banking(house, client):
    house.player, house.dealer, house.others = WINS, PAIR, f"{LOSES} {PUSHES}"
    sit(client, "california")
    assert deal(client, "10", other_seats=6).status_code == 422
    assert deal(client, "101", other_seats=2).json()["balance"] == "897.00"
    # Three, from the player-dealer in seat 7, is seat 2. Its $20 loses, and leaves $80 for the player.
    house.query("UPDATE rounds SET dice = '111'")
    state = finish(client).json()
    assert (state["balance"], state["round"]["result"]["in_action"]) == ("1078.00", "80.00")

    house.player, house.dealer, house.others = PAIR, WINS, f"{LOSES} {PUSHES}"
    assert deal(client, "0", bank="bank", other_seats=6).json()["error"]["code"] == "no-stake"
    assert deal(client, "0", bank="co-bank", other_seats=6).json()["error"]["code"] == "no-banking"
    state = deal(client, "0", bank="bank", other_seats=6, stake="15").json()
    assert (state["balance"], state["round"]["dealer"], len(state["round"]["dice"])) == ("1061.00", None, 3)
    assert finish(client, front=["5d", "2h"]).json()["error"]["code"] == "co-banker-sets"
    house.query("UPDATE rounds SET dice = '333' WHERE number = 2")
    assert finish(client).json()["balance"] == "1061.00"
    assert [past["in_action"] for past in client.get("/api/history").json()["rounds"]] == [None, "80.00"]
    open_table(house.folder, None)
    log = client.get("/api/rulesets/saved-1/log").text
    checked = audit("california", io.StringIO(log))
    assert (checked.rounds, checked.hands, checked.findings, checked.not_checked) == (2, 11, (), ())


def test_the_drill_asks_about_fees_and_stakes(client):
    route = "/api/rulesets/california/exercises"
    assert client.get(route).json()["kinds"] == ["set", "outcome", "pay", "bank", "fee"]
    asked = client.post(route, json={"kind": "fee"}).json()
    due = "2" if float(asked["seats"][0]["bet"]) > 100 else "1"
    assert client.post(f"{route}/{asked['number']}", json={"answer": due}).json()["right"]
    asked = client.post(route, json={"kind": "bank"}).json()
    marked = client.post(f"{route}/{asked['number']}", json={"answer": "0"}).json()
    (won,) = (step["net"] for step in marked["payout"]["steps"] if step["kind"] == "bank")
    assert float(marked["answer"]) == float(won) - 2 and abs(float(won)) <= float(asked["stake"])


def test_the_page_shows_the_dice_the_stake_and_what_comes_back(house, page):
    house.player, house.dealer, house.others = WINS, PAIR, f"{LOSES} {PUSHES}"
    sit_at(page, "california")
    expect(page.locator("#dealer-name")).to_have_text("Player-dealer")
    page.get_by_label("Other players").first.select_option("2")
    press(page, *["Shift+ArrowUp"] * 10)
    expect(page.locator("#at-stake")).to_have_text("$101")
    button(page, "Deal").click()
    expect_phase(page, "setting")
    house.query("UPDATE rounds SET dice = '333'")
    press(page, "h")
    expect(page.locator("#verdict")).to_contain_text("You win $99.00")
    expect(page.locator("#bank")).to_have_text(
        "Stake $100Dice: 9Player-dealer Seat 7Settled first: YouLeft of the stake $0"
    )
    expect(page.locator("#bank .pip")).to_have_count(9)
    expect(page.locator("#others li")).to_contain_text(["You $100", "comes back", "comes back"])
    assert axe_faults(page) == []

    house.player, house.dealer = PAIR, WINS
    page.locator("#role").select_option("bank")
    button(page, "Deal").click()
    expect_message(page, "Put up your stake first")
    press(page, "Shift+ArrowUp", "Shift+ArrowUp", *["ArrowUp"] * 5)
    button(page, "Deal").click()
    expect_message(page, "A player-dealer must set by the house way")
    house.query("UPDATE rounds SET dice = '333'")
    press(page, "h")
    button(page, "Show all").click()
    for words in (
        "The house took $4.00",
        "Left of the stake: $5.00",
        "reaches $5.00 of this bet, and $5.00 comes back",
    ):
        expect(page.locator("dialog")).to_contain_text(words)
    expect(page.locator("body")).not_to_contain_text("banker", ignore_case=True)


def test_a_round_that_costs_only_the_fee_is_no_loss(house, page):
    house.player, house.dealer, house.others = PUSHES, PAIR, f"{WINS} {LOSES}"
    sit_at(page, "california")
    deal_ten(page)
    press(page, "h")
    expect(page.locator("#verdict.push h2")).to_have_text("Push, less the fee of $1.00")
    expect(page.locator("#verdict")).to_contain_text("Front: the player-dealer's is higher")
    expect(page.locator("#print-copies")).to_have_text("Player-dealer takes copies")

    page.get_by_label("Other players").first.select_option("5")
    house.player, house.others = LOSES, f"{WINS} {PUSHES}"
    deal_ten(page)
    house.query("UPDATE rounds SET dice = '111', stake = 100 WHERE number = 2")
    press(page, "h")
    expect(page.locator("#verdict.push h2")).to_have_text("Your bet comes back, less the fee of $1.00")
