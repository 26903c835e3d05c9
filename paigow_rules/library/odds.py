"""The odds of a game, and advice on one hand."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ..cards import Cards, parse_deal, parse_hand
from ..counting.advice import Advice, advise
from ..counting.odds import Odds, Player, odds
from ..counting.pairs.deals import Progress
from ..money import Amount
from ..ruleset.loading import LoadedRuleset


def count_odds(
    ruleset: LoadedRuleset,
    player: Player = None,
    bets: Sequence[Amount] = (),
    progress: Progress | None = None,
    meters: Mapping[str, Amount] | None = None,
    *,
    banking: bool = False,
) -> Odds:
    """Count a game's odds, at bets as they were written. One that the table doesn't take is refused."""
    cents = [ruleset.game.wager.limits.accept(bet) for bet in bets]
    return odds(ruleset, player, cents, progress, meters, banking=banking)


def advise_on(
    ruleset: LoadedRuleset, cards: Cards, dealer: Cards | None = None, *, banking: bool = False
) -> Advice:
    """Rate every split of a hand as it was written, against the `dealer`'s cards if they are seen."""
    if dealer is None:
        return advise(ruleset.game, parse_hand(cards), banking=banking)
    return advise(ruleset.game, *parse_deal(cards, dealer), banking=banking)
