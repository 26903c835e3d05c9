"""Read a command line and run it. Each command has a module, and imports its work only when it runs."""

from __future__ import annotations

import errno
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module

import click

from .. import windows
from ..problems import PaigowError, did_you_mean, quote, unexpected
from . import INTERRUPTED, NO_ANSWER
from .output import report_error, warnings_given
from .paths import expand_wildcards

COMMANDS = {
    "list": "listing",
    "new": "new",
    "import": "importing",
    "set": "setting",
    "settle": "settle",
    "validate": "validate",
    "diff": "diff",
    "show": "show",
    "odds": "odds",
    "advise": "advise",
    "improve": "improve",
    "design": "design",
    "compare": "compare",
    "forecast": "forecast",
    "audit": "audit",
    "identify": "identify",
    "quiz": "quiz",
    "release": "release",
    "approve": "approve",
    "withdraw": "withdraw",
    "adopt": "adopt",
    "history": "history",
    "verify": "verify",
    "package": "package",
    "play": "play",
    "workbench": "workbench",
}


class _Commands(click.Group):
    """Only the module of the command that is asked for is imported."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            ctx.fail(f"No such command {quote(cmd_name)}.{did_you_mean(cmd_name, COMMANDS)}")
        command: click.Command = import_module(f".{COMMANDS[cmd_name]}", __package__).run
        return command


@click.group(
    cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(
    package_name="paigow-rules", message="paigow-rules %(version)s", help="Print the release and stop."
)
@click.pass_context
def paigow(context: click.Context) -> None:
    """Pai Gow Poker from YAML rulesets. Try: paigow set atlantic-city As Jk Qs Qh Qd 7s 2s"""
    if context.invoked_subcommand is None:
        print(context.get_help())


def run(arguments: Sequence[str]) -> int:
    """Run one command line, and return its exit status."""
    warnings_given().clear()
    try:
        # Click's own runner would take a closed pipe for status 1, and any EOFError for Ctrl-C.
        with paigow.make_context("paigow", list(arguments)) as context:
            return int(paigow.invoke(context) or 0)
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except PaigowError as error:
        report_error(error, "--json" in arguments)
    except click.ClickException as error:
        message = error.format_message()
        if "extra argument" in message and "settle" in arguments[:1]:
            message += '. Put quotes around a list of cards, as in --player "As Kd ...".'
        elif "extra argument" in message and "diff" in arguments[:1]:
            message += ". 'diff' takes two rulesets; 'paigow compare' takes more."
        report_error(PaigowError("usage", f"{message} See --help."), "--json" in arguments)
    return NO_ANSWER


def run_process(arguments: Sequence[str], interrupted: Callable[[], bool]) -> int:
    """The same for a whole process, where nothing may end in a traceback."""
    try:
        status = run(expand_wildcards(arguments) if windows.IS_WINDOWS else arguments)
        sys.stdout.flush()
    except Exception as error:
        if interrupted():
            return INTERRUPTED
        with suppress(OSError):
            if not _is_closed_pipe(error):
                report_error(unexpected(error), "--json" in arguments and not isinstance(error, OSError))
        for stream in (sys.stdout, sys.stderr):
            try:
                stream.flush()
            except OSError:
                # Python would fail again as it flushed on the way out.
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        return NO_ANSWER
    return status


def _is_closed_pipe(error: Exception) -> bool:
    """Windows calls a write to one an invalid argument."""
    if windows.IS_WINDOWS and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return error.filename is None
    return isinstance(error, BrokenPipeError)
