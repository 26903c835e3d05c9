"""The sentences and table of a comparison, which the terminal and the page both show."""

from __future__ import annotations

from collections import defaultdict
from typing import TYPE_CHECKING

from ..money import dollars
from ..problems import listing
from .figures import percent, player_words, share, signed

if TYPE_CHECKING:
    from ..counting.prices.comparison import SideBySide


def labels(comparison: SideBySide) -> list[str]:
    """Two that have one id and version go by their files."""
    rulesets = [entrant.ruleset for entrant in comparison.entrants]
    usual = [ruleset.label for ruleset in rulesets]
    return [ruleset.file if usual.count(ruleset.label) > 1 else ruleset.label for ruleset in rulesets]


def setting(comparison: SideBySide) -> str:
    facing = defaultdict(list)
    for label, entrant in zip(labels(comparison), comparison.entrants, strict=True):
        facing[player_words(entrant.player, best_play=entrant.best_play)].append(label)
    who = [f"{does} (at {listing(at, 'and')})" if len(facing) > 1 else does for does, at in facing.items()]
    rounding = f"at a bet of {dollars(comparison.bet)}" if comparison.bet else "with unrounded commission"
    return f"Exact over all deals, {rounding}, against a player who {', or '.join(who)}."


def rows(comparison: SideBySide) -> list[list[str]]:
    heading = ["Ruleset", "House edge", "Per $1,000,000", "Player wins", "Pushes", "Player loses", "Rules"]
    return [
        heading,
        *(
            [
                *(label, percent(entrant.house_edge), signed(entrant.per_million)),
                *(share(count, sum(counts)) for count in counts),
                str(len(entrant.ruleset.game.way.clauses)),
            ]
            for label, entrant in zip(labels(comparison), comparison.entrants, strict=True)
            for counts in [(entrant.win, entrant.push, entrant.lose)]
        ),
    ]


def side_bet_rows(comparison: SideBySide) -> list[list[str]]:
    """Empty if there are none."""
    found = [
        [label, side.id, dollars(side.bet), percent(side.house_edge)]
        for label, entrant in zip(labels(comparison), comparison.entrants, strict=True)
        for side in entrant.side_bets
    ]
    return [["Ruleset", "Side bet", "At", "House edge, without envy"], *found] if found else []


def verdict(comparison: SideBySide) -> str:
    named, edges = labels(comparison), [entrant.house_edge for entrant in comparison.entrants]
    best = [label for label, edge in zip(named, edges, strict=True) if edge == max(edges)]
    if len(best) == len(named):
        return "They all earn the same on the main bet."
    earns = f"{listing(best, 'and')} {'earns' if len(best) == 1 else 'earn'} the most on the main bet."
    return f"{earns} Dollars are the house's gain over {named[0]}, for each $1,000,000 wagered."
