"""Proposals that a dealer can learn: a two-pair chart, and rules of at most two conditions."""

from dataclasses import replace
from functools import cache
from itertools import combinations, pairwise

import numpy as np
import pytest
from support import FULLY_WILD, shipped_text
from test_improve import any_gain_counts, counted_edge, on_a_small_deck  # noqa: F401

from paigow_rules import diff, load, validate
from paigow_rules.dsl import tree
from paigow_rules.dsl.forms import conjuncts
from paigow_rules.editing.outline import outline_of
from paigow_rules.editing.renewing import take_suggestion
from paigow_rules.improving.chart import MOST_ROWS, _best_cuts, _Rows
from paigow_rules.improving.improvement import Aim, improve
from paigow_rules.library.improving import save_proposal
from paigow_rules.reports import pages
from paigow_rules.reports.builders.proposal import proposal_report
from paigow_rules.ruleset.lookup import RulesetText
from paigow_rules.ruleset.versions import load_ruleset
from paigow_rules.wording.rules import words_of_rule
from paigow_rules.wording.writer import write_way


@cache
def simply(name, side="house"):
    aim = Aim(side, simple=True)
    return improve(load_ruleset(name), aim)


def limits_of(clause):
    """Its conditions, but for those that give the kind of hand."""
    parts = conjuncts(clause.when)
    return [part for part in parts if not isinstance(getattr(part, "left", None), tree.GroupCount)]


@pytest.mark.parametrize(("name", "side"), [("flamingo", "house"), ("foxwoods", "player")])
def test_a_chart_and_a_few_short_rules(tmp_path, name, side):
    result, proposal = simply(name, side)
    assert save_proposal(proposal, tmp_path / "new.yaml") == ([], ())
    old, new = proposal.old.game, load_ruleset(tmp_path / "new.yaml").game
    assert result.new_house_edge == counted_edge(*((new, old) if side == "house" else (old, new)))
    assert 0 < result.share == result.shares.simple <= 1
    (chart,) = (entry for entry in proposal.entries if "play" not in entry)
    assert len(chart["table"]["rows"]) <= MOST_ROWS and len(result.changes) <= 5
    for change, clause in zip(result.changes, new.way.clauses, strict=False):
        assert change.rule == clause.id and change.points > 0 and len(limits_of(clause)) <= 2
        assert change.text == clause.text == words_of_rule(new, clause) and "can't" not in change.text


@pytest.mark.whole_deck
def test_each_search_knows_the_share_of_the_other():
    (simple, proposal), (full, _) = simply("flamingo"), on_a_small_deck("flamingo")
    assert simple.shares == full.shares and full.share == full.shares.full != simple.share
    page = pages.page(proposal_report(proposal.old, simple, proposal))
    assert f"closes {float(simple.share):.0%} of the gap. The full" in page
    assert f"conditions, closes {float(full.share):.0%}." in page
    assert page.count("Splitting two pair puts") == page.count("not split, all four") == 1


def test_the_changes_can_be_taken_into_a_draft_in_any_order(write):
    (result, proposal), text = simply("flamingo"), shipped_text("flamingo")
    source, ids = RulesetText("ours.yaml", text.encode()), [change.rule for change in result.changes]
    for at, entry in reversed(list(enumerate(proposal.entries))):
        source = replace(source, data=take_suggestion(outline_of(source), entry, ids[:at]).encode())
    taken = write("ours.yaml", source.data.decode())
    assert "two-pair" not in [clause.id for clause in load_ruleset(taken).game.way.clauses]
    assert validate(taken, strict=True).ok
    save_proposal(proposal, taken.with_name("proposed.yaml"))
    assert diff(taken, taken.with_name("proposed.yaml")).differing == 0


def test_a_fully_wild_joker_gets_no_beaten_split(child, tmp_path):
    result, proposal = on_a_small_deck(child(FULLY_WILD), simple=True)
    problems = save_proposal(proposal, tmp_path / "new.yaml")[1]
    assert result.changes and not [problem for problem in problems if "'change-" in str(problem.message)]


def test_the_bands_are_the_best_of_all_cuts():
    gains = np.random.default_rng(20).normal(size=(9, 9))
    found = _best_cuts(range(8), lambda band: [_Rows(gains[band.start, band.stop], (band,))])
    best = [
        max(sum(gains[band] for band in pairwise([0, *cuts, 8])) for cuts in combinations(range(1, 8), size))
        for size in range(MOST_ROWS)
    ]
    assert [rows.gain for rows in found] == pytest.approx(best)


@pytest.mark.whole_deck
def test_foxwoods_on_the_whole_deck(paigow, tmp_path):
    out = tmp_path / "better.yaml"
    answer = paigow("improve", "foxwoods", "--simple", "--out", out, "--json").json
    assert [round(answer["shares"][search], 2) for search in ("simple", "full")] == [0.61, 0.81]
    assert [change["play"] is None for change in answer["changes"]] == [True, False, False, False, False]
    assert validate(out, strict=True).ok and answer["share"] == answer["shares"]["simple"]
    assert float(load(out).odds(player="foxwoods").house_edge) == answer["new_house_edge"]
    assert len(str(write_way(load_ruleset(out).game)).splitlines()) <= 40
