"""Arguments and options that several commands share."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import fields
from functools import partial, wraps
from typing import Any

import click

from ..language import LANGUAGES, language_of
from ..problems import quote
from .output import Common, warn
from .paths import as_meant, typed_path

RULESET_HELP = "A shipped id, a YAML file, or a folder of a ruleset's versions."
PATH = typed_path
PATH_OR_NAME = as_meant
"""For what may also be a word, such as a shipped id. It stays text, so `./foxwoods` is not `foxwoods`."""


class _Command(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        _, _, given = self.make_parser(ctx).parse_args(args=list(args))
        for option, times in Counter(given).items():
            if times > 1 and isinstance(option, click.Option) and not (option.multiple or option.is_flag):
                warn(f"{option.opts[0]} is given {times} times; only the last is used.")
        return super().parse_args(ctx, args)


def pairs(context: click.Context, option: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    """The values of an option that is written NAME=VALUE, and may be repeated for other names."""
    found: dict[str, str] = {}
    for text in given:
        name, sign, value = (part.strip() for part in text.rpartition("="))
        if not (name and sign):
            context.fail(f"{option.opts[0]} is written {option.metavar}, not {quote(text)}.")
        for earlier in [earlier for earlier in found if earlier.casefold() == name.casefold()]:
            warn(f"{option.opts[0]} {name} is given more than once; only the last is used.")
            del found[earlier]
        found[name] = value
    return found


def command(run: Callable[..., int | None]) -> click.Command:
    """Make a command of a function. Its first argument gathers the options that commands have in common."""

    @wraps(run)
    def gather(**given: Any) -> int | None:
        common = {field.name: given.pop(field.name) for field in fields(Common) if field.name in given}
        return run(Common(**common, named=tuple(_rulesets_among(given))), **given)

    return click.command(cls=_Command)(gather)


def _rulesets_among(given: dict[str, Any]) -> Iterator[str]:
    for parameter in click.get_current_context().command.params:
        if getattr(parameter.type, "func", None) is PATH_OR_NAME and (value := given[str(parameter.name)]):
            yield from [value] if isinstance(value, str) else value


def common(run: Callable[..., int | None]) -> Callable[..., int | None]:
    """The options of every command that reads a ruleset."""
    return at(ruleset_id(encoding(as_json(run))))


def server(default_port: int, data_help: str) -> Callable[[Any], Any]:
    """The options of a command that serves a page."""
    kind = click.IntRange(0, 65535)
    port = click.option("--port", type=kind, metavar="N", default=default_port, help="0 takes any free port.")
    data = click.option("--data", type=PATH, metavar="DIR", help=data_help)
    no_browser = click.option("--no-browser", is_flag=True, help="Don't open the page.")
    return lambda run: port(data(no_browser(run)))


ruleset_argument = partial(click.argument, type=PATH_OR_NAME, metavar="RULESET")
ruleset_option = partial(click.option, type=PATH_OR_NAME, metavar="RULESET")
pairs_option = partial(click.option, multiple=True, callback=pairs)

ruleset = ruleset_argument("reference", help=RULESET_HELP)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON alone, errors included.")
at = click.option("--at", metavar="TIME", help="From a folder, take the version in force then. Default: now.")
ruleset_id = click.option(
    "--id", metavar="ID", help="In a folder that holds several rulesets, the one meant."
)
encoding = click.option(
    "--encoding", metavar="NAME", help="The encoding of files that aren't Unicode, such as big5 or cp1252."
)
strict = click.option("--strict", is_flag=True, help="Exit with status 1 on warnings too.")
html = click.option("--html", type=PATH, metavar="FILE", help="Write a page that prints well.")
code = click.option(
    "--code", is_flag=True, help="On the page, also show keys and conditions as they are typed."
)
language = click.option(
    "--language",
    metavar="|".join(LANGUAGES),
    default="en",
    callback=lambda context, option, code: language_of(code),
    help="English, Traditional Chinese or Vietnamese. The translations are model-made.",
)
player_way = ruleset_option("--player", help="The player follows this ruleset's house way.")
player_or_best = ruleset_option(
    "--player", help="The player follows this ruleset's house way, or plays 'best'."
)
banking = click.option("--banking", is_flag=True, help="The player banks, alone against the dealer.")
rounded_bets = click.option(
    "--bet", "bets", metavar="AMOUNT", multiple=True, help="Round as at this bet. May be repeated."
)
minimum = click.option("--minimum", metavar="AMOUNT", help="The table's minimum, in place of the ruleset's.")
maximum = click.option("--maximum", metavar="AMOUNT", help="The table's maximum, in place of the ruleset's.")
step = click.option("--step", metavar="AMOUNT", help="The table's bet step, in place of the ruleset's.")
meters = pairs_option(
    "--meter", "meters", metavar="NAME=AMOUNT", help="A meter's value, in place of the ruleset's."
)
