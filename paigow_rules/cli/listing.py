"""paigow list"""

from __future__ import annotations

from ..money import dollars, to_decimal
from .options import Json
from .output import print_json
from .terminal import table


def run(as_json: Json = False) -> None:
    """List the shipped rulesets."""
    from ..ruleset.rulebook import load_file
    from ..ruleset.shelf import shipped

    rulebooks = [load_file(path) for path in shipped().values()]
    if as_json:
        print_json(
            rulesets=[
                {
                    **vars(book.identity),
                    "title": book.title,
                    "source": book.source,
                    "minimum": to_decimal(book.game.wager.minimum),
                    "maximum": to_decimal(book.game.wager.maximum),
                    "file": book.file,
                }
                for book in rulebooks
            ]
        )
        return
    rows = [
        [
            b.identity.id,
            b.identity.version,
            b.title,
            f"{dollars(b.game.wager.minimum)} to {dollars(b.game.wager.maximum)}",
        ]
        for b in rulebooks
    ]
    table([["Id", "Version", "Title", "Bets"], *rows], "<<<<")
