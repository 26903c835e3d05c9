"""Several rulesets' edges, side by side against one player."""

from __future__ import annotations

from collections import defaultdict

from ...counting.prices.changes import per_million
from ...counting.prices.comparison import Entrant, SideBySide
from ...money import dollars
from ...problems import listing
from ..blocks import Bar, Blocks, Paragraph, Report, Section, Table, Text
from ..figures import percent, player_words, rounding_words, share, signed
from .parts import which_rules


def comparison_report(comparison: SideBySide) -> Report:
    """Two rulesets that have one id and version go by their files."""
    rulesets = [entrant.ruleset for entrant in comparison.entrants]
    usual = [ruleset.label for ruleset in rulesets]
    labels = [ruleset.file if usual.count(ruleset.label) > 1 else ruleset.label for ruleset in rulesets]
    entrants = list(zip(labels, comparison.entrants, strict=True))
    return Report(
        _body(entrants, rounding_words(comparison.bet)),
        [Paragraph(_verdict(entrants), "lead")],
        title=f"{len(entrants)} rulesets, one player",
        kind="Pai Gow Poker rulesets compared",
        name=f"{', '.join(labels)}: compared",
    )


def _body(entrants: list[tuple[str, Entrant]], rounding: str) -> Blocks:
    facing = defaultdict(list)
    for label, entrant in entrants:
        facing[player_words(entrant.player, best_play=entrant.best_play)].append(label)
    who = [f"{does} (at {listing(at, 'and')})" if len(facing) > 1 else does for does, at in facing.items()]
    yield Paragraph(f"Exact over all deals, {rounding}, against a player who {', or '.join(who)}.", "soft")
    head = ["Ruleset", "House edge", "Per $1,000,000", "Player wins", "Pushes", "Player loses", "Rules"]
    yield Table(head, [[label, *_figures(entrant)] for label, entrant in entrants])
    yield _gains([entrant for _, entrant in entrants])
    side_bets = [
        [label, side.id, dollars(side.bet), percent(side.house_edge)]
        for label, entrant in entrants
        for side in entrant.side_bets
    ]
    if side_bets:
        yield Section(
            "Side bets", [Table(["Ruleset", "Side bet", "At", "House edge, without envy"], side_bets, "<<")]
        )
    yield which_rules([(entrant.ruleset.title, entrant.ruleset.identity) for _, entrant in entrants])


def _figures(entrant: Entrant) -> list[str]:
    counts = entrant.win, entrant.push, entrant.lose
    shares = [share(count, sum(counts)) for count in counts]
    rules = len(entrant.ruleset.game.way.clauses)
    return [percent(entrant.house_edge), signed(entrant.per_million), *shares, str(rules)]


def _gains(entrants: list[Entrant]) -> Section | None:
    ranked = sorted(entrants, key=lambda entrant: -entrant.house_edge)
    gains = [entrant.house_edge - ranked[-1].house_edge for entrant in ranked]
    if not gains[0]:
        return None
    rows: list[list[Text]] = [
        [
            f"{e.ruleset.title} {e.ruleset.identity.version}",
            signed(per_million(gain)),
            Bar(float(gain / gains[0])),
        ]
        for e, gain in zip(ranked, gains, strict=True)
    ]
    return Section("Gain over the lowest, per $1,000,000", [Table([], rows)], "whole")


def _verdict(entrants: list[tuple[str, Entrant]]) -> str:
    highest = max(entrant.house_edge for _, entrant in entrants)
    best = [label for label, entrant in entrants if entrant.house_edge == highest]
    if len(best) == len(entrants):
        return "They all earn the same on the main bet."
    earns = f"{listing(best, 'and')} {'earns' if len(best) == 1 else 'earn'} the most on the main bet."
    return f"{earns} Dollars are the house's gain over {entrants[0][0]}, for each $1,000,000 wagered."
