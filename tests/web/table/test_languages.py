"""The table and the drill say what a rule does, in each language, and never teach its author's text."""

import re

import pytest
from browsing import axe_faults, press
from playwright.sync_api import expect
from rigging import deal, finish, sit, upload
from serving import refusal
from support import HEAD, JACKS_AND_FOURS, edited
from table_steps import PHONE, deal_ten, expect_phase, sit_at

from paigow_rules.cards import parse_cards

ACE_HIGH = "Ad Qc Th 8d 5c 3h 2c"
QUADS_AND_PAIR = "Kc 8s 8h 8d 8c 4s 4h"
ENGLISH_WORDS = re.compile(
    r"\b(pair|front|back|high|flush|straight|kind|house|aces?|dealer|push|bonus|royal|mega|of|to|the)\b", re.I
)


def sentences_in(answer):
    if isinstance(answer, list):
        return [sentence for item in answer for sentence in sentences_in(item)]
    if not isinstance(answer, dict):
        return []
    own = [answer[key] for key in ("words", "label", "push_when", "push_reason") if answer.get(key)]
    return own + sentences_in(list(answer.values()))


def test_a_stale_text_is_kept_and_never_taught(client, house):
    text = edited("online-variant", "    text: With no pair", "    text: Stale. With no pair")
    route = f"/api/rulesets/{upload(client, text).json()['table']['key']}"
    deal(client)
    settled = finish(client).json()
    assert settled["round"]["result"]["dealer"]["text"].startswith("Stale.")
    hand = {"cards": house.dealer.split()}
    marked = client.post(f"{route}/drill", json=hand | {"front": ["4s", "2h"]}).json()
    listed = client.get(f"{route}/exercises").json()["rules"]
    checked = client.post("/api/check", json=hand).json()["splits"][0]
    for answer in (settled, marked, listed, checked):
        said = " ".join(sentences_in(answer))
        assert "the second and third highest cards in front" in said and "Stale" not in said
    assert {rule["id"]: rule["label"] for rule in listed}["two-pair"] == "Two pair: the whole chart."


@pytest.mark.parametrize("code", ["zh", "vi"])
def test_every_sentence_of_a_route_is_in_the_language_asked_for(client, house, code):
    house.dealer, client.params = ACE_HIGH, {"language": code}
    hand = {"cards": JACKS_AND_FOURS.split()}
    answers = [
        sit(client, "face-up"),
        deal(client).json(),
        client.get("/api/rounds/1/hint").json(),
        finish(client).json(),
        client.get("/api/rulesets").json(),
        client.post("/api/check", json=hand).json(),
        client.get("/api/rulesets/face-up/exercises").json(),
        client.post("/api/rulesets/face-up/drill", json=hand | {"front": ["9c", "2d"]}).json(),
    ]
    for answer in answers:
        assert sentences_in(answer) and ENGLISH_WORDS.findall(" ".join(sentences_in(answer))) == []
    result = answers[3]["round"]["result"]
    assert result["push_reason"] == result["payout"]["push_reason"] == answers[0]["table"]["push_when"]
    assert result["dealer"]["back_name"] == "high card"


def test_a_push_against_a_bank_names_the_banker(client, house):
    house.player, house.dealer = "Qc Th 9d 7c 5c 3h 2c", JACKS_AND_FOURS.replace("2d", "3d")
    upload(client, f"{HEAD}extends: ez-pai-gow\nbanking: allowed")
    deal(client, bank="bank")
    client.params = {"language": "vi"}
    assert "người làm cái" in finish(client).json()["round"]["result"]["push_reason"]


def test_an_unknown_language_is_refused_before_anything_is_dealt(client, house):
    answer = client.post("/api/rounds/1/deal?language=fr", json={"bet": "10"})
    assert refusal(answer) == (422, "usage") and house.deals == 0


def english_in(locator):
    return ENGLISH_WORDS.findall(locator.inner_text())


def test_a_change_of_language_in_the_middle_of_a_round(house, page):
    house.dealer = ACE_HIGH
    sit_at(page, "face-up")
    press(page, "ArrowRight", "ArrowUp", "ArrowLeft")
    deal_ten(page)
    press(page, "1")
    for tag, rule, pay, note in (
        ("zh-Hant", "沒有對子", "雙方都是A高牌1賠40", "模型"),
        ("vi", "Không có đôi", "cả hai bên đều mậu thầu A1 ăn 40", "mô hình"),
    ):
        page.locator("#language").select_option(tag)
        expect(page.locator("#dealer-rule")).to_contain_text(rule)
        expect(page.locator("#notices")).to_contain_text(pay)
        expect(page.locator("#translation-note")).to_contain_text(note)
        assert english_in(page.locator("main")) == []
    expect(page.locator("#player-hand [aria-pressed=true]")).to_have_count(1)
    page.locator("#house-way").click()
    expect_phase(page, "settled")
    expect(page.locator("#verdict")).to_contain_text("bài của nhà cái là mậu thầu A")
    assert english_in(page.locator("main")) == []
    page.locator("#open-rules").click()
    expect(page.frame_locator("iframe").locator("html")).to_have_attribute("lang", "vi")
    page.locator("#dialog-close").click()
    page.locator("#language").select_option("en")
    expect(page.locator("#verdict")).to_contain_text("the dealer's hand is ace-high")


@pytest.mark.parametrize(
    ("locale", "broken", "meter", "note"),
    [
        ("zh-TW", "不符合這條規則", "特獎的100%", "模型"),
        ("vi-VN", "không theo điều này", "100% của giải đặc biệt", "mô hình"),
    ],
)
def test_the_drill_on_a_phone_needs_no_english(visit, monkeypatch, locale, broken, meter, note):
    monkeypatch.setattr("paigow_rules.library.practice.draw_hand", lambda *_: parse_cards(QUADS_AND_PAIR))
    page = visit(locale=locale, **PHONE)
    sit_at(page, "fortune")
    expect(page.locator("#notices")).to_contain_text(meter)
    assert english_in(page.locator("#notices")) == []
    page.locator("#open-drill").tap()
    body = page.locator("#dialog-body")
    for card in ("Kc", "4s"):
        body.locator(f"[data-card='{card}']").tap()
    body.locator(".primary").tap()
    expect(body).to_contain_text(broken)
    expect(body).to_contain_text(note)
    assert english_in(body) == [] and axe_faults(page) == []
    assert body.evaluate("body => body.scrollWidth <= body.clientWidth")
