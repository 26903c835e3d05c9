import pytest
from support import marked, problems_of, rule

from paigow_rules import load
from paigow_rules.dsl.syntax import build_parser

TWO_PAIR, FULL_HOUSE, WHEEL = "Kh Kd 4c 4s Jk 9c 7d", "9h 9d 9c 4s 4d Kc 2d", "Ac 2d 3h 4s 5c 9d Jh"


def test_the_grammar_has_no_conflicts():
    assert build_parser(strict=True).parse("a order").data == "bare"


@pytest.mark.parametrize(
    ("when", "hand", "holds"),
    [
        ("pairs = 2 and singles = 3 and has joker", TWO_PAIR, True),
        ("high pair = K and second pair = 4 and low pair = 4", TWO_PAIR, True),
        ("top single = A and second single = 9 and third single = low single", TWO_PAIR, True),
        ("count of A = 1 and count of kings = 2", TWO_PAIR, True),
        ("HIGH  PAIR ≥ Queen AND low pair in (2, 4..6)", TWO_PAIR, True),
        ("high pair is one of (Q, K) and low pair not in 5..10", TWO_PAIR, True),
        ("pairs = 1 and trips = 1 and high trips = low trips", FULL_HOUSE, True),
        ("pairs >= 2", FULL_HOUSE, False),
        ("quints = 1 and quads = 0 and trips = 0", "Ac Ad Ah As Jk 2c 7d", True),
        ("quad rank < A", TWO_PAIR, False),
        ("quad rank != A", TWO_PAIR, False),
        ("quad rank not in 2..6", TWO_PAIR, False),
        ("not quad rank = A", TWO_PAIR, True),
        ("can play (front <= pair of quad rank)", TWO_PAIR, False),
        ("pairs = 2 or pairs = 0 and quads = 1", TWO_PAIR, True),
        ("(pairs = 2 or pairs = 0) and quads = 1", TWO_PAIR, False),
        ("can play (front is pair of K)", TWO_PAIR, False),
        ("can play (front is 4-4 and joker in back)", TWO_PAIR, True),
        ("can play (back is two pair and front is one pair)", TWO_PAIR, False),
        (
            "can play (back >= two pair and front >= A high and front < A-T and joker not in back)",
            TWO_PAIR,
            True,
        ),
        ("can play (back > two pair)", TWO_PAIR, False),
        (
            "can play (back in straight..flush and back top = 5 and front top = J and front bottom = 9)",
            WHEEL,
            True,
        ),
        ("can play (back is straight and back top = A)", WHEEL, False),
        ("can play (joker in front or joker in back)", WHEEL, False),
        ("can play (back is not one of (straight, high card))", WHEEL, False),
    ],
)
def test_what_conditions_mean(child, when, hand, holds):
    assert load(child(rule(when))).set_hand(hand).rule == ("first" if holds else "rest")


@pytest.mark.parametrize(
    ("when", "code", "underlined", "words"),
    [
        ("pears = 2", "unknown-name", "pears", "Did you mean 'pairs'?"),
        ("can play (rnu)", "unknown-name", "rnu", "Did you mean 'run'?"),
        ("high pair in 7-T", "unknown-name", "7-T", "7..T"),
        ("can play (pair)", "unknown-name", "pair", "back is one pair"),
        ("can play (back is flash)", "unknown-category", "flash", "Did you mean 'flush'?"),
        ("high pair = pairs", "dsl-type", "pairs", "is a count"),
        ("pairs = K", "dsl-type", "K", "not 'K'"),
        ("high pair = 1", "dsl-type", "1", "A rank"),
        ("high pair in T..7", "dsl-type", "T..7", "low to high"),
        ("2 = 2", "dsl-type", "2", "about the hand"),
        ("pairs", "dsl-type", "pairs", "compare it"),
        ("can play (front = K high)", "dsl-type", "K high", "K-2"),
        ("can play (joker in hand)", "dsl-type", "hand", "joker in back"),
        ("front >= A-J", "split-in-when", "front >= A-J", "can play"),
        ("pairs = 1 and run", "split-in-when", "run", "The term 'run'"),
        ("back top = A", "split-in-when", "back top = A", "can play"),
        ("can play run", "dsl-syntax", "can play run", "needs brackets"),
        ("pairs = 2 and", "dsl-syntax", "d", "stops short"),
        ("(pairs = 2", "dsl-syntax", "2", "')'"),
        ("pairs = = 2", "dsl-syntax", "=", "a name or a value"),
        ("pairs = 2 && has joker", "dsl-syntax", "&", "Write 'and'"),
        ("(" * 51 + "any" + ")" * 51, "too-deep", "any", "50"),
        ("(" * 9000 + "any" + ")" * 9000, "too-deep", "(", "50"),
    ],
    ids=lambda value: value[:30],
)
def test_a_faulty_condition(child, when, code, underlined, words):
    path = child(rule(when))
    assert marked(path) == [(code, 7, underlined)]
    assert words in problems_of(path)[0].message


