"""Forecasts, against exact sums and against tables settled one at a time."""

import random
from decimal import Decimal
from fractions import Fraction
from math import comb, exp, sqrt

import naive
import numpy as np
import pytest
from support import bet_of, shipped

from paigow_rules.forecasting.bankers import bank_commissions
from paigow_rules.forecasting.dealing import SimulatedRounds
from paigow_rules.forecasting.periods import Chances, Jackpot, Period
from paigow_rules.forecasting.plan import Plan, SidePlay
from paigow_rules.ruleset.versions import load_ruleset

SHORT = ("--rounds-an-hour", 5, "--shift-hours", 2, "--shifts-a-month", 3)


def test_one_seat_needs_no_simulation(paigow):
    answer = paigow("forecast", "atlantic-city", "--seats", 1, "--bet", 6, *SHORT, "--json").json
    odds = shipped("atlantic-city").odds(bet=6)
    win, push, lose = (Fraction(count, odds.deals) for count in (odds.win, odds.push, odds.lose))
    losing = sum(
        comb(10, wins) * comb(10 - wins, losses) * win**wins * lose**losses * push ** (10 - wins - losses)
        for wins in range(11)
        for losses in range(11 - wins)
        if wins * 550 > losses * 600
    )
    shift = answer["shift"]
    assert shift["losing"] == {"value": pytest.approx(float(losing)), "interval": None}
    assert shift["expected"] == f"{float(60 * odds.house_edge):.2f}" and shift["wagered"] == "60.00"
    variance = win * Fraction(11, 2) ** 2 + lose * 36 - (6 * odds.house_edge) ** 2
    assert shift["deviation"] == {"value": f"{sqrt(10 * variance):.2f}", "interval": None}
    assert answer["bets"][0]["hourly_loss"] == f"{float(30 * odds.house_edge):.2f}"
    assert answer["bankers"][0]["edge"] == {
        "value": pytest.approx(float(odds.house_edge_banking)),
        "interval": None,
    }


@pytest.mark.whole_deck
def test_a_full_table_with_envy(paigow, tmp_path):
    table = ("forecast", "fortune", "--bet", "6@25%", "--bet", "25", "--side", "fortune=5@50%", *SHORT)
    answer = paigow(*table, "--html", tmp_path / "a.html", "--json").json
    six, twenty_five = (shipped("fortune").odds(bet=bet) for bet in (6, 25))
    side = six.side_bets[0]
    a_seat = six.house_edge * 6 / 4 + twenty_five.house_edge * 25 * 3 / 4
    a_seat += (side.house_edge - 5 * side.envy_worth) * 5 / 2
    assert answer["month"]["expected"] == f"{float(30 * 6 * a_seat):.2f}"
    low, high = answer["month"]["losing"]["interval"]
    assert 0 < low < answer["month"]["losing"]["value"] < high < answer["shift"]["losing"]["value"]
    edges = [banker["edge"]["value"] for banker in answer["bankers"]]
    assert edges == sorted(edges, reverse=True) and len(edges) == 6
    shown = paigow(*table).out
    assert "with the seed 1" in shown and f"{answer['month']['losing']['value']:.2%}" in shown
    assert (tmp_path / "a.html").read_text().count('<rect class="loss"') > 10


@pytest.mark.whole_deck
def test_seats_share_the_dealers_hand(paigow):
    one, six = (
        Decimal(
            paigow("forecast", "foxwoods", "--bet", 5, "--seats", seats, "--json").json["shift"]["deviation"][
                "value"
            ]
        )
        for seats in (1, 6)
    )
    chance, wins = random.Random(1), []
    for _ in range(400):
        deck = chance.sample(naive.DECK, 49)
        seats = [{"seat": n, "cards": deck[7 * n : 7 * n + 7], "bet": 5} for n in range(1, 7)]
        wins.append(float(shipped("foxwoods").settle_round({"dealer": deck[:7], "seats": seats}).house_net))
    assert (
        float(six) == pytest.approx(np.std(wins) * sqrt(240), rel=0.1)
        and six > one * Decimal(6).sqrt() * 3 / 2
    )


@pytest.mark.parametrize("name", ["fortune", "face-up"])
@pytest.mark.whole_deck
def test_simulated_rounds_are_settled_as_a_table_is(name):
    game = load_ruleset(name).game
    sides = tuple(SidePlay(side_bet, 500, Fraction(1)) for side_bet in game.side_bets.values())
    rounds = SimulatedRounds(game, game if name == "fortune" else None, 120, np.random.default_rng(2))
    (wins, _), commissions = (
        rounds.house_wins(Plan(3, 3, None, {1100: Fraction(1)}, sides, 1, 1, 1, 0), {}),
        [],
    )
    for at in range(rounds.count):
        dealer, *hands = (
            [naive.DECK[card] for card in cards]
            for cards in (rounds.dealer.cards[:, at], *rounds.players.cards.T[at :: rounds.count][:3])
        )
        bets = {"bet": 11, "side_bets": dict.fromkeys(game.side_bets, 5)}
        seats = [{"seat": n, "cards": hand} | bets for n, hand in enumerate(hands, 1)]
        for seat in seats if name == "face-up" else ():
            seat["front"] = shipped(name).advise(seat["cards"], dealer=dealer).splits[0].front
        assert shipped(name).settle_round({"dealer": dealer, "seats": seats}).house_net * 100 == int(wins[at])
        if name == "fortune":
            del seats[0]["bet"]
            bank = {"dealer": dealer, "seats": seats, "banker": 1, "dealer_bet": 11}
            commissions.append(int(shipped(name).settle_round(bank).seats[0].commission * 100))
    assert bank_commissions(rounds, 1100)[2:3] == ([np.mean(commissions)] if commissions else [])


def test_a_jackpot_is_not_taken_for_a_bell_curve():
    steady = Chances(np.array([100]), np.array([1.0]))
    period = Period(steady, [Jackpot(1e-4, 10**7)], 1000, np.random.default_rng(1))
    assert period.below(np.array([0]))[0] == pytest.approx(1 - exp(-0.1), abs=0.005)


@pytest.mark.parametrize(("when", "together"), [("quints = 1", 1), ("dealer (quints = 1)", 6)])
def test_a_jackpot_too_rare_to_be_dealt_is_still_in_the_spread(paigow, child, when, together):
    ruleset = child(bet_of([(when, "100000 to 1")]), "foxwoods")
    answer = paigow("forecast", ruleset, "--side", "mine=1", "--json").json
    variance = 240 * 6 / together * 1128 / 154143080 * (together * 100001) ** 2
    assert float(answer["shift"]["deviation"]["value"]) == pytest.approx(sqrt(variance), rel=0.002)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--seats", 7], "from 1 to 6"),
        (["--bet", "10@60%", "--bet", "25@30%"], "come to 90%"),
        (["--bet", "10@100%", "--bet", "25"], "leave nothing"),
        (["--bet", "10@0.5"], "percentage"),
        (["--bet", "0.50"], "below the minimum"),
        (["--side", "fortune=5"], "no side bet"),
        (["--seed", "-1"], "The seed"),
    ],
)
def test_refusals(paigow, arguments, words):
    assert words in paigow("forecast", "foxwoods", *arguments, "--json").error[1]


def test_a_bankers_exact_edge_follows_the_rulesets_copies(paigow, child):
    """Where copies go to the player, banking alone is no better than playing under the usual rule."""
    answer = paigow("forecast", child("copies: player", parent="foxwoods"), "--seats", "1", "--json").json
    assert answer["bankers"][0]["edge"] == {"value": pytest.approx(0.027211, abs=1e-6), "interval": None}
