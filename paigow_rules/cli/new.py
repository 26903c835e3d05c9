"""paigow new"""

from __future__ import annotations

import shlex
from pathlib import Path

import click

from . import options
from .output import load, print_json
from .terminal import say


@options.command
@click.argument("file", type=options.PATH, help="The file to write, such as my-casino.yaml.")
@click.option(
    "--from",
    "reference",
    metavar="RULESET",
    default="atlantic-city",
    show_default=True,
    help="The ruleset to copy.",
)
@click.option(
    "--schema", "with_schema", is_flag=True, help="Put the schema beside it, for an editor to check keys by."
)
@options.at
@options.as_json
def run(file: Path, reference: str, with_schema: bool, at: str | None, as_json: bool) -> None:
    """Write a commented ruleset to edit."""
    from ..library.starting import start_ruleset

    original = load(reference, at)
    copy = start_ruleset(original, file, with_schema=with_schema)
    if as_json:
        print_json({"file": str(file)}, copy.identity)
        return
    name = shlex.quote(str(file))
    say(f"Wrote {file}, a copy of {original.label}. Edit it, then run:")
    say(f"  paigow validate {name}")
    say(f"  paigow diff {shlex.quote(reference)} {name}")
