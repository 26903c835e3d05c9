"""The words that the page is given for a draft's rules."""

import pytest
from drafting import API, step
from support import HEAD, shipped_text

KEY = "ours.yaml"


def words(client, route, **query):
    return client.get(f"{API}/draft/{route}", params={"key": KEY} | query).raise_for_status().json()


def test_a_rule_s_words_come_from_what_it_does(client, folder):
    text = shipped_text("trump-plaza").replace("put the highest in front", "put the lowest in front")
    (folder / KEY).write_text(text)
    rules = words(client, "rule-words")["rules"]
    assert rules["three-pair"] == {"words": "Three pair: the highest pair in front."}
    assert rules["two-pair"]["plays"] == {"keep": "keep both in back", "split": "split", "n/a": ""}
    assert rules["two-pair"]["headings"]["top single = A"] == "with a lone ace"
    step(client, KEY, "set", path=["terms", "split"], value="front is pair of high pair")
    assert words(client, "rule-words")["rules"]["two-pair"]["plays"]["split"] == "the higher pair in front"


@pytest.mark.parametrize(
    "rule",
    [
        "{id: a, when: pairs = 2, play: any}",
        "{id: a, when: otherwise, play: back is flush}",
        "{id: a, when: pairs = 2 and pairs = 1, play: any}",
        "{id: a, when: pairs = 2 and pairs = 1, table: {columns: [has joker], rows: {otherwise: [any]}}}",
        "{id: a, when: otherwise, table: {columns: [has joker, otherwise], rows: {has A: [any, n/a]}}}",
    ],
)
def test_a_way_that_is_not_proved_still_has_words(client, folder, rule):
    (folder / KEY).write_text(f"{HEAD}extends: foxwoods\nhouse_way: [{rule}]\n")
    assert words(client, "rule-words")["rules"]["a"]["words"]
    assert words(client, "way-words", language="zh")["sections"]


def test_a_draft_with_errors_has_none(client, folder):
    (folder / KEY).write_text(f"{HEAD}extends: nothing\n")
    assert words(client, "rule-words").keys() == words(client, "way-words").keys() == {"revision"}
