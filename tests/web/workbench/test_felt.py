"""Pay tables as a felt words them, through the workbench's routes."""

import pytest
from drafting import API, opened, step
from serving import refusal
from support import HEAD, shipped

from paigow_rules import validate
from paigow_rules.editing.felt import felt_lines, meanings
from paigow_rules.ruleset.versions import load_ruleset

KEY = "ours.yaml"
FORTUNE = """
Hand | Pays | Envy bonus
Natural 7-card straight flush  8,000 to 1  $5,000
Royal Flush + Royal Match | 2,000:1 | $1,000
7 card straight flush w/ joker 1000-1 $500
5 Aces 400 envy $250
Royal pays 150 $50
Straight flush 50 $20
Quads 25 $5
Full house: 5
Flush - 4
Trips 3
Straight 2/1
"""


@pytest.fixture
def ours(folder):
    (folder / KEY).write_text(f"{HEAD}extends: foxwoods\n")


def table(client):
    return client.get(f"{API}/draft/pay-tables", params={"key": KEY}).json()["tables"]["bonus"]


def put(client, value, *path):
    return step(client, KEY, "set", path=["wagers", *path], value=value).json()["values"]["wagers"]


def test_a_pasted_felt_has_the_published_edge_whatever_is_wrong_with_the_main_game(client, ours):
    added = step(client, KEY, "pay-table", side_bet="bonus", title="Bonus", felt=FORTUNE).json()
    envy = [line.get("envy") for line in added["values"]["wagers"]["bonus"]["lines"]]
    assert envy[:2] == ["$5,000", "$1,000"] and envy[-1] is None
    assert table(client)["edge"] == "7.7656%"
    put(client, "plenty", "main", "minimum")
    assert table(client)["edge"] == "7.7656%"
    put(client, "lots", "bonus", "cap")
    assert "errors in this bet" in table(client)["why_not"]


def test_no_line_takes_the_hands_of_a_better_one_whatever_the_order_of_typing(client, ours):
    step(client, KEY, "pay-table", side_bet="bonus", title="Bonus", felt="Straight 2\nTrips 3\nFlush 4")
    for name, pays in (("Full house", "5"), ("Three pair", "push"), ("Four aces", "500")):
        added = step(client, KEY, "pay-line", side_bet="bonus", name=name, pays=pays).json()
    names = [line["name"] for line in added["values"]["wagers"]["bonus"]["lines"]]
    assert names == ["Four aces", "Full house", "Flush", "Trips", "Straight", "Three pair"]
    assert len(table(client)["lines"]) == 6 and "It never pays." not in table(client)["lines"]


@pytest.mark.parametrize(
    ("name", "when"),
    [
        ("Five of a kind", "best is five aces"),
        ("4 Aces", "best is four of a kind and best top = A"),
        ("Pair of kings", "best is one pair and best top = K"),
        ("Ten-high pai gow", "best is high card and best top = T"),
        ("Joker", "has joker"),
    ],
)
def test_other_names_that_felts_use(name, when):
    assert meanings(name, ["five aces", "four of a kind", "one pair", "high card"])[0] == when


def test_each_box_of_a_line_takes_the_felts_words(client, ours):
    step(client, KEY, "pay-table", side_bet="bonus", title="Bonus", felt="Flush 4")

    def line(part, value):
        return tuple(put(client, value, "bonus", "lines", 0, part)["bonus"]["lines"][0].values())

    assert line("pays", "500") == ("Flush", "best is flush", "500 to 1")
    assert line("name", "Three pair") == ("Three pair", "pairs = 3", "500 to 1")
    assert line("when", "three of a kind")[1] == "has three of a kind"
    assert line("name", "Full house")[:2] == ("Full house", "has three of a kind")
    assert line("when", "lucky hand")[1] == "lucky hand" and "edge" not in table(client)
    assert step(client, KEY, "set", path=["title"], value="Ours").json()["title"] == "Ours"


def test_the_two_meanings_of_a_natural_royal_differ_on_the_hands_with_a_spare_joker(client, ours):
    felt = "Royal flush, no joker 1000\nRoyal flush 100"
    step(client, KEY, "pay-table", side_bet="bonus", title="Bonus", felt=felt)
    other = table(client)["meanings"][0]
    # Four royals, the joker, and any of the other 47 cards.
    assert other["differing"] == f"{4 * 47} hands" and "Jk" in other["player"]
    assert (other["now"], other["then"]) == (
        "100 to 1, as Royal flush",
        "1000 to 1, as Royal flush, no joker",
    )


def test_a_felt_that_cant_be_read_changes_nothing(client, ours):
    refused = step(client, KEY, "pay-table", side_bet="bonus", title="Bonus", felt="Flush 4\nStraight")
    assert refusal(refused) == (422, "bad-value") and "'Straight'" in refused.text
    assert not opened(client, KEY)["changed"]


@pytest.mark.parametrize("name", ["ez-pai-gow", "emperors-challenge"])
def test_the_shipped_insurance_tables_are_read_from_their_names(name):
    game = load_ruleset(name).game
    categories = [category.name for category in game.ranking.categories]
    for line in game.side_bets["insurance"].lines:
        ((typed, pays, _),) = felt_lines(f"{line.name} {line.pays}")
        assert (meanings(typed, categories), pays) == ([line.when.source], str(line.pays))


def test_a_rate_that_is_a_fraction_keeps_its_meaning_and_a_high_one_is_doubted(child, paigow):
    def with_rate(rate):
        return child(f"wagers: {{main: {{commission: {{rate: {rate}}}}}}}", "foxwoods")

    assert validate(with_rate("0.05")).problems == () == validate(with_rate("50%")).problems
    assert load_ruleset(with_rate("0.05")).identity.fingerprint == shipped("foxwoods").fingerprint
    hands = ("--player", "As Jk Qs Qh Qd 7s 2s", "--dealer", "Kc Jd 9h 8c 5d 4s 2h")
    answer = paigow("settle", with_rate("0.5"), *hands, "--bet", 100, "--json")
    assert answer.json["commission"] == "50.00"
    assert "Write 50% if that is meant, or else 0.5%." in answer.json["warnings"][0]
