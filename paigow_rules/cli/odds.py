"""paigow odds"""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING

from ..money import dollars
from ..reports.figures import percent, player_words, share
from ..reports.forms.odds import odds_json
from . import options
from .output import load, load_player, print_identity, print_json
from .terminal import Styled, heading, progress, say, table

if TYPE_CHECKING:
    from ..counting.odds import Odds
    from ..counting.side_odds import EdgeAtBet, SideOdds
    from ..engine.game import Game


@options.command
@options.ruleset
@options.player_or_best
@options.banking
@options.rounded_bets
@options.meters
@options.at
@options.as_json
def run(
    reference: str,
    player: str | None,
    banking: bool,
    bets: tuple[str, ...],
    meters: dict[str, str],
    at: str | None,
    as_json: bool,
) -> None:
    """Count every deal, and give the exact house edge of each bet."""
    from ..library.odds import count_odds

    ruleset = load(reference, at)
    playing = load_player(player, at)
    with progress("Counting deals") as report:
        result = count_odds(ruleset, playing, bets, report, meters, banking=banking)
    if as_json:
        print_json(odds_json(result), ruleset.identity)
        return
    print_identity(ruleset.identity, "Dealer  ")
    if result.player:
        print_identity(result.player, "Player  ")
    else:
        say((f"Player  {player_words(None, best_play=result.best_play)}", "dim"))
    if banking:
        say(("The player banks, alone against the dealer, and takes the copies.", "dim"))
    _print_main(result, ruleset.game)
    for side_bet in result.side_bets:
        _print_side_bet(side_bet)


def _print_main(odds: Odds, game: Game) -> None:
    counts = {
        "Player wins": odds.win,
        "Pushes": odds.push,
        "  of which automatic": odds.automatic_pushes or None,
        "Player loses": odds.lose,
        "All deals": odds.deals,
        "Front copies": odds.front_copies,
        "Back copies": odds.back_copies,
    }
    rows = [
        [name, f"{count:,}", share(count, odds.deals)] for name, count in counts.items() if count is not None
    ]
    say()
    table(rows, "<>>", header=False)
    say()
    edges = {"House edge": percent(odds.house_edge)}
    if not odds.banking:
        missing = "not allowed" if game.banking == "none" else "add --banking"
        banking = odds.house_edge_banking
        edges["With the player banking"] = missing if banking is None else percent(banking)
    table([[name, (edge, "bold")] for name, edge in edges.items()], "<>", header=False)
    if game.wager.commission:
        rounding = f"rounded as at a bet of {dollars(odds.bet)}" if odds.bet else "unrounded; --bet rounds it"
        say((f"Commission is {rounding}.", "dim"))
    if len(odds.by_bet) > 1:
        _print_by_bet(odds.by_bet, 0)


def _print_by_bet(edges: Sequence[EdgeAtBet], indent: int) -> None:
    say()
    table(
        [["Bet", "House edge"], *([dollars(at.bet), percent(at.house_edge)] for at in edges)],
        ">>",
        indent=indent,
    )


def _print_side_bet(odds: SideOdds) -> None:
    heading(f"{odds.title} ({odds.id}), at a bet of {dollars(odds.bet)}")
    rows = [
        [
            line.name,
            line.pays,
            f"{line.deals if line.hands is None else line.hands:,}",
            f"{float(line.probability):.8f}",
            percent(line.share_of_return),
        ]
        for line in odds.lines
    ]
    unit = "Deals" if odds.lines[0].hands is None else "Hands"
    table([["Line", "Pays", unit, "Probability", "Return"], *rows], "<>>>>", indent=2)
    say()
    facts = {
        "House edge": percent(odds.house_edge) + ", without envy" * bool(odds.envy_from),
        "Average return": _average(odds.bet, 1 - odds.house_edge),
        "Hit rate": percent(odds.hit_rate),
        "Standard deviation": f"{odds.deviation:.4f} bets",
    }
    if odds.envy_from:
        facts["Envy"] = (
            f"each other player is worth {_average(odds.envy_from, odds.envy_worth)}, "
            f"or {percent(odds.envy_worth)} of a bet of {dollars(odds.envy_from)}"
        )
    for meter in odds.meters:
        fair = (
            "never breaks even" if meter.break_even is None else f"breaks even at {dollars(meter.break_even)}"
        )
        facts[f"Meter {meter.name}"] = f"{dollars(meter.value)}; {fair}, with the rest as they are"
    if odds.cap:
        facts["Cap"] = f"one bet wins {dollars(odds.cap)} at most"
    shown: list[list[Styled]] = [
        [name, (fact, "bold" * (name == "House edge"))] for name, fact in facts.items()
    ]
    table(shown, "<<", indent=2, header=False)
    if odds.by_bet:
        _print_by_bet(odds.by_bet, 2)


def _average(bet: Decimal, fraction: Fraction) -> str:
    whole, millionths = divmod(round(Fraction(bet) * fraction * 10**6), 10**6)
    return f"${whole:,}.{millionths:06}"
