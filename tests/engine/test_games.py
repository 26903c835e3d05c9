"""Face Up and automatic pushes: settled, advised and counted."""

from dataclasses import replace
from fractions import Fraction
from math import comb

import numpy as np
import pytest
from small_decks import small_deck
from support import GAMES, JACKS_AND_FOURS, LOSER, WINNER, shipped

from paigow_rules import load, validate
from paigow_rules.counting.odds import by_outcome, sighted_counts
from paigow_rules.counting.pairs.deals import by_house_way, count_deals
from paigow_rules.engine.settlement.outcomes import SetHands, asker_of, pushing_classes, resolve
from paigow_rules.ruleset.versions import load_ruleset

ACE_HIGH, QUEEN_HIGH = "Ad Qc Th 8d 5c 3h 2c", "Qc Th 9d 7c 5c 3h 2c"
COUNTED = {
    "face-up": GAMES["face_up"][0],
    "ez-pai-gow": GAMES["pushes"][0],
    "commission-free": GAMES["pushes"][1],
}
PUSHING_HANDS = {"face-up": 14_430_780, "ez-pai-gow": 2_719_500, "commission-free": 3_853_596}


@pytest.mark.parametrize("name", COUNTED)
def test_reference_odds(paigow, name):
    answer, expected = paigow("odds", name, "--json").json, COUNTED[name]
    assert [answer[key] for key in ("win", "push", "lose")] == [
        expected[key] for key in ("win", "push", "lose")
    ]
    assert round(answer["house_edge"], 9) == expected["house_edge"] and answer["house_edge_banking"] is None
    assert answer["automatic_pushes"] == PUSHING_HANDS[name] * comb(46, 7)
    assert (answer["player"] is None) == (answer["front_copies"] is None) == (name == "face-up")


@pytest.mark.parametrize(
    ("name", "dealer", "outcome"),
    [
        ("face-up", ACE_HIGH, "push"),
        ("face-up", "Jk Kd Qc 8h 7c 3d 2c", "push"),
        ("face-up", "Jk Kd Qc Jh 9c 3d 2c", "win"),
        ("face-up", QUEEN_HIGH, "win"),
        ("ez-pai-gow", QUEEN_HIGH, "push"),
        ("commission-free", "Kd Kc 9h 7c 5d 3c 2h", "push"),
        ("commission-free", "Kd Kc Th 7c 5d 3c 2h", "win"),
    ],
)
def test_automatic_pushes(name, dealer, outcome):
    played = shipped(name).settle("As Ah Ks Kh Qs Qh Js", dealer, 10)
    if dealer == "Jk Kd Qc Jh 9c 3d 2c":
        assert played.dealer.back_name == "straight" and not played.automatic_push
    else:
        assert (played.outcome, played.returned) == (outcome, {"push": 10, "win": 20}[outcome])
        assert played.automatic_push == (played.push_reason is not None) == (outcome == "push")


def test_a_push_stands_over_a_foul_and_says_why(paigow):
    hands = ("--player", WINNER, "--front", "As Jk", "--dealer", ACE_HIGH, "--bet", "10")
    assert (
        "because the dealer's hand is ace-high, with no pair, straight or flush."
        in paigow("settle", "face-up", *hands).out
    )
    played = shipped("face-up").settle("As Ah Kd 9s 7h 4d 3s", ACE_HIGH, 10, front="As Ah")
    assert (played.foul, played.outcome, played.returned) == (True, "push", 10)


