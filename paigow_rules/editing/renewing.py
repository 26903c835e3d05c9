"""Bring examples up to date, once their author has changed a rule on purpose."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from ..engine.classes import hand_classes
from ..engine.game import Game
from ..engine.house_way import Clause
from ..engine.interpreter import NONE
from ..problems import PaigowError
from ..ruleset.examples import Replay, example_of, replay_examples
from ..ruleset.loading import load_one, read_ruleset
from ..ruleset.writer import without_cells
from .amending import amend
from .outline import Outline, outline_of, value_at


def renew_examples(outline: Outline, rule_ids: Collection[str]) -> str:
    """Each keeps its hand if its rule still decides that. A rule that is left with none gets a new one."""
    ruleset = load_one(outline.source)
    replays, rules = replay_examples(ruleset), list(outline.values["house_way"])
    for at, clause in enumerate(ruleset.game.way.clauses):
        if clause.id in rule_ids:
            own = [replay for replay in replays if replay.clause is clause]
            examples = _renewed(ruleset.game, clause, rules[at].get("examples") or [], own)
            rules[at] = rules[at] | {"examples": examples or None}
    return amend(outline, ["house_way"], rules)


def add_rule_ahead(outline: Outline, rule: dict[str, Any], after: Collection[str]) -> str:
    """Put a rule first, but for those named. The examples whose hands it takes over are renewed."""
    rules = list(outline.values["house_way"])
    ids = [value_at(other, ["id"]) for other in rules]
    if rule["id"] in ids:
        raise PaigowError("not-editable", "The draft has that rule already.")
    rules.insert(max((at for at, name in enumerate(ids, 1) if name in after), default=0), rule)
    text = amend(outline, ["house_way"], rules)
    changed = outline_of(replace(outline.source, data=text.encode()))
    ruleset = read_ruleset(changed.source)[0] if changed else None
    if not (changed and ruleset):
        return text
    game = ruleset.game
    taken_over = [
        replay.clause.id
        for replay in replay_examples(ruleset)
        if replay.split and game.rules[replay.split.rule].clause.id == rule["id"] and not replay.inherited
    ]
    return renew_examples(changed, [rule["id"], *taken_over])


def take_suggestion(outline: Outline, rule: dict[str, Any], after: Collection[str]) -> str:
    """Add a rule ahead, and drop the rules and cells from which it takes the last hand."""
    text = add_rule_ahead(outline, rule, after)
    changed = outline_of(replace(outline.source, data=text.encode()))
    old, new = (read_ruleset(found.source)[0] if found else None for found in (outline, changed))
    if not (changed and old and new):
        return text
    idle = old.game.deciding_ids - new.game.deciding_ids
    rules = without_idle(new.game, changed.values["house_way"], idle)
    return amend(changed, ["house_way"], rules) if idle else text


def without_idle(game: Game, entries: Sequence[Any], idle: frozenset[str]) -> list[Any]:
    """A game's rules as they are written, less the rules and cells named, which decide no hand."""
    followed = {clause.like for clause in game.way.clauses}
    rules = []
    for clause, entry in zip(game.way.clauses, entries, strict=True):
        own = {cell.id for cell in game.way.rules if cell.clause is clause}
        if clause.id in followed or not own & idle:
            rules.append(entry)
        elif own & game.deciding_ids:
            rules.append(without_cells(entry, idle))
    return rules


def _renewed(game: Game, clause: Clause, written: Sequence[Any], replays: Sequence[Replay]) -> list[Any]:
    examples = []
    for example, replay in zip(written, replays, strict=True):
        if replay.fault is None:
            examples.append(example)
        elif replay.split and game.rules[replay.split.rule].clause is clause:
            examples.append(example_of(game, replay.example.hand) | {"hand": example["hand"]})
    own = game.decided_by(clause) & (game.by_class.split != NONE)
    return examples or ([example_of(game, hand_classes().typical(own))] if own.any() else [])
