"""The page, in Chromium. The player holds Jk As Qs Qh Qd 7s 2s, in that order, unless a test says."""

import re

import pytest
from browsing import button, press, wait_until
from playwright.sync_api import expect
from support import HEAD, JACKS_AND_FOURS, MARKUP, ROOT
from table_steps import PHONE, deal_ten, expect_bet, expect_phase, from_game_menu

from paigow_rules import audit


def test_a_round_by_mouse(page):
    expect(page.get_by_text("Play money")).to_be_visible()
    button(page, "$25 chip").click()
    button(page, "$5 chip").click()
    page.locator("#bet-circle").click(click_count=2)
    expect_bet(page, "$40")
    page.locator("#bet-circle").click(button="right")
    button(page, "$25 chip").click(button="right")
    expect_bet(page, "$10")
    button(page, "Deal").click()
    expect(page.locator("#dealer-hand .reverse")).to_have_count(7)
    for card in ("As", "Qh", "As", "Qd"):
        page.locator(f"[data-card={card}]").click()
    expect(page.locator("#player-captions")).to_contain_text("Back: flush")
    button(page, "Done").click()
    for text in ("You win $9.50", "Front: yours is higher", "commission $0.50"):
        expect(page.locator("#verdict")).to_contain_text(text)
    expect(page.locator("#dealer-rule")).to_contain_text(
        "No pair: the second and third highest cards in front."
    )
    expect(page.locator("#balance")).to_have_text("$1,009.50")
    button(page, "Rebet").click()
    expect_bet(page, "$10")
    button(page, "Deal").click()
    button(page, "House Way").click()
    expect(page.locator("#balance")).to_have_text("$1,019.00")
    button(page, "New Game").click()
    expect(page.locator("main .card")).to_have_count(0)


def test_a_round_by_keys(page):
    press(page, "Shift+ArrowUp", "Shift+ArrowUp", "Shift+ArrowDown", "ArrowUp", "ArrowUp", "ArrowDown")
    expect_bet(page, "$11")
    for key in ("Delete", "."):
        press(page, "ArrowUp", key)
        expect_bet(page, "")
    press(page, "ArrowUp", "Enter")
    expect(page.locator("#message")).to_have_text("Bets here are $5 to $300, in steps of $1.")
    press(page, "Delete")
    deal_ten(page)
    press(page, "3", "3", "4", "Numpad1", "Enter")
    expect(page.locator("#message")).to_have_text("The front needs two cards.")
    press(page, "5", "Enter")
    expect(page.get_by_role("status")).to_contain_text("You win $9.50. You, Front: one pair, Queen of hearts")
    press(page, "0", "NumpadEnter")
    expect(page.locator("#balance")).to_have_text("$999.50")


@pytest.mark.parametrize("num_lock", [True, False])
def test_the_keypad_with_num_lock_on_or_off(page, num_lock):
    def keypad(code, on, off, **more):
        event = {"code": code, "key": on if num_lock else off, "modifierNumLock": num_lock, "bubbles": True}
        page.locator("main").dispatch_event("keydown", event | more)

    deal_ten(page)
    button(page, "House Way").click()
    expect_phase(page, "settled")
    keypad("Numpad0", "0", "Insert")
    for _ in range(3):
        keypad("Numpad8", "8", "ArrowUp")
    keypad("Numpad2", "2", "ArrowDown")
    # With Num Lock on, Windows turns Shift+8 into a plain arrow.
    keypad("Numpad8", "ArrowUp", "ArrowUp", shiftKey=not num_lock)
    expect_bet(page, "$22")
    keypad("NumpadDecimal", ",", "Delete")
    expect_bet(page, "")


def test_every_control_is_reached_by_tab_and_has_a_name(page):
    deal_ten(page)
    reached = []
    while "House Way" not in reached and len(reached) < 30:
        press(page, "Tab")
        reached.append(
            page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.textContent")
        )
    assert reached[-9:] == [
        *("1: Joker", "2: Ace of spades", "3: Queen of spades", "4: Queen of hearts", "5: Queen of diamonds"),
        *("6: 7 of spades", "7: 2 of spades", "Options", "House Way"),
    ]
    press(page, "Enter")
    expect_phase(page, "settled")
    expect(page.locator("main")).to_be_focused()
    expect(
        page.get_by_role("region", name="Dealer").get_by_role("img", name="Front: Jack of diamonds")
    ).to_be_visible()


def test_a_foul_is_prompted_and_a_copy_is_shown(house, page):
    house.player, house.dealer = "Kd Qd 9c 9d 7h 4s 2c", "Ks Qs 5c 5d 8h 3s 2d"
    deal_ten(page)
    press(page, "3", "4", "Enter")
    expect(page.get_by_role("dialog", name="Foul")).to_be_visible()
    press(page, "Enter")
    expect(page.locator("#player-hand [aria-pressed=true]")).to_have_count(0)
    press(page, "1", "2", "Enter")
    expect(page.locator("#verdict")).to_contain_text("PushFront: a copy, to the dealer")


