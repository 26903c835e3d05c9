"""Exact odds and advice, against the reference counts and against brute force."""

from dataclasses import replace
from fractions import Fraction
from math import comb

import numpy as np
import pytest
from small_decks import small_deck
from support import ANY_SPLIT, COUNTS, FULLY_WILD, JACKS_AND_FOURS, WINNER, shipped, shipped_text

from paigow_rules import load
from paigow_rules.counting.pairs.deals import by_house_way, count_deals
from paigow_rules.ruleset.versions import load_ruleset

DEALS = comb(53, 7) * comb(46, 7)
KEYS = ("win", "push", "lose", "front_copies", "back_copies")
ATLANTIC_CITY = COUNTS["odds"][0]


@pytest.mark.parametrize("expected", COUNTS["odds"], ids=lambda row: row["dealer"])
def test_reference_odds(paigow, expected):
    answer = paigow("odds", expected["dealer"], "--json").json
    assert [answer[key] for key in KEYS] == [expected[key] for key in KEYS]
    assert answer["deals"] == DEALS == 8_250_459_031_214_400
    win, lose = Fraction(expected["win"], DEALS), Fraction(expected["lose"], DEALS)
    assert answer["house_edge"] == float(lose - win * Fraction(95, 100))
    # With one way on both sides, the banker's wins are the player's losses.
    assert answer["house_edge_banking"] == float(win - lose * Fraction(95, 100))


def test_a_bet_rounds_the_commission():
    odds = shipped("atlantic-city").odds(bet=6)
    assert odds.house_edge == (ATLANTIC_CITY["lose"] - ATLANTIC_CITY["win"] * Fraction(550, 600)) / DEALS


def test_the_player_lends_only_a_house_way(paigow):
    """trump-plaza has atlantic-city's way under another ranking and wager."""
    shown = paigow("odds", "atlantic-city", "--player", "trump-plaza").out
    assert all(f"{ATLANTIC_CITY[key]:,}" in shown for key in KEYS) and "2.7247%" in shown


def test_copies_to_the_player_and_other_pay(child):
    odds = load(child("copies: player\nwagers: {main: {pays: 3 to 2, commission: none}}")).odds()
    assert (odds.win, odds.lose) == (ATLANTIC_CITY["lose"], ATLANTIC_CITY["win"])
    assert odds.house_edge == (odds.lose - odds.win * Fraction(3, 2)) / DEALS
    # A banker has the place of the dealer, and so loses the copies too.
    assert odds.house_edge_banking == (odds.win * Fraction(3, 2) - odds.lose) / DEALS


def test_a_way_that_does_not_fit_says_why(paigow, child, write):
    renamed = write("renamed.yaml", shipped_text("online-variant").replace("two pair", "double pair"))
    code, message = paigow("odds", renamed, "--player", "foxwoods", "--json").error
    assert code == "way-does-not-fit" and "no category 'two pair'" in message
    code, message = paigow(
        "odds", child("joker: {in_front: 2}\n" + ANY_SPLIT), "--player", "foxwoods", "--json"
    ).error
    assert code == "way-does-not-fit" and "no legal split" in message
    assert paigow("odds", "atlantic-city", "--bet", "4", "--json").error[0] == "bet-refused"


def test_the_price_of_a_swap(paigow, child, tmp_path):
    page = tmp_path / "diff.html"
    cheaper = child("wagers: {main: {commission: {rate: 4%}}}")
    change = paigow("diff", "atlantic-city", cheaper, "--odds", "--html", page, "--json").json["odds"]
    # One point less commission on the 28.613473% of deals that win.
    assert change["points"] == float(-Fraction(ATLANTIC_CITY["win"], DEALS))
    assert change["per_million"] == "-2861.35" and "loses $2,861.35 per $1,000,000" in page.read_text()


def test_a_change_of_rounding_alone_is_priced_at_typical_bets(paigow, child, tmp_path):
    page = tmp_path / "diff.html"
    quarters = child("wagers: {main: {commission: {unit: 0.25, round: up}}}", parent="foxwoods")
    shown = paigow("diff", "foxwoods", quarters, "--odds", "--html", page).out
    for report in (shown, page.read_text()):
        assert "+$9,706.46" in report and "Before rounding" in report and "does not change" not in report
    change = paigow("diff", "foxwoods", quarters, "--odds", "--bet", "7", "--json").json["odds"]
    worths = {at["bet"]: at["per_million"] for at in change["by_bet"]}
    assert (worths["5.00"], worths["6.00"], worths["7.00"]) == ("0.00", "9706.46", change["per_million"])


