"""Side bets whose lines add up, and bets on the hand as set: settled, counted and compared."""

import io
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from small_decks import small_deck
from support import ROOT, bet_of, marked

from paigow_rules import PaigowError, audit, diff, load, validate
from paigow_rules.counting.side_bets.as_set import hits_by_return, way_for
from paigow_rules.counting.side_bets.odds import chances_in, side_edge, side_odds
from paigow_rules.counting.side_bets.tally import line_queries, tally
from paigow_rules.engine.classes import hand_classes
from paigow_rules.engine.settlement.outcomes import SetHands, resolve
from paigow_rules.forecasting.dealing import SimulatedRounds
from paigow_rules.forecasting.expectation import _chances
from paigow_rules.ruleset.versions import load_ruleset

IMPERIAL, AS_SET = ROOT / "examples/imperial.yaml", ROOT / "examples/as-set.yaml"
FLUSH_AND_PAIR, NINE_HIGH = "3d 3h Ac Jc 9c 6c 2c", "9d 8s 7h 5d 4s 3s 2h"
THREE_GROUPS = """wagers:
  mine:
    minimum: 1
    maximum: 9
    cap: 12
    looks_at: {looks_at}
    lines:
      - {{name: a, when: "{0}", pays: 9 to 1, group: one, envy: 2}}
      - {{name: b, when: "{1}", pays: 2 for 1, group: two, envy: 5}}
      - {{name: c, when: "{2}", pays: push, group: one}}
      - {{name: d, when: "{3}", pays: $4}}
"""


def edited(path, old, new):
    assert old in path.read_text()
    return load(io.StringIO(path.read_text().replace(old, new)))


def plain_return(a, b, c, d):
    """What THREE_GROUPS gives back on $1, from the lines that fit."""
    return min(9 * a + 2 * b + 4 * d, 12) + (a or c)


def test_imperial_has_the_edge_of_its_35_lines_spelt_out():
    game = load_ruleset(IMPERIAL).game
    odds = side_odds(game, game.side_bets["imperial"])
    assert f"{float(odds.house_edge):.4%}" == "2.8072%"
    assert sum(line.share_of_return for line in odds.lines) == 1 - odds.house_edge
    assert odds.lines[0].probability == Fraction(1128, 154_143_080)


def test_pays_add_up_and_the_stake_comes_back_once(write):
    rules = load(IMPERIAL)
    paid = [
        rules.settle(player, dealer, 10, side_bets={"imperial": 5}).side_bets[0]
        for player, dealer in (
            (FLUSH_AND_PAIR, NINE_HIGH),
            ("Ks Kd Qh Tc 6d 4c 2d", NINE_HIGH),
            (FLUSH_AND_PAIR, "Ks Kd Qh Tc 6d 4c 2d"),
        )
    ]
    assert [(side.lines, side.returned) for side in paid] == [
        (("flush", "banker 9-high"), 525),
        (("banker 9-high",), 505),
        (("flush",), 25),
    ]
    head = "player_front,player_back,dealer_front,dealer_back,imperial_bet,imperial_returned"
    rows = [f"3d 3h,Ac Jc 9c 6c 2c,8s 7h,9d 5d 4s 3s 2h,5,{returned}" for returned in (525, 25)]
    (finding,) = audit(rules, write("log.csv", "\n".join([head, *rows]))).findings
    assert (finding.line, finding.cost_to_player) == (3, 500) and "flush + banker 9-high" in finding.message


