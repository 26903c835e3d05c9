from itertools import combinations

import naive
import pytest
from support import FULLY_WILD, MARKUP, WAYS, rule

from paigow_rules.cards import rank_label
from paigow_rules.language import LANGUAGES
from paigow_rules.ruleset.versions import load_ruleset
from paigow_rules.wording.writer import write_way

RANKS = {"J": 11, "Q": 12, "K": 13, "A": 14} | {str(rank): rank for rank in range(2, 11)}


def chart(paigow, ruleset):
    rows = paigow("show", ruleset, "--json").json["two_pair_chart"]
    return {(RANKS[cell["high"]], RANKS[cell["low"]]): cell for row in rows for cell in row}


@pytest.mark.parametrize("name", WAYS)
def test_the_two_pair_chart_matches_the_published_table(paigow, name):
    cells = chart(paigow, name)
    assert len(cells) == 78
    for (high, low), cell in cells.items():
        if naive.keeps_two_pair(name, high, low, 14, 13) != naive.keeps_two_pair(name, high, low, 14, 2):
            least = min(
                second
                for second in range(2, 14)
                if naive.keeps_two_pair(name, high, low, 14, second) and second not in (high, low)
            )
            assert (cell["play"], cell["lone"]) == ("keep behind", f"A-{rank_label(least)}")
            continue
        keeps = [
            top for top in (11, 12, 13, 14) if naive.keeps_two_pair(name, high, low, top) and top != high
        ]
        expected = [("split", None), *(("keep with", lone) for lone in "AKQ"), ("keep", None)][len(keeps)]
        assert (cell["play"], cell["lone"]) == expected, (high, low)


def test_the_chart_marks_what_it_cannot_sum_up(paigow, child):
    assert not any(cell["exceptions"] for cell in chart(paigow, "foxwoods").values())
    online = chart(paigow, "online-variant")
    assert online[9, 6]["exceptions"] and not online[13, 12]["exceptions"]
    way = rule("pairs = 2 and second single = 9", "keep")
    assert chart(paigow, child(way))[5, 4]["play"] == "varies"


def charted_as_kept(cell, front):
    """Whether a cell of the quads chart keeps a hand whose other cards would give this front."""
    if cell["least"] is None:
        return {"keep": True, "split": False}[cell["play"]]
    return front >= tuple(RANKS[rank] for rank in cell["least"].split("-"))


@pytest.mark.parametrize("name", WAYS)
def test_the_quads_chart_matches_the_published_way(paigow, name):
    rows = paigow("show", name, "--json").json["quads_chart"]
    assert [[cell["spare"] for cell in row] for row in rows] == [[s] * 13 for s in ("none", "pair", "trips")]
    for cell in (cell for row in rows for cell in row):
        quad = RANKS[cell["rank"]]
        others = [rank for rank in range(14, 1, -1) if rank != quad]
        fronts = combinations(others[:-1], 2) if cell["spare"] == "none" else zip(others, others, strict=True)
        for front in fronts:
            assert charted_as_kept(cell, front) == bool(naive.keeps_quads(name, quad, front)), (cell, front)


def test_the_quads_chart_tells_a_pair_from_trips_and_marks_what_it_cannot_sum_up(paigow, child):
    first = "{id: a, before: quads-spare-pair, when: quads = 1 and trips = 1, play: split quads}"
    way = child(f"house_way: {{insert: [{first}]}}", "foxwoods")
    shown = " ".join(paigow("show", way, "--card").out.split())
    assert "With a pair Keep Keep Keep With trips Split Split Split" in shown
    odd = child(rule("quads = 1 and quad rank = 3 and second single = 9", "keep quads"))
    assert paigow("show", odd, "--json").json["quads_chart"][0][1]["play"] == "varies"


def test_words_prints_the_way_and_nothing_else(paigow):
    game = load_ruleset("flamingo").game
    assert paigow("show", "flamingo", "--words").out == f"{write_way(game)}\n"
    for flags in (["--words"], []):
        assert paigow("show", "flamingo", *flags, "--json").json["words"] == str(write_way(game))
    chinese = LANGUAGES["zh"]
    expected = f"{write_way(game, chinese)}\n\n{chinese.say('common.model-made')}\n"
    assert paigow("show", "flamingo", "--words", "--language", "zh").out == expected


@pytest.mark.parametrize("flags", [("--words", "--card"), ("--odds", "--no-odds"), ("--language", "fr")])
def test_flags_that_cannot_be_met_are_refused(paigow, flags):
    assert paigow("show", "foxwoods", *flags, "--json").error[0] == "usage"


@pytest.mark.parametrize(
    ("when", "words"),
    [
        (
            "pairs = 2 and high pair in 7..T",
            "the hand has exactly 2 pairs and the highest pair is 7s to 10s",
        ),
        (
            "trips = 0 and (has joker or top single >= K)",
            "the hand has no sets of trips and "
            "(the hand has the joker, or the best lone card is a king or better)",
        ),
        (
            "not can play (keep and front > A-T)",
            "the hand can't be set so that the back is two pair and the front is above A-10",
        ),
        ("not low pair in (2, J)", "the lowest pair is not 2s or jacks"),
    ],
)
def test_conditions_are_put_into_words(paigow, child, when, words):
    assert paigow("show", child(rule(when)), "--json").json["rules"][0]["when"] == {
        "written": when,
        "words": words,
    }


def test_the_manual_has_sources_assumptions_readings_examples_and_a_sign_off(paigow, tmp_path):
    paigow("show", "atlantic-city", "--no-odds", "--html", tmp_path / "manual.html")
    for manual in (paigow("show", "atlantic-city").out, (tmp_path / "manual.html").read_text()):
        for part in (
            "not the text of the regulation",
            "House way from trump-plaza 1.0.0",
            "Assumed:",
            "This holds for four aces too.",
            "5% of the winnings, rounded up to $0.25.",
            "Two-pair chart",
            "Approved by",
            "sha256-v1:",
        ):
            assert part in manual


def test_the_manual_follows_the_ruleset(paigow, child):
    shown = paigow("show", child(FULLY_WILD + "copies: player")).out
    assert (
        "In back it is fully wild" in shown
        and "pairs the other card" in shown
        and "goes to the player" in shown
    )


def test_text_stays_text_in_the_page_and_in_flat_yaml(paigow, child, write, tmp_path):
    way = f"house_way: [{{id: a, text: '{MARKUP}', reading: 'null', when: any, play: any}}]"
    path = child(f"title: '{MARKUP}'\nsource: 'a: b # c'\nnotes: ['{MARKUP}', '“x”']\n{way}")
    paigow("show", path, "--no-odds", "--html", tmp_path / "manual.html")
    assert "<script" not in (tmp_path / "manual.html").read_text()
    original = paigow("show", path, "--json").json
    again = paigow("show", write("flat.yaml", paigow("show", path, "--flat").out), "--json").json
    assert original["title"] == MARKUP and again == original | {"lineage": []}
