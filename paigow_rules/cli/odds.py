"""paigow odds"""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ..money import dollars
from ..reports import odds_words as words
from ..reports.figures import percent, player_words, share
from ..reports.json.odds import odds_json
from . import options
from .output import load, load_player, print_identity, print_json, save_page
from .terminal import Styled, heading, progress, say, table

if TYPE_CHECKING:
    from ..counting.odds import Odds
    from ..counting.side_bets.odds import EdgeAtBet, SideOdds
    from ..engine.game import Game


@options.command
@options.ruleset
@options.player_or_best
@options.banking
@options.rounded_bets
@options.meters
@options.html
@options.at
@options.as_json
def run(
    reference: str,
    player: str | None,
    banking: bool,
    bets: tuple[str, ...],
    meters: dict[str, str],
    html: Path | None,
    at: str | None,
    as_json: bool,
) -> None:
    """Count every deal, and give the exact house edge of each bet."""
    from ..library.odds import count_odds

    ruleset = load(reference, at)
    playing = load_player(player, at)
    with progress("Counting deals") as report:
        result = count_odds(ruleset, playing, bets, report, meters, banking=banking)
    if html:
        from ..reports.pages import odds_page

        save_page(html, odds_page(ruleset, result))
    if as_json:
        print_json(odds_json(result), ruleset.identity)
        return
    print_identity(ruleset.identity, "Dealer  ")
    if result.player:
        print_identity(result.player, "Player  ")
    else:
        say((f"Player  {player_words(None, best_play=result.best_play)}", "dim"))
    if banking:
        say((words.BANKING, "dim"))
    _print_main(result, ruleset.game)
    for side_bet in result.side_bets:
        _print_side_bet(side_bet)


def _print_main(odds: Odds, game: Game) -> None:
    rows = [[name, f"{count:,}", share(count, odds.deals)] for name, count in words.counts(odds).items()]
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
        say((f"Commission is {words.rounding(odds)}{'; --bet rounds it' * (not odds.bet)}.", "dim"))
    if len(odds.by_bet) > 1:
        _print_by_bet(odds.by_bet, 0)


def _print_by_bet(edges: Sequence[EdgeAtBet], indent: int) -> None:
    say()
    table(words.bet_rows(edges), ">>", indent=indent)


def _print_side_bet(odds: SideOdds) -> None:
    heading(f"{odds.title} ({odds.id}), at a bet of {dollars(odds.bet)}")
    table(words.line_rows(odds), "<>>>>", indent=2)
    say()
    shown: list[list[Styled]] = [
        [name, (fact, "bold" * (name == "House edge"))] for name, fact in words.side_facts(odds).items()
    ]
    table(shown, "<<", indent=2, header=False)
    if odds.by_bet:
        _print_by_bet(odds.by_bet, 2)
