"""Edits that are made through the two-pair and quads charts."""

from dataclasses import replace

import numpy as np
import pytest
from support import HEAD, shipped_text

from paigow_rules import PaigowError
from paigow_rules.cards import parse_hand
from paigow_rules.editing.charting import set_cells
from paigow_rules.editing.outline import outline_of
from paigow_rules.library.validation import proof_of
from paigow_rules.proof.chart import quads_chart, two_pair_chart
from paigow_rules.ruleset.loading import load_one
from paigow_rules.ruleset.lookup import RulesetText

PLAIN = f"""{HEAD}extends: trump-plaza
house_way:
  remove: [two-pair]
  insert:
    - {{id: with-run, before: run, when: pairs = 2 and can play (run), play: run}}
    - {{id: low, before: run, text: Low., when: pairs = 2 and high pair <= 6, play: keep}}
    - {{id: ace, before: run, when: pairs = 2 and top single = A, play: keep}}
    - {{id: rest, before: run, text: Rest., when: pairs = 2, play: split}}
"""
ODD = f"""{HEAD}extends: trump-plaza
house_way:
  replace: [{{id: two-pair, when: pairs = 2, play: back >= two pair}}]
"""
FOLLOWED = f"""{HEAD}extends: trump-plaza
house_way:
  replace: [{{id: quads, when: quads = 1, play: as two-pair}}]
"""
PAIRS = [("9", "3"), ("9", "4"), ("5", "2"), ("Q", "J")]
QUADS = [("8", "none"), ("3", "none")]


def edit(text, *change):
    source = RulesetText(name="ours.yaml", data=text.encode())
    changed = replace(source, data=set_cells(outline_of(source), *change).encode())
    return load_one(source), load_one(changed), outline_of(changed).values["house_way"]


def shown(game):
    pairs = {(c.high, c.low): c.lone or c.play for row in two_pair_chart(game) for c in row}
    return pairs | {(c.rank, c.spare): c.least or c.play for row in quads_chart(game) for c in row}


def faults(ruleset):
    return {(problem.code, problem.rule) for problem in proof_of(ruleset, ())}


@pytest.mark.parametrize(
    ("way", "chart", "cells", "need", "added"),
    [
        ("trump-plaza", "two-pair", PAIRS, "split", 0),
        ("mgm-grand", "two-pair", PAIRS, "K", 0),
        ("stones", "two-pair", PAIRS, "keep", 0),
        ("golden-nugget", "two-pair", PAIRS[:3], "A-J", 0),
        ("santa-ana-star", "quads", QUADS, "Q", 0),
        ("flamingo", "quads", [("Q", "pair"), ("K", "pair")], "7-7", 0),
        ("ballys", "quads", [("A", "none"), ("Q", "none")], "K", -2),
        pytest.param(PLAIN, "two-pair", PAIRS, "K", -2, id="plain rules"),
        pytest.param(ODD, "two-pair", PAIRS, "A", 1, id="one play for runs too"),
        pytest.param(FOLLOWED, "two-pair", PAIRS, "keep", 1, id="quads as two pair"),
    ],
)
def test_the_chosen_cells_change_and_no_others(way, chart, cells, need, added):
    old, new, rules = edit(way if "\n" in way else shipped_text(way), chart, cells, need)
    assert shown(new.game) == shown(old.game) | dict.fromkeys(cells, need) != shown(old.game)
    assert len(rules) == len(old.game.way.clauses) + added
    # To keep a hand together that has a run can be a poor play, and the proof rightly warns of that.
    assert {code for code, _ in faults(new) - faults(old)} <= {"beaten-split"}
    before, after = old.game.by_class, new.game.by_class
    changed = np.unique(before.rule[(before.front != after.front) | (before.back != after.back)])
    assert not any("run" in old.game.way.rules[at].id for at in changed)


def test_a_run_follows_the_chart_only_where_it_did():
    for way, front in (("trump-plaza", "2-2"), ("mgm-grand", "5-2")):
        _, new, _ = edit(shipped_text(way), "two-pair", [("5", "2")], "split")
        hand = parse_hand("5h 5c 2h 2c Kh 9h 7h")
        assert new.game.named(new.game.set_hand(hand)).front_ranks == front


def test_plain_rules_become_one_grid_with_their_wording():
    _, _, rules = edit(PLAIN, "two-pair", [("3", "2")], "split")
    rule = next(rule for rule in rules if rule["id"] == "two-pair")
    assert rule["text"] == "Low. Rest."
    assert rule["table"] == {
        "columns": ["top single = A", "otherwise"],
        "rows": {
            "high pair = 3": ["split", "split"],
            "high pair in 4..6": ["keep", "keep"],
            "high pair in 7..A": ["keep", "split"],
        },
    }


@pytest.mark.parametrize(("cell", "need"), [(("3", "9"), "K"), (("x", "2"), "K"), (("9", "3"), "J-A")])
def test_an_unknown_cell_or_need_is_refused(cell, need):
    with pytest.raises(PaigowError, match=r"no cell|not a front"):
        edit(shipped_text("foxwoods"), "two-pair", [cell], need)