@pytest.mark.parametrize(
    ("body", "depends_on_bet"),
    [("commission: {rate: 4%}", True), ("pays: 7 to 6", True), ("minimum: 10", False)],
)
def test_any_change_that_rounding_moves_is_priced_by_bet(paigow, child, body, depends_on_bet):
    change = paigow("diff", "atlantic-city", child(f"wagers: {{main: {{{body}}}}}"), "--odds", "--json").json
    assert bool(change["odds"]["by_bet"]) == depends_on_bet


def test_each_of_several_bets_is_priced(paigow):
    answer = paigow("odds", "atlantic-city", "--bet", "6", "--bet", "10", "--json").json
    edges = [(at["bet"], f"{at['house_edge']:.4%}") for at in answer["by_bet"]]
    assert edges == [("6.00", "3.6785%"), ("10.00", "2.7247%")] and answer["bet"] == "10.00"


def brute_force(player, dealer, deck):
    """Compare every pair of hands that share no card."""
    mine, theirs, table = player.decide(deck.cards), dealer.decide(deck.cards), np.zeros(9, dtype=np.int64)
    for at, times, apart in deck.deals():
        back, front = (
            np.sign(theirs.back[apart] - mine.back[at]),
            np.sign(theirs.front[apart] - mine.front[at]),
        )
        table += times * np.bincount(3 * back + front + 4, minlength=9)
    return table.reshape(3, 3).tolist()


@pytest.mark.parametrize("wild", [False, True], ids=["two ways", "fully wild"])
def test_counting_agrees_with_brute_force_on_a_deck_of_21_cards(child, wild):
    dealer = load_ruleset(child(FULLY_WILD) if wild else "flamingo").game
    other = child(FULLY_WILD.replace("play: any", "play: any, prefer: back"), name="other.yaml")
    player = replace(dealer, way=load_ruleset(other if wild else "foxwoods").game.way)
    deck = small_deck("A2349" if wild else "A2345")
    expected = brute_force(player, dealer, deck)
    assert sum(map(sum, expected)) == comb(21, 7) * comb(14, 7)
    assert count_deals(by_house_way(player), by_house_way(dealer), deck=deck.classes) == expected


def test_a_fully_wild_joker_over_the_whole_deck(child):
    game, steps = load_ruleset(child(FULLY_WILD)).game, []
    table = count_deals(by_house_way(game), by_house_way(game), steps.append)
    assert sum(map(sum, table)) == DEALS and table == [row[::-1] for row in table[::-1]]
    assert steps == sorted(steps) and steps[-1] == pytest.approx(1)


@pytest.mark.parametrize("expected", COUNTS["advice"], ids=lambda row: row["ruleset"])
def test_reference_advice(paigow, expected):
    def counts(split, front):
        return sorted(front), split["win"], split["push"], split["lose"]

    splits = paigow("advise", expected["ruleset"], expected["hand"], "--json").json["splits"]
    assert sorted(counts(s, s["front"]) for s in splits) == sorted(
        counts(s, s["front"].split()) for s in expected["splits"]
    )
    values = [float((s["win"] * Fraction(95, 100) - s["lose"]) / comb(46, 7)) for s in expected["splits"]]
    assert [split["ev"] for split in splits] == values == sorted(values, reverse=True)


def test_what_the_house_way_costs(paigow):
    best, house, *_ = COUNTS["advice"][0]["splits"]
    gain = (best["win"] - house["win"]) * Fraction(95, 100) - (best["lose"] - house["lose"])
    advice = shipped("foxwoods").advise(WINNER)
    assert advice.house_way_cost == gain / 53_524_680
    assert [split.front for split in advice.splits if split.house_way] == [("As", "Jk")]
    assert "is the best play here" in paigow("advise", "atlantic-city", JACKS_AND_FOURS).out


@pytest.mark.parametrize("hand", ["Ac Ad Ah As Jk Kc Kd", "2s 3s 4s 5s 6s 7s 8s", "9h 8c 7d 5s 4h 3c 2d"])
def test_advice_counts_every_dealer_hand(child, hand):
    for ruleset in (shipped("flamingo"), load(child(FULLY_WILD))):
        assert {s.win + s.push + s.lose for s in ruleset.advise(hand).splits} == {comb(46, 7)}
