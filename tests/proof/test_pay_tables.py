"""Side bets in a ruleset: writing, inheriting, proving, comparing and showing them."""

from math import comb

import naive
import pytest
from support import ANY_SPLIT, MARKUP, WINNER, bet_of, marked, rule, shipped

from paigow_rules import diff, load, validate

NOTHING = "Kd Js 9h 8d 5d 4h 2h"
FLUSH = "Ac Qc 9c 7c 2c Ks 3d"


def found(path):
    return [(problem.code, problem.hands) for problem in validate(path).problems]


def line_of(path, hand, name="mine"):
    dealer = [card for card in naive.DECK if card not in hand][:7]
    return load(path).settle(hand, dealer, 5, side_bets={name: 5}).side_bets[0]


def test_one_line_adds_a_bet_and_two_change_a_pay(paigow, child):
    added = child("wagers:\n  fortune: {from: fortune}", parent="foxwoods", name="added.yaml")
    changed = child("wagers:\n  fortune:\n    lines: {Flush: {pays: 5 to 1}}", parent="added.yaml")
    short = child(
        "wagers: {fortune: {from: fortune, lines: {flush: 5 to 1}}}", parent="foxwoods", name="short.yaml"
    )
    dropped = child("wagers: {progressive: none}", parent="fortune", name="dropped.yaml")
    assert [line_of(path, FLUSH, "fortune").returned for path in (added, changed)] == [25, 30]
    assert load(changed).fingerprint == load(short).fingerprint != load(added).fingerprint
    assert load(dropped).fingerprint == load(added).fingerprint and load(dropped).side_bets == ("fortune",)
    assert "Side bet fortune from fortune 1.0.0" in paigow("show", added).out


def test_what_is_inherited_can_be_taken_back(child):
    back = "dealer_hand: face down\nbanking: allowed\nwagers:\n  fortune: none\n  ace-high: none\n"
    path = child(back + "  main: {push_when: none, commission: 5%}", parent="face-up")
    assert load(path).fingerprint == shipped("stones").fingerprint
    assert load(child("wagers: {main: {commission: 4%}}")).settle(WINNER, NOTHING, 10).commission == 0.5


def test_a_borrowed_bet_keeps_the_meaning_of_its_terms(paigow, child, write):
    terms = "terms: {big: strong or has joker, strong: best >= flush, unused: has 2}\n"
    child(terms + bet_of([("(BIG)", "1 to 1")]), name="donor.yaml")
    path = child("terms: {big: has 2, strong: has 3}\nwagers: {mine: {from: donor.yaml}}")
    flat = paigow("show", path, "--flat").out
    for reference in (path, write("flat.yaml", flat)):
        assert [line_of(reference, hand).line for hand in (FLUSH, "Ac Qs 9c 7c 2c Ks 3d")] == ["line 1", None]
    assert "unused" not in flat


