"""Where a draft would stand among the versions: what it changes, what it undoes, and what undoes it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from ...editing.differences import Difference, value_differences
from ...editing.parts import value_words
from ...engine.classes import hand_classes
from ...problems import PaigowError, counted, quote_apart
from ...proof.difference import differing_classes
from ...ruleset.loading import LoadedRuleset
from ...ruleset.lookup import real
from ...ruleset.shelf import Shelf
from ...ruleset.versions import Versions, in_order
from ...times import show_time
from .entries import is_past
from .rule_words import worded
from .sealing import sealed_name_in, shared_values

_MOST_NAMED = 5


@dataclass(frozen=True)
class Later:
    """A version that takes effect after the draft, and the draft's changes that it `lacks`.

    `early` are the changes that it would have been the first to make, and that the draft makes sooner.
    """

    name: str
    ruleset: LoadedRuleset
    lacks: tuple[Difference, ...]
    early: tuple[Difference, ...]
    has_begun: bool


@dataclass(frozen=True)
class Outlook:
    """`follows` is the version in force just before the draft, and `changes` lead from it to the draft.

    `undone` are those among them that take back what `follows` had changed since the version `base`. `hands`
    is how many are set differently, or None if one of the two leaves some with no split. `place` is how many
    versions have begun by the time that the draft is `effective`.
    """

    effective: datetime
    place: int
    is_backdated: bool
    follows: LoadedRuleset | None
    changes: tuple[Difference, ...]
    later: tuple[Later, ...]
    hands: int | None = 0
    base: LoadedRuleset | None = None
    undone: tuple[Difference, ...] = ()


def outlook_of(
    shelf: Shelf, draft: LoadedRuleset, effective: datetime, now: datetime, made_from: str | None
) -> Outlook:
    """`made_from` is the name of the version's file that the draft began as, if that is known."""
    versions = in_order(shelf, draft.identity.id)
    follows = versions.ruleset_at(effective)
    changes = tuple(version_changes(follows, draft)) if follows else ()
    later = tuple(_later(shelf, versions, follows, changes, effective, now))
    place = sum(versions.has_begun(at, effective) for at in range(len(versions.rulesets)))
    outlook = Outlook(effective, place, is_past(effective, now, versions), follows, changes, later)
    if follows is None:
        return outlook
    base, undone = _undone(versions, follows, changes, shelf.versions.get(made_from or ""), now)

    def only(some: Sequence[Difference]) -> tuple[Difference, ...]:
        return worded(changes, follows, draft, but=[change for change in changes if change not in some])

    said, said_undone = only(changes), only(undone)
    if not set(said_undone) <= set(said):
        # Only part of a rule is taken back, and its words can't show which.
        said, said_undone = changes, undone
    return replace(
        outlook,
        changes=said,
        later=tuple(replace(each, lacks=only(each.lacks), early=only(each.early)) for each in later),
        hands=_hands_between(follows, draft),
        base=base,
        undone=said_undone,
    )


def origin_of(shelf: Shelf, draft: LoadedRuleset, text: str) -> str | None:
    """The name of the version that a file was made from: the latest that it builds on, or was copied from."""
    own = shelf.of(draft.identity.id)
    if parents := [name for name in own if real(shelf.folder / name) in draft.files]:
        return max(parents, key=lambda name: len(own[name].files))
    if (name := sealed_name_in(text)) in own:
        return name
    return next((name for name, each in own.items() if each.label == draft.label), None)


def following_words(outlook: Outlook) -> str:
    """What the draft follows, and how much it differs from that. The sentence has no full stop."""
    if outlook.follows is None:
        return "No version is in force before it"
    opening = f"It follows {outlook.follows.label}"
    if not outlook.changes:
        return f"{opening}, and says the same"
    hands = f"sets {counted(outlook.hands, 'hand')} differently" if outlook.hands else "sets every hand alike"
    if outlook.hands is None:
        hands = "could not be compared with it on every hand"
    return f"{opening}, {hands}, and has {counted(len(outlook.changes), 'change')}"


