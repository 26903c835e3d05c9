"""paigow workbench"""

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
    "folder",
    required=False,
    type=options.PATH,
    help="Your rulesets. It is made if need be. Default: this one.",
)
@options.port(8754)
@click.option(
    "--data",
    type=options.PATH,
    metavar="DIR",
    help="Where to keep drafts and the table's database. Default: .paigow in the folder.",
)
@options.no_browser
@options.as_json
def run(common: Common, folder: Path | None, port: int, data: Path | None, no_browser: bool) -> None:
    """Edit, prove, price, release and audit a folder of rulesets, in the browser."""
    from ..web.server import Server

    folder = (folder or Path()).absolute()
    is_new = not folder.exists()
    with Server(None, port, data or folder / ".paigow", folder) as server:
        if is_new:
            warn(f"There was no folder {folder}, so it was made.")
        for notice in server.notices:
            warn(notice)
        if common.as_json:
            print_json({"url": server.url, "folder": str(folder)}, one_line=True)
        else:
            say("The workbench is at ", Span(server.url, "strong"), "  Press Ctrl+C to close it.")
            say(Span(f"It has the rulesets in {folder}", "soft"))
        sys.stdout.flush()
        server.run(open_browser=not no_browser)
