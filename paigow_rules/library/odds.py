"""The odds of a game, and advice on one hand."""

from __future__ import annotations

from collections.abc import Sequence

from ..cards import Cards, parse_hand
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
) -> Odds:
    return odds(ruleset, player, [ruleset.game.wager.accept(bet) for bet in bets], progress)


def advise_on(ruleset: LoadedRuleset, cards: Cards) -> Advice:
    return advise(ruleset.game, parse_hand(cards))
