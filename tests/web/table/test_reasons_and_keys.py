"""The table gives the true reason for what it does, and Enter and a reload do what a player expects."""

import pytest
from browsing import button, press
from playwright.sync_api import expect
from rigging import QUADS, deal, finish, sit, upload
from serving import refusal
from support import HEAD
from table_steps import PHONE, deal_ten, expect_message, expect_phase, from_game_menu, sit_at

ACE_HIGH = "Ad Qc Th 8d 5c 3h 2c"
NOTHING = "Ks Jh 8h 7h 6c 4c 2d"
CUT_OFF = """() => [...document.querySelectorAll("header *, .controls *, dialog *")].filter((element) => {
    const { width, right } = element.getBoundingClientRect();
    const holdsText = element.matches("button, th, td, .scroll");
    return width > 1 && element.checkVisibility() && !element.closest("svg, .unseen")
        && (right > innerWidth || (holdsText && element.scrollWidth > element.clientWidth + 1));
}).map((element) => element.outerHTML.slice(0, 80))"""


def foul_loses(client, parent):
    return upload(client, f"{HEAD}extends: {parent}\nfoul: loses").json()["table"]["key"]


def lift_the_queens(page):
    for card in ("Qs", "Qh"):
        page.locator(f"#player-hand [data-card={card}]").click()
    press(page, "Enter")


@pytest.mark.whole_deck
def test_a_foul_is_said_to_lose_only_where_it_would(house, client, page):
    house.player, house.dealer = "Qs Qh 9s 7s 6d 4s 2s", ACE_HIGH
    dialog, foul = page.locator("dialog"), {"front": ["Qs", "Qh"]}
    sit_at(page, foul_loses(client, "face-up"))
    deal_ten(page)
    expect_message(page, "The main bet pushes, because")
    lift_the_queens(page)
    expect(dialog).to_contain_text("This time a foul costs nothing: the main bet pushes, because")
    expect(dialog).not_to_contain_text("loses")
    assert "would push all the same" in finish(client, **foul).json()["error"]["message"]
    button(page, "Play it anyway").click()
    expect(page.locator("#verdict h2")).to_have_text("Push")
    from_game_menu(page, "History")
    expect(dialog.locator("li")).to_contain_text(["The main bet pushes, because"])

    house.dealer = "Qc Th 9d 7c 5c 3h 2c"
    sit_at(page, foul_loses(client, "ez-pai-gow"))
    deal_ten(page)
    lift_the_queens(page)
    expect(dialog).to_contain_text("a foul loses the bet, unless it pushes because")
    assert client.get("/api/state").json()["round"]["push_reason"] is None


def test_envy_names_its_seats_and_history_explains_a_push(house, page):
    house.player, house.dealer = "As Ah Qs 9s 7s 6d 2s", "Kc Kd Jd Jc 8c 5d 4s"
    house.others = f"{QUADS} {NOTHING}"
    dialog = page.locator("dialog")
    sit_at(page, "fortune")
    page.locator("#otherSeats").select_option("2")
    press(page, "Shift+ArrowUp", "ArrowRight", "Shift+ArrowUp", "Enter")
    expect_phase(page, "setting")
    press(page, "h")
    expect(page.locator("#verdict")).to_contain_text("envy +$5.00 (Seat 2: four of a kind)")
    button(page, "Payout").click()
    button(page, "Show all").click()
    envy = dialog.locator("li", has_text="Fortune Bonus: envy")
    expect(envy).to_contain_text("Seat 2 has “four of a kind”, which pays you $5.00.")
    expect(envy.locator(".face")).to_have_count(7)
    press(page, "Escape")
    from_game_menu(page, "History")
    expect(dialog).to_contain_text("envy $5.00 (Seat 2: four of a kind)")
    expect(dialog).to_contain_text("Front: the dealer's is higher · Back: yours is higher")


