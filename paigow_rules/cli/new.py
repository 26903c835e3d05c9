"""paigow new"""

from __future__ import annotations

from pathlib import Path

import click

from ..reports.blocks import Report, Verbatim
from ..windows import typed_in_a_shell
from . import options
from .output import Common


@options.command
@click.argument("file", type=options.PATH, help="The file to write, such as my-casino.yaml.")
@options.ruleset_option(
    "--from", "reference", default="atlantic-city", show_default=True, help="The ruleset to copy."
)
@click.option(
    "--schema", "with_schema", is_flag=True, help="Put the schema beside it, for an editor to check keys by."
)
@options.common
def run(common: Common, file: Path, reference: str, with_schema: bool) -> None:
    """Write a commented ruleset to edit."""
    from ..library.starting import start_ruleset

    original, name = common.load(reference), typed_in_a_shell(str(file))
    copy = start_ruleset(original, file, with_schema=with_schema)
    lines = [
        f"Wrote {file}, a copy of {original.label}. Edit it, then run:",
        f"  paigow validate {name}",
        f"  paigow diff {typed_in_a_shell(reference)} {name}",
    ]
    common.present(lambda: Report([Verbatim(lines)]), {"file": str(file)}, copy.identity)
