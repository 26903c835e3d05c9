"""The test for dealers and its key, as a reader sees them."""

import html
import re

import pytest
from support import shipped

from paigow_rules import diff
from paigow_rules.ruleset.versions import load_ruleset


@pytest.fixture
def page(paigow, tmp_path):
    """The words of a command's page."""

    def call(*arguments):
        assert paigow(*arguments, "--html", tmp_path / "page.html").status in (0, 1)
        body = (tmp_path / "page.html").read_text().partition("<main>")[2]
        assert "<script" not in body
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", body)).split())

    return call


def test_the_test_covers_every_rule_and_its_key_is_right(paigow, page):
    quiz = paigow("quiz", "fortune", "--seed", 7, "--json").json
    assert {hand["answer"]["rule"] for hand in quiz["hands"]} == set(load_ruleset("fortune").game.rules)
    for hand in quiz["hands"]:
        assert list(shipped("fortune").set_hand(hand["cards"]).front) == hand["answer"]["front"]
    assert all(hand["at_an_edge"] for hand in quiz["hands"] if hand["answer"]["rule"].startswith("two-pair"))
    assert (
        quiz
        == paigow("quiz", "fortune", "--seed", 7, "--json").json
        != paigow("quiz", "fortune", "--seed", 8, "--json").json
    )
    bet = re.search(r"\$[\d.]+", quiz["pays"][0]["question"])[0]
    won = shipped("fortune").settle("As Jk Qs Qh Qd 7s 2s", "Kc Jd 9h 8c 5d 4s 2h", bet)
    assert (
        quiz["pays"][0]["answer"] == f"${won.commission} commission; ${won.returned} goes back, bet included."
    )
    assert quiz["pays"][-1]["answer"] in page("quiz", "fortune", "--seed", 7).partition("Key to test 7")[2]
    assert "leaves out" in paigow("quiz", "fortune", "--hands", 5).err


def test_a_test_on_what_has_changed(paigow, child):
    new = child("house_way: {from: stones}\nwagers: {fortune: {lines: {flush: 5 to 1}}}", "fortune")
    quiz = paigow("quiz", new, "--since", "fortune", "--json").json
    assert len(quiz["hands"]) == len(diff("fortune", new).groups)
    assert all(
        list(shipped("fortune").set_hand(h["cards"]).front) != h["answer"]["front"] for h in quiz["hands"]
    )
    assert ["5 to 1" in pay["answer"] for pay in quiz["pays"]] == [True]
    assert paigow("quiz", "fortune", "--since", "fortune", "--json").error[0] == "nothing-to-ask"
