"""What players meet besides the game: small screens, lost servers, stray presses and old pages."""

import json
import re

import pytest
from browsing import axe_faults, button, press
from playwright.sync_api import expect
from support import HEAD, ROOT
from table_steps import PHONE, deal_ten, expect_bet, expect_message, expect_phase, from_game_menu, sit_at

from paigow_rules.ruleset.versions import load_ruleset
from paigow_rules.web.server import open_table
from paigow_rules.web.table.languages import shared_texts

OUT_OF_SIGHT = """selector => [...document.querySelectorAll(selector)].filter((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const points = [[left + 3, y], [right - 3, y], [x, bottom - 2]];
    return !points.every((point) => element.contains(document.elementFromPoint(...point)));
}).map((element) => element.outerHTML.slice(0, 80))"""
BROKEN_WORDS = """selector => [...document.querySelectorAll(selector)].flatMap((element) => {
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), broken = [];
    while (texts.nextNode()) for (const { 0: word, index } of texts.currentNode.data.matchAll(/[^\\s-]+/g)) {
        const range = new Range();
        range.setStart(texts.currentNode, index);
        range.setEnd(texts.currentNode, index + word.length);
        const lines = new Set([...range.getClientRects()].map(({ bottom }) => Math.round(bottom)));
        if (lines.size > 1) broken.push(word);
    }
    return broken;
})"""


def finish(page):
    press(page, "h")
    expect_phase(page, "settled")