def test_advice_against_a_hand_that_is_seen(paigow):
    dealer = "Ks Qd Th Tc 8c 5s 3h"
    answer = paigow("advise", "face-up", JACKS_AND_FOURS, "--dealer", dealer, "--json").json
    assert answer["dealer_hands"] == 1 and answer["dealer"]["front"] == ["Ks", "Qd"]
    for split in answer["splits"]:
        outcome = shipped("face-up").settle(JACKS_AND_FOURS, dealer, 1, front=split["front"]).outcome
        assert (
            split["outcome"] == outcome
            and split[outcome] == split["win"] + split["push"] + split["lose"] == 1
        )
    assert [split["outcome"] for split in answer["splits"]][:2] == ["win", "win"]
    assert {split.push for split in shipped("face-up").advise(WINNER, dealer=ACE_HIGH).splits} == {1}
    assert paigow("advise", "face-up", WINNER, "--dealer", WINNER, "--json").error[0] == "duplicate-card"
    assert "Give it with --dealer" in paigow("advise", "face-up", LOSER).out


def test_advice_on_an_unseen_hand_counts_the_pushes(child):
    advice = load(child("wagers: {main: {push_when: dealer (has joker)}}")).advise(LOSER)
    assert advice.automatic_pushes == comb(45, 6) <= min(split.push for split in advice.splits)


PUSH = "wagers: {main: {push_when: 'dealer (front top = 5 or has joker and back >= flush)'}}\n"


@pytest.mark.parametrize("more", ["", "copies: player\njoker: {completes: everything, in_front: wild}"])
def test_pushes_and_face_up_agree_with_brute_force(child, more):
    game = load_ruleset(
        child(f"{PUSH}{more}\nhouse_way: [{{id: a, when: any, play: any, prefer: back}}]")
    ).game
    deck = small_deck("A2345")
    dealers, (fronts, backs) = game.decide(deck.cards), game.ranking.strengths(deck.cards)
    pushes = asker_of(game, None, deck.cards)(game.wager.push_when)
    blind, sighted = np.zeros((2, 3), dtype=np.int64)
    for at, times, others in deck.deals():
        theirs = SetHands(dealers.front[others], dealers.back[others], pushes=pushes[others])
        outcomes = resolve(game, SetHands(fronts[:, at, None], backs[:, at, None]), theirs).outcome
        blind += times * np.bincount(outcomes[dealers.split[at]], minlength=3)
        sighted += times * np.bincount(outcomes.max(axis=0), minlength=3)
    dealer = by_house_way(game, pushing_classes(game))
    lose, _, win = by_outcome(game, count_deals(by_house_way(game), dealer, deck=deck.classes))
    assert pushes.any() and (win, lose) == (blind[2], blind[0])
    assert sighted_counts(game, dealer, deck=deck.classes) == (sighted[2], sighted[0]) != (win, lose)


def test_a_banking_players_own_hand_decides_the_push(child):
    """With one way on both sides, the banker's wins are the losses of a player against that hand."""
    odds, seat = load(child("banking: allowed", parent="ez-pai-gow")).odds(), COUNTED["ez-pai-gow"]
    assert odds.house_edge_banking == Fraction(seat["win"] - seat["lose"], odds.deals)


def test_a_player_may_keep_to_a_way_at_a_face_up_table(child):
    game = load_ruleset(child("dealer_hand: face up", parent="foxwoods"))
    blind = shipped("foxwoods").odds()
    assert replace(load(game.file).odds(player="foxwoods"), player=blind.player) == blind


WILD = "joker: {completes: everything, in_front: wild}\n"
WILD_WAY = """house_way:
  - {id: monster, when: best >= full house, play: back >= one pair}
  - {id: run, when: has straight or has flush, play: back >= straight}
  - {id: trips, when: has three of a kind and not has A, play: back >= three of a kind}
  - {id: keep, when: best is two pair and has A and best top <= T, play: back >= two pair}
  - {id: split, when: best >= two pair, play: back >= one pair}
  - {id: pair, when: best is one pair, play: back >= one pair}
  - {id: nothing, when: best is high card, play: any}
"""


def test_best_and_has_let_a_wild_way_play_no_beaten_split(child):
    def problems(body):
        return [p for p in validate(child(body, parent="foxwoods")).problems if "example" not in p.code]

    assert sum(problem.hands for problem in problems(WILD) if problem.code == "beaten-split") == 219_056
    assert problems(WILD + WILD_WAY) == []
