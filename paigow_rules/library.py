"""The public library: a thin, typed front on the engine and the analyses."""

from __future__ import annotations

import os

from numpy.typing import ArrayLike

from .analysis import advice, difference, dispute, odds, validation
from .analysis import audit as auditing
from .analysis.advice import Advice
from .analysis.difference import Diff
from .analysis.dispute import Dispute
from .analysis.findings import Audit
from .analysis.odds import Odds
from .analysis.validation import Validation
from .cards import Cards, parse_hand
from .engine.bulk import Splits, set_hands
from .engine.explain import Explanation, explain
from .engine.game import Split
from .engine.settling import Round
from .engine.wager import Limits
from .money import Amount
from .ruleset.rulebook import Rulebook
from .ruleset.shelf import Reference
from .ruleset.versions import Moment, load_all, load_rulebook
from .times import DateOrder

__all__ = [
    "Advice",
    "Audit",
    "Diff",
    "Dispute",
    "Explanation",
    "Odds",
    "Round",
    "Ruleset",
    "Split",
    "Splits",
    "Validation",
    "audit",
    "diff",
    "load",
    "validate",
]


class Ruleset:
    """One version of a game's rules. `load` makes these."""

    def __init__(self, rulebook: Rulebook) -> None:
        self._rulebook = rulebook
        self._game = rulebook.game

    def __repr__(self) -> str:
        return f"<Ruleset {self._rulebook.label}>"

    @property
    def id(self) -> str:
        return self._rulebook.identity.id

    @property
    def version(self) -> str:
        return self._rulebook.identity.version

    @property
    def fingerprint(self) -> str:
        return self._rulebook.identity.fingerprint

    @property
    def title(self) -> str:
        return self._rulebook.title

    def set_hand(self, cards: Cards) -> Split:
        """Set seven cards by the house way.

        >>> split = load("atlantic-city").set_hand("Ah Jk 9h 7h 5h Kd Qc")
        >>> split.front, split.back_name, split.back_ranks, split.rule
        (('Kd', 'Qc'), 'flush', 'A-K-9-7-5', 'run')
        """
        return self._game.set_hand(parse_hand(cards))

    def set_hands(self, hands: ArrayLike) -> Splits:
        """Set an integer array of shape (hands, 7). The first call prepares the ruleset.

        A card is `4 * rank + suit`, with ranks 2 to A as 0 to 12 and suits c, d, h, s as 0 to 3.
        The joker is 52.

        >>> load("atlantic-city").set_hands([[51, 52, 43, 42, 41, 23, 3]]).front.tolist()
        [[52, 51]]
        """
        return set_hands(self._game, hands)

    def explain(self, cards: Cards) -> Explanation:
        """The split, its rule, and the part of each earlier rule's condition that failed."""
        return explain(self._game, parse_hand(cards))

    def settle(
        self,
        player: Cards,
        dealer: Cards,
        bet: Amount,
        *,
        front: Cards | None = None,
        minimum: Amount | None = None,
        maximum: Amount | None = None,
        step: Amount | None = None,
    ) -> Round:
        """Play a round. With no `front`, the player follows the house way.

        >>> played = load("atlantic-city").settle("As Jk Qs Qh Qd 7s 2s", "Kc Jd 9h 8c 5d 4s 2h", 10)
        >>> played.outcome, played.returned
        ('win', Decimal('19.50'))
        """
        return dispute.play_round(self._game, player, dealer, bet, front, Limits(minimum, maximum, step))

    def dispute(
        self,
        player: Cards,
        dealer: Cards,
        bet: Amount,
        *,
        front: Cards | None = None,
        dealer_front: Cards | None = None,
        paid: Amount | None = None,
        minimum: Amount | None = None,
        maximum: Amount | None = None,
        step: Amount | None = None,
    ) -> Dispute:
        """Compare a round as it was dealt and paid with how it should have been. `paid` includes the bet."""
        limits = Limits(minimum, maximum, step)
        due = dispute.play_round(self._game, player, dealer, bet, front, limits)
        return dispute.dispute(self._rulebook, due, dealer_front, paid, limits)

    def advise(self, cards: Cards) -> Advice:
        """Every legal split of a hand with its exact odds, best first."""
        return advice.advise(self._game, parse_hand(cards))

    def odds(self, *, player: Ruleset | Reference | None = None, bet: Amount | None = None) -> Odds:
        """Count all deals. The player follows this house way, or that of `player`."""
        return odds.odds(self._rulebook, None if player is None else _rulebook_of(player), bet)


def load(ruleset: Reference, *, at: Moment = None) -> Ruleset:
    """Load a shipped id, a file, or the version in a folder that is in force `at` a time (now)."""
    return Ruleset(load_rulebook(ruleset, at))


def validate(ruleset: Reference, *, at: Moment = None, strict: bool = False) -> Validation:
    """Check a ruleset, and prove its house way over all hands. Its faults are returned, not raised."""
    return validation.validate([ruleset], at, strict=strict)


def diff(a: Ruleset | Reference, b: Ruleset | Reference) -> Diff:
    """The settings that differ, and the hands that are set differently.

    >>> diff("trump-plaza", "claridge").differing
    29520
    """
    return difference.diff(_rulebook_of(a), _rulebook_of(b))


def audit(
    ruleset: Ruleset | Reference,
    log: str | os.PathLike[str],
    *,
    at: Moment = None,
    date_order: DateOrder | None = None,
    minimum: Amount | None = None,
    maximum: Amount | None = None,
    step: Amount | None = None,
) -> Audit:
    """Check a log of rounds. With a folder of versions, each round goes by the one then in force."""
    rules = ruleset._rulebook if isinstance(ruleset, Ruleset) else load_all(ruleset)
    return auditing.audit(rules, log, at=at, limits=Limits(minimum, maximum, step), date_order=date_order)


def _rulebook_of(ruleset: Ruleset | Reference) -> Rulebook:
    return ruleset._rulebook if isinstance(ruleset, Ruleset) else load_rulebook(ruleset)
