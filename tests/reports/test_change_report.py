"""The change report, as a reader sees it."""

import re
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from functools import partial

import pytest
from papers import ONE_CELL, english_in
from random_ways import random_way_text
from small_decks import small_deck
from support import HEAD, MARKUP, edited, shipped_text

from paigow_rules import diff
from paigow_rules.counting.prices.changes import Price
from paigow_rules.counting.splits.split_values import Matchup
from paigow_rules.improving.improvement import Aim, improve
from paigow_rules.language import ENGLISH, LANGUAGES
from paigow_rules.library.changes import find_change
from paigow_rules.reports import pages
from paigow_rules.reports.builders.change import change_report
from paigow_rules.reports.builders.names import distinct_names
from paigow_rules.ruleset.versions import load_ruleset
from paigow_rules.ruleset.writer import flat_yaml

CODE = re.compile(r"high pair|top single|pairs = |wagers\.|can play \(|groups of")


def test_the_change_report(page, write):
    old = write("old.yaml", f"{HEAD}title: '{MARKUP}'\nextends: trump-plaza")
    new = write("new.yaml", f"{HEAD}title: '{MARKUP}'\nextends: foxwoods\nwagers: {{main: {{maximum: 900}}}}")
    shown = page("diff", old, new)
    assert f"Before: {MARKUP} 1.0.0 (old.yaml)" in shown and "$900" in shown and "Approved by" in shown
    assert not CODE.search(shown) and "wagers.main.maximum" in page("diff", old, new, "--code")


def test_the_reports_examples_vary_and_really_differ():
    change = find_change(load_ruleset("atlantic-city"), load_ruleset("online-variant"))
    pairs = [pair for group in change.examples for pair in group]
    for group, examples in zip(change.diff.groups, change.examples, strict=True):
        assert {(old.rule, new.rule) for old, new in examples} == {(group.a_rule, group.b_rule)}
    assert all(set(old.front) != set(new.front) for old, new in pairs)
    assert sum(any(card[0] == "2" for card in old.front + old.back) for old, _ in pairs) < len(pairs) * 0.7


def test_diff_with_three_rulesets(paigow):
    assert "paigow compare" in paigow("diff", "foxwoods", "stones", "ballys", "--json").error[1]


def edits_of(paigow, old, new):
    answer = paigow("diff", old, new, "--json").json
    assert sorted(at for edit in answer["edits"] for at in edit["groups"]) == list(
        range(len(answer["groups"]))
    )
    return [(edit["number"], edit["kind"], edit["rule"], *edit["parts"]) for edit in answer["edits"]]


def test_one_cell(paigow, page, write):
    new = write("new.yaml", edited("trump-plaza", *ONE_CELL))
    (edit,) = paigow("diff", "trump-plaza", new, "--json").json["edits"]
    assert (edit["rule"], edit["cells"], edit["keeps_old_text"]) == ("two-pair", [[3, 2]], True)
    shown = page("diff", "trump-plaza", new)
    before, _, after = shown.partition("Before, the manual said of these hands")[2].partition(
        "After, it says"
    )
    assert "Change 1: rule two-pair is changed" in shown and "Row 3, column 2" in shown
    assert "With a lone king but no lone ace. Split. Keep both in back." in shown
    case = "Two pair, the higher 8s to 10s, the lower 7s or better"
    assert before.strip() == f"{case}: split, unless an ace can go in front."
    assert after.startswith(
        " Two pair, the higher 10s or lower: split, unless a king or better can go in front."
    )
    for report in (shown, paigow("diff", "trump-plaza", new).out):
        assert "was not changed with it" in report and "two medium pairs" not in report
        assert "two-pair (row 3, column 2)" in report and "[3,2]" not in report


def test_only_a_word_whose_meaning_changed_is_defined_twice(page, write):
    renamed = shipped_text("online-variant").replace("royal flush", "royal")
    shown = page("diff", write("old.yaml", renamed), "foxwoods")
    assert shown.count("A lone card is unpaired.") == shown.count("Before the change, that read") == 1
    assert "that read: “A run is a straight, flush, straight flush or royal.”" in shown


