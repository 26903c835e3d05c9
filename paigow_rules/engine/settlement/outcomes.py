"""The one home of a round's result. It works on arrays of rounds; one round is an array of one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from ...dsl.tree import WagerCondition, reachable, subjects_of
from ..classes import hand_classes
from ..conditions import Facts
from ..game import Game
from ..hands import Array, arrange, is_legal
from ..interpreter import decide_facts, in_batches
from ..side_bet import NO_LINE, SideBet
from ..splits import SetHand
from ..wager import MAIN, Outcome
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
    def stacked(game: Game, hands: Iterable[SetHand]) -> SetHands:
        return SetHands.of(game, np.array([hand.cards for hand in hands], dtype=np.uint8).T)

    def by_house_way(self, game: Game) -> SetHands:
        """The same cards, with the strengths that the house way gives them."""
        assert self.cards is not None
        decided = game.decide_many(self.cards)
        return SetHands(decided.front, decided.back, self.cards)

    def take(self, rows: Array) -> SetHands:
        assert self.cards is not None
        return SetHands(self.front[rows], self.back[rows], self.cards.take(rows, axis=1))

    def replaced(self, chosen: Array, others: SetHands) -> SetHands:
        """These hands, with `others` in the chosen places."""
        assert self.cards is not None and others.cards is not None
        pairs = (others.front, self.front), (others.back, self.back), (others.cards, self.cards)
        return SetHands(*(np.where(chosen, new, old) for new, old in pairs))


@dataclass(frozen=True)
class Payments:
    """What one bet comes to in each round, in cents. These are Python integers, which can't overflow.

    `line` is the index of a side bet's paying line, or NO_LINE; for the main bet it is the outcome.
    """

    line: Array
    commission: Array
    returned: Array


@dataclass(frozen=True)
class Results:
    """`outcome` indexes OUTCOMES. `payments` has an entry for each bet that was given."""

    foul: Array
    automatic_push: Array
    outcome: Array
    payments: dict[str, Payments]
    lines: dict[str, Array]


def resolve(
    game: Game,
    player: SetHands,
    dealer: SetHands,
    bets: Mapping[str, ArrayLike] | None = None,
    side_bets: Iterable[str] = (),
) -> Results:
    """`bets` maps a wager's id to the cents on it in each round. Counting needs none.

    An automatic push stands even over a foul, and side bets ignore how the cards are set.
    """
    takes = np.greater_equal if game.copies == "player" else np.greater
    legal = is_legal(player.front, player.back)
    outcome = (takes(player.front, dealer.front).astype(np.int8) + takes(player.back, dealer.back)) * legal
    ask, pushes = asker_of(game, player.cards, dealer.cards), np.zeros(outcome.shape, dtype=bool)
    if game.wager.push_when:
        pushes |= ask(game.wager.push_when) if dealer.pushes is None else dealer.pushes
        outcome[pushes] = PUSH
    payments = {
        name: pay_main(game, cents, outcome) if name == MAIN else _pay_side(game.side_bets[name], cents, ask)
        for name, cents in (bets or {}).items()
    }
    lines = {name: lines_of(game.side_bets[name], ask) for name in side_bets}
    return Results(~legal, pushes, outcome, payments, lines)


def pay_main(game: Game, bets: ArrayLike, outcome: Array) -> Payments:
    return _pay(bets, outcome, _main_payer(game))


@lru_cache(maxsize=8)
def _main_payer(game: Game) -> Callable[[int, int], tuple[int, int]]:
    return lru_cache(maxsize=1 << 13)(lambda bet, result: game.wager.pay(bet, OUTCOMES[result]))


def paying_line(fits: Array) -> Array:
    """The first line that fits, from truths of shape (lines, ...)."""
    return np.where(fits.any(axis=0), fits.argmax(axis=0), NO_LINE)


def lines_of(side_bet: SideBet, ask: Asker) -> Array:
    return paying_line(np.array(np.broadcast_arrays(*(ask(line.when) for line in side_bet.lines))))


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


def asker_of(game: Game, player: Array | None, dealer: Array | None) -> Asker:
    """Answers a wager's conditions on dealt cards. A hand is looked at only when it is asked about."""

    @cache
    def facts(of_dealer: bool) -> SuitedFacts:
        cards = dealer if of_dealer else player
        assert cards is not None, "a wager's condition needs the cards"
        arranged, _ = arrange(np.ascontiguousarray(cards))
        return SuitedFacts(Facts(game.ranking, arranged), Suits.of(arranged))

    @cache
    def dealers_split() -> Array:
        return decide_facts(facts(True).facts, game.way).split

    def ask_dealer(node: WagerCondition) -> Array:
        return facts(True).asker(dealers_split() if "split" in subjects_of(node) else None)(node)

    # With no player, all that can be left to ask is `otherwise`, which any hand can answer.
    return AcrossHands(lambda node: facts(player is None).asker()(node), ask_dealer)


def _pay_side(side_bet: SideBet, bets: ArrayLike, ask: Asker) -> Payments:
    return _pay(bets, lines_of(side_bet, ask), lambda bet, line: (0, side_bet.returned(line, bet)))


def _pay(bets: ArrayLike, lines: Array, pay: Callable[[int, int], tuple[int, int]]) -> Payments:
    """Rounds have few distinct bets, so each bet is worked out once for each line that it meets."""
    lines = np.broadcast_to(lines, np.broadcast_shapes(lines.shape, np.shape(bets)))
    spread = int(lines.max(initial=0)) - NO_LINE + 1
    cases, which = np.unique(
        np.asarray(bets, dtype=np.int64) * spread + (lines - NO_LINE), return_inverse=True
    )
    paid = [pay(case // spread, case % spread + NO_LINE) for case in cases.tolist()]
    return Payments(lines, *np.array(paid, dtype=object).reshape(-1, 2)[which].T)
