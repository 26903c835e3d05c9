"""The `paigow` command. Each subcommand has a module, and imports its work only when it runs."""

from __future__ import annotations

import gc
import io
import os
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from ..problems import PaigowError
from . import advise, audit, diff, listing, new, odds, play, setting, settle, show, validate
from .output import INTERRUPTED, NO_ANSWER, report_error

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for name, module in {
    "list": listing,
    "new": new,
    "set": setting,
    "settle": settle,
    "validate": validate,
    "diff": diff,
    "show": show,
    "odds": odds,
    "advise": advise,
    "audit": audit,
    "play": play,
}.items():
    app.command(name)(module.run)


@app.callback(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
def _top(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the release and stop.")] = False,
) -> None:
    """Pai Gow Poker from YAML rulesets. Try: paigow set atlantic-city As Jk Qs Qh Qd 7s 2s"""
    if version:
        from importlib.metadata import version as installed

        print(f"paigow-rules {installed('paigow-rules')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        print(context.get_help())


def run(arguments: Sequence[str]) -> int:
    """Run one command line, and return its exit status."""
    try:
        return int(app(list(arguments), prog_name="paigow", standalone_mode=False) or 0)
    except PaigowError as error:
        report_error(error, "--json" in arguments)
    except typer.TyperException as error:
        message = error.format_message()
        if "extra argument" in message:
            message += '. Put quotes around a list of cards, as in --player "As Kd ...".'
        report_error(PaigowError("usage", f"{message} See --help."), "--json" in arguments)
    except typer.Abort:
        return INTERRUPTED
    return NO_ANSWER


def main() -> None:
    # Imports, parsing and audits make many objects and few cycles; collecting less often is quicker.
    gc.set_threshold(100_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except OSError as error:
        # Python would fail again as it flushed on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            report_error(PaigowError("system", str(error)), as_json=False)
        status = NO_ANSWER
    except Exception as error:
        message = f"This is a fault in paigow-rules, not in your input; please report it. {error!r}"
        report_error(PaigowError("internal", message), "--json" in sys.argv)
        status = NO_ANSWER
    sys.exit(status)