def test_a_reload_a_double_click_and_a_second_tab(house, page, visit):
    other = visit()
    press(other, "Shift+ArrowUp", "Shift+ArrowUp")
    press(page, "Shift+ArrowUp")
    button(page, "Deal").dblclick()
    expect_phase(page, "setting")
    page.reload()
    expect(page.locator("#player-hand .card")).to_have_count(7)
    press(other, "Enter")
    expect_phase(other, "setting")
    expect_bet(other, "$10")
    for tab in (page, other):
        button(tab, "House Way").dblclick()
        expect(tab.locator("#verdict")).to_contain_text("You win")
        expect(tab.locator("#balance")).to_have_text("$1,009.50")
    assert house.deals == 1


def test_the_hint_lifts_the_chosen_front(page):
    deal_ten(page)
    button(page, "Hint").click()
    expect(page.locator("dialog tbody tr")).to_have_count(21)
    expect(page.locator("dialog")).to_contain_text("53,524,680")
    page.locator("dialog tbody button").first.click()
    press(page, "Enter")
    expect(page.locator("#player-captions")).to_contain_text("flush")
    expect_phase(page, "settled")


def test_the_personal_limit(page):
    from_game_menu(page, "Bet Options")
    press(page, *"20", "Tab", *"4821", "Tab", *"4822", "Enter")
    expect(page.get_by_role("alert")).to_have_text("The two PINs are not the same.")
    page.get_by_label("Repeat the PIN").fill("4821")
    press(page, "Enter")
    button(page, "Confirm").click()
    expect(page.locator("dialog")).to_contain_text("locked until")
    press(page, "Escape")
    button(page, "$25 chip").click()
    expect(page.locator("#message")).to_contain_text("Your personal maximum is $20,")


def test_running_out(house, page):
    house.player, house.dealer = house.dealer, house.player
    button(page, "Rulesets").click()
    page.get_by_role("button", name="Foxwoods").click()
    for _ in range(2):
        button(page, "$500 chip").click()
        button(page, "Deal").click()
        button(page, "House Way").click()
        expect_phase(page, "settled")
    button(page, "New bankroll").click()
    expect(page.locator("#balance")).to_have_text("$1,000.00")


def test_a_players_own_file_and_its_text(page, write):
    way = f"house_way: [{{id: a, text: '{MARKUP}', when: any, play: any}}]"
    button(page, "Rulesets").click()
    page.locator("input[type=file]").set_input_files(write("mine.yaml", HEAD + "extends: foxwood"))
    expect(page.get_by_role("alert")).to_contain_text("mine.yaml:4:10")
    text = f"{HEAD}extends: foxwoods\ntitle: '{MARKUP}'\nwagers: {{main: {{maximum: 77}}}}\n{way}"
    page.locator("input[type=file]").set_input_files(write("mine.yaml", text))
    expect(page.locator("#placard")).to_contain_text(f"{MARKUP}Minimum $1Maximum $77")
    deal_ten(page)
    button(page, "House Way").click()
    expect(page.locator("#dealer-rule")).to_contain_text("play the best front")
    expect(page.locator("#dealer-rule")).not_to_contain_text(MARKUP)
    button(page, "Rules").click()
    expect(page.frame_locator("iframe").locator("h1")).to_have_text(MARKUP)


def test_check_a_hand(page):
    button(page, "Check a hand").click()
    for card in JACKS_AND_FOURS.split():
        rank = {"J": "Jack", "A": "Ace"}.get(card[0], card[0])
        page.get_by_role("button", name=re.compile(f"^{rank} of {card[1]}")).click()
    expect(page.locator("dialog .entry")).to_have_count(2)
    expect(page.locator("dialog .entry", has_text="one pair / one pair").locator("h3")).to_have_text(
        [re.compile("Foxwoods"), "Santa Ana Star"]
    )


def test_history_downloads_a_log_that_passes_the_audit(page):
    deal_ten(page)
    button(page, "House Way").click()
    expect_phase(page, "settled")
    from_game_menu(page, "History")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export the log").click()
    result = audit("atlantic-city", download.value.path())
    assert (result.ok, result.rounds) == (True, 1)


def test_animation_switches_at_once_and_follows_reduced_motion(visit):
    def animation(page):
        return page.locator("#player-hand .card").first.evaluate(
            "card => getComputedStyle(card).animationName"
        )

    page = visit(reduced_motion="no-preference")
    deal_ten(page)
    assert animation(page) == "deal" and animation(visit(reduced_motion="reduce")) == "none"
    page.locator("#options summary").click()
    page.get_by_label("Animation").uncheck()
    assert animation(page) == "none"
    page.reload()
    assert animation(page) == "none"