def test_a_text_that_was_rewritten_with_its_rule_is_quoted(page, write):
    text = edited("trump-plaza", *ONE_CELL).replace("high, and two medium pairs, behind", "high behind")
    shown = page("diff", "trump-plaza", write("new.yaml", text))
    way, _, wording = shown.partition("Changes to the casino's own wording")
    assert "was not changed with it" not in shown
    assert "two medium pairs" in wording and "medium" not in way


SMALL = "{id: small, before: five-aces, when: trips = 2, play: front is pair of low trips}"
LARGE = "{id: large, before: one-pair, when: pairs = 1, play: any}"
NARROWER = "{id: three-aces, when: high trips = A and has joker, play: back is one pair}"
WIDER = "{id: three-aces, when: high trips >= K, play: back is one pair}"


@pytest.mark.parametrize(
    ("way", "edits"),
    [
        (
            f"remove: [five-aces-kings], insert: [{LARGE}, {SMALL}]",
            [(1, "added", "small"), (2, "added", "large"), (3, "removed", "five-aces-kings")],
        ),
        (f"replace: [{NARROWER}]", [(1, "changed", "three-aces", "when")]),
        (f"replace: [{WIDER}]", [(1, "changed", "three-aces", "when")]),
        (
            "replace: [{id: one-pair, when: pairs = 1, play: back is one pair, prefer: back}]",
            [(1, "changed", "one-pair", "prefer")],
        ),
        (
            "remove: [run], insert: [{id: early, before: three-pair, when: can play (run), play: run}]",
            [(1, "moved", "early")],
        ),
        ("insert: [{id: idle, after: no-pair, when: any, play: any}]", [(None, "added", "idle")]),
    ],
    ids=["order", "narrower", "wider", "prefer", "moved", "idle"],
)
def test_edits_are_numbered_in_the_order_of_the_new_rules(paigow, page, child, way, edits):
    new = child(f"house_way: {{{way}}}", "trump-plaza")
    assert edits_of(paigow, "trump-plaza", new) == edits
    shown = page("diff", "trump-plaza", new)
    for number, kind, rule, *_ in edits:
        assert (f"Change {number}: rule {rule} is {kind}" if number else f"Rule {rule} is {kind}.") in shown


@pytest.mark.whole_deck
def test_a_proposals_changes_keep_their_numbers(monkeypatch):
    monkeypatch.setattr("paigow_rules.improving.search.NEXT_TO_NOTHING", 1e-12)
    small = partial(Matchup, deck=small_deck("279JQA").classes)
    monkeypatch.setattr("paigow_rules.improving.improvement.Matchup", small)
    result, proposal = improve(load_ruleset("foxwoods"), Aim(changes=3))
    edits = find_change(proposal.old, proposal.ruleset).diff.edits
    numbered = [(edit.number, edit.rule) for edit in edits if edit.number]
    assert len(numbered) == 3 and numbered == list(enumerate((new.rule for new in result.changes), 1))


def test_hands_that_only_a_new_ranking_moves(paigow, child):
    new = child("joker: {completes: [flush]}", "trump-plaza")
    assert edits_of(paigow, "trump-plaza", new) == [(1, "unedited", None)]


@pytest.mark.parametrize("seed", [1, 2])
def test_every_group_of_a_random_edit_has_a_cause(paigow, write, seed):
    text = random_way_text(seed)
    edits = edits_of(paigow, re.search(r"^id: (.*)", text, re.MULTILINE)[1], write("new.yaml", text))
    assert {rule for _, kind, rule, *_ in edits if kind == "added"} == set(re.findall(r"new-\d+", text))
    assert {(kind, *parts) for _, kind, _, *parts in edits} <= {("added",), ("changed", "cells")}


