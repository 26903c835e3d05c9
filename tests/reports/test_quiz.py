"""The test for dealers and its key, as a reader sees them."""

import re

import pytest
from papers import english_in
from support import shipped

from paigow_rules import diff, quiz
from paigow_rules.cards import parse_hand
from paigow_rules.language import LANGUAGES
from paigow_rules.ruleset.versions import load_ruleset
from paigow_rules.wording.layout import layout_of
from paigow_rules.wording.sentences import Sentences
from paigow_rules.wording.writer import words_for_hand

MONEY = r"\$[\d,]+\.\d\d"


def test_the_test_covers_every_rule_and_its_key_is_right(paigow, page):
    test = paigow("quiz", "fortune", "--seed", 7, "--json").json
    assert {hand["answer"]["rule"] for hand in test["hands"]} == set(load_ruleset("fortune").game.rules)
    for hand in test["hands"]:
        assert list(shipped("fortune").set_hand(hand["cards"]).front) == hand["answer"]["front"]
    assert all(hand["at_an_edge"] for hand in test["hands"] if hand["answer"]["rule"].startswith("two-pair"))
    assert (
        test
        == paigow("quiz", "fortune", "--seed", 7, "--json").json
        != paigow("quiz", "fortune", "--seed", 8, "--json").json
    )
    bet = re.search(r"\$[\d.]+", test["pays"][0]["question"])[0]
    won = shipped("fortune").settle("As Jk Qs Qh Qd 7s 2s", "Kc Jd 9h 8c 5d 4s 2h", bet)
    assert (
        test["pays"][0]["answer"] == f"${won.commission} commission; ${won.returned} goes back, bet included."
    )
    assert test["pays"][-1]["answer"] in page("quiz", "fortune", "--seed", 7).partition("Key to test 7")[2]
    assert "$500.00, which is a fixed sum." in [pay["answer"] for pay in test["pays"]]
    assert "leaves out" in paigow("quiz", "fortune", "--hands", 5).err


def test_a_test_on_what_has_changed(paigow, child):
    new = child("house_way: {from: stones}\nwagers: {fortune: {lines: {flush: 5 to 1}}}", "fortune")
    test = paigow("quiz", new, "--since", "fortune", "--json").json
    assert len(test["hands"]) == len(diff("fortune", new).groups)
    assert all(
        list(shipped("fortune").set_hand(h["cards"]).front) != h["answer"]["front"] for h in test["hands"]
    )
    assert ["5 to 1" in pay["answer"] for pay in test["pays"]] == [True]
    assert paigow("quiz", "fortune", "--since", "fortune", "--json").error[0] == "nothing-to-ask"


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_the_key_has_the_manuals_lines_and_defines_each_word_once(paigow, language):
    made = quiz("fortune", seed=7, language=language.code)
    game = load_ruleset("fortune").game
    shown = paigow("quiz", "fortune", "--seed", 7, "--language", language.code).out
    for hand in made.hands:
        cards = parse_hand(hand.cards)
        assert hand.text == Sentences(game.ranking, language).paragraph(layout_of(game).lines_for(cards))
        assert hand.text in shown
        meanings = words_for_hand(game, cards, language).removeprefix(hand.text)
        for definition in made.definitions:
            meanings = meanings.replace(definition, "")
        assert meanings.strip() in ("", language.say("way.define-unless"))
    assert made.definitions and all(shown.count(definition) == 1 for definition in made.definitions)


@pytest.mark.parametrize("code", ["zh", "vi"])
@pytest.mark.parametrize("name", ["fortune", "ez-pai-gow"])
def test_a_translation_asks_the_same_and_has_no_english(page, name, code):
    english, translated = quiz(name, seed=7), quiz(name, seed=7, language=code)
    assert [hand.cards for hand in translated.hands] == [hand.cards for hand in english.hands]
    for ours, theirs in zip(english.pays, translated.pays, strict=True):
        assert re.findall(MONEY, ours.question + ours.answer) == re.findall(
            MONEY, theirs.question + theirs.answer
        )
    shown = page("quiz", name, "--seed", 7, "--language", code)
    assert shown.count(LANGUAGES[code].say("common.model-made")) == 2
    assert english_in(shown, load_ruleset(name)) == set()


def test_an_unknown_language(paigow):
    assert (
        paigow("quiz", "foxwoods", "--language", "fr", "--json").error[1]
        == "The language is en, zh or vi, not 'fr'."
    )
