"""Proposals, and the prices of groups and of whole rulesets."""

from decimal import Decimal
from functools import partial

import numpy as np
import pytest
from small_decks import small_deck
from support import ANY_SPLIT, FULLY_WILD, GAMES, HEAD, MARKUP, shipped, shipped_text

from paigow_rules import diff, load, validate
from paigow_rules.counting.odds import by_outcome
from paigow_rules.counting.pairs.deals import by_house_way, count_deals
from paigow_rules.counting.splits.split_values import Matchup
from paigow_rules.engine.classes import ALL_DEALS
from paigow_rules.improving.improvement import Aim, improve
from paigow_rules.improving.ranges import RangeSearch
from paigow_rules.library.improving import save_proposal
from paigow_rules.reports import pages
from paigow_rules.reports.builders.proposal import proposal_report
from paigow_rules.ruleset.versions import load_ruleset

DECK = "279JQA"


def on_a_small_deck(ruleset, **aim):
    return improve(load_ruleset(ruleset), Aim(**aim))


def counted_edge(dealer, player):
    """By the other kernel, which knows nothing of single splits."""
    table = count_deals(by_house_way(player), by_house_way(dealer), None, small_deck(DECK).classes)
    lose, _, win = by_outcome(dealer, table)
    return (lose - win * dealer.wager.kept) / ALL_DEALS


@pytest.fixture(autouse=True)
def any_gain_counts(monkeypatch, request):
    """A small deck has few of all the deals, so its gains are tiny."""
    if not request.node.get_closest_marker("whole_deck"):
        monkeypatch.setattr("paigow_rules.improving.search.NEXT_TO_NOTHING", 1e-12)
        deck = small_deck(DECK).classes
        monkeypatch.setattr("paigow_rules.improving.improvement.Matchup", partial(Matchup, deck=deck))


@pytest.mark.whole_deck
def test_foxwoods_on_the_whole_deck(paigow, tmp_path):
    out, page = tmp_path / "better.yaml", tmp_path / "better.html"
    answer = paigow("improve", "foxwoods", "--out", out, "--html", page, "--json").json
    assert round(answer["ceiling"], 9) == GAMES["ceiling"][0]["house_edge"]
    assert answer["share"] >= 0.7 and len(answer["changes"]) == 10 and "warnings" not in answer
    prices = [Decimal(change["per_million"]) for change in answer["changes"]]
    assert prices == sorted(prices, reverse=True) and sum(prices) == Decimal(answer["gained"])
    assert sum(Decimal(leak["per_million"]) for leak in answer["leaks"]) == Decimal(answer["gap"])
    assert validate(out, strict=True).ok and "from: foxwoods" in out.read_text()
    assert float(load(out).odds(player="foxwoods").house_edge) == answer["new_house_edge"]
    assert diff("foxwoods", out).differing == sum(change["hands"] for change in answer["changes"])
    assert page.read_text().count("against a player who follows the house way of foxwoods 1.0.0") >= 4


@pytest.mark.parametrize(("body", "side"), [(ANY_SPLIT, "player"), (FULLY_WILD, "house")])
def test_a_way_that_it_has_never_seen(child, tmp_path, body, side):
    result, proposal = on_a_small_deck(child(body), side=side, changes=6)
    save_proposal(proposal, tmp_path / "new.yaml")
    old, new = proposal.old.game, load_ruleset(tmp_path / "new.yaml").game
    games = (new, old) if side == "house" else (old, new)
    assert (result.house_edge, result.new_house_edge) == (counted_edge(old, old), counted_edge(*games))
    assert 0.5 < result.share <= 1
    before, after = (
        {problem.code for problem in validate(tmp_path / name).problems}
        for name in ("child.yaml", "new.yaml")
    )
    assert after <= before - {"no-example"}


def test_rules_that_are_left_with_no_hands_are_dropped(child, tmp_path):
    silly = "{id: silly, before: five-aces, when: pairs = 3 and high pair = A, play: front top = low pair}"
    path = child(f"house_way: {{insert: [{silly}]}}", "foxwoods")
    _, proposal = on_a_small_deck(path)
    assert save_proposal(proposal, tmp_path / "new.yaml") == ([], ())
    assert "remove: [silly" in (tmp_path / "new.yaml").read_text()


@pytest.mark.whole_deck
def test_a_proposal_away_from_its_parent_is_whole(write, tmp_path):
    text = shipped_text("foxwoods").replace("title: Foxwoods", f"title: '{MARKUP}'")
    result, proposal = on_a_small_deck(write("ours/a.yaml", text), changes=2, simplify=True)
    notes, problems = save_proposal(proposal, tmp_path / "new.yaml")
    assert "extends nothing" in notes[0] and problems == ()
    assert load(tmp_path / "new.yaml").fingerprint == result.proposal.fingerprint
    assert "<script>" not in pages.page(proposal_report(proposal.old, result, proposal))
    again, _ = on_a_small_deck(tmp_path / "new.yaml", changes=1)
    assert [change.rule for change in again.changes] == ["change-3"]