@pytest.mark.parametrize(
    ("written", "line"),
    [
        ('"pairs = 2 and\\u0020\\tpears = 1"', 7),
        ("'can play (back is \"two pair\") and pears = 1'", 7),
        ("“pairs = 2 and pears = 1”", 7),
        ("pairs = 2\n      and pears = 1", 8),
        (">- # a note\n      pairs = 2\n\n      and pears = 1", 10),
        ("|\n      pairs = 2 and\n        pears = 1", 9),
    ],
)
def test_a_fault_is_located_inside_quoted_and_folded_text(child, written, line):
    assert marked(child(rule(written))) == [("unknown-name", line, "pears")]


def test_every_fault_is_reported_in_one_run(child):
    path = child(
        rule("pears = 1 or pairs = K", "back is flash") + "copies: me\nwagers: {main: {minimum: 400}}"
    )
    assert [code for code, *_ in marked(path)] == [
        *("unknown-name", "dsl-type", "unknown-category", "bad-value", "bad-limits")
    ]


def test_a_term_that_uses_itself(child):
    path = child("terms:\n  one: two\n  two: pairs = 1 or one")
    assert marked(path) == [("term-cycle", 7, "one")]
    assert "one -> two -> one" in problems_of(path)[0].message


def test_terms_nest_fifty_deep_and_cost_no_more_than_their_text(child):
    def tower(height):
        terms = "".join(f"  t{n}: t{n - 1} and t{n - 1} or t{n - 1}\n" for n in range(2, height + 1))
        return child(f"terms:\n  t1: pairs = 2\n{terms}" + rule(f"t{height}"))

    assert load(tower(50)).explain(TWO_PAIR).rule == "first"
    assert load(tower(50)).explain(WHEEL).earlier[0].failed == "t50"
    assert [code for code, *_ in marked(tower(51))] == ["too-deep"]


def test_a_term_shadows_a_built_in_phrase(child):
    ruleset = load(child("terms: {has joker: trips = 1, pairs: pairs = 1}\n" + rule("has joker and pairs")))
    assert (ruleset.set_hand(FULL_HOUSE).rule, ruleset.set_hand(TWO_PAIR).rule) == ("first", "rest")


def test_a_long_chain_of_or(child):
    when = " or ".join(["quads = 1"] * 3000 + ["pairs = 2"])
    assert load(child(rule(when))).set_hand(TWO_PAIR).rule == "first"


@pytest.mark.parametrize(
    ("pattern", "code"),
    [
        ("groups 3-3", "dsl-type"),
        ("sequence A-K-Q-J-9", "dsl-type"),
        ("suted", "unknown-name"),
        ("a = b", "dsl-type"),
    ],
)
def test_a_faulty_pattern(child, pattern, code):
    body = f"ranking: [{{name: all, is: {pattern}}}]\njoker: {{completes: []}}\n"
    assert (code, 5, pattern) in marked(child(body))
