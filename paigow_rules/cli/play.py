"""paigow play"""

from __future__ import annotations

import sys
from pathlib import Path

import click

from ..reports.blocks import Span
from . import options
from .output import Common, print_json, warn
from .terminal import say


@options.command
@click.argument(
    "reference",
    metavar="[RULESET]",
    required=False,
    help=f"{options.RULESET_HELP} Default: the one last played.",
)
@options.port(8753)
@click.option(
    "--data",
    type=options.PATH,
    metavar="DIR",
    help="Where to keep the table's database. Default: your app folder.",
)
@options.no_browser
@options.at
@options.encoding
@options.as_json
def run(common: Common, reference: str | None, port: int, data: Path | None, no_browser: bool) -> None:
    """Play at a table in the browser, for play money."""
    from ..web.server import Server

    ruleset = None if reference is None else common.load(reference)
    with Server(ruleset, port, data or Path(click.get_app_dir("paigow-rules"))) as server:
        for notice in server.notices:
            warn(notice)
        if common.as_json:
            print_json({"url": server.url, "database": str(server.database)}, server.ruleset, one_line=True)
        else:
            say("The table is at ", Span(server.url, "strong"), "  Press Ctrl+C to close it.")
            say(Span(f"Its play money and history are in {server.database}", "soft"))
        sys.stdout.flush()
        server.run(open_browser=not no_browser)
