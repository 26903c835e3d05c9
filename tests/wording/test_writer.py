"""The writer's lines set every hand as the way does, and read as a manual's."""

import string
import tomllib
from dataclasses import replace

import pytest
from random_ways import child_of, random_way
from support import FULLY_WILD, WAYS, shipped

from paigow_rules.cards import parse_hand
from paigow_rules.dsl import tree
from paigow_rules.engine.house_way import Clause, HouseWay
from paigow_rules.language import LANGUAGES, PHRASES
from paigow_rules.wording.kinds import NO_RULE, PLAY_THE_RUN, RUNS
from paigow_rules.wording.layout import layout_of
from paigow_rules.wording.rules import words_of_deciding_rule, words_of_rule
from paigow_rules.wording.writer import words_for_hand, write_way

# The size of a good manual of one page, in characters.
A_PAGE = 2102


def game_of(rules):
    return rules._ruleset.game


def as_a_way(game):
    """The lines as plain rules, for the interpreter to run."""
    lines, place, clauses = layout_of(game).lines, game.way.place, []

    def add(tests, play):
        if play is not NO_RULE:
            clauses.append(
                Clause("", "", None, tree.AllOf(tests), play.condition, play.prefer_back, (), place)
            )

    def has_groups(sizes):
        counts = [tree.Among(tree.GroupCount(size), (sizes.count(size),), False) for size in range(2, 6)]
        return tree.AllOf(tuple(counts))

    for line in lines:
        if line.kind is RUNS:
            continue
        tests = (tree.AnyOf(tuple(map(has_groups, line.kind.groups))), *line.tests)
        if line.play is PLAY_THE_RUN:
            for run in (other for other in lines if other.kind is RUNS):
                add((*tests, *run.tests), run.play)
            continue
        if line.unless:
            add((*tests, line.keeps_when), line.kind.plays[0])
        add(tests, line.play)
    return replace(game, way=HouseWay(tuple(clauses), (), place))


def assert_true_and_written(game):
    assert (as_a_way(game).by_class.right == game.by_class.right).all()
    for language in LANGUAGES.values():
        words = str(write_way(game, language))
        assert len(words.splitlines()) > 12 and not set(words) & set("[]{}=<>")


@pytest.mark.parametrize("name", WAYS)
def test_the_lines_of_a_shipped_way_are_true_and_fit_a_page(name):
    game = game_of(shipped(name))
    assert_true_and_written(game)
    assert len(str(write_way(game))) <= A_PAGE


@pytest.mark.parametrize("seed", range(8))
def test_the_lines_of_a_random_way_are_true(seed):
    assert_true_and_written(game_of(random_way(seed)))


def test_an_exception_under_several_lines_says_that_it_is_to_them_all():
    words = str(write_way(game_of(shipped("flamingo"))))
    assert "the higher aces: split.\n  Any two pair, with a run, the higher pair 10s or lower" in words
    assert "One pair: keep it in back.\n  With a run: play the run." in words


def test_a_way_too_tangled_to_fold_keeps_its_own_rules(monkeypatch):
    monkeypatch.setattr("paigow_rules.wording.layout._MOST_NODES", 0)
    assert_true_and_written(game_of(random_way(100)))


def test_a_wild_joker():
    game = game_of(child_of("foxwoods", FULLY_WILD))
    assert_true_and_written(game)
    assert "Two pair: play the best front that is not a foul." in str(write_way(game))


def test_foxwoods():
    assert str(write_way(game_of(shipped("foxwoods")))).splitlines()[:9] == [
        "No pair: the second and third highest cards in front.",
        "  With a run: keep a run in back.",
        "One pair: keep it in back.",
        "  With a run, a pair of 10s to kings and a lone ace: keep a run or one pair in back, whichever "
        "gives the better front.",
        "  With a run: keep a run in back.",
        "Two pair, the higher 6s or lower: split, unless a king or better can go in front.",
        "Two pair, the higher 7s to 10s: split, unless an ace can go in front.",
        "Two pair, the higher jacks or better: split.",
        "Three pair: the highest pair in front.",
    ]


def test_hands_that_no_rule_covers_are_said_to_be_so():
    words = str(write_way(game_of(child_of("foxwoods", "house_way: {remove: [three-pair, trips]}"))))
    assert "Three pair: no rule says how to set it." in words
    assert "Three of a kind: no rule says how to set it.\n  With a run: keep a run in back." in words


def test_a_preference_for_the_back_is_said():
    rule = "{id: run, text: Best front., when: can play (run), play: run, prefer: back}"
    game = game_of(child_of("foxwoods", f"house_way: {{replace: [{rule}]}}"))
    words = str(write_way(game))
    assert "  With a run: keep a run in back, with the best back." in words
    assert "“The best back” comes first" in words and "Best front." not in words


def test_one_hand_and_one_rule():
    game, hand = game_of(shipped("flamingo")), parse_hand("Ts 6c Qs 8s 9s 7s 3h")
    assert words_for_hand(game, hand) == (
        "No pair, with a run: play the run. Playing the run, with a flush, if a king or better can't go "
        "in front of a run: keep a flush in back, with the best front. A run is a straight, flush, straight "
        "flush or royal flush."
    )
    assert words_of_rule(game, game.rules["two-pair[2,2]"]).startswith(
        "Two pair, the higher 7s to 10s: split, unless an ace can go in front."
    )
    hand = parse_hand("8c 8d 8h 8s Ac Td 2h")
    assert words_of_deciding_rule(game, hand, game.rules[game.set_hand(hand).rule]) == (
        "Four of a kind, with four 7s to 10s, if A-J or better can't go in front of four of a kind: split. "
        "Splitting four of a kind puts two in front."
    )


@pytest.mark.parametrize("path", sorted(PHRASES.glob("*.toml")), ids=lambda path: path.stem)
def test_every_phrase_is_in_every_language_with_the_same_gaps(path):
    def gaps(phrase):
        # English names several cards in the plural, where the others name the rank.
        return {name.replace("cards", "rank") for _, name, _, _ in string.Formatter().parse(phrase) if name}

    for key, forms in tomllib.loads(path.read_text(encoding="utf-8")).items():
        assert forms.keys() - {"en-one"} == LANGUAGES.keys(), key
        assert gaps(forms["zh"]) == gaps(forms["vi"]) == gaps(forms["en"]), key
