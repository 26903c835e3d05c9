"""paigow list"""

from __future__ import annotations

from ..money import dollars
from ..reports.forms.rulesets import listed_json
from . import options
from .output import print_json
from .terminal import table


@options.command
@options.as_json
def run(as_json: bool) -> None:
    """List the shipped rulesets."""
    from ..library.starting import shipped_rulesets

    rulesets = shipped_rulesets()
    if as_json:
        print_json({"rulesets": list(map(listed_json, rulesets))})
        return
    rows = [
        [
            b.identity.id,
            b.identity.version,
            b.title,
            f"{dollars(b.game.wager.minimum)} to {dollars(b.game.wager.maximum)}",
        ]
        for b in rulesets
    ]
    table([["Id", "Version", "Title", "Bets"], *rows], "<<<<")