@pytest.mark.parametrize(
    ("body", "code", "underlined"),
    [
        (rule("red cards = 7"), "wrong-scope", "red cards = 7"),
        (rule(play="front is suited"), "wrong-scope", "front is suited"),
        (rule("dealer (has joker)"), "wrong-scope", "dealer"),
        ("terms: {t: black cards > 3}\n" + rule("t"), "wrong-scope", "t"),
        ("wagers: {main: {push_when: best is high card}}", "wrong-scope", "best is high card"),
        ("wagers: {main: {push_when: dealer (red cards = 7)}}", "wrong-scope", "red cards = 7"),
        (bet_of([("dealer (dealer (has A))", "push")]), "wrong-scope", "dealer"),
        (bet_of([("can play (dealer (has A))", "push")]), "wrong-scope", "dealer"),
        (bet_of([("back is flush", "push")]), "split-in-when", "back is flush"),
        (bet_of([("dealer has joker", "push")]), "dsl-syntax", "dealer has joker"),
        (bet_of([("has flsh", "push")]), "unknown-name", "has flsh"),
        (bet_of([("has suited sequence of 4", "push")]), "dsl-type", "has suited sequence of 4"),
        (bet_of([("red cards > pairs", "push")]), "dsl-type", "pairs"),
        (bet_of([("red cards = 7", "push"), ("dealer (has A)", "push")]), "uncountable-bet", "red cards = 7"),
        (
            bet_of([("has A and dealer (front is suited)", "push")]),
            "uncountable-bet",
            "has A and dealer (front is suited)",
        ),
        (bet_of([("has A", "375")]), "bad-value", "375"),
        (bet_of([("has A", "$1.005")]), "bad-value", "$1.005"),
        (bet_of([("has A", "10% of mega")]), "unknown-name", "10% of mega"),
        (bet_of([("has A", "101% of a")], meters="{a: 1}"), "bad-value", "101% of a"),
        (bet_of([("has A", "push")], envy_from=101), "bad-limits", "101"),
        (bet_of([("has A", "push")] * 2).replace("line 2", "LINE 1"), "duplicate-id", "LINE 1"),
        (bet_of([("has A", "push")]).replace("mine", "my bet"), "bad-value", "my bet"),
        (bet_of([("has A", "push")]).replace("mine", "Main"), "duplicate-id", "Main"),
        (bet_of([("has A", "push", "As")]), "bad-example", "As"),
        (bet_of([("has A and dealer (has A)", "push", FLUSH)]), "bad-example", FLUSH),
        (bet_of([("has A", "push")] * 51), "too-large", "mine"),
        ("wagers:\n" + "".join(f"  b{n}: {{from: fortune}}\n" for n in range(21)), "too-large", "wagers"),
        ("wagers: {mian: {minimum: 5}}", "missing-key", "mian"),
        ("wagers: {bonus: {minimum: 1, maximum: 2}}", "missing-key", "bonus"),
        ("wagers: {fortune: none}", "unknown-wager", "fortune"),
        ("wagers: {fortune: {from: ez-pai-gow}}", "unknown-wager", "ez-pai-gow"),
        ("wagers: {fortune: {from: fortune, lines: {flsh: push}}}", "unknown-line", "flsh"),
        (
            "wagers: {tiger-nine: {from: commission-free, lines: {dealer's 9-high front: none}}}",
            "bad-edit",
            "lines",
        ),
        (
            f"wagers: {{fortune: {{from: fortune, fingerprint: 'sha256-v1:{'0' * 64}'}}}}",
            "pin-mismatch",
            None,
        ),
    ],
    ids=lambda value: str(value)[-45:],
)
def test_a_fault_is_located(child, body, code, underlined):
    ((found_code, _, text),) = marked(child(body))
    assert (found_code, text) == (code, underlined or text)


def test_a_straight_above_trips_underpays(child):
    path = child(bet_of([("best is straight", "2 to 1"), ("has three of a kind", "3 to 1")]))
    (problem,) = validate(path).problems
    assert (problem.code, problem.severity, problem.hands, problem.line) == (
        "underpaying-line",
        "warning",
        201_824,
        10,
    )
    assert line_of(path, problem.hand).line == "line 1"
    assert line_of("fortune", problem.hand, "fortune").line == "three of a kind"


def test_lines_that_never_pay(child):
    lines = [
        ("has joker", "1 to 1"),
        ("best is five aces", "2 to 1"),
        ("red cards = 7 and trips = 1", "1 to 1"),
    ]
    path = child(bet_of(lines))
    assert found(path) == [("hidden-line", 1128), ("hidden-line", 0)]
    assert line_of(path, validate(path).problems[0].hand).line == "line 1"


def test_two_hands_that_cannot_both_be_dealt(child):
    lines = [("has joker and dealer (has joker)", "push"), ("quads = 1 and dealer (quads = 1)", "1 to 1")]
    lines += [("quad rank = 2 and dealer (quad rank = 3)", "push")]
    never, hidden = validate(child(bet_of(lines))).problems
    assert (never.code, never.hands, hidden.code) == ("hidden-line", 0, "hidden-line")
    assert hidden.hand.count("2") == hidden.message.partition("the dealer's ")[2][:20].count("3") == 4


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (bet_of([("has joker", "7 to 1")]), "by 5.6604% at $1.00."),
        ("wagers: {progressive: {from: fortune, meters: {mega: 3000000}}}", "'seven-card straight flush'"),
        ("wagers: {fortune: {from: fortune, lines: {flush: {envy: 5}}}}", "with the envy of 5 other players"),
    ],
)
def test_a_bet_that_favours_the_player(child, body, words):
    (problem,) = validate(child(body)).problems
    assert problem.code == "player-advantage" and words in problem.message and problem.hand


