"""Settle a round, or a dispute about one, from cards and money as people write them."""

from __future__ import annotations

from dataclasses import dataclass, field

from ..auditing.dispute import Dispute, dispute
from ..cards import Cards, check_one_deck, parse_hand
from ..engine.game import Game
from ..engine.settling import Round, refuse_foul, settle
from ..engine.splits import SetHand
from ..engine.wager import MAIN, Limits
from ..money import Amount, parse_cents
from ..ruleset.loading import LoadedRuleset


@dataclass(frozen=True)
class WrittenRound:
    """With no `front`, the player follows the house way."""

    player: Cards
    dealer: Cards
    bet: Amount
    front: Cards | None = None
    limits: Limits = field(default_factory=Limits)


def settle_round(ruleset: LoadedRuleset, written: WrittenRound) -> Round:
    game, player, dealer, bets = _read(ruleset, written)
    return settle(game, player, dealer, bets)


def settle_dispute(
    ruleset: LoadedRuleset, written: WrittenRound, dealer_front: Cards | None, paid: Amount | None
) -> Dispute:
    """What is not given is taken to have been right: the dealer's split, or the pay for it."""
    game, player, dealer, bets = _read(ruleset, written)
    if dealer_front is not None:
        dealer = chosen_split(game, dealer.cards, dealer_front, "The dealer's front")
    cents = None if paid is None else parse_cents(paid, "The amount paid")
    return dispute(game, ruleset.identity, player, dealer, bets, cents)


def chosen_split(game: Game, hand: list[int] | tuple[int, ...], front: Cards | None, label: str) -> SetHand:
    """With the front that someone chose, which `label` names; or else by the house way."""
    return game.set_hand(hand) if front is None else game.with_front(hand, parse_hand(front, 2, label), label)


def _read(ruleset: LoadedRuleset, written: WrittenRound) -> tuple[Game, SetHand, SetHand, dict[str, int]]:
    hands = {"The player's hand": written.player, "The dealer's hand": written.dealer}
    cards = {label: parse_hand(hand, 7, label) for label, hand in hands.items()}
    check_one_deck(cards)
    mine, theirs = cards.values()
    game = ruleset.game.with_limits(written.limits)
    bets = {MAIN: game.wager.accept(written.bet)}
    player = chosen_split(game, mine, written.front, "The player's front")
    refuse_foul(game, player)
    return game, player, game.set_hand(theirs), bets
