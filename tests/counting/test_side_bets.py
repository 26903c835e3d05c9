"""Side bets: paid by `settle`, and counted by `odds`."""

import random
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from itertools import combinations
from math import comb, sqrt

import naive
import numpy as np
import pytest
from small_decks import small_deck
from support import ALL_HANDS, FULLY_WILD, GAMES, LOSER, bet_of, shipped

from paigow_rules import PaigowError, load
from paigow_rules.counting.side_bets.odds import side_odds
from paigow_rules.counting.side_bets.tally import line_queries, tally
from paigow_rules.engine.settlement.outcomes import SetHands, resolve
from paigow_rules.ruleset.versions import load_ruleset

OFFERED_BY = {"ace-high": "face-up", "fortune": "fortune", "emperors-challenge": "emperors-challenge"}
OFFERED_BY |= {"insurance": "ez-pai-gow", "queens-dragon": "ez-pai-gow"}
COLOURS = [
    ("has joker and (red cards = 6 or black cards = 6)", "30 to 1"),
    ("red cards = 7 or 7 = black cards", "10 to 1"),
    ("has joker", "5 to 1"),
]
WILD = [
    (f"best is {line['name'].replace('five of a kind', 'five aces')}", f"{line['pays']} to 1")
    for line in GAMES["side_bets"]["example: fully wild"]["lines"]
]
ROYAL_AND_JOKER = "Tc Jc Qc Kc Ac 4s Jk"
NOTHING = "Kd Js 9h 8d 5d 4h 2h"


def odds_of(reference, name="mine", **meters):
    game = load_ruleset(reference).game
    side_bet = game.side_bets_with(meters)[name]
    return side_odds(game, side_bet)


@pytest.mark.parametrize("name", GAMES["side_bets"])
def test_reference_counts(child, name):
    invented = {"example: colours": bet_of(COLOURS), "example: fully wild": FULLY_WILD + bet_of(WILD)}
    odds = odds_of(child(invented[name])) if name in invented else odds_of(OFFERED_BY[name], name)
    expected = GAMES["side_bets"][name]
    assert [(line.pays, line.deals, line.hands) for line in odds.lines] == [
        (f"{line['pays']} to 1", line.get("deals") or line["hands"] * comb(46, 7), line.get("hands"))
        for line in expected["lines"]
    ]
    assert name in invented or [line.name for line in odds.lines] == [
        line["name"] for line in expected["lines"]
    ]
    assert round(float(odds.house_edge), 9) == expected["house_edge"]


def test_what_a_mathematician_files(paigow):
    fortune, _ = paigow("odds", "fortune", "--json").json["side_bets"]
    lines = GAMES["side_bets"]["fortune"]["lines"]
    hits = sum(line["hands"] for line in lines)
    squares = (sum(line["hands"] * line["pays"] ** 2 for line in lines) + ALL_HANDS - hits) / ALL_HANDS
    assert fortune["hit_rate"] == hits / ALL_HANDS and round(fortune["envy_worth"], 6) == 0.009268
    assert fortune["deviation"] == pytest.approx(sqrt(squares - fortune["house_edge"] ** 2))
    assert sum(line["share_of_return"] for line in fortune["lines"]) == pytest.approx(
        1 - fortune["house_edge"]
    )
    shown = paigow("odds", "fortune", "--meter", "MEGA=1,000,000").out
    assert all(
        part in shown for part in ("11,034,204", "Hit rate", "$1,000,000.00; breaks even at $1,864,161.58")
    )


def test_the_progressive():
    odds = odds_of("fortune", "progressive", mega=3_832_836, major=155_924, minor=3_595)
    prizes = {228: 3_832_836, 1_128: 155_924, 26_092: 3_595, 184_644: 500, 307_472: 375, 4_188_528: 20}
    assert [line.hands for line in odds.lines] == list(prizes)
    assert 5 * (1 - odds.house_edge) == Fraction(sum(n * prize for n, prize in prizes.items()), ALL_HANDS)
    # The published return is reached by meters that round to the published whole dollars.
    unrounded = odds_of("fortune", "progressive", mega=3_832_836, major=155_924, minor="3594.59")
    assert f"{float(5 * (1 - unrounded.house_edge)):.6f}" == "9.309231"


def test_a_meter_breaks_even_to_the_cent(child):
    fair = odds_of("fortune", "progressive").meters[0].break_even
    above, below = (
        odds_of("fortune", "progressive", mega=fair - cent).house_edge for cent in (0, Decimal("0.01"))
    )
    assert above <= 0 < below
    capped = odds_of(child("wagers: {progressive: {from: fortune, cap: 2000}}"), "progressive")
    assert [meter.break_even for meter in capped.meters] == [None] * 3


