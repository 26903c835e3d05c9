"""What an edition of the shared way would do at each property, and what a property's exceptions shield."""

from __future__ import annotations

from dataclasses import dataclass

from ...editing.differences import Difference
from ...engine.classes import hand_classes
from ...engine.hands import Array
from ...problems import PaigowError, first_cause, prefixed
from ...ruleset.loading import LoadedRuleset, load_child
from ...ruleset.lookup import RulesetText
from ...ruleset.writer import flat_yaml
from ..releases.rule_words import worded
from ..validation import require_valid
from ..workspace.draft_store import DraftStore
from ..workspace.drafts import Draft
from ..workspace.releasing import load_proved
from .layout import Group, Property, rule_changes


@dataclass(frozen=True)
class Effect:
    """A property's swap from `before`, which is its last version, to `after`; or the `fault` that stops it.

    `shielded` are the shared way's changes that its exceptions keep out, and `shielded_hands` the hands that
    the shared way now sets differently and the property does not.
    """

    member: Property
    fault: str | None = None
    before: LoadedRuleset | None = None
    after: LoadedRuleset | None = None
    changes: tuple[Difference, ...] = ()
    hands: int = 0
    shielded: tuple[Difference, ...] = ()
    shielded_hands: int = 0


def effects_of(drafts: DraftStore, group: Group, draft: Draft | None) -> list[Effect]:
    """Of a draft of the shared way or of a property's exceptions; or with none, of the newest edition."""
    if draft and (member := group.owner_of(draft)):
        return [_effect(member, drafts.source_of(draft), member.shared or group.shared)]
    shared = load_proved(drafts.source_of(draft)) if draft else group.shared
    return [_effect(member, drafts.folder.source(member.path), shared) for member in group.properties]


def _effect(member: Property, source: RulesetText, shared: LoadedRuleset) -> Effect:
    if not (member.ruleset and member.shared) or member.fault:
        return Effect(member, member.fault)
    before, edition = member.last or member.ruleset, member.shared.file.rpartition("/")[2]
    try:
        after = require_valid(load_child(source, shared, edition))
        held = hand_classes().hands_in(differing(member.shared, shared) & ~differing(member.ruleset, after))
        hands = hand_classes().hands_in(differing(before, after))
    except PaigowError as error:
        fault = prefixed("With its exceptions, these rules are not sound. ", first_cause(error))
        return Effect(member, fault)
    taken = rule_changes(member.ruleset, after)
    shielded = worded(rule_changes(member.shared, shared), member.shared, shared, but=taken)
    changes = worded(rule_changes(before, after), before, after)
    return Effect(member, None, before, after, changes, hands, shielded, held)


def differing(a: LoadedRuleset, b: LoadedRuleset) -> Array:
    """Whether the two set each class of hands differently, or permit it different second splits."""
    found: Array = a.game.complete_by_class().right & b.game.complete_by_class().right == 0
    found |= a.game.second.by_class.right & b.game.second.by_class.right == 0
    return found


def as_a_text(ruleset: LoadedRuleset) -> RulesetText:
    """A ruleset in a form that another process can load."""
    return RulesetText(ruleset.file, flat_yaml(ruleset).encode(errors="replace"))