def load_file(page, path):
    button(page, "Rulesets").click()
    page.locator("input[type=file]").set_input_files(path)
    expect(page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.parametrize(("width", "height"), [(375, 629), (375, 553), (667, 331)])
def test_a_small_screen_hides_nothing_that_play_needs(visit, width, height):
    def expect_in_sight(selector):
        assert page.locator(selector).count() > 2 and page.evaluate(OUT_OF_SIGHT, selector) == []

    page = visit(**PHONE | {"viewport": {"width": width, "height": height}})
    sit_at(page, "face-up")
    page.locator("#bet-circle").tap()
    expect_in_sight(".spot, #at-stake, #deal, .chips button")
    page.evaluate("document.body.classList.remove('still'); window.widest = 0")
    page.evaluate(
        "setInterval(() => (widest = Math.max(widest, document.documentElement.scrollWidth, innerWidth)), 5)"
    )
    page.locator("#deal").tap()
    expect_phase(page, "setting")
    page.evaluate("Promise.all(document.getAnimations().map(({ finished }) => finished))")
    expect_in_sight(".card, .seat .name, .legend, #at-stake, #done")
    expect(page.locator("#at-stake")).to_have_text("$1")
    assert page.evaluate("widest") == width
    page.evaluate("document.body.classList.add('still')")
    finish(page)
    expect_in_sight(".card, .seat .name, #verdict, #rebet")
    from_game_menu(page, "History")
    page.locator("dialog li .small-split").last.scroll_into_view_if_needed()
    expect_in_sight("dialog li .small-cards")


def test_placards_break_no_word_or_amount(page):
    sit_at(page, "emperors-challenge")
    for size in ((1041, 900), (1280, 862), (1920, 1080), (768, 1024), (320, 600)):
        page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        assert page.evaluate(BROKEN_WORDS, ".placard") == []


@pytest.mark.whole_deck
def test_a_limit_is_explained_and_confirmed_and_its_form_comes_back(house, page):
    dialog = page.locator("dialog")
    from_game_menu(page, "Bet Options")
    press(page, "Tab", *"4821", "Tab", *"4821")
    for typed, said in (
        ("1.000", "thousands or cents"),
        ("2555.555", "fraction of a cent"),
        ("0", "above zero"),
    ):
        page.get_by_label("Maximum bet").fill(typed)
        press(page, "Enter")
        expect(page.get_by_role("alert")).to_contain_text(said)
    page.get_by_label("Maximum bet").fill("2")
    press(page, "Enter")
    expect(dialog).to_contain_text("below this table's minimum of $5.00")
    assert axe_faults(page) == []
    press(page, "Enter")
    expect(page.get_by_label("Maximum bet")).to_have_value("2")
    assert house.query("SELECT maximum FROM player") == [(None,)]
    press(page, "Enter")
    button(page, "Confirm").click()
    expect(dialog).to_contain_text("locked until")
    house.time = "2026-07-04T05:00:00Z"
    page.get_by_label("PIN").fill("4821")
    press(page, "Enter")
    expect(dialog).to_contain_text("Remove your maximum?")
    button(page, "Confirm").click()
    expect(dialog).to_contain_text("You have no personal maximum.")


def test_a_server_that_is_down_and_then_back(page):
    page.route("**/api/**", lambda route: route.abort())
    press(page, "Shift+ArrowUp", "Enter")
    expect_message(page, "does not answer")
    button(page, "Rules").click()
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    expect(page.locator("iframe")).to_have_count(0)
    page.unroute("**/api/**")
    page.frame_locator("iframe").locator("h1").click()
    press(page, "Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect_message(page, "Place your chips")
    press(page, "Enter")
    expect_phase(page, "setting")


def test_a_hung_server_shows_as_busy_and_is_not_asked_twice(house, page):
    held = []
    page.route("**/deal", lambda route: held.append(route))
    press(page, "Shift+ArrowUp", "Enter", "Enter")
    expect_message(page, "Waiting for the table's server")
    expect(page.locator("main")).to_have_attribute("aria-busy", "true")
    (route,) = held
    route.continue_()
    expect_message(page, "Lift two cards")


def test_a_round_that_is_finished_under_another_ruleset_shows_its_result(house, page):
    deal_ten(page)
    open_table(house.folder, load_ruleset("fortune"))
    finish(page)
    for _ in range(2):
        expect(page.locator("#verdict")).to_contain_text("You win $9.50")
        expect_message(page, "The next is by Fortune Pai Gow Poker")
        page.reload()


def test_a_tab_that_is_behind_is_told_so(page, visit):
    same_bet, waiting = visit(), visit()
    deal_ten(page)
    deal_ten(same_bet)
    waiting.evaluate("dispatchEvent(new Event('focus'))")
    for tab in (same_bet, waiting):
        expect_message(tab, "moved on in another tab")


def test_history_shows_a_foul_and_the_commission(house, page):
    sit_at(page, "foxwoods")
    deal_ten(page)
    finish(page)
    house.player = "Kd Qd 9c 9d 7h 4c 2c"
    deal_ten(page)
    press(page, "3", "4", "Enter")
    button(page, "Play it and lose").click()
    expect_phase(page, "settled")
    from_game_menu(page, "History")
    expect(page.locator("dialog li")).to_contain_text(["Foul · Lose", "Win · Bet $10.00 · commission $0.50"])


def test_the_keys_outlive_every_box_and_menu(page):
    language = page.locator("#language")
    uses = [
        lambda: (language.focus(), language.select_option("vi"), language.select_option("en")),
        lambda: (language.dispatch_event("pointerdown"), language.focus()),
        lambda: (page.locator("#options summary").click(), page.get_by_label("Sound").click()),
    ]
    for use in uses:
        use()
        press(page, "ArrowUp", "Backspace")
        deal_ten(page)
        expect_bet(page, "$10")
        finish(page)
    button(page, "Dealer drill").click()
    page.get_by_label("Rule to practise").focus()
    page.get_by_label("Rule to practise").select_option("five-aces-kings")
    for score in ("1 right of 1", "2 right of 2"):
        expect(page.locator("dialog [role=status]").first).to_contain_text(
            re.compile("Ace of clubs, King of .*, King of")
        )
        page.locator("dialog .card").nth(5).click()
        press(page, "7", "Enter")
        expect(page.locator("dialog")).to_contain_text(score)
        press(page, "Enter")


def test_a_second_click_or_a_held_enter_does_nothing_more(house, page):
    def click_twice(name, then):
        box = button(page, name).bounding_box()
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        for count in (1, 2):
            page.mouse.down(click_count=count)
            page.mouse.up(click_count=count)
            then()

    house.player = "Kd Qd 9c 9d 7h 4c 2c"
    deal_ten(page)
    press(page, "3", "4")
    for _ in range(3):
        page.keyboard.down("Enter")
        expect(page.get_by_role("dialog", name="Foul")).to_be_visible()
    page.keyboard.up("Enter")
    # Whatever a second click meets, it passes over.
    button(page, "Set again").dispatch_event("click", {"detail": 2})
    button(page, "Set again").click()
    click_twice("House Way", lambda: expect(page.locator("#verdict")).to_be_visible())
    expect_bet(page, "")
    expect(page.locator("#bet-circle .chip")).to_have_count(0)
    button(page, "New Game").click()
    click_twice("Rebet", lambda: expect_bet(page, "$10"))
    button(page, "Take off").dispatch_event("click", {"detail": 2})
    expect_bet(page, "$10")


@pytest.mark.whole_deck
def test_new_wording_two_versions_and_removing_one(page, write):
    text = f"{HEAD}extends: foxwoods\ntitle: Riverside\n"
    load_file(page, write("a.yaml", text.replace("Riverside", "Riversde")))
    deal_ten(page)
    finish(page)
    load_file(page, write("a.yaml", text))
    page.reload()
    expect(page.locator("#placard h2")).to_have_text("Riverside")
    button(page, "Rules").click()
    expect(page.frame_locator("iframe").locator("h1")).to_have_text("Riverside")
    press(page, "Escape")
    deal_ten(page)
    finish(page)
    load_file(page, write("b.yaml", text.replace("1.0.0", "2.0.0") + "copies: player\n"))
    deal_ten(page)
    finish(page)
    from_game_menu(page, "History")
    expect(page.locator("dialog section h3")).to_have_text(["Riverside 2.0.0", "Riverside 1.0.0"])
    checked = page.request.post(
        f"{page.url}api/check", data={"cards": ["Jk", "As", "Ah", "Ad", "Ks", "Ts", "6s"]}
    )
    assert [split["name"] for split in checked.json()["splits"]][:3] == [
        "Riverside 2.0.0",
        "Riverside 1.0.0",
        "Atlantic City",
    ]
    press(page, "Escape")
    button(page, "Rulesets").click()
    button(page, "Remove Riverside 1.0.0").click()
    expect(page.locator(".choices").get_by_text("Riverside")).to_have_count(1)
    assert axe_faults(page) == [] and len(page.request.get(f"{page.url}api/history").json()["rounds"]) == 3


def test_a_round_fetches_no_art_shows_no_id_and_passes_axe(house, visit):
    house.dealer = "Kc Kd 9h 9c 5d 4s 2h"
    page, fetched = visit(locale="vi-VN"), []
    page.on("request", lambda sent: "/api/" in sent.url or fetched.append(sent.url))
    deal_ten(page)
    assert axe_faults(page) == []
    finish(page)
    assert (
        axe_faults(page) == []
        and [url for url in fetched if not url.endswith(("icon.svg", "felt.svg"))] == []
    )
    assert not re.search(r"two-pair|\[\d|in J\.\.", page.locator("body").inner_text())
    house.query("DROP TABLE seats")
    press(page, "0", "Enter")
    expect_message(page, "Cơ sở dữ liệu của bàn gặp lỗi")


def test_the_page_has_words_for_every_key_and_refusal():
    table = ROOT / "paigow_rules" / "web" / "table"
    texts = json.loads((table / "static" / "lang" / "en.json").read_bytes()) | shared_texts()["en"]
    page = "".join(path.read_text() for path in (table / "static").glob("*.*"))
    keys = re.findall(r'(?:\bt\(|textAt\([\w.]+, |data-(?:text|label)=)"([\w.-]+)"', page)
    codes = re.findall(
        r'(?:PaigowError\(\s*|code: )"([\w-]+)"', page + "".join(p.read_text() for p in table.glob("*.py"))
    )
    # These stop the server before there is a page, or have a prompt of their own, or no page sends them.
    unseen = {"unwritable-file", "database-busy", "damaged-database", "newer-database", "foul", "bad-request"}
    assert (
        len(keys) > 100
        and [key for key in (*keys, *(f"error.{code}" for code in set(codes) - unseen)) if key not in texts]
        == []
    )
    assert page.count(" user-select:") == page.count("-webkit-user-select:") > 0
