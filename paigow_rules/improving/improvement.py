"""Where a way leaks, what should change, and what could go. A search proposes; every price is exact."""

from __future__ import annotations

from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from typing import Literal

import numpy as np

from ..counting.odds import borrow, way_followed
from ..counting.pairs.deals import Progress
from ..counting.prices.changes import per_million, shares_per_million
from ..counting.splits.split_values import Matchup, SplitValues
from ..engine.classes import hand_classes
from ..engine.game import Game
from ..engine.hands import SPLIT_BITS, Array, unpack
from ..engine.splits import Split
from ..problems import Message, PaigowError, Remedy
from ..ruleset.loading import Identity, LoadedRuleset
from ..wording.rules import say_rule
from ..wording.sentences import Sentences
from .proposal import Proposal, propose
from .search import Prospects, Suggestion, suggest
from .simple_search import suggest_simply
from .simplifying import Cut, Shortening, cuts_of
from .vocabulary import kinds_of_hand

Beneficiary = Literal["house", "player"]

SIMPLE_RULES, FULL_RULES = 4, 10
"""The most rules that each search proposes, unless it is told otherwise."""

_COUNTING_SHARE = 0.8


@dataclass(frozen=True)
class RuleGain:
    """What is gained by setting some of a rule's hands another way, for the side whose way it is.

    `now` and `then` are the two splits of the hand that matters most; None if no hand moves.
    """

    rule: str
    text: str
    hands: int
    points: Fraction
    per_million: Decimal
    now: Split | None
    then: Split | None


@dataclass(frozen=True)
class ProposedRule(RuleGain):
    """A new rule. `play` is None for the two-pair chart, which has a play in each cell."""

    when: str
    play: str | None


@dataclass(frozen=True)
class Simplification(RuleGain):
    """One way to make the rules shorter, priced as if it were the only change."""

    kind: Shortening


@dataclass(frozen=True)
class Shares:
    """How much of the gap each search closes. Both are None if there is no gap."""

    simple: Fraction | None
    full: Fraction | None


@dataclass(frozen=True)
class Improvement:
    """Where a way leaks, and better rules. `yaml` is the proposed ruleset, or None if nothing gains.

    `opponent` is None for a player who sees the dealer's hand. All three edges are the house's. `gap` is
    what the ceiling would gain, and `gained` what the `changes` do, for each $1,000,000; that is their
    `share` of it. Each of the `leaks` is what one rule gives up against the best split of each class.
    """

    ruleset: Identity
    for_: Beneficiary
    opponent: Identity | None
    house_edge: Fraction
    new_house_edge: Fraction
    ceiling: Fraction
    gap: Decimal
    gained: Decimal
    share: Fraction | None
    leaks: tuple[RuleGain, ...]
    changes: tuple[ProposedRule, ...]
    simplifications: tuple[Simplification, ...] | None
    proposal: Identity | None
    yaml: str | None
    could_steer: bool
    """Whether the ceiling leaves out splits that would turn a bad hand into an automatic push."""
    simple: bool
    shares: Shares
    definitions: tuple[str, ...]
    """What the words mean that the texts use."""


@dataclass(frozen=True)
class Aim:
    """What to improve. `player` is the way that the house plays against.

    `changes` is the most new rules. A `simple` proposal has a two-pair chart as well.
    """

    side: Beneficiary = "house"
    player: LoadedRuleset | None = None
    changes: int | None = None
    simplify: bool = False
    simple: bool = False


