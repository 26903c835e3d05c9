"""Compare two rulesets: their settings, and how they set every hand."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

import numpy as np

from ..cards import written
from ..counting.prices.changes import EdgeChange, Price
from ..engine.classes import ALL_HANDS, hand_classes
from ..engine.game import Game
from ..engine.hands import Array
from ..engine.splits import SetHand, Split
from ..problems import counted, in_one_line
from ..ruleset.loading import Identity, LoadedRuleset
from ..ruleset.settings import Setting, settings
from ..wording.rules import words_of_deciding_rule
from .edits import Edit
from .pay_tables import PayTableChange, pay_table_changes
from .rewording import WordingChange
from .second_splits import SecondSplitChange, second_split_changes


@dataclass(frozen=True)
class SettingChange:
    """`a` or `b` is None where that ruleset has no such setting."""

    setting: str
    a: str | None
    b: str | None


@dataclass(frozen=True)
class Group:
    """The hands that one pair of rules sets differently and, if it was priced, what the house gains."""

    a_rule: str
    b_rule: str
    hands: int
    one_in: int
    a_text: str
    b_text: str
    example: str
    a_split: Split
    b_split: Split
    points: Fraction | None = None
    per_million: Decimal | None = None


@dataclass(frozen=True)
class Diff:
    """`version_unchanged` means that the two have one id and one version, but not the same rules.

    `same_settings` covers all but the house way, so it is false if any of `side_bets` pays differently.
    `odds` prices the swap from A to B, and `settings_price` is the part of that which is in no group.
    `differing` and `groups` are of first splits, and `same_way` is false too if any `second_splits` differ.
    """

    a: Identity
    b: Identity
    same_way: bool
    same_settings: bool
    version_unchanged: bool
    hands: int
    differing: int
    settings: tuple[SettingChange, ...]
    groups: tuple[Group, ...]
    warnings: tuple[str, ...]
    side_bets: tuple[PayTableChange, ...]
    odds: EdgeChange | None = None
    settings_price: Price | None = None
    wording: tuple[WordingChange, ...] = ()
    edits: tuple[Edit, ...] = ()
    second_splits: tuple[SecondSplitChange, ...] = ()


def diff(a: LoadedRuleset, b: LoadedRuleset, members: list[Array] | None = None) -> Diff:
    """Compare the settings and the hands alone. `members` is `differing_classes`, if the caller has them."""
    ours, theirs = ({s.path: s for s in settings(ruleset.game)} for ruleset in (a, b))
    changes = tuple(
        SettingChange(path, _shown(ours.get(path)), _shown(theirs.get(path)))
        for path in ours | theirs
        if _differs(ours.get(path), theirs.get(path))
    )
    members = differing_classes(a.game, b.game) if members is None else members
    # Each example is replayed as a single hand, so that a report never shows what `set` would not.
    examples = [hand_classes().typical(chosen) for chosen in members]
    replays = zip(members, examples, a.game.set_all(examples), b.game.set_all(examples), strict=True)
    groups = [_group(a.game, b.game, *replay) for replay in replays]
    side_bets, second_splits = pay_table_changes(a.game, b.game), second_split_changes(a.game, b.game)
    return Diff(
        a.identity,
        b.identity,
        same_way=not (groups or second_splits),
        same_settings=not (changes or side_bets),
        version_unchanged=a.label == b.label and a.identity != b.identity,
        hands=ALL_HANDS,
        differing=sum(group.hands for group in groups),
        settings=changes,
        groups=tuple(groups),
        side_bets=side_bets,
        second_splits=second_splits,
        warnings=tuple(dict.fromkeys(map(in_one_line, (*a.warnings, *b.warnings)))),
    )


def differing_classes(a: Game, b: Game) -> list[Array]:
    """The classes of each group, with the group of the most hands first."""
    first, second = a.complete_by_class(), b.complete_by_class()
    differing = np.flatnonzero(first.right & second.right == 0)
    pairs = first.rule[differing].astype(np.int64) << 16 | second.rule[differing]
    order = np.argsort(pairs, kind="stable")
    members = np.split(differing[order], np.flatnonzero(np.diff(pairs[order])) + 1)
    return sorted(filter(len, members), key=lambda chosen: -hand_classes().hands_in(chosen))


def _differs(a: Setting | None, b: Setting | None) -> bool:
    if a and b:
        return a.value != b.value
    # Of a side bet that only one has, what is left at its default is not worth a line.
    return any(not (s.path.startswith("wagers.") and s.value == s.default) for s in (a, b) if s)


def _shown(setting: Setting | None) -> str | None:
    return (setting.shown or setting.value) if setting else None


def one_in(hands: int) -> int:
    return round(ALL_HANDS / hands)


def how_often(hands: int) -> str | None:
    """A number of hands with how often one of them is dealt, or None for no hands."""
    return f"{counted(hands, 'hand')}, 1 in {one_in(hands):,}" if hands else None


def _group(a: Game, b: Game, chosen: Array, hand: list[int], a_split: SetHand, b_split: SetHand) -> Group:
    hands = hand_classes().hands_in(chosen)
    a_rule, b_rule = (game.way.rules[game.by_class.rule[chosen[0]]] for game in (a, b))
    if (a_split.rule, b_split.rule) != (a_rule.id, b_rule.id) or _right(a, a_split) & _right(b, b_split):
        raise AssertionError(f"{written(hand)} does not replay as its class was counted")
    texts = words_of_deciding_rule(a, hand, a_rule), words_of_deciding_rule(b, hand, b_rule)
    splits = a.named(a_split), b.named(b_split)
    return Group(a_rule.id, b_rule.id, hands, one_in(hands), *texts, written(hand), *splits)


def _right(game: Game, played: SetHand) -> set[frozenset[int]]:
    """The fronts of the splits that are worth the same as this one."""
    return {frozenset(other.front) for other in game.every_split(played.cards) if other.worth == played.worth}
