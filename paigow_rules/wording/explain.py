"""Say why a hand is set as it is: the deciding rule, and what failed in each rule before it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..dsl import tree
from ..dsl.forms import choice
from ..dsl.words import Wording
from ..engine.conditions import Facts
from ..engine.game import Game
from ..engine.hands import arrange_one
from ..engine.splits import Split
from ..language import ENGLISH
from .rules import words_of_deciding_rule
from .writer import words_for_hand


@dataclass(frozen=True)
class PassedRule:
    """An earlier rule. `failed` is the part of its condition that did not hold, as it was written."""

    rule: str
    failed: str
    because: str
    file: str
    line: int


@dataclass(frozen=True)
class Explanation:
    """`words` say what the rule does. `text` is its author's wording, which nothing checks."""

    split: Split
    rule: str
    text: str
    reading: str | None
    when: str
    play: str
    file: str
    line: int
    earlier: tuple[PassedRule, ...]
    words: str


def explain(game: Game, hand: Sequence[int], *, quickly: bool = False) -> Explanation:
    """The `words` are the manual's line for the hand; or, `quickly`, as much of its rule as decides it."""
    played = game.set_hand(hand)
    deciding = game.rules[played.rule]
    facts = Facts(game.ranking, arrange_one(hand))
    earlier: dict[str, PassedRule] = {}
    for rule in game.way.rules[: game.way.rules.index(deciding)]:
        # A grid whose own `when` fails is passed over as one rule.
        passed = rule if facts.holds(rule.clause.when)[0] else rule.clause
        part = _failed_part(facts, rule.when)
        place = passed.place
        earlier[passed.id] = PassedRule(passed.id, part.source, _because(facts, part), place.file, place.line)
    parts = (deciding.clause.when, *deciding.cell)
    return Explanation(
        game.named(played),
        deciding.id,
        deciding.clause.text,
        deciding.clause.reading,
        "; ".join(part.source for part in parts),
        deciding.play.source,
        deciding.place.file,
        deciding.place.line,
        tuple(earlier.values()),
        words_of_deciding_rule(game, hand, deciding) if quickly else words_for_hand(game, hand),
    )


def _failed_part(facts: Facts, node: tree.Condition) -> tree.Condition:
    if isinstance(node, tree.AllOf):
        return _failed_part(facts, next(part for part in node.parts if not facts.holds(part)[0]))
    return node


def _because(facts: Facts, node: tree.Condition) -> str:
    """What is so instead, for a condition that failed."""
    match node:
        case tree.Term(_, part):
            return _because(facts, _failed_part(facts, part))
        case tree.Compare(left, _, right):
            values = [value for value in (left, right) if not isinstance(value, tree.Constant)]
            return " and ".join(_fact(facts, value) for value in values)
        case tree.Among(value):
            return _fact(facts, value)
        case tree.Not(part):
            return Wording().of(part)
        case tree.AnyOf():
            return "none of these holds"
    return Wording().of(tree.Not(node))


def _fact(facts: Facts, value: tree.Value) -> str:
    number = int(facts.value(value)[0])
    if tree.kind_of(value) == "rank" and not number:
        return ENGLISH.say("conditions.missing", value=Wording().value(value))
    return Wording().of(choice(value, [number]))
