"""The manual, the pocket card, the change report and the test, as a reader sees them."""

import html
import re

import pytest
from support import HEAD, MARKUP, SHIPPED, problems_of, shipped

from paigow_rules import diff, load
from paigow_rules.library.changes import find_change
from paigow_rules.reports.manual import manual
from paigow_rules.ruleset.versions import load_ruleset

CODE = re.compile(r"high pair|top single|pairs = |wagers\.|can play \(|groups of")


@pytest.fixture
def page(paigow, tmp_path):
    """The words of a command's page."""

    def call(*arguments):
        assert paigow(*arguments, "--html", tmp_path / "page.html").status in (0, 1)
        body = (tmp_path / "page.html").read_text().partition("<main>")[2]
        assert "<script" not in body
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", body)).split())

    return call


def test_the_manual_has_no_code_unless_asked(page, child):
    shown = page("show", "foxwoods")
    assert not CODE.search(shown) and "high pair in J..A" in page("show", "foxwoods", "--code")
    for words in (
        "Row 3:",
        "Column 1:",
        "two pair or the front is",
        "joker counts as an ace",
        "four are of one rank",
    ):
        assert words in shown
    assert "joker counts as a king" in page("show", child("joker: {counts_as: K}"))


@pytest.mark.parametrize("name", SHIPPED)
def test_a_note_about_one_source_stays_with_it(paigow, tmp_path, name):
    paigow("new", tmp_path / "mine.yaml", "--from", name)
    assert not re.search(r"Vietnamese|[Tt]he page", (tmp_path / "mine.yaml").read_text())
    assert manual(load_ruleset(name)).fits_a_card


def test_the_card_has_the_whole_way_and_the_pays(page, paigow, child, tmp_path):
    game = load_ruleset("fortune").game
    for shown in (
        page("show", "fortune", "--card"),
        " ".join(paigow("show", "fortune", "--card").out.split()),
    ):
        assert all(clause.text in shown for clause in game.way.clauses)
        assert all(f"{line.name} {line.pays}" in shown for line in game.side_bets["fortune"].lines)
    rules = ", ".join(f"{{id: r{n}, when: pairs = 1, play: back is one pair}}" for n in range(150))
    long = child(f"house_way: [{rules}]")
    assert "When the hand has exactly 1 pair: the back is one pair." in page("show", long, "--card")
    assert "may not fit" in paigow("show", long, "--card", "--html", tmp_path / "page.html").err


def test_the_change_report(page, write):
    old = write("old.yaml", f"{HEAD}title: '{MARKUP}'\nextends: trump-plaza")
    new = write("new.yaml", f"{HEAD}title: '{MARKUP}'\nextends: foxwoods\nwagers: {{main: {{maximum: 900}}}}")
    shown = page("diff", old, new)
    assert f"Before: {MARKUP} 1.0.0 (old.yaml)" in shown and "$900" in shown and "Approved by" in shown
    assert not CODE.search(shown) and "wagers.main.maximum" in page("diff", old, new, "--code")


def test_the_reports_examples_vary_and_really_differ():
    change = find_change(load_ruleset("atlantic-city"), load_ruleset("online-variant"))
    pairs = [pair for group in change.examples for pair in group]
    for group, examples in zip(change.diff.groups, change.examples, strict=True):
        assert {(old.rule, new.rule) for old, new in examples} == {(group.a_rule, group.b_rule)}
    assert all(set(old.front) != set(new.front) for old, new in pairs)
    assert sum(any(card[0] == "2" for card in old.front + old.back) for old, _ in pairs) < len(pairs) * 0.7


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


def test_quads_as_two_pair(child):
    def way(play):
        return f"house_way:\n  replace:\n    - id: quads\n      when: quads = 1\n      {play}"

    rows = {"3..6": "keep quads, keep quads, split quads", "7..T": "keep quads, split quads, split quads"}
    rows["J..A"] = "split quads, split quads, split quads"
    typed = ", ".join(f"quad rank in {band}: [{plays}]" for band, plays in rows.items())
    grid = f"table: {{columns: [top single = A, top single = K, otherwise], rows: {{{typed}}}}}"
    prints = {
        load(child(way(play), "foxwoods")).fingerprint
        for play in ("play: as two pair", "play: as two-pair", grid)
    }
    assert len(prints) == 1
    (problem,) = problems_of(child(way("play: as too-pair"), "foxwoods"))
    assert "Did you mean 'as two-pair'?" in problem.message


def test_diff_with_three_rulesets(paigow):
    assert "paigow compare" in paigow("diff", "foxwoods", "stones", "ballys", "--json").error[1]
