"""What fees, stakes, a waiver and a table cap do to odds and forecasts. The counts are those of foxwoods."""

from decimal import Decimal
from fractions import Fraction

import pytest
from support import bet_of, shipped

from paigow_rules import PaigowError, diff, forecast, load

ROOM = """banking: required
bank: {limit: action, fee: 2}
wagers: {main: {minimum: 10, fee: {10: 1, 101: 2}, commission: none}}
"""
SHORT = {"rounds_an_hour": 5, "shift_hours": 2, "shifts_a_month": 3}


@pytest.fixture(scope="module")
def chances():
    odds = shipped("foxwoods").odds()
    return [Fraction(count, odds.deals) for count in (odds.win, odds.push, odds.lose)]


def test_a_card_rooms_odds(child, chances, paigow):
    (win, push, lose), file = chances, child(ROOM, parent="foxwoods")
    odds = paigow("odds", file, "--bet", 200, "--stake", 200, "--stake", 400, "--seats", 3, "--json").json
    assert (
        odds["house_edge"] == pytest.approx(float(lose - win) + 0.01) and odds["house_edge_banking"] is None
    )
    short, covered = odds["card_room"]["rows"]
    assert (covered["house_take"], covered["in_action"], covered["margin"]) == (
        "6.00",
        pytest.approx(1),
        None,
    )
    assert covered["player_edge"] == pytest.approx(odds["house_edge"])
    assert covered["banker_edge"] == pytest.approx(float(win - lose) + 2 / 400)
    # The second bet plays only after a push.
    assert 0 < short["margin"] < 0.004 and short["in_action"] == pytest.approx(float(1 + push) / 2, abs=0.003)
    assert short["player_edge"] + short["banker_edge"] == pytest.approx(6 / 400)

    (alone,) = load(file).odds(bet=50, stake=30, seats=2).card_room.rows
    assert alone.margin is None and alone.player_edge == pytest.approx(float((lose - win) * 30 + 1) / 50)
    with pytest.raises(PaigowError, match="no hand to bank against"):
        load(file).odds(banking=True)
    with pytest.raises(PaigowError, match="only in a game where the house never banks"):
        shipped("foxwoods").odds(stake=100)


def test_a_fee_is_priced_by_size_of_bet(child):
    price = diff(
        "foxwoods", child("wagers: {main: {fee: {1: 0.1, 101: 2}}}", parent="foxwoods"), odds=True
    ).odds
    assert price.points == 10
    by_bet = {at.bet: at.points for at in price.by_bet}
    assert (by_bet[100], by_bet[101]) == (Fraction(1, 10), Fraction(200, 101))


def test_a_card_rooms_forecast_is_its_fees(child, paigow):
    flags = [part for name, value in SHORT.items() for part in (f"--{name.replace('_', '-')}", value)]
    said = paigow("forecast", child(ROOM, parent="foxwoods"), "--bet", 25, *flags).out
    assert "Expected win $80.00 $240.00 Standard deviation $0 " in " ".join(said.split())
    assert "7 seats" in said and "By size of bet and stake" in said
    assert "can't lose" in said and not any(words in said for words in ("0.01%", "simulated", "House edge"))


def test_the_odds_tell_the_fee_from_the_cards(child, chances, paigow):
    win, _, lose = chances
    said = " ".join(paigow("odds", child(ROOM, parent="foxwoods"), "--bet", 200, "--seats", 2).out.split())
    assert f"Edge {float(lose - win) + 0.01:.4%}, after fees at a bet of $200.00" in said
    assert f"Before the fee {float(lose - win):.4%}" in said


def test_a_waiver_is_counted_and_a_shared_cap_is_simulated(child, chances):
    bet = bet_of([("has joker or not has joker", "2 to 1")])
    rules = load(
        child(f"table_cap: 15\n{bet}  main: {{commission: {{waived_with: mine}}}}", parent="foxwoods")
    )
    win, _, lose = chances
    assert rules.odds().house_edge_waived == lose - win
    table = forecast(rules, seats=2, bets=[100], side_bets={"mine": 10}, **SHORT)
    # Each side bet would win $15 alone, and the two share $15.
    assert [bet.house_edge for bet in table.bets] == [lose - win, Fraction(-3, 2)]
    assert table.shift.simulated_part.value == 150
    assert table.shift.expected == round(Decimal(float(10 * (200 * (lose - win) - 15))), 2)
