"""Every edge that the docs print is one that the product counts, or one that is marked as published."""

import re
from fractions import Fraction

import pytest
from support import ROOT, SHIPPED, shipped

EDGE = re.compile(r"\d+\.\d{4}%")
PAGES = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]


def percent(edge):
    return f"{float(edge):.4%}"


def row_of(name):
    (row,) = re.findall(rf"^\| `{name}` \|.*%.*", (ROOT / "docs" / "rulesets.md").read_text(), re.MULTILINE)
    return row


# Figures that stand in a sentence or a table of their own: the text around each, and how to count it.
IN_PROSE = {
    "a house edge of {} against itself": lambda: shipped("foxwoods").odds().house_edge,
    "| House edge | {} |": lambda: shipped("foxwoods").odds().house_edge,
    "`atlantic-city` has an edge of {}": lambda: shipped("atlantic-city").odds(bet=6).house_edge,
    "differently ({}, 1 in 313)": lambda: Fraction(492_480, 154_143_080),
}
PUBLISHED = ["The published analysis gives 2.7212%", " 2.7212% |"]


@pytest.mark.parametrize("name", SHIPPED)
def test_the_edges_of_a_shipped_ruleset(name):
    odds = shipped(name).odds()
    assert EDGE.findall(row_of(name)) == [percent(odds.house_edge), percent(odds.house_edge_banking)]


def test_no_other_edge_goes_unchecked():
    text = "\n".join(page.read_text() for page in PAGES)
    counted = [words.format(percent(count())) for words, count in IN_PROSE.items()]
    for known in (*map(row_of, SHIPPED), *counted, *PUBLISHED):
        assert known in text
        text = text.replace(known, "")
    assert EDGE.findall(text) == []
