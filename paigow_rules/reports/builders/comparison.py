"""Several rulesets' edges, side by side, each with the player that it assumes."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from ...counting.prices.changes import per_million
from ...counting.prices.comparison import ComparedRuleset, Comparison
from ...money import dollars
from ...problems import listing
from ...ruleset.loading import LoadedRuleset
from ..blocks import Bar, Blocks, Facts, Paragraph, Report, Section, Table, Text
from ..figures import (
    counted_split_words,
    edge_basis,
    opponent_in,
    percent,
    player_words,
    rounding_words,
    share,
    signed,
)
from .parts import which_rules


def comparison_report(rulesets: Sequence[LoadedRuleset], comparison: Comparison) -> Report:
    """Two rulesets that have one id and version go by their files."""
    usual = [ruleset.label for ruleset in rulesets]
    labels = [ruleset.file if usual.count(ruleset.label) > 1 else ruleset.label for ruleset in rulesets]
    entrants = list(zip(labels, comparison.rulesets, strict=True))
    players = set(map(_plays, comparison.rulesets))
    return Report(
        _body(rulesets, entrants, rounding_words(comparison.bet)),
        [Paragraph(_verdict(entrants), "lead")],
        title=f"{len(entrants)} rulesets, {'one player' if len(players) == 1 else 'different players'}",
        kind="Pai Gow Poker rulesets compared",
        name=f"{', '.join(labels)}: compared",
    )


def _body(
    rulesets: Sequence[LoadedRuleset], entrants: list[tuple[str, ComparedRuleset]], rounding: str
) -> Blocks:
    figures, side_bets, edges = [], [], []
    for ruleset, (label, entrant) in zip(rulesets, entrants, strict=True):
        figures.append([label, *_figures(entrant), str(len(ruleset.game.way.clauses))])
        side_bets += [[label, bet.id, dollars(bet.bet), percent(bet.house_edge)] for bet in entrant.side_bets]
        edges.append((f"{ruleset.title} {ruleset.identity.version}", entrant.house_edge))
    yield Paragraph(f"Exact over all deals, {rounding}, {_against(entrants)}.", "soft")
    yield Paragraph(counted_split_words(*(ruleset.game for ruleset in rulesets)), "soft")
    head = ["Ruleset", "House edge", "Per $1,000,000", "Player wins", "Pushes", "Player loses", "Rules"]
    yield Table(head, figures)
    yield from (Paragraph(f"{label}: {words}", "soft") for label, e in entrants if (words := edge_basis([e])))
    if len({_plays(entrant) for _, entrant in entrants}) > 1:
        yield Section("Whom each edge is against", _players(entrants), "whole")
    yield _gains(edges)
    if side_bets:
        as_set = {
            bet.id: None for ruleset in rulesets for bet in ruleset.game.side_bets.values() if bet.as_set
        }
        but = f", but for {listing(as_set, 'and')}: there the player sets for the bet" if as_set else ""
        basis = Paragraph(f"These edges hold however the hand is set{but}.", "soft")
        head = ["Ruleset", "Side bet", "At", "House edge, without envy"]
        yield Section("Side bets", [basis, Table(head, side_bets, "<<")])
    yield which_rules([(ruleset.title, ruleset.identity) for ruleset in rulesets])


def _plays(entrant: ComparedRuleset) -> str:
    return player_words(entrant.player, best_play=entrant.best_play, opponent=opponent_in(entrant))


def _against(entrants: list[tuple[str, ComparedRuleset]]) -> str:
    """The players in a few words. Two things make them differ: own ways, and tables that are face up."""
    plays = {_plays(entrant) for _, entrant in entrants}
    if len(plays) == 1:
        return f"against a player who {plays.pop()}"
    following = {_plays(entrant) for _, entrant in entrants if entrant.player}
    way = next(iter(following)) if len(following) == 1 else "follows each table's own house way"
    sighted = ", or where the game is face up takes the best split" if following != plays else ""
    return f"against a player who {way}{sighted}"


def _players(entrants: list[tuple[str, ComparedRuleset]]) -> Blocks:
    yield Facts(
        [(label, f"{percent(e.house_edge)}, against a player who {_plays(e)}") for label, e in entrants]
    )
    yield Paragraph(
        "The player changes along with the table, so this does not show which house way is stronger "
        "against one and the same player.",
        "soft",
    )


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
        return f"They all earn the same on the main bet, {_against(entrants)}."
    if not all(entrant.house_banks for _, entrant in entrants):
        unit = f"Dollars are a player's loss beyond that under {entrants[0][0]}, for each $1,000,000 wagered."
        return f"The main bet costs most under {listing(best, 'and')}, {_against(entrants)}. {unit}"
    earns = f"{listing(best, 'and')} {'earns' if len(best) == 1 else 'earn'} the most on the main bet"
    unit = f"Dollars are the house's gain over {entrants[0][0]}, for each $1,000,000 wagered."
    return f"{earns}, {_against(entrants)}. {unit}"
