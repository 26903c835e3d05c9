"""A player who banks takes the copies only where the ruleset gives them to the banker."""

from fractions import Fraction
from functools import partial

import numpy as np
import pytest
from small_decks import small_deck
from support import JACKS_AND_FOURS, shipped

from paigow_rules import load
from paigow_rules.counting import odds
from paigow_rules.counting.splits.split_values import Matchup
from paigow_rules.engine.settlement.outcomes import LOSE, WIN, SetHands, resolve
from paigow_rules.ruleset.versions import load_ruleset

BANKER, DEALER = "Kh Qh 8c 8d 9s 6c 3d", "Ks Qs 5c 5d 9h 7c 2d"
JOKER_PUSHES = "wagers: {main: {push_when: dealer (has joker)}}"


@pytest.mark.parametrize(("copies", "outcome"), [("banker", "win"), ("player", "push")])
def test_advice_agrees_with_the_settled_round(child, copies, outcome):
    rules = load(child(f"copies: {copies}", "foxwoods"))
    advice = rules.advise(BANKER, dealer=DEALER, banking=True)
    assert next(option.outcome for option in advice.splits if option.house_way) == outcome
    for option in advice.splits:
        seat = {"seat": 1, "cards": BANKER, "front": " ".join(option.front)}
        table = rules.settle_round({"dealer": DEALER, "banker": 1, "dealer_bet": 100, "seats": [seat]})
        assert option.ev == Fraction(table.seats[0].main_net) / 100


def test_advice_to_a_banker_who_loses_the_copies(child):
    banking = load(child("copies: player", "foxwoods")).advise(JACKS_AND_FOURS, banking=True)
    assert banking.splits == shipped("foxwoods").advise(JACKS_AND_FOURS).splits


def test_the_edge_against_a_banker_who_loses_the_copies(child):
    rules, usual = load(child("copies: player", "foxwoods")), shipped("foxwoods").odds()
    banking = rules.odds(banking=True)
    assert (banking.win, banking.push, banking.lose) == (usual.win, usual.push, usual.lose)
    assert rules.odds().house_edge_banking == banking.house_edge == usual.house_edge
    assert f"{float(banking.house_edge):.4%}" == "2.7211%"


@pytest.mark.parametrize("copies", ["banker", "player"])
def test_a_small_deck_dealt_out_and_settled(child, monkeypatch, copies):
    """The banker follows another way than the dealer, or takes the best split."""
    table, deck = load_ruleset(child(f"copies: {copies}\n{JOKER_PUSHES}", "foxwoods")), small_deck("9TJQK")
    game, playing = table.game, odds.borrow(load_ruleset("atlantic-city"), table)
    dealer, banker = game.decide(deck.cards), playing.decide(deck.cards)
    fronts, backs = game.ranking.strengths(deck.cards)
    by_way, best = np.zeros((2, 2), dtype=np.int64)
    for at, times, others in deck.deals():
        legal = backs[:, at] > fronts[:, at]
        own = [
            np.append(way[at], all_[legal, at])[:, None]
            for way, all_ in ((banker.front, fronts), (banker.back, backs))
        ]
        bank = SetHands(*own, pushes=np.array(deck.cards[6, at] == 52))
        outcome = resolve(game, SetHands(dealer.front[others], dealer.back[others]), bank).outcome
        counts = np.column_stack([(outcome == LOSE).sum(axis=1), (outcome == WIN).sum(axis=1)])
        by_way += times * counts[0]
        best += times * max(counts[1:], key=lambda pair: (95 * pair[0] - 100 * pair[1], -pair[1]))
    monkeypatch.setattr(odds, "count_deals", partial(odds.count_deals, deck=deck.classes))
    monkeypatch.setattr(odds, "Matchup", partial(Matchup, deck=deck.classes))
    for way, expected in ((playing, by_way), (None, best)):
        counted = odds.count_main(game, way, "banker").outcomes[None]
        assert [counted[WIN], counted[LOSE]] == expected.tolist()
