"""Examples, approvals, and the proof over all hands. Counts here are worked out by hand."""

from math import comb

import pytest
from support import ALL_HANDS, COUNTS, ROOT, SHIPPED, edited, rule, shipped

from paigow_rules import PaigowError, load, validate


def only(path, code):
    (problem,) = [problem for problem in validate(path).problems if problem.code == code]
    return problem


@pytest.mark.whole_deck
def test_all_shipped_rulesets_are_clean(paigow):
    answer = paigow("validate", *SHIPPED, "--strict", "--json")
    assert (answer.status, answer.json["ok"], answer.json["problems"]) == (0, True, [])
    assert [entry["id"] for entry in answer.json["rulesets"]] == SHIPPED
    for entry in answer.json["rulesets"]:
        assert sum(share["hands"] for share in entry["rules"]) == entry["hands"] == ALL_HANDS
        assert entry["categories"] == COUNTS["best_five_of_seven"]


@pytest.mark.whole_deck
def test_a_folder_of_unrelated_rulesets():
    result = validate(ROOT / "rulesets")
    assert (result.problems, [entry.id for entry in result.rulesets]) == ((), sorted(SHIPPED))


def test_each_rules_share_is_printed(paigow):
    lines = [line.split() for line in paigow("validate", "foxwoods").out.splitlines()]
    assert ["five-aces", f"{comb(48, 2) - comb(4, 2):,}", "0.0007%"] in lines


def test_a_gap_of_sixteen_hands(paigow, write):
    path = write(
        "a.yaml", edited("online-variant", "when: quints = 1\n", "when: quints = 1 and not top single = 3\n")
    )
    gap = only(path, "uncovered-hands")
    assert (gap.severity, gap.hands) == ("error", 4 * 4)
    assert sorted(card[0] for card in gap.hand.split()) == list("23AAAAJ")
    assert paigow("set", path, gap.hand, "--json").error[0] == "uncovered-hands"
    for command in (
        ("validate", path),
        ("diff", path, "foxwoods"),
        ("odds", path),
        ("advise", path, gap.hand),
    ):
        assert paigow(*command).status == (1 if command[0] == "validate" else 2)


def test_an_impossible_play(write):
    path = write(
        "a.yaml", edited("online-variant", "quints = 1 and high pair = K", "quints = 1 and count of K >= 1")
    )
    problem = only(path, "impossible-play")
    assert (problem.rule, problem.hands, problem.excerpt) == (
        "five-aces-kings",
        4 * 44,
        "  - id: five-aces-kings",
    )
    with pytest.raises(PaigowError, match="five-aces-kings"):
        load(path).set_hand(problem.hand)


def test_a_hidden_rule_names_the_rules_that_hide_it(child):
    path = child("house_way: {insert: [{id: late, after: no-pair, when: quints = 1, play: any}]}")
    problem = only(path, "hidden-rule")
    assert (problem.severity, problem.hands) == ("warning", comb(48, 2))
    assert "hidden by 'five-aces-kings' and 'five-aces'" in problem.message
    assert load(path).set_hand(problem.hand).rule.startswith("five-aces")


def test_a_rule_that_no_hand_fits(child):
    assert "no hand fits" in only(child(rule("quads = 2")), "hidden-rule").message


def test_a_beaten_split(child):
    path = child(
        "house_way: {insert: [{id: poor, before: five-aces-kings, when: quints = 1 and high pair = 2,"
        " play: front is A-2}]}"
    )
    problem = only(path, "beaten-split")
    assert (problem.rule, problem.hands, problem.severity) == ("poor", 6, "warning")


def test_warnings_count_only_when_strict(paigow, child):
    path = child("house_way: {replace: [{id: no-pair, when: any, play: any}]}")
    problem = only(path, "no-example")
    assert (paigow("validate", path).status, paigow("validate", path, "--strict").status) == (0, 1)
    suggestion = problem.message.remedy.option
    assert (
        validate(
            child(f"house_way: {{replace: [{{id: no-pair, when: any, play: any, {suggestion}}}]}}")
        ).problems
        == ()
    )


def test_a_category_that_names_no_hand(write):
    text = edited("atlantic-city", "is: suited and sequence A-K-Q-J-T", "is: suited and sequence")
    assert "'straight flush'" in only(write("a.yaml", text), "unused-category").message


@pytest.mark.parametrize(
    ("example", "fault"),
    [
        ("{hand: Ah Kc Js Td 9h 8c 3s, front: K T}", "not K-10 in front"),
        ("{hand: Ah Kc Js Td 9h 8c 3s, front: Kc Td}", "not Kc Td"),
        ("{hand: Ah Kc Js Td 9h 8c 3s, front: KJ, back: flush}", "not flush"),
        ("{hand: Ah Ac Js Td 9h 8c 3s, front: J T}", "rule 'one-pair' decides it"),
    ],
)
def test_an_example_that_does_not_hold(write, example, fault):
    path = write(
        "a.yaml",
        edited("online-variant", "{hand: Ah Kc Js Td 9h 8c 3s, front: K J, back: high card}", example),
    )
    problem = only(path, "example-fails")
    assert fault in problem.message and example in problem.excerpt and not validate(path).ok


def test_an_inherited_example_is_skipped_where_a_childs_rule_decides(child):
    own = "{id: mine, before: run, when: can play (run) and pairs = 1, play: run, examples: [%s]}"
    assert (
        validate(
            child(f"house_way: {{insert: [{own % '{hand: 3h 3c Qd 9d 7d 6d 5d, front: 3 3}'}]}}")
        ).problems
        == ()
    )


def test_an_inherited_example_that_a_childs_term_breaks_is_a_warning(child):
    result = validate(child("terms: {keep: front is pair of low pair}"))
    assert result.ok and {problem.code for problem in result.problems} == {"inherited-example"}


def test_an_approval_covers_only_the_rules_approved(paigow, child):
    approval = "approval:\n  authority: Gaming Board\n  reference: GB-7\n  date: 2026-02-03\n"
    approval += f"  fingerprint: {shipped('atlantic-city').fingerprint}\n"
    assert validate(child(approval + "title: Reworded")).problems == ()
    assert "Gaming Board, GB-7, 2026-02-03" in paigow("show", child(approval)).out
    changed = child(approval + "copies: player")
    assert (only(changed, "approval-mismatch").line, validate(changed).ok) == (9, False)
    assert "have changed since this approval" in paigow("show", changed).out
