"""Check each rule against its own `text`, where that can be read."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

import numpy as np

from ..cards import written
from ..counting.kept import key_of
from ..engine.cache import Latest
from ..engine.classes import hand_classes
from ..engine.conditions import Facts
from ..engine.game import Game
from ..engine.hands import Array, split_of
from ..engine.house_way import Clause
from ..engine.interpreter import NONE
from ..problems import Problems, counted
from ..wording.kinds import KINDS, kinds_of
from ..wording.reader.manual import read_manual
from ..wording.reader.parsing import Unreadable
from ..wording.reader.scopes import Scope
from ..wording.reader.statements import AS_TWO_PAIR, HAS_RUN, Branch, Deck, sample_of_classes
from .ordering import claimed, in_order, shielded

# A long way is checked as far as this many characters of text. The rest are said to be unchecked.
_MOST_LETTERS = 20_000

_checked = Latest[list[tuple[Branch, Array]]](256)
"""What was found of recent rules. The versions of a ruleset have most of theirs in common."""


def check_words(game: Game, problems: Problems) -> None:
    """Warn of each rule whose text sets one of the rule's own hands otherwise than the rule does."""
    sample, letters = Deck(game.ranking, sample_of_classes()), 0
    for clause, rules in groupby(enumerate(game.way.rules), key=lambda pair: pair[1].clause):
        places = [at for at, _ in rules]
        if (letters := letters + len(clause.text)) > _MOST_LETTERS:
            message = f"There is too much text to compare with the rules, from rule '{clause.id}' on."
            problems.add("words-unchecked", message, clause.place, "warning", rule=clause.id)
            return
        decisions = game.by_class
        decided = (decisions.rule >= places[0]) & (decisions.rule <= places[-1]) & (decisions.split != NONE)
        if clause.text and decided.any():
            with suppress(Unreadable):
                _report(game, clause, _recalled_or_checked(game, clause.text, decided, sample), problems)


def _recalled_or_checked(game: Game, text: str, decided: Array, sample: Deck) -> list[tuple[Branch, Array]]:
    key = key_of(game.ranking.shape, text, np.packbits(decided), game.by_class.right[decided])
    return _checked.get(key, lambda: list(_disagreeing(game, text, decided, sample)))


def hands_as_heading(game: Game, chosen: Array, sample: Deck) -> list[Scope]:
    """The heading for a sentence about some hands: their kinds, and whether they all play a run."""
    in_back = game.ranking.is_among(game.by_class.back[chosen], sample.run)
    kinds = kinds_of(Facts(game.ranking, hand_classes().cards.compress(chosen, axis=1)))
    scopes = []
    for index in np.flatnonzero(np.bincount(kinds))[::-1]:
        has_run = bool(in_back[kinds == index].all())
        scopes.append(
            Scope(
                KINDS[index].name, (HAS_RUN,) if has_run else (), "any" if has_run else None, is_optional=True
            )
        )
    return scopes


def _disagreeing(game: Game, text: str, decided: Array, sample: Deck) -> Iterator[tuple[Branch, Array]]:
    """Each play of the text, with the classes that it sets otherwise than the way.

    A sample of hands is enough to make sense of the words. They are then tried on every hand of the rule.
    """
    manual = read_manual(text, sample, hands_as_heading(game, decided, sample))
    if any(line.faults for line in manual.lines):
        return
    classes = np.flatnonzero(decided)
    deck, right = Deck(game.ranking, classes), game.by_class.right[classes]
    for entries in filter(None, in_order(manual, sample).values()):
        entries = shielded(entries, deck)
        for entry, hands in zip(entries, claimed(entries, deck), strict=True):
            branch = entry.branch
            if branch.play == AS_TWO_PAIR:
                continue
            if branch.leaves_choice:
                # Words that don't say which run to play are kept to by any run.
                allowed = deck.facts.holds(deck.node(branch.play or ""))[hands]
            else:
                allowed = deck.played(branch, hands).right
            yield branch, classes[hands][(allowed & right[hands] == 0) & (allowed != 0)]


def _report(game: Game, clause: Clause, found: list[tuple[Branch, Array]], problems: Problems) -> None:
    weight = hand_classes().weight
    if hands := sum(int(weight[classes].sum()) for _, classes in found):
        branch, classes = max(found, key=lambda pair: int(weight[pair[1]].sum()))
        shown = hand_classes().largest(classes)
        hand = hand_classes().cards[:, shown].tolist()
        by_text = game.named(
            game.as_set(*split_of(hand, int(Deck(game.ranking, np.array([shown])).played(branch).split[0])))
        )
        message = (
            f"The text of rule '{clause.id}' sets {counted(hands, 'hand')} otherwise than the rule does, "
            f"such as {written(hand[::-1])}: the text says {by_text}, "
            f"and the rule plays {game.named(game.set_hand(hand))}."
        )
        problems.add(
            "words-disagree",
            message,
            clause.place,
            "warning",
            rule=clause.id,
            hand=written(hand[::-1]),
            hands=hands,
        )
