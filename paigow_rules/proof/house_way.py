"""Check a house way against every hand."""

from __future__ import annotations

import numpy as np

from ..cards import written
from ..engine.classes import hand_classes
from ..engine.game import Game
from ..engine.hands import Array
from ..engine.house_way import Rule
from ..engine.interpreter import NONE, in_batches
from ..problems import Message, Problems, Remedy, Severity, counted, listing
from .misleading import check_wordings
from .second_splits import check_permissions

_MOST_NAMED = 6


def prove(game: Game, problems: Problems) -> None:
    _uncovered(game, problems)
    _impossible(game, problems)
    _never_deciding(game, problems)
    _beaten(game, problems)
    _without_example(game, problems)
    check_wordings(game, problems)
    check_permissions(game, problems)


def _witness(chosen: Array) -> tuple[int, str]:
    """How many hands the chosen classes hold, and one of them."""
    classes = hand_classes()
    return int(classes.weight[chosen].sum()), written(classes.typical(chosen))


def _report(problems: Problems, code: str, severity: Severity, rule: Rule, chosen: Array, fault: str) -> None:
    """`fault` has a {} for the number of hands and the hand that shows it."""
    hands, hand = _witness(chosen)
    message = f"Rule '{rule.id}' " + fault.replace("{}", f"{counted(hands, 'hand')}, such as {hand}", 1)
    problems.add(code, message, rule.place, severity, rule=rule.id, hand=hand, hands=hands)


def _uncovered(game: Game, problems: Problems) -> None:
    chosen = game.by_class.rule == NONE
    if chosen.any():
        hands, hand = _witness(chosen)
        message = f"No rule covers {counted(hands, 'hand')}, such as {hand}."
        problems.add("uncovered-hands", message, game.way.place, hand=hand, hands=hands)


def _impossible(game: Game, problems: Problems) -> None:
    for rule, chosen in game.by_rule(game.by_class.split == NONE):
        fault = f"matches {{}}, where no legal split fits its play, '{rule.play.source}'."
        _report(problems, "impossible-play", "error", rule, chosen, fault)


def _never_deciding(game: Game, problems: Problems) -> None:
    rules, deciding = game.way.rules, game.by_class.rule
    idle = [rule for rule in rules if rule.id not in game.deciding_ids]
    if not idle:
        return
    matches = in_batches(
        game.ranking,
        game.way.conditions,
        hand_classes().cards,
        lambda facts, _: [np.packbits(facts.holds(rule.when) != 0) for rule in idle],
    )
    for rule, *packed in zip(idle, *matches, strict=True):
        chosen = np.unpackbits(np.concatenate(packed), count=len(deciding)).view(bool)
        if not chosen.any():
            message = f"Rule '{rule.id}' never decides: no hand fits its condition."
            problems.add("hidden-rule", message, rule.place, "warning", rule=rule.id, hands=0)
            continue
        hiders = [f"'{rules[index].id}'" for index in np.flatnonzero(np.bincount(deciding[chosen]))]
        if len(hiders) > _MOST_NAMED + 1:
            hiders[_MOST_NAMED:] = [f"{len(hiders) - _MOST_NAMED} more"]
        fault = f"never decides. It matches {{}}, but is hidden by {listing(hiders, 'and')}."
        _report(problems, "hidden-rule", "warning", rule, chosen, fault)


def _beaten(game: Game, problems: Problems) -> None:
    classes, decisions = hand_classes(), game.by_class
    for rule, chosen in game.by_rule(decisions.better != 0):
        shown = classes.largest(chosen)
        played = game.split_of_class(shown, decisions.split[shown])
        better = game.split_of_class(shown, int(decisions.better[shown]).bit_length() - 1)
        fault = (
            f"plays a beaten split on {{}}: it plays {played}, "
            f"and {better} is no worse in either hand and better in one."
        )
        _report(problems, "beaten-split", "warning", rule, chosen, fault)


def _without_example(game: Game, problems: Problems) -> None:
    decisions = game.by_class
    for clause in game.way.clauses:
        if clause.examples:
            continue
        chosen = game.decided_by(clause) & (decisions.split != NONE)
        message, hand = f"Rule '{clause.id}' has no example.", None
        if chosen.any():
            cards = hand_classes().typical(chosen)
            hand, front = written(cards), game.named(game.set_hand(cards)).front_ranks
            example = f"examples: [{{hand: {hand}, front: {front}}}]"
            message = Message(message, Remedy("If the manual agrees, add one", example))
        problems.add("no-example", message, clause.place, "warning", rule=clause.id, hand=hand)
