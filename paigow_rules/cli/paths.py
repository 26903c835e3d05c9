"""Paths as people type them. Windows' shells leave `~` and wildcards to each program."""

from __future__ import annotations

import glob
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from .. import windows


def as_meant(typed: str) -> str:
    """A path with the home folder in place of a first part that is `~`. `~old.yaml` is a file's name."""
    if windows.IS_WINDOWS:
        # PowerShell 5 and cmd hand over "My rules\\" with a quote in place of its last backslash.
        typed = typed.removesuffix('"')
    if typed == "~" or typed.startswith(("~/", f"~{os.sep}")):
        return os.path.expanduser(typed)  # noqa: PTH111 (a Path would drop a closing slash)
    return typed


class TypedPath(click.Path):
    """A path. What is wrong with it is found when it is used, and said in the project's own words."""

    def __init__(self, path_type: type[Path] | type[str]) -> None:
        super().__init__(path_type=path_type, readable=False)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(as_meant(os.fspath(value)), param, ctx)


def expand_wildcards(arguments: Sequence[str]) -> list[str]:
    """The arguments, with each pattern's files in its place. What matches no file stays as it was typed."""

    def matches(argument: str) -> list[str]:
        is_joker = argument == "*" and arguments[0] in ("set", "advise")
        is_pattern = ("*" in argument or "?" in argument) and not is_joker
        # Brackets are ordinary characters in a Windows name.
        pattern = as_meant(argument).replace("[", "[[]")
        return sorted(glob.glob(pattern)) if is_pattern else []  # noqa: PTH207

    return [found for argument in arguments for found in matches(argument) or [argument]]
