"""Settle one round, and set it beside what happened at the table."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal

from ..cards import Cards, check_one_deck, parse_cards, parse_hand
from ..engine.game import Game
from ..engine.settling import Round, refuse_foul, settle
from ..engine.wager import Limits
from ..logs.rounds import Dealt
from ..money import Amount, parse_cents, to_cents, to_decimal
from ..ruleset.rulebook import Rulebook
from .checks import examine
from .findings import Finding


@dataclass(frozen=True)
class Dispute:
    """`difference` is what was paid less what was due: positive if the player got too much."""

    due: Round
    as_dealt: Round
    paid: Decimal
    difference: Decimal
    findings: tuple[Finding, ...]


def play_round(
    game: Game, player: Cards, dealer: Cards, bet: Amount, front: Cards | None, limits: Limits
) -> Round:
    """With no `front`, the player follows the house way."""
    hands = {"The player's hand": player, "The dealer's hand": dealer}
    cards = {label: parse_hand(hand, 7, label) for label, hand in hands.items()}
    check_one_deck(cards)
    mine, theirs = cards.values()
    cents = game.wager.with_limits(limits).accept(bet)
    if front is None:
        split = game.set_hand(mine)
    else:
        split = game.split_with(mine, front, "The player's front")
        refuse_foul(game, split)
    return settle(game, split, game.set_hand(theirs), cents)


def dispute(
    rulebook: Rulebook, due: Round, dealer_front: Cards | None, paid: Amount | None, limits: Limits
) -> Dispute:
    """What is not given is taken to have been right: the dealer's split, or the pay for it."""
    game = rulebook.game.with_limits(limits)
    dealer = due.dealer
    if dealer_front is not None:
        dealer = game.split_with(parse_cards(dealer.front + dealer.back), dealer_front, "The dealer's front")
    as_dealt = settle(game, due.player, dealer, to_cents(due.bet))
    cents = to_cents(as_dealt.returned) if paid is None else parse_cents(paid, "The amount paid")
    cards = parse_cards(due.player.front + due.player.back + dealer.front + dealer.back)
    faults = next(examine(game, [Dealt(list(cards), to_cents(due.bet), returned=cents)]))
    findings = tuple(Finding.of(fault, rulebook.identity) for fault in faults)
    return Dispute(due, as_dealt, to_decimal(cents), to_decimal(cents - to_cents(due.returned)), findings)
