"""Read a command line and run it. Each command has a module, and imports its work only when it runs."""

from __future__ import annotations

import glob
import os
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from ..problems import PaigowError
from . import INTERRUPTED, NO_ANSWER
from .output import collecting_warnings, report_error, warn

COMMANDS = {
    "list": "listing",
    "new": "new",
    "set": "setting",
    "settle": "settle",
    "validate": "validate",
    "diff": "diff",
    "show": "show",
    "odds": "odds",
    "advise": "advise",
    "audit": "audit",
    "play": "play",
}


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _, _, given = self.make_parser(ctx).parse_args(args=list(args))
        for option, times in Counter(given).items():
            if times > 1 and not (option.multiple or getattr(option, "is_flag", False)):
                warn(f"{option.opts[0]} is given {times} times; only the last is used.")
        return super().parse_args(ctx, args)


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


def command_line(wanted: str = "") -> Any:
    """The parser of every command; or, which is quicker, of the `wanted` one alone."""
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.callback(invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})(_top)
    for name in [wanted] if wanted in COMMANDS else COMMANDS:
        app.command(name, cls=_Command)(import_module(f".{COMMANDS[name]}", __package__).run)
    return typer.main.get_command(app)


def run(arguments: Sequence[str]) -> int:
    """Run one command line, and return its exit status."""
    command = command_line(*arguments[:1])
    with collecting_warnings():
        try:
            # Typer's own runner would take a closed pipe for status 1, and any EOFError for Ctrl-C.
            with command.make_context("paigow", list(arguments)) as context:
                return int(command.invoke(context) or 0)
        except typer.Exit as stop:
            return stop.exit_code
        except PaigowError as error:
            report_error(error, "--json" in arguments)
        except typer.TyperException as error:
            message = error.format_message()
            if "extra argument" in message and "--player" in arguments and arguments[0] == "settle":
                message += '. Put quotes around a list of cards, as in --player "As Kd ...".'
            report_error(PaigowError("usage", f"{message} See --help."), "--json" in arguments)
    return NO_ANSWER


def run_process(arguments: Sequence[str], interrupted: Callable[[], bool]) -> int:
    """The same for a whole process, where nothing may end in a traceback."""
    try:
        status = run(expand_wildcards(arguments) if os.name == "nt" else arguments)
        sys.stdout.flush()
    except Exception as error:
        if interrupted():
            return INTERRUPTED
        with suppress(OSError):
            _report_failure(error, "--json" in arguments)
        for stream in (sys.stdout, sys.stderr):
            try:
                stream.flush()
            except OSError:
                # Python would fail again as it flushed on the way out.
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        return NO_ANSWER
    return status


def _report_failure(error: Exception, as_json: bool) -> None:
    if not isinstance(error, OSError):
        message = f"This is a fault in paigow-rules, not in your input; please report it. {error!r}"
        report_error(PaigowError("internal", message), as_json)
    elif not isinstance(error, BrokenPipeError):
        report_error(PaigowError("system", str(error)), as_json=False)


def expand_wildcards(arguments: Sequence[str]) -> list[str]:
    """Windows leaves this to each program. What matches no file stays as it was typed."""

    def matches(argument: str) -> list[str]:
        is_pattern = "*" in argument or "?" in argument
        # Brackets are ordinary characters in a Windows name.
        return sorted(glob.glob(argument.replace("[", "[[]"))) if is_pattern else []  # noqa: PTH207

    return [found for argument in arguments for found in matches(argument) or [argument]]
