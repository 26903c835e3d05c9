"""Best play and the worth of each split, against brute force on small decks.

benchmarks/whole_deck.py checks the counts of the whole deck.
"""

from dataclasses import replace
from fractions import Fraction
from functools import partial

import numpy as np
import pytest
from small_decks import small_deck
from support import ALL_HANDS, FULLY_WILD, JACKS_AND_FOURS, shipped

import paigow_rules
from paigow_rules import PaigowError
from paigow_rules.counting.splits.split_values import Matchup, win_and_loss
from paigow_rules.engine.classes import hand_classes
from paigow_rules.engine.hands import EVERY_SPLIT, arrange
from paigow_rules.ruleset.versions import load_ruleset

SHORT_FLUSHES = "9TJQK"


def pushes(game, cards):
    """Stands in for a ruleset's push_when: the dealer holds the joker."""
    return (cards[6] == 52) & (game.wager.push_when is not None)


def in_each_row(truths):
    return np.bitwise_count(np.packbits(truths, axis=1)).sum(axis=1, dtype=np.int64)


def brute_force(game, role, deck):
    """For one hand of each renaming: its index, how many it stands for, and each split's wins and losses."""
    fronts, backs = game.ranking.strengths(deck.cards)
    way, pushing = game.decide(deck.cards), pushes(game, deck.cards)
    copies = (role == "player") == (game.copies == "player")
    beats = np.greater_equal if copies else np.greater
    for at, times, others in deck.deals():
        live = others[~pushing[others]] if role == "player" else others[: 0 if pushing[at] else None]
        front, back = beats(fronts[:, [at]], way.front[live]), beats(backs[:, [at]], way.back[live])
        legal = backs[:, at] > fronts[:, at]
        yield at, times, legal, in_each_row(front & back), in_each_row(~front & ~back)


@pytest.mark.parametrize(
    ("body", "role", "bet"),
    [
        ("", "player", None),
        ("wagers: {main: {pays: 3 to 2}}", "banker", 600),
        ("copies: player\nwagers: {main: {push_when: dealer (has joker)}}", "player", None),
        ("copies: player", "banker", None),
        (FULLY_WILD + "wagers: {main: {commission: none, push_when: dealer (has joker)}}", "banker", None),
    ],
)
def test_best_play_on_a_small_deck(child, body, role, bet):
    game, deck = load_ruleset(child(body)).game, small_deck(SHORT_FLUSHES)
    win, loss = win_and_loss(game.wager, role, bet)
    expected = np.zeros(2, dtype=np.int64)
    for _, times, legal, wins, losses in brute_force(game, role, deck):
        options = zip(wins[legal].tolist(), losses[legal].tolist(), strict=True)
        expected += times * np.array(max(options, key=lambda o: (o[0] * win - o[1] * loss, -o[1])))
    assert Matchup(game, role, game, deck.classes).best_play([bet]) == [tuple(expected)] and expected.all()


@pytest.mark.parametrize("body", ["", "copies: player\nwagers: {main: {push_when: dealer (has joker)}}"])
def test_the_worth_of_every_split_to_the_dealer(child, body):
    game, deck = load_ruleset(child(body)).game, small_deck(SHORT_FLUSHES)
    classes = hand_classes().of(*arrange(deck.cards))
    values = Matchup(game, "dealer", game, deck.classes).split_values(np.full(len(deck.classes), EVERY_SPLIT))
    expected = np.zeros(values.table.shape, dtype=np.int64)
    for at, times, _, wins, losses in brute_force(game, "dealer", deck):
        expected[:, :, classes[at]] += times * np.array([wins, losses])
    assert (values.table == expected).all()


