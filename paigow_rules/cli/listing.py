"""paigow list"""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..money import dollars
from ..reports.json.rulesets import listed_json
from . import options
from .output import print_json
from .terminal import say, table

if TYPE_CHECKING:
    from ..ruleset.loading import LoadedRuleset


@options.command
@options.as_json
def run(as_json: bool) -> None:
    """List the shipped rulesets."""
    from ..library.starting import GROUPS, group_of, shipped_rulesets

    rulesets = shipped_rulesets()
    if as_json:
        print_json({"rulesets": [listed_json(ruleset, group_of(ruleset)) for ruleset in rulesets]})
        return
    for group in GROUPS:
        members = [ruleset for ruleset in rulesets if group_of(ruleset) == group]
        heading = ["Id", "Version", "Title", "Bets", "Side bets" * any(r.game.side_bets for r in members)]
        say((group, "bold"))
        table([heading, *map(_row, members)], "<<<<<", indent=2)
        say()
    say("To start your own from one of these: paigow new my-casino.yaml --from ID")
    say("To add one of their side bets, write under 'wagers' a line such as  insurance: {from: ez-pai-gow}")


def _row(ruleset: LoadedRuleset) -> list[str]:
    identity, limits = ruleset.identity, ruleset.game.wager.limits
    bets = f"{dollars(limits.minimum)} to {dollars(limits.maximum)}"
    return [identity.id, identity.version, ruleset.title, bets, ", ".join(ruleset.game.side_bets)]