def improve(
    ruleset: LoadedRuleset, aim: Aim, progress: Progress | None = None
) -> tuple[Improvement, Proposal | None]:
    """What was found, and the ruleset that is proposed, if any change gains."""
    game, opponent = ruleset.game, _opponent(ruleset, aim)
    now, role = game.complete_by_class().split, "dealer" if aim.side == "house" else aim.side
    matchup = Matchup(game, role, borrow(opponent, ruleset) if opponent else None)
    words = Sentences(game.ranking)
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
        whom = opponent.label if opponent else f"a player who sees the {game.opponent}'s hand"
        suffix = "improved" if aim.side == "house" else "for-players"
        proposal = propose(ruleset, suggestions, suffix, f"The new rules were priced against {whom}.", words)
        changes = _changes(proposal, pricer, choices)
    sign, edge = 1 if aim.side == "house" else -1, values.gain(now, everything)
    gained, gap = sum((new.points / 100 for new in changes), Fraction()), values.gain(best, everything) - edge
    shares = [pricer.gain_of(found) / gap if gap else None for found in (simple, full)]
    leaks = _leaks(game, pricer, best, words)
    improvement = Improvement(
        ruleset.identity,
        aim.side,
        opponent.identity if opponent else None,
        sign * edge,
        sign * (edge + gained),
        sign * (edge + gap),
        per_million(gap),
        per_million(gained),
        gained / gap if gap else None,
        leaks,
        tuple(changes),
        _simplifications(cuts, pricer) if aim.simplify else None,
        proposal.ruleset.identity if proposal else None,
        proposal.portable_text if proposal else None,
        bool(steering.any()),
        aim.simple,
        Shares(*shares),
        tuple(words.definitions()),
    )
    return improvement, proposal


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

    def moved(self, rule: str, text: str, classes: Array, split: Array) -> RuleGain:
        differs = self.now.right[classes] & SPLIT_BITS[split] == 0
        classes, split = classes[differs], split[differs]
        old, values = self.now.split[classes], self.values
        gain, now, then = values.gain(split, classes) - values.gain(old, classes), None, None
        if len(classes):
            gains = values.approximate[split, classes] - values.approximate[old, classes]
            at = (gains if gain > 0 else -gains).argmax()
            now, then = (self.game.split_of_class(classes[at], of[at]) for of in (old, split))
        return RuleGain(
            rule, text, hand_classes().hands_in(classes), gain * 100, per_million(gain), now, then
        )


def _adding_up(parts: list[RuleGain]) -> list[RuleGain]:
    amounts = shares_per_million([part.points / 100 for part in parts])
    return [replace(part, per_million=amount) for part, amount in zip(parts, amounts, strict=True)]


def _leaks(game: Game, pricer: _Pricer, best: Array, words: Sentences) -> tuple[RuleGain, ...]:
    leaks = [
        pricer.moved(rule.id, say_rule(words, game, rule), classes, best[classes])
        for rule, classes in game.by_rule(best != game.by_class.split)
    ]
    return tuple(sorted(_adding_up(leaks), key=lambda leak: -leak.points))


def _changes(proposal: Proposal, pricer: _Pricer, counted: Array) -> list[ProposedRule]:
    """Priced by what the interpreter makes of the written rules, and not by what the search meant."""
    game, gains = proposal.ruleset.game, []
    split = game.complete_by_class().split
    if not counted[split, np.arange(len(split))].all():
        raise AssertionError("a proposed rule plays a split that was not counted")
    for clause in game.way.clauses[: len(proposal.entries)]:
        own = np.flatnonzero(game.decided_by(clause))
        gains.append(pricer.moved(clause.id, clause.text, own, split[own]))
    return [
        ProposedRule(**vars(gain), when=entry["when"], play=entry.get("play"))
        for entry, gain in zip(proposal.entries, _adding_up(gains), strict=True)
    ]


def _simplifications(cuts: list[Cut], pricer: _Pricer) -> tuple[Simplification, ...]:
    """Cheapest first, with only the cheaper direction of each merge."""
    priced = [(cut, pricer.moved(cut.rule, cut.text, cut.classes, cut.split)) for cut in cuts]
    found: dict[object, Simplification] = {}
    for cut, gain in sorted(priced, key=lambda pair: -pair[1].points):
        found.setdefault((cut.rule, cut.kind, cut.number), Simplification(**vars(gain), kind=cut.kind))
    return tuple(found.values())
