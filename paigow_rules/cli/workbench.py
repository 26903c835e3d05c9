"""paigow workbench"""

from __future__ import annotations

import webbrowser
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
@options.server(8754, "Where to keep drafts and the table's database. Default: .paigow in the folder.")
@options.as_json
def run(common: Common, folder: Path | None, port: int, data: Path | None, no_browser: bool) -> None:
    """Edit, prove, price, release and audit a folder of rulesets, in the browser."""
    from ..web.server import Server
    from ..web.workbench.claim import OWN_FOLDER, AlreadyOpen

    folder = (folder or Path()).absolute()
    is_new = not folder.exists()
    try:
        server = Server(None, port, data or folder / OWN_FOLDER, folder)
    except AlreadyOpen as first:
        _show_the_first(common, first.url, folder, open_browser=not no_browser)
        return
    with server:
        if is_new:
            warn(f"There was no folder {folder}, so it was made.")
        common.announce(server, "The workbench", f"It has the rulesets in {folder}", {"folder": str(folder)})
        server.run(open_browser=not no_browser)


def _show_the_first(common: Common, url: str, folder: Path, *, open_browser: bool) -> None:
    if common.as_json:
        print_json({"url": url, "folder": str(folder), "already_open": True}, one_line=True)
    else:
        say(f"The workbench of {folder} is open already, at ", Span(url, "strong"))
    if open_browser:
        webbrowser.open(url)
