"""Deal rounds for a drill on results and pay. Each kind of case comes up often, however rare it is."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Literal, get_args

import numpy as np

from ..cards import JOKER, NAMES, parse_cards, written
from ..engine.game import Game
from ..engine.settlement.outcomes import WIN, SetHands, paying_lines, resolve
from ..engine.settlement.views import Bank, Seat, Table, settle_table
from ..engine.side_bet import LineExample
from ..engine.wager import MAIN
from ..problems import PaigowError
from .pay_questions import bets_about_fees, some_bets

ExerciseKind = Literal["set", "outcome", "commission", "pay", "side", "bank", "fee"]

_DEALS = 600
_DECK = range(len(NAMES))


@dataclass(frozen=True)
class Exercise:
    """The first of the `hands` is asked about, and banks if any does. All are set by the house way.

    `bets` has each seat's main bet; in the banker's place, the dealer's. The table stores this as JSON.
    """

    kind: ExerciseKind
    hands: list[str]
    dealer: str = ""
    bets: Sequence[int] = ()
    side_bets: dict[str, int] | None = None
    co_bank: bool = False
    stake: int | None = None
    action: int | None = None


def kinds_for(game: Game) -> list[ExerciseKind]:
    needs = {
        "commission": game.wager.commission,
        "side": game.side_bets,
        "bank": game.banking != "none",
        "fee": game.wager.fees,
    }
    return [kind for kind in get_args(ExerciseKind) if needs.get(kind, True)]


def deal_exercise(game: Game, kind: ExerciseKind, random: Random) -> Exercise:
    if kind not in kinds_for(game):
        raise PaigowError("nothing-to-ask", f"This game has nothing to ask of the kind '{kind}'.")
    if kind == "bank":
        return _banked(game, random)
    side_bets = None
    if kind == "side":
        side_bet = random.choice(list(game.side_bets.values()))
        side_bets = {side_bet.id: some_bets(side_bet.limits, random)[0]}
        deals = [random.sample(_short_deck(random), 14) for _ in range(_DEALS)]
        deals += [_filled(example, random) for line in side_bet.lines for example in line.examples]
        hands = [hand.cards for hand in game.set_all([deal[:7] for deal in deals])]
        played = [(hand, deal[7:]) for hand, deal in zip(hands, deals, strict=True)]
        cases: Sequence[Hashable] = paying_lines(game, side_bet, played)
    else:
        deals = [random.sample(_DECK, 14) for _ in range(_DEALS)]
        cases = _main_cases(game, deals, wins_only=kind == "commission")
    cards, bet = deals[_one_of_any_case(cases, random)], some_bets(game.wager.limits, random)[0]
    if kind == "fee":
        bet = random.choice([bet, *bets_about_fees(game.wager)])
    return Exercise(kind, [written(cards[:7])], written(cards[7:]), [bet], side_bets)


def settle_exercise(game: Game, exercise: Exercise) -> Table:
    dealer, *hands = game.set_all([parse_cards(hand) for hand in (exercise.dealer, *exercise.hands)])
    bets = [{MAIN: bet} for bet in exercise.bets]
    bank = (
        Bank(1, bets[0].pop(MAIN), exercise.co_bank, exercise.stake, exercise.action)
        if exercise.kind == "bank"
        else None
    )
    bets[0] |= exercise.side_bets or {}
    return settle_table(game, list(map(Seat, range(1, len(hands) + 1), hands, bets)), dealer, bank)


def _banked(game: Game, random: Random) -> Exercise:
    seats = min(random.randint(3, 4), game.seats)
    co_bank = random.random() < 0.25 and game.allows_co_banking and seats > 1
    cards = random.sample(_DECK, 7 * (seats + 1))
    dealer, *hands = (written(cards[start : start + 7]) for start in range(0, len(cards), 7))
    bets = random.choices(some_bets(game.wager.limits, random), k=seats)
    bets[0] = 0 if co_bank or game.is_card_room else bets[0]
    exercise = Exercise("bank", hands, dealer, bets, co_bank=co_bank)
    if not game.wager.bank.has_stake:
        return exercise
    # About half of the bets, so that the stake often runs out.
    stake = max(sum(bets) * random.randint(3, 7) // 1000 * 100, game.wager.limits.minimum)
    return replace(exercise, stake=stake, action=random.randint(min(2, seats), seats))


def _main_cases(game: Game, deals: list[list[int]], *, wins_only: bool) -> list[Hashable]:
    """Each deal's outcome, and whether a copy or an automatic push brought it about."""
    cards = np.array(deals, dtype=np.uint8).T
    player, dealer = SetHands.by_house_way(game, cards[:7]), SetHands.by_house_way(game, cards[7:])
    results = resolve(game, player, dealer)
    if wins_only:
        return [won or None for won in (results.outcome == WIN).tolist()]
    copies = (player.front == dealer.front) | (player.back == dealer.back)
    return list(np.select([results.automatic_push, copies], [-1, -2], results.outcome))


def _one_of_any_case(cases: Sequence[Hashable], random: Random) -> int:
    """A case of None is never chosen, unless there is no other."""
    wanted = random.choice([case for case in dict.fromkeys(cases) if case is not None] or [None])
    return random.choice([at for at, case in enumerate(cases) if case == wanted])


def _short_deck(random: Random) -> Sequence[int]:
    """The whole deck; or a few ranks, which make sets; or a stretch of two suits, which makes runs."""
    ranks, suits, low = random.sample(range(13), 5), random.sample(range(4), 2), random.randrange(6)
    few = [card for card in _DECK if card // 4 in ranks or card == JOKER]
    stretch = [card for card in _DECK if (low <= card // 4 < low + 8 and card % 4 in suits) or card == JOKER]
    return random.choice([_DECK, _DECK, few, stretch])


def _filled(example: LineExample, random: Random) -> list[int]:
    rest = random.sample([card for card in _DECK if card not in (*example.player, *example.dealer)], 7)
    return [*(example.player or rest), *(example.dealer or rest)]
