"""`paigow design`: round pays near an edge."""

from itertools import pairwise

import pytest
from support import ROOT, bet_of

from paigow_rules.counting.side_bets.odds import side_odds
from paigow_rules.designing.ladders import ROUND
from paigow_rules.library.designing import design_pays
from paigow_rules.ruleset.versions import load_ruleset

FORTUNE = ("design", "fortune", "--side", "fortune", "--json", "--edge")


def numbers(pays):
    return [int(pay.removesuffix(" to 1")) for pay in pays.values()]


def designed(reference, name, *order):
    game = load_ruleset(reference).game
    return design_pays(game, game.side_bets[name], *order)


def test_each_table_is_round_ordered_near_and_has_the_odds_that_it_states(paigow, child, monkeypatch):
    monkeypatch.setattr("paigow_rules.counting.odds.count_main", None)
    tables = paigow(*FORTUNE, "6%", "--hold", "Flush", "--hold", "five aces=500", "--top", "5,000").json[
        "tables"
    ]
    assert len({tuple(table["pays"].values()) for table in tables}) == 4
    for table in tables:
        pays = numbers(table["pays"])
        assert pays == sorted(pays, reverse=True) and set(pays) <= set(ROUND) and pays[0] <= 5000
        assert (table["pays"]["flush"], table["pays"]["five aces"]) == ("4 to 1", "500 to 1")
        game = load_ruleset(child(f"wagers: {{fortune: {{lines: {table['pays']}}}}}", "fortune")).game
        odds = side_odds(game, game.side_bets["fortune"])
        stated = table["house_edge"], table["hit_rate"], table["deviation"]
        assert stated == (float(odds.house_edge), float(odds.hit_rate), odds.deviation)
        assert table["house_edge"] == pytest.approx(0.06, abs=0.0025)


@pytest.mark.parametrize(
    ("order", "code", "words"),
    [
        (("90%",), "unreachable-edge", "from 0% to 61.6111%"),
        (("6%", "--top", "3"), "unreachable-edge", "from 23.2223% to 61.6111%"),
        (
            ("6%", "--hold", "flush=60", "--hold", "straight flush"),
            "no-design",
            "'straight flush' can pay 50",
        ),
        (("6%", "--hold", "five aces", "--top", "100"), "no-design", "held at 400 to 1"),
        (("6%", "--hold", "flsh"), "unknown-line", "Did you mean 'flush'"),
        (("6%", "--top", "lots"), "usage", "not a pay"),
        (("six",), "usage", "such as 6%"),
    ],
)
def test_an_order_that_cannot_be_met_says_why(paigow, order, code, words):
    answer = paigow(*FORTUNE, *order)
    assert (answer.status, answer.json["error"]["code"]) == (2, code) and words in answer.json["error"][
        "message"
    ]


def test_where_round_pays_skip_the_edge_the_nearest_on_each_side_are_given():
    found = designed("ez-pai-gow", "queens-dragon", "6%")
    assert not found.near and [numbers(table.pays) for table in found.tables] == [[52], [53]]


def test_a_rare_low_hand_ranks_by_its_pay_and_meters_stay():
    (order,) = designed("emperors-challenge", "emperors-challenge", "6%").order
    assert order.index("9-high") < order.index("four of a kind") < order.index("straight")
    found = designed("fortune", "progressive", "30")
    assert {table.pays["five aces"] for table in found.tables} == {"100% of major"} and found.near


def test_a_table_of_placeholders_takes_its_shape_from_the_odds(child):
    lines = [(f"best is {hand}", "1 to 1") for hand in ("royal flush", "four of a kind", "flush")]
    found = designed(child(bet_of(lines)), "mine", "5%")
    assert found.near and all(a > 2 * b for a, b in pairwise(numbers(found.tables[0].pays)))


def test_a_bet_on_the_hand_as_set_is_designed_against_a_player_who_sets_for_it():
    found = designed(ROOT / "examples/as-set.yaml", "both-hands", "4%")
    assert found.near and all(table.house_edge < table.house_edge_by_way for table in found.tables)
