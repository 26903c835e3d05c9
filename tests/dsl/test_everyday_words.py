"""A manual's wording means what the longer form does, or is refused with a message that leads to the fix."""

import re

import pytest
from support import problems_of, rule

from paigow_rules import load

BANDS = "terms: {low: 2..6, medium: 7 to 10, high: J+}\n"


@pytest.mark.parametrize(
    ("key", "everyday", "longer"),
    [
        ("when", "full house", "best is full house"),
        ("when", "has trips", "has three of a kind"),
        ("when", "Five Aces", "best is five aces"),
        ("when", "straight or flush", "best is straight or best is flush"),
        ("when", "can play (a straight)", "can play (back is straight)"),
        ("when", "top single = K+", "top single >= K"),
        ("when", "top single is not K+", "top single < K"),
        ("when", "top single is K or better", "top single >= K"),
        ("when", "top single in (2, Q+)", "top single in (2, Q..A)"),
        ("when", "top single = A or K or 2", "top single in (2, K, A)"),
        ("when", "high pair in low", "high pair in 2..6"),
        ("when", "high pair is not medium", "high pair not in 7..T"),
        ("when", "high pair is low or high", "high pair in (2..6, J..A)"),
        ("play", "back is pair", "back is one pair"),
        ("play", "back is trips", "back is three of a kind"),
        ("play", "back is pair of high pair", "back is one pair and back top = high pair"),
        ("play", "pair in front", "front is one pair"),
        ("play", "highest pair in front", "front is pair of high pair"),
        ("play", "pair of kings in front", "front is pair of K"),
        ("play", "flush in back", "back is flush"),
        ("play", "back is straight+", "back >= straight"),
        ("play", "back is straight or flush", "back is one of (straight, flush)"),
        (
            "play",
            "has joker and back is straight or flush and front >= A-J or keep",
            "has joker and back in (straight, flush) and front >= A-J or keep",
        ),
    ],
)
def test_everyday_wording(child, key, everyday, longer):
    first, second = (load(child(BANDS + rule(**{key: text}))).fingerprint for text in (everyday, longer))
    assert first == second


def test_a_rulesets_own_term_still_wins(child):
    own = "terms: {flush: has joker}\n"
    ways = (rule(play=text) for text in ("back is straight or flush", "back is straight or has joker"))
    assert len({load(child(own + way)).fingerprint for way in ways}) == 1


def test_the_sum_of_two_ranks(child):
    ruleset = load(child(rule("high pair + low pair <= 13 and high pair + second pair > 4")))
    hands = {"Jh Jd 2c 2s": "first", "Jh Jd 3c 3s": "rest", "7h 7d 6c 6s": "first", "5h 5d 6c 7s": "rest"}
    assert {hand: ruleset.set_hand(f"{hand} Ah Kc 9d").rule for hand in hands} == hands


def test_amounts_in_cents(child):
    units = (
        f"wagers: {{main: {{commission: {{unit: {unit}}}}}}}" for unit in ("50c", "50 cents", "50¢", "0.50")
    )
    assert len({load(child(text)).fingerprint for text in units}) == 1


@pytest.mark.parametrize(
    ("key", "written"),
    [
        *(("when", text) for text in ("two pair", "trips", "three pair", "low", "pears = 2", "has flsh")),
        *(("when", text) for text in ("can play (rnu)", "best is flash", "high pair > low pear", "has jokr")),
        *(
            ("when", text)
            for text in ("kep", "splits", "front tops = A", "black card = 3", "dealr (has joker)")
        ),
        *(("play", text) for text in ("pair", "back is strait", "front is pair of hig pair", "kep quads")),
    ],
)
def test_each_suggestion_works_when_it_is_followed(child, key, written):
    (problem,) = problems_of(child(BANDS + rule(**{key: written})))
    for meant in re.findall(r"Did you mean '([^']*)'\?", problem.message):
        faulty = problem.excerpt[slice(*problem.underline)]
        faulty = faulty.removeprefix("pair of ") if meant.count("pair") < faulty.count("pair") else faulty
        assert load(child(BANDS + rule(**{key: written.replace(faulty, meant.removesuffix(" (...)"))}))).id
    assert "Did you mean" in problem.message or written.split()[0] in (
        "kep",
        "splits",
        "black",
        "dealr",
        "front",
    )


@pytest.mark.parametrize(
    ("key", "written", "words"),
    [
        ("play", "back is not straight or flush", "not clear what this 'or' joins"),
        ("play", "not back is straight or flush", "not clear what this 'or' joins"),
        ("when", "has joker and straight or flush", "not clear what this 'or' joins"),
        ("when", "top single > K+", "goes with '='"),
        ("when", "high pair > low", "goes with 'in'"),
        ("when", "pairs + trips = 2", "adds two ranks"),
        ("when", "high pair + low pair < K", "from 4 to 28"),
        ("play", "ace in front", "'front top = top single'"),
        ("play", "back is banana", "straight, three of a kind, two pair, one pair and high card"),
    ],
)
def test_wording_with_no_single_meaning(child, key, written, words):
    (problem,) = problems_of(child(BANDS + rule(**{key: written})))
    assert words in problem.message


@pytest.mark.parametrize(
    ("body", "typed"),
    [
        ("copys: player", "copys"),
        ("copies: playr", "playr"),
        ("joker: {completes: [strait, flush]}", "strait"),
        ("house_way: {from: foxwood}", "foxwood"),
        ("house_way: {remove: [three-pairs]}", "three-pairs"),
        ("wagers: {fortun: none}", "fortun"),
        ("wagers: {fortune: {lines: {flsh: 5 to 1}}}", "flsh"),
        ("wagers: {main: {comission: 4%}}", "comission"),
    ],
)
def test_each_suggestion_outside_conditions_works(child, body, typed):
    (meant,) = re.findall(r"Did you mean '([^']*)'\?", problems_of(child(body, "fortune"))[0].message)
    assert load(child(body.replace(typed, meant), "fortune")).id


@pytest.mark.parametrize(("arguments", "typed"), [(["shwo", "stones"], "shwo"), (["show", "stone"], "stone")])
def test_each_suggestion_on_the_command_line_works(paigow, arguments, typed):
    (meant,) = re.findall(r"Did you mean '([^']*)'\?", paigow(*arguments).err)
    assert paigow(*(meant if word == typed else word for word in arguments)).status == 0
