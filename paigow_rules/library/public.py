"""The public `Ruleset`, and the public functions that load, validate and audit. See also `analyses`."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping

from numpy.typing import ArrayLike

from ..auditing.audit import AuditOptions
from ..auditing.dispute import Dispute
from ..auditing.findings import Audit
from ..cards import Cards, parse_cards, parse_hand
from ..counting.advice import Advice, advise
from ..counting.odds import Odds, Player
from ..engine.bulk import Splits, WeightedHands, names_of_numbers, set_hands, weighted_hands
from ..engine.settlement.views import Round, Table
from ..engine.splits import Split
from ..engine.wager import ShiftLimits
from ..logs.log import LogSource
from ..money import Amount
from ..problems import Problem, in_one_line
from ..ruleset.loading import LoadedRuleset
from ..ruleset.lookup import Reference
from ..ruleset.versions import Moment, load_all, load_ruleset
from ..times import DateOrder
from ..wording.explain import Explanation, explain
from . import validation
from .audits import audit_log
from .disputes import as_dispute, one_seat, ruling_on
from .odds import count_odds
from .round_files import RoundFile, RoundSource
from .rounds import WrittenRound, settle_round
from .validation import Validation


class Ruleset:
    """One version of a game's rules. `load` makes these."""

    def __init__(self, rulebook: LoadedRuleset) -> None:
        # The parameter keeps the name under which it was released.
        self._ruleset = rulebook
        self._game = rulebook.game

    def __repr__(self) -> str:
        return f"<Ruleset {self._ruleset.label}>"

    @property
    def id(self) -> str:
        return self._ruleset.identity.id

    @property
    def version(self) -> str:
        return self._ruleset.identity.version

    @property
    def fingerprint(self) -> str:
        return self._ruleset.identity.fingerprint

    @property
    def title(self) -> str:
        return self._ruleset.title

    @property
    def side_bets(self) -> tuple[str, ...]:
        """The ids of the side bets."""
        return tuple(self._game.side_bets)

    @property
    def warnings(self) -> tuple[Problem, ...]:
        """Reasons why these may not be the rules that were meant, such as an approval that has lapsed."""
        return self._ruleset.warnings

    def set_hand(self, cards: Cards) -> Split:
        """Set seven cards by the house way.

        >>> split = load("atlantic-city").set_hand("Ah Jk 9h 7h 5h Kd Qc")
        >>> split.front, split.back_name, split.back_ranks, split.rule
        (('Kd', 'Qc'), 'flush', 'A-K-9-7-5', 'run')
        """
        return self._game.named(self._game.set_hand(parse_hand(cards)))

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
        side_bets: Mapping[str, Amount] | None = None,
        meters: Mapping[str, Amount] | None = None,
    ) -> Round:
        """Play a round. With no `front`, the player follows the house way.

        >>> played = load("atlantic-city").settle("As Jk Qs Qh Qd 7s 2s", "Kc Jd 9h 8c 5d 4s 2h", 10)
        >>> played.outcome, played.returned
        ('win', Decimal('19.50'))
        """
        limits = ShiftLimits(minimum, maximum, step)
        written = WrittenRound(player, dealer, bet, front, limits, side_bets or {}, meters or {})
        played, doubts = settle_round(self._ruleset, written)
        for doubt in doubts:
            warnings.warn(doubt, stacklevel=2)
        return played

    def settle_round(
        self,
        round: RoundSource,
        *,
        minimum: Amount | None = None,
        maximum: Amount | None = None,
        step: Amount | None = None,
        meters: Mapping[str, Amount] | None = None,
        encoding: str | None = None,
    ) -> Table:
        """Settle a whole table, from a round file, a stream of one, or a mapping with the same keys."""
        file = RoundFile(round, encoding)
        table = file.settled(self._game.with_limits(ShiftLimits(minimum, maximum, step)), meters or {})
        for doubt in file.warnings:
            warnings.warn(doubt, stacklevel=2)
        return table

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
        side_bets: Mapping[str, Amount] | None = None,
        meters: Mapping[str, Amount] | None = None,
    ) -> Dispute:
        """Compare a round as it was dealt and paid with how it should have been. `paid` includes all bets."""
        limits = ShiftLimits(minimum, maximum, step)
        written = WrittenRound(player, dealer, bet, front, limits, side_bets or {}, meters or {})
        return as_dispute(ruling_on(self._ruleset, one_seat(self._ruleset, written, dealer_front, paid)))

    def advise(self, cards: Cards, *, dealer: Cards | None = None, banking: bool = False) -> Advice:
        """Every legal split of a hand with its exact odds, best first; against a `dealer`, its result."""
        return advise(self._game, cards, dealer, banking=banking)

    def odds(
        self,
        *,
        player: Ruleset | Reference | None = None,
        bet: Amount | None = None,
        meters: Mapping[str, Amount] | None = None,
        banking: bool = False,
        stake: Amount | None = None,
        seats: int | None = None,
    ) -> Odds:
        """Count all deals. The player follows the way of `player`; or else this one, or face up the best.

        The `player` "best" takes the best split of every hand. `stake` and `seats` are a card room's.
        """
        playing: Player = None if player is None else "best" if player == "best" else loaded(player)
        bets, stakes = ([] if amount is None else [amount] for amount in (bet, stake))
        return count_odds(
            self._ruleset, playing, bets, meters=meters, banking=banking, stakes=stakes, seats=seats
        )


