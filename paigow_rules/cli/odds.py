"""paigow odds"""

from __future__ import annotations

from ..money import dollars
from ..reports.figures import percent, share
from ..reports.forms.odds import odds_json
from . import options
from .output import load, print_identity, print_json
from .terminal import progress, say, table


@options.command
@options.ruleset
@options.player_way
@options.rounded_bets
@options.at
@options.as_json
def run(reference: str, player: str | None, bets: tuple[str, ...], at: str | None, as_json: bool) -> None:
    """Count every deal, and give the exact house edge."""
    from ..library.odds import count_odds

    ruleset = load(reference, at)
    playing = None if player is None else load(player, at)
    with progress("Counting deals") as report:
        result = count_odds(ruleset, playing, bets, report)
    if as_json:
        print_json(odds_json(result), ruleset.identity)
        return
    print_identity(ruleset.identity, "Dealer  ")
    print_identity(result.player, "Player  ")
    say()
    counts = {
        "Player wins": result.win,
        "Pushes": result.push,
        "Player loses": result.lose,
        "All deals": result.deals,
        "Front copies": result.front_copies,
        "Back copies": result.back_copies,
    }
    table(
        [[name, f"{count:,}", share(count, result.deals)] for name, count in counts.items()],
        "<>>",
        header=False,
    )
    say()
    edges = {"House edge": result.house_edge, "With the player banking": result.house_edge_banking}
    table([[name, (percent(edge), "bold")] for name, edge in edges.items()], "<>", header=False)
    if ruleset.game.wager.commission:
        rounding = (
            f"rounded as at a bet of {dollars(result.bet)}" if result.bet else "unrounded; --bet rounds it"
        )
        say((f"Commission is {rounding}.", "dim"))
    if len(result.by_bet) > 1:
        say()
        table(
            [["Bet", "House edge"], *([dollars(at.bet), percent(at.house_edge)] for at in result.by_bet)],
            ">>",
        )
