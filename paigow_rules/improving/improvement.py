"""Where a way leaks, what should change, and what could go. A search proposes; every price is exact."""

from __future__ import annotations

from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal

import numpy as np

from ..counting.odds import borrow, way_followed
from ..counting.pairs.deals import Progress
from ..counting.prices.changes import per_million, shares_per_million
from ..counting.splits.split_values import Matchup, SplitValues
from ..engine.classes import hand_classes
from ..engine.game import Game
from ..engine.hands import SPLIT_BITS, Array, split_of, unpack
from ..engine.splits import Split
from ..problems import Message, PaigowError, Remedy
from ..ruleset.examples import decided_by
from ..ruleset.loading import Identity, LoadedRuleset
from .proposal import Proposal, propose
from .search import Prospects, Suggestion, suggest
from .simple_search import suggest_simply
from .simplifying import Cut, Shortening, cuts_of
from .vocabulary import kinds_of_hand
from .words import Words

Beneficiary = Literal["house", "player"]

SIMPLE_RULES, FULL_RULES = 4, 10
"""The most rules that each search proposes, unless it is told otherwise."""

_COUNTING_SHARE = 0.8


@dataclass(frozen=True)
class Moved:
    """Some hands that are set another way, and what that gains the side whose way it is.

    `now` and `then` are the two splits of the hand that matters most; None if no hand moves.
    """

    hands: int
    gain: Fraction
    per_million: Decimal
    now: Split | None
    then: Split | None


@dataclass(frozen=True)
class Leak:
    """What one rule gives up against the best split of each class."""

    rule: str
    text: str
    moved: Moved


@dataclass(frozen=True)
class NewRule:
    """`entry` is the rule as it goes into a ruleset. The two-pair chart has a table there, and no `play`."""

    id: str
    text: str
    when: str
    play: str | None
    moved: Moved
    entry: dict[str, Any]


@dataclass(frozen=True)
class Simplification:
    """One way to make the rules shorter, priced as if it were the only change."""

    rule: str
    kind: Shortening
    text: str
    moved: Moved


@dataclass(frozen=True)
class Shares:
    """How much of the gap each search closes. Both are None if there is no gap."""

    simple: Fraction | None
    full: Fraction | None


@dataclass(frozen=True)
class Improvement:
    """`opponent` is None for a player who sees the dealer's hand. All three edges are the house's.

    `gap` is what the ceiling would gain, and `gained` what the `changes` do, for each $1,000,000.
    """

    old: LoadedRuleset
    side: Beneficiary
    opponent: Identity | None
    edge: Fraction
    new_edge: Fraction
    ceiling: Fraction
    gap: Decimal
    gained: Decimal
    leaks: tuple[Leak, ...]
    changes: tuple[NewRule, ...]
    simplifications: tuple[Simplification, ...] | None
    proposal: Proposal | None
    could_steer: bool
    """Whether the ceiling leaves out splits that would turn a bad hand into an automatic push."""
    simple: bool
    shares: Shares
    definitions: tuple[str, ...]
    """What the words mean that the texts use."""

    @property
    def share(self) -> Fraction | None:
        """Of the gap, that the changes close."""
        return (self.new_edge - self.edge) / (self.ceiling - self.edge) if self.ceiling != self.edge else None


@dataclass(frozen=True)
class Aim:
    """What to improve. `player` is the way that the house plays against; `deck` is for tests on few ranks.

    `changes` is the most new rules. A `simple` proposal has a two-pair chart as well.
    """

    side: Beneficiary = "house"
    player: LoadedRuleset | None = None
    changes: int | None = None
    simplify: bool = False
    simple: bool = False
    deck: Array | None = None


def improve(ruleset: LoadedRuleset, aim: Aim, progress: Progress | None = None) -> Improvement:
    game, opponent = ruleset.game, _opponent(ruleset, aim)
    now, role = game.complete_by_class().split, "dealer" if aim.side == "house" else aim.side
    matchup = Matchup(game, role, borrow(opponent, ruleset) if opponent else None, aim.deck)
    words = Words()
    cuts = list(cuts_of(game, matchup.facts, words)) if aim.simplify else []
    asked = matchup.undominated | SPLIT_BITS[now]
    choices = unpack(asked)
    for cut in cuts:
        asked[cut.classes] |= SPLIT_BITS[cut.split]
    values = matchup.split_values(asked, progress and (lambda done: progress(done * _COUNTING_SHARE)))
    pricer, everything = _Pricer(game, values), np.arange(len(now))
    worth, present = values.approximate, values.approximate[now, everything]
    # Where the dealer's split can bring on an automatic push, steering a bad hand into one earns no credit.
    pushes = np.broadcast_to(matchup.pushes, choices.shape)
    steering = choices & pushes & ~pushes[now, everything] & (worth > present)
    worth = np.where(steering, present, worth)
    best = np.where(choices, worth, -np.inf).argmax(axis=0)
    best = np.where(worth[best, everything] > present, best, now)

    kinds = list(kinds_of_hand(game, matchup.facts))
    prospects = Prospects(worth, unpack(matchup.undominated), now)
    simple = suggest_simply(game, matchup.facts, kinds, prospects, aim.changes or SIMPLE_RULES)
    full = suggest(kinds, prospects, aim.changes or FULL_RULES)
    proposal, changes = None, []
    if suggestions := simple if aim.simple else full:
        whom = opponent.label if opponent else "a player who sees the dealer's hand"
        suffix = "improved" if aim.side == "house" else "for-players"
        proposal = propose(ruleset, suggestions, suffix, f"The new rules were priced against {whom}.", words)
        changes = _changes(proposal, pricer, choices)
    sign, edge = 1 if aim.side == "house" else -1, values.gain(now, everything)
    gained, gap = sum((new.moved.gain for new in changes), Fraction()), values.gain(best, everything) - edge
    shares = [pricer.gain_of(found) / gap if gap else None for found in (simple, full)]
    leaks = _leaks(game, pricer, best, words)
    return Improvement(
        ruleset,
        aim.side,
        opponent.identity if opponent else None,
        sign * edge,
        sign * (edge + gained),
        sign * (edge + gap),
        per_million(gap),
        per_million(gained),
        leaks,
        tuple(changes),
        _simplifications(cuts, pricer) if aim.simplify else None,
        proposal,
        bool(steering.any()),
        aim.simple,
        Shares(*shares),
        words.definitions,
    )