@pytest.mark.parametrize("copies", ["banker", "player"])
def test_the_worth_against_a_player_who_sees_the_dealers_hand(copies):
    game, deck = replace(load_ruleset("foxwoods").game, copies=copies), small_deck(SHORT_FLUSHES)
    fronts, backs = game.ranking.strengths(deck.cards)
    way, takes = game.decide(deck.cards), np.greater_equal if copies == "player" else np.greater
    results = np.zeros(3, dtype=np.int64)
    for at, times, others in deck.deals():
        front, back = fronts.take(others, axis=1), backs.take(others, axis=1)
        points = (takes(front, way.front[at]).astype(np.int8) + takes(back, way.back[at])) * (back > front)
        results += times * np.bincount(points.max(axis=0), minlength=3)
    split, dealt = game.by_class.split, np.flatnonzero(deck.classes)
    values = Matchup(game, "dealer", None, deck.classes).split_values(game.by_class.right)
    found = [table[split[dealt], dealt].sum() for table in values.table]
    assert found == [results[0], results[2]]


def test_the_command_asks_for_best_play(paigow, monkeypatch):
    """On a small deck, so the other deals all count as pushes."""
    game, deck = load_ruleset("foxwoods").game, small_deck(SHORT_FLUSHES).classes
    monkeypatch.setattr("paigow_rules.counting.odds.Matchup", partial(Matchup, deck=deck))
    answer = paigow("odds", "foxwoods", "--player", "best", "--banking", "--json").json
    assert [(answer["win"], answer["lose"])] == Matchup(game, "banker", game, deck).best_play([None])
    assert (answer["player"], answer["front_copies"], answer["best_play"]) == (None, None, True)


def test_banking_by_the_house_way():
    usual, banking = shipped("foxwoods").odds(), shipped("foxwoods").odds(banking=True)
    assert (banking.win, banking.lose) == (usual.lose, usual.win)
    assert banking.house_edge == banking.house_edge_banking == usual.house_edge_banking


def test_advice_to_a_banker(paigow, child):
    copy = ("Kd Qd 9c 9d 7h 4s 2c", "Ks Qs 9h 9s 7d 4c 2d")
    advice = shipped("foxwoods").advise(copy[0], dealer=copy[1], banking=True)
    assert (advice.splits[0].outcome, advice.splits[0].ev) == ("win", Fraction(95, 100))
    as_banker = shipped("foxwoods").advise(JACKS_AND_FOURS, banking=True)
    with_copies = paigow_rules.load(child("copies: player", "foxwoods")).advise(JACKS_AND_FOURS)
    assert as_banker.splits == with_copies.splits
    pushing = paigow_rules.load(child("wagers: {main: {push_when: dealer (has joker)}}"))
    assert {option.outcome for option in pushing.advise("Jk 9c 9d 7h 4s 3c 2c", banking=True).splits} == {
        "push"
    }
    assert pushing.advise(JACKS_AND_FOURS, banking=True).automatic_pushes == 0
    for command in (["odds", "face-up"], ["advise", "face-up", JACKS_AND_FOURS]):
        assert paigow(*command, "--banking", "--json").error[0] == "no-banking"


def test_a_mathematician_can_ask_a_new_question():
    classes = paigow_rules.hand_classes()
    splits = shipped("foxwoods").set_hands(classes.hands)
    five_aces = splits.back_category == splits.category_names.index("five aces")
    # Five aces stay together only behind a pair of kings.
    assert classes.weights[five_aces].sum() == 6 and classes.weights.sum() == ALL_HANDS
    assert (splits.back_strength > splits.front_strength).all()
    for at in range(0, len(classes.hands), 9973):
        split = shipped("foxwoods").set_hand(paigow_rules.card_names(classes.hands[at]))
        names = [splits.category_names[of[at]] for of in (splits.front_category, splits.back_category)]
        assert names == [split.front_name, split.back_name]
        assert set(paigow_rules.card_numbers(split.front)) == set(splits.front[at].tolist())
    classes.weights[:] = 0
    assert paigow_rules.hand_classes().weights.sum() == ALL_HANDS


@pytest.mark.parametrize("numbers", [[53], [-1], [1.0], ["As"], [True], None])
def test_what_is_not_a_cards_number(numbers):
    with pytest.raises(PaigowError, match="0 to 52"):
        paigow_rules.card_names(numbers)
