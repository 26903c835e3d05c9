"""After an edit, no paper holds a sentence from before it as an instruction.

Such a sentence is the author's text, which the edits leave as it was, or a line of the old manual that the
new one has dropped.
"""

import re
from dataclasses import fields, is_dataclass
from random import Random

import pytest
from papers import ONE_CELL
from random_ways import SWAPS, random_way_text
from support import WAYS, edited

from paigow_rules import load
from paigow_rules.cards import parse_hand
from paigow_rules.language import ENGLISH
from paigow_rules.library.changes import find_change
from paigow_rules.reports.blocks import Section
from paigow_rules.reports.builders.card import card_report
from paigow_rules.reports.builders.change import change_report
from paigow_rules.reports.builders.manual import manual_report
from paigow_rules.reports.builders.quiz import quiz_report
from paigow_rules.reports.manual import manual
from paigow_rules.ruleset.versions import load_ruleset
from paigow_rules.ruleset.writer import flat_yaml
from paigow_rules.training.quiz import make_quiz
from paigow_rules.wording.layout import layout_of
from paigow_rules.wording.sentences import Sentences
from paigow_rules.wording.writer import write_way

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
NOT_INSTRUCTIONS = {ENGLISH.say("manual.own-wording"), ENGLISH.say("change.lines-before")}


def instructions(part):
    """The text of a report, but for the sections that are headed as the casino's own, or as the past."""
    if isinstance(part, str):
        return part
    if isinstance(part, Section) and part.title in NOT_INSTRUCTIONS:
        return ""
    if is_dataclass(part):
        return instructions([getattr(part, field.name) for field in fields(part)])
    return " ".join(map(instructions, part)) if hasattr(part, "__iter__") else ""


def lines_of(game):
    """Each line as it is listed in a manual, and as it stands alone."""
    written = [line for section in write_way(game).sections for line in section.lines]
    return {words for each in written for words in (each.words, Sentences(game.ranking).whole(each.line))}


def with_a_cell_swapped(name):
    """The cell is a seeded choice from the first columns of its grids."""
    ruleset = load_ruleset(name)
    text = flat_yaml(ruleset)
    first_cells = list(re.finditer(rf": \[({'|'.join(SWAPS)})[,\]]", text))
    cell = Random(name).choice(first_cells)
    return text[: cell.start(1)] + SWAPS[cell[1]] + text[cell.end(1) :]


@pytest.fixture
def check(paigow, write):
    def call(text):
        path = write("new.yaml", text)
        new = load_ruleset(path)
        old = load_ruleset(new.identity.id)
        change, current = find_change(old, new), lines_of(new.game)
        authors = {said for rule in old.game.way.clauses for said in re.split(r"(?<=\.) ", rule.text) if said}
        stale = {said for said in authors | lines_of(old.game) if not any(said in line for line in current)}

        content = manual(new)
        card, whole = instructions(card_report(content)), instructions(manual_report(content))
        report = instructions(change_report(change, for_a_page=True))
        key = instructions(quiz_report(new, old, make_quiz(new, old, None, 1)))
        papers = [card, whole, report, key, instructions(quiz_report(new, None, make_quiz(new, None, 8, 1)))]
        listed = {line.line: line.words for kind in write_way(new.game).sections for line in kind.lines}
        assert change.diff.groups
        for group in change.diff.groups[:3]:
            hand, mistake = parse_hand(group.example), " ".join(group.a_split.front)
            was, now = (
                Sentences(game.ranking).paragraph(layout_of(game).lines_for(hand))
                for game in (old.game, new.game)
            )
            assert was != now
            for line in layout_of(new.game).lines_for(hand):
                assert listed[line] in card and listed[line] in whole
                assert Sentences(new.game.ranking).whole(line) in report
            player = [card for card in DECK if card not in group.example.split()][::6][:7]
            deal = (
                "--player",
                " ".join(player),
                "--dealer",
                group.example,
                "--dealer-front",
                mistake,
                "--bet",
                25,
            )
            log = write("log.csv", log_of(path, player, group.a_split))
            for command in (
                ("set", path, group.example, "--explain"),
                ("settle", path, *deal),
                ("audit", path, log),
            ):
                shown = paigow(*command).out
                assert now in shown and was not in shown.replace(now, "")
                papers.append(shown)
            papers.append(paigow("set", path, group.example).out)
        assert [said for said in stale for paper in papers if said in paper] == []
        return stale

    return call


def log_of(path, player, dealer):
    """One round, in which the dealer sets the hand the old way."""
    own = load(path).set_hand(player)
    hands = (" ".join(cards) for cards in (own.front, own.back, dealer.front, dealer.back))
    return f"player_front,player_back,dealer_front,dealer_back\n{','.join(hands)}\n"


def test_trump_plaza_with_one_cell_changed(check):
    stale = check(edited("trump-plaza", *ONE_CELL))
    assert "Keep low with high, and two medium pairs, behind a lone ace." in stale
    case = "Two pair, the higher 8s to 10s, the lower 7s or better"
    assert f"{case}: split, unless an ace can go in front." in stale


@pytest.mark.parametrize("name", WAYS)
def test_each_shipped_way_with_a_cell_changed(check, name):
    check(with_a_cell_swapped(name))


@pytest.mark.parametrize("seed", [3, 4, 5])
def test_random_edits(check, seed):
    check(random_way_text(seed))
