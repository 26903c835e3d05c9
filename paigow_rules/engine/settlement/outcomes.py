"""Who wins each hand, and which lines of a side bet pay. It works on arrays; one hand is an array of one."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import cast

import numpy as np

from ...dsl.tree import Condition, WagerCondition, reachable, subjects_of
from ..classes import hand_classes
from ..conditions import Facts
from ..game import Game
from ..hands import SPLIT_BITS, Array, arrange, front_first, is_legal, split_with_front
from ..interpreter import NONE, Decisions, decide_facts, in_batches
from ..side_bet import SideBet
from ..wager import Outcome
from ..wager_conditions import AcrossHands, Asker, SuitedFacts, Suits

OUTCOMES: tuple[Outcome, ...] = ("lose", "push", "win")
LOSE, PUSH, WIN = range(3)


@dataclass(frozen=True)
class SetHands:
    """One side's hands, as they are set. The two sides need only broadcast together.

    Counting has no `cards`. It says instead whether each of the dealer's hands `pushes` automatically.
    """

    front: Array
    back: Array
    cards: Array | None = None
    pushes: Array | None = None

    @staticmethod
    def of(game: Game, cards: Array) -> SetHands:
        """From cards of shape (7, rounds), with the two of the front first."""
        return SetHands(game.ranking.strength_of(cards[:2]), game.ranking.strength_of(cards[2:]), cards)

    @staticmethod
    def by_house_way(game: Game, cards: Array) -> SetHands:
        """From cards of shape (7, rounds) in any order, with the strengths that the house way gives them.

        Their front is put first only where a side bet looks at it.
        """
        decided = game.decide_many(cards)
        if any(side_bet.as_set for side_bet in game.side_bets.values()):
            cards = front_first(arrange(np.ascontiguousarray(cards))[0], decided.split)
        return SetHands(decided.front, decided.back, cards)

    def follow_the_way(self, game: Game, decided: Decisions) -> Array:
        """Whether each is worth the same as the split that the game's way `decided`, or as its second."""
        assert self.cards is not None
        permitted = [decided, *([game.second.decide_many(self.cards)] if game.way.has_permissions else [])]
        alike = [(self.front == split.front) & (self.back == split.back) for split in permitted]
        return np.asarray(np.any(alike, axis=0) & (decided.split != NONE))

    def take(self, rows: Array) -> SetHands:
        assert self.cards is not None
        return SetHands(self.front.take(rows), self.back.take(rows), self.cards.take(rows, axis=1))

    def then(self, others: SetHands) -> SetHands:
        """These hands, followed by the `others`."""
        assert self.cards is not None and others.cards is not None
        pairs = (self.front, others.front), (self.back, others.back), (self.cards, others.cards)
        return SetHands(*map(np.hstack, pairs))

    def replaced(self, chosen: Array, others: SetHands) -> SetHands:
        """These hands, with `others` in the chosen places."""
        assert self.cards is not None and others.cards is not None
        pairs = (others.front, self.front), (others.back, self.back), (others.cards, self.cards)
        return SetHands(*(np.where(chosen, new, old) for new, old in pairs))


@dataclass(frozen=True)
class Results:
    """How some bets fared. `outcome` indexes OUTCOMES, and `lines` has the number of each side bet's hit."""

    foul: Array
    automatic_push: Array
    outcome: Array
    lines: dict[str, Array]


def resolve(game: Game, player: SetHands, dealer: SetHands, side_bets: Iterable[str] = ()) -> Results:
    """Compare each player's hand with the dealer's, and find the hit of each of the `side_bets`.

    An automatic push stands even over a foul.
    """
    takes = np.greater_equal if game.copies == "player" else np.greater
    legal = is_legal(player.front, player.back)
    outcome = (takes(player.front, dealer.front).astype(np.int8) + takes(player.back, dealer.back)) * legal
    ask, pushes = asker_of(game, player.cards, dealer.cards, dealer), np.zeros(outcome.shape, dtype=bool)
    if game.wager.push_when:
        pushes |= ask(game.wager.push_when) if dealer.pushes is None else dealer.pushes
        outcome[pushes] = PUSH
    lines = {name: _hits(game, game.side_bets[name], ask, player.cards) for name in side_bets}
    return Results(~legal, pushes, outcome, lines)


def _hits(game: Game, side_bet: SideBet, ask: Asker, player: Array | None) -> Array:
    if side_bet.as_set:
        assert player is not None
        ask = _asker_as_set(game, player)
    return side_bet.hits(np.array(np.broadcast_arrays(*(ask(line.when) for line in side_bet.lines))))


def _asker_as_set(game: Game, cards: Array) -> Asker:
    """Answers conditions on hands that have their front first. Nothing holds of a foul."""
    arranged, _ = arrange(np.ascontiguousarray(cards))
    facts = Facts(game.ranking, arranged)
    played = SPLIT_BITS[split_with_front(arranged, cards[:2])] & facts.legal
    return lambda node: facts.holds(cast("Condition", node)) & played != 0


def paying_lines(
    game: Game, side_bet: SideBet, deals: Sequence[tuple[Sequence[int], Sequence[int]]]
) -> list[int]:
    """The hit of each player's and dealer's cards. A hand that is not looked at may be empty.

    The player's cards have their front first, and the dealer's are set by the house way.
    """
    player = np.array([mine or theirs for mine, theirs in deals], dtype=np.uint8).T
    dealer = np.array([theirs or mine for mine, theirs in deals], dtype=np.uint8).T
    return list(map(int, _hits(game, side_bet, asker_of(game, player, dealer), player)))


@lru_cache(maxsize=8)
def pushing_classes(game: Game) -> Array:
    """Which classes of hands, held by the banker, push the main bet automatically."""
    when, cards = game.wager.push_when, hand_classes().cards
    if when is None:
        return np.zeros(cards.shape[1], dtype=bool)
    parts = in_batches(
        game.ranking, reachable(when), cards, lambda facts, _: asker_of(game, None, facts.cards)(when)
    )
    return np.concatenate(parts)


def asker_of(game: Game, player: Array | None, dealer: Array | None, as_set: SetHands | None = None) -> Asker:
    """Answers a wager's conditions on dealt cards. A hand is looked at only when it is asked about.

    The dealer's split is the house way's; or its second split, where the hand `as_set` is that one.
    """

    @cache
    def facts(of_dealer: bool) -> SuitedFacts:
        cards = dealer if of_dealer else player
        assert cards is not None, "a wager's condition needs the cards"
        arranged, _ = arrange(np.ascontiguousarray(cards))
        return SuitedFacts(Facts(game.ranking, arranged), Suits.of(arranged))

    @cache
    def dealers_split() -> Array:
        split = decide_facts(facts(True).facts, game.way).split
        if as_set is None or not game.way.has_permissions:
            return split
        second = decide_facts(facts(True).facts, game.second.way)
        return np.where((as_set.front == second.front) & (as_set.back == second.back), second.split, split)

    def ask_dealer(node: WagerCondition) -> Array:
        return facts(True).asker(dealers_split() if "split" in subjects_of(node) else None)(node)

    # With no player, all that can be left to ask is `otherwise`, which any hand can answer.
    return AcrossHands(lambda node: facts(player is None).asker()(node), ask_dealer)
