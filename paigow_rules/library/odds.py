"""The odds of a game, and advice on one hand."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ..cards import Cards, parse_deal, parse_hand
from ..counting.advice import Advice, advise
from ..counting.deals import Progress
from ..counting.odds import Odds, odds
from ..money import Amount
from ..ruleset.loading import LoadedRuleset


def count_odds(
    ruleset: LoadedRuleset,
    player: LoadedRuleset | None = None,
    bets: Sequence[Amount] = (),
    progress: Progress | None = None,
    meters: Mapping[str, Amount] | None = None,
) -> Odds:
    return odds(ruleset, player, [ruleset.game.wager.limits.accept(bet) for bet in bets], progress, meters)


def advise_on(ruleset: LoadedRuleset, cards: Cards, dealer: Cards | None = None) -> Advice:
    if dealer is None:
        return advise(ruleset.game, parse_hand(cards))
    return advise(ruleset.game, *parse_deal(cards, dealer))
