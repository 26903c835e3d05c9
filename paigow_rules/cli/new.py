"""paigow new"""

from __future__ import annotations

import shlex
from pathlib import Path
from typing import Annotated

import typer

from ..files import write_text
from .options import At, Json
from .output import print_json
from .terminal import say


def run(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The file to write, such as my-casino.yaml.")],
    ruleset: Annotated[
        str, typer.Option("--from", metavar="RULESET", help="The ruleset to copy.")
    ] = "atlantic-city",
    at: At = None,
    as_json: Json = False,
) -> None:
    """Write a commented ruleset to edit."""
    from ..ruleset.rulebook import load_content
    from ..ruleset.versions import load_rulebook
    from ..ruleset.writer import starter_yaml

    original = load_rulebook(ruleset, at)
    text = starter_yaml(original, file.stem)
    identity = load_content(text.encode(errors="replace"), str(file)).identity
    write_text(file, text, replace=False)
    if as_json:
        print_json(file=str(file), ruleset=identity)
        return
    name = shlex.quote(str(file))
    say(f"Wrote {file}, a copy of {original.label}. Edit it, then run:")
    say(f"  paigow validate {name}")
    say(f"  paigow diff {shlex.quote(ruleset)} {name}")
