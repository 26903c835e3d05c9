"""paigow workbench"""

from __future__ import annotations

from pathlib import Path

import click

from . import options
from .output import Common, warn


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

    folder = (folder or Path()).absolute()
    is_new = not folder.exists()
    with Server(None, port, data or folder / ".paigow", folder) as server:
        if is_new:
            warn(f"There was no folder {folder}, so it was made.")
        common.announce(server, "The workbench", f"It has the rulesets in {folder}", {"folder": str(folder)})
        server.run(open_browser=not no_browser)
