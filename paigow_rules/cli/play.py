"""paigow play"""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated

import typer

from .options import RULESET_HELP, AsJson, At
from .output import load, print_json, warn
from .terminal import say


def run(
    reference: Annotated[
        str | None, typer.Argument(metavar="[RULESET]", help=f"{RULESET_HELP} Default: the one last played.")
    ] = None,
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")] = 8753,
    data: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Where to keep the table's database. Default: your app folder."),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Don't open the page.")] = False,
    at: At = None,
    as_json: AsJson = False,
) -> None:
    """Play at a table in the browser, for play money."""
    from ..web.server import Server

    ruleset = None if reference is None else load(reference, at)
    with Server(ruleset, port, data or Path(typer.get_app_dir("paigow-rules"))) as server:
        for notice in server.notices:
            warn(notice)
        if as_json:
            print_json({"url": server.url, "database": str(server.database)}, server.ruleset, one_line=True)
        else:
            say("The table is at ", (server.url, "bold"), "  Press Ctrl+C to close it.")
            say((f"Its play money and history are in {server.database}", "dim"))
        sys.stdout.flush()
        server.run(open_browser=not no_browser)