def _opponent(ruleset: LoadedRuleset, aim: Aim) -> LoadedRuleset | None:
    if aim.side == "house":
        return way_followed(ruleset, aim.player)
    if aim.player:
        cause = "A player's own way is priced against the dealer, so another player's way has no use."
        raise PaigowError("usage", Message(cause, Remedy("Improve the house's way", "--for", ("house",))))
    if ruleset.game.dealer_hand == "face up":
        remedy = Remedy("See the best split", "paigow advise --dealer")
        raise PaigowError("usage", Message("In a face-up game a player needs no strategy.", remedy))
    return ruleset


class _Pricer:
    def __init__(self, game: Game, values: SplitValues) -> None:
        self.game, self.values, self.now = game, values, game.by_class

    def gain_of(self, suggestions: list[Suggestion]) -> Fraction:
        """What they gain together, when the first that fits decides."""
        split, everything = self.now.split.copy(), np.arange(len(self.now.split))
        for suggestion in reversed(suggestions):
            split[suggestion.classes] = suggestion.split
        return self.values.gain(split, everything) - self.values.gain(self.now.split, everything)

    def moved(self, classes: Array, split: Array) -> Moved:
        differs = self.now.right[classes] & SPLIT_BITS[split] == 0
        classes, split = classes[differs], split[differs]
        old, values = self.now.split[classes], self.values
        gain = values.gain(split, classes) - values.gain(old, classes)
        if not len(classes):
            return Moved(0, gain, per_million(gain), None, None)
        gains = values.approximate[split, classes] - values.approximate[old, classes]
        at = (gains if gain > 0 else -gains).argmax()
        hand = hand_classes().cards[:, classes[at]].tolist()
        now, then = (self.game.named(self.game.as_set(*split_of(hand, of[at]))) for of in (old, split))
        return Moved(int(hand_classes().weight[classes].sum()), gain, per_million(gain), now, then)


def _adding_up(parts: list[Moved]) -> list[Moved]:
    amounts = shares_per_million([part.gain for part in parts])
    return [replace(part, per_million=amount) for part, amount in zip(parts, amounts, strict=True)]


def _leaks(game: Game, pricer: _Pricer, best: Array, words: Words) -> tuple[Leak, ...]:
    leaking = np.flatnonzero(best != game.by_class.split)
    deciding = game.by_class.rule[leaking]
    rules = np.unique(deciding)
    moves = _adding_up([pricer.moved(own, best[own]) for own in (leaking[deciding == at] for at in rules)])
    leaks = [
        Leak(game.way.rules[at].id, words.of_rule(game, game.way.rules[at]), m)
        for at, m in zip(rules, moves, strict=True)
    ]
    return tuple(sorted(leaks, key=lambda leak: -leak.moved.gain))


def _changes(proposal: Proposal, pricer: _Pricer, counted: Array) -> list[NewRule]:
    """Priced by what the interpreter makes of the written rules, and not by what the search meant."""
    game = proposal.ruleset.game
    decided, entries = game.complete_by_class(), proposal.entries
    if not counted[decided.split, np.arange(len(decided.split))].all():
        raise AssertionError("a proposed rule plays a split that was not counted")
    owned = [np.flatnonzero(decided_by(game, clause)) for clause in game.way.clauses[: len(entries)]]
    moves = _adding_up([pricer.moved(own, decided.split[own]) for own in owned])
    return [
        NewRule(entry["id"], entry["text"], entry["when"], entry.get("play"), moved, entry)
        for entry, moved in zip(entries, moves, strict=True)
    ]


def _simplifications(cuts: list[Cut], pricer: _Pricer) -> tuple[Simplification, ...]:
    """Cheapest first, with only the cheaper direction of each merge."""
    priced = sorted(((cut, pricer.moved(cut.classes, cut.split)) for cut in cuts), key=lambda p: -p[1].gain)
    found: dict[object, Simplification] = {}
    for cut, moved in priced:
        found.setdefault(cut.choice, Simplification(cut.rule, cut.kind, cut.text, moved))
    return tuple(found.values())
