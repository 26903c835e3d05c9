"""paigow odds"""

from __future__ import annotations

from ..money import dollars
from ..reports.figures import percent, share
from .options import At, Json, PlayerWay, RoundedBet, RulesetArgument
from .output import print_identity, print_json
from .terminal import progress, say, table


def run(
    ruleset: RulesetArgument,
    player: PlayerWay = None,
    bet: RoundedBet = None,
    at: At = None,
    as_json: Json = False,
) -> None:
    """Count every deal, and give the exact house edge."""
    from ..analysis.odds import odds
    from ..ruleset.versions import load_rulebook

    rulebook = load_rulebook(ruleset, at)
    with progress("Counting deals") as report:
        result = odds(rulebook, None if player is None else load_rulebook(player, at), bet, report)
    if as_json:
        print_json(result, ruleset=rulebook.identity)
        return
    print_identity(rulebook.identity, "Dealer  ")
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
    if rulebook.game.wager.commission:
        rounding = (
            f"rounded as at a bet of {dollars(result.bet)}" if result.bet else "unrounded; --bet rounds it"
        )
        say((f"Commission is {rounding}.", "dim"))
