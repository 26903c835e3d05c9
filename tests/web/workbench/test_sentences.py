import pytest
from browsing import axe_faults, button
from drafting import API, step
from playwright.sync_api import expect

OURS = "format: 1\nid: ours\nversion: 1.0.0\ntitle: Ours\nextends: trump-plaza\n"
PAIR_IN_FRONT = "pair of 7s or better can go in front"
THREE_ACES = "trips = 1 and singles = 4 and high trips = A"
QUADS_KEPT = (
    "quads = 1 and singles < 3 and "
    "can play ((front top != quad rank and front bottom != quad rank) and front >= pair of 7)"
)


@pytest.fixture
def ours(folder):
    (folder / "ours.yaml").write_text(OURS)
    return "ours.yaml"


def test_a_sentence_is_stored_in_the_rule_language_and_anything_else_as_typed(client, ours):
    for typed, stored in [
        (PAIR_IN_FRONT, QUADS_KEPT),
        (f"quads = 1 and {PAIR_IN_FRONT}", QUADS_KEPT),
        ("both pairs 6 or less", "pairs = 2 and trips = 0 and high pair in 2..6 and low pair in 2..6"),
        (PAIR_IN_FRONT, "pairs = 2 and trips = 0 and can play (front >= pair of 7)"),
        ("three aces on Sundays", "three aces on Sundays"),
        ("three aces", THREE_ACES),
        ("straight or flush", "straight or flush"),
    ]:
        draft = step(client, ours, "set", path=["house_way", 2, "when"], value=typed).json()
        assert draft["values"]["house_way"][2]["when"] == stored


def test_a_whole_sentence_fills_the_condition_and_the_play_but_never_overwrites_a_new_rules(client, ours):
    sentence = "With three pair, put the lowest pair in front"
    rule = step(client, ours, "set", path=["house_way", 8, "when"], value=sentence).json()["values"][
        "house_way"
    ][8]
    assert (rule["when"], rule["play"]) == ("pairs = 3", "front is pair of low pair")
    answer = step(client, ours, "take", rule={"id": "new", "when": sentence, "play": "any"}, after=[])
    assert answer.is_client_error and "leave the box for the play empty" in answer.text


def test_a_box_says_why_it_is_not_read(client, ours):
    def read(typed, **where):
        return client.post(f"{API}/draft/read", json={"key": ours, "typed": typed} | where).json()

    assert "not known: banana" in read("three aces banana")["fault"]
    assert "does not say how to set" in read("three aces", box="play")["fault"]
    assert (
        "in its grid" in read("With three aces, put one ace in front", path=["house_way", 3, "when"])["fault"]
    )


def test_a_sentence_for_any_four_of_a_kind_is_one_plain_rule(client, ours):
    typed = "Four 9s: never split"
    words = client.post(f"{API}/draft/read", json={"key": ours, "typed": typed}).json()["words"]
    assert words.startswith("Four of a kind, with four 9s: keep") and words.endswith(
        "the spare pair in front."
    )
    rule = step(client, ours, "take", rule={"id": "new", "when": typed}, after=[]).json()["values"][
        "house_way"
    ][0]
    assert (rule["when"], rule["play"]) == (
        "quads = 1 and quad rank = 9",
        "front top != quad rank and front bottom != quad rank",
    )


@pytest.mark.whole_deck
def test_a_sentence_is_read_as_it_is_typed_and_becomes_a_rule(visit, ours):
    page = visit(f"ruleset/{ours}/way")
    page.get_by_role("combobox", name="It applies when").fill("With three aces, put one ace in front")
    expect(page.locator(".read-as:visible")).to_contain_text("Read as: Three of a kind", timeout=30_000)
    assert axe_faults(page) == []
    button(page, "Add the rule").click()
    expect(page.locator("#notice")).to_contain_text("Added as rule 1.", timeout=30_000)
    expect(page.locator(".rule h3").first).to_contain_text("Three", timeout=30_000)
