"""Forecast a table's win, from its bets as someone wrote them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from ..counting.pairs.deals import Progress
from ..engine.game import Game
from ..forecasting.forecast import Forecast, forecast
from ..forecasting.plan import Plan, SidePlay
from ..money import Amount, rate_text
from ..problems import PaigowError, quote
from ..ruleset.loading import LoadedRuleset
from .arguments import whole_number
from .odds import card_room_stake, seats_taken

_SHARE = re.compile(r"(\d{1,3}(?:[.,]\d{1,4})?) ?%?", re.ASCII)


@dataclass(frozen=True)
class WrittenPlan:
    """A table as it is typed. A bet may have a share, as in 25@60%. The default bet is the minimum.

    By default every seat is taken, and a player-dealer's stake covers every bet.
    """

    seats: int | None = None
    bets: Sequence[Amount] = ()
    side_bets: Mapping[str, Amount] = field(default_factory=dict)
    meters: Mapping[str, Amount] = field(default_factory=dict)
    rounds_an_hour: int = 30
    shift_hours: int = 8
    shifts_a_month: int = 90
    seed: int = 1
    stake: Amount | None = None


def forecast_table(
    ruleset: LoadedRuleset,
    written: WrittenPlan,
    player: LoadedRuleset | None = None,
    progress: Progress | None = None,
) -> Forecast:
    game = ruleset.game.with_meters(written.meters)
    seats = seats_taken(game, written.seats)
    plan = Plan(
        seats,
        seats - 1 if game.is_card_room else seats,
        None if written.stake is None else card_room_stake(game, written.stake),
        _mix(game, written.bets),
        tuple(_side_play(game, *entry) for entry in written.side_bets.items()),
        whole_number(written.rounds_an_hour, 1, 200, "The number of rounds an hour"),
        whole_number(written.shift_hours, 1, 24, "The number of hours in a shift"),
        whole_number(written.shifts_a_month, 1, 500, "The number of shifts in a month"),
        whole_number(written.seed, 0, 2**32 - 1, "The seed"),
    )
    return forecast(ruleset, plan, player, progress)


def _with_share(text: Amount) -> tuple[Amount, Fraction | None]:
    """A bet's amount, and its share of the hands if one is written."""
    if not isinstance(text, str) or "@" not in text:
        return text, None
    amount, _, rest = text.partition("@")
    match = _SHARE.fullmatch(rest.strip())
    share = Fraction(match[1].replace(",", ".")) / 100 if match else Fraction()
    if not 0 < share <= 1 or (share <= Fraction(1, 100) and "%" not in rest):
        raise PaigowError(
            "usage", f"In {quote(text)}, the share must be a percentage up to 100%, as in 25@60%."
        )
    return amount, share


def _mix(game: Game, bets: Sequence[Amount]) -> dict[int, Fraction]:
    """The chance of each main bet, in cents. Bets with no share divide what the others leave."""
    if not bets:
        return {game.wager.limits.minimum: Fraction(1)}
    given = [(game.wager.limits.accept(amount), share) for amount, share in map(_with_share, bets)]
    taken, without = sum((share for _, share in given if share), Fraction()), sum(not s for _, s in given)
    if taken >= 1 if without else taken != 1:
        rest = "leave nothing for the bets with no share" if without else "not to 100%"
        raise PaigowError("usage", f"The shares of the bets come to {rate_text(taken)}, and {rest}.")
    mix: dict[int, Fraction] = defaultdict(Fraction)
    for bet, share in given:
        mix[bet] += share or (1 - taken) / without
    return dict(sorted(mix.items()))


def _side_play(game: Game, name: str, written: Amount) -> SidePlay:
    side_bet, (amount, share) = game.side_bet(name), _with_share(written)
    return SidePlay(side_bet, side_bet.limits.accept(amount, side_bet.title), share or Fraction(1))
