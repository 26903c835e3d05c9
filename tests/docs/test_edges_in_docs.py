"""Every edge that the docs print is one that the product counts, or one that is marked as published."""

import re

import pytest
from support import GAMES, ROOT, SHIPPED, shipped

from paigow_rules.counting.side_bets.odds import side_odds
from paigow_rules.ruleset.versions import load_ruleset

EDGE = re.compile(r"\d+\.\d{4}%")
PAGES = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]


def percent(edge):
    return f"{float(edge):.4%}"


def rows_of(page):
    """The rows of a page's tables that start with an id and hold an edge."""
    rows = re.findall(r"^\| `([\w-]+)` \|(.*%.*)", (ROOT / "docs" / page).read_text(), re.MULTILINE)
    return dict(rows)


def example_odds(name):
    game = load_ruleset(ROOT / f"examples/{name}.yaml").game
    return side_odds(game, *game.side_bets.values())


RULESETS, SIDE_BETS = rows_of("rulesets.md"), rows_of("side-bets.md")
# Figures that stand in a sentence or a table of their own: the text around each, and how to count it.
IN_PROSE = {
    "a house edge of {} against a player who follows the same way": lambda: (
        shipped("foxwoods").odds().house_edge
    ),
    "| House edge | {} |": lambda: shipped("foxwoods").odds().house_edge,
    "`atlantic-city` has an edge of {}": lambda: shipped("atlantic-city").odds(bet=6).house_edge,
    "whole table, with an edge of {}": lambda: example_odds("imperial").house_edge,
    "the most of this bet | {}": lambda: example_odds("as-set").house_edge,
    "| Follows the house way | {}": lambda: example_odds("as-set").house_edge_by_way,
    # benchmarks/whole_deck.py holds the product to these two.
    "best play leaves a house edge of {}": lambda: GAMES["best_play"][0]["house_edge"],
    "and {} with `--banking`": lambda: GAMES["best_play"][1]["house_edge"],
}
PUBLISHED = ["2.7212%", "2.4694%", "2.5096%", "2.5122%", "2.2088%"]
# test_docs.py runs these, and compares what they print.
SESSIONS = re.compile(r"```console\n.*?```", re.DOTALL)


def counted_in(text):
    return [edge for edge in EDGE.findall(text) if edge not in PUBLISHED]


# CI counts these anyway, for their reference figures.
COUNTED_IN_CI = {"atlantic-city", "foxwoods", "trump-plaza", "online-variant", *SHIPPED[-5:]}


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[] if n in COUNTED_IN_CI else pytest.mark.whole_deck) for n in RULESETS]
)
def test_the_edges_of_a_shipped_ruleset(name):
    odds = shipped(name).odds()
    edges = [edge for edge in (odds.house_edge, odds.house_edge_banking) if edge is not None]
    assert counted_in(RULESETS[name]) == list(map(percent, edges))


@pytest.mark.parametrize("name", SIDE_BETS)
def test_the_edge_of_a_shipped_side_bet(name):
    offered_by = re.findall(r"`([\w-]+)`", SIDE_BETS[name])
    assert sorted(offered_by) == sorted(game for game in SHIPPED if name in shipped(game).side_bets)
    game = load_ruleset(offered_by[0]).game
    odds = side_odds(game, game.side_bets[name])
    assert counted_in(SIDE_BETS[name]) == [percent(odds.house_edge)]


def test_no_other_edge_goes_unchecked():
    text = SESSIONS.sub("", "\n".join(page.read_text() for page in PAGES))
    counted = [words.format(percent(count())) for words, count in IN_PROSE.items()]
    for known in (*counted, *PUBLISHED):
        assert known in text
    for known in (*RULESETS.values(), *SIDE_BETS.values(), *counted):
        text = text.replace(known, "")
    assert counted_in(text) == []
