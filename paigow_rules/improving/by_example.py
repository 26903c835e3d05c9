"""Rules that would set one hand as somebody has set it, from the narrowest to the widest."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ..cards import ACE, JOKER, rank_letter
from ..dsl.forms import back_categories
from ..dsl.vocabulary import VALUES, quoted_if_needed
from ..engine.classes import hand_classes
from ..engine.conditions import Facts
from ..engine.game import Game
from ..engine.hands import Array, arrange_one
from ..engine.interpreter import NONE, Decisions
from ..engine.splits import SetHand
from ..problems import PaigowError
from ..wording.kinds import KINDS, kinds_of, run_categories
from ..wording.reader.statements import HAS_RUN, KIND_TESTS, Branch, Deck
from .vocabulary import front_code

_MOST_RULES = 4
_GROUPS = ("quad rank", "high trips", "low trips", "high pair", "second pair", "low pair")
_SINGLES = ("top single", "second single", "third single", "fourth single")
_RANKS_OF_KIND = {
    "five-of-a-kind": ("high pair",),
    "quads-pair": ("quad rank", "high pair", "high trips"),
    "quads": ("quad rank",),
    "two-trips": ("high trips", "low trips"),
    "trips-two-pairs": ("high pair", "low pair", "high trips"),
    "full-house": ("high pair", "high trips"),
    "three-pair": ("high pair", "second pair", "low pair"),
    "two-pair": ("high pair", "low pair"),
    "trips": ("high trips",),
    "one-pair": ("high pair",),
    "no-pair": ("top single", "second single"),
}
"""The ranks that a manual goes by, the most telling first."""


@dataclass(frozen=True)
class RuleByExample:
    """A rule to go after the first `place` written rules, and the number of `hands` that it sets anew."""

    kind: str
    when: str
    play: str
    prefer_back: bool
    place: int
    hands: int


def rules_by_example(game: Game, wanted: SetHand) -> list[RuleByExample]:
    """Each goes just ahead of the rule that decides the hand now, and changes more than the one before."""
    if wanted.is_foul:
        split = game.named(wanted)
        raise PaigowError("foul", f"That is a foul: the front, {split.front_name}, outranks the back.")
    example = _Example(game, wanted)
    if example.is_set_so:
        raise PaigowError("bad-value", "The house way sets the hand that way already.")
    if example.play is None:
        raise PaigowError(
            "bad-value",
            "No rule can set the hand that way. The same ranks in front can leave a better back, "
            "and a rule can't choose between suits.",
        )
    by_size: dict[int, RuleByExample] = {}
    for tests in example.conditions():
        rule = example.rule_for(tests, example.play)
        by_size[rule.hands] = rule
    rules = [by_size[hands] for hands in sorted(by_size)]
    return [rules[at] for at in np.unique(np.linspace(0, len(rules) - 1, _MOST_RULES).round().astype(int))]


class _Example:
    """One hand as it should be set, among the hands of its kind that a rule in its place would see."""

    def __init__(self, game: Game, wanted: SetHand) -> None:
        self._game, self._wanted, self._cards = game, wanted, [*wanted.front, *wanted.back]
        self._facts = Facts(game.ranking, arrange_one(self._cards))
        now, own = game.decide(self._facts.cards), hand_classes().of_hand(self._cards)
        self.is_set_so = bool(now.split[0] != NONE and self._as_wanted(now)[0])
        self._plays_a_run_now = bool(game.ranking.is_among(now.back, run_categories(game.ranking))[0])
        self._place = int(game.clause_by_class[own[0]])
        self._kind = KINDS[kinds_of(self._facts)[0]].name
        of_kind = Deck(game.ranking).passing(KIND_TESTS[self._kind])
        self._classes = np.flatnonzero(of_kind & (game.clause_by_class >= self._place))
        self._deck = Deck(game.ranking, self._classes)
        self._alone = Deck(game.ranking, own)
        self._front, self._back = front_code(game, wanted.front_strength), game.named(wanted).back_name
        self.play = self._fitting_play()

    def _as_wanted(self, decided: Decisions) -> Array:
        front, back = self._wanted.front_strength, self._wanted.back_strength
        return np.asarray((decided.front == front) & (decided.back == back) & (decided.split != NONE))

    def _rank(self, value: str) -> int:
        return int(self._facts.value(VALUES[value])[0])

    @property
    def _run(self) -> str:
        """Any straight or flush in back, by the ruleset's own term if it has one."""
        run = self._deck.run
        terms = (term.name for term in self._game.way.terms if back_categories(term) == frozenset(run))
        return next(terms, self._deck.terms["run"])

    def _fitting_play(self) -> Branch | None:
        """The most general play that sets the hand as wanted."""
        back = f"back is {quoted_if_needed(self._back)}"
        named = [
            value for value in (*_RANKS_OF_KIND[self._kind], *_SINGLES, "low single") if self._rank(value)
        ]
        codes = [
            *(f"front is pair of {group}" for group in _RANKS_OF_KIND[self._kind] if group in _GROUPS),
            *([] if self._kind == "no-pair" and self._back not in self._deck.run else [back]),
            *(f"front top = {top} and front bottom = {low}" for top in named for low in named if top != low),
            f"front is {self._front}",
            f"front is {self._front} and {back}",
            *(f"front is {self._front} and {back} and joker in {side}" for side in ("front", "back")),
        ]
        options = (Branch((), code, prefer_back=prefer) for code in codes for prefer in (False, True))
        return next((play for play in options if self._as_wanted(self._alone.played(play))[0]), None)

    def conditions(self) -> Iterator[list[str]]:
        """What a rule might ask beyond the kind of hand, from the most to the least."""
        telling = [value for value in _RANKS_OF_KIND[self._kind] if self._rank(value)]
        singles = [value for value in _SINGLES[:3] if self._rank(value) and value not in telling]
        ranks = [f"{value} = {rank_letter(self._rank(value))}" for value in telling]
        lone = [f"{value} = {rank_letter(self._rank(value))}" for value in singles]
        joker = ["has joker"] if JOKER in self._cards else []
        yield [*ranks, *lone[:2], *joker]
        good_enough = self._good_enough(lone[:1])
        yield [*ranks, *good_enough]
        yield [*ranks[:1], *good_enough]
        yield good_enough
        yield []

    def _good_enough(self, top_single: list[str]) -> list[str]:
        """The reason for a play: a front at least as good, or else a top card no better."""
        if self._back in self._deck.run:
            return [f"can play (back is {quoted_if_needed(self._back)} and front >= {self._front})"]
        if not top_single or self._rank("top single") == ACE:
            return top_single
        return [top_single[0].replace("=", "<=" if self._front.startswith("pair") else ">=")]

    def rule_for(self, tests: Sequence[str], play: Branch) -> RuleByExample:
        then, now = self._deck.played(play), self._game.by_class
        assert play.play
        when, inside = [*KIND_TESTS[self._kind], *tests], self._deck.passing(tests)
        if (inside & (then.split == NONE)).any():
            when.append(f"can play ({play.play})")
            inside = inside & (then.split != NONE)
        front, back, split = (column[self._classes] for column in (now.front, now.back, now.split))
        changed = inside & ((then.front != front) | (then.back != back) | (split == NONE))
        holds_a_run = self._deck.passing([HAS_RUN])
        if self._alone.passing([HAS_RUN])[0]:
            # Breaking up a run says nothing of the hands that hold none.
            if (changed & ~holds_a_run).any() and self._plays_a_run_now:
                when.append(f"can play ({self._run})")
                changed &= holds_a_run
        elif (changed & self._game.ranking.is_among(back, self._deck.run)).any():
            # Nor does a hand with no run say that the runs which are played now should be broken up.
            when.append(f"not can play ({self._run})")
            changed &= ~holds_a_run
        hands = int(hand_classes().weight[self._classes] @ changed)
        return RuleByExample(self._kind, " and ".join(when), play.play, play.prefer_back, self._place, hands)
