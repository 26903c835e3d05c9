"""paigow new"""

from __future__ import annotations

import shlex
from pathlib import Path
from typing import Annotated

import typer

from .options import AsJson, At
from .output import load, print_json
from .terminal import say


def run(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The file to write, such as my-casino.yaml.")],
    reference: Annotated[
        str, typer.Option("--from", metavar="RULESET", help="The ruleset to copy.")
    ] = "atlantic-city",
    with_schema: Annotated[
        bool,
        typer.Option("--schema", help="Put the schema beside it, for an editor to complete and check keys."),
    ] = False,
    at: At = None,
    as_json: AsJson = False,
) -> None:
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
