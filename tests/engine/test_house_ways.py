"""The shipped house ways, against the reference hands and against the naive implementation."""

import random
from itertools import permutations

import naive
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import HANDS, MORE_HANDS, WAYS, shipped

from paigow_rules import PaigowError, load
from paigow_rules.cards import names, parse_hand
from paigow_rules.engine.classes import hand_classes
from paigow_rules.engine.hands import arrange
from paigow_rules.ruleset.versions import load_ruleset
from paigow_rules.training.drill import draw_hand, drill_rules, hands_among

hands = st.lists(st.sampled_from(naive.DECK), min_size=7, max_size=7, unique=True)


def summary(split):
    return f"{split.front_ranks.replace('10', 'T').replace('-', '')} / {split.back_name}"


def assert_agrees(name, hand, split):
    expected = naive.house_way(hand, name)
    assert sorted(split.front + split.back) == sorted(hand)
    assert naive.values(split.front, split.back, name) == expected[:2], hand
    assert split.back_name == naive.NAMES[expected[1][0]]


@pytest.mark.parametrize("name", WAYS)
def test_reference_hands_in_any_order_and_any_suits(name):
    game, shuffler = load_ruleset(name).game, random.Random(name)
    rows = HANDS + [row for row in MORE_HANDS if name in row]

    def splits(change):
        return list(map(game.named, game.set_all([parse_hand(change(row["hand"])) for row in rows])))

    def renamed(hand):
        return hand.translate(str.maketrans("cdhs", "".join(shuffler.sample("cdhs", 4))))

    as_written = splits(str)
    assert (
        list(map(summary, as_written)) == list(map(summary, splits(renamed))) == [row[name] for row in rows]
    )
    assert splits(lambda hand: shuffler.sample(hand.split(), 7)) == as_written
    assert [shipped(name).set_hand(row["hand"]) for row in rows[::10]] == as_written[::10]


@pytest.mark.parametrize("name", WAYS)
def test_reference_hands_under_all_24_renamings_of_suits(name):
    renamed = [
        [
            naive.DECK.index(card)
            for card in row["hand"].translate(str.maketrans("cdhs", "".join(suits))).split()
        ]
        for row in HANDS
        for suits in permutations("cdhs")
    ]
    splits = shipped(name).set_hands(renamed)
    for at, (front, back) in enumerate(zip(splits.front, splits.back, strict=True)):
        low, high = naive.values(names(front), names(back), name)
        ranks = "".join("23456789TJQKA"[rank - 2] for rank in low[1])
        assert f"{ranks} / {naive.NAMES[high[0]]}" == HANDS[at // 24][name]


@given(hand=hands, name=st.sampled_from(WAYS))
def test_any_hand_agrees_with_the_naive_way(hand, name):
    assert_agrees(name, hand, shipped(name).set_hand(hand))


@pytest.mark.parametrize("name", WAYS)
def test_hands_of_every_rule_agree_with_the_naive_way(name):
    game, dealer = load_ruleset(name).game, random.Random(name)
    for clause, cells in drill_rules(game).items():
        drawn = [
            hand
            for cell in cells
            for hand in hands_among(np.flatnonzero(game.by_class.rule == cell), 12, dealer)
        ]
        drawn.append(draw_hand(game, clause, dealer))
        for hand, played in zip(drawn, game.set_all(drawn), strict=True):
            assert played.rule.partition("[")[0] == clause
            assert_agrees(name, list(names(hand)), game.named(played))


@given(cards=st.lists(st.sampled_from(naive.DECK), min_size=14, max_size=14, unique=True))
def test_any_round_agrees_with_the_naive_result(cards):
    player, dealer = (naive.house_way(hand, "atlantic-city") for hand in (cards[:7], cards[7:]))
    assert shipped("atlantic-city").settle(cards[:7], cards[7:], 5).outcome == naive.outcome(player, dealer)


def test_an_array_is_set_exactly_as_single_hands_are():
    generator = np.random.default_rng(1)
    # Half come from two suits and the joker, which makes flushes with pairs common.
    decks = [np.arange(53), np.array([card for card in range(53) if card % 4 in (0, 2)])]
    numbers = np.array([generator.permutation(deck)[:7] for deck in decks for _ in range(300)])
    splits = shipped("flamingo").set_hands(numbers)
    for hand, front, back, rule in zip(numbers, splits.front, splits.back, splits.rule, strict=True):
        single = shipped("flamingo").set_hand(names(hand))
        assert (set(names(front)), set(names(back))) == (set(single.front), set(single.back))
        assert splits.rule_ids[rule] == single.rule


@pytest.mark.parametrize(
    ("array", "code", "words"),
    [
        ([[0, 1, 2, 3, 4, 5]], "card-count", "seven cards"),
        ([[0.0] * 7], "card-count", "integer"),
        ([[0, 1, 2], [3]], "card-count", "seven cards"),
        ([list(range(7)), [0, 1, 2, 3, 4, 5, 256]], "bad-card", "Row 1 has card 256"),
        ([[-1, 1, 2, 3, 4, 5, 6]], "bad-card", "Row 0"),
        ([list(range(7)), [52, 1, 2, 3, 4, 5, 52]], "duplicate-card", "Row 1 has the joker twice"),
        ([[0, 4, 8, 12, 16, 1, 0]], "duplicate-card", "2c twice"),
    ],
)
def test_a_bad_array_names_its_row(array, code, words):
    with pytest.raises(PaigowError, match=words) as caught:
        shipped("foxwoods").set_hands(array)
    assert caught.value.code == code


def test_an_array_with_an_uncovered_hand_is_refused(child):
    ruleset = load(child("house_way: {remove: [no-pair]}"))
    assert ruleset.set_hands(np.empty((0, 7), int)).front.shape == (0, 2)
    with pytest.raises(PaigowError, match="No rule"):
        ruleset.set_hands([[0, 5, 14, 23, 28, 37, 46]])


def test_the_classes_cover_every_hand_once():
    classes = hand_classes()
    assert (len(classes.weight), classes.patterns, classes.weight.sum()) == (292_253, 67_600, 154_143_080)
    cards, in_flush = arrange(classes.cards[::-1].copy())
    assert (cards == classes.cards).all() and (np.diff(cards.astype(int), axis=0) > 0).all()
    assert (classes.of(cards, in_flush) == np.arange(292_253)).all()