def comparison_words(outlook: Outlook) -> str:
    return following_words(outlook) + (f": {in_words(outlook.changes)}" if outlook.changes else ".")


def undoing_words(outlook: Outlook) -> list[str]:
    if not (outlook.undone and outlook.follows and outlook.base):
        return []
    approved = ", which was approved," if outlook.follows.approval else ""
    return [
        f"This undoes what {outlook.follows.label}{approved} had changed since {outlook.base.label}: "
        f"{in_words(outlook.undone)}"
    ]


def lacking_words(later: Later) -> str:
    assert later.ruleset.effective
    return (
        f"{later.ruleset.label} takes effect at {show_time(later.ruleset.effective)}, and undoes this: "
        f"it lacks {counted(len(later.lacks), 'change')}. {in_words(later.lacks)}"
    )


def early_words(outlook: Outlook) -> list[str]:
    return [
        f"This brings forward what {later.ruleset.label} changes only from "
        f"{show_time(later.ruleset.effective)}: {in_words(later.early)}"
        for later in outlook.later
        if later.early and later.ruleset.effective
    ]


def in_words(differences: Sequence[Difference]) -> str:
    """The first few, as sentences."""
    said = list(map(_sentence, differences))
    rest = [f"And {len(said) - _MOST_NAMED} more."] if len(said) > _MOST_NAMED else []
    return " ".join([*said[:_MOST_NAMED], *rest])


def _sentence(change: Difference) -> str:
    before, after = quote_apart(change.before, change.after, 240 if change.place.startswith("Rule ") else 80)
    if change.after == value_words(None):
        return f"{change.place}: {before} is taken out."
    if change.before == value_words(None):
        return f"{change.place}: {after} is added."
    return f"{change.place}: from {before} to {after}."


def version_changes(old: LoadedRuleset, new: LoadedRuleset) -> list[Difference]:
    return changes_between(shared_values(old), shared_values(new))


def changes_between(old: dict[str, Any], new: dict[str, Any]) -> list[Difference]:
    """Examples follow from the rules, so theirs are left out."""
    return [found for found in value_differences(old, new) if not found.place.endswith("an example")]


def _later(
    shelf: Shelf,
    versions: Versions,
    follows: LoadedRuleset | None,
    changes: Sequence[Difference],
    effective: datetime,
    now: datetime,
) -> Iterator[Later]:
    made: set[Difference] = set()
    for at, each in enumerate(versions.rulesets):
        if versions.has_begun(at, effective) or versions.is_cancelled(at):
            continue
        own = version_changes(follows, each) if follows and changes else []
        lacks = tuple(change for change in changes if change not in own)
        early = tuple(change for change in changes if change in own and change not in made)
        made.update(early)
        yield Later(shelf.name_of(each), each, lacks, early, versions.has_begun(at, now))


def _undone(
    versions: Versions,
    follows: LoadedRuleset,
    changes: Sequence[Difference],
    made_from: LoadedRuleset | None,
    now: datetime,
) -> tuple[LoadedRuleset | None, tuple[Difference, ...]]:
    """With no word of what the draft was made from, only a change that is plainly taken back counts."""
    earlier = versions.rulesets[: versions.rulesets.index(follows)]
    if made_from is follows or not earlier:
        return None, ()
    if made_from and made_from in earlier:
        made = version_changes(made_from, follows)
        return made_from, tuple(change for change in changes if any(_overlap(change, each) for each in made))
    current = versions.ruleset_at(now)
    base = current if current and current in earlier else earlier[-1]
    back = version_changes(follows, base)
    return base, tuple(change for change in changes if change in back)


def _overlap(a: Difference, b: Difference) -> bool:
    return f"{a.place},".startswith(f"{b.place},") or f"{b.place},".startswith(f"{a.place},")


def _hands_between(a: LoadedRuleset, b: LoadedRuleset) -> int | None:
    try:
        return sum(map(hand_classes().hands_in, differing_classes(a.game, b.game)))
    except PaigowError:
        return None