def test_what_could_go(child):
    result, _ = on_a_small_deck("mgm-grand", simplify=True, changes=1)
    gains = [cut.points for cut in result.simplifications]
    assert gains == sorted(gains, reverse=True)
    assert {cut.kind for cut in result.simplifications} == {
        "drop rule",
        "drop condition",
        "merge rows",
        "merge columns",
    }
    dropped = {cut.rule: cut for cut in result.simplifications if cut.kind == "drop rule"}
    assert "no-pair" not in dropped
    old, shorter = (
        load_ruleset("mgm-grand").game,
        child("house_way: {remove: [pair-behind-ace]}", "mgm-grand"),
    )
    assert (
        dropped["pair-behind-ace"].points / 100
        == counted_edge(load_ruleset(shorter).game, old) - result.house_edge
        != 0
    )
    assert dropped["pair-behind-ace"].hands == diff("mgm-grand", shorter).differing


def test_the_search_finds_a_small_gain_among_large_losses():
    values = np.indices((13, 13, 5)).reshape(3, -1)
    inside = (values[0] >= 4) & (values[0] <= 6) & (values[1] >= 9)
    found = RangeSearch(values, [False, True, False]).best(np.where(inside, 1.0, -20.0))
    assert found.ends == [(4, 6), (9, 12), (0, 4)]


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        (["improve", "foxwoods", "--out", "taken.yaml"], "file-exists"),
        (["improve", "foxwoods", "--out", "new.txt"], "usage"),
        (["improve", "foxwoods", "--out", "nowhere/new.yaml"], "unwritable-file"),
        (["improve", "foxwoods", "--html", "taken.yaml"], "file-exists"),
        (["improve", "foxwoods", "--changes", "0"], "usage"),
        (["improve", "foxwoods", "--player", "best"], "usage"),
        (["improve", "foxwoods", "--for", "player", "--player", "stones"], "usage"),
        (["improve", "face-up", "--for", "player"], "usage"),
        (["compare", "foxwoods"], "usage"),
        (["compare", "foxwoods", "stones", "--bet", "0.50"], "bet-refused"),
    ],
)
def test_refusals(paigow, write, tmp_path, monkeypatch, arguments, code):
    monkeypatch.chdir(tmp_path)
    taken = write("taken.yaml", HEAD)
    assert paigow(*arguments, "--json").error[0] == code and taken.read_text() == HEAD


@pytest.mark.whole_deck
def test_the_groups_of_a_diff_add_up(paigow, child):
    same = paigow("diff", "trump-plaza", "foxwoods", "--odds", "--json").json
    assert same["settings_price"] == {"points": 0, "per_million": "0.00"} and len(same["groups"]) > 3
    assert sum(Decimal(group["per_million"]) for group in same["groups"]) == Decimal(
        same["odds"]["per_million"]
    )
    cheaper = child("wagers: {main: {commission: {rate: 4%}}}", "foxwoods")
    other = paigow("diff", "trump-plaza", cheaper, "--odds", "--json").json
    assert [group["points"] for group in other["groups"]] == [group["points"] for group in same["groups"]]
    assert other["settings_price"]["points"] == pytest.approx(-other["odds"]["b"]["win"] / ALL_DEALS)


@pytest.mark.whole_deck
def test_compare_uses_one_player(paigow, tmp_path):
    answer = paigow("compare", "mgm-grand", "stones", "--html", tmp_path / "a.html", "--json").json
    mgm, stones = answer["rulesets"]
    assert mgm["player"] == stones["player"] == mgm["ruleset"]
    assert shipped("stones").odds().house_edge < mgm["house_edge"] < stones["house_edge"]
    assert Decimal(stones["per_million"]) == round(
        Decimal(stones["house_edge"] - mgm["house_edge"]) * 10**6, 2
    )
    for shown in ((tmp_path / "a.html").read_text(), paigow("compare", "mgm-grand", "stones").out):
        assert (
            "stones 1.0.0 earns the most" in shown
            and "a player who follows the house way of mgm-grand" in shown
        )


@pytest.mark.whole_deck
def test_a_dealer_is_not_told_to_steer_into_a_push(child):
    path = child("wagers: {main: {push_when: dealer (front top = 7)}}", "foxwoods")
    (steered, _), (plain, _) = on_a_small_deck(path), on_a_small_deck("foxwoods")
    assert steered.could_steer and not plain.could_steer
    assert not any(
        leak.then.front_ranks.startswith("7")
        for leak in steered.leaks
        if not leak.now.front_ranks.startswith("7")
    )
