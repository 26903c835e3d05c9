"""The rules that a draft is offered for a hand that somebody has set, each tried in a copy of the draft."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count
from typing import Any

from ...cards import written
from ...editing.outline import Outline, outline_of
from ...editing.renewing import take_suggestion
from ...engine.classes import hand_classes
from ...engine.splits import SetHand
from ...improving.by_example import RuleByExample, rules_by_example
from ...problems import PaigowError
from ...ruleset.loading import LoadedRuleset, load_one
from ...ruleset.lookup import RulesetText
from ...wording.rules import words_of_rule
from .folder import read_once


@dataclass(frozen=True)
class Offer:
    """A rule that would set a hand as the user did, and what it would do to the draft.

    `entry` is the rule as it goes into a draft, `after` the rules named. `source` is the draft with it.
    It sets `hands` anew, plays a beaten split on `beaten`, and leaves no hand to the rules that it `drops`.
    """

    entry: dict[str, Any]
    after: list[str]
    words: str
    hands: int
    beaten: int
    drops: list[str]
    source: RulesetText
    ruleset: LoadedRuleset


def offers_for(source: RulesetText, hand: Sequence[int], front: Sequence[int]) -> list[Offer]:
    """From narrow to wide. A foul is refused, and so is a split that no rule can ask for."""
    ruleset, _ = read_once(source)
    if ruleset is None:
        raise PaigowError("not-editable", "The draft has an error. Mend that first.")
    return _offers(source, ruleset, tuple(hand), tuple(front))


@lru_cache(maxsize=2)
def _offers(
    source: RulesetText, ruleset: LoadedRuleset, hand: tuple[int, ...], front: tuple[int, ...]
) -> list[Offer]:
    outline, wanted = outline_of(source), ruleset.game.with_front(hand, front, "The front")
    assert outline
    return [_tried(outline, ruleset, wanted, rule) for rule in rules_by_example(ruleset.game, wanted)]


def _tried(outline: Outline, ruleset: LoadedRuleset, wanted: SetHand, rule: RuleByExample) -> Offer:
    ids, split = [clause.id for clause in ruleset.game.way.clauses], ruleset.game.named(wanted)
    name = next(name for number in count(1) if (name := f"{rule.kind}-exception-{number}") not in ids)
    example = {
        "hand": written([*wanted.front, *wanted.back]),
        "front": " ".join(split.front),
        "back": split.back_name,
    }
    prefers = {"prefer": "back"} if rule.prefer_back else {}
    entry = {"id": name, "when": rule.when, "play": rule.play, **prefers, "examples": [example]}
    source = replace(outline.source, data=take_suggestion(outline, entry, ids[: rule.place]).encode())
    changed = load_one(source)
    game, clauses = changed.game, {clause.id: clause for clause in changed.game.way.clauses}
    beaten = hand_classes().weight @ (game.decided_by(clauses[name]) & (game.by_class.better != 0))
    drops = [other for other in ids if other not in clauses]
    words = words_of_rule(game, clauses[name], define=True)
    return Offer(entry, ids[: rule.place], words, rule.hands, int(beaten), drops, source, changed)