LISTEN = """() => {
    // All that would go to the speakers passes a meter, which keeps the loudest sample and its pitch.
    const connect = AudioNode.prototype.connect;
    window.heard = { peak: 0, pitch: 0 };
    AudioNode.prototype.connect = function (target) {
        if (target instanceof AudioDestinationNode && !window.meter) {
            window.meter = this.context.createScriptProcessor(4096, 1, 1);
            connect.call(meter, target);
            meter.onaudioprocess = ({ inputBuffer }) => {
                const wave = inputBuffer.getChannelData(0);
                const rises = [...wave.keys()].filter((at) => wave[at - 1] < 0 && wave[at] >= 0);
                const peak = Math.max(...wave.map(Math.abs));
                const pitch = inputBuffer.sampleRate / (rises[2] - rises[1]);
                if (peak > heard.peak && rises.length > 3) heard = { peak, pitch };
                window.blocks = (window.blocks ?? 0) + 1;
                window.isQuiet = peak === 0;
            };
        }
        return connect.call(this, target instanceof AudioDestinationNode ? meter : target);
    };
}"""


@pytest.mark.whole_deck
def test_sound_as_it_reaches_the_speakers(house, page):
    def sound_of(*keys):
        page.evaluate("heard = { peak: 0, pitch: 0 }; blocks = 0")
        press(page, *keys)
        wait_until(page, "heard.peak && isQuiet" if page.get_by_label("Sound").is_checked() else "blocks > 8")
        return page.evaluate("heard")

    page.evaluate(LISTEN)
    refused, chip = sound_of("Enter"), sound_of("Shift+ArrowUp")
    assert refused["pitch"] == pytest.approx(170, rel=0.05) and chip["pitch"] > 2000
    dealt, won = sound_of("Enter"), sound_of("h")
    house.player, house.dealer = house.dealer, house.player
    sound_of("0"), sound_of("Enter")
    lost = sound_of("h")
    assert lost["pitch"] < 330 < won["pitch"] and all(0.01 < each["peak"] < 1 for each in (dealt, won, lost))
    page.locator("#options summary").click()
    page.get_by_label("Sound").uncheck()
    assert sound_of("0")["peak"] == 0
    expect_bet(page, "$10")


@pytest.mark.parametrize(
    ("locale", "deal", "done", "win", "note"),
    [
        ("en-US", "Deal", "Done", "You win $4.75", ""),
        ("zh-TW", "發牌", "完成", "你贏了 $4.75", re.compile("模型")),
        ("vi-VN", "Chia bài", "Xong", "Bạn thắng $4.75", re.compile("mô hình")),
    ],
)
def test_a_round_by_touch_on_a_phone_in_each_language(visit, locale, deal, done, win, note):
    page = visit(locale=locale, **PHONE)
    page.locator("#bet-circle").tap()
    page.locator("#bet-circle").tap()
    page.locator("#take-off").tap()
    button(page, deal).tap()
    for card in ("Qh", "Qd"):
        page.locator(f"[data-card={card}]").tap()
    assert page.locator("[data-card=Qh]").bounding_box()["width"] >= 44
    button(page, done).tap()
    expect(page.locator("#verdict h2")).to_have_text(win)
    expect(page.locator("#translation-note")).to_have_text(note)
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    page.locator("#language").select_option("en")
    expect(page.locator("#verdict h2")).to_have_text("You win $4.75")


def test_reports_open_with_no_network_and_print(browser, paigow, tmp_path):
    commands = {
        "Two-pair chart": ("show", "ballys"),
        "29,520": ("diff", "trump-plaza", "claridge"),
        "$138.00": ("audit", ROOT / "examples/versions", ROOT / "examples/simulated-rounds.csv"),
    }
    context = browser.new_context(offline=True, viewport=PHONE["viewport"])
    page = context.new_page()
    for text, command in commands.items():
        paigow(*command, "--html", tmp_path / "report.html")
        page.goto((tmp_path / "report.html").as_uri())
        expect(page.locator("main")).to_contain_text(text)
        assert page.evaluate("document.documentElement.scrollWidth") == 375 and page.pdf().startswith(b"%PDF")
    context.close()


def test_an_uploaded_ruleset_with_a_warning(page, write):
    button(page, "Rulesets").click()
    text = f"{HEAD}extends: foxwoods\nwagers:\n  main:\n    commission:\n"
    page.locator("input[type=file]").set_input_files(write("mine.yaml", text))
    expect(page.get_by_role("alert")).to_contain_text("now at the table, with a warning")
    expect(page.get_by_role("alert")).to_contain_text("'commission' has no value")
