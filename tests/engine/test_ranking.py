"""Ranking and settling, clause by clause, with the mistakes that other engines have shipped."""

from decimal import Decimal

import pytest
from support import LOSER, WINNER, shipped

from paigow_rules import PaigowError
from paigow_rules.cards import parse_cards
from paigow_rules.ruleset.versions import load_ruleset

RANKING = load_ruleset("atlantic-city").game.ranking


def strength(cards):
    return RANKING.strength(parse_cards(cards))


@pytest.mark.parametrize(
    ("cards", "name", "ranks"),
    [
        ("Jk Td", "high card", "A-10"),
        ("Jk Ad", "one pair", "A-A"),
        ("Jk Kc Kd 7s 2h", "one pair", "K-K-A-7-2"),
        ("5s 6s 7s 8s Jk", "straight flush", "9-8-7-6-5"),
        ("Ah Jk 9h 7h 5h", "flush", "A-K-9-7-5"),
        ("Ah Kh Jk 7h 5h", "flush", "A-K-Q-7-5"),
        ("Kh Qh Jh Th Jk", "royal flush", "A-K-Q-J-10"),
        ("2c 3d 4h 5s Jk", "straight", "6-5-4-3-2"),
        ("Ac 2d 3h 4s Jk", "straight", "5-4-3-2-A"),
        ("Kc Ad 2h 3s 4s", "high card", "A-K-4-3-2"),
        ("Kc Kd Kh Ks Jk", "four of a kind", "K-K-K-K-A"),
        ("Ac Ad Ah As Jk", "five aces", "A-A-A-A-A"),
    ],
)
def test_what_cards_play_as(cards, name, ranks):
    reading = RANKING.value_of(strength(cards))
    assert (reading.name, reading.spelt) == (name, ranks)


@pytest.mark.parametrize(
    ("higher", "lower"),
    [
        ("Ah Qh 9h 7h 3h", "As Qs 9s 7s 2s"),
        ("Qh 6h 4h 3h 2h", "Js Ts 9s 6s 5s"),
        ("2c 2d", "Ac Kd"),
        ("4c 2d", "3c 2h"),
        ("9c 9d 7h 4s 2c", "9h 9s"),
        ("Kc Qd 4h 3s 2c", "Kh Qs"),
        ("Kh Qs", "Kc Jd Th 9s 7c"),
    ],
)
def test_which_is_higher(higher, lower):
    assert strength(higher) > strength(lower)


def test_suits_never_decide():
    assert strength("Ah Qh 9h 7h 3h") == strength("As Qs 9s 7s 3s")
    assert strength("Jk Kd") == strength("As Kc")


@pytest.mark.parametrize(
    ("player", "dealer", "expected"),
    [
        (WINNER, LOSER, ("player", "player", "win", "19.50")),
        (LOSER, WINNER, ("dealer", "dealer", "lose", "0.00")),
        ("Ks Qs 5c 5d 8h 3s 2d", "Kd Qd 9c 9d 7h 4s 2c", ("copy", "dealer", "lose", "0.00")),
        ("Kd Qd 9c 9d 7h 4s 2c", "Ks Qs 5c 5d 8h 3s 2d", ("copy", "player", "push", "10.00")),
        ("Kd Qd 9c 9d 7h 4s 2c", "Ks Qs 9h 9s 7d 4c 2d", ("copy", "copy", "lose", "0.00")),
        ("Ad Qd 9c 9d 7h 4s 2c", "Ks Qs 9h 9s 7d 4c 2d", ("player", "copy", "push", "10.00")),
    ],
)
def test_settling_and_copies(player, dealer, expected):
    played = shipped("atlantic-city").settle(player, dealer, 10)
    assert (played.front, played.back, played.outcome, str(played.returned)) == expected


def test_a_foul_is_refused_or_loses():
    foul = {"player": "Ac Ad Ks Qs 9d 6h 3c", "dealer": LOSER, "bet": 10, "front": "Ac Ad"}
    with pytest.raises(PaigowError, match="one pair A-A, outranks the back") as caught:
        shipped("atlantic-city").settle(**foul)
    assert caught.value.code == "foul"
    played = shipped("foxwoods").settle(**foul)
    assert (played.foul, played.outcome, played.returned) == (True, "lose", Decimal(0))