def test_groups_agree_with_a_plain_sum_on_every_deal_of_a_small_deck(child):
    whens = ("quads = 1", "dealer (has joker)", "trips = 1", "dealer (quads = 1)")
    game = load_ruleset(child(THREE_GROUPS.format(*whens, looks_at="seven cards"))).game
    bet, deck, cases = game.side_bets["mine"], small_deck("A234"), Counter()
    ranks = np.minimum(deck.cards // 4, 12)
    sizes = np.array([(ranks == rank).sum(axis=0) for rank in range(13)])
    quads, trips, joker = (sizes == 4).sum(axis=0) == 1, (sizes == 3).sum(axis=0) == 1, deck.cards[6] == 52
    for mine, times, theirs in deck.deals():
        for other in theirs:
            cases[bool(quads[mine]), bool(joker[other]), bool(trips[mine]), bool(quads[other])] += int(times)
    returned = Fraction(sum(n * plain_return(*fits) for fits, n in cases.items()), cases.total())
    chances = chances_in(bet, tally(line_queries(game, bet), deck.classes))
    assert side_edge(bet, chances, 100) == 1 - returned and bet.envy(bet.hit_of([0, 1])) == 700


def test_setting_for_a_bet_agrees_with_trying_every_split_of_a_small_deck(child):
    whens = (
        "back is straight and joker in front",
        "pair in front",
        "back >= three of a kind",
        "front top = A",
    )
    game = load_ruleset(child(THREE_GROUPS.format(*whens, looks_at="hand as set"))).game
    bet, deck = game.side_bets["mine"], small_deck("A2345")
    cards, weights = hand_classes().cards[:, deck.classes], hand_classes().weight[deck.classes]

    def returns(hands):
        hits = resolve(game, hands, hands, ["mine"]).lines["mine"]
        return np.array([bet.returned(hit, 100) for hit in hits.tolist()])

    def counted(way):
        chances = chances_in(bet, tally(line_queries(replace(game, way=way), bet), deck.classes))
        return 100 * (1 - side_edge(bet, chances, 100))

    orders = [[*front, *(at for at in range(7) if at not in front)] for front in combinations(range(7), 2)]
    best = np.max([returns(SetHands.of(game, cards[order])) for order in orders], axis=0)
    by_way = returns(SetHands.by_house_way(game, cards))
    assert counted(way_for(bet, hits_by_return(bet, 100))) == Fraction(int(best @ weights), len(deck.masks))
    assert counted(game.way) == Fraction(int(by_way @ weights), len(deck.masks)) and (best > by_way).any()


def test_a_bet_as_set_follows_the_split_and_loses_with_a_foul():
    rules = load(AS_SET)
    paid = [
        rules.settle(FLUSH_AND_PAIR, NINE_HIGH, 10, front=front, side_bets={"both-hands": 5})
        .side_bets[0]
        .returned
        for front in ("3d 3h", "Ac Jc")
    ]
    foul = rules.settle("Ks Kd Qh Tc 6d 4c 2d", NINE_HIGH, 10, front="Ks Kd", side_bets={"both-hands": 5})
    assert paid == [45, 0] and (foul.foul, foul.side_bets[0].returned) == (True, 0)


def test_a_bankers_foul_is_set_again_before_the_bet_looks_at_it():
    for front, returned in (("Kd Kh", 15), ("Qc Jc", 0)):
        seat = {"seat": 1, "cards": "Kd Kh Qc Jc 9c 6s Th", "front": front, "side_bets": {"both-hands": 5}}
        table = load(AS_SET).settle_round(
            {"dealer": NINE_HIGH, "banker": 1, "dealer_bet": 10, "seats": [seat]}
        )
        assert table.seats[0].side_bets[0].returned == returned


def test_a_forecast_deals_what_it_counts_and_refuses_sighted_players():
    game = load_ruleset(AS_SET).game
    bet = game.side_bets["both-hands"]
    rounds = SimulatedRounds(game, game, 5000, np.random.default_rng(1))
    hits = resolve(game, rounds.players, rounds.players, [bet.id]).lines[bet.id]
    for hit, chance in _chances(game, game, bet).items():
        assert (hits == hit).mean() == pytest.approx(float(chance), abs=4 * (chance / len(hits)) ** 0.5)
    with pytest.raises(PaigowError, match="set by the dealer's cards"):
        _chances(game, None, bet)


def test_diff_sees_a_pay_that_changes_only_on_splits_which_the_way_never_plays():
    line = "      - {name: a pair in each hand"
    new = edited(
        AS_SET, line, f"      - {{name: odd, when: pairs = 3 and back is one pair, pays: push}}\n{line}"
    )
    (change,) = diff(AS_SET, new).side_bets
    assert (change.unit, [(group.a_line, group.b_line) for group in change.groups]) == (
        "split",
        [(None, "odd")],
    )


def test_lines_hide_only_those_of_their_own_group(child):
    whens = ("has A", "has A and has K", "has A and has Q", "has A and has J")
    problems = validate(child(THREE_GROUPS.format(*whens, looks_at="seven cards"))).problems
    assert [p.message.split()[1] for p in problems if p.code in ("hidden-line", "underpaying-line")] == [
        "'c'"
    ]


def test_what_could_not_be_counted_is_refused(child):
    on_the_dealer = bet_of([("back is flush and dealer (has joker)", "push")], looks_at="hand as set")
    assert [code for code, _, _ in marked(child(on_the_dealer))] == ["uncountable-bet"]
    (problem,) = validate(child(bet_of([("back is flush", "push")]))).problems
    assert "looks_at: hand as set" in problem.message
