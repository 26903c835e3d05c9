"""Each rule of the game changes by an edit to YAML alone."""

import pytest
from support import ANY_SPLIT, FULLY_WILD, JACKS_AND_FOURS, LOSER, WINNER, edited, rule, shipped

from paigow_rules import PaigowError, diff, load, validate

WHEEL, KING_HIGH, BROADWAY = "Ac 2d 3h 4s 5c 9d 8h", "Kd Qh Js Tc 9s 3c 2h", "Ad Kh Qs Jc Td 3d 2s"


def back(path, hand):
    split = load(path).set_hand(hand)
    return split.back_name, split.back_ranks


def back_of(path, five, front):
    played = load(path).settle(f"{five} {front}", "3c 3d 3h 4c 4d 6c 6d", 10, front=front)
    return played.player.back_name, played.player.back_ranks


@pytest.mark.parametrize(
    ("place", "against_king_high", "against_broadway"),
    [("lowest", "dealer", "dealer"), ("second", "player", "dealer"), ("highest", "player", "player")],
)
def test_the_place_of_a_2_3_4_5(write, place, against_king_high, against_broadway):
    text = edited("atlantic-city", "is: sequence, wheel: lowest", f"is: sequence, wheel: {place}")
    ruleset = load(write("a.yaml", text))
    assert ruleset.settle(WHEEL, KING_HIGH, 5).back == against_king_high
    assert ruleset.settle(WHEEL, BROADWAY, 5).back == against_broadway


def test_flush_below_straight(write):
    flush, straight = "  - {name: flush, is: suited}\n", "  - {name: straight, is: sequence, wheel: lowest}\n"
    path = write("a.yaml", edited("atlantic-city", flush + straight, straight + flush))
    hands = ("Ks Qs 9s 7s 2s Ah Kh", "8d 7h 6c 5d 4h 2c 2d", 5)
    assert shipped("atlantic-city").settle(*hands).back == "player"
    assert load(path).settle(*hands).back == "dealer"
    assert validate(path).ok


def test_a_fully_wild_joker(child):
    path = child(FULLY_WILD)
    assert back_of(path, "Jk Kc Kd 7s 2h", "9h 8s") == ("three of a kind", "K-K-K-7-2")
    assert back_of(path, "Jk Kc Kd Kh Ks", "9h 8s")[1] == "K-K-K-K-K"
    assert load(path).set_hand("Jk Td Kc Kd 7s 4h 2h").front_ranks == "10-10"
    assert validate(path).ok


def test_a_change_to_the_joker_shows_where_the_house_way_needs_edits(child):
    def found(joker):
        return {(problem.code, problem.rule) for problem in validate(child(f"joker: {joker}")).problems}

    assert ("beaten-split", "two-pair[1,1]") in found("{completes: everything}")
    assert ("impossible-play", "full-house") in found("{in_front: 2}")


def test_a_joker_that_completes_three_of_a_kind_but_not_a_straight(child):
    path = child("joker: {completes: [three of a kind, flush, straight flush, royal flush]}\n" + ANY_SPLIT)
    assert back_of(path, "Jk Kc Kd 7s 2h", "9h 8s") == ("three of a kind", "K-K-K-7-2")
    assert back_of(path, "Jk 9c 8d 7s 5h", "Kh 2s") == ("high card", "A-9-8-7-5")
    assert back_of(path, "Jk Kc Qd Js Th", "9h 2s")[0] == "straight", "as a plain ace it still fits"


def test_a_double_ace_flush(child):
    assert back(child("joker: {in_flush: ace}"), "Ah Jk 9h 7h 5h Kd Qc") == ("flush", "A-A-9-7-5")
    assert back(child("joker: {in_flush: ace}"), "Kh Jk 9h 7h 4h Kd Qc") == ("flush", "A-K-9-7-4")


def test_a_joker_that_is_a_king(child):
    split = load(
        child("joker: {counts_as: K, in_front: K}\n" + rule("pairs = 1", "back is one pair"))
    ).set_hand("Jk Kd 9c 7s 5h 3d 2c")
    assert (split.back_ranks, split.rule) == ("K-K-5-3-2", "first")


@pytest.mark.parametrize(
    ("wager", "bet", "returned"),
    [
        ("commission: {rate: 4%, round: down}", 24, "47.25"),
        ("commission: {rate: 4%, round: nearest}", 24, "47.00"),
        ("commission: {rate: 0.04, unit: 0.01}", 24, "47.04"),
        ("commission: none", 24, "48.00"),
        ("commission: none, pays: 3:2", 5, "12.50"),
        ("minimum: 0.10, step: 0.05", "0.10", "0.10"),
        ("minimum: 25, maximum: '$5,000', step: 5", 5000, "9750.00"),
    ],
)
def test_other_wagers(child, wager, bet, returned):
    assert str(load(child(f"wagers: {{main: {{{wager}}}}}")).settle(WINNER, LOSER, bet).returned) == returned


def test_other_limits_refuse_other_bets(child):
    with pytest.raises(PaigowError, match=r"minimum of \$25\.00"):
        load(child("wagers: {main: {minimum: 25}}")).settle(WINNER, LOSER, 10)


def test_copies_to_the_player(child):
    played = load(child("copies: Player")).settle("Kd Qd 9c 9d 7h 4s 2c", "Ks Qs 9h 9s 7d 4c 2d", 10)
    assert (played.front, played.back, played.outcome) == ("copy", "copy", "win")


def test_another_two_pair_grid(write):
    row = "high pair in J..K and low pair in 2..6: "
    path = write("a.yaml", edited("trump-plaza", row + "[keep,", row + "[split,"))
    assert shipped("trump-plaza").set_hand(JACKS_AND_FOURS).front_ranks == "A-9"
    assert load(path).set_hand(JACKS_AND_FOURS).front_ranks == "4-4"


def test_a_swapped_way_keeps_the_ranking_and_wager(child):
    path = child("house_way: {from: foxwoods}")
    assert load(path).set_hand(JACKS_AND_FOURS).front_ranks == "4-4"
    assert diff("atlantic-city", path).same_settings
    assert diff("foxwoods", path).same_way


def test_prefer_back_turns_the_choice_round(child):
    way = "house_way: [{id: a, when: any, play: any, prefer: %s}]"
    assert back(child(way % "front"), WINNER)[0] == "three of a kind"
    assert back(child(way % "back"), WINNER)[0] == "full house"


def test_a_category_of_the_rulesets_own(write):
    added = "  - {name: wheel or bicycle, is: sequence A-2-3-4-5}\n  - {name: flush,"
    text = edited("atlantic-city", "  - {name: flush,", added)
    path = write(
        "a.yaml", text.replace("house_way: {from: trump-plaza}", rule("any", 'back is "wheel or bicycle"'))
    )
    assert back(path, WHEEL)[0] == "wheel or bicycle"