def test_a_cap_raises_the_edge_at_large_bets(child):
    path = child("wagers: {fortune: {from: fortune, cap: 50000}}")
    odds = odds_of(path, "fortune")
    edges = {at.bet: at.house_edge for at in odds.by_bet}
    assert edges[1] == edges[5] == odds_of("fortune", "fortune").house_edge
    assert edges[100] - edges[1] == Fraction(32 * 7500 + 72 * 1500 + 196 * 500, ALL_HANDS)
    (paid,) = load(path).settle("8s 7s 6s 5s 4s 3s 2s", NOTHING, 5, side_bets={"fortune": 100}).side_bets
    assert (paid.returned, paid.capped) == (50_100, True)


@pytest.mark.parametrize(
    ("pays", "returned"),
    [
        *(("3 to 1", "20.20"), ("3:2", "12.62"), ("1,000 to 1", "5055.05"), ("2.5 to 1", "17.67")),
        *(("Push", "5.05"), ("4 for 1", "20.20"), ("$375", "375.00"), ("12.5% of Mega", "125.01")),
    ],
)
def test_each_kind_of_pay(paigow, child, pays, returned):
    path = child(bet_of([("has joker", pays)], meters="{mega: 1}"))
    hands = ("--player", ROYAL_AND_JOKER, "--dealer", NOTHING, "--bet", "10")
    answer = paigow("settle", path, *hands, "--side", "mine=5.05", "--meter", "mega=1000.10", "--json").json
    assert [(s["id"], s["bet"], s["line"], s["returned"]) for s in answer["side_bets"]] == [
        ("mine", "5.05", "line 1", returned)
    ]
    assert (answer["returned"], Decimal(answer["total_returned"])) == (
        "19.50",
        Decimal(returned) + Decimal("19.5"),
    )


def test_a_foul_loses_the_main_bet_only():
    played = shipped("fortune").settle(
        "9c 9d 9s As Ah 7c 2d", NOTHING, 10, front="9c 9d", side_bets={"fortune": 5}
    )
    assert not played.foul and played.side_bets[0].returned == 30
    foul = shipped("fortune").settle(
        "Ac Qc 9c 7c 2c As 3d", NOTHING, 10, front="Ac As", side_bets={"fortune": 5}
    )
    assert (foul.foul, foul.returned, foul.total_returned) == (True, 0, 25)


@pytest.mark.parametrize(
    ("natural", "line"),
    [
        ("can play (back is royal flush and joker not in back)", "line 1"),
        ("best is royal flush and not has joker", "line 2"),
    ],
)
def test_a_royal_beside_a_spare_joker_is_paid_as_the_ruleset_says(child, natural, line):
    rules = load(child(bet_of([(natural, "500 to 1"), ("best is royal flush", "100 to 1")])))

    def paid(hand):
        return rules.settle(hand, NOTHING, 5, side_bets={"mine": 1}).side_bets[0].line

    assert [paid(hand) for hand in (ROYAL_AND_JOKER, "Tc Jc Qc Kc Ac 4s 3s", "Tc Jc Qc Kc Jk 4s 3s")] == [
        *(line, "line 1", "line 2")
    ]


@pytest.mark.parametrize(
    ("more", "code", "words"),
    [
        ({"side_bets": {"fortun": 5}}, "unknown-wager", "It has fortune and progressive"),
        ({"side_bets": {"progressive": 4}}, "bet-refused", "$4.00 on progressive is below"),
        ({"side_bets": {"fortune": 1.5}}, "bad-amount", "never a float"),
        ({"meters": {"giga": 5}}, "unknown-meter", "It has mega, major and minor"),
    ],
)
def test_a_bet_that_is_refused(more, code, words):
    with pytest.raises(PaigowError) as caught:
        shipped("fortune").settle(ROYAL_AND_JOKER, NOTHING, 5, **more)
    assert caught.value.code == code and words in caught.value.message


def test_side_bets_on_the_command_line(paigow):
    hands = ("settle", "fortune", "--player", LOSER, "--dealer", "As Jk Qs Qh Qd 7s 2s", "--bet", "5")
    assert "ID=AMOUNT" in paigow(*hands, "--side", "5", "--json").error[1]
    answer = paigow(*hands, "--side", "fortune=1", "--side", "Fortune=2", "--paid", "2")
    assert "more than once" in answer.err and "Fortune Bonus, $2.00: loses." in answer.out
    assert "overpaid by $2.00" in answer.out


def suited_run(hand, length, joker_fills):
    ladder = "A23456789TJQKA"
    return any(
        sum(rank + suit in hand for rank in ladder[low : low + length]) + (joker_fills and "Jk" in hand)
        >= length
        for suit in "cdhs"
        for low in range(len(ladder) - length + 1)
    )


def backs(hand):
    return {naive.NAMES[split[1][0]] for split in naive.splits(hand, "atlantic-city")}


def can_play_suited(hand, category):
    legal = [split for split in naive.splits(hand, "atlantic-city") if split[1] > split[0]]
    return any(back[0] == category and front[0][1] == front[1][1] for _, back, front, _ in legal)


def reds(hand):
    return sum(card[1] in "dh" for card in hand)


