"""Write suggested rules as a ruleset that extends the old one, and passes `validate --strict`."""

from __future__ import annotations

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import count
from pathlib import PurePath
from typing import Any

from ..engine.classes import hand_classes
from ..ruleset.examples import example_of, replay_examples
from ..ruleset.loading import LoadedRuleset, load_child
from ..ruleset.lookup import RulesetText, shipped_id
from ..ruleset.nodes import plain
from ..ruleset.schema import FORMAT
from ..ruleset.writer import as_yaml, flat_yaml, without_cells
from ..wording.rules import say_rule
from ..wording.sentences import Sentences
from .search import Suggestion

_LONGEST_ID = 64


@dataclass(frozen=True)
class Proposal:
    """A new `ruleset` that extends the `old`. Its `text` finds that by a shipped id, or as a file beside it.

    `entries` are the new rules, which come first, each as it would be put into a draft.
    """

    old: LoadedRuleset
    text: str
    ruleset: LoadedRuleset
    entries: tuple[dict[str, Any], ...]

    @property
    def portable_text(self) -> str:
        """YAML that loads from any folder: it extends a shipped ruleset, or holds every rule."""
        return self.text if shipped_id(self.old.file) else flat_yaml(self.ruleset)


def propose(
    old: LoadedRuleset, suggestions: Sequence[Suggestion], suffix: str, note: str, words: Sentences
) -> Proposal:
    """`suffix` is added to the id and the title."""
    parent, taken = shipped_id(old.file) or PurePath(old.file).name, {c.id for c in old.game.way.clauses}
    ids = (name for number in count(1) if (name := f"change-{number}") not in taken)
    rules: list[dict[str, Any]] = [
        {"id": next(ids), "before": old.game.way.clauses[0].id, "text": None} | deepcopy(new.entry)
        for new in suggestions
    ]
    edits: dict[str, list[Any]] = {"insert": rules}
    values: dict[str, Any] = {
        "format": str(FORMAT),
        "id": f"{old.identity.id[: _LONGEST_ID - len(suffix) - 1]}-{suffix}",
        "version": "1.0.0",
        "title": f"{old.title}, {suffix}",
        "source": f"Proposed by 'paigow improve' from {old.label}",
        "notes": [note],
        "extends": {"from": parent, "fingerprint": old.identity.fingerprint},
        "house_way": edits,
    }

    def load() -> LoadedRuleset:
        return load_child(RulesetText(f"{values['id']} (proposed)", as_yaml(values).encode()), old, parent)

    draft = load()
    idle = {rule.id for rule in draft.game.way.rules} - draft.game.deciding_ids
    for rule, new, clause in zip(rules, suggestions, draft.game.way.clauses, strict=False):
        own = draft.game.decided_by(clause)[new.classes]
        rule["text"] = say_rule(words, draft.game, clause)
        rule |= without_cells(rule, idle)
        best = new.classes[own][[new.gains[own].argmax()]]
        rule["examples"] = [example_of(draft.game, hand_classes().typical(best))]
    edits |= _repairs(old, draft, idle)
    entries = tuple({key: value for key, value in rule.items() if key != "before"} for rule in rules)
    return Proposal(old, as_yaml(values), load(), entries)


def _repairs(old: LoadedRuleset, draft: LoadedRuleset, idle: set[str]) -> dict[str, list[Any]]:
    """Drop the old rules and cells that are left with no hands, and renew examples that are all overruled."""
    game, holding = draft.game, {replay.example for replay in replay_examples(draft) if replay.fault is None}
    edits: dict[str, list[Any]] = {"remove": [], "replace": []}
    clauses = {clause.id: clause for clause in game.way.clauses}
    for entry in old.document.maps("house_way"):
        rule: Any = plain(entry)
        clause = clauses[rule["id"]]
        own = {cell.id for cell in game.way.rules if cell.clause is clause}
        kept = zip(rule.get("examples") or [], clause.examples, strict=True)
        examples = [as_written for as_written, example in kept if example in holding]
        if any(other.like == clause.id for other in game.way.clauses):
            continue
        if own <= idle:
            edits["remove"].append(clause.id)
        elif own & idle or not examples:
            rule |= without_cells(rule, idle)
            rule["examples"] = examples or [example_of(game, hand_classes().typical(game.decided_by(clause)))]
            edits["replace"].append(rule)
    return {key: entries for key, entries in edits.items() if entries}
