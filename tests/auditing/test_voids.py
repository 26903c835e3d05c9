"""Void hands are a normal outcome, and a row that can't be read blames nobody."""

import pytest
from test_audit_tables import audited
from test_row_order import ACES, ENVIOUS, LOGS

from paigow_rules import audit
from paigow_rules.logs.values import is_void_outcome

# The dealer's hand is mis-set, and the player's would have won.
BACK = ACES | {"dealer_id": "D1", "dealer_front": "4s 2h", "dealer_back": "Kc Jd 9h 8c 5d"}
BACK |= {"returned": "10", "fortune_returned": "5"}


def test_a_void_round_is_counted_and_owes_nothing(paigow):
    result = audit("fortune", LOGS / "void.csv")
    assert (result.rounds, result.void_rounds, result.void_hands) == (1, 1, 2)
    assert (result.findings, result.not_checked, result.cost_to_player) == ((), (), 0)
    assert [(dealer.checked, dealer.errors) for dealer in result.by_dealer] == [(0, 0)]
    answer = paigow("audit", "fortune", LOGS / "void.csv")
    assert answer.status == 0 and "1 round was void" in answer.out


def test_the_words_for_a_void():
    voids = "VOID|Voided|V|mis-deal|Mis Deal|misdealt|No action|dead hand|cancelled|re-deal|作廢|无效|Hủy"
    assert [word for word in voids.split("|") if not is_void_outcome(word)] == []
    assert not any(map(is_void_outcome, ["win", "not void", "avoid", "deadline", "no"]))


@pytest.mark.parametrize(
    "cells",
    [
        {"outcome": "Misdeal", "player_back": "Ad Ac 7s 6d"},
        {"Result": "void"},
        {"returned": "VOID"},
        {"player_front": "misdeal", "player_back": "", "dealer_front": "", "dealer_back": ""},
        {"notes": "Misdeal: a card was exposed"},
        {"notes": "void", "outcome": "push"},
        {"notes": "Floor called a misdeal, bets returned"},
        {"Status": "VOID", "outcome": "push", "notes": "camera 4"},
    ],
)
def test_a_void_wherever_it_is_written(cells):
    result = audited([BACK | cells])
    assert (result.void_rounds, result.findings, result.not_checked) == (1, (), ())


def test_a_status_is_checked_if_it_is_an_outcome():
    assert audited([ACES | {"Status": "OK"}]).findings == ()
    assert [finding.code for finding in audited([ACES | {"Status": "Lost"}]).findings] == ["wrong-outcome"]


def test_a_note_does_not_void_a_hand_that_was_paid():
    result = audited([BACK | {"returned": "25", "notes": "void the last marker"}])
    assert not result.void_hands and "wrong-pay" in [finding.code for finding in result.findings]


def test_a_void_that_was_paid_is_not_shown_as_clean():
    result = audited([BACK | {"outcome": "void", "returned": "19.50"}])
    assert (result.findings, result.unchecked) == ((), 1) and "line 2" in result.not_checked[1]


def test_one_void_seat_leaves_the_others_checked_and_a_void_written_once_covers_all():
    void = ACES | {"round": "1", "outcome": "void", "returned": "10", "fortune_returned": "5"}
    one = audited([void, ENVIOUS | {"round": "1", "outcome": "win", "returned": "20"}])
    assert (one.void_rounds, one.void_hands, [f.code for f in one.findings]) == (0, 1, ["wrong-pay"])
    both = audited([void, ENVIOUS | {"round": "1", "outcome": "", "returned": "10"}])
    assert (both.void_rounds, both.void_hands, both.findings) == (1, 2, ())


@pytest.mark.parametrize("column", ["outcome", "bet", "returned", "commission", "fortune_bet"])
def test_a_row_that_cannot_be_read_costs_nothing_and_blames_nobody(column):
    result = audited([BACK | {column: "see floor"}])
    assert [finding.code for finding in result.findings] == ["unreadable-row"]
    assert (result.cost_to_house, result.cost_to_player, result.unchecked) == (0, 0, 1)
    assert [(dealer.findings, dealer.checked) for dealer in result.by_dealer] == [(0, 0)]
