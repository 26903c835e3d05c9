"""paigow play"""

from __future__ import annotations

from pathlib import Path

import click

from . import options
from .output import Common


@options.command
@options.ruleset_argument(
    "reference",
    metavar="[RULESET]",
    required=False,
    help=f"{options.RULESET_HELP} Default: the one last played.",
)
@options.server(8753, "Where to keep the table's database. Default: your app folder.")
@options.common
def run(common: Common, reference: str | None, port: int, data: Path | None, no_browser: bool) -> None:
    """Play at a table in the browser, for play money."""
    from ..web.server import Server

    ruleset = None if reference is None else common.load(reference)
    with Server(ruleset, port, data or Path(click.get_app_dir("paigow-rules"))) as server:
        answer = {"database": str(server.database), "ruleset": vars(server.ruleset)}
        common.announce(server, "The table", f"Its play money and history are in {server.database}", answer)
        server.run(open_browser=not no_browser)
