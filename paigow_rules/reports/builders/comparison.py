"""Several rulesets' edges, side by side against one player."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

from ...counting.prices.changes import per_million
from ...counting.prices.comparison import ComparedRuleset, Comparison
from ...money import dollars
from ...problems import listing
from ...ruleset.loading import LoadedRuleset
from ..blocks import Bar, Blocks, Paragraph, Report, Section, Table, Text
from ..figures import percent, player_words, rounding_words, share, signed
from .parts import which_rules


def comparison_report(rulesets: Sequence[LoadedRuleset], comparison: Comparison) -> Report:
    """Two rulesets that have one id and version go by their files."""
    usual = [ruleset.label for ruleset in rulesets]
    labels = [ruleset.file if usual.count(ruleset.label) > 1 else ruleset.label for ruleset in rulesets]
    entrants = list(zip(labels, comparison.rulesets, strict=True))
    return Report(
        _body(rulesets, entrants, rounding_words(comparison.bet)),
        [Paragraph(_verdict(entrants), "lead")],
        title=f"{len(entrants)} rulesets, one player",
        kind="Pai Gow Poker rulesets compared",
        name=f"{', '.join(labels)}: compared",
    )


def _body(
    rulesets: Sequence[LoadedRuleset], entrants: list[tuple[str, ComparedRuleset]], rounding: str
) -> Blocks:
    facing, figures, side_bets, edges = defaultdict(list), [], [], []
    for ruleset, (label, entrant) in zip(rulesets, entrants, strict=True):
        facing[player_words(entrant.player, best_play=entrant.best_play)].append(label)
        figures.append([label, *_figures(entrant), str(len(ruleset.game.way.clauses))])
        side_bets += [[label, bet.id, dollars(bet.bet), percent(bet.house_edge)] for bet in entrant.side_bets]
        edges.append((f"{ruleset.title} {ruleset.identity.version}", entrant.house_edge))
    who = [f"{does} (at {listing(at, 'and')})" if len(facing) > 1 else does for does, at in facing.items()]
    yield Paragraph(f"Exact over all deals, {rounding}, against a player who {', or '.join(who)}.", "soft")
    head = ["Ruleset", "House edge", "Per $1,000,000", "Player wins", "Pushes", "Player loses", "Rules"]
    yield Table(head, figures)
    yield _gains(edges)
    if side_bets:
        yield Section(
            "Side bets", [Table(["Ruleset", "Side bet", "At", "House edge, without envy"], side_bets, "<<")]
        )
    yield which_rules([(ruleset.title, ruleset.identity) for ruleset in rulesets])


def _figures(entrant: ComparedRuleset) -> list[str]:
    counts = entrant.win, entrant.push, entrant.lose
    return [
        percent(entrant.house_edge),
        signed(entrant.per_million),
        *(share(n, sum(counts)) for n in counts),
    ]


def _gains(edges: list[tuple[str, Fraction]]) -> Section | None:
    ranked = sorted(edges, key=lambda named: -named[1])
    highest, lowest = ranked[0][1], ranked[-1][1]
    if highest == lowest:
        return None
    rows: list[list[Text]] = [
        [name, signed(per_million(edge - lowest)), Bar(float((edge - lowest) / (highest - lowest)))]
        for name, edge in ranked
    ]
    return Section("Gain over the lowest, per $1,000,000", [Table([], rows)], "whole")


def _verdict(entrants: list[tuple[str, ComparedRuleset]]) -> str:
    highest = max(entrant.house_edge for _, entrant in entrants)
    best = [label for label, entrant in entrants if entrant.house_edge == highest]
    if len(best) == len(entrants):
        return "They all earn the same on the main bet."
    earns = f"{listing(best, 'and')} {'earns' if len(best) == 1 else 'earn'} the most on the main bet."
    return f"{earns} Dollars are the house's gain over {entrants[0][0]}, for each $1,000,000 wagered."
