"""A comparison counts the player that was asked for, and says so beside each edge."""

import pytest
from support import shipped

from paigow_rules import PaigowError, compare
from paigow_rules.ruleset.lookup import shipped as shipped_files
from paigow_rules.web.workbench import tasks

TABLES = ("foxwoods", "ez-pai-gow")


def test_each_table_against_its_own_way(paigow):
    own = [shipped(name).odds().house_edge for name in TABLES]
    assert [row.house_edge for row in compare(TABLES, own_ways=True).rulesets] == own
    shown = " ".join(paigow("compare", *TABLES, "--own-ways").out.split())
    page = tasks.compare(lambda _: None, [shipped_files()[name] for name in TABLES], "own").page
    for text in (shown, page.replace("&#39;", "'")):
        assert (
            "ez-pai-gow 1.0.0 earns the most on the main bet, against a player who follows each table's"
            in text
        )
        assert "2.8123%, against a player who follows the house way of ez-pai-gow 1.0.0" in text


def test_two_choices_of_player_are_refused():
    with pytest.raises(PaigowError, match="not both"):
        compare(TABLES, player="stones", own_ways=True)


def test_the_odds_name_the_player_beside_each_edge(paigow):
    shown = " ".join(paigow("odds", "foxwoods").out.split())
    assert "2.7211%, against a player who follows the house way of foxwoods 1.0.0" in shown
    assert "%, against a lone banker who follows the house way of foxwoods 1.0.0" in shown
