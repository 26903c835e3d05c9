"""What the commands that add to a history share: who does it and why, and what is said afterwards."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from . import options
from .output import Common, warn

if TYPE_CHECKING:
    from ..library.releases.entries import Recorded
    from ..library.releases.recording import Author

folder = click.argument("folder", type=options.PATH, help="A folder of a ruleset's versions.")
version = click.argument("version", help="The version, such as 1.1.0.")


def signed(run: Callable[..., Any]) -> Callable[..., Any]:
    by = click.option(
        "--by", metavar="NAME", required=True, help="Your name. It is kept as typed, and is not a login."
    )
    reason = click.option("--reason", metavar="TEXT", required=True, help="Why, for the history.")
    return by(reason(run))


def approval(*, required: bool) -> Callable[[Any], Any]:
    authority = click.option("--authority", metavar="NAME", required=required, help="Who gave the approval.")
    reference = click.option("--reference", metavar="TEXT", required=required, help="Its number or title.")
    date = click.option("--date", metavar="DATE", required=required, help="The day on which it was given.")
    return lambda run: authority(reference(date(run)))


def author(by: str, reason: str) -> Author:
    from ..library.releases.recording import Author
    from ..ruleset.versions import moment_of

    return Author(by, reason, moment_of(None))


def present(common: Common, result: Recorded) -> None:
    from ..reports.builders.history import recorded_report
    from ..reports.json.history import recorded_json

    warn(*result.warnings)
    common.present(lambda: recorded_report(result), recorded_json(result))