def test_the_prices_of_the_edits_are_those_of_their_groups():
    change = find_change(load_ruleset("trump-plaza"), load_ruleset("foxwoods"))
    groups = [
        replace(group, points=Fraction(1), per_million=Decimal(10**at))
        for at, group in enumerate(change.diff.groups)
    ]
    priced = replace(change.diff, groups=groups, settings_price=Price(Fraction(), Decimal()))
    shown = pages.page(change_report(replace(change, diff=priced), for_a_page=True))
    assert [(edit.rule, edit.groups) for edit in change.diff.edits][:2] == [
        ("quads", (3,)),
        ("two-pair", (0, 1)),
    ]
    assert "3,602,880 hands, 1 in 43; +$11.00 for the house" in shown and 'class="bar"' not in shown


def test_changes_of_wording_leave_the_status_alone(paigow, page, write):
    old = flat_yaml(load_ruleset("fortune"))
    new = old
    for before, after in [
        ("title: Fortune Pai Gow Poker", f"title: '{MARKUP}'"),
        ("A foul loses the main bet only.", "Ask the pit."),
        ("Commission is exact to the cent.", "To the cent."),
        ("name: flush\n        when", "name: five suited\n        when"),
        ("id: three-pair", "id: six-paired"),
        ("With three pair, put the highest in front.", "Highest pair up."),
        ("With two sets of trips, put", "With two sets   of trips, put"),
    ]:
        assert before in new
        new = new.replace(before, after, 1)
    files = write("old.yaml", old), write("new.yaml", new)
    answer = paigow("diff", *files, "--strict", "--json")
    assert (answer.status, answer.json["same_way"], answer.json["same_settings"]) == (0, True, True)
    assert answer.json["edits"] == [] and answer.json["wording"] == list(map(vars, diff(*files).wording))
    assert [(found["kind"], found["of"], found["b"][-13:]) for found in answer.json["wording"]] == [
        ("title", None, MARKUP[-13:]),
        ("note", None, " Ask the pit."),
        ("assumed", "commission", "To the cent."),
        ("line", "fortune", "five suited"),
        ("rule-id", "six-paired", "six-paired"),
        ("text", "six-paired", "hest pair up."),
    ]
    assert f"Title “Fortune Pai Gow Poker” “{MARKUP}”" in page("diff", *files)


def test_the_two_are_never_called_alike(write):
    def names(*files):
        rulesets = [load_ruleset(write(file, f"{head}extends: foxwoods")) for file, head in files]
        return distinct_names(*rulesets, ENGLISH)

    same, other = f"{HEAD}title: Bay\n", f"{HEAD.replace('child', 'twin')}title: 'BAY '\n"
    assert names(("a.yaml", same), ("b.yaml", other)) == ("Bay 1.0.0 (child)", "BAY 1.0.0 (twin)")
    assert names(("a.yaml", same), ("b.yaml", same)) == ("Bay 1.0.0 (a.yaml)", "Bay 1.0.0 (b.yaml)")
    assert names(("x/a.yaml", same), ("y/a.yaml", same)) == ("Bay 1.0.0 (before)", "Bay 1.0.0 (after)")


@pytest.mark.parametrize("code", ["zh", "vi"])
def test_a_translation_has_no_english_but_the_casinos_own(page, paigow, child, code):
    wagers = "wagers: {main: {maximum: 900}, fortune: {cap: 2000, lines: {flush: 5 to 1}}}"
    approval = (
        f"approval: {{authority: DGE, reference: R1, date: 2026-01-05, fingerprint: 'sha256-v1:{'0' * 64}'}}"
    )
    new = child(f"house_way: {{from: trump-plaza}}\neffective: 2027-01-01\n{wagers}\n{approval}", "fortune")
    shown = page("diff", "fortune", new, "--language", code)
    assert LANGUAGES[code].say("common.model-made") in shown and "DGE" in shown
    assert english_in(shown, load_ruleset("fortune"), load_ruleset(new)) == set()
    assert LANGUAGES[code].say("change.way") in paigow("diff", "fortune", new, "--language", code).out