def test_each_envied_hand_has_its_part_of_the_sum(house, client):
    house.player, house.dealer = "As Ah Qs 9s 7s 6d 2s", "Kc Kd Jd Jc 8c 5d 4s"
    house.others = f"{QUADS} Ks Qd 9d 7c 6c 4d 2d Kh Qh Jh Th 9h 4c 2c"
    sit(client, "fortune")
    deal(client, side_bets={"fortune": "5"}, other_seats=3)
    steps = finish(client).json()["round"]["result"]["payout"]["steps"]
    (envy,) = [step for step in steps if step["kind"] == "envy"]
    parts = [(hand["seat"], hand["line"], hand["envy"]) for hand in envy["envied"]]
    assert (envy["net"], parts) == ("25.00", [(2, "four of a kind", "5.00"), (4, "straight flush", "20.00")])


@pytest.mark.whole_deck
def test_role_and_seats_outlast_a_reload_and_a_co_banker_plays_on_by_enter(page):
    def reload_and_expect(role, others):
        page.reload()
        expect(page.locator("#role")).to_have_value(role)
        expect(page.locator("#otherSeats")).to_have_value(others)

    sit_at(page, "foxwoods")
    page.locator("#role").select_option("bank")
    reload_and_expect("bank", "0")
    page.locator("#role").select_option("")
    deal_ten(page)
    press(page, "h")
    expect_phase(page, "settled")
    page.locator("#role").select_option("co-bank")
    page.locator("#otherSeats").select_option("3")
    reload_and_expect("co-bank", "3")
    press(page, "Enter")
    expect_phase(page, "setting")
    press(page, "Enter")
    expect(page.get_by_role("dialog")).to_be_visible()
    press(page, "Escape")
    expect_message(page, "Press Enter or New Game")
    press(page, "Enter")
    expect_message(page, "You share the bank")
    press(page, "Enter")
    expect_phase(page, "setting")
    expect(page.get_by_role("link", name="Workbench")).to_have_count(0)


def test_enter_plays_on_after_a_tool_that_was_reached_by_tab(page):
    def tab_to(control):
        for _ in range(40):
            press(page, "Tab")
            if page.evaluate("document.activeElement.id") == control:
                return
        raise AssertionError(f"Tab never reaches {control}")

    press(page, "Shift+ArrowUp")
    tab_to("open-check")
    press(page, "Enter")
    expect(page.get_by_role("dialog")).to_be_visible()
    press(page, "Escape", "Enter")
    expect_phase(page, "setting")
    tab_to("open-hint")
    press(page, "6", "7", "Enter")
    expect_phase(page, "settled")

    from_game_menu(page, "Bet Options")
    press(page, *"20", "Tab", *"12", "Tab", *"12", "Enter")
    expect(page.get_by_role("alert")).to_have_text("A PIN is 4 to 12 digits.")
    expect(button(page, "Confirm")).to_have_count(0)


def test_a_preview_refuses_all_but_a_wrong_pin(house, client):
    def preview(maximum, pin):
        return client.post("/api/limit/preview", json={"maximum": maximum, "pin": pin})

    client.post("/api/limit", json={"maximum": "20", "pin": "4821"})
    assert refusal(preview("30", "4821")) == (409, "limit-locked")
    house.time = "2026-07-04T05:00:00Z"
    assert refusal(preview("30", "482")) == (422, "bad-pin")
    assert refusal(preview("20", "4821")) == (422, "limit-unchanged")
    assert preview("30", "0000").json()["maximum"] == "30.00"
    assert house.query("SELECT maximum, wrong_pins FROM player") == [(2000, 0)]


@pytest.mark.parametrize("device", [PHONE, {}], ids=["touch", "keyboard"])
def test_375_pixels_in_vietnamese_hide_no_hint_and_no_question(visit, device):
    page = visit(**device | {"viewport": {"width": 375, "height": 553}, "locale": "vi"})
    deal_ten(page)
    assert page.evaluate(CUT_OFF) == []
    page.locator("#open-hint").click()
    page.locator("dialog tbody tr").first.wait_for()
    assert page.evaluate(CUT_OFF) == []
    press(page, "Escape")
    page.locator("#open-drill").click()
    page.locator("dialog .card").first.wait_for()
    page.locator("dialog select").first.select_option("bank")
    for _ in range(2):
        expect(page.locator("dialog input")).to_be_editable()
        assert page.evaluate(CUT_OFF) == [] and page.evaluate("dialog.scrollTop") == 0
        page.locator("dialog input").fill("1")
        press(page, "Enter")
        expect(page.locator("dialog input")).not_to_be_editable()
        page.locator("dialog .primary").click()
