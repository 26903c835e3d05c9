"""A whole game: the ranking, the house way and the wagers, applied to hands and rounds."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from ..cards import written
from ..dsl.tree import shape_of
from ..money import Amount, parse_cents
from ..problems import Message, PaigowError, Remedy, listing, quote
from .cache import Latest
from .classes import hand_classes
from .hands import BACKS, FRONTS, Array, arrange, split_of
from .house_way import Clause, HouseWay, Rule
from .interpreter import NONE, Decisions, decide
from .ranking import Ranking
from .side_bet import SideBet
from .splits import SetHand, Split, named
from .wager import ShiftLimits, Wager

_MANY = 1000
_decided = Latest[Decisions](12)
"""Versions and drafts that differ only in their wagers or wording share their decisions."""


@dataclass(frozen=True, eq=False)
class Game:
    ranking: Ranking
    way: HouseWay
    wager: Wager
    copies: Literal["banker", "player"]
    foul: Literal["refused", "loses", "house way"]
    dealer_hand: Literal["face down", "face up"]
    banking: Literal["allowed", "none", "required"]
    side_bets: Mapping[str, SideBet]
    seats: int
    table_cap: int | None

    @property
    def is_card_room(self) -> bool:
        """Whether the house never banks. The dealer then has no hand, and all play against a player's."""
        return self.banking == "required"

    @property
    def banker(self) -> str:
        """What a player who banks is called."""
        return "player-dealer" if self.is_card_room else "banker"

    @property
    def opponent(self) -> str:
        """Whose hand a player's is compared with, unless a player banks in place of the house."""
        return "player-dealer" if self.is_card_room else "dealer"

    @property
    def allows_co_banking(self) -> bool:
        return self.banking == "allowed" and not self.wager.bank.has_stake

    def with_limits(self, shift: ShiftLimits) -> Game:
        return replace(self, wager=replace(self.wager, limits=self.wager.limits.for_shift(shift)))

    def with_meters(self, meters: Mapping[str, Amount]) -> Game:
        return replace(self, side_bets=self.side_bets_with(meters)) if meters else self

    def require_banking(self) -> None:
        if self.banking == "none":
            raise PaigowError("no-banking", "In this game no player may bank.")

    def require_co_banking(self) -> None:
        self.require_banking()
        if not self.allows_co_banking:
            cause = "the house never banks" if self.is_card_room else "a banker puts up a stake"
            raise PaigowError("no-banking", f"In this game {cause}, so nobody co-banks with the house.")

    def accept_stake(self, stake: Amount) -> int:
        """A banker's stake in cents. It is refused in a game where it would limit nothing."""
        if not self.wager.bank.has_stake:
            message = f"In this game a {self.banker} covers every bet, and has no stake"
            raise PaigowError("bet-refused", f"{message}: its 'bank' has no 'limit'.")
        if not (cents := parse_cents(stake, "The stake")):
            raise PaigowError("bet-refused", "The stake must be more than $0.")
        return cents

    def side_bet(self, name: str) -> SideBet:
        """The one that someone names, in any letter case."""
        for side_bet in self.side_bets.values():
            if side_bet.id.casefold() == name.casefold():
                return side_bet
        offered = f"It has {listing(self.side_bets, 'and')}." if self.side_bets else "It has none."
        raise PaigowError("unknown-wager", f"This game has no side bet {quote(name)}. {offered}")

    def side_bets_with(self, meters: Mapping[str, Amount]) -> dict[str, SideBet]:
        """The side bets, with some meters at other values than the ruleset's."""
        known = dict.fromkeys(name for side_bet in self.side_bets.values() for name in side_bet.meters)
        for name in meters:
            if name.casefold() not in known:
                offered = f"It has {listing(known, 'and')}." if known else "It has none."
                raise PaigowError("unknown-meter", f"This game has no meter {quote(name)}. {offered}")
        values = {name.casefold(): parse_cents(value, f"The meter {name}") for name, value in meters.items()}
        return {name: side_bet.with_meters(values) for name, side_bet in self.side_bets.items()}

    def decide(self, cards: Array) -> Decisions:
        return decide(self.ranking, self.way, cards)

    def decide_many(self, cards: Array) -> Decisions:
        """For hands in any order.

        Where there are many, it is quicker to decide each class and look them up.
        """
        arranged, in_flush = arrange(np.ascontiguousarray(cards))
        if cards.shape[1] < _MANY:
            return self.decide(arranged)
        found = hand_classes().of(arranged, in_flush)
        return Decisions(*(column.take(found) for column in vars(self.by_class).values()))

    @cached_property
    def by_class(self) -> Decisions:
        """What the interpreter decides for each class of hands."""
        rules = [(shape_of(r.when), shape_of(r.play), r.clause.prefer_back) for r in self.way.rules]
        return _decided.get((self.ranking.shape, *rules), self._decide_classes)

    def _decide_classes(self) -> Decisions:
        decisions = self.decide(hand_classes().cards)
        for column in vars(decisions).values():
            column.flags.writeable = False
        return decisions

    def complete_by_class(self) -> Decisions:
        """The same, for work that needs a split for every hand."""
        unplayed = self.by_class.split == NONE
        if unplayed.any():
            self.set_hand(hand_classes().typical(unplayed))
        return self.by_class

    @cached_property
    def second(self) -> Game:
        """The game in which the dealer takes every second split that the way permits."""
        return replace(self, way=self.way.second()) if self.way.has_permissions else self

    @cached_property
    def has_second_split(self) -> Array:
        """Whether the way permits each class of hands a second split."""
        return np.asarray(self.second.by_class.right != self.by_class.right)

    def named_second_split(self, hand: Sequence[int]) -> Split | None:
        if not self.way.has_permissions:
            return None
        second = self.second.set_hand(hand)
        return None if second.worth == self.set_hand(hand).worth else self.named(second)

    def permits(self, hand: SetHand) -> bool:
        """Whether a hand is set as the house way plays it, or as the way also permits."""
        return self.set_rightly(hand.cards).worth == hand.worth

    def set_rightly(self, laid: Sequence[int]) -> SetHand:
        """The way's split of cards that lay front first; or its second, if that is how they lay."""
        first = self.set_hand(laid)
        second = self.second.set_hand(laid) if self.way.has_permissions else first
        return second if second.worth == self.as_set(laid[:2], laid[2:]).worth else first

    @cached_property
    def rules(self) -> dict[str | None, Rule]:
        return {rule.id: rule for rule in self.way.rules}

    @cached_property
    def deciding_ids(self) -> frozenset[str]:
        """The ids of the rules and cells that decide any hand."""
        return frozenset(self.way.rules[at].id for at in _occurring(self.by_class.rule))

    @cached_property
    def clause_by_class(self) -> Array:
        """The place of the written rule that decides each class. With no rule, the place after the last."""
        places = [self.way.clauses.index(rule.clause) for rule in self.way.rules]
        return np.asarray(np.array([*places, len(self.way.clauses)], dtype=np.int16)[self.by_class.rule])

    def decided_by(self, clause: Clause) -> Array:
        """Whether one written rule decides each class of hands."""
        return np.asarray(self.clause_by_class == self.way.clauses.index(clause))

    def by_rule(self, chosen: Array) -> list[tuple[Rule, Array]]:
        """The rules that decide a mask of classes, each with the indexes of its own."""
        deciding = self.by_class.rule
        indexes = _occurring(deciding[chosen])
        return [(self.way.rules[index], np.flatnonzero(chosen & (deciding == index))) for index in indexes]

    def split_of_class(self, hand_class: int, split: int) -> Split:
        """One of the 21 splits of the hand that stands for a class."""
        return self.named(self.as_set(*split_of(hand_classes().cards[:, hand_class].tolist(), split)))

    def set_hand(self, hand: Sequence[int]) -> SetHand:
        return self.set_all([hand])[0]

    def set_all(self, hands: Sequence[Sequence[int]]) -> list[SetHand]:
        played = []
        for result in self.set_each(hands):
            if isinstance(result, PaigowError):
                raise result
            played.append(result)
        return played

    def set_each(self, hands: Sequence[Sequence[int]]) -> Iterator[SetHand | PaigowError]:
        """The split of each hand, or the reason that the house way has none."""
        cards, _ = arrange(np.array(hands, dtype=np.uint8).reshape(-1, 7).T)
        decided = self.decide(cards)
        columns = (cards.T, decided.rule, decided.split, decided.front, decided.back)
        for hand, rule, split, low, high in zip(*(column.tolist() for column in columns), strict=True):
            if split == NONE:
                yield self._unplayed(written(hand[::-1]), rule)
            else:
                yield SetHand(*split_of(hand, split), low, high, self.way.rules[rule].id)

    def _unplayed(self, hand: str, rule: int) -> PaigowError:
        if rule == NONE:
            remedy = Remedy("Find all such hands", "paigow validate")
            return PaigowError("uncovered-hands", Message(f"No rule of the house way covers {hand}.", remedy))
        deciding = self.way.rules[rule]
        return PaigowError(
            "impossible-play",
            f"Rule '{deciding.id}' ({deciding.place.file}:{deciding.place.line}) matches {hand}, "
            f"but no legal split fits its play, '{deciding.play.source}'.",
        )

    def as_set(self, front: Sequence[int], back: Sequence[int], rule: str | None = None) -> SetHand:
        return SetHand(front, back, self.ranking.strength(front), self.ranking.strength(back), rule)

    def every_split(self, hand: Sequence[int]) -> list[SetHand]:
        """All 21, fouls included, in an order that follows that of the cards."""
        cards = np.array(hand)
        fronts, backs = (self.ranking.strength_of(cards[np.array(at).T]).tolist() for at in (FRONTS, BACKS))
        return [SetHand(*split_of(hand, at), fronts[at], backs[at]) for at in range(len(FRONTS))]

    def with_front(self, hand: Sequence[int], front: Sequence[int], label: str) -> SetHand:
        """The hand with the front that someone chose, which may be a foul. `label` names that front."""
        if strangers := [card for card in front if card not in hand]:
            message = f"{label} has {written(strangers)}, which is not in the hand {written(hand)}."
            raise PaigowError("front-not-in-hand", message)
        return self.as_set(front, [card for card in hand if card not in front])

    def named(self, hand: SetHand) -> Split:
        return named(self.ranking, hand)


def _occurring(deciding: Array) -> Array:
    """The places of the rules that decide any of some hands, in order."""
    return np.flatnonzero(np.bincount(deciding[deciding != NONE]))
