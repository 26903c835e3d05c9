"""Settle a round, or a dispute about one, from cards and money as people write them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from ..auditing.dispute import Dispute, dispute
from ..cards import Cards, parse_deal, parse_hand
from ..engine.game import Game
from ..engine.settlement.views import Round, refuse_foul, settle
from ..engine.splits import SetHand
from ..engine.wager import MAIN, ShiftLimits
from ..money import Amount, parse_cents
from ..problems import PaigowError
from ..ruleset.loading import LoadedRuleset


@dataclass(frozen=True)
class WrittenRound:
    """One seat's round, as people write it. With no `front`, the player follows the house way."""

    player: Cards
    dealer: Cards
    bet: Amount
    front: Cards | None = None
    limits: ShiftLimits = field(default_factory=ShiftLimits)
    side_bets: Mapping[str, Amount] = field(default_factory=dict)
    meters: Mapping[str, Amount] = field(default_factory=dict)


def settle_round(ruleset: LoadedRuleset, written: WrittenRound) -> Round:
    game, player, dealer, bets = _read(ruleset, written)
    return settle(game, player, dealer, bets)


def settle_dispute(
    ruleset: LoadedRuleset, written: WrittenRound, dealer_front: Cards | None, paid: Amount | None
) -> Dispute:
    """Check a disputed round. A dealer's front or a pay that is not given is taken to have been right."""
    game, player, dealer, bets = _read(ruleset, written)
    if dealer_front is not None:
        dealer = chosen_split(game, dealer.cards, dealer_front, "The dealer's front")
    cents = None if paid is None else parse_cents(paid, "The amount paid")
    return dispute(game, ruleset.identity, player, dealer, bets, cents)


def chosen_split(game: Game, hand: list[int] | tuple[int, ...], front: Cards | None, label: str) -> SetHand:
    """A hand set with the front that someone chose, or else by the house way. `label` is for errors."""
    return game.set_hand(hand) if front is None else game.with_front(hand, parse_hand(front, 2, label), label)


def accept_side_bets(game: Game, amounts: Mapping[str, Amount], *, banking: bool = False) -> dict[str, int]:
    """The cents on each side bet, by its id. One that the game does not allow is refused."""
    named = [(game.side_bet(name), amount) for name, amount in amounts.items()]
    for side_bet, _ in named:
        if banking and side_bet.is_on_both_hands:
            message = f"The banker can't bet on {side_bet.id}, which sets a hand beside the banker's own."
            raise PaigowError("bet-refused", message)
    return {side_bet.id: side_bet.limits.accept(amount, side_bet.id) for side_bet, amount in named}


def _read(ruleset: LoadedRuleset, written: WrittenRound) -> tuple[Game, SetHand, SetHand, dict[str, int]]:
    mine, theirs = parse_deal(written.player, written.dealer)
    game = ruleset.game.with_limits(written.limits).with_meters(written.meters)
    bets = {MAIN: game.wager.limits.accept(written.bet)} | accept_side_bets(game, written.side_bets)
    player = chosen_split(game, mine, written.front, "The player's front")
    refuse_foul(game, player)
    return game, player, game.set_hand(theirs), bets
