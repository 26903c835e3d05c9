"""Reading what the writer wrote gives the same way on every hand. That is the proof that a paper is true."""

import pytest
from random_ways import child_of, random_way
from support import FULLY_WILD, SHIPPED, shipped

from paigow_rules.importing.ruleset import import_text
from paigow_rules.wording.writer import write_way

QUICK = ("foxwoods", "flamingo", "ballys")


def read_back(rules, edit=lambda words: words):
    ruleset = rules._ruleset
    return import_text(edit(str(write_way(ruleset.game))), "Read back", ruleset, {})


def assert_reads_back(rules):
    imported = read_back(rules)
    assert {line.status for line in imported.lines} == {"read"} and not imported.questions
    assert (imported.ruleset.game.by_class.right == rules._ruleset.game.by_class.right).all()


@pytest.mark.parametrize(
    "name", [name if name in QUICK else pytest.param(name, marks=pytest.mark.whole_deck) for name in SHIPPED]
)
def test_a_shipped_way(name):
    assert_reads_back(shipped(name))


@pytest.mark.parametrize(
    "seed", [0, 7, 9, *(pytest.param(n, marks=pytest.mark.whole_deck) for n in (1, 2, 3, 4, 5, 6, 8))]
)
def test_a_random_way(seed):
    assert_reads_back(random_way(seed))


def test_a_way_that_keeps_its_own_rules_one_to_a_line(monkeypatch):
    monkeypatch.setattr("paigow_rules.wording.layout._MOST_NODES", 0)
    assert_reads_back(random_way(101))


def test_a_wild_joker():
    assert_reads_back(child_of("foxwoods", FULLY_WILD))


def test_the_words_can_be_edited_and_read_as_any_manual():
    imported = read_back(
        shipped("foxwoods"), lambda words: words.replace("the highest pair in", "biggest pair up")
    )
    assert not imported.questions and (imported.nearest.id, imported.nearest.hands) == ("foxwoods", 0)
