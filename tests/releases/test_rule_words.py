"""A release says how a rule changes in the manual's words."""

import pytest
from releasing import short_way

from paigow_rules.library.releases.outlook import in_words, version_changes
from paigow_rules.library.releases.rule_words import worded
from paigow_rules.ruleset.versions import load_ruleset

LOW_PAIRS = "high pair in 3..6: [keep, split]"


@pytest.fixture
def edited(write):
    def both(old, new):
        texts = {"a.yaml": short_way(), "b.yaml": short_way().replace(old, new)}
        a, b = (load_ruleset(write(name, text)) for name, text in texts.items())
        return version_changes(a, b), a, b

    return both


def test_the_rows_of_a_grid_are_one_change_in_words(edited):
    changes, a, b = edited(
        LOW_PAIRS, "high pair in 3..5: [keep, split]\n        high pair = 6: [split, split]"
    )
    (change,) = worded(changes, a, b)
    assert len(changes) == 3 and change.place == "Rule 'two-pair'"
    assert "the higher 6s or lower: split, unless an ace can go in front." in change.before
    assert "the higher 5s or lower: split, unless an ace can go in front." in change.after
    assert change.after in in_words([change])
    assert worded(changes, a, b, but=changes[:1]) == tuple(changes[1:])


@pytest.mark.parametrize(("old", "new"), [("3..6", "2..6"), ("Ours is short", "Ours is brief")])
def test_a_change_that_the_words_do_not_show_is_still_listed(edited, old, new):
    changes, a, b = edited(old, new)
    assert changes and worded(changes, a, b) == tuple(changes)