MEANINGS = {
    "has suited sequence of 6": lambda hand: suited_run(hand, 6, True),
    "has suited sequence of 7": lambda hand: suited_run(hand, 7, True),
    "has straight": lambda hand: "straight" in backs(hand),
    "has one pair": lambda hand: "one pair" in backs(hand),
    "has A": lambda hand: any(naive.rank(card) == 14 for card in hand),
    "has 10": lambda hand: any(card[0] == "T" for card in hand),
    "best in straight..flush": lambda hand: max(map(naive.NAMES.index, backs(hand))) in (4, 5),
    "best is flush and best top < A": lambda hand: (
        (best := max(s[1] for s in naive.splits(hand, "atlantic-city")))[0] == naive.FLUSH and best[1][0] < 14
    ),
    "red cards not in 1..2": lambda hand: reds(hand) not in (1, 2),
    "black cards <= red cards": lambda hand: 7 - reds(hand) - ("Jk" in hand) <= reds(hand),
    "2 < red cards": lambda hand: reds(hand) > 2,
    "can play (front is suited and back is flush)": lambda hand: can_play_suited(hand, naive.FLUSH),
}


def lines_paid(game, player, dealer, name="mine"):
    sides = (SetHands.of(game, cards) for cards in (player, dealer))
    return resolve(game, *sides, [name]).lines[name]


@pytest.mark.parametrize("when", MEANINGS)
def test_each_phrase_means_what_it_says(child, when):
    chance, spades = random.Random(when), [card for card in naive.DECK if card[1] in "sk"]
    decks = [naive.DECK, [*spades, "5h", "6h", "Td"], [*spades[:6], *spades[-2:], "9h"], [*spades[6:], "9h"]]
    hands = [chance.sample(deck, 7) for deck in decks for _ in range(100)]
    cards = np.array([[naive.DECK.index(card) for card in hand] for hand in hands], dtype=np.uint8).T
    paid = lines_paid(load_ruleset(child(bet_of([(when, "push")]))).game, cards, cards) == 0
    assert paid.tolist() == [MEANINGS[when](hand) for hand in hands] and 0 < paid.sum() < len(hands)


def test_a_joker_that_completes_no_straight_flush_fills_no_gap(child):
    rules = load(
        child("joker: {completes: [straight, flush]}\n" + bet_of([("has suited sequence of 6", "push")]))
    )
    hands = ("8s 7s 6s Jk 4s 3s 2s", "8s 7s 6s 5s 4s 3s Jk")
    assert [rules.settle(h, NOTHING, 5, side_bets={"mine": 1}).side_bets[0].line for h in hands] == [
        None,
        "line 1",
    ]


ONE_HAND = [
    [
        "can play (front is suited and back >= straight)",
        "red cards > black cards and not has joker",
        "has two pair",
    ],
    ["not can play (front is not suited and back is two pair) and black cards in 3..4", "red cards = 2"],
    [
        "dealer (front is suited and front top = A)",
        "dealer (joker in front) or dealer (red cards >= 5)",
        "any",
    ],
]
BOTH_HANDS = [
    "best >= flush and dealer (back is flush)",
    "not (has joker or dealer (has joker)) and dealer (front is one pair and front top > 3)",
    "quads = 1 or dealer (can play (back is straight))",
    "has A and not dealer (has A)",
]


def counted_lines(game, deck):
    counted = tally(line_queries(game, game.side_bets["mine"]), deck.classes)
    paying = game.side_bets["mine"].hits(counted.truth)
    return Counter({line: counted.count(paying == line) for line in np.unique(paying).tolist()})


@pytest.mark.parametrize("conditions", ONE_HAND)
def test_odds_agree_with_settling_every_hand_of_a_small_deck(child, conditions):
    game, deck = (
        load_ruleset(child(bet_of([(when, "push") for when in conditions]))).game,
        small_deck("A2345"),
    )
    settled = Counter(lines_paid(game, deck.cards, deck.cards).tolist())
    assert counted_lines(game, deck) == settled and set(range(len(conditions))) <= set(settled)


def test_odds_agree_with_settling_every_deal_of_a_small_deck(child):
    game, deck = load_ruleset(child(bet_of([(when, "push") for when in BOTH_HANDS]))).game, small_deck("A234")
    mine, times, theirs = map(np.array, zip(*deck.deals(), strict=True))
    paid = lines_paid(game, deck.cards[:, np.repeat(mine, theirs.shape[1])], deck.cards[:, theirs.ravel()])
    weights = np.repeat(times, theirs.shape[1])
    settled = Counter({line: int(weights[paid == line].sum()) for line in range(-1, len(BOTH_HANDS))})
    assert counted_lines(game, deck) == settled and sum(settled.values()) == comb(17, 7) * comb(10, 7)


def test_suited_fronts_over_the_whole_deck(child):
    """A royal, and two more cards of one suit: counted here card by card."""
    when = "not has joker and can play (back is royal flush and front is suited)"
    rest = [card for card in naive.DECK[:52] if not (card[1] == "s" and card[0] in "TJQKA")]
    expected = 4 * sum(a[1] == b[1] for a, b in combinations(rest, 2))
    assert odds_of(child(bet_of([(when, "push")]))).lines[0].hands == expected