def test_examples_that_fail(paigow, child, write):
    own = validate(child(bet_of([("has joker", "push", FLUSH)])))
    assert [(p.code, p.hand) for p in own.problems] == [("example-fails", FLUSH)] and not own.ok
    path = child(
        "wagers: {fortune: {from: fortune, lines: {royal match: {when: best is five aces}, five aces: none}}}"
    )
    assert [code for code, _ in found(path)] == ["inherited-example"]
    assert found(write("flat.yaml", paigow("show", path, "--flat").out)) == []


def test_too_many_kinds_of_hand_are_refused_and_never_approximated(paigow, child):
    path = child(bet_of([(f"has {rank} and dealer (has joker)", "push") for rank in "23456789"]))
    assert [code for code, _ in found(path)] == ["uncountable-bet"]
    assert paigow("odds", path, "--json").error[0] == "uncountable-bet"


def test_pay_tables_are_compared_by_what_they_pay(paigow, child):
    lines = [("best is flush", "4 to 1"), ("best is straight", "2 to 1")]
    old = child(bet_of(lines), name="old.yaml")
    reworded = child(bet_of([("best = straight", "3 for 1"), ("best in (flush)", "4:1")]), name="same.yaml")
    assert paigow("diff", old, reworded).status == 0
    new = child(bet_of([("has three of a kind and best is straight", "3 to 1"), *lines[1:]]))
    answer = paigow("diff", old, new, "--odds", "--json")
    ((change,), (price,)) = answer.json["side_bets"], answer.json["odds"]["side_bets"]
    assert (answer.status, answer.json["same_settings"], change["differing"]) == (
        1,
        False,
        6_172_088 + 201_824,
    )
    for group in change["groups"]:
        assert [line_of(path, group["example"]).line for path in (old, new)] == [
            group["a_line"],
            group["b_line"],
        ]
    assert price["points"] == pytest.approx(100 * (5 * 6_172_088 - 201_824) / comb(53, 7))


def test_a_new_house_way_changes_a_bet_on_the_dealers_front(child):
    (change,) = diff(
        "commission-free", child("house_way: {from: stones}", parent="commission-free")
    ).side_bets
    assert change.id == "tiger-nine" and all(group.dealer_example for group in change.groups)


def test_tables_that_cannot_be_compared_are_not_called_the_same(paigow, child):
    old, new = (
        child(bet_of([(w, "push")]), name=f"{n}.yaml")
        for n, w in enumerate(("red cards = 7", "dealer (has A)"))
    )
    answer = paigow("diff", old, new)
    assert answer.status == 1 and "can't be compared exactly" in answer.out


def test_a_bet_on_a_way_with_gaps_is_not_called_proved(child):
    path = child("house_way: {remove: [no-pair]}", parent="commission-free")
    assert {"uncovered-hands", "uncountable-bet"} <= {code for code, _ in found(path)}


def test_the_manual_and_the_change_report_hold_the_pays_as_text(paigow, child, tmp_path):
    path = child(
        ANY_SPLIT + bet_of([("has joker", "$375")], title=f"'{MARKUP}'").replace("line 1", f"'{MARKUP}'")
    )
    paigow("show", path, "--no-odds", "--html", tmp_path / "manual.html")
    other = child(ANY_SPLIT + bet_of([("has A", "push")]), name="other.yaml")
    paigow("diff", path, other, "--html", tmp_path / "diff.html")
    for name in ("manual.html", "diff.html"):
        page = (tmp_path / name).read_text()
        assert "$375.00" in page and "&lt;script&gt;" in page and "<script" not in page
    shown = paigow("show", "face-up").out
    assert all(part in shown for part in ("8000 to 1", "$5,000.00", "sets first", "main bet pushes"))
