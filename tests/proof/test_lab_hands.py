"""The test hands catch a way whose text is wrong in any one place.

The mistakes here are made in the YAML, and owe nothing to how the hands were chosen.
"""

import re
from functools import cache

from support import HEAD

from paigow_rules.cards import parse_cards
from paigow_rules.problems import PaigowError
from paigow_rules.proof.lab_hands import lab_hands
from paigow_rules.ruleset.loading import read_ruleset
from paigow_rules.ruleset.lookup import RulesetText

RANKS = "23456789TJQKA"
WAY = """\
house_way:
  - id: quads
    when: quads = 1 and quad rank >= 9
    play: front is pair of quad rank
  - id: two-pair
    when: pairs = 2 and trips = 0
    table:
      columns: [top single >= K, otherwise]
      rows:
        high pair in 3..8: [back is two pair, back is two pair]
        high pair in 9..Q: [back is two pair, front is pair of low pair]
        otherwise: [front is pair of low pair, front is pair of low pair]
  - id: straight
    when: can play (back is straight and front >= Q-8)
    play: back is straight
  - id: rest
    when: otherwise
    play: any
    prefer: back
"""


def game_of(text):
    ruleset, _ = read_ruleset(RulesetText("way.yaml", text.encode()))
    return ruleset and ruleset.game


@cache
def listed(text):
    return lab_hands(game_of(text))


def moved_ranks(text, distances):
    for found in re.finditer(r"(?:(?<=>= )|(?<=<= )|(?<=in )|(?<=\.\.)|(?<=[QKA]-))[2-9TJQKA]\b", text):
        for distance in distances:
            if 0 <= (at := RANKS.index(found[0]) + distance) < len(RANKS):
                yield text[: found.start()] + RANKS[at] + text[found.end() :]


def replaced(text, old, new):
    for found in re.finditer(re.escape(old), text):
        yield text[: found.start()] + new + text[found.end() :]


def check_that_each_is_caught(text, mistakes):
    """Returns how many were caught. One that no listed hand shows must set every hand rightly."""
    hands, caught = listed(text), 0
    cards = [parse_cards(hand.cards) for hand in hands]
    right = [[set(parse_cards(front)) for front in (h.split.front, *h.other_fronts)] for h in hands]
    for mistake in mistakes:
        if game := game_of(mistake):
            played = zip(game.set_each(cards), right, strict=True)
            if any(isinstance(got, PaigowError) or set(got.front) not in fronts for got, fronts in played):
                caught += 1
            else:
                assert (game.by_class.right & game_of(text).by_class.right).all(), mistake
    return caught


TEXT = f"{HEAD}extends: atlantic-city\n{WAY}"


def test_moving_any_boundary_changes_a_listed_hand():
    assert check_that_each_is_caught(TEXT, moved_ranks(TEXT, (-1, 1))) >= 12


def test_a_wrong_cell_test_order_or_preference_changes_a_listed_hand():
    straight, rest = (WAY.index(f"  - id: {name}") for name in ("straight", "rest"))
    mistakes = [
        *replaced(TEXT, "back is two pair", "front is pair of low pair"),
        *replaced(TEXT, "front is pair of low pair", "back is two pair"),
        *replaced(TEXT, " and trips = 0", ""),
        *replaced(TEXT, "    prefer: back\n", ""),
        TEXT.replace(WAY[straight:rest], "").replace(
            "  - id: two-pair", f"{WAY[straight:rest]}  - id: two-pair"
        ),
    ]
    assert check_that_each_is_caught(TEXT, mistakes) == len(mistakes) == 9
    assert check_that_each_is_caught(TEXT, [TEXT]) == 0


def test_every_cell_is_listed_and_so_is_a_boundary_where_the_play_stays():
    hands = listed(TEXT)
    assert {hand.split.rule for hand in hands} == {rule.id for rule in game_of(TEXT).way.rules}
    edge = [hand for hand in hands if "two-pair[1,1]: just outside 'high pair in 3..8'" in hand.tests]
    assert [(hand.split.rule, hand.split.back_ranks[:3]) for hand in edge] == [("two-pair[2,1]", "9-9")]


def test_split_quads_list_all_six_fronts():
    hands = [
        h for h in listed(TEXT) if h.split.rule == "quads" and "four of a kind, with no joker" in h.tests
    ]
    assert [len({frozenset(front) for front in (h.split.front, *h.other_fronts)}) for h in hands] == [6]
