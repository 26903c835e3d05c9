"""The manual and the pocket card, as a reader sees them."""

import html
import re

import pytest
from support import SHIPPED, problems_of

from paigow_rules import load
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
