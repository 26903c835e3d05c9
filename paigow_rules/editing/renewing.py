"""Bring examples up to date, once their author has changed a rule on purpose."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import Any

from ..engine.classes import hand_classes
from ..engine.game import Game
from ..engine.house_way import Clause
from ..engine.interpreter import NONE
from ..problems import PaigowError
from ..ruleset.examples import Replay, example_of, replay_examples
from ..ruleset.loading import load_one
from ..ruleset.writer import without_cells
from .amending import amend
from .outline import Outline, value_at


def renew_examples(outline: Outline, rule_ids: Collection[str]) -> str:
    """Each keeps its hand if its rule still decides that. A rule that is left with none gets a new one."""
    ruleset = outline.ruleset or load_one(outline.source)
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
    changed = outline.with_text(text)
    if not (changed and (ruleset := changed.ruleset)):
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
    changed = outline.with_text(text)
    if not (changed and outline.ruleset and changed.ruleset):
        return text
    idle = outline.ruleset.game.deciding_ids - changed.ruleset.game.deciding_ids
    return drop_idle(changed, changed.ruleset.game, idle)


def drop_idle(outline: Outline, game: Game, idle: frozenset[str]) -> str:
    """The text, less the rules and cells named, which decide no hand of its game."""
    entries = outline.values["house_way"]
    followed = {clause.like for clause in game.way.clauses}
    rules = []
    for clause, entry in zip(game.way.clauses, entries, strict=True):
        own = {cell.id for cell in game.way.rules if cell.clause is clause}
        if clause.id in followed or not own & idle:
            rules.append(entry)
        elif own & game.deciding_ids:
            rules.append(without_cells(entry, idle))
    return outline.text if rules == entries else amend(outline, ["house_way"], rules)


def _renewed(game: Game, clause: Clause, written: Sequence[Any], replays: Sequence[Replay]) -> list[Any]:
    examples = []
    for example, replay in zip(written, replays, strict=True):
        if replay.fault is None:
            examples.append(example)
        elif replay.split and game.rules[replay.split.rule].clause is clause:
            examples.append(example_of(game, replay.example.hand) | {"hand": example["hand"]})
    own = game.decided_by(clause) & (game.by_class.split != NONE)
    return examples or ([example_of(game, hand_classes().typical(own))] if own.any() else [])
