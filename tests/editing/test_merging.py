"""Two edits of one ruleset are merged, and neither is undone unseen."""

import random

import pytest

from paigow_rules.editing.differences import Difference, differences
from paigow_rules.editing.merging import merge_rulesets
from paigow_rules.editing.spans import values_in
from paigow_rules.problems import PaigowError

BASE = """\
# The floor's own file.
format: 1
id: north
version: 1.0.0
wagers:
  main:
    minimum: 5  # weekdays
    maximum: 500
house_way:
  # Rare.
  - id: quads
    when: quads = 1
    play: keep quads
  - id: two-pair
    when: pairs = 2
    table:
      columns: [top single = A, otherwise]
      rows:
        high pair in 3..T: [keep, keep]
        high pair in J..A: [split, split]
  - id: rest
    when: otherwise
    play: any
"""
QUADS = "  # Rare.\n  - id: quads\n    when: quads = 1\n    play: keep quads\n"
REST = "  - id: rest\n    when: otherwise\n    play: any\n"
TRIPS = "  - id: trips\n    when: trips = 1\n    play: keep trips\n"
EDITS = [
    ("maximum: 500", "maximum: 800"),
    ("minimum: 5 ", "minimum: 10 "),
    ("[keep, keep]", "[keep, split]"),
    ("[split, split]", "[keep, split]"),
    ("play: keep quads", "play: split quads"),
    ("  - id: rest", f"{TRIPS}  - id: rest"),
    ("version: 1.0.0\n", "version: 1.0.0\ntitle: North\n"),
    ("  - id: two-pair", "  # Agreed with the pit.\n  - id: two-pair"),
    ("  # Rare.\n", ""),
]


def edited(*edits, text=BASE):
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    return text


def test_edits_of_different_parts_give_the_text_that_has_them_all():
    chance = random.Random(1)
    for _ in range(40):
        mine, theirs = (chance.sample(EDITS, chance.randint(1, 4)) for _ in range(2))
        merged = merge_rulesets(BASE, edited(*mine), edited(*theirs))
        assert merged.collisions == ()
        assert merged.text == edited(*{*mine, *theirs})


def test_two_cells_of_one_row_merge():
    mine, theirs = (edited(("[keep, keep]", row)) for row in ("[split, keep]", "[keep, split]"))
    assert merge_rulesets(BASE, mine, theirs).text == edited(("[keep, keep]", "[split, split]"))


def test_a_rule_that_moved_still_takes_the_others_edit():
    moved = [(QUADS, ""), (REST, QUADS + REST)]
    for mine, theirs in ((edited(*moved), edited(EDITS[4])), (edited(EDITS[4]), edited(*moved))):
        assert merge_rulesets(BASE, mine, theirs).text == edited(*moved, EDITS[4])


def test_a_comment_that_one_side_rewrote_is_rewritten():
    merged = merge_rulesets(BASE, edited(("# weekdays", "# all week")), edited(EDITS[0])).text
    assert "weekdays" not in merged
    assert "    # all week\n    minimum: 5\n    maximum: 800" in merged


@pytest.mark.parametrize(
    ("mine", "theirs", "place"),
    [
        ([EDITS[0]], [("maximum: 500", "maximum: 900")], "Main bet, maximum"),
        ([EDITS[2]], [("[keep, keep]", "[keep, n/a]")], "Rule 'two-pair', row 'high pair in 3..T', column 2"),
        ([EDITS[4]], [(QUADS, "")], "Rule 'quads'"),
        ([EDITS[2]], [("top single = A", "top single = K")], "Rule 'two-pair', grid"),
        ([EDITS[5]], [(REST, TRIPS.replace("keep", "split") + REST)], "Rule 'trips'"),
        ([(QUADS, ""), (REST, QUADS + REST)], [(QUADS, ""), (REST, REST + QUADS)], "House way, order"),
    ],
)
def test_a_collision_is_named_and_either_side_can_be_chosen(mine, theirs, place):
    sides = {"mine": edited(*mine), "theirs": edited(*theirs)}
    (collision,) = merge_rulesets(BASE, *sides.values()).undecided
    assert collision.place == place
    assert len({collision.base, collision.mine, collision.theirs}) == 3
    for choice, text in sides.items():
        merged = merge_rulesets(BASE, *sides.values(), {collision.key: choice})
        assert merged.undecided == ()
        assert values_in(merged.text) == values_in(text)


CHILD = "format: 1\nid: north\nversion: 1.0.0\nextends: flamingo\n"


def test_sections_that_both_sides_began_are_merged():
    mine = CHILD + "wagers: {main: {minimum: 10}}\nhouse_way: {remove: [flush]}\n"
    theirs = CHILD + "wagers: {main: {maximum: 800}}\nhouse_way: {remove: [quads]}\n"
    values = values_in(merge_rulesets(CHILD, mine, theirs).text)
    assert values["wagers"] == {"main": {"maximum": "800", "minimum": "10"}}
    assert values["house_way"] == {"remove": ["quads", "flush"]}


def test_replacing_an_inherited_rule_collides_with_taking_it_out():
    mine = CHILD + "house_way: {replace: [{id: flush, when: otherwise, play: any}]}\n"
    theirs = CHILD + "house_way: {remove: [flush]}\n"
    (collision,) = merge_rulesets(CHILD, mine, theirs).undecided
    assert (collision.place, collision.theirs) == ("Rule 'flush'", "nothing")
    for choice, text in (("mine", mine), ("theirs", theirs)):
        assert values_in(merge_rulesets(CHILD, mine, theirs, {collision.key: choice}).text) == values_in(text)


def test_a_text_that_cannot_be_read_is_refused():
    with pytest.raises(PaigowError, match="keeps it from being read"):
        merge_rulesets(BASE, BASE, "id: [north")


def test_differences_are_in_words():
    assert differences(BASE, edited(EDITS[0], EDITS[2], EDITS[5], EDITS[8])) == [
        Difference("Main bet, maximum", "500", "800"),
        Difference("Rule 'two-pair', row 'high pair in 3..T', column 2", "keep", "split"),
        Difference("Rule 'trips'", "nothing", "condition: trips = 1; play: keep trips"),
        Difference("A comment", "# Rare.", "nothing"),
    ]
