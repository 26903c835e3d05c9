"""Arguments and options that several commands share."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

RULESET_HELP = "A shipped id, a YAML file, or a folder of a ruleset's versions."

RulesetArgument = Annotated[str, typer.Argument(metavar="RULESET", help=RULESET_HELP)]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON alone, errors included.")]
At = Annotated[
    str | None,
    typer.Option("--at", metavar="TIME", help="From a folder, take the version in force then. Default: now."),
]
Strict = Annotated[bool, typer.Option("--strict", help="Exit with status 1 on warnings too.")]
Html = Annotated[
    Path | None, typer.Option("--html", metavar="FILE", help="Also write a page that prints well.")
]
PlayerWay = Annotated[
    str | None,
    typer.Option("--player", metavar="RULESET", help="The player follows this ruleset's house way."),
]
RoundedBets = Annotated[
    list[str] | None,
    typer.Option(
        "--bet", metavar="AMOUNT", help="Round the commission as it is at this bet. May be repeated."
    ),
]
Minimum = Annotated[
    str | None,
    typer.Option("--minimum", metavar="AMOUNT", help="The table's minimum, in place of the ruleset's."),
]
Maximum = Annotated[
    str | None,
    typer.Option("--maximum", metavar="AMOUNT", help="The table's maximum, in place of the ruleset's."),
]
Step = Annotated[
    str | None,
    typer.Option("--step", metavar="AMOUNT", help="The table's bet step, in place of the ruleset's."),
]