def load(
    ruleset: Reference, *, at: Moment = None, encoding: str | None = None, id: str | None = None
) -> Ruleset:
    """Load a shipped id, a file, an open stream, or the version in a folder in force `at` a time (now).

    `id` chooses among the rulesets of a folder that holds the versions of several.
    """
    return Ruleset(loaded(ruleset, at, encoding, id=id))


def validate(
    ruleset: Reference,
    *,
    at: Moment = None,
    strict: bool = False,
    encoding: str | None = None,
    id: str | None = None,
) -> Validation:
    """Check a ruleset, and prove its house way over all hands. Its faults are returned, not raised."""
    return validation.validate([ruleset], at, strict=strict, encoding=encoding, id=id)


def audit(
    ruleset: Ruleset | Reference,
    log: LogSource,
    *,
    at: Moment = None,
    date_order: DateOrder | None = None,
    minimum: Amount | None = None,
    maximum: Amount | None = None,
    step: Amount | None = None,
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
    meters: Mapping[str, Amount] | None = None,
    id: str | None = None,
) -> Audit:
    """Check a log of rounds. With a folder of versions, each round goes by the one then in force."""
    limits = ShiftLimits(minimum, maximum, step)
    options = AuditOptions(at, limits, date_order, columns or {}, encoding, meters or {})
    rules = ruleset._ruleset if isinstance(ruleset, Ruleset) else load_all(ruleset, id=id)
    return audit_log(rules, log, options)


def hand_classes() -> WeightedHands:
    """One hand of each class, and how many hands it stands for. No house way sets two of a class differently.

    >>> classes = hand_classes()
    >>> classes.hands.shape, int(classes.weights.sum())
    ((292253, 7), 154143080)
    """
    return weighted_hands()


def card_numbers(cards: Cards) -> tuple[int, ...]:
    """The number of each card, as `set_hands` takes them.

    >>> card_numbers("2c As Jk")
    (0, 51, 52)
    """
    return parse_cards(cards)


def card_names(numbers: Iterable[int]) -> tuple[str, ...]:
    """The name of each card's number.

    >>> card_names([0, 51, 52])
    ('2c', 'As', 'Jk')
    """
    return names_of_numbers(numbers)


def loaded(
    ruleset: Ruleset | Reference,
    at: Moment = None,
    encoding: str | None = None,
    *,
    id: str | None = None,
    stacklevel: int = 3,
) -> LoadedRuleset:
    """The rules that a public function was given. Warnings point at the line that called that function."""
    if isinstance(ruleset, Ruleset):
        return ruleset._ruleset
    found = load_ruleset(ruleset, at, encoding=encoding, id=id)
    for problem in found.warnings:
        warnings.warn(in_one_line(problem), stacklevel=stacklevel)
    return found
