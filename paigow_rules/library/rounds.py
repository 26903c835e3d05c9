"""Settle one seat's round, from cards and money as people write them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from ..cards import Cards, parse_deal, parse_hand
from ..engine.game import Game
from ..engine.settlement.views import Round, SideResult, meters_that_pay, refuse_foul, settle
from ..engine.splits import SetHand
from ..engine.wager import MAIN, BetLimits, ShiftLimits
from ..money import Amount, dollars, parse_cents
from ..problems import Message, PaigowError, Remedy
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


def settle_round(ruleset: LoadedRuleset, written: WrittenRound) -> tuple[Round, list[str]]:
    """The settled round, and any warnings."""
    mine, theirs = parse_deal(written.player, written.dealer)
    game = ruleset.game.with_limits(written.limits).with_meters(written.meters)
    bets = {MAIN: game.wager.limits.accept(written.bet)} | accept_side_bets(game, written.side_bets)
    player = chosen_split(game, mine, written.front, "The player's front")
    refuse_foul(game, player)
    played = settle(game, player, game.set_hand(theirs), bets)
    return played, meter_warnings(game, played.side_bets, written.meters)


def chosen_split(game: Game, hand: list[int] | tuple[int, ...], front: Cards | None, label: str) -> SetHand:
    """A hand set with the front that someone chose, or else by the house way. `label` is for errors."""
    return game.set_hand(hand) if front is None else game.with_front(hand, parse_hand(front, 2, label), label)


def staked(limits: BetLimits, amount: Amount, on: str = "", *, any_size: bool = False) -> int:
    """A bet in cents. With `any_size` it may be outside the limits, as in a dispute, but not nothing."""
    if any_size and (cents := parse_cents(amount, f"The bet on {on}" if on else "The bet")):
        return cents
    return limits.accept(amount, on)


def accept_side_bets(
    game: Game, amounts: Mapping[str, Amount], *, banking: bool = False, any_size: bool = False
) -> dict[str, int]:
    """The cents on each side bet, by its id. One that the game does not allow is refused."""
    named = [(game.side_bet(name), amount) for name, amount in amounts.items()]
    for side_bet, _ in named:
        if banking and side_bet.is_on_both_hands:
            cause = f"which sets a hand beside the {game.banker}'s own"
            raise PaigowError("bet-refused", f"The {game.banker} can't bet on {side_bet.id}, {cause}.")
    return {bet.id: staked(bet.limits, amount, bet.id, any_size=any_size) for bet, amount in named}


def meters_not_given(game: Game, sides: Iterable[SideResult], given: Iterable[str]) -> dict[str, int]:
    """The meters from which these bets win, and for which only the ruleset's values are known."""
    known = {name.casefold() for name in given}
    return {name: cents for name, cents in meters_that_pay(game, sides).items() if name not in known}


def meter_warnings(game: Game, sides: Iterable[SideResult], given: Iterable[str]) -> list[str]:
    return [
        Message(
            f"The meter {name} was not given, so this pay is from the ruleset's {dollars(cents)}, "
            "and not from what the table showed.",
            Remedy("Give it", "--meter", (f"{name}=AMOUNT",)),
        )
        for name, cents in meters_not_given(game, sides, given).items()
    ]
